//! Where a creature lands from each square, if its whole turn is one step with no target.
//!
//! The table is filled by asking the movement itself, on the empty map, what it does on each square
//! for each first draw. Where that is not enough to know, the turn is taken in full.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::probe::Probe;
use crate::game::chance::Preview;
use crate::game::rules::{Check, Effect, Label, Move, Program};
use crate::game::space::{ByKind, Cell};
use crate::grid::Spot;
use crate::quest::limits;
use crate::quest::model::{Bounds, KindId, TerrainId, Zone};

const SPOT_BITS: u32 = 23;
const LEG_BITS: u32 = 7;
const _: () = assert!((limits::MAP_SIDE + 3).next_power_of_two().pow(2) <= 1 << SPOT_BITS);
const _: () = assert!(limits::DIRECTIONS <= 1 << LEG_BITS);
const _: () = assert!(limits::DIRECTIONS as u64 <= Preview::MOST);

/// The landings that are worked out for one quest. Kinds past this go without.
const MOST_LANDINGS: usize = 1 << 25;

/// Where a move ends, and the creature's leg after it.
///
/// All that it tells besides the spot lies in higher bits. So a look-up of that spot's cell, which
/// has to be checked anyway, fails for every landing that needs more care.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Landing(u32);

impl Landing {
    /// The table cannot tell.
    pub const UNKNOWN: Self = Self(1 << 31);
    const LEG: u32 = ((1 << LEG_BITS) - 1) << SPOT_BITS;

    fn new(spot: Spot, leg: u8) -> Self {
        Self(spot.0 | u32::from(leg) << SPOT_BITS)
    }

    #[inline(always)]
    pub fn is_known(self) -> bool {
        self.0 < Self::UNKNOWN.0
    }

    /// Its spot, or one off the grid if it is not known.
    #[inline(always)]
    pub fn spot(self) -> Spot {
        Spot(self.0 & !Self::LEG)
    }

    /// The same, but off the grid too for any leg but the first.
    #[inline(always)]
    pub fn spot_on_first_leg(self) -> Spot {
        Spot(self.0)
    }

    #[inline(always)]
    pub fn leg(self) -> u8 {
        ((self.0 & Self::LEG) >> SPOT_BITS) as u8
    }

    /// The landing that is stored as this shift from `from`.
    #[inline(always)]
    pub fn shifted(from: Spot, shift: u32) -> Self {
        Self(from.0.wrapping_add(shift))
    }

    fn shift_from(self, from: Spot) -> u32 {
        if self.is_known() {
            self.0.wrapping_sub(from.0)
        } else {
            self.0
        }
    }
}

/// How to look up each kind's move. As separate arrays, they take a step less to index.
#[derive(Debug)]
pub(super) struct TableKeys {
    /// Its first column. There is one for each pick, or else for each leg.
    pub column: ByKind<u32>,
    /// The same if it makes no draw, and otherwise a column with no answers, which spares a test.
    pub column_without_draw: ByKind<u32>,
    /// What the draw picks among. It is 0 if there is no draw.
    pub picks: ByKind<u64>,
    /// The parts of a cell that make the landing wrong, or more than a move.
    pub wary_of: ByKind<Cell>,
    pub presence: ByKind<Cell>,
}

impl TableKeys {
    fn new(columns: &mut Columns<'_>) -> Self {
        let (rules, masks) = (&columns.program.rules, &columns.program.masks.kinds);
        let groups = ByKind::new(rules, |kind| columns.group_for(kind));
        let group = |kind| groups[kind].map(|index| &columns.all[index]);
        let column =
            |group: Option<&ColumnGroup<'_>>| group.map_or(NO_COLUMN, |group| group.first as u32);
        Self {
            column: ByKind::new(rules, |kind| column(group(kind))),
            column_without_draw: ByKind::new(rules, |kind| {
                column(group(kind).filter(|group| group.picks.is_none()))
            }),
            picks: ByKind::new(rules, |kind| {
                group(kind).and_then(|group| group.picks).unwrap_or(0) as u64
            }),
            wary_of: ByKind::new(rules, |kind| {
                let masks = &masks[kind];
                masks.obstacles | masks.company | masks.triggers | masks.endings
            }),
            presence: ByKind::new(rules, |kind| masks[kind].presence),
        }
    }
}

