//! Plays one game after another in the same memory, for those who need millions.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::chance::Keyed;
use super::event::Observer;
use super::fast::Fast;
use super::fault::Fault;
use super::lookahead::Chooser;
use super::order::Arrival;
use super::play::Game;
use super::rules::{Engine, Scratch};
use super::scenario::Scenario;

/// Any runs of one seed. Each is the very game that a [`Game`] would be.
pub(crate) struct Runner<'a, O> {
    engine: Engine<'a, Keyed, O>,
    fast: Option<Fast<'a>>,
    seed: u64,
    run: u64,
    /// The game that each run goes on from, if they do not start afresh.
    start: Option<&'a Game>,
}

impl<'a, O: Observer> Runner<'a, O> {
    pub fn new(scenario: &'a Scenario, seed: u64, observer: O) -> Self {
        let (fast, luck) = (scenario.short_cuts(&observer), Keyed::new(seed, 0));
        Self {
            engine: scenario.engine(scenario.empty_board(), luck, observer, Scratch::default()),
            fast,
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
    /// `out-of-turns`. There is none if `stop` is set before it is over.
    #[inline]
    pub fn play(
        &mut self,
        run: u64,
        chooser: &mut impl Chooser,
        stop: &Arc<AtomicBool>,
    ) -> Result<Option<usize>, Fault> {
        if let Some(game) = self.start {
            self.run = game.run.wrapping_add(1).wrapping_add(run);
            (self.engine).resume(&game.board, Keyed::new(self.seed, self.run));
        } else {
            self.run = run;
            self.engine.restart(Keyed::new(self.seed, run));
        }
        self.engine.context.scratch.work.heed(stop);
        self.engine.play_to_the_end(chooser, self.fast.as_mut());
        self.check().map(|()| self.engine.world().ending)
    }

    /// Calls `take` with the index and value of each of the quest's measures.
    #[inline]
    pub fn take_measures(&mut self, mut take: impl FnMut(usize, i32)) -> Result<(), Fault> {
        let mut reader = self.engine.reader();
        // The game has been counted, so its measures must be too.
        let stop = reader.context.scratch.work.stop.take();
        let mut measures = reader.program.measures.iter().enumerate();
        _ = measures.try_for_each(|(index, &measure)| {
            reader.evaluate(measure).map(|value| take(index, value))
        });
        reader.context.scratch.work.stop = stop;
        self.check()
    }

    /// The turns that the last game took.
    pub fn turns(&self) -> u32 {
        self.engine.world().turn
    }

    /// Its total reward, discounted.
    pub fn reward(&self) -> f64 {
        self.engine.reward()
    }

    /// The work that it took, in steps. That is the same on any machine.
    pub fn effort(&self) -> u64 {
        self.engine.context.scratch.work.done
    }

    /// A fault of the last game.
    #[cold]
    pub fn fault(&self, reason: impl std::fmt::Display) -> Fault {
        Fault::new(reason, self.turns(), self.seed, self.run)
    }

    #[inline]
    fn check(&mut self) -> Result<(), Fault> {
        match self.engine.context.fault.take() {
            Some(fault) => Err(self.fault(*fault)),
            None => Ok(()),
        }
    }
}
