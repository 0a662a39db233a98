//! Plays every way that a game can go on from a packed state, for the solver.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::chance::Enumerator;
use super::fault::RawFault;
use super::pace::Only;
use super::rules::{Choice, Engine, Reader, Scratch};
use super::scenario::Scenario;
use super::state::{Packer, Phase};

/// Where one branch leads.
pub(crate) enum Successor<'a> {
    Won,
    Lost,
    /// A packed state, and its wear.
    State(&'a [u8], u32),
}

/// One way that a state can go on.
pub(crate) struct Transition<'a> {
    pub successor: Successor<'a>,
    pub chance: f64,
    /// How many fractions were multiplied to give `chance`.
    pub factors: usize,
    /// Whether a turn begins on the way.
    pub begins_turn: bool,
}

/// The engine, with chance enumerated.
///
/// A step runs up to a choice, or else from one act that branches to just before the next that may.
/// So the states between are shared, and no step multiplies the branches of two creatures.
pub(crate) struct Explorer<'a> {
    engine: Engine<'a, Enumerator, ()>,
    packer: &'a Packer,
    bytes: Vec<u8>,
}

impl<'a> Explorer<'a> {
    /// `scenario` must have a turn limit that is never reached. Once `stop` is set, what it tells of
    /// a state may be cut short.
    pub fn new(scenario: &'a Scenario, packer: &'a Packer, stop: &Arc<AtomicBool>) -> Self {
        let (board, mut scratch) = (scenario.empty_board(), Scratch::default());
        scratch.work.heed(stop);
        let engine = scenario.engine(board, Enumerator::default(), (), scratch);
        Self {
            engine,
            packer,
            bytes: Vec::new(),
        }
    }

    fn go_to(&mut self, state: &[u8]) {
        let Engine {
            rules,
            program,
            board,
            context,
            ..
        } = &mut self.engine;
        board.load(rules, &program.masks, |world| {
            self.packer.unpack(state, world)
        });
        context.reset();
    }

    /// A look at `state`, if the player is to choose in it.
    pub fn view(&mut self, state: &[u8]) -> Option<Reader<'_, Enumerator, ()>> {
        self.go_to(state);
        (self.engine.world().phase == Phase::Choice).then(|| self.engine.reader())
    }

    /// The actions on offer in `state`. There are none if chance acts next.
    pub fn offers(&mut self, state: &[u8]) -> Result<Vec<Choice>, Box<RawFault>> {
        let offers = self
            .view(state)
            .map(|mut view| view.offers(&view.rules().controls.variants));
        self.check().map(|()| offers.unwrap_or_default())
    }

    /// Shows `visit` each step from `state`, with `choice` made there if one is awaited.
    /// It stops early, and returns false, if `visit` does or a stop is asked for.
    pub fn steps(
        &mut self,
        state: &[u8],
        choice: Option<Choice>,
        mut visit: impl FnMut(Transition<'_>) -> bool,
    ) -> Result<bool, Box<RawFault>> {
        self.engine.context.chance.restart();
        loop {
            self.go_to(state);
            let begins_turn = self.step(choice);
            self.check()?;
            let (world, context) = (&self.engine.board.world, &mut self.engine.context);
            if context.unless_broken_off().is_err() {
                return Ok(false);
            }
            let successor = match world.ending {
                Some(ending) if self.packer.rules().is_win(ending) => Successor::Won,
                Some(_) => Successor::Lost,
                None => {
                    self.bytes.clear();
                    let wear = self.packer.pack(world, &mut self.bytes);
                    Successor::State(&self.bytes, wear)
                }
            };
            let fractions = context
                .chance
                .odds()
                .map(|(top, bottom)| top as f64 / bottom as f64);
            let (chance, factors) =
                fractions.fold((1.0, 0), |(all, count), one| (all * one, count + 1));
            if !visit(Transition {
                successor,
                chance,
                factors,
                begins_turn,
            }) {
                return Ok(false);
            }
            if !context.chance.next_branch() {
                return Ok(true);
            }
        }
    }

    /// Plays one step, and tells whether a turn began in it. No second turn does.
    fn step(&mut self, choice: Option<Choice>) -> bool {
        let turn = self.engine.world().turn;
        let mut only = choice.map_or(Only::Act, Only::Choice);
        loop {
            self.engine.proceed(&mut only);
            let (world, has_drawn) = (self.engine.world(), self.engine.context.chance.has_drawn());
            let begins_turn = world.turn > turn;
            let is_done = match world.phase {
                _ if self.engine.context.unless_broken_off().is_err() => true,
                Phase::Over | Phase::Choice => true,
                Phase::TurnStart if begins_turn => true,
                _ => (has_drawn || choice.is_some()) && self.engine.next_act_may_draw(),
            };
            if is_done {
                return begins_turn;
            }
            only = Only::Act;
        }
    }

    fn check(&mut self) -> Result<(), Box<RawFault>> {
        self.engine.context.fault.take().map_or(Ok(()), Err)
    }
}
