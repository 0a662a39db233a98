//! From a snapshot back to a game. A snapshot comes from a file, so nothing in it is trusted.

use std::collections::{BTreeMap, BTreeSet};

use super::roster::Creature;
use super::snapshot::{Living, Pause, Snapshot};
use super::stats::StatRow;
use super::world::{Phase, Spared, TurnLimit, World};
use crate::game::chance::Key;
use crate::game::ending::Ending;
use crate::grid::{Spot, Square};
use crate::quest::limits;
use crate::quest::model::{KindId, Range, Rules, Slot, Test, Trigger};

/// The error says why no game of the quest could be in this state.
type Checked<T = ()> = Result<T, String>;

/// Returns the formatted reason as an error, unless the condition holds.
macro_rules! require {
    ($condition:expr, $($reason:tt)+) => {
        match $condition {
            true => {}
            false => return Err(format!($($reason)+)),
        }
    };
}

/// Makes `world`, which is as before a game, stand as `snapshot` says.
pub(crate) fn restore(
    rules: &Rules,
    limit: TurnLimit,
    snapshot: &Snapshot,
    world: &mut World,
) -> Checked {
    let mut restorer = Restorer {
        rules,
        limit,
        snapshot,
        world,
        solid_squares: BTreeSet::new(),
    };
    restorer.counters()?;
    restorer.terrain()?;
    restorer.graves()?;
    restorer.creatures()?;
    restorer.gone()?;
    restorer.births()?;
    restorer.pause()?;
    restorer.actions_taken()?;
    restorer.reward()
}

impl Rules {
    /// Whether a rule can stave off a death.
    pub(crate) fn can_spare(&self) -> bool {
        self.triggers.iter().any(|rule| rule.on == Trigger::Hurt)
    }
}

impl Snapshot {
    /// Checks that no two creatures have one id, or will come to. The engine does not rely on it.
    pub(crate) fn check_numbers(&self) -> Checked {
        let mut seen = BTreeSet::new();
        for Living { kind, number, .. } in &self.creatures {
            let born = self.born.get(kind).copied().unwrap_or(0);
            require!(
                (1..=born).contains(number),
                "{kind}#{number} has not been born"
            );
            require!(
                seen.insert((kind, number)),
                "{kind}#{number} is there twice"
            );
        }
        Ok(())
    }
}

/// Fills an empty world, a part at a time.
struct Restorer<'a> {
    rules: &'a Rules,
    limit: TurnLimit,
    snapshot: &'a Snapshot,
    world: &'a mut World,
    solid_squares: BTreeSet<Spot>,
}

