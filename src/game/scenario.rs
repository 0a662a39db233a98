//! A quest with a plan of reinforcements and a turn limit: all that games of it share.

use std::sync::{Arc, OnceLock};

use super::chance::Chance;
use super::event::Observer;
use super::fast::{Fast, ShortCuts};
use super::order::{Arrival, Order, OrderError, arrivals};
use super::rules::{Context, Engine, Program, Scratch};
use super::space::Board;
use super::state::{Packer, TurnLimit};
use crate::quest::Quest;
use crate::quest::model::Rules;

/// A quest, the reinforcements that are sent in it, and its turn limit. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct Scenario {
    quest: Quest,
    pub(super) program: Arc<Program>,
    /// Worked out when they are first wanted.
    short_cuts: Arc<OnceLock<Option<ShortCuts>>>,
    arrivals: Arc<[Arrival]>,
    max_turns: Option<u32>,
    discount: f64,
}

/// A discount that is not from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("a discount must be from 0 to 1, but this is {0}")]
pub struct DiscountError(f64);

impl Scenario {
    /// The turn limit of a new scenario.
    pub const DEFAULT_MAX_TURNS: u32 = 1000;

    /// The quest with no reinforcements, and the default turn limit.
    pub fn new(quest: &Quest) -> Self {
        Self {
            quest: quest.clone(),
            program: Arc::new(Program::new(&quest.rules)),
            short_cuts: Arc::default(),
            arrivals: Arc::new([]),
            max_turns: Some(Self::DEFAULT_MAX_TURNS),
            discount: 1.0,
        }
    }

    /// Ends a game that is unfinished after this turn as `out-of-turns`.
    ///
    /// With `None`, a game goes on for as long as the player has choices to make: it ends only
    /// after [`Self::DEFAULT_MAX_TURNS`] turns in a row without one.
    #[must_use]
    pub fn with_max_turns(self, max_turns: Option<u32>) -> Self {
        Self { max_turns, ..self }
    }

    /// Makes a reward in turn t count `discount` to the power t - 1 times. By default it is 1.
    pub fn with_discount(self, discount: f64) -> Result<Self, DiscountError> {
        match discount {
            0.0..=1.0 => Ok(Self { discount, ..self }),
            _ => Err(DiscountError(discount)),
        }
    }

    /// Sends these reinforcements, in place of any earlier plan.
    pub fn with_orders(self, orders: &[Order]) -> Result<Self, OrderError> {
        let arrivals = arrivals(self.rules(), orders)?;
        Ok(self.with_arrivals(arrivals.into()))
    }

    /// Plays the same games with no short cut, which lets the tests show that they are the same.
    #[doc(hidden)]
    #[must_use]
    pub fn without_short_cuts(self) -> Self {
        let short_cuts = Arc::new(None.into());
        Self { short_cuts, ..self }
    }

    pub(crate) fn with_arrivals(self, arrivals: Arc<[Arrival]>) -> Self {
        Self { arrivals, ..self }
    }

    pub(crate) fn arrivals(&self) -> &[Arrival] {
        &self.arrivals
    }

    /// The quest.
    pub fn quest(&self) -> &Quest {
        &self.quest
    }

    /// The turn limit.
    pub fn max_turns(&self) -> Option<u32> {
        self.max_turns
    }

    /// The discount of rewards.
    pub fn discount(&self) -> f64 {
        self.discount
    }

    /// The plan, with the kind of each order filled in.
    pub fn orders(&self) -> Vec<Order> {
        self.arrivals.iter().map(|&a| self.order(a)).collect()
    }

    pub(crate) fn order(&self, arrival: Arrival) -> Order {
        let rules = self.rules();
        let square = rules.map.layout.square(arrival.spot);
        Order::new(arrival.turn, square).of_kind(&rules.kind(arrival.kind).id)
    }

    pub(super) fn turn_limit(&self) -> TurnLimit {
        (self.max_turns).map_or(TurnLimit::Idle(Self::DEFAULT_MAX_TURNS), TurnLimit::Fixed)
    }

    pub(crate) fn packer(&self) -> Packer {
        let last_arrival = self.arrivals.iter().map(|a| a.turn).max();
        Packer::new(&self.quest.rules, last_arrival.unwrap_or(0))
    }

    pub(super) fn empty_board(&self) -> Board {
        Board::new(self.rules(), &self.program.masks)
    }

    pub(super) fn engine<C: Chance, O: Observer>(
        &self,
        board: Board,
        chance: C,
        observer: O,
        scratch: Scratch,
    ) -> Engine<'_, C, O> {
        let context = Context::new(&self.program.code, chance, observer, scratch);
        Engine::new(
            &self.program,
            &self.arrivals,
            self.turn_limit(),
            self.discount,
            board,
            context,
        )
    }

    /// A short cut tells of no events, so there is none for an observer that listens.
    pub(super) fn short_cuts(&self, observer: &impl Observer) -> Option<Fast<'_>> {
        if observer.is_listening() {
            return None;
        }
        let short_cuts = self
            .short_cuts
            .get_or_init(|| ShortCuts::new(&self.program));
        short_cuts.as_ref().map(Fast::new)
    }

    #[inline]
    pub(crate) fn rules(&self) -> &Rules {
        &self.quest.rules
    }
}
