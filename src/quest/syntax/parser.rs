//! Builds the tree of an expression, by precedence climbing.

use std::ops::Range;

use super::dice::Dice;
use super::lexer::{Token, tokens};
use super::{Expr, Form, Fraction, Infix, Statement, SyntaxError, Word};
use crate::quest::limits;
use crate::quest::model::{Comparison, Operator};

/// A part of an expression, or the first slip in it.
type Parsed<T> = Result<T, SyntaxError>;

/// How tightly operators bind, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Tightness {
    Loosest,
    Where,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Sign,
}

pub(in crate::quest) fn parse_expression(text: &str) -> Parsed<Expr> {
    let mut parser = Parser::new(text)?;
    let expr = parser.expression(Tightness::Loosest)?;
    parser.finish()?;
    Ok(expr)
}

pub(in crate::quest) fn parse_statement(text: &str) -> Parsed<Statement> {
    let mut parser = Parser::new(text)?;
    let statement = if parser.eat("let") {
        let name = parser.word("a name for the value")?;
        parser.expect("=")?;
        Statement::Let(name, parser.expression(Tightness::Loosest)?)
    } else {
        let target = parser.expression(Tightness::Loosest)?;
        let operator = match parser.take().0 {
            Token::Mark("=") => None,
            Token::Mark("+=") => Some(Operator::Add),
            Token::Mark("-=") => Some(Operator::Subtract),
            Token::Mark("*=") => Some(Operator::Multiply),
            Token::Mark("/=") => Some(Operator::Divide),
            _ => {
                let message = "an effect in quotes must change or name a value, as in \
                    \"self.health -= 1d6\" or \"let roll = 1d20\"; others are tables, as in \
                    { wander = \"any\" }";
                return Err(SyntaxError::new(0..text.len(), message));
            }
        };
        Statement::Assign(target, operator, parser.expression(Tightness::Loosest)?)
    };
    parser.finish()?;
    Ok(statement)
}

