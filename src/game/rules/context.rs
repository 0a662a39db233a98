//! What running code has at hand besides the board: registers, chance, the observer and a budget.

use super::choice::Choice;
use super::code::{Code, Register, Registers};
use super::work::{Overrun, Work};
use crate::game::fault::{Cause, RawFault};
use crate::game::space::Walks;
use crate::grid::{Spot, Ways};
use crate::quest::model::{NOBODY, Operator, Slot, Source};

/// Play goes no further for now: the game has ended, a rule has failed, or a caller has said so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Halt;

/// What anything that may halt returns.
pub(crate) type Step<T = ()> = Result<T, Halt>;

/// What outlasts an act, but is no part of a game's position.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    /// A stack of the lists of creatures or squares that are being gone through.
    pub(super) slots: Vec<Slot>,
    pub(super) spare_squares: Vec<Vec<Spot>>,
    /// Those whose `death` rules are still to run, each with its killer.
    pub(super) dying: Vec<(Slot, Slot)>,
    /// Those whose `hurt` rules are running.
    pub(super) hurting: Vec<Slot>,
    /// The choices that a line of the player's script would take.
    pub(super) listed: Vec<Choice>,
    pub walks: Walks,
    pub work: Work,
    /// Whether something that an ending reads has changed since they were checked.
    pub endings_are_stale: bool,
}

/// A copy of a game needs no copy of the buffers.
impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self {
            work: self.work.clone(),
            endings_are_stale: self.endings_are_stale,
            ..Self::default()
        }
    }
}

/// The surroundings of the act in hand.
pub(crate) struct Context<C, O> {
    pub chance: C,
    pub observer: O,
    pub scratch: Scratch,
    /// The choice that is being weighed or taken.
    pub(super) aim: Choice,
    /// The steps that a line of the player's script would take, and how far it has come in those,
    /// or in its listed choices.
    pub(super) ways: Ways,
    pub(super) tried: usize,
    /// The creature whose death cuts the effects short, or nobody.
    pub(super) mortal: Slot,
    /// The first fault.
    pub fault: Option<Box<RawFault>>,
    /// Whether a fault or a request to stop has broken off the act.
    pub(super) is_broken_off: bool,
    pub(super) registers: Registers,
}

impl<C, O> Context<C, O> {
    #[inline]
    pub fn new(code: &Code, chance: C, observer: O, scratch: Scratch) -> Self {
        Self {
            chance,
            observer,
            scratch,
            aim: Choice::default(),
            ways: Ways::NONE,
            tried: 0,
            mortal: NOBODY,
            fault: None,
            is_broken_off: false,
            registers: code.registers.clone(),
        }
    }

    /// Readies it for another game, or another position.
    #[inline]
    pub fn reset(&mut self) {
        (self.fault, self.is_broken_off) = (None, false);
        self.scratch.slots.clear();
        self.scratch.endings_are_stale = false;
        self.scratch.work.begin_game();
        self.scratch.walks.begin_game();
    }

    #[inline(always)]
    pub(super) fn slot(&self, register: Register) -> Slot {
        self.registers[register] as Slot
    }

    /// Readies the frame for a script about `me` and `other`.
    #[inline(always)]
    pub fn begin_script(&mut self, me: Slot, other: Slot) {
        self.registers[Register::SELF] = me as i32;
        self.registers[Register::OTHER] = other as i32;
        self.mortal = NOBODY;
    }

    /// The blame falls on `self`. If that is the victim it falls on the `other` of a rule, but what
    /// an action costs its taker is not its target's doing.
    #[inline]
    pub(super) fn culprit(&self, victim: Slot) -> Slot {
        match self.slot(Register::SELF) {
            me if me != victim => me,
            _ if self.mortal == NOBODY => self.slot(Register::OTHER),
            _ => NOBODY,
        }
    }

    #[cold]
    pub(super) fn fail(&mut self, cause: Cause) -> Halt {
        if !std::mem::replace(&mut self.is_broken_off, true) {
            let source = None;
            self.fault = Some(Box::new(RawFault { cause, source }));
        }
        Halt
    }

    /// Lays a fault at the door of `source`, unless something inside that has taken the blame.
    #[cold]
    pub fn blame(&mut self, source: &Source) -> Halt {
        if let Some(fault) = &mut self.fault {
            fault.source.get_or_insert_with(|| source.clone());
        }
        Halt
    }

    /// For after a search whose conditions had no way to pass on a halt.
    #[inline(always)]
    pub fn unless_broken_off(&self) -> Step {
        if self.is_broken_off {
            Err(Halt)
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    pub(super) fn calculate(&mut self, operator: Operator, a: i32, b: i32) -> Step<i32> {
        (operator.checked(a, b)).ok_or_else(|| self.fail(operator.error(b).into()))
    }

    /// What an assignment makes of an `old` number.
    #[inline(always)]
    pub(super) fn combine(
        &mut self,
        old: i32,
        operator: Option<Operator>,
        value: i32,
    ) -> Step<i32> {
        if operator == Some(Operator::Subtract) {
            return self.calculate(Operator::Subtract, old, value);
        }
        operator.map_or(Ok(value), |operator| self.calculate(operator, old, value))
    }

    /// Counts work. It is checked at the next [`Self::spend`].
    #[inline(always)]
    pub fn count(&mut self, steps: u64) {
        self.scratch.work.done += steps;
    }

    /// Counts work, and halts if the turn has passed its limit or a stop has been asked for.
    #[inline(always)]
    pub fn spend(&mut self, steps: u64) -> Step {
        self.count(steps);
        if self.scratch.work.needs_check() {
            return self.check_work();
        }
        Ok(())
    }

    #[cold]
    fn check_work(&mut self) -> Step {
        self.scratch.work.check().map_err(|overrun| match overrun {
            Overrun::Limit => self.fail(Cause::TooMuchWork),
            Overrun::Stop => {
                self.is_broken_off = true;
                Halt
            }
        })
    }
}
