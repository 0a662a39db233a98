//! A game in progress. Knows no files, clock or terminal.

mod act;
mod actions;
mod branches;
pub(crate) mod chance;
mod cheats;
mod context;
mod crowd;
mod event;
mod explorer;
mod fault;
mod ground;
mod pace;
mod program;
pub(crate) mod read;
mod restore;
mod roster;
mod route_cache;
mod runner;
mod scenario;
mod snapshot;
mod state;
mod tiles;
mod view;
mod world;

use std::mem;
use std::sync::atomic::AtomicBool;

use act::Engine;
use chance::{Chance, Keyed, NoChance};
use cheats::CheatRolls;
use context::{Context, Scratch};
use pace::{Only, ToTheEnd, UntilPause};
use read::Reader;
use world::{Phase, World};

pub(crate) use event::Listener;
pub(crate) use explorer::{Explorer, Sequel, Step};
pub(crate) use fault::Trouble;
pub(crate) use pace::Chooser;
pub(crate) use runner::Runner;
pub(crate) use scenario::Arrival;
pub(crate) use snapshot::{Hex, Pause, Snapshot};
pub(crate) use state::Packer;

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
    Cheat(usize, u64),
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
    cheat_rolls: CheatRolls,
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
            cheat_rolls: CheatRolls::default(),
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
            self.serve(request, Listener(observer))
        } else {
            self.serve(request, ())
        }
    }

    fn serve(&mut self, request: Request, observer: impl Observer) -> Result<Status, Fault> {
        let may_begin_turn = self.world.phase == Phase::Dawn;
        self.drive(self.luck(), observer, |engine| match request {
            Request::UntilPause => engine.proceed(&mut UntilPause { may_begin_turn }),
            Request::Only(mut only) => engine.proceed(&mut only),
            Request::Cheat(index, earlier) => {
                engine.cheat(index, earlier);
                engine.proceed(&mut Only::Nothing);
            }
        })
    }

    /// Lets `chooser` play on to the end.
    pub(crate) fn play_out(
        &mut self,
        chooser: &mut impl Chooser,
        observer: impl Observer,
    ) -> Result<Status, Fault> {
        let mut pace = ToTheEnd {
            chooser,
            stop: &AtomicBool::new(false),
        };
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
            self.drive(self.luck(), (), |engine| match engine.consult(chooser) {
                Some(choice) if !engine.context.halted => only = Only::Choice(choice),
                _ => engine.proceed(&mut Only::Nothing),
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
        observer: O,
        work: impl FnOnce(&mut Engine<'_, C, O>),
    ) -> Result<Status, Fault> {
        let context = Context::new(chance, observer, mem::take(&mut self.scratch));
        let mut engine = Engine::new(&self.scenario, mem::take(&mut self.world), context);
        work(&mut engine);
        (self.world, self.scratch) = (engine.world, engine.context.scratch);
        match engine.context.trouble {
            Some(trouble) => Err(Fault::new(*trouble, self.turn(), self.seed, self.run)),
            None => Ok(self.status()),
        }
    }

    /// Reads something that rolls no dice.
    fn look<T>(&self, read: impl FnOnce(&mut Reader<'_, NoChance, ()>) -> T) -> Result<T, Fault> {
        let mut context = Context::new(NoChance, (), Scratch::default());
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
}
