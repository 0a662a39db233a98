//! How a game ends, and what is measured when it does.

use super::Compiler;
use super::scope::Scope;
use super::value::Value;
use crate::quest::OUT_OF_TURNS;
use crate::quest::diagnostic::Checked;
use crate::quest::document::{Entry, Node};
use crate::quest::model::*;

impl Compiler<'_> {
    pub fn endings(&mut self) {
        for node in self.file.list("endings") {
            let ending = self.ending(node);
            self.rules.endings.extend(ending);
        }
    }

    fn ending(&mut self, node: &Node) -> Checked<EndingRule> {
        self.scope = Scope::default().without_dice("an ending's condition");
        let when = match node.get("if") {
            Some(_) => self.condition(node),
            None => Ok(Test::Const(false)),
        };
        let message = self.optional_message(node, "say");
        self.scope.no_dice_in = Some("an ending's reward");
        let reward = node
            .get("reward")
            .map(|amount| self.with_term(amount, Self::amount));
        let name_node = node.required("name")?;
        let name = self.handle(name_node)?;
        if name == OUT_OF_TURNS {
            let message = format!("`{name}` is reserved for a game that reaches the turn limit");
            return self.fail(&name_node.origin, message);
        }
        if self.rules.endings.iter().any(|ending| ending.name == name) {
            return self.fail(
                &name_node.origin,
                format!("another ending is named `{name}`"),
            );
        }
        let source = self.source(format!("the ending `{name}`"), &node.origin);
        Ok(EndingRule {
            payment: Script {
                effects: Vec::from_iter(reward.transpose()?.map(Effect::Reward)),
                source: source.clone(),
            },
            source,
            name,
            verdict: match node.required("result")?.text()? {
                "win" => Verdict::Win,
                "loss" => Verdict::Loss,
                _ => Verdict::Draw,
            },
            when: when?,
            message: message?,
        })
    }

    pub fn ending_named(&mut self, node: &Node) -> Checked<usize> {
        let name = self.name_at(node)?;
        let Some(&index) = self.names.endings.get(name) else {
            let problem = node.origin.problem(format!("there is no ending `{name}`"));
            return Err(self.missing(problem, name, self.names.endings.keys().copied()));
        };
        Ok(index)
    }

    pub fn measures(&mut self) {
        self.scope = Scope::default().without_dice("a measure");
        for entry in self.file.section("measures") {
            let measure = self.measure(entry);
            self.rules.measures.extend(measure);
        }
    }

    fn measure(&mut self, entry: &Entry) -> Checked<MeasureRule> {
        let value = self.with_term(&entry.node, Self::value)?;
        let name = entry.key.replace(['\n', '\t'], " ");
        Ok(MeasureRule {
            is_share: matches!(value, Value::Test(_)),
            value: self.as_number(value, &entry.node.origin)?,
            source: self.source(format!("the measure `{name}`"), &entry.origin),
            name,
        })
    }
}
