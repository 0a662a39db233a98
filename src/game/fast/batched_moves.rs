//! Takes the turns of creatures that only make one step, from the table and without their scripts.

use std::borrow::Cow;
use std::mem::{replace, take};

use prefetch_index::prefetch_index;

use super::move_table::{Landing, MoveTable, TableKeys};
use crate::game::chance::{Keyed, Preview};
use crate::game::event::Observer;
use crate::game::rules::{Cost, Engine, Step};
use crate::game::space::{Board, Cell};
use crate::game::state::Creature;
use crate::grid::{Direction, Layout, Spot};
use crate::quest::model::Map;

/// A large crowd outgrows the cache, so memory is asked for this many places before it is needed.
const LOOK_AHEAD: usize = 8;

/// What such a turn counts when it is taken in full: its script, its operation and its effect.
const TURN_COST: u64 = Cost::SCRIPT + 1 + Cost::EFFECT;

/// The table, as far as it still holds in the game in hand.
pub(super) struct BatchedMoves<'a> {
    table: &'a MoveTable,
    /// The table's own, less those of the squares round changed terrain.
    rows: Cow<'a, [u32]>,
    forgotten: Vec<Spot>,
    /// How many of the squares that have been changed are allowed for.
    changes_seen: usize,
    /// Where the move that has just stopped a batch would end. Returning it slows the batch.
    refused: Landing,
    /// How many of the dead the batch has passed over.
    dead: usize,
}

impl<'a> BatchedMoves<'a> {
    pub fn new(table: &'a MoveTable) -> Self {
        Self {
            table,
            rows: Cow::Borrowed(&table.rows),
            forgotten: Vec::new(),
            changes_seen: 0,
            refused: Landing::UNKNOWN,
            dead: 0,
        }
    }

    #[inline]
    pub fn begin_game(&mut self) {
        self.changes_seen = 0;
        while let Some(Spot(spot)) = self.forgotten.pop() {
            self.rows.to_mut()[spot as usize] = self.table.rows[spot as usize];
        }
    }

    /// Takes the turns of those from this place in the order on, for as long as the table knows
    /// them. It returns the place of the first that needs its script.
    #[inline(always)]
    pub fn take_turns<O: Observer>(
        &mut self,
        engine: &mut Engine<'_, Keyed, O>,
        mut place: usize,
    ) -> Step<usize> {
        loop {
            if engine.world().ground.touched().len() != self.changes_seen {
                self.allow_for_changes(&engine.rules.map, &engine.board);
            }
            let first = place;
            place = self.move_quietly(engine, first);
            engine
                .context
                .count(TURN_COST * (place - first - take(&mut self.dead)) as u64);
            if place == engine.world().acting || !self.move_eventfully(engine, place)? {
                return Ok(place);
            }
            place += 1;
        }
    }

    #[cold]
    fn allow_for_changes(&mut self, map: &Map, board: &Board) {
        let touched = board.world.ground.touched();
        let is_fragile = |&&spot: &&Spot| self.table.is_fragile[usize::from(map.terrain[spot])];
        for &changed in touched[self.changes_seen..].iter().filter(is_fragile) {
            for spot in map.layout.neighbours(changed).chain([changed]) {
                if self.rows.get(spot.0 as usize).is_some_and(|&row| row != 0) {
                    self.rows.to_mut()[spot.0 as usize] = 0;
                    self.forgotten.push(spot);
                }
            }
        }
        self.changes_seen = touched.len();
    }

    /// Makes moves from this place on, and returns that of the first which sets something off or
    /// is not in the table. The dead are nowhere, from where none is.
    #[inline(always)]
    fn move_quietly<O: Observer>(
        &mut self,
        engine: &mut Engine<'_, Keyed, O>,
        first: usize,
    ) -> usize {
        let (preview, Board { world, cells, .. }) =
            (engine.context.chance.preview(), &mut engine.board);
        let Some(creatures) = world.roster.in_sequence() else {
            return self.move_quietly_in_any_order(
                &mut engine.board,
                &engine.program.layout,
                preview,
                first,
            );
        };
        let (batch, cells) = (
            Batch::new(self.table, &self.rows, preview),
            &mut cells.values_mut()[..self.rows.len()],
        );
        // This loop is a third of the time that some games take.
        for creature in &mut creatures[first..world.acting] {
            if batch
                .make_move(creature, cells, &mut self.refused)
                .is_none()
            {
                if creature.alive {
                    return creature.place.into();
                }
                self.dead += 1;
            }
        }
        world.acting
    }

