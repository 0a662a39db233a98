//! The text of expressions and statements, as trees. Knows nothing of what names mean.

mod lexer;
mod parser;

use std::ops::Range;

use super::model::{Comparison, Fraction, Operator};

pub(super) use lexer::{KEYWORDS, is_name};
pub(super) use parser::{parse_expression, parse_statement};

/// An expression, and the bytes of the text that it covers.
#[derive(Clone, Debug)]
pub(super) struct Expr {
    pub span: Range<usize>,
    pub form: Form,
    depth: usize,
}

/// The forms that an expression takes.
#[derive(Clone, Debug)]
pub(super) enum Form {
    Literal(Fraction),
    Dice { count: i64, sides: i64 },
    Name(String),
    Field(Box<Expr>, Word),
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
            Self::Literal(_) | Self::Dice { .. } | Self::Name(_) => &[],
            Self::Field(inner, _) | Self::Negative(inner) | Self::Not(inner) => {
                std::slice::from_ref(inner)
            }
            Self::Call(_, arguments) => arguments,
            Self::Binary(_, operands) => &operands[..],
        }
    }
}

impl Expr {
    /// The first division in it, in reading order.
    pub fn division(&self) -> Option<&Expr> {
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
            form => form.operands().iter().flat_map(Expr::names).collect(),
        }
    }
}
