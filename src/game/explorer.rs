//! Plays every way that a game can go on from a packed state, for the solver.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::chance::{Chance, Enumerator, Rounded};
use super::fault::RawFault;
use super::interval::Interval;
use super::pace::Only;
use super::play::Game;
use super::rules::{Choice, Engine, Reader, Scratch};
use super::scenario::Scenario;
use super::state::{Packer, Phase};
use crate::grid::Square;
use crate::quest::Side;

/// The most branches that one step may set aside to be merged, and the most memory for them.
const MOST_SET_ASIDE: usize = 1 << 20;
const MOST_BYTES_SET_ASIDE: usize = 64 << 20;

/// How the opponent chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    /// That is for the solver to find.
    Best,
    Script,
    Random,
}

impl Reply {
    /// As `--opponent` names it.
    #[cfg(any(feature = "json", feature = "text"))]
    pub fn name(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Script => "script",
            Self::Random => "random",
        }
    }
}

/// The actions among which a side is to choose.
pub(crate) struct Offers {
    pub side: Side,
    pub choices: Vec<Choice>,
}

/// Where one branch leads.
pub(crate) enum Successor<'a> {
    /// An ending, and the value there of the measure that was asked for.
    Ending(usize, i32),
    /// A packed state, and its wear.
    State(&'a [u8], u32),
}

/// One way that a state can go on.
pub(crate) struct Transition<'a> {
    pub successor: Successor<'a>,
    pub reach: Rounded,
    /// The turn that begins on the way, if one does. It counts on from that of the packed state.
    pub new_turn: Option<u32>,
    /// The rewards before that turn begins, and after.
    pub paid: [Interval; 2],
    /// Whether the creature that has chosen is to choose again in the same turn.
    pub is_free: bool,
}

/// The engine, with chance enumerated.
///
/// A step runs up to a choice, or else from one act that branches to just before the next that may.
/// So the states between are shared, and no step multiplies the branches of two creatures.
pub(crate) struct Explorer<'a> {
    engine: Engine<'a, Enumerator, ()>,
    packer: &'a Packer,
    reply: Reply,
    /// The place of a measure to take at each ending.
    measure: Option<usize>,
    bytes: Vec<u8>,
}

