//! The types of value that an expression has, and what each can stand in for.

use super::Compiler;
use super::words::Words;
use crate::quest::diagnostic::{Checked, Origin};
use crate::quest::model::*;

/// A compiled expression of any type.
#[derive(Clone, Debug)]
pub(super) enum Value {
    Number(Number),
    /// A number whose values may have names.
    Worded(Number, Words),
    Test(Test),
    /// One creature, and the kinds that it may be.
    Creature(Who, KindSet),
    Square(Point),
    Group(Group),
    Place(Place),
}

impl Value {
    pub fn number(number: Number, words: Option<Words>) -> Self {
        match words {
            Some(words) => Self::Worded(number, words),
            None => Self::Number(number),
        }
    }

    pub fn words(&self) -> Option<Words> {
        match self {
            Self::Worded(_, words) => Some(*words),
            _ => None,
        }
    }

    pub fn sort(&self) -> &'static str {
        match self {
            Self::Number(_) | Self::Worded(..) => "a number",
            Self::Test(_) => "a condition",
            Self::Creature(..) => "one creature",
            Self::Square(_) => "one square",
            Self::Group(_) => "a group, which may have many members",
            Self::Place(_) => "a place, which may have many squares",
        }
    }
}

impl Compiler<'_> {
    pub fn mismatch<T>(&self, found: &Value, wanted: &str, origin: &Origin) -> Checked<T> {
        let problem = origin.problem(format!("{wanted} is needed, but this is {}", found.sort()));
        self.reporter.fail(match found {
            Value::Group(group) => {
                problem.help(match group.kinds.single().map(|k| self.draft(k)) {
                    Some(draft) if !draft.starts_on_board() && group.filter.is_none() => format!(
                        "`{}` is not on the map and has no `start`, so it names no one creature; \
                     of those that come later, choose one with nearest(...)",
                        draft.entry.key
                    ),
                    _ => "choose one with nearest(...), lowest(...) or random(...); \
                      or ask of all with alive(...), count(...) or sum(...)"
                        .into(),
                })
            }
            Value::Place(_) => problem
                .help("choose a square with nearest(...) or random(...), or ask with at(...) or beside(...)"),
            Value::Creature(..) => problem.help("read a stat, as in .health, or ask alive(...)"),
            _ => problem,
        })
    }

    pub fn as_number(&self, value: Value, origin: &Origin) -> Checked<Number> {
        match value {
            Value::Number(number) | Value::Worded(number, _) => Ok(number),
            Value::Test(Test::Const(holds)) => Ok(Number::Const(holds.into())),
            Value::Test(test) => Ok(Number::Truth(Box::new(test))),
            _ => self.mismatch(&value, "a number", origin),
        }
    }

    pub fn as_test(&self, value: Value, origin: &Origin) -> Checked<Test> {
        match value {
            Value::Test(test) => Ok(test),
            Value::Number(number) | Value::Worded(number, _) => {
                Ok(compare(Comparison::UNEQUAL, number, Number::Const(0)))
            }
            _ => self.mismatch(&value, "a condition", origin),
        }
    }

    pub fn as_creature(&self, value: Value, origin: &Origin) -> Checked<(Who, KindSet)> {
        match value {
            Value::Creature(who, kinds) => Ok((who, kinds)),
            _ => self.mismatch(&value, "one creature", origin),
        }
    }

    pub fn as_point(&self, value: Value, origin: &Origin) -> Checked<Point> {
        match value {
            Value::Square(point) => Ok(point),
            Value::Creature(who, _) => Ok(Point::Of(who)),
            _ => self.mismatch(&value, "one creature or square", origin),
        }
    }

    pub fn as_group(&self, value: Value, origin: &Origin) -> Checked<Group> {
        match value {
            Value::Group(group) => Ok(group),
            Value::Creature(Who::Fixed(_), kind) => self.group_of(kind, origin),
            _ => self.mismatch(&value, "a kind, a tag or a group", origin),
        }
    }

    pub fn as_place(&self, value: Value, origin: &Origin) -> Checked<Place> {
        match value {
            Value::Place(place) => Ok(place),
            Value::Group(group) => Ok(Place::Group(group)),
            Value::Square(_) | Value::Creature(..) => {
                self.as_point(value, origin).map(Place::Point)
            }
            _ => self.mismatch(
                &value,
                "a creature, group, square, region or terrain",
                origin,
            ),
        }
    }
}

// The constructors below work out at once whatever is already known.

/// A sum that has no answer is left for the game to meet, since an `if` may guard it.
pub(super) fn arithmetic(operator: Operator, a: Number, b: Number) -> Number {
    if let (Number::Const(a), Number::Const(b)) = (&a, &b)
        && let Ok(result) = operator.apply(*a, *b)
    {
        return Number::Const(result);
    }
    Number::Arithmetic(operator, Box::new([a, b]))
}

pub(super) fn compare(comparison: Comparison, a: Number, b: Number) -> Test {
    match (&a, &b) {
        (Number::Const(a), Number::Const(b)) => Test::Const(comparison.holds(*a, *b)),
        _ => Test::Compare(comparison, a, b),
    }
}

pub(super) fn not(test: Test) -> Test {
    match test {
        Test::Const(holds) => Test::Const(!holds),
        Test::Compare(comparison, a, b) => Test::Compare(comparison.opposite(), a, b),
        Test::Not(inner) => *inner,
        test => Test::Not(Box::new(test)),
    }
}

pub(super) fn and(a: Test, b: Test) -> Test {
    match (a, b) {
        (Test::Const(false), _) => Test::Const(false),
        (Test::Const(true), only) | (only, Test::Const(true)) => only,
        (Test::All(all), b) => Test::All(all.into_iter().chain([b]).collect()),
        (a, b) => Test::All(vec![a, b]),
    }
}

pub(super) fn or(a: Test, b: Test) -> Test {
    match (a, b) {
        (Test::Const(true), _) => Test::Const(true),
        (Test::Const(false), only) | (only, Test::Const(false)) => only,
        (Test::Any(any), b) => Test::Any(any.into_iter().chain([b]).collect()),
        (a, b) => Test::Any(vec![a, b]),
    }
}

/// The members of `group` that also pass `test`.
pub(super) fn narrow(group: Group, test: Test) -> Group {
    let filter = match group.filter {
        Some(earlier) => and(*earlier, test),
        None => test,
    };
    Group {
        filter: Some(Box::new(filter)),
        ..group
    }
}
