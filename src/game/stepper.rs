//! Plays a game from one choice to the next, and then another game in the same memory.

use super::chance::Keyed;
use super::fast::Fast;
use super::fault::Fault;
use super::lookahead::Chooser;
use super::play::Game;
use super::rules::{Choice, Engine, Pace, Reader, Scratch, Step};
use super::scenario::Scenario;
use super::space::Walks;
use super::state::{Phase, World};
use crate::quest::model::{NOBODY, Side, Slot, Usage};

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
    /// The rewards that have been taken out of the world.
    collected: f64,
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
            collected: 0.0,
        }
    }

    /// Plays this run up to its first choice.
    pub fn restart(&mut self, seed: u64, run: u64) -> Result<(), Fault> {
        (self.seed, self.run, self.collected) = (seed, run, 0.0);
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

    /// The side whose choice is awaited.
    #[inline(always)]
    pub fn side(&self) -> Option<Side> {
        let (world, controls) = (self.world(), &self.engine.rules.controls);
        (self.is_choosing()).then(|| controls.side_of(world.roster[world.chooser].kind))
    }

    /// The creature of `side` that is to choose, or else its first, or nobody.
    #[inline(always)]
    pub fn leader(&self, side: Side) -> Slot {
        let (world, kinds) = (self.world(), self.engine.rules.controls.side(side).kinds);
        let is_theirs = |&slot: &Slot| kinds.has(world.roster[slot].kind);
        if self.is_choosing() && is_theirs(&world.chooser) {
            return world.chooser;
        }
        world.roster.living().find(is_theirs).unwrap_or(NOBODY)
    }

    /// What the effects have paid since this was last asked. A difference of totals would be inexact.
    #[inline(always)]
    pub fn collect_reward(&mut self) -> f64 {
        let reward = std::mem::take(&mut self.engine.board.world.reward);
        self.collected += reward;
        reward
    }

    pub fn seed_and_run(&self) -> (u64, u64) {
        (self.seed, self.run)
    }

    /// A copy that can be looked at and played on. `scenario` is the one that it was made from.
    /// Its sides remember only what they see now.
    pub fn to_game(&self, scenario: &Scenario) -> Game {
        let mut game = Game::new(scenario, self.seed, self.run);
        game.board.clone_from(&self.engine.board);
        game.scratch.clone_from(&self.engine.context.scratch);
        game.board.world.reward += self.collected;
        game.look_round();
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
