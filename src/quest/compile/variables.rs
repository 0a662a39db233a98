//! Parameters and counters, and the ranges that counters share with stats.

use std::rc::Rc;

use super::exact::decimal;
use super::expression::Term;
use super::names::Meaning;
use super::scope::Scope;
use super::{Compiler, collect_all};
use crate::quest::diagnostic::Checked;
use crate::quest::document::{Entry, Node, Value};
use crate::quest::model::{Counter, Number, Range, Variable};
use crate::quest::syntax::Fraction;

/// The value in a declaration, which is bare or under `value`.
pub(super) fn written_value(declaration: &Node) -> Checked<&Node> {
    if declaration.is_table() {
        declaration.required("value")
    } else {
        Ok(declaration)
    }
}

fn is_flag(declaration: &Node) -> bool {
    written_value(declaration).is_ok_and(|node| matches!(node.value, Value::Flag(_)))
}

impl Compiler<'_> {
    pub fn params(&mut self) {
        self.scope = Scope::only_params("a parameter");
        for entry in self.file.section("params") {
            let meaning = self.param(entry).unwrap_or(Meaning::Broken);
            self.declare_name(&entry.key, &entry.origin, "parameter", meaning);
        }
    }

    fn param(&mut self, entry: &Entry) -> Checked<Meaning> {
        let value = self.settings.apply(&entry.key, written_value(&entry.node)?);
        let terms_before = self.terms;
        let meaning = self.with_term(&value, |this, term| {
            if let Some(exact) = this.nameless_exact(term)? {
                return Ok(Meaning::Exact(exact));
            }
            Ok(match this.number(term)? {
                Number::Const(whole) => Meaning::Exact(i64::from(whole).into()),
                dice => Meaning::Dice(Rc::new(dice), this.terms - terms_before),
            })
        });
        let [min, max] = ["min", "max"].map(|key| {
            let bound = entry.node.get(key).map(|node| self.param_bound(node));
            bound.transpose()
        });
        let (meaning, min, max) = (meaning?, min?, max?);
        let exact = match meaning {
            Meaning::Exact(exact) => Some(exact),
            _ => None,
        };
        let rule = match (min, max) {
            _ if is_flag(&entry.node) && ![Some(0.into()), Some(1.into())].contains(&exact) => {
                "true or false (1 or 0)".into()
            }
            (Some(min), _) if exact.is_none_or(|exact| exact < min) => {
                format!("a number that is {} or more", decimal(min))
            }
            (_, Some(max)) if exact.is_none_or(|exact| exact > max) => {
                format!("a number that is {} or less", decimal(max))
            }
            _ => return Ok(meaning),
        };
        self.fail(&value.origin, format!("`{}` must be {rule}", entry.key))
    }

    fn nameless_exact(&mut self, term: Term<'_>) -> Checked<Option<Fraction>> {
        if let Some(name) = term.expr.names().first() {
            let message = format!(
                "a parameter holds a number, a chance, dice, true or false, but `{name}` is a name"
            );
            return self.fail(&term.origin(), message);
        }
        self.exact(term)
    }

    fn param_bound(&mut self, node: &Node) -> Checked<Fraction> {
        match self.with_term(node, Self::nameless_exact)? {
            Some(bound) => Ok(bound),
            None => self.fail(&node.origin, "this must be a fixed number"),
        }
    }

    pub fn counters(&mut self) {
        let entries = self.file.section("counters");
        let shown = self.file.get("show").map(Node::items);
        for entry in entries {
            self.scope = Scope::only_params("a counter's starting value");
            let variable = written_value(&entry.node).and_then(|written| {
                let start = self.settings.apply(&entry.key, written);
                self.variable(entry, &start, Range::ANY)
            });
            let meaning = variable.map_or(Meaning::Broken, |variable| {
                let is_this = |item: &Node| item.text().is_ok_and(|name| name == entry.key);
                self.rules.counters.push(Counter {
                    name: entry.key.clone(),
                    variable,
                    source: self.source(format!("the counter `{}`", entry.key), &entry.origin),
                    shown: shown.is_none_or(|shown| shown.iter().any(is_this)),
                });
                Meaning::Counter(self.rules.counters.len() as u16 - 1)
            });
            self.declare_name(&entry.key, &entry.origin, "counter", meaning);
        }
        for item in shown.unwrap_or_default() {
            let is_counter = |name| entries.iter().any(|entry| entry.key == name);
            if !item.text().is_ok_and(is_counter) {
                self.not_one_of::<()>(item, &["counter"]).ok();
            }
        }
    }

    /// The counter or stat that `entry` declares, starting at `start` and kept within `outer`.
    pub fn variable(&mut self, entry: &Entry, start: &Node, outer: Range) -> Checked<Variable> {
        let words = collect_all(entry.node.list("words").iter().map(|word| {
            self.spend_on_text(word.text()?)?;
            self.line(word)
        }));
        let (start_value, mut words) = (self.number_at(start), words?);
        if words.is_empty() && is_flag(&entry.node) {
            words = vec![String::new(), entry.key.replace('_', " ")];
        }
        let mut range = outer;
        if !words.is_empty() {
            (range.min, range.max) = (0, words.len() as i32 - 1);
        }
        if let Some(min) = entry.node.get("min") {
            range.min = range.min.max(self.constant_at(min)?);
        }
        if let Some(max) = entry.node.get("max") {
            range.max = range.max.min(self.constant_at(max)?);
        }
        let name = &entry.key;
        if range.min > range.max {
            return self.fail(&entry.origin, format!("`{name}` has its min above its max"));
        }
        match start_value? {
            Number::Const(value) if !range.has(value) => {
                let allowed = match (range.min, range.max) {
                    (min, i32::MAX) => format!("{min} or more"),
                    (i32::MIN, max) => format!("{max} or less"),
                    (min, max) => format!("from {min} to {max}"),
                };
                let message = format!("`{name}` must be {allowed}, but this is {value}");
                self.refuse(start.origin.problem(message))
            }
            start => Ok(Variable {
                start,
                range,
                words,
            }),
        }
    }
}
