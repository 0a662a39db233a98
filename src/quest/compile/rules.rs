//! `[[rules]]`: effects that something sets off.

use super::Compiler;
use super::scope::{LocalSort, Scope};
use crate::quest::diagnostic::{Checked, Reported};
use crate::quest::document::{Node, TRIGGERS};
use crate::quest::model::{Rule, Script, Trigger};

impl Compiler<'_> {
    pub fn triggered_rules(&mut self) {
        for (index, node) in self.file.list("rules").iter().enumerate() {
            let rule = self.rule(index, node);
            self.rules.triggers.extend(rule);
        }
    }

    fn rule(&mut self, index: usize, node: &Node) -> Checked<Rule> {
        let on = self.trigger(node);
        let [who, with] = ["who", "with"].map(|key| node.get(key).map(|n| self.kind_set(n)));
        let zone = self.optional_zone(node, "where");
        // An empty set of kinds keeps a fault in `who` or `with` from echoing in the effects.
        self.scope = Scope {
            me: who.map(Result::unwrap_or_default),
            other: with.map(Result::unwrap_or_default),
            ..Scope::default()
        };
        if on.is_err() {
            self.scope.me.get_or_insert_default();
            self.scope.other.get_or_insert_default();
        }
        self.scope.locals.extend(self.detail(on, node));
        let effects = self.case(node, Self::optional_effects)?.into_effects();
        let label = match node.get("name") {
            Some(name) => format!("the rule \"{}\"", self.line(name)?),
            None => format!("rule {}", index + 1),
        };
        let source = self.source(label, &node.origin);
        Ok(Rule {
            index,
            on: on?,
            who: who.transpose()?,
            with: with.transpose()?,
            zone: zone?,
            script: Script { effects, source },
        })
    }

    /// The name under which a trigger tells its rules more.
    fn detail(&self, on: Checked<Trigger>, node: &Node) -> Option<(String, LocalSort)> {
        let (name, sort) = match on.ok()? {
            Trigger::Leave | Trigger::Bump => ("there", LocalSort::Square),
            Trigger::Hurt => ("damage", LocalSort::Number(None)),
            Trigger::Start | Trigger::Turn | Trigger::TurnEnd => return None,
            Trigger::Enter | Trigger::Meet | Trigger::Death => return None,
        };
        if let Some(authors) = self.names.declared.get(name) {
            let (sort, line) = (authors.sort, self.reporter.line(&authors.origin));
            let message = format!("in this rule `{name}` is the {sort} on line {line}");
            let help = format!("rename that, for `{name}` to be what set the rule off");
            self.reporter.warn(node.origin.problem(message).help(help));
        }
        Some((name.into(), sort))
    }

    /// What sets a rule off, if the rule has the keys that this needs and no others.
    fn trigger(&self, node: &Node) -> Checked<Trigger> {
        let word = node.required("on")?;
        let on = word.text()?;
        let &(trigger, _) = TRIGGERS
            .iter()
            .find(|(_, known)| *known == on)
            .ok_or(Reported)?;
        let (needed, takes_with): (&[&str], _) = match trigger {
            Trigger::Start | Trigger::Turn | Trigger::TurnEnd => (&[], false),
            Trigger::Leave | Trigger::Enter => (&["who"], false),
            Trigger::Meet => (&["who", "with"], true),
            Trigger::Bump | Trigger::Hurt | Trigger::Death => (&["who"], true),
        };
        if let Some(key) = needed.iter().find(|key| node.get(key).is_none()) {
            let problem = (word.origin).problem(format!("a rule on \"{on}\" needs `{key}`"));
            return self
                .reporter
                .fail(problem.help("name a kind or a tag, or \"anyone\""));
        }
        if let Some(with) = node.entry("with").filter(|_| !takes_with) {
            return self.fail(
                &with.origin,
                "`with` goes only with \"meet\", \"bump\", \"hurt\" and \"death\"",
            );
        }
        if let Some(zone) = node.entry("where").filter(|_| node.get("who").is_none()) {
            return self.fail(
                &zone.origin,
                "`where` needs `who`, to say whose square is meant",
            );
        }
        Ok(trigger)
    }
}
