//! Parameters and counters, and the ranges that counters share with stats.

use std::rc::Rc;

use super::expression::Term;
use super::names::Meaning;
use super::scope::Scope;
use super::words::place_of;
use super::{Compiler, collect_all};
use crate::quest::diagnostic::{Checked, Reported};
use crate::quest::document::{Entry, Node, Value};
use crate::quest::model::{Counter, Fraction, Number, Range, Variable, decimal};
use crate::quest::syntax::is_name;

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

fn in_words(range: Range) -> String {
    match (range.min, range.max) {
        (min, i32::MAX) => format!("at {min} or more"),
        (i32::MIN, max) => format!("at {max} or less"),
        (min, max) => format!("from {min} to {max}"),
    }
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
        let value = self.setting(&entry.key, written_value(&entry.node)?);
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
                let start = self.setting(&entry.key, written);
                self.variable(entry, &start, false)
            });
            let meaning = variable.map_or(Meaning::Broken, |variable| {
                let is_this = |item: &Node| item.text().is_ok_and(|name| name == entry.key);
                self.rules.counters.push(Counter {
                    name: entry.key.clone(),
                    variable,
                    source: self.source(format!("the counter `{}`", entry.key), &entry.origin),
                    shown: match shown {
                        Some(shown) => shown.iter().position(is_this),
                        None => Some(self.rules.counters.len()),
                    },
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

    /// The counter or stat that `entry` declares, starting at `start`.
    pub fn variable(&mut self, entry: &Entry, start: &Node, is_health: bool) -> Checked<Variable> {
        let (least, least_start) = if is_health {
            (0, 1)
        } else {
            (i32::MIN, i32::MIN)
        };
        let words = collect_all(entry.node.list("words").iter().map(|word| {
            self.spend_on_text(word.text()?)?;
            self.line(word)
        }));
        let name = start.text()?.trim();
        let word = words.as_ref().ok().and_then(|words| place_of(name, words));
        let start_value = match word.filter(|_| is_name(name) && !self.is_a_number(name)) {
            Some(place) => Ok(Number::Const(place)),
            None => self.number_at(start),
        };
        let mut words = words?;
        if words.is_empty() && is_flag(&entry.node) {
            words = vec![String::new(), entry.key.replace('_', " ")];
        }
        let mut range = Range {
            min: least,
            ..Range::ANY
        };
        if !words.is_empty() {
            (range.min, range.max) = (0, words.len() as i32 - 1);
        }
        let stand_in = start_value.clone().unwrap_or(Number::Const(0));
        self.scope.starting_value = Some((stand_in, start.origin.clone()));
        let [min, max] = ["min", "max"].map(|key| entry.node.get(key).map(|n| self.constant_at(n)));
        self.scope.starting_value = None;
        let (start_value, min, max) = (start_value?, min.transpose()?, max.transpose()?);
        range.min = range.min.max(min.unwrap_or(i32::MIN));
        range.max = range.max.min(max.unwrap_or(i32::MAX));
        let starts = Range {
            min: range.min.max(least_start),
            ..range
        };
        let name = &entry.key;
        let (origin, message) = match start_value {
            Number::Const(value) if value < least_start => (
                &start.origin,
                format!("`{name}` must start at {least_start} or more, but this is {value}"),
            ),
            _ if range.min > range.max => {
                (&entry.origin, format!("`{name}` has its min above its max"))
            }
            _ if starts.min > starts.max => (
                &entry.origin,
                format!("`{name}` must start at {least_start} or more, which is above its max"),
            ),
            Number::Const(value) if !starts.has(value) => (
                &start.origin,
                format!(
                    "`{name}` must start {}, but this is {value}",
                    in_words(starts)
                ),
            ),
            start => {
                return Ok(Variable {
                    start,
                    range,
                    words,
                });
            }
        };
        self.refuse(origin.problem(message))
    }

    /// The name `value`, in a `min` or a `max`.
    pub fn starting_value(&self) -> Checked<Number> {
        match self.scope.starting_value.as_ref().ok_or(Reported)? {
            (fixed @ Number::Const(_), _) => Ok(fixed.clone()),
            (_, origin) => {
                let message = "this must be a fixed number, since `min` or `max` mentions `value`";
                let help = "a range is the same in every game: for dice, give it as numbers";
                self.refuse(origin.problem(message).help(help))
            }
        }
    }
}
