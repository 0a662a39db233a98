//! The text of expressions and statements, as trees. Knows nothing of what names mean.

pub(super) mod dice;
mod lexer;
mod parser;

use std::ops::Range;

use self::dice::Dice;
use super::model::{Comparison, Fraction, Operator};

pub(super) use lexer::{KEYWORDS, is_name};
pub(super) use parser::{parse_expression, parse_statement};

/// An expression, and the bytes of the text that it covers.
#[derive(Clone, Debug)]
pub(super) struct Expr {
    pub span: Range<usize>,
    pub form: Form,
    pub depth: usize,
}

/// The forms that an expression takes.
#[derive(Clone, Debug)]
pub(super) enum Form {
    Literal(Fraction),
    /// With the number of them, if that is worked out.
    Dice(Dice, Option<Box<Expr>>),
    Name(String),
    Field(Box<Expr>, Word),
    /// An entry of a list.
    Item(Word, Box<Expr>),
    Call(Word, Vec<Expr>),
    Negative(Box<Expr>),
    Not(Box<Expr>),
    Binary(Infix, Box<[Expr; 2]>),
}

/// What stands between two operands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Infix {
    Arithmetic(Operator),
    Compare(Comparison),
    And,
    Or,
    Where,
}

/// A name, and the bytes of the text that it covers.
#[derive(Clone, Debug)]
pub(super) struct Word {
    pub text: String,
    pub span: Range<usize>,
}

/// An effect that is written as one string.
#[derive(Debug)]
pub(super) enum Statement {
    Let(Word, Expr),
    Assign(Expr, Option<Operator>, Expr),
}

/// Why some text is no expression.
#[derive(Debug)]
pub(super) struct SyntaxError {
    pub span: Range<usize>,
    pub message: String,
}

impl SyntaxError {
    fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { span, message }
    }
}

impl Form {
    pub fn operands(&self) -> &[Expr] {
        match self {
            Self::Literal(_) | Self::Dice(_, None) | Self::Name(_) => &[],
            Self::Dice(_, Some(inner))
            | Self::Item(_, inner)
            | Self::Field(inner, _)
            | Self::Negative(inner)
            | Self::Not(inner) => std::slice::from_ref(inner),
            Self::Call(_, arguments) => arguments,
            Self::Binary(_, operands) => &operands[..],
        }
    }
}

impl Expr {
    /// The first division in it, in reading order, but for one that finds an entry of a list.
    pub fn division(&self) -> Option<&Expr> {
        if let Form::Item(..) = self.form {
            return None;
        }
        let inner = self.form.operands().iter().find_map(Expr::division);
        let divides = matches!(
            self.form,
            Form::Binary(Infix::Arithmetic(Operator::Divide), _)
        );
        inner.or(divides.then_some(self))
    }

    /// The names of values that it mentions.
    pub fn names(&self) -> Vec<&str> {
        match &self.form {
            Form::Name(name) => vec![name],
            Form::Item(list, index) => [vec![&*list.text], index.names()].concat(),
            form => form.operands().iter().flat_map(Expr::names).collect(),
        }
    }
}
