//! A position, packed so that it can be compared and stored by the million.

use std::sync::Arc;

use super::roster::Creature;
use super::stats::StatRow;
use super::world::{Phase, World};
use crate::game::chance::Key;
use crate::grid::Spot;
use crate::quest::model::{KindId, Number, Rules, Slot, StatId, Variable};

/// A stat or counter that can differ between two states.
#[derive(Clone, Copy, Debug)]
struct Field {
    /// Its starting value, if that is fixed. What is stored is the difference from this.
    usual: i32,
    /// Whether a change counts as wear. One of only a few values is a mode, such as being hidden.
    wears: bool,
}

impl Field {
    fn new(variable: &Variable) -> Self {
        const MODES: u32 = 4;
        let is_wide = variable.range.max.abs_diff(variable.range.min) >= MODES;
        match variable.start {
            Number::Const(usual) => Self {
                usual,
                wears: is_wide,
            },
            _ => Self {
                usual: 0,
                wears: false,
            },
        }
    }
}

/// Packs and unpacks the worlds of one scenario, as a few bytes each.
#[derive(Clone, Debug)]
pub(crate) struct Packer {
    rules: Arc<Rules>,
    /// For each kind.
    fixed_stats: Vec<StatRow>,
    stats: Vec<Vec<(StatId, Field)>>,
    counters: Vec<Field>,
    uniques: Vec<(KindId, Slot)>,
    /// All turns from this one on are alike.
    last_told_turn: u32,
}

/// Whole numbers, at seven bits to a byte.
struct Writer<'b> {
    bytes: &'b mut Vec<u8>,
    /// Whether to write each field that wears as if it had not.
    is_pristine: bool,
    wear: u32,
}

impl Writer<'_> {
    #[inline]
    fn number(&mut self, mut number: u32) {
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }

    #[inline]
    fn field(&mut self, field: Field, value: i32) {
        let is_worn = field.wears && value != field.usual;
        self.wear += u32::from(is_worn);
        let change = if is_worn && self.is_pristine {
            0
        } else {
            value.wrapping_sub(field.usual)
        };
        // The sign goes in the lowest bit, so that a small loss is a small number.
        self.number((change << 1 ^ change >> 31) as u32);
    }
}

/// Reads what a [`Writer`] wrote.
struct Parser<'b>(std::slice::Iter<'b, u8>);

impl Parser<'_> {
    #[inline]
    fn number(&mut self) -> u32 {
        let mut number = 0;
        for (shift, &byte) in (0..).step_by(7).zip(&mut self.0) {
            number |= u32::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                break;
            }
        }
        number
    }

    #[inline]
    fn field(&mut self, field: Field) -> i32 {
        let folded = self.number();
        field
            .usual
            .wrapping_add((folded >> 1) as i32 ^ -((folded & 1) as i32))
    }
}

impl Packer {
    /// `last_arrival` is the turn of the last reinforcement, or 0.
    pub fn new(rules: &Arc<Rules>, last_arrival: u32) -> Self {
        let stats = rules
            .kinds
            .iter()
            .zip(&rules.writes.stats)
            .map(|(kind, written)| {
                let varies = |(stat, variable): &&(StatId, Variable)| {
                    written >> stat & 1 == 1 || !matches!(variable.start, Number::Const(_))
                };
                let field = |(stat, variable): &(StatId, Variable)| (*stat, Field::new(variable));
                kind.stats.iter().filter(varies).map(field).collect()
            });
        let uniques = (0..).zip(&rules.kinds);
        Self {
            rules: Arc::clone(rules),
            fixed_stats: rules
                .all_kinds()
                .iter()
                .map(|kind| StatRow::fixed(rules, kind))
                .collect(),
            stats: stats.collect(),
            counters: rules
                .counters
                .iter()
                .map(|c| Field::new(&c.variable))
                .collect(),
            uniques: uniques
                .filter_map(|(id, kind)| Some((id, kind.unique?)))
                .collect(),
            last_told_turn: if rules.reads_turn {
                u32::MAX
            } else {
                last_arrival
            },
        }
    }

    /// One that also tells the turns up to `last` apart.
    pub fn telling_turns(self, last: u32) -> Self {
        let last_told_turn = self.last_told_turn.max(last);
        Self {
            last_told_turn,
            ..self
        }
    }

    /// Adds `world` to `bytes`, and returns its wear: how many of its stats and counters have left
    /// their starting values, and how many creatures it has besides the unique ones.
    #[inline]
    pub fn pack(&self, world: &World, bytes: &mut Vec<u8>) -> u32 {
        self.write(
            world,
            Writer {
                bytes,
                is_pristine: false,
                wear: 0,
            },
        )
    }

    /// Adds the twin of `world` in which no stat or counter is worn.
    pub fn pack_undamaged(&self, world: &World, bytes: &mut Vec<u8>) {
        self.write(
            world,
            Writer {
                bytes,
                is_pristine: true,
                wear: 0,
            },
        );
    }

