//! Likely slips in a quest that has no fault.

use super::Compiler;
use super::names::Meaning;
use super::possible::Possible;
use crate::grid::Direction;
use crate::quest::diagnostic::{Origin, closest};
use crate::quest::document::Node;
use crate::quest::model::*;
use crate::quest::syntax::parse_expression;

impl Compiler<'_> {
    pub fn warn_of_slips(&self) {
        let possible = Possible::new(&self.rules, &self.rules.writes);
        self.warn_of_unused(&possible);
        self.warn_of_misspelt_tags();
        if let Some(origin) = self.stats.origin("solid") {
            let problem = origin.problem("`solid` is among the stats, where it makes nobody solid");
            (self.reporter).warn(problem.help("put it in the creature's own table"));
        }
        for rule in &self.rules.triggers {
            let node = &self.file.list("rules")[rule.index];
            if let Some(reason) = self.why_never(rule, node, &possible) {
                self.warn(&node.origin, format!("this rule can never fire: {reason}"));
            }
            self.warn_of_late_reward(rule, node);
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
        self.warn_of_hidden_directions();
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

    /// A tag needs no declaring, so a slip in one makes a new tag, which nothing mentions.
    fn warn_of_misspelt_tags(&self) {
        let has_table = |name: &str| self.file.get("tags").is_some_and(|t| t.get(name).is_some());
        let tags = self.names.declared.iter();
        let tags = tags.filter(|(_, declared)| matches!(declared.meaning, Meaning::Tag(_)));
        let (used, unused): (Vec<_>, Vec<_>) = tags.partition(|(n, tag)| tag.used || has_table(n));
        let used = Vec::from_iter(used.iter().map(|(name, _)| name.as_str()));
        for (name, tag) in unused
            .into_iter()
            .filter(|(n, _)| closest(n, &used).is_some())
        {
            let problem = tag
                .origin
                .problem(format!("the tag `{name}` is never used"));
            self.reporter.warn(problem.did_you_mean(name, &used));
        }
    }

    /// Whether a setting could change the value under `key`, as a switch in a quest is meant to.
    fn mentions_param(&self, table: &Node, key: &str) -> bool {
        let is_param = |name: &&str| {
            let declared = self.names.declared.get(*name);
            declared
                .is_some_and(|declared| ["parameter", "formula", "list"].contains(&declared.sort))
        };
        let expr = table.text_of(key).and_then(|t| parse_expression(t).ok());
        expr.is_some_and(|expr| expr.names().iter().any(is_param))
    }

    fn why_never(&self, rule: &Rule, node: &Node, possible: &Possible<'_>) -> Option<&'static str> {
        let is_guarded = node.get("if").or(node.get("chance")).is_some();
        let guard = Case::sole(&rule.script.effects).filter(|_| is_guarded);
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
        let reason = match rule.on {
            _ if rule.who.is_some_and(is_absent) || rule.with.is_some_and(is_absent) => {
                "no creature that it names ever appears"
            }
            _ if rule.zone.is_some_and(|zone| !possible.can_stand_in(zone)) => {
                "no creature can stand on its `where`"
            }
            Trigger::Enter | Trigger::Meet if !possible.can_move(who | with) => {
                "no creature that it names moves"
            }
            Trigger::Leave | Trigger::Bump if !possible.can_move(who) => "its `who` never moves",
            Trigger::Bump
                if rule.with.is_some()
                    && !(who.iter().any(is_solid) && with.iter().any(is_solid)) =>
            {
                "only a solid creature bumps into another, which must be solid too"
            }
            Trigger::Meet if (who | with).iter().all(is_solid) && !self.rules.writes.shares => {
                "solid creatures never share a square"
            }
            Trigger::Hurt | Trigger::Death if !possible.can_die(who) => {
                "nothing changes the `health` of its `who`"
            }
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

    /// What is typed in play is read as a key or an action's name before it is read as a direction.
    fn warn_of_hidden_directions(&self) {
        let controls = &self.rules.controls;
        let is_plain_move = |way: &Direction| {
            let mut variants = controls.variants.iter();
            variants
                .any(|v| v.aim == Aim::Toward(*way) && controls.actions[v.action].name.is_empty())
        };
        let actions = self.file.list("actions").iter();
        let typed = actions.flat_map(|action| [action.get("key"), action.get("name")]);
        let cheat_key = self.file.get("cheats").and_then(|cheats| cheats.get("key"));
        for node in typed.chain([cheat_key]).flatten() {
            let word = node.text().unwrap_or_default().trim().to_lowercase();
            if let Some(way) = Direction::from_name(&word).filter(is_plain_move) {
                let message = format!("typing `{word}` will choose this, and not the move {way}");
                let help = format!("pick another, or players must type `{way}` in full");
                self.reporter.warn(node.origin.problem(message).help(help));
            }
        }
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

    /// A game that ends in the middle of a turn does not pay what the end of that turn would.
    fn warn_of_late_reward(&self, rule: &Rule, node: &Node) {
        let is_cost = |effect: &Effect| matches!(effect, Effect::Reward(Amount::Fixed(amount)) if *amount < Fraction::ZERO);
        let mut endings = self.rules.endings.iter();
        let can_end_early = endings.any(|e| !Usage::of_test(&self.rules, &e.when).reads.turn);
        if rule.on == Trigger::TurnEnd && can_end_early && rule.script.effects.iter().any(is_cost) {
            let message = "this cost is not paid in the turn in which the game ends";
            let help = "to pay it in every turn, write on = \"turn\"";
            self.reporter.warn(node.origin.problem(message).help(help));
        }
    }

    /// A win that takes a cheat does not count. A quest that pays needs none.
    fn warn_if_unwinnable(&self) {
        let writes = Usage::of_game(&self.rules, false).writes;
        let possible = Possible::new(&self.rules, &writes);
        let mut endings = self.rules.endings.iter().enumerate();
        let can_win =
            endings.any(|(index, e)| e.verdict == Verdict::Win && possible.can_end(index));
        if !can_win && !writes.pays {
            let message = "there is no way to win: no ending with result = \"win\" can happen";
            self.warn(&Origin::Whole, message);
        }
    }
}
