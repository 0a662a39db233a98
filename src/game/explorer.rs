//! Plays every way that a game can go on from a packed state, for the solver.

use super::Scenario;
use super::act::Engine;
use super::chance::Enumerator;
use super::context::{Context, Scratch};
use super::fault::Trouble;
use super::pace::Only;
use super::read::{Choice, Reader};
use super::state::Packer;
use super::world::{Phase, World};

/// Where one branch leads.
pub(crate) enum Sequel<'a> {
    Won,
    Lost,
    /// A packed state, and its wear.
    State(&'a [u8], u32),
}

/// One way that a state can go on.
pub(crate) struct Step<'a> {
    pub sequel: Sequel<'a>,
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
    /// `scenario` must have a turn limit that is never reached.
    pub fn new(scenario: &'a Scenario, packer: &'a Packer) -> Self {
        let context = Context::new(Enumerator::default(), (), Scratch::default());
        let engine = Engine::new(scenario, World::new(scenario.rules()), context);
        Self {
            engine,
            packer,
            bytes: Vec::new(),
        }
    }

    fn go_to(&mut self, state: &[u8]) {
        self.packer.unpack(state, &mut self.engine.world);
        let context = &mut self.engine.context;
        (context.halted, context.scratch.work) = (false, 0);
        context.trouble = None;
        context.scratch.routes.terrain_changed();
    }

    /// A look at `state`, if the player is to choose in it.
    pub fn view(&mut self, state: &[u8]) -> Option<Reader<'_, Enumerator, ()>> {
        self.go_to(state);
        (self.engine.world.phase == Phase::Choice).then(|| self.engine.reader())
    }

    /// The actions on offer in `state`. There are none if chance acts next.
    pub fn offers(&mut self, state: &[u8]) -> Result<Vec<Choice>, Box<Trouble>> {
        let offers = self
            .view(state)
            .map(|mut view| view.offers(&view.rules.controls.variants));
        self.check().map(|()| offers.unwrap_or_default())
    }

    /// Shows `visit` each step from `state`, with `choice` made there if one is awaited.
    /// It stops early, and returns false, if `visit` does.
    pub fn steps(
        &mut self,
        state: &[u8],
        choice: Option<Choice>,
        mut visit: impl FnMut(Step<'_>) -> bool,
    ) -> Result<bool, Box<Trouble>> {
        self.engine.context.chance.restart();
        loop {
            self.go_to(state);
            let begins_turn = self.step(choice);
            self.check()?;
            let Engine { world, context, .. } = &mut self.engine;
            let sequel = match world.ending {
                Some(ending) if self.packer.rules().is_win(ending) => Sequel::Won,
                Some(_) => Sequel::Lost,
                None => {
                    self.bytes.clear();
                    let wear = self.packer.pack(world, &mut self.bytes);
                    Sequel::State(&self.bytes, wear)
                }
            };
            let fractions = context
                .chance
                .odds()
                .map(|(top, bottom)| top as f64 / bottom as f64);
            let (chance, factors) =
                fractions.fold((1.0, 0), |(all, count), one| (all * one, count + 1));
            if !visit(Step {
                sequel,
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
        let turn = self.engine.world.turn;
        let mut only = choice.map_or(Only::Act, Only::Choice);
        loop {
            self.engine.proceed(&mut only);
            let (world, has_drawn) = (&self.engine.world, self.engine.context.chance.has_drawn());
            let begins_turn = world.turn > turn;
            let is_done = match world.phase {
                Phase::Over | Phase::Choice => true,
                Phase::Dawn if begins_turn => true,
                _ => (has_drawn || choice.is_some()) && self.engine.next_act_may_branch(),
            };
            if is_done {
                return begins_turn;
            }
            only = Only::Act;
        }
    }

    fn check(&mut self) -> Result<(), Box<Trouble>> {
        self.engine.context.trouble.take().map_or(Ok(()), Err)
    }
}
