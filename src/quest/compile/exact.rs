//! Arithmetic without rounding, for chances and parameters.

use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, CheckedSub, ToPrimitive};

use super::Compiler;
use super::expression::Term;
use super::names::Meaning;
use crate::quest::diagnostic::{Checked, Reported};
use crate::quest::document::Node;
use crate::quest::model::{Likelihood, Number, Operator};
use crate::quest::syntax::{Form, Fraction, Infix};

impl Compiler<'_> {
    /// The value of `term`, if it is only numbers and parameters joined by `+ - * /`.
    pub fn exact(&mut self, term: Term<'_>) -> Checked<Option<Fraction>> {
        let (operator, a, b) = match &term.expr.form {
            Form::Literal(value) => return Ok(Some(*value)),
            Form::Name(name) => {
                return match self.meaning(name) {
                    Some(Meaning::Exact(value)) => Ok(Some(value)),
                    Some(Meaning::Broken) => Err(Reported),
                    _ => Ok(None),
                };
            }
            Form::Negative(inner) => {
                let inner = self.exact(term.to(inner))?;
                (Operator::Subtract, Some(Fraction::ZERO), inner)
            }
            Form::Binary(Infix::Arithmetic(operator), operands) => {
                let a = self.exact(term.to(&operands[0]))?;
                (*operator, a, self.exact(term.to(&operands[1]))?)
            }
            _ => return Ok(None),
        };
        let (Some(a), Some(b)) = (a, b) else {
            return Ok(None);
        };
        let result = match operator {
            Operator::Add => a.checked_add(&b),
            Operator::Subtract => a.checked_sub(&b),
            Operator::Multiply => a.checked_mul(&b),
            _ if b == Fraction::ZERO => {
                return self.refuse(term.origin().problem("division by zero"));
            }
            _ => a.checked_div(&b),
        };
        // The least `i64` has no negative, which reducing a fraction may need.
        match result.filter(|value| *value.numer() != i64::MIN) {
            Some(value) => Ok(Some(value)),
            None => self.fail(&term.origin(), "this needs more than 18 digits to be exact"),
        }
    }

    pub fn likelihood(&mut self, node: &Node) -> Checked<Likelihood> {
        self.with_term(node, |this, term| {
            if let Some(chance) = this.exact(term)? {
                return this.fixed_likelihood(chance, term);
            }
            if let Form::Binary(Infix::Arithmetic(Operator::Divide), operands) = &term.expr.form {
                let top = this.undivided(term.to(&operands[0]));
                let bottom = this.undivided(term.to(&operands[1]));
                return match (top?, bottom?) {
                    (Number::Const(top), Number::Const(bottom @ 1..)) => {
                        this.fixed_likelihood(Fraction::new(top.into(), bottom.into()), term)
                    }
                    (top, bottom) => Ok(Likelihood::Ratio(top, bottom)),
                };
            }
            if let Number::Const(whole) = this.undivided(term)? {
                return this.fixed_likelihood(i64::from(whole).into(), term);
            }
            let message = "a chance that changes as the game goes is written as one number over \
                another, as in \"self.luck / 20\"";
            this.refuse(term.origin().problem(message))
        })
    }

    /// A part of a chance. A division here would round down, and most likely to 0.
    fn undivided(&mut self, term: Term<'_>) -> Checked<Number> {
        let Some(division) = term.expr.division() else {
            return self.number(term);
        };
        let message = "this division would round down, inside a chance";
        let help = "write the whole chance as one number over another, as in \
            \"min(level, 10) / 10\" or \"if(hard, 1, 2) / 4\"";
        (self.reporter).fail(term.to(division).origin().problem(message).help(help))
    }

    fn fixed_likelihood(&self, chance: Fraction, term: Term<'_>) -> Checked<Likelihood> {
        if (Fraction::ZERO..=Fraction::ONE).contains(&chance) {
            let (top, bottom) = chance.into_raw();
            return Ok(Likelihood::Fixed(top as u64, bottom as u64));
        }
        let problem = term.origin().problem(format!(
            "a chance must be from 0 to 1 (such as 0.6, 60% or 3/5), but this is {}",
            decimal(chance)
        ));
        self.refuse(problem)
    }
}

/// For messages only.
pub(super) fn decimal(value: Fraction) -> f64 {
    let part = |whole: &i64| whole.to_f64().unwrap_or_default();
    part(value.numer()) / part(value.denom())
}
