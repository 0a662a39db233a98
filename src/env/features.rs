//! The numbers of a game that can differ between two of its positions, and their bounds.

use super::members::{Members, starting};
use crate::game::{Scenario, World};
use crate::quest::model::{KindId, Number, Range, Rules, Slot, StatId, Usage, Variable, Writes};

/// One number of a vector, or one plane.
///
/// ```
/// # use gridquest::{QuestFile, Scenario, env::Environment};
/// let lake = Scenario::new(&QuestFile::bundled("frozen-lake")?.load()?);
/// let batch = Environment::new(&lake, 1).start()?;
/// let row = &batch.features()[0];
/// assert_eq!((row.name.as_str(), row.min, row.max), ("skater.row", 0, 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Feature {
    /// Such as `turn`, `hero.health` or `goblin[2].row`.
    pub name: String,
    /// The least that it can be. It is `i32::MIN` if the quest gives no bound.
    pub min: i32,
    /// The most that it can be. It is `i32::MAX` if the quest gives no bound.
    pub max: i32,
}

impl Feature {
    pub(super) fn new(name: impl Into<String>, Range { min, max }: Range) -> Self {
        let name = name.into();
        Self { name, min, max }
    }
}

pub(super) fn up_to(max: usize) -> Range {
    let max = max.try_into().unwrap_or(i32::MAX);
    Range { min: 0, max }
}

/// The least range that holds both.
pub(super) fn union(a: Range, b: Range) -> Range {
    let (min, max) = (a.min.min(b.min), a.max.max(b.max));
    Range { min, max }
}

/// A number of the whole game.
#[derive(Clone, Copy)]
pub(super) enum Global {
    Turn,
    Counter(usize),
}

impl Global {
    #[inline(always)]
    pub fn read(self, world: &World) -> i32 {
        match self {
            Self::Turn => world.turn as i32,
            Self::Counter(index) => world.counters[index],
        }
    }
}

/// A number of one creature.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trait {
    Alive,
    Chooses,
    Row,
    Col,
    /// Its place in the list of a patrol.
    Leg,
    Stat(StatId),
}

impl Trait {
    pub fn name(self, rules: &Rules) -> &str {
        match self {
            Self::Alive => "alive",
            Self::Chooses => "chooses",
            Self::Row => "row",
            Self::Col => "col",
            Self::Leg => "patrol",
            Self::Stat(stat) => &rules.stat_names[usize::from(stat)],
        }
    }

    /// It is 0 for one that is not on the board.
    #[inline(always)]
    pub fn read(self, rules: &Rules, world: &World, slot: Slot, chooser: Slot) -> i32 {
        let creature = &world.roster[slot];
        match self {
            _ if !creature.alive => 0,
            Self::Alive => 1,
            Self::Chooses => (slot == chooser).into(),
            Self::Row => rules.map.layout.row_and_col(creature.spot).0,
            Self::Col => rules.map.layout.row_and_col(creature.spot).1,
            Self::Leg => creature.leg.into(),
            Self::Stat(stat) => world.roster.stats.get(slot, stat),
        }
    }
}

/// Tells what can vary in the games of a scenario, when nobody cheats.
pub(super) struct Variety<'a> {
    scenario: &'a Scenario,
    pub rules: &'a Rules,
    pub members: &'a Members,
    pub writes: Writes,
}

impl<'a> Variety<'a> {
    pub fn new(scenario: &'a Scenario, members: &'a Members) -> Self {
        let rules = scenario.rules();
        Self {
            scenario,
            rules,
            members,
            writes: Usage::of_game(rules, false).writes,
        }
    }

    pub fn globals(&self) -> Vec<(Global, Feature)> {
        let mut globals = Vec::new();
        if self.rules.reads_turn || !self.scenario.arrivals().is_empty() {
            let last = self.scenario.max_turns().unwrap_or(u32::MAX);
            globals.push((Global::Turn, Feature::new("turn", up_to(last as usize))));
        }
        for (index, counter) in self.rules.counters.iter().enumerate() {
            let varies =
                self.writes.counters.contains(&(index as u16)) || is_worked_out(&counter.variable);
            if varies && (counter.shown.is_some() || !self.limits_sight()) {
                let feature = Feature::new(&counter.name, counter.variable.range);
                globals.push((Global::Counter(index), feature));
            }
        }
        globals
    }

    /// Those that vary among the members of `kind`, each with its range.
    pub fn traits(&self, id: KindId) -> Vec<(Trait, Range)> {
        let (rules, kind, layout) = (self.rules, self.rules.kind(id), &self.rules.map.layout);
        let (may_be_absent, has_square) = (self.may_be_absent(id), !self.is_fixture(id));
        let chooses = rules.controls.kinds.has(id) && self.scenario.quest().has_many_choosers();
        let legs = up_to(self.writes.most_legs.saturating_sub(1));
        let built_in = [
            (may_be_absent, Trait::Alive, up_to(1)),
            (chooses, Trait::Chooses, up_to(1)),
            (has_square, Trait::Row, up_to(layout.height - 1)),
            (has_square, Trait::Col, up_to(layout.width - 1)),
            (self.writes.patrolled.has(id), Trait::Leg, legs),
        ];
        let stats = kind.stats.iter().map(|(stat, variable)| {
            let is_written = self.writes.stats[usize::from(id)] >> stat & 1 == 1;
            let range = match may_be_absent {
                true => union(variable.range, up_to(0)),
                false => variable.range,
            };
            (
                is_written || is_worked_out(variable),
                Trait::Stat(*stat),
                range,
            )
        });
        let all = built_in.into_iter().chain(stats);
        (all.filter_map(|(varies, one, range)| varies.then_some((one, range)))).collect()
    }

    /// The most members that `kind` can have at once.
    pub fn most(&self, kind: KindId) -> usize {
        match self.members.can_grow(kind) {
            true => crate::quest::limits::CREATURES,
            false => starting(self.rules, kind),
        }
    }

    fn may_be_absent(&self, kind: KindId) -> bool {
        let health = (self.rules.health).and_then(|stat| self.rules.kind(kind).variable(stat));
        let mut teams = self.rules.controls.teams.iter();
        let may_be_unseen = teams.any(|team| team.sight.is_some() && !team.kinds.has(kind));
        health.is_some()
            || self.writes.removed.has(kind)
            || self.members.can_grow(kind)
            || may_be_unseen
    }

    pub fn limits_sight(&self) -> bool {
        self.scenario.quest().limits_sight()
    }

    /// Whether it is one creature that is always on the same square.
    fn is_fixture(&self, kind: KindId) -> bool {
        let mut entrances = self.rules.cast.iter().filter(|one| one.kind == kind);
        self.rules.kind(kind).unique.is_some()
            && !self.writes.moved.has(kind)
            && entrances.all(|one| matches!(self.rules.map.fixed_squares(&one.at), Some([_])))
    }
}

fn is_worked_out(variable: &Variable) -> bool {
    !matches!(variable.start, Number::Const(_))
}
