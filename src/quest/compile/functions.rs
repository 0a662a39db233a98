//! The functions that an expression can call.

use super::expression::Term;
use super::value::{Value, arithmetic, narrow};
use super::{Compiler, collect_all};
use crate::quest::diagnostic::{Checked, Origin};
use crate::quest::model::*;
use crate::quest::syntax::{Expr, Word};

/// Each function's name, and the ways to call it.
const FUNCTIONS: [(&str, &str); 20] = [
    ("min", "min(a, b, ...)"),
    ("max", "max(a, b, ...)"),
    ("abs", "abs(number)"),
    ("mod", "mod(number, divisor)"),
    ("if", "if(condition, then, otherwise)"),
    ("roll", "roll(dice, sides)"),
    ("random", "random(least, most) or random(group)"),
    ("alive", "alive(creature or group)"),
    ("is", "is(creature, kind or tag)"),
    ("count", "count(group or place)"),
    ("sum", "sum(group, number)"),
    ("lowest", "lowest(group, number)"),
    ("highest", "highest(group, number)"),
    ("nearest", "nearest(target) or nearest(from, target)"),
    ("distance", "distance(target) or distance(from, target)"),
    ("at", "at(place) or at(who, place)"),
    ("beside", "beside(place) or beside(who, place)"),
    ("free", "free(square)"),
    ("square", "square(row, column)"),
    ("around", "around(place)"),
];