/// A position in the tokens of one expression.
struct Parser<'a> {
    text: &'a str,
    tokens: Vec<(Token<'a>, Range<usize>)>,
    next: usize,
    nesting: usize,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Parsed<Self> {
        Ok(Self {
            text,
            tokens: tokens(text)?,
            next: 0,
            nesting: 0,
        })
    }

    fn peek(&self) -> (Token<'a>, Range<usize>) {
        self.tokens[self.next].clone()
    }

    fn take(&mut self) -> (Token<'a>, Range<usize>) {
        let taken = self.peek();
        self.next += usize::from(taken.0 != Token::End);
        taken
    }

    fn eat(&mut self, mark: &'static str) -> bool {
        let found = self.peek().0 == Token::Mark(mark);
        self.next += usize::from(found);
        found
    }

    fn expect(&mut self, mark: &'static str) -> Parsed<()> {
        if self.eat(mark) {
            return Ok(());
        }
        Err(self.unexpected(&format!("`{mark}`")))
    }

    fn word(&mut self, wanted: &str) -> Parsed<Word> {
        if let (Token::Dice(Dice { count: None, .. }), span) = self.peek() {
            let found = &self.text[span.clone()];
            let message = format!(
                "`{found}` is a die, so it cannot be a name: write die{}",
                &found[1..]
            );
            return Err(SyntaxError::new(span, message));
        }
        let (Token::Name(name), span) = self.peek() else {
            return Err(self.unexpected(wanted));
        };
        self.next += 1;
        let text = name.into();
        Ok(Word { text, span })
    }

    fn finish(&self) -> Parsed<()> {
        match self.peek().0 {
            Token::End => Ok(()),
            _ => Err(self.unexpected("an operator or the end")),
        }
    }

    fn unexpected(&self, wanted: &str) -> SyntaxError {
        let (token, span) = self.peek();
        let after_digit = self.text[..span.start].ends_with(|c: char| c.is_ascii_digit());
        let before_digit = self.text[span.end..].starts_with(|c: char| c.is_ascii_digit());
        let found = &self.text[span.clone()];
        let message = match token {
            Token::End => format!("the expression stops where {wanted} should be"),
            Token::Mark("=") => {
                "`=` changes a value; to compare two, write `==`; arguments have no names".into()
            }
            Token::Mark("[") => {
                "a square is written square(row, col), and a list goes under [lists]".into()
            }
            Token::Mark(",") if after_digit && before_digit => {
                "a decimal comma? Write 0.6, not 0,6; and write 1000 without a comma".into()
            }
            _ if matches!(
                self.text[..span.start].split_whitespace().last(),
                Some("NOT" | "Not")
            ) =>
            {
                "write `not`, in lower case".into()
            }
            Token::Name("AND" | "OR" | "And" | "Or") => {
                format!("write `{}`, in lower case", found.to_lowercase())
            }
            _ => format!("expected {wanted}, but found `{found}`"),
        };
        SyntaxError::new(span, message)
    }

    /// An expression whose operators all bind more tightly than `floor`.
    fn expression(&mut self, floor: Tightness) -> Parsed<Expr> {
        let start = self.peek().1.start;
        self.nesting += 1;
        if self.nesting > limits::EXPRESSION_DEPTH {
            return Err(too_deep(self.peek().1));
        }
        let mut left = self.operand()?;
        let mut compared = false;
        while let Some((infix, tightness)) = infix(self.peek().0).filter(|&(_, t)| t > floor) {
            let (_, span) = self.take();
            if std::mem::replace(&mut compared, tightness == Tightness::Comparison) && compared {
                let message = "comparisons do not chain: write `a < b and b < c`";
                return Err(SyntaxError::new(span, message));
            }
            let right = self.expression(tightness)?;
            left = self.since(start, Form::Binary(infix, Box::new([left, right])))?;
        }
        self.nesting -= 1;
        Ok(left)
    }

    fn operand(&mut self) -> Parsed<Expr> {
        let (token, span) = self.peek();
        let start = span.start;
        let before = self.next;
        self.take();
        let form = match token {
            Token::Literal(value) => Form::Literal(value),
            Token::Mark("true") => Form::Literal(Fraction::ONE),
            Token::Mark("false") => Form::Literal(Fraction::ZERO),
            Token::Dice(dice) => Form::Dice(dice, None),
            Token::Mark("not") => Form::Not(Box::new(self.expression(Tightness::Not)?)),
            Token::Mark("-") => Form::Negative(Box::new(self.expression(Tightness::Sign)?)),
            Token::Mark("+") => self.expression(Tightness::Sign)?.form,
            Token::Mark("(") => {
                let inner = self.expression(Tightness::Loosest)?;
                self.expect(")")?;
                match self.uncounted_dice() {
                    Some(dice) => Form::Dice(dice, Some(Box::new(inner))),
                    None => inner.form,
                }
            }
            Token::Name(name) if self.eat("[") => {
                let (text, index) = (name.into(), self.expression(Tightness::Loosest)?);
                self.expect("]")?;
                Form::Item(Word { text, span }, Box::new(index))
            }
            Token::Name(name) if self.eat("(") => {
                let text = name.into();
                Form::Call(Word { text, span }, self.arguments()?)
            }
            Token::Name(name) => Form::Name(name.into()),
            Token::Mark(_) | Token::End => {
                self.next = before;
                return Err(self.unexpected("a value"));
            }
        };
        let mut expr = self.since(start, form)?;
        while self.eat(".") {
            let field = self.word("the name of a stat")?;
            expr = self.since(start, Form::Field(Box::new(expr), field))?;
        }
        Ok(expr)
    }

    /// Takes the `d6` of `(1d4)d6`.
    fn uncounted_dice(&mut self) -> Option<Dice> {
        let dice = match self.peek().0 {
            Token::Dice(dice) => Some(dice),
            Token::Name(name) => Dice::parse(name),
            _ => None,
        };
        dice.filter(|dice| dice.count.is_none())
            .inspect(|_| self.next += 1)
    }

    fn arguments(&mut self) -> Parsed<Vec<Expr>> {
        let mut arguments = Vec::new();
        while !self.eat(")") {
            if !arguments.is_empty() && !self.eat(",") {
                return Err(self.unexpected("`,` or `)`"));
            }
            if arguments.len() == limits::EXPRESSION_DEPTH {
                return Err(too_deep(self.peek().1));
            }
            arguments.push(self.expression(Tightness::Loosest)?);
        }
        Ok(arguments)
    }

    /// The expression that runs from `start` to the last token taken.
    fn since(&self, start: usize, form: Form) -> Parsed<Expr> {
        let span = start..self.tokens[self.next - 1].1.end;
        // Arguments are folded one onto another, so each can add a level.
        let levels = form.operands().len().saturating_sub(1).max(1);
        let below = form.operands().iter().map(|operand| operand.depth).max();
        let depth = levels + below.unwrap_or(0);
        if depth > limits::EXPRESSION_DEPTH {
            return Err(too_deep(span));
        }
        Ok(Expr { span, form, depth })
    }
}

fn too_deep(span: Range<usize>) -> SyntaxError {
    let limit = limits::EXPRESSION_DEPTH;
    let message = format!("this expression is deeper than the limit of {limit} levels");
    SyntaxError::new(span, message)
}

fn infix(token: Token<'_>) -> Option<(Infix, Tightness)> {
    let Token::Mark(mark) = token else {
        return None;
    };
    let compare = |comparison| (Infix::Compare(comparison), Tightness::Comparison);
    Some(match mark {
        "where" => (Infix::Where, Tightness::Where),
        "or" => (Infix::Or, Tightness::Or),
        "and" => (Infix::And, Tightness::And),
        "<" => compare(Comparison::LESS),
        "<=" => compare(Comparison::AT_MOST),
        "==" => compare(Comparison::EQUAL),
        "!=" => compare(Comparison::UNEQUAL),
        ">=" => compare(Comparison::AT_LEAST),
        ">" => compare(Comparison::GREATER),
        "+" => (Infix::Arithmetic(Operator::Add), Tightness::Sum),
        "-" => (Infix::Arithmetic(Operator::Subtract), Tightness::Sum),
        "*" => (Infix::Arithmetic(Operator::Multiply), Tightness::Product),
        "/" => (Infix::Arithmetic(Operator::Divide), Tightness::Product),
        _ => return None,
    })
}
