//! Sets up a game: its counters, the opening board, and the rules for its start.

use std::mem::take;

use super::engine::Engine;
use super::pace::Pace;
use crate::game::chance::{Chance, Key};
use crate::game::event::Observer;
use crate::game::fault::Cause;
use crate::game::rules::code::Place;
use crate::game::rules::context::Step;
use crate::game::rules::program::Entrance;
use crate::game::space::{Board, Cell};
use crate::game::state::Phase;
use crate::grid::Spot;
use crate::quest::model::{KindId, NOBODY, Rules};

impl<C: Chance, O: Observer> Engine<'_, C, O> {
    /// Does whatever is still to be done before a turn can be played.
    #[inline(never)]
    pub(super) fn set_up(&mut self, pace: &mut impl Pace<C, O>) -> Step {
        let (phase, mut index) = (self.world().phase, self.world().index);
        if phase == Phase::Counters {
            pace.act()?;
            self.set_counters()?;
        }
        if phase <= Phase::Cast {
            for (index, entrance) in self.program.cast.iter().enumerate().skip(take(&mut index)) {
                self.pause_at(Phase::Cast, index, pace.act())?;
                if !pace.take_act(self, Phase::Cast, index) {
                    let source = &self.rules.kind(entrance.kind).source;
                    self.enter(entrance)
                        .map_err(|_| self.context.blame(source))?;
                }
            }
        }
        if phase <= Phase::StartRules {
            self.timed_rules(Phase::StartRules, index, pace)?;
            // Endings are first checked now, when the opening board is complete.
            self.note_change(true);
            self.check_endings()?;
            self.close_turn()?;
            self.board.world.go_to(Phase::TurnStart);
        }
        if phase == Phase::TurnStart {
            // A game that was restored has not had them checked.
            self.check_endings()?;
        }
        Ok(())
    }

    fn set_counters(&mut self) -> Step {
        self.begin_act(Key::COUNTERS);
        self.context.begin_script(NOBODY, NOBODY);
        for (index, counter) in self.rules.counters.iter().enumerate() {
            let start = self.program.counters[index];
            self.board.world.counters[index] =
                counter.variable.range.clamp(self.reader().evaluate(start)?);
        }
        Ok(())
    }

    #[inline(never)]
    fn enter(&mut self, entrance: &Entrance) -> Step {
        let Entrance {
            kind,
            key,
            ref at,
            count,
        } = *entrance;
        let Some(count) = count else {
            return self.place(kind, key, at);
        };
        self.begin_act(key);
        self.context.begin_script(NOBODY, NOBODY);
        let count = self.reader().evaluate(count)?;
        (0..count).try_for_each(|nth| self.place(kind, key.child(nth as u64), at))
    }

    /// Places one creature of the opening board, on a square of its own if there is one.
    fn place(&mut self, kind: KindId, key: Key, at: &Place) -> Step {
        self.begin_act(key);
        self.context.begin_script(NOBODY, NOBODY);
        let obstacles = self.program.masks.kinds[kind].obstacles;
        let spot = self.reader().with_squares(at, NOBODY, |reader, spots| {
            let (rules, board) = (reader.rules(), reader.board);
            let is_vacant = |spot| is_vacant(rules, board, spot, spots.all.len());
            let is_open = |spot: Spot| !board.cells[spot].has(obstacles);
            (reader.pick_spot(spots, is_vacant)).or_else(|| reader.pick_spot(spots, is_open))
        })?;
        let spot = spot.ok_or_else(|| self.context.fail(Cause::NoRoom))?;
        self.appear(kind, spot, key)
    }
}

/// Whether one of the opening board, with so many `options`, would have `spot` to itself. One that
/// has a choice keeps off the squares of those that have none.
#[inline(always)]
pub(crate) fn is_vacant(rules: &Rules, board: &Board, spot: Spot, options: usize) -> bool {
    !board.cells[spot].has(Cell::WALL | Cell::CREATURES)
        && (options == 1 || rules.fixed_starts.binary_search(&spot).is_err())
}
