//! The player's actions and cheats.

use std::collections::HashSet;

use super::Compiler;
use super::scope::Scope;
use crate::movement::Bearing;
use crate::quest::diagnostic::Checked;
use crate::quest::document::Node;
use crate::quest::model::*;

const RESERVED_KEYS: [(char, &str); 4] = [
    ('I', "hints"),
    ('M', "moving"),
    ('O', "the odds"),
    ('Q', "quitting"),
];

impl Compiler<'_> {
    pub fn controls(&mut self) {
        let actions = self.file.list("actions");
        let player = self.file.entry("player");
        match (player, actions.first()) {
            (None, Some(action)) => {
                let problem = action.origin.problem("actions need someone to take them");
                self.reporter
                    .report(problem.help("add a [player] table with `who`"));
            }
            (Some(player), None) => {
                self.complain(
                    &player.origin,
                    "a player needs at least one [[actions]] table",
                );
            }
            _ => {}
        }
        if let Some(who) = player.and_then(|player| player.node.get("who")) {
            self.rules.controls.kinds = self.kind_set(who).unwrap_or_default();
        }
        let mut names = HashSet::new();
        let each = actions.iter().map(|node| self.action(node, &mut names));
        let all_sound = super::collect_all(each).is_ok();
        let variants = all_sound.then(|| self.variants_by_name());
        for node in player.map_or(&[][..], |player| player.node.list("script")) {
            let tactic = self.tactic(node, variants.as_ref());
            self.rules.controls.script.extend(tactic);
        }
    }

    fn action(&mut self, node: &Node, names: &mut HashSet<String>) -> Checked<()> {
        self.scope = Scope::of(self.rules.controls.kinds);
        let refusal = self.optional_message(node, "refusal");
        let aims = self.aims(node);
        let key = node.get("key").map(|key| self.menu_key(key)).transpose();
        let effects = self.optional_effects(node);
        self.scope.no_dice_in = Some("an action's condition");
        let when = self.condition(node);
        let name = match node.get("name") {
            Some(name) => self.handle(name)?,
            None if node.get("directions").is_some() && node.get("key").is_none() => String::new(),
            None => {
                let message = "an action needs a `name`, unless it is a plain move: \
                    one with `directions` and no `key`";
                return self.fail(&node.origin, message);
            }
        };
        let label = match name.as_str() {
            "" => "the move action".into(),
            name => format!("the action `{name}`"),
        };
        let action = ActionRule {
            label: self.line_or(node, "label", &name.replace(['-', '_'], " ")),
            name,
            key: key?,
            when: when?,
            refusal: refusal?,
            script: Script {
                effects: effects?,
                source: self.source(label, &node.origin),
            },
        };
        let (aims, index) = (aims?, self.rules.controls.actions.len());
        self.rules.controls.always_has_offer |=
            action.when == Test::Const(true) && node.get("target").is_none();
        let own_name = Some(action.name.clone()).filter(|name| !name.is_empty());
        self.rules.controls.actions.push(action);
        let variants = aims.into_iter().map(|aim| Variant { action: index, aim });
        let mut own_names: HashSet<String> = own_name.into_iter().collect();
        for variant in variants {
            own_names.insert(self.rules.variant_name(variant));
            self.rules.controls.variants.push(variant);
        }
        let mut own_names: Vec<String> = own_names.into_iter().collect();
        own_names.sort();
        match own_names
            .iter()
            .find(|name| !names.insert(name.to_lowercase()))
        {
            Some(name) => self.fail(&node.origin, format!("another action is named `{name}`")),
            None => Ok(()),
        }
    }

    /// What the action can be pointed at. Brings `ahead` or `other` into scope.
    fn aims(&mut self, node: &Node) -> Checked<Vec<Aim>> {
        let directions = node.get("directions").map(|list| self.bearings(list));
        self.scope.has_ahead = directions.is_some();
        let Some(target) = node.get("target") else {
            let mut aims = Vec::new();
            for bearing in directions.transpose()?.unwrap_or_default() {
                if let Bearing::Compass(way) = bearing
                    && !aims.contains(&Aim::Toward(way))
                {
                    aims.push(Aim::Toward(way));
                }
            }
            return Ok(if aims.is_empty() {
                vec![Aim::Nothing]
            } else {
                aims
            });
        };
        self.scope.other = Some(KindSet::NONE);
        if directions.is_some() {
            return self.fail(
                &target.origin,
                "an action has `directions` or a `target`, not both",
            );
        }
        let unique = |this: &Self, kind: KindId| this.rules.kinds[usize::from(kind)].unique;
        let chooser = self.rules.controls.kinds.single();
        let kinds: KindSet = (self.kind_set(target)?.iter())
            .filter(|&kind| Some(kind) != chooser || unique(self, kind).is_none())
            .collect();
        if kinds.is_empty() {
            return self.fail(&target.origin, "a creature cannot be its own target");
        }
        self.scope.other = Some(kinds);
        let aim = |kind| unique(self, kind).map_or(Aim::AtEach(kind), Aim::At);
        Ok(kinds.iter().map(aim).collect())
    }

    fn menu_key(&self, node: &Node) -> Checked<char> {
        let actions = self.rules.controls.actions.iter();
        let taken: Vec<char> = actions.filter_map(|action| action.key).collect();
        self.key(node, &RESERVED_KEYS, &taken)
    }

    pub fn cheats(&mut self) {
        let Some(cheats) = self.file.entry("cheats") else {
            return;
        };
        if self.file.get("player").is_none() {
            self.complain(&cheats.origin, "cheats need a [player] to use them");
        }
        let key = cheats.node.required("key");
        self.rules.controls.cheat_key = key.and_then(|key| self.menu_key(key)).ok();
        for node in cheats.node.list("menu") {
            let cheat = self.cheat(node);
            self.rules.controls.cheats.extend(cheat);
        }
    }

    fn cheat(&mut self, node: &Node) -> Checked<CheatRule> {
        self.scope = Scope::default();
        let effects = self.optional_effects(node);
        let earlier = &self.rules.controls.cheats;
        let taken: Vec<char> = earlier.iter().map(|cheat| cheat.key).collect();
        let key = self.key(node.required("key")?, &[('Q', "leaving the menu")], &taken);
        let name = self.handle(node.required("name")?)?;
        if earlier.iter().any(|cheat| cheat.name == name) {
            return self.fail(&node.origin, format!("another cheat is named `{name}`"));
        }
        Ok(CheatRule {
            label: self.line_or(node, "label", &name.replace(['-', '_'], " ")),
            key: key?,
            toggles_debug: node.flag("debug").unwrap_or(false),
            script: Script {
                effects: effects?,
                source: self.source(format!("the cheat `{name}`"), &node.origin),
            },
            name,
        })
    }
}
