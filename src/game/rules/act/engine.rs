//! A game while it is being advanced.

use crate::game::chance::{Chance, Key};
use crate::game::event::{Event, Observer};
use crate::game::order::Arrival;
use crate::game::rules::context::Context;
use crate::game::rules::program::Program;
use crate::game::rules::read::Reader;
use crate::game::space::Board;
use crate::game::state::{TurnLimit, World};
use crate::quest::model::Rules;

/// It holds the board itself, so that every part of that lies at a known place and no pointer has
/// to be followed first.
pub(crate) struct Engine<'a, C, O> {
    pub rules: &'a Rules,
    pub program: &'a Program,
    pub(super) limit: TurnLimit,
    pub(super) discount: f64,
    /// The first turn after which a game can be out of turns.
    pub(super) fewest_turns: u32,
    pub(super) arrivals: Vec<Arrival>,
    /// The last turn whose start may bring reinforcements or an ending, or 0.
    pub(super) last_busy_start: u32,
    pub board: Board,
    /// The key from which the next creature that this act adds gets its own.
    pub(super) lineage: Key,
    /// Whether this act is the turn of a creature that may have appeared in this very turn.
    pub(super) is_newcomers_act: bool,
    /// How many rules are running, one inside another.
    pub(super) depth: u32,
    pub(super) is_burying: bool,
    pub context: Context<C, O>,
}

impl<'a, C: Chance, O: Observer> Engine<'a, C, O> {
    pub fn new(
        program: &'a Program,
        arrivals: &[Arrival],
        limit: TurnLimit,
        discount: f64,
        board: Board,
        mut context: Context<C, O>,
    ) -> Self {
        context.chance.begin_turn(board.world.turn);
        let mut engine = Self {
            rules: &program.rules,
            program,
            limit,
            discount,
            fewest_turns: limit.last_turn(0),
            arrivals: Vec::new(),
            last_busy_start: 0,
            board,
            lineage: Key::default(),
            is_newcomers_act: false,
            depth: 0,
            is_burying: false,
            context,
        };
        engine.send(arrivals);
        engine
    }

    /// Follows this plan from now on.
    pub fn send(&mut self, arrivals: &[Arrival]) {
        arrivals.clone_into(&mut self.arrivals);
        self.last_busy_start = match self.program.endings_read.turn {
            true => u32::MAX,
            false => arrivals.iter().map(|a| a.turn).max().unwrap_or(0),
        };
    }

    /// Goes back to before a game began, keeping all memory.
    #[inline]
    pub fn restart(&mut self, chance: C) {
        self.board.reset(&self.rules.map, &self.program.masks);
        self.context.reset();
        self.context.chance = chance;
    }

    /// Takes up `board` where it stands, with other luck.
    #[cold]
    pub fn resume(&mut self, board: &Board, chance: C) {
        self.restart(chance);
        self.board.clone_from(board);
        self.context.chance.begin_turn(board.world.turn);
    }

    #[inline(always)]
    pub fn world(&self) -> &World {
        &self.board.world
    }

    #[inline(always)]
    pub fn reader(&mut self) -> Reader<'_, C, O> {
        Reader {
            program: self.program,
            board: &self.board,
            context: &mut self.context,
        }
    }

    /// The reward so far, discounted.
    #[inline]
    pub fn reward(&self) -> f64 {
        self.world().total_reward(self.rules, self.discount)
    }

    /// The draws that follow belong to `actor`, and so do the creatures that are added.
    #[inline(always)]
    pub fn begin_act(&mut self, actor: Key) {
        self.open_stream(actor);
        (self.lineage, self.is_newcomers_act) = (actor, false);
    }

    #[inline(always)]
    pub(super) fn open_stream(&mut self, key: Key) {
        self.context.chance.begin_act(key);
        (self.context.observer).note_stream(self.board.world.turn, key.0);
    }

    #[inline(always)]
    pub(super) fn report(&mut self, event: impl for<'r> FnOnce(&Reader<'r, C, O>) -> Event<'r>) {
        self.reader().report(|reader| event(reader));
    }

    /// Something has changed, which an ending may or may not read.
    #[inline(always)]
    pub fn note_change(&mut self, affects_endings: bool) {
        self.context.scratch.endings_are_stale |= affects_endings;
    }
}