impl Restorer<'_> {
    fn counters(&mut self) -> Checked {
        let counters = self.rules.counters.iter();
        let declared = counters.map(|counter| (&*counter.name, counter.variable.range));
        self.world.counters = values(&self.snapshot.counters, declared, "the counters")?;
        Ok(())
    }

    fn terrain(&mut self) -> Checked {
        let (map, changes) = (&self.rules.map, &self.snapshot.terrain);
        require!(is_in_order(changes), "the terrain is not in reading order");
        for (row, col, name) in changes {
            let spot = self.spot(*row, *col)?;
            let mut laid = self.rules.writes.terrains.iter().copied();
            let terrain = laid.find(|&terrain| map.terrains[usize::from(terrain)].id == *name);
            let terrain = terrain.ok_or_else(|| format!("no rule lays the terrain `{name}`"))?;
            self.world.ground.lay(map, spot, terrain);
        }
        Ok(())
    }

    fn graves(&mut self) -> Checked {
        let graves = &self.snapshot.graves;
        require!(is_in_order(graves), "the graves are not in reading order");
        for &(row, col, glyph) in graves {
            let is_known = self.rules.kinds.iter().any(|k| k.grave == Some(glyph));
            require!(is_known, "no creature leaves the grave `{glyph}`");
            self.world.dig_grave(self.spot(row, col)?, glyph);
        }
        Ok(())
    }

    fn creatures(&mut self) -> Checked {
        let (creatures, most) = (&self.snapshot.creatures, limits::CREATURES);
        require!(
            creatures.len().saturating_add(self.departed()) <= most,
            "there are more creatures than the limit of {most}"
        );
        self.world.roster.hold_places(self.departed());
        creatures
            .iter()
            .try_for_each(|living| self.creature(living))
    }

    fn creature(&mut self, living: &Living) -> Checked {
        let rules = self.rules;
        let (kind, id) = (
            self.kind(&living.kind)?,
            &format!("{}#{}", living.kind, living.number),
        );
        let is_back = rules.kind(kind).unique.is_some() && self.world.roster.born(kind) > 0;
        require!(!is_back, "{} is there twice", living.kind);
        let spot = self.spot(living.row, living.col)?;
        let (terrain, square) = (
            self.world.ground.terrain[spot],
            rules.map.layout.square(spot),
        );
        require!(!rules.map.blocks(terrain), "{id} is in a wall, at {square}");
        let has_room =
            rules.writes.shares || !rules.kind(kind).solid || self.solid_squares.insert(spot);
        require!(has_room, "{id} is on a square that is taken, {square}");
        let leg = usize::from(living.leg);
        let has_leg =
            leg == 0 || (rules.writes.patrolled.has(kind) && leg < rules.writes.most_legs);
        require!(has_leg, "{id} has no patrol with a leg {leg}");

        let (roster, key) = (&mut self.world.roster, Key(living.key.0));
        let creature = Creature::new(kind, spot, key, self.snapshot.turn);
        let slot = roster.add(
            creature,
            rules.kind(kind).unique,
            &StatRow::fixed(rules, kind),
        );
        (roster[slot].number, roster[slot].leg) = (living.number, living.leg);
        self.stats(slot, &living.stats, id)?;
        let health = rules.health;
        let health = health.filter(|&stat| rules.kind(kind).variable(stat).is_some());
        let is_well = health.is_none_or(|stat| self.world.roster.stats.get(slot, stat) > 0);
        require!(is_well, "{id} is alive with no health");
        if let Some((kind, number)) = &living.spared_from {
            require!(rules.can_spare(), "no rule spares {id} a blow");
            let by = (self.kind(kind)?, *number);
            self.world.spared.push(Spared { victim: key, by });
        }
        Ok(())
    }

    fn gone(&mut self) -> Checked {
        for (name, stats) in &self.snapshot.gone {
            let kind = self.kind(name)?;
            let slot = self.rules.kind(kind).unique;
            let slot = slot.ok_or_else(|| format!("`{name}` is not a single creature"))?;
            let creature = &mut self.world.roster[slot];
            require!(!creature.alive, "{name} is both there and gone");
            (creature.kind, creature.number) = (kind, 1);
            self.stats(slot, stats, name)?;
        }
        Ok(())
    }

    fn stats(&mut self, slot: Slot, stored: &BTreeMap<String, i32>, id: &str) -> Checked {
        let (rules, roster) = (self.rules, &mut self.world.roster);
        let stats = &rules.kind(roster[slot].kind).stats;
        let declared = (stats.iter())
            .map(|(stat, variable)| (&*rules.stat_names[usize::from(*stat)], variable.range));
        let values = values(stored, declared, &format!("the stats of {id}"))?;
        for (&(stat, _), value) in stats.iter().zip(values) {
            *roster.stats.get_mut(slot, stat) = value;
        }
        Ok(())
    }

    fn births(&mut self) -> Checked {
        for name in self.snapshot.born.keys() {
            self.kind(name)?;
        }
        for (id, kind) in (0..=KindId::MAX).zip(&self.rules.kinds) {
            let is_missing = |slot| self.world.roster[slot].number == 0;
            let name = &kind.id;
            require!(!kind.unique.is_some_and(is_missing), "{name} is missing");
            self.world.roster.set_born(id, self.born(id)?);
        }
        Ok(())
    }

    fn pause(&mut self) -> Checked {
        let (turn, last_choice) = (self.snapshot.turn, self.snapshot.last_choice);
        require!(turn <= i32::MAX as u32, "no game lasts {turn} turns");
        require!(last_choice <= turn, "the last choice lies in the future");
        (self.world.turn, self.world.last_choice) = (turn, last_choice);
        let may_follow = |turn| turn < self.limit.last_turn(last_choice);
        match self.snapshot.pause {
            Pause::NextTurn => {
                require!(may_follow(turn), "turn {turn} is the last, or past it");
                self.world.go_to(Phase::TurnStart);
                Ok(())
            }
            Pause::Choice {
                chooser, acting, ..
            } => {
                let is_played = turn > 0 && may_follow(turn - 1);
                require!(is_played, "there is no choice in turn {turn}");
                self.choice(chooser, acting)
            }
            Pause::Ending { ref name } => self.ending(name),
        }
    }

    fn choice(&mut self, chooser: usize, acting: usize) -> Checked {
        let fits = chooser < acting && acting <= self.snapshot.creatures.len();
        require!(fits, "the chooser is not among those who act");
        let (departed, world) = (self.departed(), &mut *self.world);
        world.phase = Phase::Choice;
        (world.index, world.acting) = (departed + chooser, departed + acting);
        world.chooser = world.roster.order[world.index];
        let kind = world.roster[world.chooser].kind;
        let is_steered = self.rules.controls.kinds.has(kind);
        require!(is_steered, "the player does not steer the chooser");
        Ok(())
    }

    fn ending(&mut self, name: &str) -> Checked {
        let mut endings = 0..=self.rules.endings.len();
        let index = endings.find(|&index| Ending::new(self.rules, index).name == name);
        require!(index.is_some(), "there is no ending `{name}`");
        self.world.ending = index;
        self.world.go_to(Phase::Over);
        Ok(())
    }

    fn actions_taken(&mut self) -> Checked {
        let (taken, mut actions) = (
            self.snapshot.actions_taken,
            self.rules.controls.actions.iter(),
        );
        let may_go_on = actions.any(|action| action.ends_turn != Test::Const(true));
        let is_possible = may_go_on && self.world.phase == Phase::Choice && taken < limits::ACTIONS;
        require!(
            taken == 0 || is_possible,
            "no turn goes on here after {taken} actions"
        );
        self.world.actions_taken = taken;
        Ok(())
    }

    fn reward(&mut self) -> Checked {
        let reward = self.snapshot.reward.0;
        require!(
            reward == 0.0 || self.rules.writes.pays,
            "no rule pays a reward"
        );
        self.world.reward = reward;
        Ok(())
    }

    fn departed(&self) -> usize {
        match self.snapshot.pause {
            Pause::Choice { departed, .. } => departed,
            _ => 0,
        }
    }

    fn born(&self, kind: KindId) -> Checked<u32> {
        let kind = self.rules.kind(kind);
        let (name, born) = (&kind.id, self.snapshot.born.get(&kind.id));
        let born = *born.ok_or_else(|| format!("the births lack `{name}`"))?;
        let is_possible = kind.unique.is_none() || born == 1;
        require!(is_possible, "{name} is born once, not {born} times");
        Ok(born)
    }

    fn kind(&self, name: &str) -> Checked<KindId> {
        let index = self.rules.kinds.iter().position(|kind| kind.id == name);
        Ok(index.ok_or_else(|| format!("there is no creature `{name}`"))? as KindId)
    }

    fn spot(&self, row: usize, col: usize) -> Checked<Spot> {
        let square = Square::new(row, col);
        let spot = self.rules.map.layout.spot(square);
        require!(spot.is_somewhere(), "{square} is off the map");
        Ok(spot)
    }
}

/// The stored value of each name that is declared. There must be no other.
fn values<'a>(
    stored: &BTreeMap<String, i32>,
    declared: impl Iterator<Item = (&'a str, Range)> + Clone,
    what: &str,
) -> Checked<Vec<i32>> {
    for name in stored.keys() {
        let is_declared = declared.clone().any(|(known, _)| known == name);
        require!(is_declared, "{what} have no `{name}` in this quest");
    }
    let value = |(name, range): (&str, Range)| match stored.get(name) {
        Some(&value) if range.has(value) => Ok(value),
        Some(value) => Err(format!("in {what}, {value} is out of range for `{name}`")),
        None => Err(format!("{what} lack `{name}`")),
    };
    declared.map(value).collect()
}

fn is_in_order<T>(placed: &[(usize, usize, T)]) -> bool {
    placed.is_sorted_by(|a, b| (a.0, a.1) < (b.0, b.1))
}
