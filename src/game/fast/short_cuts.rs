//! The short cuts of one quest, and of one game at a time.

use super::batched_moves::BatchedMoves;
use super::move_table::MoveTable;
use super::spawns::Spawns;
use crate::game::chance::Keyed;
use crate::game::event::Observer;
use crate::game::rules::{Engine, Program, Step};
use crate::game::state::Phase;

/// What is worked out once, and shared by all games.
#[derive(Debug)]
pub(crate) struct ShortCuts {
    moves: MoveTable,
    spawns: Spawns,
}

impl ShortCuts {
    /// There are none for a quest in which none would ever be taken in a turn.
    pub fn new(program: &Program) -> Option<Self> {
        let (moves, spawns) = (MoveTable::new(program), Spawns::new(program));
        (!moves.is_empty() || spawns.has_rules()).then_some(Self { moves, spawns })
    }
}

/// Takes the short cuts in one game after another.
pub(crate) struct Fast<'a> {
    moves: BatchedMoves<'a>,
    spawns: &'a Spawns,
}

impl<'a> Fast<'a> {
    pub fn new(short_cuts: &'a ShortCuts) -> Self {
        Self {
            moves: BatchedMoves::new(&short_cuts.moves),
            spawns: &short_cuts.spawns,
        }
    }

    #[inline]
    pub fn begin_game(&mut self) {
        self.moves.begin_game();
    }

    /// See [`Pace::take_turns`](crate::game::rules::Pace::take_turns).
    #[inline(always)]
    pub fn take_turns<O: Observer>(
        &mut self,
        engine: &mut Engine<'_, Keyed, O>,
        place: usize,
    ) -> Step<usize> {
        self.moves.take_turns(engine, place)
    }

    /// See [`Pace::take_act`](crate::game::rules::Pace::take_act).
    #[inline(always)]
    pub fn take_act<O: Observer>(
        &self,
        engine: &mut Engine<'_, Keyed, O>,
        phase: Phase,
        index: usize,
    ) -> bool {
        self.spawns.take_act(engine, phase, index)
    }
}
