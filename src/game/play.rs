//! One game, as a caller advances it.

use std::mem;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::chance::{Chance, Keyed};
use super::cheats::CheatRolls;
use super::event::{Listener, Observer};
use super::fault::{Fault, RawFault};
use super::lookahead::{Chooser, Position};
use super::pace::{Only, UntilPause};
use super::rules::{Context, Engine, Reader, Scratch};
use super::scenario::Scenario;
use super::sight::{Memories, Witness};
use super::space::Board;
use super::state::{Phase, World};

/// Where a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It is being set up, or is in the middle of a turn.
    Acting,
    /// The board is set up or a turn is over, and the next turn has not begun.
    BetweenTurns,
    /// It waits for the player to choose an action.
    Choosing,
    /// It has reached an ending, or a fault has stopped it.
    Over,
}

/// What a caller asks a game to do.
#[derive(Clone, Copy)]
pub(super) enum Request {
    Only(Only),
    UntilPause,
    Cheat(usize, u64),
}

/// One game of a [`Scenario`], named by a seed and a run number.
///
/// The same seed, run and choices always give the same game, whoever observes it.
#[derive(Clone, Debug)]
pub struct Game {
    pub(super) scenario: Scenario,
    seed: u64,
    pub(super) run: u64,
    pub(super) board: Board,
    pub(super) scratch: Scratch,
    pub(super) cheat_rolls: CheatRolls,
    pub(super) memories: Memories,
}

impl Game {
    /// A game whose board is still to be set up, by the first [`Game::advance`].
    pub fn new(scenario: &Scenario, seed: u64, run: u64) -> Self {
        Self {
            scenario: scenario.clone(),
            seed,
            run,
            board: scenario.empty_board(),
            scratch: Scratch::default(),
            cheat_rolls: CheatRolls::default(),
            memories: Memories::new(scenario.rules()),
        }
    }

    /// What is being played.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The run number.
    pub fn run(&self) -> u64 {
        self.run
    }

    /// The turn in hand or just over, from 1. It is 0 until the first begins.
    pub fn turn(&self) -> u32 {
        self.world().turn
    }

    /// The player's reward so far, under the scenario's discount. In a quest with no effect that
    /// pays, a win gives 1.
    pub fn reward(&self) -> f64 {
        (self.world()).total_reward(self.scenario.rules(), self.scenario.discount())
    }

    /// Where the game stands.
    pub fn status(&self) -> Status {
        match self.world().phase {
            Phase::TurnStart => Status::BetweenTurns,
            Phase::Choice => Status::Choosing,
            Phase::Over => Status::Over,
            _ => Status::Acting,
        }
    }

    /// Does one act: a creature's entrance or turn, a timed rule, or the start of a turn, with
    /// every rule that it sets off. Does nothing while a choice is awaited, or after the end.
    pub fn act(&mut self, observer: &mut impl Observer) -> Result<Status, Fault> {
        self.proceed(Request::Only(Only::Act), observer)
    }

    /// Acts until the board is set up, a turn is over, a choice is awaited, or the game ends.
    pub fn advance(&mut self, observer: &mut impl Observer) -> Result<Status, Fault> {
        self.proceed(Request::UntilPause, observer)
    }

    /// Takes any observer as one of two types, so that the engine is compiled only for those.
    pub(super) fn proceed(
        &mut self,
        request: Request,
        observer: &mut dyn Observer,
    ) -> Result<Status, Fault> {
        if self.needs_events(observer) {
            self.witnessed(observer, |game, listener| game.serve(request, listener))
        } else {
            self.serve(request, ())
        }
    }

    /// Lets each side take in what it sees, in a position that was not reached by playing this game.
    pub(super) fn look_round(&mut self) {
        _ = self.witnessed(&mut (), |game, _| Ok(game.status()));
    }

    fn needs_events(&self, observer: &dyn Observer) -> bool {
        observer.is_listening() || !self.memories.is_empty()
    }

