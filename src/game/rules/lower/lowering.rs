//! The work in hand on one quest, and the parts of it that are run by themselves.

use super::assembler::Assembler;
use crate::game::rules::code::{Code, Expression, Label, Message, Place, Register};
use crate::quest::model::{self, Number, Reads, Rules, Source, Test, Ties, Trigger};

/// Writes the code of one quest.
pub(in crate::game::rules) struct Lowering<'a> {
    pub(super) rules: &'a Rules,
    pub(super) endings_read: &'a Reads,
    pub(super) out: Assembler,
    /// How many `times` lie round the effect in hand.
    pub(super) repeats: u8,
    /// Holds the creature that the `by` round the effect in hand names.
    pub(super) culprit: Option<Register>,
    /// Whether a move can set off a rule while a death is waiting for its own.
    may_move_among_dying: bool,
    /// Whether the script in hand is such a rule.
    pub(super) may_bury: bool,
    pub(super) has_plain_moves: bool,
}

impl<'a> Lowering<'a> {
    pub fn new(rules: &'a Rules, endings_read: &'a Reads) -> Self {
        Self {
            rules,
            endings_read,
            out: Assembler::new(),
            repeats: 0,
            culprit: None,
            may_move_among_dying: super::burials::may_move_among_dying(rules),
            may_bury: false,
            has_plain_moves: has_plain_moves(rules),
        }
    }

    pub fn finish(self) -> Code {
        self.out.finish()
    }

    /// Writes code that is run by itself, and returns where it starts.
    pub(super) fn routine<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> (Label, T) {
        let outer = self.out.begin_routine();
        let written = write(self);
        (self.out.end_routine(outer), written)
    }

    /// The same for code that is only looked at, and so has no effects.
    pub(super) fn subroutine<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> (Label, T) {
        let may_bury = std::mem::take(&mut self.may_bury);
        let written = self.routine(write);
        self.may_bury = may_bury;
        written
    }

    pub(super) fn condition(&mut self, test: &Test) -> Label {
        let (start, ()) = self.subroutine(|this| {
            let no = this.test(test);
            this.out.jump(Label::YES);
            this.out.join(no);
        });
        start
    }

    pub(super) fn expression(&mut self, write: impl FnOnce(&mut Self) -> Register) -> Expression {
        let (start, result) = self.subroutine(write);
        Expression { start, result }
    }

    pub fn script(&mut self, script: &model::Script) -> Label {
        self.out.set_source(&script.source);
        self.routine(|this| this.effects(&script.effects)).0
    }

    pub fn rule(&mut self, rule: &model::Rule) -> Label {
        self.may_bury =
            self.may_move_among_dying && matches!(rule.on, Trigger::Enter | Trigger::Meet);
        let start = self.script(&rule.script);
        self.may_bury = false;
        start
    }

    pub fn condition_in(&mut self, test: &Test, source: &Source) -> Label {
        self.out.set_source(source);
        self.condition(test)
    }

    pub fn number_in(&mut self, number: &Number, source: &Source) -> Expression {
        self.out.set_source(source);
        self.expression(|this| this.number(number))
    }

    pub fn place_in(&mut self, place: &model::Place, source: &Source) -> Place {
        self.out.set_source(source);
        self.place(place)
    }

    pub fn message_in(&mut self, message: &[model::Phrase], source: &Source) -> Message {
        self.out.set_source(source);
        self.message(message)
    }

    /// Code whose exit is one more than the index of the first ending that holds.
    pub fn endings(&mut self) -> Label {
        let (start, ()) = self.routine(|this| {
            for (exit, ending) in (1..).zip(&this.rules.endings) {
                this.out.set_source(&ending.source);
                let no = this.test(&ending.when);
                this.out.jump(Label::exit(exit));
                this.out.join(no);
            }
        });
        start
    }
}

/// Whether a move is [plain](crate::game::rules::code::Effect::PlainMove) unless it asks for more itself.
fn has_plain_moves(rules: &Rules) -> bool {
    let reacts = |rule: &model::Rule| matches!(rule.on, Trigger::Leave | Trigger::Bump);
    !rules.map.layout.has_barriers()
        && rules.ties == Ties::First
        && !rules.triggers.iter().any(reacts)
}
