//! `use`: a routine, written out in place so that it sees the names in use there.

use super::expression::Term;
use super::{Compiler, collect_all};
use crate::quest::diagnostic::{Checked, Origin};
use crate::quest::document::Node;
use crate::quest::model::Effect;
use crate::quest::syntax::Form;

impl<'a> Compiler<'a> {
    pub fn routine(&mut self, node: &Node) -> Checked<Vec<Effect>> {
        let text = self.name_at(node)?;
        // A routine's name may be any text, brackets included.
        if self.names.routines.contains_key(text) || !text.contains('(') {
            return self.write_out(text, &[], &node.origin);
        }
        self.with_term(node, |this, call| {
            let Form::Call(name, arguments) = &call.expr.form else {
                return this.fail(&call.origin(), "a routine is used as name(a, b)");
            };
            let arguments = Vec::from_iter(arguments.iter().map(|expr| call.to(expr)));
            // Its expressions lie beside this one, not inside it.
            let depth = std::mem::take(&mut this.depth);
            let effects = this.write_out(&name.text, &arguments, &node.origin);
            this.depth = depth;
            effects
        })
    }

    fn write_out(
        &mut self,
        name: &str,
        arguments: &[Term<'_>],
        at: &Origin,
    ) -> Checked<Vec<Effect>> {
        let routine = self.routine_named(name, at)?;
        let outer_locals = self.scope.locals.len();
        let effects = self
            .pass(arguments, name, routine, at)
            .and_then(|mut effects| {
                self.scope
                    .routines
                    .push((name.into(), self.reporter.line(at)));
                let body = match routine.get("takes") {
                    Some(_) => self.effects(&routine.without(&["takes"])),
                    None => self.effects(routine),
                };
                self.scope.routines.pop();
                effects.extend(body?);
                Ok(effects)
            });
        self.scope.locals.truncate(outer_locals);
        effects
    }

    fn routine_named(&mut self, name: &str, at: &Origin) -> Checked<&'a Node> {
        let Some(&routine) = self.names.routines.get(name) else {
            let problem = at.problem(format!("there is no routine `{name}`"));
            return Err(self.missing(problem, name, self.names.routines.keys().copied()));
        };
        if self.scope.routines.iter().any(|(outer, _)| outer == name) {
            let message = format!("the routine `{name}` uses itself, and would never finish");
            return self.fail(at, message);
        }
        self.names.used_routines.insert(name.into());
        Ok(routine)
    }

    /// A `let` for each argument. None is in reach until all have been worked out.
    fn pass(
        &mut self,
        arguments: &[Term<'_>],
        name: &str,
        routine: &Node,
        at: &Origin,
    ) -> Checked<Vec<Effect>> {
        let names = self.parameters(routine)?;
        if names.len() != arguments.len() {
            let problem = at.problem(format!("`{name}` is used as {name}({})", names.join(", ")));
            let help = "a routine names its arguments with takes = [\"a\", \"b\"], beside its `do`";
            return self.reporter.fail(match names.is_empty() {
                true => at
                    .problem(format!("`{name}` takes no arguments"))
                    .help(help),
                false => problem,
            });
        }
        let first = self.scope.locals.len();
        let effects = collect_all(
            arguments
                .iter()
                .map(|&term| self.bind("", &term.origin(), term)),
        )?;
        for ((local, _), name) in self.scope.locals[first..].iter_mut().zip(names) {
            *local = name.into();
        }
        Ok(effects.into_iter().flatten().collect())
    }

    fn parameters<'n>(&self, routine: &'n Node) -> Checked<Vec<&'n str>> {
        let mut names = Vec::new();
        for node in routine.list("takes") {
            let name = node.text()?.trim();
            self.check_name(name, &node.origin)?;
            self.check_name_is_free(name, &node.origin)?;
            if names.contains(&name) || ["self", "here"].contains(&name) {
                return self.fail(&node.origin, format!("`{name}` has a meaning already"));
            }
            names.push(name);
        }
        Ok(names)
    }
}
