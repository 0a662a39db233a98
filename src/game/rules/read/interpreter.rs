//! The loop that runs all code.

use super::reader::Reader;
use crate::game::chance::Chance;
use crate::game::event::Observer;
use crate::game::rules::code::{Code, Effect, Expression, Label, Op, Register};
use crate::game::rules::context::Step;
use crate::quest::model::{NOBODY, Operator, Slot};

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

    /// The quick operations are done in the loop itself, and the others by a call.
    #[inline(always)]
    fn interpret<'c>(&mut self, code: &'c Code, label: &mut Label) -> Step<Option<&'c Effect>> {
        while let Some(node) = code.node(*label) {
            self.context.count(1);
            let (world, layout) = (self.world(), &self.program.layout);
            let (roster, registers) = (&world.roster, &self.context.registers);
            let (get, slot) = (|from| registers[from], |from| registers[from] as Slot);
            // Each operation has a branch of its own, which a processor can learn to guess.
            macro_rules! ask {
                ($holds:expr) => {
                    if $holds {
                        *label = node.yes;
                        continue;
                    }
                };
            }
            macro_rules! value {
                ($value:expr) => {{
                    let value = $value as i32;
                    self.context.registers[node.to] = value;
                    ask!(node.span.has(value))
                }};
            }
            match node.op {
                Op::Const(value) => value!(value),
                Op::Copy(from) => value!(get(from)),
                Op::Counter(counter) => value!(world.counters[usize::from(counter)]),
                Op::Stat(who, stat) => value!(roster.stats.get(slot(who), stat)),
                Op::FixedStat(place) => value!(roster.stats.at(place)),
                Op::Turn => value!(world.turn),
                Op::Add(a, b) => value!(self.calculate(Operator::Add, a, b)?),
                Op::Subtract(a, b) => value!(self.calculate(Operator::Subtract, a, b)?),
                Op::Multiply(a, b) => value!(self.calculate(Operator::Multiply, a, b)?),
                Op::Min(a, b) => value!(get(a).min(get(b))),
                Op::Max(a, b) => value!(get(a).max(get(b))),
                Op::Arithmetic(operator, a, b) => value!(self.calculate(operator, a, b)?),
                Op::Equal(a, b) => ask!(get(a) == get(b)),
                Op::Less(a, b) => ask!(get(a) < get(b)),
                Op::Nested(inner) => value!(self.lend().evaluate_apart(inner)?),
                Op::Holds(condition) => ask!(self.holds(condition)?),
                Op::Repeats(times) => value!(self.spend_on_repeats(get(times))?),
                Op::CountDown(left) => value!(self.count_down(get(left))?),

                Op::Dice(count, sides) => value!(self.roll_dice(get(count), get(sides))?),
                Op::Between(least, most) => value!(self.roll_between(get(least), get(most))?),
                Op::Chance(ref odds) => ask!(self.comes_up(odds.0, odds.1)),
                Op::Ratio(top, bottom) => ask!(self.ratio_comes_up(get(top), get(bottom))?),

                Op::Alive(who) => ask!(roster[slot(who)].alive),
                Op::Is(who, kinds) => {
                    ask!(slot(who) != NOBODY && kinds.has(roster[slot(who)].kind))
                }
                Op::AnyAlive(kinds) => ask!(!roster.present(kinds).is_empty()),
                Op::Population(kinds) => value!(roster.population(kinds)),
                Op::NextMember { place, it, kinds } => ask!(self.next_member(kinds, place, it)?),
                Op::Remember(who) => ask!(self.remember(slot(who))),
                Op::PickRemembered(count) => value!(self.lend().pick_remembered(count)),
                Op::NearestMember(from, ref group) => {
                    value!(self.lend().nearest_member(from, group)?)
                }

                Op::Square(point) => value!(self.spot(point).0),
                Op::Ahead => value!(self.ahead().0),
                Op::RowAndCol(row, col) => value!(layout.spot_at(get(row), get(col)).0),
                Op::Row(point) => value!(layout.row_and_col(self.spot(point)).0.max(-1)),
                Op::Col(point) => value!(layout.row_and_col(self.spot(point)).1),
                Op::Free(point) => ask!(self.is_free(self.spot(point))),
                Op::FreeAhead => ask!(self.is_free(self.step_ahead())),
                Op::AtPoint(a, b) => {
                    ask!(self.spot(a).is_somewhere() && self.spot(a) == self.spot(b))
                }
                Op::AtZone(point, zone) => ask!(self.is_in_zone(self.spot(point), zone)),
                Op::At(point, ref place) => ask!(self.is_at(point, place)?),
                Op::BesidePoint(a, b) => ask!(layout.are_beside(self.spot(a), self.spot(b))),
                Op::Beside(point, ref place) => ask!(self.lend().is_beside(point, place)?),
                Op::DistanceToPoint(a, b) => value!(layout.distance(self.spot(a), self.spot(b))),
                Op::Distance(from, ref place) => {
                    value!(
                        layout.distance(self.spot(from), self.lend().nearest_square(from, place)?)
                    )
                }
                Op::NearestSquare(from, ref place) => {
                    value!(self.lend().nearest_square(from, place)?.0)
                }
                Op::CountTerrain(terrain) => value!(world.ground.count(terrain)),
                Op::CountSquares(ref place) => value!(self.lend().count_squares(place)?),

                Op::Aim(choice) => ask!(self.aim_if_possible(choice)),
                Op::ListChoices(ref variants) => ask!(self.lend().list_choices(variants)),
                Op::AimNext => value!(self.aim_at_next()),
                Op::AimFirstStep(ref walk) => value!(self.lend().aim_at_first_step(walk)?),
                Op::AimNextStep(ref walk) => value!(self.lend().aim_at_next_step(walk)),

                Op::Do(ref effect) => {
                    *label = node.yes;
                    return Ok(Some(effect));
                }
            }
            // This keeps each a branch, so that the next node need not wait for this one's answer.
            std::hint::black_box(());
            *label = node.no;
        }
        Ok(None)
    }

    #[inline(always)]
    fn calculate(&mut self, operator: Operator, a: Register, b: Register) -> Step<i32> {
        let (a, b) = (self.context.registers[a], self.context.registers[b]);
        self.context.calculate(operator, a, b)
    }

    #[inline(always)]
    fn spend_on_repeats(&mut self, times: i32) -> Step<i32> {
        self.context.spend(times.max(0) as u64).map(|()| times)
    }

    #[inline(always)]
    fn count_down(&mut self, left: i32) -> Step<i32> {
        self.context.spend(0).map(|()| left - 1)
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
}
