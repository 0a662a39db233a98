//! The loop that runs all code.

use super::meeting::Site;
use super::reader::Reader;
use crate::game::chance::Chance;
use crate::game::event::Observer;
use crate::game::rules::code::{Amount, Check, Code, Effect, Expression, Label, Op, Register};
use crate::game::rules::context::Step;
use crate::quest::model::{Fraction, NOBODY, Operator, Slot};

impl<C: Chance, O: Observer> Reader<'_, C, O> {
    /// Runs code from `label` to its next effect, or to its end. The label is left at what follows
    /// the effect, or at the way out.
    #[inline(always)]
    pub(in crate::game::rules) fn run<'c>(
        &mut self,
        code: &'c Code,
        label: &mut Label,
    ) -> Step<Option<&'c Effect>> {
        (self.interpret(code, label)).map_err(|_| self.context.blame(code.source(*label)))
    }

    /// What is quick is done in the loop itself, and the rest by a call.
    #[inline(always)]
    fn interpret<'c>(&mut self, code: &'c Code, label: &mut Label) -> Step<Option<&'c Effect>> {
        while let Some(node) = code.node(*label) {
            self.context.count(1 + node.ops.len() as u64);
            for (op, to) in &node.ops {
                self.context.registers[*to] = self.operate(op)?;
            }
            if let Check::CountDown(_) = node.check {
                self.meet_others(Site::Repeat(*label))?;
            }
            let mut effect = None;
            let holds = self.check(&node.check, &mut effect)?;
            *label = node.yes;
            if effect.is_some() {
                return Ok(effect);
            }
            if !holds {
                // This keeps it a branch, so that the next node need not wait for the answer.
                std::hint::black_box(());
                *label = node.no;
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn operate(&mut self, op: &Op) -> Step<i32> {
        let (world, layout) = (self.world(), &self.program.layout);
        let (roster, registers) = (&world.roster, &self.context.registers);
        let (get, slot) = (|from| registers[from], |from| registers[from] as Slot);
        Ok(match *op {
            Op::Const(value) => value,
            Op::Copy(from) => get(from),
            Op::Counter(counter) => world.counters[usize::from(counter)],
            Op::Stat(who, stat) => roster.stats.get(slot(who), stat),
            Op::FixedStat(place) => roster.stats.at(place),
            Op::Turn => world.turn as i32,
            Op::Add(a, b) => self.calculate(Operator::Add, a, b)?,
            Op::Subtract(a, b) => self.calculate(Operator::Subtract, a, b)?,
            Op::Multiply(a, b) => self.calculate(Operator::Multiply, a, b)?,
            Op::Divide(a, b) => self.calculate(Operator::Divide, a, b)?,
            Op::Min(a, b) => get(a).min(get(b)),
            Op::Max(a, b) => get(a).max(get(b)),
            Op::Arithmetic(operator, a, b) => self.calculate(operator, a, b)?,
            Op::Nested(inner) => self.lend().evaluate_apart(inner)?,
            Op::Dice(count, sides) => self.roll_dice(get(count), get(sides))?,
            Op::Pool(count, ref pool) => self.lend().roll_pool(count, **pool)?,
            Op::Successes(how, parts) => self.lend().count_successes(how, parts)?,
            Op::Weighted(ref weights) => self.lend().pick_by_weight(weights)?,
            Op::Item(place, ref list) => self.lend().item(place, list)?,
            Op::Card(deck) => self.lend().pick_card(deck).value,
            Op::CardsLeft(deck) => self.lend().cards_left(deck),
            Op::Between(least, most) => self.roll_between(get(least), get(most))?,

            Op::Population(kinds) => roster.population(kinds) as i32,
            Op::Remember(who, count) => self.remember(slot(who), get(count)),
            Op::PickRemembered(count) => self.lend().pick_remembered(count) as i32,
            Op::Forget(count) => self.forget(get(count)),
            Op::AnyNearestMember(from, ref group) => {
                self.lend().any_nearest_member(from, group)? as i32
            }
            Op::NearestMember(from, ref group) => self.lend().nearest_member(from, group)? as i32,

            Op::Square(point) => self.spot(point).0 as i32,
            Op::There => self.context.aim.spot().0 as i32,
            Op::Ahead => self.ahead(self.context.aim.facing()).0 as i32,
            Op::Faced(stat) => self.ahead(self.facing(Register::SELF, stat)).0 as i32,
            Op::Toward(who, stat, target) => self.lend().facing_toward(who, stat, target),
            Op::Aim => layout.place_in_compass(self.context.aim.facing()),
            Op::RowAndCol(row, col) => layout.spot_at(get(row), get(col)).0 as i32,
            Op::Row(point) => layout.row_and_col(self.spot(point)).0.max(-1),
            Op::Col(point) => layout.row_and_col(self.spot(point)).1,
            Op::DistanceToPoint(a, b) => layout.distance(self.spot(a), self.spot(b)),
            Op::Distance(from, ref place) => {
                layout.distance(self.spot(from), self.lend().nearest_square(from, place)?)
            }
            Op::Walk(from, ref place) => self.lend().walk_length(from, place)?,
            Op::NearestSquare(from, ref place) => self.lend().nearest_square(from, place)?.0 as i32,
            Op::RandomSquare(ref place) => self.lend().random_square(place)?.0 as i32,
            Op::RememberSquares(ref place) => self.lend().remember_squares(place)?,
            Op::AnyNearestSquare(from, ref place) => {
                self.lend().any_nearest_square(from, place)?.0 as i32
            }
            Op::CountTerrain(terrain) => world.ground.count(terrain),
            Op::CountSquares(ref place) => self.lend().count_squares(place)?,
        })
    }

    #[inline(always)]
    fn check<'c>(&mut self, check: &'c Check, to_do: &mut Option<&'c Effect>) -> Step<bool> {
        let (world, layout) = (self.world(), &self.program.layout);
        let (roster, registers) = (&world.roster, &self.context.registers);
        let (get, slot) = (|from| registers[from], |from| registers[from] as Slot);
        Ok(match *check {
            Check::Always => true,
            Check::Do(ref effect) => to_do.replace(effect).is_none(),
            Check::Holds(condition) => self.holds(condition)?,
            Check::Within(number, span) => span.has(get(number)),
            Check::CounterWithin(counter, span) => span.has(world.counters[usize::from(counter)]),
            Check::StatWithin(who, stat, span) => span.has(roster.stats.get(slot(who), stat)),
            Check::FixedStatWithin(place, span) => span.has(roster.stats.at(place)),
            Check::Equal(a, b) => get(a) == get(b),
            Check::Less(a, b) => get(a) < get(b),
            Check::Chance(ref odds) => self.comes_up(odds.0, odds.1),
            Check::Ratio(top, bottom) => self.ratio_comes_up(get(top), get(bottom))?,

            Check::Repeat { times, left } => self.repeat(left, get(times), get(times).max(0))?,
            Check::CountDown(left) => self.repeat(left, get(left) - 1, 0)?,
            Check::NextMember { place, it, kinds } => self.next_member(kinds, place, it)?,

            Check::Alive(who) => roster[slot(who)].alive,
            Check::Is(who, kinds) => slot(who) != NOBODY && kinds.has(roster[slot(who)].kind),
            Check::AnyAlive(kinds) => !roster.present(kinds).is_empty(),
            Check::Free(point) => self.is_free(self.spot(point)),
            Check::FreeAhead => self.is_free_ahead(),
            Check::FreeStep(facing) => self.lend().is_free_step(facing),
            Check::Faces(who, stat, target) => self.lend().faces(who, stat, target),
            Check::Sees(from, ref place) => self.lend().sees(from, place)?,
            Check::AtPoint(a, b) => self.spot(a).is_somewhere() && self.spot(a) == self.spot(b),
            Check::AtZone(point, zone) => self.is_in_zone(self.spot(point), zone),
            Check::At(point, ref place) => self.is_at(point, place)?,
            Check::BesidePoint(a, b) => layout.are_beside(self.spot(a), self.spot(b)),
            Check::Beside(point, ref place) => self.lend().is_beside(point, place)?,

            Check::Aim(choice) => self.aim_if_possible(choice),
            Check::AimFirst(ref variants) => self.lend().aim_at_first(variants),
            Check::AimNext => self.lend().aim_at_next(),
            Check::AimFirstStep(ref walk) => self.lend().aim_at_first_step(walk)?,
            Check::AimFirstStepOfDetour(ref walk) => {
                self.lend().aim_at_first_step_of_detour(walk)?
            }
            Check::AimNextStep(ref walk) => self.lend().aim_at_next_step(walk),
            Check::IsAction(action) => self.context.aim.action() == action as usize,
        })
    }

    #[inline(always)]
    fn calculate(&mut self, operator: Operator, a: Register, b: Register) -> Step<i32> {
        let (a, b) = (self.context.registers[a], self.context.registers[b]);
        self.context.calculate(operator, a, b)
    }

    #[inline(always)]
    fn repeat(&mut self, counter: Register, left: i32, work: i32) -> Step<bool> {
        self.context.registers[counter] = left;
        self.context.spend(work as u64).map(|()| left > 0)
    }

    #[cold]
    fn evaluate_apart(&mut self, expression: Expression) -> Step<i32> {
        let outer = self.context.registers.clone();
        let value = self.evaluate(expression);
        self.context.registers = outer;
        value
    }

    /// Runs code that has no effects, and returns its way out.
    #[inline(always)]
    pub(in crate::game) fn look(&mut self, start: Label) -> Step<Label> {
        if start.is_exit() {
            return Ok(start);
        }
        self.lend().look_further(start)
    }

    #[inline(never)]
    fn look_further(mut self, mut label: Label) -> Step<Label> {
        self.run(&self.program.code, &mut label).map(|_| label)
    }

    #[inline(always)]
    pub(in crate::game) fn holds(&mut self, condition: Label) -> Step<bool> {
        Ok(self.look(condition)? == Label::YES)
    }

    #[inline(always)]
    pub(in crate::game) fn evaluate(&mut self, expression: Expression) -> Step<i32> {
        self.look(expression.start)?;
        Ok(self.context.registers[expression.result])
    }

    pub(in crate::game::rules) fn evaluate_exactly(&mut self, amount: &Amount) -> Step<Fraction> {
        match amount {
            Amount::Fixed(value) => Ok(*value),
            Amount::Whole(number) => Ok(i64::from(self.evaluate(*number)?).into()),
            Amount::Arithmetic(operator, both) => {
                let (a, b) = (
                    self.evaluate_exactly(&both[0])?,
                    self.evaluate_exactly(&both[1])?,
                );
                self.context.count(1);
                (operator.apply_exactly(a, b)).map_err(|error| self.context.fail(error.into()))
            }
            Amount::If(condition, branches) => {
                let branch = usize::from(!self.holds(*condition)?);
                self.evaluate_exactly(&branches[branch])
            }
        }
    }
}
