//! Carries out acts: the only code that changes a game's world.

mod births;
mod creatures;
mod effects;
mod endings;
mod hatch;
mod opening;
mod parade;
mod strides;
mod triggers;
mod turn;
mod walker;

use super::chance::{Chance, Key};
use super::context::Context;
use super::event::{Event, Observer};
use super::program::{Landing, Program};
use super::read::Reader;
use super::scenario::{Arrival, Scenario};
use super::world::World;
use crate::quest::model::{Number, Rules};

pub(super) use turn::Pace;

/// A game while it is being advanced. It holds the world itself, so that every part of that lies
/// at a known place and no pointer has to be followed first.
pub(crate) struct Engine<'a, C, O> {
    rules: &'a Rules,
    program: &'a Program,
    scenario: &'a Scenario,
    arrivals: Vec<Arrival>,
    /// The turn and key of each of those whose stats are rolled.
    rolled_arrivals: Vec<(u32, Key)>,
    /// The last turn whose start may bring reinforcements or an ending, or 0.
    last_busy_dawn: u32,
    /// Whether some whole turns can be taken from the atlas.
    may_parade: bool,
    /// Where the move that has just stopped a parade would end. Returning it slows the parade.
    refused: Landing,
    /// The first turn after which a game can be out of turns.
    fewest_turns: u32,
    pub world: World,
    pub context: Context<C, O>,
    /// How many rules are running, one inside another.
    depth: u32,
    is_burying: bool,
}

impl<'a, C: Chance, O: Observer> Engine<'a, C, O> {
    pub fn new(scenario: &'a Scenario, world: World, mut context: Context<C, O>) -> Self {
        context.chance.begin_turn(world.turn);
        let mut engine = Self {
            arrivals: Vec::new(),
            rolled_arrivals: Vec::new(),
            last_busy_dawn: 0,
            may_parade: scenario.program.has_gaits && !context.observer.is_listening(),
            fewest_turns: scenario.last_turn(0),
            rules: scenario.rules(),
            program: &scenario.program,
            scenario,
            world,
            context,
            refused: Landing::UNKNOWN,
            depth: 0,
            is_burying: false,
        };
        engine.send(scenario.arrivals());
        engine
    }

    /// Follows this plan in place of the scenario's.
    pub fn send(&mut self, arrivals: &[Arrival]) {
        arrivals.clone_into(&mut self.arrivals);
        let rolled = (0..).zip(arrivals);
        let rolled = rolled.filter(|(_, arrival)| self.rules.kind(arrival.kind).has_rolled_start());
        self.rolled_arrivals.clear();
        (self.rolled_arrivals)
            .extend(rolled.map(|(index, arrival)| (arrival.turn, Key::ORDERS.child(index))));
        self.last_busy_dawn = match self.rules.endings_read.turn {
            true => u32::MAX,
            false => arrivals.iter().map(|a| a.turn).max().unwrap_or(0),
        };
    }

    /// Goes back to before a game began, keeping all memory.
    #[inline]
    pub fn restart(&mut self, chance: C) {
        self.world.reset(self.rules);
        let context = &mut self.context;
        (context.chance, context.halted) = (chance, false);
        (context.scratch.work, context.scratch.effort) = (0, 0);
    }

    /// Takes up `world` where it stands, with other luck.
    #[cold]
    pub fn resume(&mut self, world: &World, chance: C) {
        self.restart(chance);
        self.world.clone_from(world);
        self.context.chance.begin_turn(world.turn);
        self.context.scratch.routes.terrain_changed();
    }

    #[inline(always)]
    pub fn reader(&mut self) -> Reader<'_, C, O> {
        Reader {
            rules: self.rules,
            program: self.program,
            world: &self.world,
            context: &mut self.context,
        }
    }

    #[inline(never)]
    fn number(&mut self, number: &Number) -> i32 {
        self.reader().number(number)
    }

    /// The draws that follow belong to `actor`.
    #[inline]
    fn draw_as(&mut self, actor: Key) {
        self.open_stream(actor);
        self.context.lineage = actor;
    }

    #[inline]
    fn open_stream(&mut self, key: Key) {
        self.context.chance.begin_act(key);
        self.context.observer.note_stream(self.world.turn, key.0);
    }

    #[inline(always)]
    fn report(&mut self, event: impl for<'r> FnOnce(&Reader<'r, C, O>) -> Event<'r>) {
        self.reader().report(|reader| event(reader));
    }

    #[inline(always)]
    fn is_watched(&self) -> bool {
        self.context.observer.is_listening() && self.context.trouble.is_none()
    }
}
