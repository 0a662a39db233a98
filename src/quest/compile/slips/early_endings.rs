//! An ending such as `turn == 10`, which holds before that turn is played.

use super::quotable;
use crate::quest::compile::Compiler;
use crate::quest::document::Node;
use crate::quest::model::{Comparison, Operator};
use crate::quest::syntax::{Expr, Form, Infix, parse_expression};

/// Where a comparison stands in a condition.
#[derive(Clone, Copy, Default)]
struct Context {
    is_negated: bool,
    /// Whether a creature must also be somewhere, so that `turn >= 10` only says from when.
    awaits_arrival: bool,
}

impl Compiler<'_> {
    pub(super) fn warn_of_early_endings(&self) {
        if self.names.declared.contains_key("turn") {
            return;
        }
        let endings = self.file.list("endings").iter();
        for node in endings.filter_map(|ending| ending.get("if")) {
            if let Ok(condition) = parse_expression(node.text().unwrap_or_default()) {
                self.check_turn_tests(node, &condition, Context::default());
            }
        }
    }

    fn check_turn_tests(&self, node: &Node, expr: &Expr, mut context: Context) {
        match &expr.form {
            Form::Not(_) => context.is_negated ^= true,
            Form::Binary(Infix::And, parts) => {
                context.awaits_arrival |= parts.iter().any(is_arrival)
            }
            Form::Binary(Infix::Or, _) => {}
            Form::Binary(Infix::Compare(how), sides) => {
                if let Some(operator) = later_operator(*how, sides, context) {
                    self.warn_of_early_ending(node, expr, operator);
                }
                return;
            }
            _ => return,
        }
        for operand in expr.form.operands() {
            self.check_turn_tests(node, operand, context);
        }
    }

    fn warn_of_early_ending(&self, node: &Node, comparison: &Expr, operator: &str) {
        let text = node.text().unwrap_or_default();
        let sides = comparison.form.operands().iter();
        let sides = Vec::from_iter(sides.map(|side| quotable(&text[side.span.clone()])));
        let mended = sides.join(&format!(" {operator} "));
        let message = "this ends the game as that turn begins, before it is played";
        let problem = node.origin.part(comparison.span.clone()).problem(message);
        let help = format!("to play that turn to its end, write `{mended}`");
        self.reporter.warn(problem.help(help));
    }
}

/// If the comparison comes true in the turn that it names, the operator that waits for the next.
fn later_operator(how: Comparison, [a, b]: &[Expr; 2], context: Context) -> Option<&'static str> {
    let is_zero = |side: &Expr| is_literal(side, 0);
    let is_bare = |side: &Expr| matches!(side.form, Form::Name(_));
    let is_about_setup = (is_bare(a) && is_zero(b)) || (is_zero(a) && is_bare(b));
    let how = if context.is_negated {
        how.opposite()
    } else {
        how
    };
    let slope = (slope(a) - slope(b)).signum();
    let [before, then, after] = [-slope, 0, slope].map(|gap| how.holds(gap, 0));
    if before || !then || is_about_setup || (after && context.awaits_arrival) {
        return None;
    }
    Some(match (slope > 0, context.is_negated) {
        (true, false) => ">",
        (false, false) => "<",
        (true, true) => "<=",
        (false, true) => ">=",
    })
}

/// Above 0 if `expr` rises with the turn, and below 0 if it falls.
fn slope(expr: &Expr) -> i32 {
    match &expr.form {
        Form::Name(name) => (name == "turn").into(),
        Form::Binary(Infix::Arithmetic(operator), operands) => match (operator, &**operands) {
            // The author of `turn - 1` counts the turns that are over.
            (Operator::Subtract, [_, b]) if is_literal(b, 1) => 0,
            (Operator::Subtract | Operator::Divide, [a, b]) => slope(a) - slope(b),
            (_, [a, b]) => slope(a) + slope(b),
        },
        _ => 0,
    }
}

fn is_arrival(expr: &Expr) -> bool {
    matches!(&expr.form, Form::Call(name, _) if matches!(&*name.text, "at" | "beside"))
}

fn is_literal(expr: &Expr, whole: i64) -> bool {
    matches!(expr.form, Form::Literal(value) if value == whole.into())
}
