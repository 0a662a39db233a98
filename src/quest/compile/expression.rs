//! Gives an expression its type and compiles it.

use super::Compiler;
use super::value::{Value, and, arithmetic, compare, narrow, not, or};
use crate::quest::diagnostic::{Checked, Origin, Reported};
use crate::quest::document::{self, BUILT_IN, Node};
use crate::quest::model::*;
use crate::quest::syntax::{self, Expr, Form, Infix, SyntaxError, Word};

/// An expression, and the string that it stands in.
#[derive(Clone, Copy)]
pub(super) struct Term<'e> {
    pub expr: &'e Expr,
    pub string: &'e Origin,
}

impl<'e> Term<'e> {
    pub fn origin(self) -> Origin {
        self.string.part(self.expr.span.clone())
    }

    /// Another expression in the same string.
    pub fn to(self, expr: &'e Expr) -> Self {
        Self { expr, ..self }
    }
}

/// From the values of a file.
impl Compiler<'_> {
    pub fn parsed<T>(&self, result: Result<T, SyntaxError>, string: &Origin) -> Checked<T> {
        result.or_else(|error| self.fail(&string.part(error.span), error.message))
    }

    /// Parses `node` and hands it to `compile`.
    pub fn with_term<T>(
        &mut self,
        node: &Node,
        compile: impl FnOnce(&mut Self, Term<'_>) -> Checked<T>,
    ) -> Checked<T> {
        self.spend_on_text(node.text()?)?;
        let string = &node.origin;
        let expr = &self.parsed(syntax::parse_expression(node.text()?), string)?;
        self.deeper(Term { expr, string }, compile)
    }

    pub fn number_at(&mut self, node: &Node) -> Checked<Number> {
        self.with_term(node, |this, term| {
            // Arithmetic that can have no answer is better refused now than in a game.
            if term.expr.names().is_empty()
                && let Some(exact) = this.exact(term)?
            {
                let value = this.literal(exact, &term.origin())?;
                return this.as_number(value, &term.origin());
            }
            this.number(term)
        })
    }

    /// A whole number that is known before the game starts.
    pub fn constant_at(&mut self, node: &Node) -> Checked<i32> {
        match self.number_at(node)? {
            Number::Const(value) => Ok(value),
            _ => {
                let message = "this must be a fixed number: it can use parameters, but no dice";
                self.refuse(node.origin.problem(message))
            }
        }
    }

    /// The condition under `if`, which holds if there is none.
    pub fn condition(&mut self, table: &Node) -> Checked<Test> {
        match table.get("if") {
            Some(node) => self.with_term(node, Self::test),
            None => Ok(Test::Const(true)),
        }
    }

    /// A place, which may also be written `[row, col]`.
    pub fn place_at(&mut self, node: &Node) -> Checked<Place> {
        let document::Value::List(items) = &node.value else {
            return self.with_term(node, Self::place);
        };
        let [row, col] = &items[..] else {
            return self.fail(&node.origin, "a square is written [row, column]");
        };
        let (row, col) = (self.number_at(row), self.number_at(col));
        self.square(row?, col?, &node.origin).map(Place::Point)
    }

    pub fn square(&self, row: Number, col: Number, origin: &Origin) -> Checked<Point> {
        if let Some(what) = self.scope.only_params_in {
            return self.fail(origin, format!("{what} cannot look at the board"));
        }
        let (&Number::Const(row), &Number::Const(col)) = (&row, &col) else {
            return Ok(Point::RowAndCol(Box::new([row, col])));
        };
        let layout = &self.rules.map.layout;
        match layout.spot_at(row, col) {
            spot if spot.is_somewhere() => Ok(Point::Fixed(spot)),
            _ if !self.has_map => Err(Reported),
            _ => {
                let (rows, cols) = (layout.height - 1, layout.width - 1);
                let message = format!(
                    "({row}, {col}) is off the map, whose rows are 0..{rows} and columns 0..{cols}"
                );
                self.refuse(origin.problem(message))
            }
        }
    }
}

