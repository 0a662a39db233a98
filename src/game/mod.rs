//! A game in progress. Knows no files, clock or terminal.

mod act;
mod actions;
mod branches;
pub(crate) mod chance;
mod context;
mod crowd;
mod event;
mod fault;
mod ground;
mod locator;
mod pace;
mod program;
pub(crate) mod read;
mod roster;
mod route_cache;
mod scenario;
mod state;
mod view;
mod world;

use act::Engine;
use chance::{Chance, Keyed, NoChance};
use context::{Context, Scratch};
use pace::{Only, ToTheEnd, UntilPause};
use read::Reader;
use world::{Phase, World};

pub(crate) use event::Listener;
pub(crate) use pace::Chooser;

pub use actions::{Action, ActionError, Cheat, MenuItem};
pub use branches::Branch;
pub use event::{Event, Identity, Observer, Roll};
pub use fault::Fault;
pub use read::capitalised;
pub use scenario::{Order, OrderError, Scenario};
pub use state::State;
pub use view::{Creature, Ending, Stat};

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
enum Request {
    Only(Only),
    UntilPause,
    Cheat(usize),
}

/// One game of a [`Scenario`], named by a seed and a run number.
///
/// The same seed, run and choices always give the same game, whoever observes it.
#[derive(Clone, Debug)]
pub struct Game {
    scenario: Scenario,
    seed: u64,
    run: u64,
    world: World,
    scratch: Scratch,
}

impl Game {
    /// A game whose board is still to be set up, by the first [`Game::advance`].
    pub fn new(scenario: &Scenario, seed: u64, run: u64) -> Self {
        Self {
            scenario: scenario.clone(),
            seed,
            run,
            world: World::new(scenario.rules()),
            scratch: Scratch::default(),
        }
    }

    /// Becomes another run of the same seed, keeping its memory.
    #[inline]
    pub(crate) fn restart(&mut self, run: u64) {
        self.run = run;
        self.world.reset(self.scenario.rules());
        (self.scratch.work, self.scratch.effort) = (0, 0);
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
        self.world.turn
    }

    /// Where the game stands.
    pub fn status(&self) -> Status {
        match self.world.phase {
            Phase::Dawn => Status::BetweenTurns,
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
    fn proceed(&mut self, request: Request, observer: &mut dyn Observer) -> Result<Status, Fault> {
        if observer.is_listening() {
            self.serve(request, &mut Listener(observer))
        } else {
            self.serve(request, &mut ())
        }
    }

    fn serve(&mut self, request: Request, observer: &mut impl Observer) -> Result<Status, Fault> {
        let may_begin_turn = self.world.phase == Phase::Dawn;
        self.drive(self.luck(), observer, |engine| match request {
            Request::UntilPause => engine.proceed(&mut UntilPause { may_begin_turn }),
            Request::Only(mut only) => engine.proceed(&mut only),
            Request::Cheat(index) => {
                engine.cheat(index);
                engine.proceed(&mut Only::Nothing);
            }
        })
    }

    /// Plays on to the end, or until `go_on` says no between turns.
    #[inline]
    pub(crate) fn play_out(
        &mut self,
        chooser: &mut impl Chooser,
        observer: &mut impl Observer,
        go_on: impl FnMut() -> bool,
    ) -> Result<Status, Fault> {
        let mut pace = ToTheEnd { chooser, go_on };
        self.drive(self.luck(), observer, |engine| engine.proceed(&mut pace))
    }

    /// Lets `chooser` make the choice that is awaited, if one is.
    pub(crate) fn let_choose(
        &mut self,
        chooser: &mut impl Chooser,
        observer: &mut dyn Observer,
    ) -> Result<Status, Fault> {
        let mut only = Only::Nothing;
        if self.world.phase == Phase::Choice {
            self.drive(self.luck(), &mut (), |engine| {
                match engine.consult(chooser) {
                    Some(choice) => only = Only::Choice(choice),
                    None => engine.proceed(&mut Only::Nothing),
                }
            })?;
        }
        self.proceed(Request::Only(only), observer)
    }

    fn luck(&self) -> Keyed {
        Keyed::new(self.seed, self.run)
    }

    /// Lends the world to an engine for `work`.
    #[inline]
    fn drive<C: Chance, O: Observer>(
        &mut self,
        chance: C,
        observer: &mut O,
        work: impl FnOnce(&mut Engine<'_, C, O>),
    ) -> Result<Status, Fault> {
        let context = Context::new(chance, observer, &mut self.scratch);
        let mut engine = Engine::new(&self.scenario, &mut self.world, context);
        work(&mut engine);
        match engine.context.trouble {
            Some(trouble) => Err(Fault::new(*trouble, self.turn(), self.seed, self.run)),
            None => Ok(self.status()),
        }
    }

    /// Reads something that rolls no dice.
    fn look<T>(
        &self,
        read: impl FnOnce(&mut Reader<'_, '_, NoChance, ()>) -> T,
    ) -> Result<T, Fault> {
        let (mut nobody, mut scratch) = ((), Scratch::default());
        let mut context = Context::new(NoChance, &mut nobody, &mut scratch);
        let seen = read(&mut Reader {
            rules: self.scenario.rules(),
            program: &self.scenario.program,
            world: &self.world,
            context: &mut context,
        });
        match context.trouble {
            Some(trouble) => Err(Fault::new(*trouble, self.turn(), self.seed, self.run)),
            None => Ok(seen),
        }
    }

    /// A measure of the time that the game has taken, in simple moves. It is the same on any machine.
    #[inline]
    pub(crate) fn effort(&self) -> u64 {
        const TURN: u64 = 16;
        self.scratch.effort + TURN * (u64::from(self.turn()) + 1)
    }

    /// The index of the ending that was reached. One past the quest's last is `out-of-turns`.
    #[inline]
    pub(crate) fn ending_index(&self) -> Option<usize> {
        self.world.ending
    }

    /// Calls `take` with the index and value of each of the quest's measures.
    #[inline]
    pub(crate) fn take_measures(
        &mut self,
        mut take: impl FnMut(usize, i32),
    ) -> Result<Status, Fault> {
        self.drive(NoChance, &mut (), |engine| {
            let mut reader = engine.reader();
            for (index, measure) in reader.rules.measures.iter().enumerate() {
                take(index, reader.number(&measure.value));
                reader.context.blame(&measure.source);
            }
        })
    }
}
