//! `[[rules]]`: effects that something sets off.

use super::Compiler;
use super::scope::Scope;
use crate::quest::diagnostic::Checked;
use crate::quest::document::Node;
use crate::quest::model::{Rule, Script};

impl Compiler<'_> {
    pub fn triggered_rules(&mut self) {
        for (index, node) in self.file.list("rules").iter().enumerate() {
            let Ok(rule) = self.rule(index, node) else {
                continue;
            };
            let triggers = &mut self.rules.triggers;
            match node.text_of("on") {
                Some("start") => triggers.start.push(rule),
                Some("turn") => triggers.turn.push(rule),
                Some("turn-end") => triggers.turn_end.push(rule),
                Some("enter") => triggers.enter.push(rule),
                Some("meet") => triggers.meet.push(rule),
                _ => triggers.death.push(rule),
            }
        }
    }

    fn rule(&mut self, index: usize, node: &Node) -> Checked<Rule> {
        let keys = self.check_rule_keys(node);
        let [who, with] = ["who", "with"].map(|key| node.get(key).map(|n| self.kind_set(n)));
        let zone = self.optional_zone(node, "where");
        // An empty set of kinds keeps a fault in `who` or `with` from echoing in the effects.
        self.scope = Scope {
            me: who.map(Result::unwrap_or_default),
            other: with.map(Result::unwrap_or_default),
            ..Scope::default()
        };
        if keys.is_err() {
            self.scope.me.get_or_insert_default();
            self.scope.other.get_or_insert_default();
        }
        let effects = self.case(node, Self::optional_effects)?.into_effects();
        let label = match node.get("name") {
            Some(name) => format!("the rule \"{}\"", self.line(name)?),
            None => format!("rule {}", index + 1),
        };
        let source = self.source(label, &node.origin);
        keys?;
        Ok(Rule {
            index,
            who: who.transpose()?,
            with: with.transpose()?,
            zone: zone?,
            script: Script { effects, source },
        })
    }

    fn check_rule_keys(&self, node: &Node) -> Checked<()> {
        let trigger = node.required("on")?;
        let on = trigger.text()?;
        let needed: &[&str] = match on {
            "meet" => &["who", "with"],
            "enter" | "death" => &["who"],
            _ => &[],
        };
        if let Some(key) = needed.iter().find(|key| node.get(key).is_none()) {
            let problem = (trigger.origin).problem(format!("a rule on \"{on}\" needs `{key}`"));
            return self
                .reporter
                .fail(problem.help("name a kind or a tag, or \"anyone\""));
        }
        if let Some(with) = node
            .entry("with")
            .filter(|_| !matches!(on, "meet" | "death"))
        {
            return self.fail(&with.origin, "`with` goes only with \"meet\" and \"death\"");
        }
        if let Some(zone) = node.entry("where").filter(|_| node.get("who").is_none()) {
            return self.fail(
                &zone.origin,
                "`where` needs `who`, to say whose square is meant",
            );
        }
        Ok(())
    }
}
