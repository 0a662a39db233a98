//! The signs that a number may have, as far as its expression tells.

use super::{Amount, Number, Operator, Rules, Variable};

/// Whether a number may be below 0, and whether it may be above. By default it is neither.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Signs {
    pub negative: bool,
    pub positive: bool,
}

impl Signs {
    const ANY: Self = Self::between(-1, 1);
    const NOT_NEGATIVE: Self = Self::between(0, 1);

    const fn between(least: i64, most: i64) -> Self {
        Self {
            negative: least < 0,
            positive: most > 0,
        }
    }

    pub fn or(self, other: Self) -> Self {
        Self {
            negative: self.negative || other.negative,
            positive: self.positive || other.positive,
        }
    }

    fn opposite(self) -> Self {
        Self {
            negative: self.positive,
            positive: self.negative,
        }
    }

    fn of_variable(variable: &Variable) -> Self {
        Self::between(variable.range.min.into(), variable.range.max.into())
    }

    fn of_result(operator: Operator, [a, b]: [Self; 2]) -> Self {
        let when = |holds: bool, signs: Self| if holds { signs } else { Self::default() };
        match operator {
            Operator::Add | Operator::Min | Operator::Max => a.or(b),
            Operator::Subtract => a.or(b.opposite()),
            Operator::Multiply | Operator::Divide => {
                when(b.positive, a).or(when(b.negative, a.opposite()))
            }
            Operator::Gap => Self::NOT_NEGATIVE,
            _ => Self::ANY,
        }
    }

    pub fn of_amount(rules: &Rules, amount: &Amount) -> Self {
        let each = |both: &[Amount; 2]| both.each_ref().map(|one| Self::of_amount(rules, one));
        match amount {
            Amount::Fixed(value) => Self::between(*value.numer(), *value.numer()),
            Amount::Whole(number) => Self::of_number(rules, number),
            Amount::Arithmetic(operator, both) => Self::of_result(*operator, each(both)),
            Amount::If(_, both) => each(both).into_iter().fold(Self::default(), Self::or),
        }
    }

    pub fn of_number(rules: &Rules, number: &Number) -> Self {
        let each = |both: &[Number; 2]| both.each_ref().map(|one| Self::of_number(rules, one));
        match number {
            &Number::Const(value) => Self::between(value.into(), value.into()),
            &Number::Counter(id) => Self::of_variable(&rules.counters[usize::from(id)].variable),
            &Number::Stat(_, stat) => (rules.kinds.iter())
                .filter_map(|kind| kind.variable(stat))
                .map(Self::of_variable)
                .fold(Self::default(), Self::or),
            Number::Arithmetic(operator, both) => Self::of_result(*operator, each(both)),
            Number::If(_, both) | Number::Between(both) => {
                each(both).into_iter().fold(Self::default(), Self::or)
            }
            Number::Turn
            | Number::Truth(_)
            | Number::Dice(_)
            | Number::Count(_)
            | Number::CountSquares(_) => Self::NOT_NEGATIVE,
            _ => Self::ANY,
        }
    }
}
