//! Arithmetic without rounding, for chances, rewards and parameters.

use super::Compiler;
use super::expression::Term;
use super::names::Meaning;
use crate::quest::diagnostic::{Checked, Reported};
use crate::quest::document::Node;
use crate::quest::model::{Amount, Fraction, Likelihood, Number, Operator, decimal};
use crate::quest::syntax::{Form, Infix};

impl Compiler<'_> {
    /// The value of `term`, if it is only numbers and parameters joined by `+ - * /`.
    pub fn exact(&mut self, term: Term<'_>) -> Checked<Option<Fraction>> {
        self.unfolded(term, Self::written_exact)
    }

    fn written_exact(&mut self, term: Term<'_>) -> Checked<Option<Fraction>> {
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
        match operator.apply_exactly(a, b) {
            Ok(value) => Ok(Some(value)),
            Err(error) => self.refuse(term.origin().problem(error.to_string())),
        }
    }

    /// A number that may be a fraction, and may change as the game goes.
    pub fn amount(&mut self, term: Term<'_>) -> Checked<Amount> {
        self.unfolded(term, Self::written_amount)
    }

    fn written_amount(&mut self, term: Term<'_>) -> Checked<Amount> {
        if let Some(value) = self.exact(term)? {
            return Ok(Amount::Fixed(value));
        }
        let zero = Amount::Fixed(Fraction::ZERO);
        let (operator, first, rest) = match &term.expr.form {
            Form::Negative(inner) => (Operator::Subtract, Ok(zero), std::slice::from_ref(&**inner)),
            Form::Binary(Infix::Arithmetic(operator), operands) => (
                *operator,
                self.amount(term.to(&operands[0])),
                &operands[1..],
            ),
            Form::Call(name, arguments) => match (&*name.text, &arguments[..]) {
                ("abs", [_]) => (Operator::Gap, Ok(zero), &arguments[..]),
                ("min", [a, _, ..]) => (Operator::Min, self.amount(term.to(a)), &arguments[1..]),
                ("max", [a, _, ..]) => (Operator::Max, self.amount(term.to(a)), &arguments[1..]),
                ("if", [test, then, otherwise]) => {
                    let test = self.test(term.to(test));
                    let [then, otherwise] = [then, otherwise].map(|a| self.amount(term.to(a)));
                    return Ok(Amount::If(Box::new(test?), Box::new([then?, otherwise?])));
                }
                _ => return self.whole_part(term),
            },
            _ => return self.whole_part(term),
        };
        rest.iter().fold(first, |so_far, next| {
            let next = self.amount(term.to(next));
            Ok(Amount::Arithmetic(operator, Box::new([so_far?, next?])))
        })
    }

    fn whole_part(&mut self, term: Term<'_>) -> Checked<Amount> {
        let help = "divide the whole, as in \"sum(rat, it.gold) / 10\"; to round down, put the \
            division in a `let` first";
        self.without_division(term, "a reward", help)
            .map(Amount::Whole)
    }

    pub fn likelihood(&mut self, node: &Node) -> Checked<Likelihood> {
        self.with_term(node, |this, term| {
            this.unfolded(term, Self::written_likelihood)
        })
    }

    fn written_likelihood(&mut self, term: Term<'_>) -> Checked<Likelihood> {
        if let Some(chance) = self.exact(term)? {
            return self.fixed_likelihood(chance, term);
        }
        if let Form::Binary(Infix::Arithmetic(Operator::Divide), operands) = &term.expr.form {
            let top = self.undivided(term.to(&operands[0]));
            let bottom = self.undivided(term.to(&operands[1]));
            return match (top?, bottom?) {
                (Number::Const(top), Number::Const(bottom @ 1..)) => {
                    self.fixed_likelihood(Fraction::new(top.into(), bottom.into()), term)
                }
                (top, bottom) => Ok(Likelihood::Ratio(top, bottom)),
            };
        }
        if let Number::Const(whole) = self.undivided(term)? {
            return self.fixed_likelihood(i64::from(whole).into(), term);
        }
        let message = "a chance that changes as the game goes is written as one number over \
                another, as in \"self.luck / 20\"";
        self.refuse(term.origin().problem(message))
    }

    fn undivided(&mut self, term: Term<'_>) -> Checked<Number> {
        let help = "write the whole chance as one number over another, as in \
            \"min(level, 10) / 10\" or \"if(hard, 1, 2) / 4\"";
        self.without_division(term, "a chance", help)
    }

    /// A part of an exact `whole`. A division here would round down, and most likely to 0.
    pub fn without_division(&mut self, term: Term<'_>, whole: &str, help: &str) -> Checked<Number> {
        let Some(division) = term.expr.division() else {
            return self.number(term);
        };
        let message = format!("this division would round down, inside {whole}");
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
