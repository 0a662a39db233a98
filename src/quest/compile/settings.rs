//! Puts settings in place of the values that they name.

use std::collections::HashSet;

use super::Compiler;
use super::expression::Term;
use crate::quest::Setting;
use crate::quest::diagnostic::{Checked, Origin, Problem, Reporter};
use crate::quest::document::{Node, Value};
use crate::quest::model::{Fraction, KindId, decimal};
use crate::quest::syntax::{Form, Infix, parse_expression};

/// The settings that were given, and the names that they could have had.
pub(super) struct Settings<'a> {
    given: &'a [Setting],
    listing: Vec<Setting>,
    listed: HashSet<String>,
    /// The given names that reached a kind by its tag. The kinds may differ, so they have no one value.
    reached: HashSet<&'a str>,
}

impl<'a> Settings<'a> {
    pub fn new(given: &'a [Setting]) -> Self {
        Self {
            given,
            listing: Vec::new(),
            listed: HashSet::new(),
            reached: HashSet::new(),
        }
    }

    /// Adds to a problem the settings that the faulty expression mentions.
    pub fn blame(&self, mut problem: Problem, reporter: &Reporter<'_>) -> Problem {
        for setting in self.given {
            let written = reporter.written(&problem.origin);
            let mut words = written.split(|c: char| c != '_' && !c.is_alphanumeric());
            if words.any(|word| word == setting.name()) {
                problem = problem.help(format!("it comes from the setting `{setting}`"));
            }
        }
        problem
    }

    pub fn into_listing(self) -> Vec<Setting> {
        self.listing
    }
}

impl Compiler<'_> {
    /// The value for `name`: what is `written`, after each setting of it in turn.
    pub fn setting(&mut self, name: &str, written: &Node) -> Node {
        let given = self.settings.given.iter();
        self.apply(
            name,
            written,
            given.filter(|setting| setting.name() == name),
        )
    }

    /// The same for a kind's `stat`, which settings also reach by the kind's tags. It is `written`
    /// under the tag `declared_by`, if under any.
    pub fn stat_setting(
        &mut self,
        kind: KindId,
        declared_by: Option<&str>,
        stat: &str,
        written: &Node,
    ) -> Node {
        if let Some(tag) = declared_by {
            self.setting(&format!("{tag}.{stat}"), written);
        }
        let entry = self.draft(kind).entry;
        let has_tag =
            |tag| (entry.node.list("tags").iter()).any(|node| node.text().ok() == Some(tag));
        let (mut reaching, mut has_own_value) = (Vec::new(), false);
        for setting in self.settings.given {
            let Some((owner, _)) = setting.name().split_once('.').filter(|name| name.1 == stat)
            else {
                continue;
            };
            let is_change = setting.change().is_some();
            if owner == entry.key {
                has_own_value |= !is_change;
                reaching.push(setting);
            } else if has_tag(owner) {
                self.settings.reached.insert(setting.name());
                // A value for a stat that a tag declares replaces only that declaration.
                let is_meant = declared_by == Some(owner) || !self.is_inherited(owner, stat);
                reaching.extend((is_change || (is_meant && !has_own_value)).then_some(setting));
            }
        }
        self.apply(&format!("{}.{stat}", entry.key), written, reaching)
    }

    /// Whether any kind takes `stat` from the table of `tag`.
    fn is_inherited(&self, tag: &str, stat: &str) -> bool {
        let declares = |table: &Node| table.section("stats").iter().any(|entry| entry.key == stat);
        self.drafts.iter().any(|draft| {
            let nearest = draft.layers.iter().find(|(_, table)| declares(table));
            nearest.is_some_and(|&(owner, _)| owner == Some(tag))
        })
    }

    /// What is `written` after each of `settings` in turn. It is listed as `name`.
    fn apply<'s>(
        &mut self,
        name: &str,
        written: &Node,
        settings: impl IntoIterator<Item = &'s Setting>,
    ) -> Node {
        let mut node = written.clone();
        for setting in settings {
            let origin = Origin::Setting(setting.to_string());
            let value = match setting.change() {
                Some((sign, amount)) => self.changed(&node, sign, amount, &origin),
                None => Ok(setting.value().into()),
            };
            let value = value.map_or(Value::Broken, Value::Text);
            node = Node { origin, value };
        }
        if self.settings.listed.insert(name.into()) {
            let value = node.text().unwrap_or_default();
            self.settings.listing.push(Setting::new(name, value));
        }
        node
    }

    /// `old` plus or minus `amount`: a number if both are, or else a sum such as `1d6+2`.
    fn changed(
        &mut self,
        old: &Node,
        sign: &str,
        amount: &str,
        origin: &Origin,
    ) -> Checked<String> {
        let operand = |text: &str, string: &Origin, is_first: bool| {
            let expr = self.parsed(parse_expression(text), string)?;
            Ok(match expr.form {
                Form::Binary(Infix::Arithmetic(_), _) if is_first => text.trim().into(),
                Form::Binary(..) | Form::Not(_) | Form::Negative(_) => format!("({text})"),
                _ => String::from(text.trim()),
            })
        };
        let old = operand(old.text()?, &old.origin, true)?;
        let sum = format!("{old}{sign}{}", operand(amount, origin, false)?);
        let (expr, string) = (&self.parsed(parse_expression(&sum), origin)?, origin);
        // A division of a parameter may be meant to round down.
        if expr.division().is_some() && !expr.names().is_empty() {
            return Ok(sum);
        }
        Ok(self.exact(Term { expr, string })?.map_or(sum, exact_text))
    }

    pub fn check_settings_were_used(&self) {
        let Settings {
            given,
            listing,
            listed,
            reached,
        } = &self.settings;
        let known: Vec<&str> = listing.iter().map(Setting::name).collect();
        let is_known = |name| listed.contains(name) || reached.contains(name);
        for setting in given.iter().filter(|given| !is_known(given.name())) {
            let name = setting.name();
            let problem = Origin::Setting(setting.to_string()).problem(format!(
                "the quest has no parameter, counter or stat `{name}`"
            ));
            self.reporter
                .report(problem.did_you_mean(name, &known).choices(&known));
        }
    }
}

/// As a decimal where a short one is exact, or else as a fraction.
fn exact_text(value: Fraction) -> String {
    let is_short = 1_000_000 % value.denom() == 0 && value.numer().abs() < 1_000_000_000;
    match is_short {
        true => decimal(value).to_string(),
        false => value.to_string(),
    }
}