/// From parsed expressions.
impl Compiler<'_> {
    pub fn number(&mut self, term: Term<'_>) -> Checked<Number> {
        if let Form::Name(name) = &term.expr.form
            && let Some(value) = self.word_value(name)
        {
            return Ok(Number::Const(value));
        }
        match (self.value(term)?, self.scope.words) {
            (Value::Worded(number, own), Some(wanted)) => self.reworded(number, own, wanted, term),
            (value, _) => self.as_number(value, &term.origin()),
        }
    }

    pub fn test(&mut self, term: Term<'_>) -> Checked<Test> {
        let value = self.value(term)?;
        self.as_test(value, &term.origin())
    }

    pub fn creature(&mut self, term: Term<'_>) -> Checked<(Who, KindSet)> {
        let value = self.value(term)?;
        self.as_creature(value, &term.origin())
    }

    pub fn point(&mut self, term: Term<'_>) -> Checked<Point> {
        let value = self.value(term)?;
        self.as_point(value, &term.origin())
    }

    pub fn group(&mut self, term: Term<'_>) -> Checked<Group> {
        let value = self.value(term)?;
        self.as_group(value, &term.origin())
    }

    pub fn place(&mut self, term: Term<'_>) -> Checked<Place> {
        let value = self.value(term)?;
        self.as_place(value, &term.origin())
    }

    pub fn value(&mut self, term: Term<'_>) -> Checked<Value> {
        self.unfolded(term, Self::written_value)
    }

    fn written_value(&mut self, term: Term<'_>) -> Checked<Value> {
        self.spend(1)?;
        let origin = term.origin();
        match &term.expr.form {
            Form::Literal(value) => self.literal(*value, &origin),
            Form::Dice(dice, count) => {
                let count = count.as_ref().map(|count| self.number(term.to(count)));
                self.written_dice(*dice, count.transpose()?, &origin)
            }
            Form::Item(list, index) => self.item(term, list, index),
            Form::Name(name) => self.resolve(name, &origin),
            Form::Field(owner, field) => self.field(term.to(owner), field),
            Form::Call(name, arguments) => self.call(term, name, arguments),
            Form::Negative(inner) => {
                let inner = self.number(term.to(inner))?;
                let negative = arithmetic(Operator::Subtract, Number::Const(0), inner);
                Ok(Value::Number(negative))
            }
            Form::Not(inner) => Ok(Value::Test(not(self.test(term.to(inner))?))),
            Form::Binary(infix, operands) => self.binary(term, *infix, operands),
        }
    }

    pub fn literal(&self, value: Fraction, origin: &Origin) -> Checked<Value> {
        let problem = if !value.is_integer() {
            let message = format!("a whole number is needed, but this is {value}");
            let (top, bottom) = value.into_raw();
            let help = format!(
                "only a `chance` or a `reward` can be a fraction; for {value} of x write x * {top} / {bottom}"
            );
            origin.problem(message).help(help)
        } else if let Ok(whole) = i32::try_from(value.to_integer()) {
            return Ok(Value::Number(Number::Const(whole)));
        } else {
            let (least, most) = (i32::MIN, i32::MAX);
            origin.problem(format!(
                "{value} is past the limit: numbers go from {least} to {most}"
            ))
        };
        self.refuse(problem)
    }

    fn binary(&mut self, whole: Term<'_>, infix: Infix, operands: &[Expr; 2]) -> Checked<Value> {
        let (left, right) = (whole.to(&operands[0]), whole.to(&operands[1]));
        match infix {
            Infix::Arithmetic(operator) => {
                let (a, b) = (self.number(left), self.number(right));
                match (operator, a?, b?) {
                    // 3/5 means what 0.6 does: rounding it down to 0 would misread it.
                    (Operator::Divide, Number::Const(top), Number::Const(bottom))
                        if bottom != 0 && whole.expr.names().is_empty() =>
                    {
                        self.literal(Fraction::new(top.into(), bottom.into()), &whole.origin())
                    }
                    (_, a, b) => Ok(Value::Number(arithmetic(operator, a, b))),
                }
            }
            Infix::Compare(comparison) => self.comparison(comparison, left, right).map(Value::Test),
            Infix::And | Infix::Or => {
                let (a, b) = (self.test(left), self.test(right));
                let join = if infix == Infix::And { and } else { or };
                Ok(Value::Test(join(a?, b?)))
            }
            Infix::Where => match self.value(left)? {
                Value::Place(place) => {
                    let (it, test) =
                        self.with_square(&left.origin(), |this| this.member_test(right))?;
                    Ok(Value::Place(Place::Where(
                        Box::new(place),
                        it,
                        Box::new(test),
                    )))
                }
                group => {
                    let group = self.as_group(group, &left.origin())?;
                    let filter = self.with_member(&group, |this| this.member_test(right))?;
                    Ok(Value::Group(narrow(group, filter)))
                }
            },
        }
    }

    /// A search may look at members in any order, or skip some, so its tests roll no dice.
    fn member_test(&mut self, term: Term<'_>) -> Checked<Test> {
        let outer = self.scope.no_dice_in.replace("a condition after `where`");
        let test = self.test(term);
        self.scope.no_dice_in = outer;
        test
    }

    fn comparison(&mut self, how: Comparison, left: Term<'_>, right: Term<'_>) -> Checked<Test> {
        if self.is_unknown(left) && !self.is_unknown(right) {
            // It may be one of the other side's words.
            return self.comparison(how.mirrored(), right, left);
        }
        self.warn_of_compared_pool(how, left, right);
        let a = self.value(left);
        if let Ok(Value::Worded(a, words)) = a {
            return Ok(compare(how, a, self.number_among(Some(words), right)?));
        }
        let b = self.value(right);
        let same = match (a?, b?, how) {
            (
                Value::Creature(a, _),
                Value::Creature(b, _),
                Comparison::EQUAL | Comparison::UNEQUAL,
            ) => Test::Same(a, b),
            (Value::Creature(..), Value::Group(_), _) => {
                let message = "one creature cannot equal a group; write is(creature, kind)";
                return self.fail(&right.origin(), message);
            }
            (Value::Square(_), _, _) => {
                return self.fail(&left.origin(), "squares are compared with at(a, b)");
            }
            (a, b, _) => {
                let a = self.as_number(a, &left.origin());
                let b = self.as_number(b, &right.origin());
                return Ok(compare(how, a?, b?));
            }
        };
        Ok(if how == Comparison::EQUAL {
            same
        } else {
            not(same)
        })
    }

    pub fn is_unknown(&self, term: Term<'_>) -> bool {
        let Form::Name(name) = &term.expr.form else {
            return false;
        };
        !self.names.declared.contains_key(name)
            && self.scope.locals.iter().all(|(local, _)| local != name)
            && BUILT_IN.iter().all(|(built_in, _)| built_in != name)
            && name != "value"
    }

    fn field(&mut self, owner: Term<'_>, field: &Word) -> Checked<Value> {
        let value = self.value(owner)?;
        let origin = owner.string.part(field.span.clone());
        let is_authors = matches!(&value, Value::Creature(_, kinds)
            if kinds.overlaps(self.stats.owners(&field.text)));
        let number = match field.text.as_str() {
            "row" if !is_authors => Number::Row(self.as_point(value, &owner.origin())?),
            "col" if !is_authors => Number::Col(self.as_point(value, &owner.origin())?),
            name => {
                let (who, kinds) = self.as_creature(value, &owner.origin())?;
                return self.read_stat(who, kinds, name, &origin);
            }
        };
        Ok(Value::Number(number))
    }
}
