//! The effects that are written as strings: `let`, and assignments.

use super::Compiler;
use super::expression::Term;
use super::scope::LocalSort;
use super::value::Value;
use super::words::Words;
use crate::quest::diagnostic::{Checked, Origin};
use crate::quest::document::Node;
use crate::quest::model::*;
use crate::quest::syntax::{self, Form, Statement};

impl Compiler<'_> {
    pub fn statement(&mut self, node: &Node) -> Checked<Vec<Effect>> {
        let string = &node.origin;
        self.spend_on_text(node.text()?)?;
        match &self.parsed(syntax::parse_statement(node.text()?), string)? {
            Statement::Let(name, expr) => self.bind(
                &name.text,
                &string.part(name.span.clone()),
                Term { expr, string },
            ),
            Statement::Assign(target, operator, expr) => {
                let (value, mut effects) = (Term { expr, string }, Vec::new());
                self.effect_origins.push(value.origin());
                let assignment = self.after_draws(value, &mut effects, |this| {
                    let target = this.target(value.to(target));
                    let words = target.as_ref().ok().and_then(|(_, words)| *words);
                    let number = this.number_among(words, value);
                    Ok(Effect::Assign(target?.0, *operator, number?))
                });
                effects.push(assignment?);
                Ok(effects)
            }
        }
    }

    /// Adds the draws of `term` to `effects`, and compiles something that reads their cards.
    fn after_draws<T>(
        &mut self,
        term: Term<'_>,
        effects: &mut Vec<Effect>,
        compile: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        let outer_locals = self.scope.locals.len();
        let compiled = self.draw_first(term, effects).and_then(|()| compile(self));
        self.scope.locals.truncate(outer_locals);
        self.scope.draws.clear();
        compiled
    }

    /// Gives the value of `term` a `name`, which is written at `origin`.
    pub fn bind(&mut self, name: &str, origin: &Origin, term: Term<'_>) -> Checked<Vec<Effect>> {
        let mut effects = Vec::new();
        let value = self.after_draws(term, &mut effects, |this| this.value(term));
        let bound = value.and_then(|value| match value {
            Value::Creature(who, kinds) => Ok((Binding::Creature(who), LocalSort::Creature(kinds))),
            Value::Square(point) => Ok((Binding::Square(point), LocalSort::Square)),
            Value::Group(_) | Value::Place(_) => self.mismatch(
                &value,
                "a number, one creature or one square",
                &term.origin(),
            ),
            number => {
                let sort = LocalSort::Number(number.words());
                Ok((Binding::Number(self.as_number(number, origin)?), sort))
            }
        });
        self.check_name_is_free(name, origin)?;
        let local = self.next_local(origin)?;
        let sort = bound.as_ref().map_or(LocalSort::Broken, |(_, sort)| *sort);
        self.scope.locals.push((name.into(), sort));
        effects.push(Effect::Let(local, bound?.0));
        Ok(effects)
    }

    fn target(&mut self, term: Term<'_>) -> Checked<(Target, Option<Words>)> {
        if let Form::Field(owner, field) = &term.expr.form {
            let origin: Origin = term.string.part(field.span.clone());
            let (who, kinds) = self.creature(term.to(owner))?;
            let is_authors = kinds.overlaps(self.stats.owners(&field.text));
            if matches!(&*field.text, "row" | "col") && !is_authors {
                return self.fail(&origin, "to change a creature's square, use `teleport`");
            }
            let stat = self.stored_stat(kinds, &field.text, &origin)?;
            return Ok((Target::Stat(who, stat), Some(Words::Stat(kinds, stat))));
        }
        let value = self.value(term)?;
        match value {
            Value::Number(Number::Local(local)) | Value::Worded(Number::Local(local), _) => {
                Ok((Target::Local(local), value.words()))
            }
            Value::Number(Number::Counter(counter))
            | Value::Worded(Number::Counter(counter), _) => {
                Ok((Target::Counter(counter), value.words()))
            }
            _ => {
                let message = "only a stat, a counter or a number named by `let` can be changed";
                let help = "a parameter is fixed for the whole game; [counters] can change";
                self.reporter
                    .fail(term.origin().problem(message).help(help))
            }
        }
    }
}