/// Lies past the end of every row.
const NO_COLUMN: u32 = u32::MAX / 2;

/// A row of landings for each square, in which each kind's move has some columns.
///
/// Landings are kept as shifts from their square, so that squares with like surroundings share a
/// row. The rows of a large map then still fit the processor's cache.
#[derive(Debug)]
pub(super) struct MoveTable {
    pub keys: TableKeys,
    /// Where each spot's row starts. The row at 0 knows nothing.
    pub rows: Vec<u32>,
    pub shifts: Vec<u32>,
    /// For each terrain, whether some `change` of a square of it can alter the landings round it.
    pub is_fragile: Vec<bool>,
}

impl MoveTable {
    pub fn new(program: &Program) -> Self {
        let mut columns = Columns {
            program,
            all: Vec::new(),
        };
        let mut table = Self {
            keys: TableKeys::new(&mut columns),
            rows: Vec::new(),
            shifts: vec![Landing::UNKNOWN.0; columns.width()],
            is_fragile: (0..)
                .zip(&program.rules.map.terrains)
                .map(|(id, _)| columns.is_fragile(id))
                .collect(),
        };
        if !table.is_empty() {
            table.fill(&columns);
        }
        table
    }

    pub fn is_empty(&self) -> bool {
        self.shifts.is_empty()
    }

    fn fill(&mut self, columns: &Columns<'_>) {
        let (map, width, shifts) = (
            &columns.program.rules.map,
            columns.width(),
            &mut self.shifts,
        );
        self.rows = vec![0; map.terrain.height() * map.terrain.width()];
        let (mut starts, hasher) = (HashTable::new(), FixedState::default());
        for from in (map.layout.spots()).filter(|&spot| !map.blocks(map.terrain[spot])) {
            let new = shifts.len() as u32;
            (columns.all.iter()).for_each(|group| group.add_shifts(columns.program, from, shifts));
            let row = |&start: &u32| &shifts[start as usize..][..width];
            let hash = |start: &u32| hasher.hash_one(row(start));
            let entry = starts.entry(hash(&new), |known| row(known) == row(&new), hash);
            let start = *entry.or_insert(new).get();
            self.rows[from.0 as usize] = start;
            if start != new {
                shifts.truncate(new as usize);
            }
        }
    }
}

/// The columns of one move, which kinds that move alike share.
struct ColumnGroup<'a> {
    order: &'a Move,
    first: usize,
    /// What its first draw picks among, if it makes one.
    picks: Option<usize>,
    /// How many legs the creature may be on.
    legs: usize,
    /// Whether an ending may depend on its leaving some squares.
    minds_leaving: bool,
}

impl ColumnGroup<'_> {
    fn width(&self) -> usize {
        self.picks.unwrap_or(self.legs)
    }

    fn is_like(&self, other: &Self) -> bool {
        let recipe = |group: &Self| {
            (
                &group.order.movement,
                group.order.bounds,
                group.legs,
                group.minds_leaving,
            )
        };
        recipe(self) == recipe(other)
    }

    fn add_shifts(&self, program: &Program, from: Spot, shifts: &mut Vec<u32>) {
        let map = &program.rules.map;
        let cell = program.masks.empty_cell(from, map.terrain[from]);
        let may_end_game = self.minds_leaving && cell.has(Cell::ENDING);
        shifts.extend((0..self.width()).map(|column| {
            let mut probe = match self.picks {
                Some(_) => Probe::new(map, self.order, from, 0, column),
                None => Probe::new(map, self.order, from, column as u8, 0),
            };
            let to = probe
                .landing()
                .filter(|_| probe.picks == self.picks && !may_end_game);
            to.map_or(Landing::UNKNOWN, |to| Landing::new(to, probe.leg))
                .shift_from(from)
        }));
    }
}

