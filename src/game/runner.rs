//! Plays one game after another in the same memory, for those who need millions.

use std::sync::atomic::AtomicBool;

use super::act::Engine;
use super::chance::Keyed;
use super::context::{Context, Scratch};
use super::pace::ToTheEnd;
use super::world::World;
use super::{Arrival, Chooser, Fault, Game, Observer, Scenario};

/// Any runs of one seed. Each is the very game that a [`Game`](super::Game) would be.
pub(crate) struct Runner<'a, O> {
    engine: Engine<'a, Keyed, O>,
    seed: u64,
    run: u64,
    /// The game that each run goes on from, if they do not start afresh.
    start: Option<&'a Game>,
}

impl<'a, O: Observer> Runner<'a, O> {
    pub fn new(scenario: &'a Scenario, seed: u64, observer: O) -> Self {
        let context = Context::new(Keyed::new(seed, 0), observer, Scratch::default());
        let engine = Engine::new(scenario, World::new(scenario.rules()), context);
        Self {
            engine,
            seed,
            run: 0,
            start: None,
        }
    }

    /// Goes on from where `start` stands. Run 0 then has the luck of the run after the game's own.
    pub fn starting_from(self, start: Option<&'a Game>) -> Self {
        Self { start, ..self }
    }

    /// Follows this plan from now on, in place of the scenario's.
    pub fn send(&mut self, arrivals: &[Arrival]) {
        self.engine.send(arrivals);
    }

    /// Plays `run`, and returns the index of its ending: one past the quest's last is
    /// `out-of-turns`. There is none if `stop` was set between two turns.
    #[inline]
    pub fn play(
        &mut self,
        run: u64,
        chooser: &mut impl Chooser,
        stop: &AtomicBool,
    ) -> Result<Option<usize>, Fault> {
        if let Some(game) = self.start {
            self.run = game.run.wrapping_add(1).wrapping_add(run);
            self.engine
                .resume(&game.world, Keyed::new(self.seed, self.run));
        } else {
            self.run = run;
            self.engine.restart(Keyed::new(self.seed, run));
        }
        self.engine.proceed(&mut ToTheEnd { chooser, stop });
        self.check().map(|()| self.engine.world.ending)
    }

    /// Calls `take` with the index and value of each of the quest's measures.
    #[inline]
    pub fn take_measures(&mut self, mut take: impl FnMut(usize, i32)) -> Result<(), Fault> {
        self.engine.context.halted = false;
        let mut reader = self.engine.reader();
        for (index, measure) in reader.rules.measures.iter().enumerate() {
            take(index, reader.number(&measure.value));
            reader.context.blame(&measure.source);
        }
        self.check()
    }

    /// The turns that the last game took.
    pub fn turns(&self) -> u32 {
        self.engine.world.turn
    }

    /// A measure of the time that it took, in simple moves. It is the same on any machine.
    pub fn effort(&self) -> u64 {
        const TURN: u64 = 16;
        self.engine.context.scratch.effort + TURN * (u64::from(self.turns()) + 1)
    }

    #[inline]
    fn check(&mut self) -> Result<(), Fault> {
        match self.engine.context.trouble.take() {
            Some(trouble) => Err(Fault::new(*trouble, self.turns(), self.seed, self.run)),
            None => Ok(()),
        }
    }
}
