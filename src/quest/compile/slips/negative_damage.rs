//! A blow that can heal, and a healing that can hurt.

use super::assignments::{Assignment, Assignments};
use super::origins::Origins;
use super::quotable;
use super::values::{Name, unless_guarded};
use crate::quest::compile::Compiler;
use crate::quest::model::{Effect, Number, Operator};

impl Compiler<'_> {
    pub(super) fn warn_of_negative_damage(&self, found: &Assignments<'_>, origins: &Origins<'_>) {
        for assignment in &found.all {
            let amount = unless_guarded(assignment.value.clone(), &assignment.guards);
            let (Some((least @ ..0, most)), Some(&name)) = (amount.span, assignment.names.first())
            else {
                continue;
            };
            let is_health = matches!(name, Name::Stat(_, stat) if Some(stat) == self.rules.health);
            // Such as `hp` or `gold`. What starts at 0 may as well be meant to go both ways.
            let is_supply = found.opening.get(&name).is_some_and(|start| start.0 > 0);
            let wrong_way = match assignment.operator {
                Some(Operator::Subtract) if is_health || is_supply => "raises",
                Some(Operator::Add) if is_health && most > 0 && !is_swing(assignment) => "lowers",
                _ => continue,
            };
            let (origin, word) = (
                origins.of_assignment(assignment.effect),
                name.word(&self.rules),
            );
            let amount = match assignment.effect {
                Effect::Assign(_, Some(_), _) => quotable(self.reporter.written(origin)),
                _ => "...",
            };
            let message = format!("the amount can be {least}, and then this {wrong_way} `{word}`");
            let help =
                format!("to keep it from going below 0, write the amount as `max(0, {amount})`");
            self.reporter.warn(origin.problem(message).help(help));
        }
    }
}

/// Whether it is written to go both ways, as `random(-2, 2)` and `if(lucky, 1, -1)` are.
fn is_swing(assignment: &Assignment<'_>) -> bool {
    matches!(assignment.operand, Number::Between(_) | Number::If(..))
}
