//! Plays a game from one choice to the next, and then another game in the same memory.

use super::chance::Keyed;
use super::fast::Fast;
use super::fault::Fault;
use super::pace::Chooser;
use super::play::Game;
use super::rules::{Choice, Engine, Pace, Reader, Scratch, Step};
use super::scenario::Scenario;
use super::space::Walks;
use super::state::{Phase, World};
use crate::quest::model::{NOBODY, Slot, Usage};

/// The remembered walks of many steppers, if their quest has any.
///
/// They can take tens of MB, so each game borrows them while it plays. That changes no answer, but
/// a game's count of work then depends on the others.
pub(crate) struct SharedWalks(Option<Walks>);

impl SharedWalks {
    pub fn new(scenario: &Scenario) -> Self {
        Self((Usage::of_game(scenario.rules(), false).walks).then(Walks::default))
    }

    #[inline(always)]
    pub fn lend<'a, T>(
        &mut self,
        game: &mut Stepper<'a>,
        play: impl FnOnce(&mut Stepper<'a>) -> T,
    ) -> T {
        self.swap(game);
        let played = play(game);
        self.swap(game);
        played
    }

    #[inline(always)]
    fn swap(&mut self, game: &mut Stepper<'_>) {
        if let Some(walks) = &mut self.0 {
            std::mem::swap(walks, &mut game.engine.context.scratch.walks);
        }
    }
}

/// One run, which awaits a choice or is over. It is the very game that a [`Game`] would be.
///
/// It keeps its engine, since making one costs several turns. A fault ends its game.
pub(crate) struct Stepper<'a> {
    engine: Engine<'a, Keyed, ()>,
    fast: Option<Fast<'a>>,
    seed: u64,
    run: u64,
}

impl<'a> Stepper<'a> {
    /// It has no game until it is restarted.
    pub fn new(scenario: &'a Scenario) -> Self {
        let (board, luck) = (scenario.empty_board(), Keyed::new(0, 0));
        Self {
            engine: scenario.engine(board, luck, (), Scratch::default()),
            fast: scenario.short_cuts(&()),
            seed: 0,
            run: 0,
        }
    }

    /// Plays this run up to its first choice.
    pub fn restart(&mut self, seed: u64, run: u64) -> Result<(), Fault> {
        (self.seed, self.run) = (seed, run);
        self.engine.restart(Keyed::new(seed, run));
        self.fast.iter_mut().for_each(Fast::begin_game);
        self.proceed(None);
        self.check()
    }

    /// Makes the choice that is awaited, and plays on to the next. It does nothing after a fault.
    #[inline(always)]
    pub fn take(&mut self, choice: Option<Choice>) -> Result<(), Fault> {
        self.check()?;
        self.proceed(choice);
        self.check()
    }

    #[inline(always)]
    fn proceed(&mut self, choice: Option<Choice>) {
        let fast = self.fast.as_mut();
        self.engine.proceed(&mut UntilChoice { choice, fast });
    }

    /// Reads what is on offer, which [`Self::check`] or [`Self::take`] must follow.
    #[inline(always)]
    pub fn look<T>(&mut self, read: impl FnOnce(&mut Reader<'_, Keyed, ()>) -> T) -> T {
        // However often a caller looks, the turn comes no nearer to its limit of work.
        let work = self.engine.context.scratch.work.done;
        let seen = read(&mut self.engine.reader());
        self.engine.context.scratch.work.done = work;
        seen
    }

    /// What `chooser` would choose, if a choice is awaited.
    pub fn consult(&mut self, chooser: &mut impl Chooser) -> Result<Option<Choice>, Fault> {
        let work = self.engine.context.scratch.work.done;
        let choice = (self.is_choosing()).then(|| self.engine.consult(chooser));
        self.engine.context.scratch.work.done = work;
        self.check().map(|()| choice.flatten())
    }

    /// Ends the game if a rule has failed.
    #[inline(always)]
    pub fn check(&mut self) -> Result<(), Fault> {
        match self.engine.context.fault {
            Some(_) => self.end_at_fault(),
            None => Ok(()),
        }
    }

    #[cold]
    fn end_at_fault(&mut self) -> Result<(), Fault> {
        self.engine.settle();
        let (raw, turn) = (self.engine.context.fault.take(), self.world().turn);
        raw.map_or(Ok(()), |raw| {
            Err(Fault::new(*raw, turn, self.seed, self.run))
        })
    }

    #[inline(always)]
    pub fn world(&self) -> &World {
        self.engine.world()
    }

    #[inline(always)]
    pub fn is_choosing(&self) -> bool {
        self.world().phase == Phase::Choice
    }

    /// Who is to choose. Once the game is over it is the first of those steered, or nobody.
    #[inline(always)]
    pub fn chooser(&self) -> Slot {
        if self.is_choosing() {
            return self.world().chooser;
        }
        let (roster, steered) = (&self.world().roster, self.engine.rules.controls.kinds);
        let first = roster.living().find(|&slot| steered.has(roster[slot].kind));
        first.unwrap_or(NOBODY)
    }

    pub fn seed_and_run(&self) -> (u64, u64) {
        (self.seed, self.run)
    }

    /// A copy that can be looked at and played on. `scenario` is the one that it was made from.
    pub fn to_game(&self, scenario: &Scenario) -> Game {
        let mut game = Game::new(scenario, self.seed, self.run);
        game.board.clone_from(&self.engine.board);
        game.scratch.clone_from(&self.engine.context.scratch);
        game
    }
}

/// Makes one choice at most, and stops at the next.
struct UntilChoice<'s, 'f> {
    choice: Option<Choice>,
    fast: Option<&'s mut Fast<'f>>,
}

impl Pace<Keyed, ()> for UntilChoice<'_, '_> {
    const PLAYS_OUT: bool = true;

    #[inline(always)]
    fn choose(&mut self, _: &mut Engine<'_, Keyed, ()>) -> Option<Choice> {
        self.choice.take()
    }

    #[inline(always)]
    fn take_turns(&mut self, engine: &mut Engine<'_, Keyed, ()>, place: usize) -> Step<usize> {
        match &mut self.fast {
            Some(fast) => fast.take_turns(engine, place),
            None => Ok(place),
        }
    }

    #[inline(always)]
    fn take_act(&mut self, engine: &mut Engine<'_, Keyed, ()>, phase: Phase, index: usize) -> bool {
        match &mut self.fast {
            Some(fast) => fast.take_act(engine, phase, index),
            None => false,
        }
    }
}
