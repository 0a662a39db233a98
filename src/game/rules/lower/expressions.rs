//! Lowers numbers, conditions, creatures, squares and places.
//!
//! Parts are worked out from left to right, which is the order of their dice.

use super::assembler::Edge;
use super::burials::counts_as_doing;
use super::lowering::Lowering;
use crate::game::rules::code::{Check, Expression, Group, Label, Op, Place, Point, Register, Span};
use crate::game::state::Stats;
use crate::quest::limits;
use crate::quest::model::{
    self, Comparison, KindId, KindSet, Number, Operator, SELF, Selection, StatId, Test, Ties, Who,
    Zone,
};

/// With this many temporaries in use, the next is worked out apart. Until then only the variables
/// of loops take more: two at most for each group, which has a local name.
const DEEP: u8 = Register::FIRST_CONSTANT - 2 * limits::LOCALS as u8 - 8;

impl Lowering<'_> {
    /// Stores in `to` the value of the operation that `write` gives. Only that last one writes
    /// it, so `to` may also serve the parts.
    pub(super) fn store(&mut self, to: Register, write: impl FnOnce(&mut Self) -> Op) {
        let op = self.with_temporaries(write);
        self.out.store(op, to);
    }

    /// The temporaries that `write` takes are free again afterward.
    pub(super) fn with_temporaries<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let free = self.out.at.free;
        let written = write(self);
        self.out.at.free = free;
        written
    }

    /// A new temporary, which `write` fills.
    fn temporary(&mut self, write: &dyn Fn(&mut Self, Register)) -> Register {
        let to = Register(self.out.at.free);
        if to.0 < DEEP {
            write(self, to);
        } else {
            let inner = self.expression(|this| {
                this.out.at.free = Register::FIRST_TEMPORARY;
                this.temporary(write)
            });
            self.out.store(Op::Nested(inner), to);
        }
        self.out.at.free += 1;
        to
    }

    /// A new temporary that starts at `value`.
    pub(super) fn variable(&mut self, value: i32) -> Register {
        let to = Register(self.out.at.free);
        self.out.store(Op::Const(value), to);
        self.out.at.free += 1;
        to
    }

    pub(super) fn constant(&mut self, value: i32) -> Register {
        (self.out.constant(value)).unwrap_or_else(|| self.variable(value))
    }

    /// A register that holds `number`.
    pub(super) fn number(&mut self, number: &Number) -> Register {
        match *number {
            Number::Const(value) => self.constant(value),
            Number::Local(local) => Register::local(local),
            _ => self.temporary(&|this, to| this.store_number(to, number)),
        }
    }

    pub(super) fn store_number(&mut self, to: Register, number: &Number) {
        match number {
            Number::Truth(test) => self.store_either(to, test, &[1, 0].map(Number::Const)),
            Number::If(test, branches) => self.store_either(to, test, branches),
            Number::Rolled(who, by_kind) => self.store_rolled(to, who, by_kind),
            Number::With(local, who, number) => {
                self.store(Register::local(*local), |this| this.who_op(who));
                self.store_number(to, number);
            }
            _ => self.store(to, |this| this.number_op(number)),
        }
    }

    fn store_either(&mut self, to: Register, test: &Test, [then, otherwise]: &[Number; 2]) {
        let no = self.test(test);
        self.store_number(to, then);
        let done = self.out.switch_to(no);
        self.store_number(to, otherwise);
        self.out.join(done);
    }

    fn store_rolled(&mut self, to: Register, who: &Who, by_kind: &[(KindId, Number)]) {
        if let (Who::Fixed(_) | Who::Local(SELF), [(_, dice)]) = (who, by_kind) {
            return self.store_number(to, dice);
        }
        let (who, mut done) = (self.with_temporaries(|this| this.who(who)), Vec::new());
        for (kind, dice) in by_kind {
            let no = self.out.ask(Check::Is(who, KindSet::only(*kind)));
            self.store_number(to, dice);
            done.extend(self.out.switch_to(no));
        }
        self.out.store(Op::Const(0), to);
        self.out.join(done);
    }

    /// Writes the parts of `number`, and returns the operation that finishes it.
    fn number_op(&mut self, number: &Number) -> Op {
        match number {
            Number::Const(value) => Op::Const(*value),
            Number::Local(_)
            | Number::Truth(_)
            | Number::If(..)
            | Number::Rolled(..)
            | Number::With(..) => Op::Copy(self.number(number)),
            Number::Counter(counter) => Op::Counter(*counter),
            Number::Stat(who, stat) => self.stat(who, *stat),
            Number::Turn => Op::Turn,
            Number::Row(point) => Op::Row(self.point(point)),
            Number::Col(point) => Op::Col(self.point(point)),
            Number::Arithmetic(operator, both) => {
                arithmetic(*operator, self.number(&both[0]), self.number(&both[1]))
            }
            Number::Dice(size) => Op::Dice(self.number(&size[0]), self.number(&size[1])),
            Number::Pool(count, pool) => Op::Pool(self.number(count), Box::new(*pool)),
            Number::Successes(how, parts) => {
                Op::Successes(*how, parts.each_ref().map(|part| self.number(part)))
            }
            Number::Weighted(weights) => Op::Weighted(Box::new(self.expressions(weights))),
            Number::Item(place, list) => {
                Op::Item(self.number(place), Box::new(self.expressions(list)))
            }
            Number::Card(deck) => Op::Card(*deck),
            Number::CardsLeft(deck) => Op::CardsLeft(*deck),
            Number::Between(ends) => Op::Between(self.number(&ends[0]), self.number(&ends[1])),
            Number::Distance(ends) => match (self.point(&ends.0), &ends.1) {
                (from, model::Place::Point(to)) => Op::DistanceToPoint(from, self.point(to)),
                (from, place) => Op::Distance(from, Box::new(self.place(place))),
            },
            Number::Walk(ends) => Op::Walk(self.point(&ends.0), Box::new(self.place(&ends.1))),
            Number::Toward(who, stat, target) => {
                Op::Toward(self.who(who), *stat, self.point(target))
            }
            Number::Aim => Op::Aim,
            Number::Count(group) => self.count(group),
            Number::CountSquares(place) => match **place {
                model::Place::Zone(Zone::Terrain(terrain)) => Op::CountTerrain(terrain),
                ref place => Op::CountSquares(Box::new(self.place(place))),
            },
            Number::Sum(group, term) => self.sum(group, term),
        }
    }

    /// Code for each of `numbers`. A long list would use up the registers of constants.
    fn expressions(&mut self, numbers: &[Number]) -> Box<[Expression]> {
        let write =
            |this: &mut Self, number| this.temporary(&|this, to| this.store_number(to, number));
        (numbers
            .iter()
            .map(|number| self.expression(|this| write(this, number))))
        .collect()
    }

    pub(super) fn stat(&mut self, who: &Who, stat: StatId) -> Op {
        match *who {
            Who::Fixed(slot) => Op::FixedStat(Stats::place(self.rules, slot, stat)),
            _ => Op::Stat(self.who(who), stat),
        }
    }

    /// Goes on if `test` holds, and returns the edges for when it does not.
    pub(super) fn test(&mut self, test: &Test) -> Vec<Edge> {
        if counts_as_doing(test) {
            self.count_as_doing();
        }
        match test {
            Test::Not(_) | Test::All(_) | Test::Any(_) => self.branches(test),
            _ => self.part(test),
        }
    }

    /// The same for a test that does not count as doing something, being part of another.
    pub(super) fn part(&mut self, test: &Test) -> Vec<Edge> {
        let may_bury = std::mem::take(&mut self.may_bury);
        let no = self.with_temporaries(|this| this.branches(test));
        self.may_bury = may_bury;
        no
    }

    fn branches(&mut self, test: &Test) -> Vec<Edge> {
        let check = match test {
            Test::Const(true) => return Vec::new(),
            Test::Const(false) => return self.out.switch_to(Vec::new()),
            Test::Not(inner) => {
                let no = self.test(inner);
                return self.out.switch_to(no);
            }
            Test::All(tests) => return tests.iter().flat_map(|test| self.test(test)).collect(),
            Test::Any(tests) => {
                let holds = tests.iter().flat_map(|test| {
                    let no = self.test(test);
                    self.out.switch_to(no)
                });
                let holds = holds.collect();
                return self.out.switch_to(holds);
            }
            Test::Compare(how, number, Number::Const(value)) => {
                let op = self.number_op(number);
                return self.compare(op, *how, *value);
            }
            Test::Compare(how, a, b) => {
                let (a, b) = (self.number(a), self.number(b));
                return self.compare_registers(a, *how, b);
            }
            Test::Exists(group) => return self.exists(group),
            Test::Same(a, b) => Check::Equal(self.who(a), self.who(b)),
            Test::Alive(who) => Check::Alive(self.who(who)),
            Test::Is(who, kinds) => Check::Is(self.who(who), *kinds),
            Test::At(point, place) => match (self.point(point), place) {
                (point, model::Place::Zone(zone)) => Check::AtZone(point, *zone),
                (point, model::Place::Point(other)) if is_named(other) => {
                    Check::AtPoint(point, self.point(other))
                }
                (point, place) => Check::At(point, Box::new(self.place(place))),
            },
            Test::Beside(point, place) => match (self.point(point), place) {
                (point, model::Place::Point(other)) if is_named(other) => {
                    Check::BesidePoint(point, self.point(other))
                }
                (point, place) => Check::Beside(point, Box::new(self.place(place))),
            },
            Test::Free(model::Point::Ahead) if self.rules.map.layout.has_barriers() => {
                Check::FreeStep(None)
            }
            Test::Free(model::Point::Ahead) => Check::FreeAhead,
            Test::Sees(point, place) => Check::Sees(self.point(point), Box::new(self.place(place))),
            Test::Free(model::Point::Faced(stat)) => Check::FreeStep(Some(*stat)),
            Test::Faces(who, stat, target) => {
                Check::Faces(self.who(who), *stat, self.point(target))
            }
            Test::Free(point) => Check::Free(self.point(point)),
        };
        self.out.ask(check)
    }

    /// Goes on if the value of `op` compares with `value` in this way.
    pub(super) fn compare(&mut self, op: Op, how: Comparison, value: i32) -> Vec<Edge> {
        // The numbers that pass make one span only if `value` is among them.
        if !how.holds(value, value) {
            let no = self.compare(op, how.opposite(), value);
            return self.out.switch_to(no);
        }
        let least = if how.holds(0, 1) { i32::MIN } else { value };
        let most = if how.holds(1, 0) { i32::MAX } else { value };
        let span = Span::new(least, most);
        let check = match op {
            Op::Copy(number) => Check::Within(number, span),
            Op::Counter(counter) => Check::CounterWithin(counter, span),
            Op::Stat(who, stat) => Check::StatWithin(who, stat, span),
            Op::FixedStat(place) => Check::FixedStatWithin(place, span),
            op => {
                self.out.store(op, Register::CHECKED);
                Check::Within(Register::CHECKED, span)
            }
        };
        self.out.ask(check)
    }

    /// Goes on if `a` compares with `b` in this way.
    pub(super) fn compare_registers(
        &mut self,
        a: Register,
        how: Comparison,
        b: Register,
    ) -> Vec<Edge> {
        match how {
            Comparison::EQUAL => self.out.ask(Check::Equal(a, b)),
            Comparison::LESS => self.out.ask(Check::Less(a, b)),
            Comparison::GREATER => self.out.ask(Check::Less(b, a)),
            _ => {
                let no = self.compare_registers(a, how.opposite(), b);
                self.out.switch_to(no)
            }
        }
    }

    /// A register that holds `who`.
    pub(super) fn who(&mut self, who: &Who) -> Register {
        match *who {
            Who::Fixed(slot) => self.constant(slot as i32),
            Who::Local(local) => Register::local(local),
            Who::Chosen(_) => self.temporary(&|this, to| this.store(to, |this| this.who_op(who))),
        }
    }

    pub(super) fn who_op(&mut self, who: &Who) -> Op {
        let Who::Chosen(chosen) = who else {
            return Op::Copy(self.who(who));
        };
        match &**chosen {
            (Selection::Nearest(from, ties), group) => {
                let op = match ties {
                    Ties::First => Op::NearestMember,
                    Ties::Random => Op::AnyNearestMember,
                };
                op(self.point(from), Box::new(self.group(group)))
            }
            (Selection::Lowest(score, ties), group) => {
                self.best(group, score, Comparison::LESS, *ties)
            }
            (Selection::Highest(score, ties), group) => {
                self.best(group, score, Comparison::GREATER, *ties)
            }
            (Selection::Random, group) => self.random_member(group),
        }
    }

    pub(super) fn point(&mut self, point: &model::Point) -> Point {
        let register = match point {
            model::Point::Of(who) => self.who(who),
            model::Point::Fixed(spot) => self.constant(spot.0 as i32),
            model::Point::Local(local) => Register::local(*local),
            _ => self.temporary(&|this, to| this.store(to, |this| this.point_op(point))),
        };
        Point {
            register,
            is_creature: matches!(point, model::Point::Of(_)),
        }
    }

    pub(super) fn point_op(&mut self, point: &model::Point) -> Op {
        match point {
            model::Point::Of(_) | model::Point::Fixed(_) | model::Point::Local(_) => {
                Op::Square(self.point(point))
            }
            model::Point::Ahead => Op::Ahead,
            model::Point::There => Op::There,
            model::Point::Faced(stat) => Op::Faced(*stat),
            model::Point::RowAndCol(both) => {
                Op::RowAndCol(self.number(&both[0]), self.number(&both[1]))
            }
            model::Point::Random(place) => Op::RandomSquare(Box::new(self.place(place))),
            model::Point::Nearest(ends, ties) => {
                let op = match ties {
                    Ties::First => Op::NearestSquare,
                    Ties::Random => Op::AnyNearestSquare,
                };
                op(self.point(&ends.0), Box::new(self.place(&ends.1)))
            }
        }
    }

    pub(super) fn place(&mut self, place: &model::Place) -> Place {
        match place {
            model::Place::Point(point) => {
                let (start, point) = self.subroutine(|this| this.point(point));
                Place::Point(start, point)
            }
            model::Place::Between(ends) => {
                let (start, ends) =
                    self.subroutine(|this| ends.each_ref().map(|end| this.point(end)));
                Place::Between(start, ends)
            }
            model::Place::Zone(zone) => Place::Zone(*zone),
            model::Place::Group(group) => Place::Group(self.group(group)),
            model::Place::Around(inner) => Place::Around(Box::new(self.place(inner))),
            model::Place::Anywhere => Place::Anywhere,
            model::Place::Where(inner, it, test) => Place::Where(
                Box::new(self.place(inner)),
                Register::local(*it),
                self.condition(test),
            ),
        }
    }

    /// Puts its squares on the scratch stack, and returns the register that tells how many.
    pub(super) fn remember_squares(&mut self, place: &model::Place) -> Register {
        self.temporary(&|this, to| {
            this.store(to, |this| Op::RememberSquares(Box::new(this.place(place))))
        })
    }

    pub(super) fn group(&mut self, group: &model::Group) -> Group {
        let filter = group.filter.as_deref();
        Group {
            kinds: group.kinds,
            it: Register::local(group.it),
            filter: filter.map_or(Label::YES, |test| self.condition(test)),
        }
    }
}

pub(super) fn arithmetic(operator: Operator, a: Register, b: Register) -> Op {
    match operator {
        Operator::Add => Op::Add(a, b),
        Operator::Subtract => Op::Subtract(a, b),
        Operator::Multiply => Op::Multiply(a, b),
        Operator::Divide => Op::Divide(a, b),
        Operator::Min => Op::Min(a, b),
        Operator::Max => Op::Max(a, b),
        _ => Op::Arithmetic(operator, a, b),
    }
}

/// Whether a square is known without working anything out, so that it can be looked at out of turn.
fn is_named(point: &model::Point) -> bool {
    use model::Point::{Ahead, Faced, Fixed, Local, Of, There};
    matches!(
        point,
        Ahead | Faced(_) | There | Fixed(_) | Local(_) | Of(Who::Fixed(_) | Who::Local(_))
    )
}
