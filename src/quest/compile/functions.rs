//! The functions that an expression can call.

use super::expression::Term;
use super::value::{Value, arithmetic, narrow};
use super::words::Words;
use super::{Compiler, collect_all};
use crate::quest::diagnostic::{Checked, Origin};
use crate::quest::model::*;
use crate::quest::syntax::{Expr, Form, Infix, Word};

/// What a call means.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::quest) enum Function {
    Min,
    Max,
    Abs,
    Mod,
    If,
    Roll,
    Random,
    Draw,
    Alive,
    Is,
    Count,
    Sum,
    Lowest,
    Highest,
    Nearest,
    Distance,
    At,
    Beside,
    Free,
    Square,
    Around,
    Sees,
    Faces,
    Between,
    Walk,
}

/// Each function's name, the ways to call it, and its description.
#[rustfmt::skip]
pub(in crate::quest) const FUNCTIONS: [(Function, &str, &str, &str); 25] = [
    (Function::Min, "min", "min(a, b, ...)", "The least of these numbers."),
    (Function::Max, "max", "max(a, b, ...)", "The greatest of these numbers."),
    (Function::Abs, "abs", "abs(number)", "The size of a number, without its sign."),
    (Function::Mod, "mod", "mod(number, divisor)", "The remainder, with the divisor's sign."),
    (Function::If, "if", "if(condition, then, otherwise)", "One of two numbers, by whether the condition holds. Only that one is worked out."),
    (Function::Roll, "roll", "roll(dice, sides)", "The total of dice whose number or size is worked out."),
    (Function::Random, "random", "random(least, most) or random(group, place, list or deck)", "A number at random, both ends included, or one member, square, entry or card at random."),
    (Function::Draw, "draw", "draw(deck)", "Takes a card out of a deck, at random. An empty deck is shuffled first."),
    (Function::Alive, "alive", "alive(creature or group)", "Whether a creature, or any of a group, is on the board."),
    (Function::Is, "is", "is(creature, kind or tag)", "Whether a creature is of this kind or tag."),
    (Function::Count, "count", "count(group, place, list or deck)", "How many members, squares or entries it has, how many cards are left, or, as in count(5d6 >= 5), how many dice succeed."),
    (Function::Sum, "sum", "sum(group, number)", "The total of a number over the members, each as `it`."),
    (Function::Lowest, "lowest", "lowest(group, number)", "The member, as `it`, for which the number is least."),
    (Function::Highest, "highest", "highest(group, number)", "The member, as `it`, for which the number is greatest."),
    (Function::Nearest, "nearest", "nearest(target) or nearest(from, target)", "The member of a group, or the square of a place, at the least distance."),
    (Function::Distance, "distance", "distance(target) or distance(from, target)", "The steps to the nearest of the target, were nothing in the way."),
    (Function::At, "at", "at(place) or at(who, place)", "Whether `self`, or `who`, is on a square of the place."),
    (Function::Beside, "beside", "beside(place) or beside(who, place)", "Whether a square of the place is one step from `self`, or from `who`."),
    (Function::Faces, "faces", "faces(target) or faces(who, target)", "Whether a creature or square lies in the quarter that `self`, or `who`, is facing."),
    (Function::Free, "free", "free(square)", "Whether the square is on the map, does not block, and holds no solid creature."),
    (Function::Square, "square", "square(row, column)", "The square in this row and column, counted from 0."),
    (Function::Around, "around", "around(place)", "The squares beside a place and not in it, walls included."),
    (Function::Sees, "sees", "sees(target) or sees(from, target)", "Whether any of the target is in sight of `self`, or of `from`."),
    (Function::Between, "between", "between(a, b)", "The squares on the line between two creatures or squares, without its ends."),
    (Function::Walk, "walk", "walk(target) or walk(from, target)", "The steps of the shortest walk to the target, round walls."),
];

