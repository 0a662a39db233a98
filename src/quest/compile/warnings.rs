//! Likely slips in a quest that has no fault.

use super::Compiler;
use super::names::Meaning;
use super::possible::Possible;
use crate::quest::diagnostic::Origin;
use crate::quest::document::Node;
use crate::quest::model::*;
use crate::quest::syntax::parse_expression;

impl Compiler<'_> {
    pub fn warn_of_slips(&self) {
        let possible = Possible::new(&self.rules, &self.rules.writes);
        self.warn_of_unused(&possible);
        if let Some(origin) = self.stats.origin("solid") {
            let problem = origin.problem("`solid` is among the stats, where it makes nobody solid");
            (self.reporter).warn(problem.help("put it in the creature's own table"));
        }
        for rule in self.rules.triggers.all() {
            let node = &self.file.list("rules")[rule.index];
            if let Some(reason) = self.why_never(rule, node, &possible) {
                self.warn(&node.origin, format!("this rule can never fire: {reason}"));
            }
        }
        for (action, node) in self
            .rules
            .controls
            .actions
            .iter()
            .zip(self.file.list("actions"))
        {
            if !possible.can_be(&action.when, true) && !self.mentions_param(node, "if") {
                self.warn(
                    &node.origin,
                    "this action is never on offer: its `if` cannot hold",
                );
            }
        }
        self.warn_of_endings(&possible);
        self.warn_if_unwinnable();
    }

    fn warn(&self, origin: &Origin, message: impl Into<String>) {
        self.reporter.warn(origin.problem(message));
    }

    fn warn_of_unused(&self, possible: &Possible<'_>) {
        let map = &self.rules.map;
        for (name, declared) in &self.names.declared {
            let slip = match declared.meaning {
                Meaning::Kind(kind) if !possible.appearing.has(kind) => {
                    if self.draft(kind).starts_on_board() {
                        continue;
                    }
                    "is never used: it has no `start`, is not on the map, and nothing spawns it"
                }
                Meaning::Kind(_) | Meaning::Tag(_) => continue,
                Meaning::Zone(Zone::Region(id)) if map.regions[usize::from(id)].mark.is_some() => {
                    continue;
                }
                // Scenery is drawn, but has no squares.
                Meaning::Zone(Zone::Terrain(id)) if self.drawn_terrains.contains(&id) => continue,
                _ if declared.used => continue,
                _ => "is never used",
            };
            self.warn(
                &declared.origin,
                format!("the {} `{name}` {slip}", declared.sort),
            );
        }
        for entry in self.file.section("routines") {
            if !self.names.used_routines.contains(&entry.key) {
                let message = format!("the routine `{}` is never used, or checked", entry.key);
                self.warn(&entry.origin, message);
            }
        }
    }

    /// Whether a setting could change the value under `key`, as a switch in a quest is meant to.
    fn mentions_param(&self, table: &Node, key: &str) -> bool {
        let is_param = |name: &&str| {
            let declared = self.names.declared.get(*name);
            declared.is_some_and(|declared| declared.sort == "parameter")
        };
        let expr = table.text_of(key).and_then(|t| parse_expression(t).ok());
        expr.is_some_and(|expr| expr.names().iter().any(is_param))
    }

    fn why_never(&self, rule: &Rule, node: &Node, possible: &Possible<'_>) -> Option<&'static str> {
        let guard = match &rule.script.effects[..] {
            [Effect::First(cases)] if node.get("if").or(node.get("chance")).is_some() => {
                cases.first().filter(|_| cases.len() == 1)
            }
            _ => None,
        };
        let cannot_hold = |case: &Case| {
            case.test
                .as_ref()
                .is_some_and(|t| !possible.can_be(t, true))
        };
        let has_no_chance = |case: &Case| matches!(case.chance, Some(Likelihood::Fixed(0, _)));
        let is_absent = |kinds: KindSet| {
            !kinds.overlaps(possible.appearing)
                && kinds.iter().all(|kind| !self.draft(kind).starts_on_board())
        };
        let (who, with) = (rule.who.unwrap_or_default(), rule.with.unwrap_or_default());
        let is_solid = |kind: KindId| self.rules.kinds[usize::from(kind)].solid;
        let reason = match node.text_of("on")? {
            _ if rule.who.is_some_and(is_absent) || rule.with.is_some_and(is_absent) => {
                "no creature that it names ever appears"
            }
            _ if rule.zone.is_some_and(|zone| !possible.can_stand_in(zone)) => {
                "no creature can stand on its `where`"
            }
            "enter" | "meet" if !possible.can_move(who | with) => "no creature that it names moves",
            "meet" if (who | with).iter().all(is_solid) && !self.rules.writes.shares => {
                "solid creatures never share a square"
            }
            "death" if !possible.can_die(who) => "nothing changes the `health` of its `who`",
            _ if guard.is_some_and(cannot_hold) && !self.mentions_param(node, "if") => {
                "its `if` cannot hold"
            }
            _ if guard.is_some_and(has_no_chance) && !self.mentions_param(node, "chance") => {
                "its chance is 0"
            }
            _ => return None,
        };
        Some(reason)
    }

    fn warn_of_endings(&self, possible: &Possible<'_>) {
        for (index, node) in self.file.list("endings").iter().enumerate() {
            if !possible.can_end(index) && !self.mentions_param(node, "if") {
                let reason = match node.get("if") {
                    Some(_) => "its `if` cannot hold",
                    None => "it has no `if`, and no `end` names it",
                };
                let message = format!("this ending can never happen: {reason}");
                self.warn(&node.origin, message);
            }
        }
    }

    /// A win that takes a cheat does not count.
    fn warn_if_unwinnable(&self) {
        let writes = self.honest_writes.as_ref().unwrap_or(&self.rules.writes);
        let possible = Possible::new(&self.rules, writes);
        let mut endings = self.rules.endings.iter().enumerate();
        if !endings.any(|(index, e)| e.verdict == Verdict::Win && possible.can_end(index)) {
            let message = "there is no way to win: no ending with result = \"win\" can happen";
            self.warn(&Origin::Whole, message);
        }
    }
}
