//! Puts settings in place of the values that they name.

use std::collections::HashSet;

use super::Compiler;
use crate::quest::Setting;
use crate::quest::diagnostic::{Origin, Problem, Reporter};
use crate::quest::document::{Node, Value};

/// The settings that were given, and the names that they could have had.
pub(super) struct Settings<'a> {
    given: &'a [Setting],
    listing: Vec<Setting>,
    listed: HashSet<String>,
}

impl<'a> Settings<'a> {
    pub fn new(given: &'a [Setting]) -> Self {
        Self {
            given,
            listing: Vec::new(),
            listed: HashSet::new(),
        }
    }

    /// The value for `name`: the last setting of it, or else what is `written`.
    pub fn apply(&mut self, name: &str, written: &Node) -> Node {
        let node = match self.given.iter().rfind(|setting| setting.name() == name) {
            Some(setting) => Node {
                origin: Origin::Setting(setting.to_string()),
                value: Value::Text(setting.value().into()),
            },
            None => written.clone(),
        };
        if self.listed.insert(name.into()) {
            let value = node.text().unwrap_or_default();
            self.listing.push(Setting::new(name, value));
        }
        node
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
    pub fn check_settings_were_used(&self) {
        let Settings {
            given,
            listing,
            listed,
        } = &self.settings;
        let known: Vec<&str> = listing.iter().map(Setting::name).collect();
        for setting in given.iter().filter(|given| !listed.contains(given.name())) {
            let name = setting.name();
            let problem = Origin::Setting(setting.to_string()).problem(format!(
                "the quest has no parameter, counter or stat `{name}`"
            ));
            self.reporter
                .report(problem.did_you_mean(name, &known).choices(&known));
        }
    }
}