/// The columns of one quest, as they are asked for.
struct Columns<'a> {
    program: &'a Program,
    all: Vec<ColumnGroup<'a>>,
}

impl<'a> Columns<'a> {
    fn width(&self) -> usize {
        (self.all.last()).map_or(0, |last| last.first + last.width())
    }

    /// The place of the columns for a kind, which are set aside if they are new.
    fn group_for(&mut self, kind: KindId) -> Option<usize> {
        let (rules, masks) = (&self.program.rules, &self.program.masks.kinds[kind]);
        let (order, layout) = (self.sole_step(kind)?, &rules.map.layout);
        let mut sample = Probe::new(&rules.map, order, layout.spot_at(0, 0), 0, 0);
        sample.landing();
        let patrols = rules.writes.patrolled.has(kind);
        let group = ColumnGroup {
            order,
            first: self.width(),
            picks: sample.picks,
            legs: if patrols { rules.writes.most_legs } else { 1 },
            minds_leaving: masks.endings.has(Cell::ENDING),
        };
        // A column goes by the draw or by the leg, never by both.
        if patrols && group.picks.is_some() {
            return None;
        }
        let known = self.all.iter().position(|known| known.is_like(&group));
        let has_room = (group.first + group.width()) * layout.area() <= MOST_LANDINGS;
        if known.is_none() && has_room {
            self.all.push(group);
            return Some(self.all.len() - 1);
        }
        known
    }

    /// A kind's move, if its turn is that and no more, and always reads its own key's stream.
    fn sole_step(&self, id: KindId) -> Option<&'a Move> {
        let (program, kind) = (self.program, &self.program.kinds[id]);
        let is_sent = program
            .rules
            .reinforcements
            .iter()
            .any(|sent| sent.kind == id);
        let node = program.code.bare_node(kind.turn.start)?;
        let Check::Do(effect) = &node.check else {
            return None;
        };
        let (Effect::PlainMove(order) | Effect::Move(order)) = &**effect else {
            return None;
        };
        let is_simple = order.target.is_none() && order.offset.is_none() && order.facing.is_none();
        let is_step = is_simple && program.code.is_self(order.who, kind.unique);
        let has_reactions = !kind.departures.is_empty() || !kind.bumps.is_empty();
        let is_all = node.yes == Label::END && !kind.is_steered && !has_reactions;
        (is_step && is_all && !(is_sent && kind.rolls_stats)).then_some(order)
    }

    fn is_fragile(&self, mapped: TerrainId) -> bool {
        let is_bound = |terrain| {
            let mut zones = self
                .all
                .iter()
                .flat_map(|group| &group.order.bounds)
                .flat_map(Bounds::zones);
            zones.any(|zone| zone == Zone::Terrain(terrain))
        };
        let marks = |terrain| {
            (self.program.masks.empty_cell(Spot::NOWHERE, terrain)).only(Cell::WALL | Cell::ENDING)
        };
        let mut laid = self
            .program
            .rules
            .writes
            .terrains
            .iter()
            .filter(|&&laid| laid != mapped);
        laid.any(|&laid| marks(laid) != marks(mapped) || is_bound(laid) || is_bound(mapped))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::quest::QuestFile;

    #[test]
    fn like_squares_share_a_row() {
        let rows = format!("{}\\n", ".".repeat(300)).repeat(300);
        let text = format!(
            "format = 1\ntitle = 'Plain'\nmap.rows = \"{rows}\"\n\
             creatures.ant = {{ glyph = 'a', start = 'floor', turn.step = 'east' }}"
        );
        let quest = QuestFile::new("plain.toml", &text).load().unwrap();
        let table = MoveTable::new(&Program::new(&quest.rules));
        // The row that knows nothing, and those of the plain squares and of the edge.
        assert_eq!(table.shifts, [Landing::UNKNOWN.0, 1, 0]);
    }
}