    /// Lets each side follow the events of `play`, and look round if that comes to a pause.
    fn witnessed(
        &mut self,
        observer: &mut dyn Observer,
        play: impl FnOnce(&mut Self, Listener<'_>) -> Result<Status, Fault>,
    ) -> Result<Status, Fault> {
        let (quest, mut memories) = (self.scenario.quest().clone(), mem::take(&mut self.memories));
        let mut witness = Witness {
            rules: &quest.rules,
            memories: &mut memories,
            observer: if observer.is_listening() {
                observer
            } else {
                &mut ()
            },
        };
        let played = play(self, Listener(&mut witness));
        if self.status() != Status::Acting {
            witness.look(self.world());
        }
        self.memories = memories;
        played
    }

    fn serve(&mut self, request: Request, observer: impl Observer) -> Result<Status, Fault> {
        let may_begin_turn = self.world().phase == Phase::TurnStart;
        self.drive(self.luck(), observer, |engine| match request {
            Request::UntilPause => engine.proceed(&mut UntilPause { may_begin_turn }),
            Request::Only(mut only) => engine.proceed(&mut only),
            Request::Cheat(index, earlier) => match engine.cheat(index, earlier) {
                Ok(()) => engine.proceed(&mut Only::Nothing),
                Err(_) => engine.settle(),
            },
        })
    }

    /// Lets `chooser` play on to the end.
    pub(crate) fn play_out(
        &mut self,
        chooser: &mut impl Chooser,
        mut observer: impl Observer,
    ) -> Result<Status, Fault> {
        match self.needs_events(&observer) {
            true => self.witnessed(&mut observer, |game, listener| {
                game.finish(chooser, listener)
            }),
            false => self.finish(chooser, ()),
        }
    }

    fn finish(
        &mut self,
        chooser: &mut impl Chooser,
        observer: impl Observer,
    ) -> Result<Status, Fault> {
        let scenario = self.scenario.clone();
        let mut fast = scenario.short_cuts(&observer);
        self.drive(self.luck(), observer, |engine| {
            engine.play_to_the_end(chooser, fast.as_mut())
        })
    }

    /// Lets `chooser` make the choice that is awaited, if one is.
    pub(crate) fn let_choose(
        &mut self,
        chooser: &mut impl Chooser,
        observer: &mut dyn Observer,
    ) -> Result<Status, Fault> {
        let mut only = Only::Nothing;
        if self.world().phase == Phase::Choice {
            self.drive(self.luck(), (), |engine| match engine.consult(chooser) {
                Some(choice) if engine.context.fault.is_none() => only = Only::Choice(choice),
                _ => engine.settle(),
            })?;
        }
        self.proceed(Request::Only(only), observer)
    }

    fn luck(&self) -> Keyed {
        Keyed::new(self.seed, self.run)
    }

    /// Shows `look` a copy of the choice that is awaited. Its lookaheads end soon after `stop` is set.
    pub(crate) fn consider(&self, stop: &Arc<AtomicBool>, look: impl FnOnce(Position<'_, '_, ()>)) {
        // A fault in the copy is no fault of the game's.
        _ = self.clone().drive(Keyed::new(0, 0), (), |engine| {
            engine.context.scratch.work.heed(stop);
            look(Position(engine));
        });
    }

    /// Lends the board to an engine for `work`.
    #[inline]
    pub(super) fn drive<C: Chance, O: Observer>(
        &mut self,
        chance: C,
        observer: O,
        work: impl FnOnce(&mut Engine<'_, C, O>),
    ) -> Result<Status, Fault> {
        let (board, scratch) = (mem::take(&mut self.board), mem::take(&mut self.scratch));
        let mut engine = self.scenario.engine(board, chance, observer, scratch);
        work(&mut engine);
        (self.board, self.scratch) = (engine.board, engine.context.scratch);
        self.unless(engine.context.fault).map(|()| self.status())
    }

    /// Reads something that rolls no dice.
    pub(super) fn look<T>(
        &self,
        read: impl FnOnce(&mut Reader<'_, Keyed, ()>) -> T,
    ) -> Result<T, Fault> {
        let (program, board) = (&*self.scenario.program, &self.board);
        let context = &mut Context::new(&program.code, self.luck(), (), Scratch::default());
        let seen = read(&mut Reader {
            program,
            board,
            context,
        });
        self.unless(context.fault.take()).map(|()| seen)
    }

    fn unless(&self, fault: Option<Box<RawFault>>) -> Result<(), Fault> {
        fault.map_or(Ok(()), |raw| {
            Err(Fault::new(*raw, self.turn(), self.seed, self.run))
        })
    }

    pub(super) fn world(&self) -> &World {
        &self.board.world
    }
}
