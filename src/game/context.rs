//! What a running rule has at hand besides the world: its names, chance, the observer and a budget.

use super::chance::Key;
use super::fault::{Cause, Trouble};
use super::read::Choice;
use super::route_cache::RouteCache;
use crate::grid::{Direction, Spot};
use crate::quest::limits;
use crate::quest::model::{Local, NOBODY, OTHER, Operator, SELF, Slot, Source};

/// The passing names of one rule.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    /// Numbers, slots and spots alike.
    locals: [u32; limits::LOCALS],
    /// The direction that the player chose.
    pub facing: Direction,
    /// The creature whose death cuts the effects short, or nobody.
    pub mortal: Slot,
}

/// What an inner rule may change of a frame. Its parts are small enough to copy without a call.
pub(crate) struct Outer([u32; limits::LOCALS], Slot);

impl Frame {
    pub const EMPTY: Self = Self {
        locals: [NOBODY; limits::LOCALS],
        facing: Direction::North,
        mortal: NOBODY,
    };

    #[inline]
    pub fn get(&self, local: Local) -> u32 {
        self.locals[usize::from(local) % limits::LOCALS]
    }

    #[inline]
    pub fn set(&mut self, local: Local, value: u32) {
        self.locals[usize::from(local) % limits::LOCALS] = value;
    }

    /// What a script needs back after the rules that interrupt it.
    #[inline(always)]
    pub fn save(&self) -> Outer {
        Outer(self.locals, self.mortal)
    }

    #[inline(always)]
    pub fn restore(&mut self, outer: &Outer) {
        (self.locals, self.mortal) = (outer.0, outer.1);
    }

    /// The blame falls on `self`. If that is the victim it falls on the `other` of a rule, but what
    /// an action costs its taker is not its target's doing.
    #[inline]
    pub fn culprit(&self, victim: Slot) -> Slot {
        match self.get(SELF) {
            me if me != victim => me,
            _ if self.mortal == NOBODY => self.get(OTHER),
            _ => NOBODY,
        }
    }

    /// Readies the frame for a rule about `me` and `other`.
    #[inline]
    pub fn begin(&mut self, me: Slot, other: Slot) {
        self.set(SELF, me);
        self.set(OTHER, other);
        self.mortal = NOBODY;
    }
}

/// Buffers that outlast an act, so that the turn loop allocates nothing.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    /// A stack of the lists of creatures that are being gone through.
    pub slots: Vec<Slot>,
    pub spare_squares: Vec<Vec<Spot>>,
    /// Those whose `death` rules are still to run, each with its killer.
    pub dying: Vec<(Slot, Slot)>,
    pub choices: Vec<Choice>,
    pub routes: RouteCache,
    /// The work done in this turn.
    pub work: u64,
    /// A measure of the time that this game has taken, in simple moves.
    pub effort: u64,
}

/// A copy of a game needs no copy of the buffers.
impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self {
            work: self.work,
            ..Self::default()
        }
    }
}

/// The surroundings of the act in hand.
pub(crate) struct Context<C, O> {
    pub chance: C,
    pub observer: O,
    pub scratch: Scratch,
    pub frame: Frame,
    /// Who is drawing, or the last creature that it has added in this act.
    pub lineage: Key,
    /// The first fault. Evaluation gives 0 from there on, so that no step needs to return errors.
    pub trouble: Option<Box<Trouble>>,
    /// Whether a fault or an `end` has stopped the act.
    pub halted: bool,
}

impl<C, O> Context<C, O> {
    #[inline]
    pub fn new(chance: C, observer: O, scratch: Scratch) -> Self {
        Self {
            chance,
            observer,
            scratch,
            frame: Frame::EMPTY,
            lineage: Key::default(),
            trouble: None,
            halted: false,
        }
    }

    #[cold]
    pub fn fail(&mut self, cause: Cause) -> i32 {
        let source = None;
        self.trouble
            .get_or_insert_with(|| Box::new(Trouble { cause, source }));
        self.halted = true;
        0
    }

    /// What an assignment makes of an `old` number, unless that is a fault.
    #[inline(always)]
    pub fn combine(&mut self, old: i32, operator: Option<Operator>, value: i32) -> Option<i32> {
        let Some(operator) = operator else {
            return Some(value);
        };
        let result = operator.checked(old, value);
        if result.is_none() {
            self.fail(operator.error(value).into());
        }
        result
    }

    /// Lays a fault at the door of `source`, unless a rule inside it has taken the blame.
    #[inline]
    pub fn blame(&mut self, source: &Source) {
        if let Some(trouble) = &mut self.trouble {
            trouble.blame(source);
        }
    }

    /// Counts work toward the limit of a turn. False when the act must stop.
    #[inline]
    pub fn spend(&mut self, work: usize) -> bool {
        self.scratch.work += work as u64;
        if self.scratch.work > limits::WORK_PER_TURN {
            self.fail(Cause::TooMuchWork);
        }
        !self.halted
    }
}

impl Trouble {
    #[cold]
    fn blame(&mut self, source: &Source) {
        self.source.get_or_insert_with(|| source.clone());
    }
}