impl Compiler<'_> {
    pub fn call(&mut self, call: Term<'_>, name: &Word, arguments: &[Expr]) -> Checked<Value> {
        use Function::*;
        let origin = call.string.part(name.span.clone());
        let name = name.text.as_str();
        let Some(&(function, _, usage, _)) = FUNCTIONS.iter().find(|(_, known, ..)| *known == name)
        else {
            let problem = origin.problem(format!("there is no function `{name}`"));
            if let Some(help) = instead_of(name) {
                return self.reporter.fail(problem.help(help));
            }
            let known = FUNCTIONS.map(|(_, known, ..)| known);
            return Err(self.reporter.unknown(problem, name, known));
        };
        let arguments: Vec<Term<'_>> = arguments.iter().map(|expr| call.to(expr)).collect();
        match (function, &arguments[..]) {
            (Min, [_, _, ..]) => self.fold(Operator::Min, &arguments),
            (Max, [_, _, ..]) => self.fold(Operator::Max, &arguments),
            (Mod, [_, _]) => self.fold(Operator::Modulo, &arguments),
            (Abs, &[number]) => {
                let size = arithmetic(Operator::Gap, self.number(number)?, Number::Const(0));
                Ok(Value::Number(size))
            }
            (If, &[test, then, otherwise]) => {
                let (test, numbers) = (self.test(test), self.pair(then, otherwise));
                Ok(Value::Number(match (test?, numbers?) {
                    (Test::Const(true), [number, _]) | (Test::Const(false), [_, number]) => number,
                    (test, numbers) => Number::If(Box::new(test), Box::new(numbers)),
                }))
            }
            (Roll, &[count, sides]) => {
                let [count, sides] = self.pair(count, sides)?;
                self.dice(count, sides, &call.origin())
            }
            (Random, &[least, most]) => self.between(call, least, most),
            (Random, &[what]) => self
                .check_dice_allowed(&call.origin())
                .and_then(|()| self.one_of(what)),
            (Draw, &[_]) => self.drawn_card(call),
            (Alive, &[who]) => match self.value(who)? {
                Value::Creature(who, _) => Ok(Value::Test(Test::Alive(who))),
                Value::Group(group) => Ok(Value::Test(Test::Exists(group))),
                found => self.mismatch(&found, "a creature or a group", &who.origin()),
            },
            (Is, &[who, kinds]) => {
                let (who, group) = (self.creature(who), self.group(kinds)?);
                if group.filter.is_some() {
                    return self.fail(&kinds.origin(), "`is` takes a kind or tag without `where`");
                }
                Ok(Value::Test(Test::Is(who?.0, group.kinds)))
            }
            (Count, &[what]) => self.size_of(what).map(Value::Number),
            (Sum | Lowest | Highest, &[group, number]) => {
                let group = self.group(group)?;
                let number = self.with_member(&group, |this| this.number(number))?;
                Ok(match function {
                    Sum => Value::Number(Number::Sum(group, Box::new(number))),
                    Lowest => chosen(Selection::Lowest(number, self.ties()), group),
                    _ => chosen(Selection::Highest(number, self.ties()), group),
                })
            }
            (Nearest | Distance | Walk | At | Beside | Sees, &[ref subject @ .., target])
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
                if let At | Beside | Sees = function {
                    let place = self.as_place(target_value, &target.origin())?;
                    let test = match function {
                        At => Test::At,
                        Beside => Test::Beside,
                        _ => Test::Sees,
                    };
                    let test = self.position_test(test, subject?, &subject_origin, place)?;
                    return Ok(Value::Test(test));
                }
                let from = self.as_point(subject?, &subject_origin)?;
                let is_creatures = matches!(
                    target_value,
                    Value::Group(_) | Value::Creature(Who::Fixed(_), _)
                );
                if function == Nearest && is_creatures {
                    let group = self.as_group(target_value, &target.origin())?;
                    return Ok(chosen(Selection::Nearest(from, self.ties()), group));
                }
                let pair = Box::new((from, self.as_place(target_value, &target.origin())?));
                Ok(match function {
                    Nearest => Value::Square(Point::Nearest(pair, self.ties())),
                    Walk => Value::Number(Number::Walk(pair)),
                    _ => Value::Number(Number::Distance(pair)),
                })
            }
            (Faces, &[ref who @ .., target]) if who.len() <= 1 => self
                .faces(call, who.first().copied(), target)
                .map(Value::Test),
            (Free, &[square]) => Ok(Value::Test(Test::Free(self.point(square)?))),
            (Square, &[row, col]) => {
                let [row, col] = self.pair(row, col)?;
                self.square(row, col, &call.origin()).map(Value::Square)
            }
            (Around, &[place]) => Ok(Value::Place(Place::Around(Box::new(self.place(place)?)))),
            (Between, &[a, b]) => {
                let (a, b) = (self.point(a), self.point(b));
                Ok(Value::Place(Place::Between(Box::new([a?, b?]))))
            }
            // Every function is named, so that a new one cannot go unhandled.
            (
                Min | Max | Abs | Mod | If | Roll | Random | Faces | Draw | Alive | Is | Count
                | Sum | Lowest | Highest | Nearest | Distance | At | Beside | Free | Square
                | Around | Sees | Between | Walk,
                _,
            ) => self.fail(&call.origin(), format!("`{name}` is written {usage}")),
        }
    }

    /// How a tie is settled here.
    pub fn ties(&self) -> Ties {
        (self.scope.no_dice_in).map_or(self.rules.ties, |_| Ties::First)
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

    fn one_of(&mut self, what: Term<'_>) -> Checked<Value> {
        if let Some(deck) = self.as_deck(what) {
            return Ok(Value::Worded(Number::Card(deck), Words::Deck(deck)));
        }
        if let Some((list, terms)) = self.as_list(what) {
            self.spend(terms)?;
            let place = Number::Between(Box::new([0, list.len() as i32 - 1].map(Number::Const)));
            return Ok(Value::Number(Number::Item(Box::new(place), list.to_vec())));
        }
        Ok(match self.value(what)? {
            Value::Place(place) => Value::Square(Point::Random(Box::new(place))),
            group => chosen(Selection::Random, self.as_group(group, &what.origin())?),
        })
    }

    fn size_of(&mut self, what: Term<'_>) -> Checked<Number> {
        if let Form::Binary(Infix::Compare(how), sides) = &what.expr.form {
            return self.successes(*how, what.to(&sides[0]), what.to(&sides[1]));
        }
        if let Some(deck) = self.as_deck(what) {
            return Ok(Number::CardsLeft(deck));
        }
        if let Some((list, _)) = self.as_list(what) {
            return Ok(Number::Const(list.len() as i32));
        }
        Ok(match self.value(what)? {
            Value::Place(place) => Number::CountSquares(Box::new(place)),
            group => Number::Count(self.as_group(group, &what.origin())?),
        })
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

    /// `at`, `beside` or `sees`. Of a group, it asks whether any member is so.
    fn position_test(
        &mut self,
        test: fn(Point, Place) -> Test,
        subject: Value,
        origin: &Origin,
        place: Place,
    ) -> Checked<Test> {
        let point = match subject {
            Value::Group(group) => {
                let member = Value::Creature(Who::Local(group.it), group.kinds);
                let test = self.position_test(test, member, origin, place)?;
                return Ok(Test::Exists(narrow(group, test)));
            }
            subject => self.as_point(subject, origin)?,
        };
        Ok(test(point, place))
    }
}

/// How to write what a function of other tools would give.
fn instead_of(name: &str) -> Option<&'static str> {
    Some(match name.to_lowercase().as_str() {
        "round" | "floor" | "ceil" | "ceiling" | "int" | "trunc" => {
            "numbers are whole, and a / b rounds down; to round up write (a + b - 1) / b, and to \
            the nearest (2 * a + b) / (2 * b)"
        }
        "clamp" => "write min(max(x, least), most)",
        "len" | "length" | "size" => "write count(...)",
        "all" | "every" => "write not alive(group where not ...)",
        "any" => "write alive(group where ...)",
        "d" => "for dice whose number or size is worked out, write roll(dice, sides)",
        _ => return None,
    })
}

fn chosen(selection: Selection, group: Group) -> Value {
    let kinds = group.kinds;
    Value::Creature(Who::Chosen(Box::new((selection, group))), kinds)
}