    #[inline(never)]
    fn move_quietly_in_any_order(
        &mut self,
        board: &mut Board,
        layout: &Layout,
        preview: Preview,
        first: usize,
    ) -> usize {
        let batch = Batch::new(self.table, &self.rows, preview);
        for place in first..board.world.acting {
            let roster = &board.world.roster;
            if let Some(&later) = roster.order.get(place + LOOK_AHEAD) {
                let spot = roster[later].spot;
                prefetch_index(batch.rows, spot.0 as usize);
                for spot in [
                    layout.step(spot, Direction::North),
                    spot,
                    layout.step(spot, Direction::South),
                ] {
                    prefetch_index(board.cells.values(), spot.0 as usize);
                }
                board.prefetch(later);
            }
            let slot = roster.order[place];
            let (creature, cells) = (&mut board.world.roster[slot], board.cells.values_mut());
            match batch.make_move(creature, cells, &mut self.refused) {
                Some(to) => board.track(slot, to),
                None if creature.alive => return place,
                None => self.dead += 1,
            }
        }
        board.world.acting
    }

    /// Makes the move of the one at `place` and runs its rules, if the table knows where it ends.
    #[inline(never)]
    fn move_eventfully<O: Observer>(
        &mut self,
        engine: &mut Engine<'_, Keyed, O>,
        place: usize,
    ) -> Step<bool> {
        let landing = replace(&mut self.refused, Landing::UNKNOWN);
        let (program, slot, to) = (
            engine.program,
            engine.world().roster.order[place],
            landing.spot(),
        );
        let creature = engine.world().roster[slot];
        let obstacles = program.masks.kinds[creature.kind].obstacles;
        if !landing.is_known() || engine.board.cells[to].has(obstacles) {
            return Ok(false);
        }
        engine.board.world.roster[slot].leg = landing.leg();
        engine.context.count(TURN_COST - Cost::EFFECT);
        if to != creature.spot
            && let Some(reached) = engine.put(slot, creature.kind, to)
        {
            engine.begin_turn_of(&creature);
            if self.table.keys.picks[creature.kind] > 0 {
                engine.context.chance.skip();
            }
            let source = &program.kinds[creature.kind].turn.source;
            (engine.on_arrival(slot, creature.kind, to, reached))
                .map_err(|_| engine.context.blame(source))?;
        }
        engine.context.count(Cost::EFFECT);
        engine.check_endings()?;
        Ok(true)
    }
}

/// The table in a form that can stay in registers.
struct Batch<'a> {
    keys: &'a TableKeys,
    rows: &'a [u32],
    shifts: &'a [u32],
    preview: Preview,
}

impl<'a> Batch<'a> {
    #[inline(always)]
    fn new(table: &'a MoveTable, rows: &'a [u32], preview: Preview) -> Self {
        Self {
            keys: &table.keys,
            rows,
            shifts: &table.shifts,
            preview,
        }
    }

    #[inline(always)]
    fn landing(&self, from: Spot, column: u32) -> Option<Landing> {
        let row = *self.rows.get(from.0 as usize)?;
        Some(Landing::shifted(
            from,
            *self.shifts.get((row + column) as usize)?,
        ))
    }

    /// Makes its move if that is quiet. Or else, if the table had a landing, that is `refused`.
    #[inline(always)]
    fn make_move(
        &self,
        creature: &mut Creature,
        cells: &mut [Cell],
        refused: &mut Landing,
    ) -> Option<Spot> {
        let (keys, kind, from) = (self.keys, creature.kind, creature.spot);
        let mut go = |landing, to: Spot| {
            let Some(cell) = cells
                .get_mut(to.0 as usize)
                .filter(|cell| !cell.has(keys.wary_of[kind]))
            else {
                *refused = landing;
                return None;
            };
            let presence = keys.presence[kind];
            cell.add(presence);
            cells[from.0 as usize].remove(presence);
            Some(to)
        };
        if let Some(pick) = self.preview.first_pick(creature.key, keys.picks[kind]) {
            let landing = self.landing(from, keys.column[kind] + pick)?;
            creature.spot = go(landing, landing.spot_on_first_leg())?;
        } else {
            let landing = self.landing(
                from,
                keys.column_without_draw[kind] + u32::from(creature.leg),
            )?;
            creature.spot = go(landing, landing.spot())?;
            creature.leg = landing.leg();
        }
        Some(creature.spot)
    }
}