impl Compiler<'_> {
    pub fn call(&mut self, call: Term<'_>, name: &Word, arguments: &[Expr]) -> Checked<Value> {
        let origin = call.string.part(name.span.clone());
        let name = name.text.as_str();
        let Some((_, usage)) = FUNCTIONS.iter().find(|(known, _)| *known == name) else {
            let problem = origin.problem(format!("there is no function `{name}`"));
            let known = FUNCTIONS.map(|(known, _)| known);
            return Err(self.reporter.unknown(problem, name, known));
        };
        let arguments: Vec<Term<'_>> = arguments.iter().map(|expr| call.to(expr)).collect();
        match (name, &arguments[..]) {
            ("min", [_, _, ..]) => self.fold(Operator::Min, &arguments),
            ("max", [_, _, ..]) => self.fold(Operator::Max, &arguments),
            ("mod", [_, _]) => self.fold(Operator::Modulo, &arguments),
            ("abs", &[number]) => {
                let size = arithmetic(Operator::Gap, self.number(number)?, Number::Const(0));
                Ok(Value::Number(size))
            }
            ("if", &[test, then, otherwise]) => {
                let (test, numbers) = (self.test(test), self.pair(then, otherwise));
                Ok(Value::Number(match (test?, numbers?) {
                    (Test::Const(true), [number, _]) | (Test::Const(false), [_, number]) => number,
                    (test, numbers) => Number::If(Box::new(test), Box::new(numbers)),
                }))
            }
            ("roll", &[count, sides]) => {
                let [count, sides] = self.pair(count, sides)?;
                self.dice(count, sides, &call.origin())
            }
            ("random", &[least, most]) => self.between(call, least, most),
            ("random", &[group]) => {
                self.check_dice_allowed(&call.origin())?;
                let members = self.value(group)?;
                if let Value::Place(_) = members {
                    let problem = (group.origin()).problem("`random` chooses no square of a place");
                    let help = "write square(random(0, 2), random(0, 4)); `start`, `spawn` and \
                        `teleport` take the place itself, and choose at random";
                    return self.reporter.fail(problem.help(help));
                }
                Ok(chosen(
                    Selection::Random,
                    self.as_group(members, &group.origin())?,
                ))
            }
            ("alive", &[who]) => match self.value(who)? {
                Value::Creature(who, _) => Ok(Value::Test(Test::Alive(who))),
                Value::Group(group) => Ok(Value::Test(Test::Exists(group))),
                found => self.mismatch(&found, "a creature or a group", &who.origin()),
            },
            ("is", &[who, kinds]) => {
                let (who, group) = (self.creature(who), self.group(kinds)?);
                if group.filter.is_some() {
                    return self.fail(&kinds.origin(), "`is` takes a kind or tag without `where`");
                }
                Ok(Value::Test(Test::Is(who?.0, group.kinds)))
            }
            ("count", &[what]) => Ok(Value::Number(match self.value(what)? {
                Value::Place(place) => Number::CountSquares(Box::new(place)),
                group => Number::Count(self.as_group(group, &what.origin())?),
            })),
            ("sum" | "lowest" | "highest", &[group, number]) => {
                let group = self.group(group)?;
                let number = self.with_member(&group, |this| this.number(number))?;
                Ok(match name {
                    "sum" => Value::Number(Number::Sum(group, Box::new(number))),
                    "lowest" => chosen(Selection::Lowest(number), group),
                    _ => chosen(Selection::Highest(number), group),
                })
            }
            ("nearest" | "distance" | "at" | "beside", &[ref subject @ .., target])
                if subject.len() <= 1 =>
            {
                let (subject, subject_origin) = match subject {
                    &[subject] => (self.value(subject), subject.origin()),
                    _ => {
                        let need = format!("`{name}` with one argument starts from `self`");
                        (self.me(&call.origin(), &need), call.origin())
                    }
                };
                let target_value = self.value(target)?;
                if let "at" | "beside" = name {
                    let place = self.as_place(target_value, &target.origin())?;
                    let test =
                        self.position_test(name == "at", subject?, &subject_origin, place)?;
                    return Ok(Value::Test(test));
                }
                let from = self.as_point(subject?, &subject_origin)?;
                let is_creatures = matches!(
                    target_value,
                    Value::Group(_) | Value::Creature(Who::Fixed(_), _)
                );
                if name == "nearest" && is_creatures {
                    let group = self.as_group(target_value, &target.origin())?;
                    self.reads.moves |= group.kinds;
                    return Ok(chosen(Selection::Nearest(from), group));
                }
                let pair = Box::new((from, self.as_place(target_value, &target.origin())?));
                Ok(match name {
                    "nearest" => Value::Square(Point::Nearest(pair)),
                    _ => Value::Number(Number::Distance(pair)),
                })
            }
            ("free", &[square]) => {
                self.reads.terrain = true;
                self.reads.lives |= self.all_kinds();
                self.reads.moves |= self.all_kinds();
                Ok(Value::Test(Test::Free(self.point(square)?)))
            }
            ("square", &[row, col]) => {
                let [row, col] = self.pair(row, col)?;
                self.square(row, col, &call.origin()).map(Value::Square)
            }
            ("around", &[place]) => Ok(Value::Place(Place::Around(Box::new(self.place(place)?)))),
            _ => self.fail(&call.origin(), format!("`{name}` is written {usage}")),
        }
    }

    fn pair(&mut self, first: Term<'_>, second: Term<'_>) -> Checked<[Number; 2]> {
        let (first, second) = (self.number(first), self.number(second));
        Ok([first?, second?])
    }

    fn fold(&mut self, operator: Operator, arguments: &[Term<'_>]) -> Checked<Value> {
        let mut numbers = collect_all(arguments.iter().map(|&term| self.number(term)))?;
        let first = numbers.remove(0);
        let fold = |a, b| arithmetic(operator, a, b);
        Ok(Value::Number(numbers.into_iter().fold(first, fold)))
    }

    fn between(&mut self, call: Term<'_>, least: Term<'_>, most: Term<'_>) -> Checked<Value> {
        self.check_dice_allowed(&call.origin())?;
        match self.pair(least, most)? {
            [Number::Const(least), Number::Const(most)] if least > most => {
                let message = format!("there is no number from {least} up to {most}");
                self.refuse(call.origin().problem(message))
            }
            ends => Ok(Value::Number(Number::Between(Box::new(ends)))),
        }
    }

    /// `at` or `beside`. Of a group, it asks whether any member is so.
    fn position_test(
        &mut self,
        is_at: bool,
        subject: Value,
        origin: &Origin,
        place: Place,
    ) -> Checked<Test> {
        let point = match (subject, &place) {
            (Value::Group(group), _) => {
                let member = Value::Creature(Who::Local(group.it), group.kinds);
                let test = self.position_test(is_at, member, origin, place)?;
                return Ok(Test::Exists(narrow(group, test)));
            }
            (Value::Creature(who, kinds), Place::Zone(zone)) if is_at => {
                let crossings = &mut self.reads.crossings;
                match crossings.iter_mut().find(|(_, known)| known == zone) {
                    Some((watched, _)) => *watched |= kinds,
                    None => crossings.push((kinds, *zone)),
                }
                Point::Of(who)
            }
            (subject, _) => self.as_point(subject, origin)?,
        };
        let test = if is_at { Test::At } else { Test::Beside };
        Ok(test(point, place))
    }
}

fn chosen(selection: Selection, group: Group) -> Value {
    let kinds = group.kinds;
    Value::Creature(Who::Chosen(Box::new((selection, group))), kinds)
}