impl<'a> Explorer<'a> {
    /// `packer` must tell the turns apart up to the scenario's limit, unless that is never reached.
    /// Once `stop` is set, what it tells of a state may be cut short.
    pub fn new(
        scenario: &'a Scenario,
        packer: &'a Packer,
        reply: Reply,
        measure: Option<usize>,
        stop: &Arc<AtomicBool>,
    ) -> Self {
        let (board, mut scratch) = (scenario.empty_board(), Scratch::default());
        scratch.work.heed(stop);
        Self {
            engine: scenario.engine(board, Enumerator::merging(), (), scratch),
            packer,
            reply,
            measure,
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

    /// A look at `state`, if a choice is awaited in it.
    pub fn view(&mut self, state: &[u8]) -> Option<Reader<'_, Enumerator, ()>> {
        self.go_to(state);
        (self.engine.world().phase == Phase::Choice).then(|| self.engine.reader())
    }

    /// There are none if chance acts next, or an opponent whose way of choosing is given.
    pub fn offers(&mut self, state: &[u8]) -> Result<Option<Offers>, Box<RawFault>> {
        let is_open = self.reply == Reply::Best;
        let view = self.view(state);
        let offers = view.filter(|view| is_open || view.side() == Side::Player);
        let offers = offers.map(|mut view| Offers {
            side: view.side(),
            choices: view.offers(&view.rules().controls.variants),
        });
        self.check().map(|()| offers)
    }

    /// Shows `visit` each step from `state`, with `choice` made there if one is awaited. It stops
    /// early, and returns false, if `visit` does, a stop is asked for, or there is too much to merge.
    pub fn steps(
        &mut self,
        state: &[u8],
        choice: Option<Choice>,
        mut visit: impl FnMut(Transition<'_>) -> bool,
    ) -> Result<bool, Box<RawFault>> {
        self.engine.context.chance.restart();
        let mut set_aside = 0;
        loop {
            self.go_to(state);
            let step = self.step(choice);
            let goes_on = match step.map(&mut visit) {
                Some(goes_on) => goes_on,
                None => {
                    self.check()?;
                    set_aside += 1;
                    self.may_merge_more(set_aside)
                }
            };
            if !goes_on || !self.engine.context.chance.next_branch() {
                return Ok(goes_on);
            }
        }
    }

    fn may_merge_more(&self, set_aside: usize) -> bool {
        let context = &self.engine.context;
        let stop = context.scratch.work.stop.as_ref();
        context.chance.is_set_aside()
            && set_aside <= MOST_SET_ASIDE
            && context.chance.bytes_set_aside() <= MOST_BYTES_SET_ASIDE
            && !stop.is_some_and(|stop| stop.load(Relaxed))
    }

    /// Plays one branch of a step, unless it is broken off. No second turn begins in it.
    #[inline]
    fn step(&mut self, choice: Option<Choice>) -> Option<Transition<'_>> {
        let choice = choice.or_else(|| self.reply());
        let (turn, mut early) = (self.engine.world().turn, None);
        let mut only = choice.map_or(Only::Act, Only::Choice);
        loop {
            if self.engine.world().phase == Phase::TurnStart {
                early = Some(std::mem::take(&mut self.engine.context.chance.paid));
            }
            self.engine.proceed(&mut only);
            self.engine.context.unless_broken_off().ok()?;
            let (world, has_drawn) = (self.engine.world(), self.engine.context.chance.has_drawn());
            let is_done = match world.phase {
                Phase::Over | Phase::Choice => true,
                Phase::TurnStart if world.turn > turn => true,
                _ => (has_drawn || choice.is_some()) && self.engine.next_act_may_draw(),
            };
            if is_done {
                break;
            }
            only = Only::Act;
        }
        let measured = self.take_measure()?;
        let (world, chance) = (&self.engine.board.world, &self.engine.context.chance);
        let successor = match world.ending {
            Some(ending) => Successor::Ending(ending, measured),
            None => {
                self.bytes.clear();
                let wear = self.packer.pack(world, &mut self.bytes);
                Successor::State(&self.bytes, wear)
            }
        };
        Some(Transition {
            successor,
            reach: chance.reach(),
            new_turn: (world.turn > turn).then_some(world.turn),
            paid: early.map_or([chance.paid, Interval::default()], |early| {
                [early, chance.paid]
            }),
            is_free: world.phase == Phase::Choice && world.actions_taken > 0,
        })
    }

    /// The choice that is awaited, if one is, made as [`Player`](crate::Player) would make it.
    fn reply(&mut self) -> Option<Choice> {
        let mut view =
            (self.engine.world().phase == Phase::Choice).then(|| self.engine.reader())?;
        let scripted = (self.reply == Reply::Script).then(|| view.scripted_choice());
        scripted.flatten().or_else(|| {
            let offers = view.offers(&view.rules().controls.variants);
            let pick = view.context.chance.below(offers.len().max(1) as u64);
            offers.get(pick as usize).copied()
        })
    }

    /// It is 0 unless the game is over and a measure is wanted.
    #[inline]
    fn take_measure(&mut self) -> Option<i32> {
        match self
            .measure
            .filter(|_| self.engine.world().ending.is_some())
        {
            Some(index) => {
                let measure = self.engine.program.measures[index];
                self.engine.reader().evaluate(measure).ok()
            }
            None => Some(0),
        }
    }

    fn check(&mut self) -> Result<(), Box<RawFault>> {
        self.engine.context.fault.take().map_or(Ok(()), Err)
    }
}

impl Game {
    /// Its packed state, were the creature that is to choose on another square.
    pub(crate) fn packed_with_chooser_on(&self, square: Square, packer: &Packer) -> Vec<u8> {
        let (mut world, mut bytes) = (self.world().clone(), Vec::new());
        world.roster[world.chooser].spot = self.scenario.rules().map.layout.spot(square);
        packer.pack(&world, &mut bytes);
        bytes
    }
}
