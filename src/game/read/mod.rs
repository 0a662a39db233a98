//! Evaluates expressions. Reading may roll dice, but never changes the world.

mod groups;
mod messages;
mod offers;
mod places;
mod rolls;

use super::chance::Chance;
use super::context::Context;
use super::crowd::Cell;
use super::event::{Event, Identity, Observer};
use super::program::{Check, Condition, Named, Program};
use super::world::World;
use crate::grid::Spot;
use crate::quest::model::*;

pub use messages::capitalised;
pub(crate) use offers::Choice;

/// A look at the world from inside one rule.
pub(crate) struct Reader<'r, C, O> {
    pub rules: &'r Rules,
    pub program: &'r Program,
    pub world: &'r World,
    pub context: &'r mut Context<C, O>,
}

impl<'r, C: Chance, O: Observer> Reader<'r, C, O> {
    /// A copy to make a call with. Only that has to be put in memory, and only if the call is made.
    #[inline(always)]
    pub fn lend(&mut self) -> Reader<'_, C, O> {
        Reader {
            context: self.context,
            ..*self
        }
    }

    /// The commonest numbers are read in place, without a call.
    #[inline(always)]
    pub fn number(&mut self, number: &Number) -> i32 {
        match number {
            Number::Const(value) => *value,
            Number::Stat(who, stat) => self.world.roster.stats.get(self.who(who), *stat),
            Number::Arithmetic(operator, operands) => self.lend().arithmetic(*operator, operands),
            _ => self.lend().compound_number(number),
        }
    }

    #[inline(never)]
    fn arithmetic(&mut self, operator: Operator, operands: &[Number; 2]) -> i32 {
        let (a, b) = self.pair(operands);
        self.calculate(operator, a, b)
    }

    fn compound_number(&mut self, number: &Number) -> i32 {
        let layout = &self.rules.map.layout;
        match number {
            Number::Const(_) | Number::Stat(..) | Number::Arithmetic(..) => self.number(number),
            Number::Local(local) => self.context.frame.get(*local) as i32,
            Number::Counter(counter) => self.world.counters[usize::from(*counter)],
            Number::Rolled(who, by_kind) => self.rolled_stat(who, by_kind),
            Number::Turn => self.world.turn as i32,
            Number::Row(point) => layout.row_and_col(self.point(point)).0.max(-1),
            Number::Col(point) => layout.row_and_col(self.point(point)).1,
            Number::Truth(test) => self.test(test).into(),
            Number::If(test, branches) => {
                let branch = &branches[usize::from(!self.test(test))];
                self.number(branch)
            }
            Number::Dice(size) => {
                let (count, sides) = self.pair(size);
                self.roll_dice(count, sides)
            }
            Number::Between(ends) => {
                let (least, most) = self.pair(ends);
                self.roll_between(least, most)
            }
            Number::Distance(ends) => self.distance(&ends.0, &ends.1),
            Number::Count(group) => self.count(group),
            Number::CountSquares(place) => self.count_squares(place),
            Number::Sum(group, term) => self.sum(group, term),
        }
    }

    #[inline(always)]
    fn pair(&mut self, [a, b]: &[Number; 2]) -> (i32, i32) {
        (self.number(a), self.number(b))
    }

    #[inline(always)]
    pub fn calculate(&mut self, operator: Operator, a: i32, b: i32) -> i32 {
        match operator.checked(a, b) {
            Some(result) => result,
            None => self.context.fail(operator.error(b).into()),
        }
    }

    #[inline(never)]
    fn rolled_stat(&mut self, who: &Who, by_kind: &[(KindId, Number)]) -> i32 {
        let slot = self.who(who);
        let kind = self.world.roster[slot].kind;
        match by_kind.iter().find(|(known, _)| *known == kind) {
            Some((_, dice)) if slot != NOBODY => self.number(dice),
            _ => 0,
        }
    }

    /// Whether `condition` holds. `asked` is shown each check that is made.
    #[inline(always)]
    pub(super) fn holds(&mut self, condition: &Condition, mut asked: impl FnMut(&Check)) -> bool {
        let mut label = condition.start;
        while let Some(node) = condition.node(label) {
            asked(&node.op);
            label = node.yes;
            if !self.check(&node.op) {
                label = node.no;
            }
        }
        Condition::holds_at(label)
    }

    #[inline(always)]
    pub(super) fn check(&mut self, check: &Check) -> bool {
        let (map, world) = (&self.rules.map, self.world);
        let roster = &world.roster;
        match *check {
            Check::StatWithin(place, range) => range.has(roster.stats.at(place)),
            Check::Alive(slot) => roster[slot].alive,
            Check::AnyAlive(kinds) => roster.has_any(kinds),
            Check::Beside(a, b) => {
                let spot = |named: Named| roster[named.slot(&self.context.frame)].spot;
                map.layout.are_beside(spot(a), spot(b))
            }
            Check::BesideAny(named, kinds) => {
                let slot = named.slot(&self.context.frame);
                roster.is_beside_any(&map.layout, slot, kinds)
            }
            Check::InZone(slot, zone) => world.ground.covers(map, zone, roster[slot].spot),
            Check::FreeAhead => self.is_free(self.step_ahead()),
            Check::Other(ref test) => self.lend().compound_test(test),
        }
    }

    #[inline(always)]
    fn is_free(&self, spot: Spot) -> bool {
        !self.world.cells.at(spot).has(Cell::obstacles(true))
    }

    /// One step from `self` in the chosen direction, which may be in the margin.
    #[inline(always)]
    fn step_ahead(&self) -> Spot {
        let frame = &self.context.frame;
        match self.world.roster[frame.get(SELF)].spot {
            Spot::NOWHERE => Spot::NOWHERE,
            here => self.rules.map.layout.step(here, frame.facing),
        }
    }

    #[inline(always)]
    pub fn test(&mut self, test: &Test) -> bool {
        match test {
            Test::Compare(how, a, b) => how.holds(self.number(a), self.number(b)),
            _ => self.lend().compound_test(test),
        }
    }

    fn compound_test(&mut self, test: &Test) -> bool {
        let roster = &self.world.roster;
        match test {
            Test::Compare(..) => self.test(test),
            Test::Const(holds) => *holds,
            Test::Not(inner) => !self.test(inner),
            Test::All(tests) => tests.iter().all(|test| self.test(test)),
            Test::Any(tests) => tests.iter().any(|test| self.test(test)),
            Test::Alive(who) => roster[self.who(who)].alive,
            Test::Exists(group) => self.count(group) > 0,
            Test::Is(who, kinds) => {
                let slot = self.who(who);
                slot != NOBODY && kinds.has(roster[slot].kind)
            }
            Test::Same(a, b) => self.who(a) == self.who(b),
            Test::At(point, place) => self.is_at(point, place),
            Test::Beside(point, place) => self.is_beside(point, place),
            Test::Free(point) => {
                let spot = self.point(point);
                self.is_free(spot)
            }
        }
    }

    #[inline(always)]
    pub fn who(&mut self, who: &Who) -> Slot {
        match who {
            Who::Fixed(slot) => *slot,
            Who::Local(local) => self.context.frame.get(*local),
            Who::Chosen(chosen) => self.lend().choose_member(&chosen.0, &chosen.1),
        }
    }

    #[inline(always)]
    pub fn point(&mut self, point: &Point) -> Spot {
        self.locate(point).0
    }

    /// A point's square, and the creature that it is the square of, or nobody.
    #[inline(always)]
    fn locate(&mut self, point: &Point) -> (Spot, Slot) {
        match point {
            Point::Of(who) => {
                let slot = self.who(who);
                (self.world.roster[slot].spot, slot)
            }
            _ => (self.lend().square(point), NOBODY),
        }
    }

    fn square(&mut self, point: &Point) -> Spot {
        let (map, frame) = (&self.rules.map, &self.context.frame);
        match point {
            Point::Of(_) => self.point(point),
            Point::Fixed(spot) => *spot,
            Point::Local(local) => Spot(frame.get(*local)),
            Point::Ahead => match self.step_ahead() {
                ahead if map.terrain[ahead] == Map::EDGE => Spot::NOWHERE,
                ahead => ahead,
            },
            Point::RowAndCol(both) => {
                let (row, col) = self.pair(both);
                map.layout.spot_at(row, col)
            }
            Point::Nearest(ends) => {
                let (from, subject) = self.locate(&ends.0);
                self.nearest_square(from, subject, &ends.1)
            }
        }
    }

    pub(super) fn identity(&self, slot: Slot) -> Identity<'r> {
        self.world.identity(self.rules, slot)
    }

    /// The creature in `slot`, unless that is nobody.
    pub(super) fn somebody(&self, slot: Slot) -> Option<Identity<'r>> {
        (slot != NOBODY).then(|| self.identity(slot))
    }

    /// Tells the observer, and builds the event only if it listens.
    #[inline(always)]
    pub(super) fn report(&mut self, event: impl FnOnce(&Self) -> Event<'r>) {
        if self.context.observer.is_listening() && self.context.trouble.is_none() {
            let event = event(self);
            self.context.observer.observe(event);
        }
    }
}
