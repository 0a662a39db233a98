//! `[formulas]` and `[lists]`: names for expressions, and for rows of numbers.

use std::rc::Rc;

use super::expression::Term;
use super::names::Meaning;
use super::scope::Scope;
use super::value::Value;
use super::{Compiler, collect_all};
use crate::quest::diagnostic::{Checked, Origin};
use crate::quest::document::Node;
use crate::quest::limits;
use crate::quest::model::Number;
use crate::quest::syntax::{Expr, Form, Word, parse_expression};

/// An expression that is compiled wherever its name stands.
#[derive(Debug)]
pub(super) struct Formula {
    expr: Expr,
    string: Origin,
}

impl Compiler<'_> {
    pub fn formulas(&mut self) {
        for entry in self.file.section("formulas") {
            let string = entry.node.origin.clone();
            let expr = (entry.node.text()).and_then(|t| self.parsed(parse_expression(t), &string));
            let formula = expr.map(|expr| Meaning::Formula(Rc::new(Formula { expr, string })));
            let meaning = formula.unwrap_or(Meaning::Broken);
            self.declare_name(&entry.key, &entry.origin, "formula", meaning);
        }
    }

    /// Hands `compile` the expression of a formula if `term` is its name, or else `term`.
    pub fn unfolded<T>(
        &mut self,
        term: Term<'_>,
        compile: fn(&mut Self, Term<'_>) -> Checked<T>,
    ) -> Checked<T> {
        let Form::Name(name) = &term.expr.form else {
            return compile(self, term);
        };
        let Some(Meaning::Formula(formula)) = self.meaning(name) else {
            return compile(self, term);
        };
        self.spend(1)?;
        let Formula { expr, string } = &*formula;
        self.inside(name, &term.origin(), |this| {
            this.deeper(Term { expr, string }, |this, term| {
                this.unfolded(term, compile)
            })
        })
    }

    /// Compiles the meaning of `name`, which is mentioned at `origin` and may not need itself.
    pub fn inside<T>(
        &mut self,
        name: &str,
        origin: &Origin,
        compile: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        if self.unfolding.iter().any(|outer| outer == name) {
            return self.fail(origin, format!("`{name}` is worked out from itself"));
        }
        self.unfolding.push(name.into());
        let compiled = compile(self);
        self.unfolding.pop();
        compiled
    }

    /// Compiles a whole expression, which may lie inside others.
    pub fn deeper<T>(
        &mut self,
        term: Term<'_>,
        compile: impl FnOnce(&mut Self, Term<'_>) -> Checked<T>,
    ) -> Checked<T> {
        let (outer, what) = (self.depth, "levels, with formulas and stats written out");
        let depth = outer + term.expr.depth;
        self.check_limit(&term.origin(), what, depth, limits::UNFOLDED_DEPTH)?;
        self.depth = depth;
        let compiled = compile(self, term);
        self.depth = outer;
        compiled
    }

    pub fn lists(&mut self) {
        for entry in self.file.section("lists") {
            let meaning = self.list(&entry.node).unwrap_or(Meaning::Broken);
            self.declare_name(&entry.key, &entry.origin, "list", meaning);
        }
    }

    fn list(&mut self, node: &Node) -> Checked<Meaning> {
        if node.items().is_empty() {
            return self.fail(&node.origin, "a list needs at least one entry");
        }
        self.scope = Scope::only_params("a list");
        let terms_before = self.terms;
        let entries = collect_all(node.items().iter().map(|item| self.number_at(item)))?;
        Ok(Meaning::List(entries.into(), self.terms - terms_before))
    }

    /// The entries and terms of the list that `term` is the name of, if it is one.
    pub fn as_list(&mut self, term: Term<'_>) -> Option<(Rc<[Number]>, usize)> {
        let Form::Name(name) = &term.expr.form else {
            return None;
        };
        match self.meaning(name)? {
            Meaning::List(list, terms) => Some((list, terms)),
            _ => None,
        }
    }

    /// `name[index]`.
    pub fn item(&mut self, whole: Term<'_>, name: &Word, index: &Expr) -> Checked<Value> {
        let (origin, index) = (whole.string.part(name.span.clone()), whole.to(index));
        let place = self.number_among(None, index);
        let Some(Meaning::List(list, terms)) = self.meaning(&name.text) else {
            return self.not_named(&name.text, &origin, &["list"]);
        };
        let place = place?;
        let entry = match place {
            Number::Const(place) => usize::try_from(place).ok().and_then(|at| list.get(at)),
            _ => None,
        };
        let entries = entry.map_or(&*list, std::slice::from_ref);
        self.spend(terms * entries.len() / list.len())?;
        if entries
            .iter()
            .any(|entry| !matches!(entry, Number::Const(_)))
        {
            self.check_dice_allowed(&whole.origin())?;
        }
        match (entry, place) {
            (Some(entry), _) => Ok(Value::Number(entry.clone())),
            // With a parameter in it, an `if` may guard it.
            (None, Number::Const(place)) if index.expr.names().is_empty() => {
                let (name, last) = (&name.text, list.len() - 1);
                let message = format!("`{name}` has the entries 0 to {last}, and none at {place}");
                self.fail(&index.origin(), message)
            }
            (None, place) => Ok(Value::Number(Number::Item(Box::new(place), list.to_vec()))),
        }
    }
}