    fn write(&self, world: &World, mut out: Writer<'_>) -> u32 {
        let (rules, roster) = (self.rules(), &world.roster);
        let living_before = |end| roster.living_among_first(end) as u32;
        let living = living_before(roster.order.len());
        let (index, waiting) = match world.phase {
            Phase::Creatures | Phase::Choice => (
                living_before(world.index),
                living - living_before(world.acting),
            ),
            Phase::Over => (world.ending.map_or(0, |ending| ending as u32 + 1), 0),
            _ => (world.index as u32, 0),
        };
        out.number(index * Phase::ALL.len() as u32 + world.phase as u32);
        out.number(living);
        if !rules.writes.spawned.is_empty() {
            out.number(waiting);
        }
        if self.last_told_turn > 0 {
            out.number(world.turn.min(self.last_told_turn));
        }
        for (&field, &value) in self.counters.iter().zip(&world.counters) {
            out.field(field, value);
        }
        if !rules.writes.terrains.is_empty() {
            let changes = world.ground.changes(&rules.map);
            out.number(changes.len() as u32);
            for (spot, terrain) in changes {
                out.number(spot.0 * rules.map.terrains.len() as u32 + u32::from(terrain));
            }
        }
        let stats = |out: &mut Writer<'_>, kind: KindId, slot| {
            for &(stat, field) in &self.stats[usize::from(kind)] {
                out.field(field, roster.stats.get(slot, stat));
            }
        };
        for slot in roster.living() {
            let creature = &roster[slot];
            out.number(creature.spot.0 * self.stats.len() as u32 + u32::from(creature.kind));
            if rules.writes.patrolled.has(creature.kind) {
                out.number(creature.leg.into());
            }
            stats(&mut out, creature.kind, slot);
        }
        // A unique creature's stats can still be read when it is dead.
        let mut others = living + self.uniques.len() as u32;
        for &(kind, slot) in &self.uniques {
            others -= 1 + u32::from(roster[slot].alive);
            if !roster[slot].alive {
                out.number(roster.born(kind));
                (0..roster.born(kind)).for_each(|_| stats(&mut out, kind, slot));
            }
        }
        out.wear + others
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Makes `world`, which is as before a game, the one that was packed, but for what no rule can
    /// read.
    pub fn unpack(&self, bytes: &[u8], world: &mut World) {
        let rules = self.rules();
        let mut parser = Parser(bytes.iter());
        let (place, living) = (parser.number() as usize, parser.number() as usize);
        (world.phase, world.index) = (
            Phase::ALL[place % Phase::ALL.len()],
            place / Phase::ALL.len(),
        );
        let waiting = if rules.writes.spawned.is_empty() {
            0
        } else {
            parser.number()
        };
        world.acting = living - waiting as usize;
        world.turn = match self.last_told_turn > 0 {
            true => parser.number(),
            false => (world.phase > Phase::TurnStart).into(),
        };
        for (&field, value) in self.counters.iter().zip(&mut world.counters) {
            *value = parser.field(field);
        }
        if !rules.writes.terrains.is_empty() {
            for _ in 0..parser.number() {
                let (laid, terrains) = (parser.number(), rules.map.terrains.len() as u32);
                world
                    .ground
                    .lay(&rules.map, Spot(laid / terrains), (laid % terrains) as u8);
            }
        }
        for _ in 0..living {
            let (placed, kinds) = (parser.number(), self.stats.len() as u32);
            let (spot, kind) = (Spot(placed / kinds), (placed % kinds) as KindId);
            let leg = if rules.writes.patrolled.has(kind) {
                parser.number()
            } else {
                0
            };
            let slot = self.revive(world, kind, spot, &mut parser);
            world.roster[slot].leg = leg as u8;
        }
        for &(kind, slot) in &self.uniques {
            if !world.roster[slot].alive && parser.number() > 0 {
                self.revive(world, kind, Spot::NOWHERE, &mut parser);
                world.roster.take_off(slot);
            }
        }
        if world.phase == Phase::Choice {
            world.chooser = world.roster.order[world.index];
        }
    }

    #[inline]
    fn revive(&self, world: &mut World, kind: KindId, spot: Spot, parser: &mut Parser<'_>) -> Slot {
        let (creature, unique) = (
            Creature::new(kind, spot, Key::default(), 0),
            self.rules.kind(kind).unique,
        );
        let slot = world
            .roster
            .add(creature, unique, &self.fixed_stats[usize::from(kind)]);
        for &(stat, field) in &self.stats[usize::from(kind)] {
            *world.roster.stats.get_mut(slot, stat) = parser.field(field);
        }
        slot
    }
}

impl World {
    /// Adds all that a script can change, with each creature in its slot. Unlike a packed state, it
    /// tells worlds apart in the middle of an act, where a name may still stand for one of the dead.
    pub fn write_exactly(&self, rules: &Rules, out: &mut Vec<i64>) {
        let Self {
            counters,
            roster,
            ground,
            spared,
            // No script changes these and goes on, or no rule reads them.
            turn: _,
            phase: _,
            index: _,
            acting: _,
            ending: _,
            chooser: _,
            last_choice: _,
            actions_taken: _,
            reward: _,
            graves: _,
        } = self;
        out.extend(counters.iter().map(|&value| i64::from(value)));
        let changes = ground.changes(&rules.map);
        out.extend([changes.len(), spared.len(), roster.order.len()].map(|count| count as i64));
        for (spot, terrain) in changes {
            out.extend([i64::from(spot.0), terrain.into()]);
        }
        for blow in spared {
            out.extend([blow.victim.0 as i64, blow.by.0.into(), blow.by.1.into()]);
        }
        let uniques = rules.kinds.iter().filter_map(|kind| kind.unique);
        for slot in roster.order.iter().copied().chain(uniques) {
            let Creature {
                kind,
                spot,
                leg,
                alive,
                number,
                ..
            } = roster[slot];
            out.extend(
                [slot, spot.0, kind.into(), leg.into(), alive.into(), number].map(i64::from),
            );
            let stats = rules.kind(kind).stats.iter();
            out.extend(stats.map(|&(stat, _)| i64::from(roster.stats.get(slot, stat))));
        }
    }
}
