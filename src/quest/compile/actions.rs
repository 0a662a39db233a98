//! The player's actions and cheats.

use std::collections::{BTreeSet, HashMap};

use super::Compiler;
use super::scope::Scope;
use crate::movement::Bearing;
use crate::quest::diagnostic::{Checked, Origin};
use crate::quest::document::Node;
use crate::quest::model::*;

const RESERVED_KEYS: [(char, &str); 4] = [
    ('I', "hints"),
    ('M', "moving"),
    ('O', "the odds"),
    ('Q', "quitting"),
];

impl Compiler<'_> {
    pub fn actions(&mut self) -> Checked<()> {
        let (actions, mut takers) = (self.file.list("actions").iter(), HashMap::new());
        super::collect_all(actions.map(|node| self.action(node, &mut takers))).map(drop)
    }

    /// `takers` has the kinds that have an action of each name, in lower case.
    fn action(&mut self, node: &Node, takers: &mut HashMap<String, KindSet>) -> Checked<()> {
        let steered = self.rules.controls.kinds;
        let who = node.get("who").map_or(Ok(steered), |n| self.takers(n));
        let kinds = who.unwrap_or_default();
        self.scope = Scope::of(kinds);
        let refusal = self.optional_message(node, "refusal");
        self.scope.no_dice_in = Some("an action's `at`");
        let squares = node.get("at").map(|at| self.place_at(at)).transpose();
        self.scope.no_dice_in = None;
        let aims = self.aims(node, kinds);
        let key = node.get("key").map(|key| self.menu_key(key, kinds));
        let effects = self.optional_effects(node);
        self.scope.no_dice_in = Some("an action's condition");
        let when = self.condition(node);
        let ends_turn = node.get("ends_turn").map(|n| self.with_term(n, Self::test));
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
            key: key.transpose()?,
            kinds: who?,
            when: self.only_for(kinds, when?),
            squares: squares?,
            ends_turn: ends_turn.unwrap_or(Ok(Test::Const(true)))?,
            refusal: refusal?,
            script: Script {
                effects: effects?,
                source: self.source(label, &node.origin),
            },
        };
        let is_aimed = node.get("target").or(node.get("at")).is_some();
        self.rules.controls.always_has_offer |= action.when == Test::Const(true) && !is_aimed;
        self.add_action(action, aims?, takers, &node.origin)
    }

    fn add_action(
        &mut self,
        action: ActionRule,
        aims: Vec<Aim>,
        takers: &mut HashMap<String, KindSet>,
        origin: &Origin,
    ) -> Checked<()> {
        let (kinds, index) = (action.kinds, self.rules.controls.actions.len());
        let mut names = BTreeSet::from_iter(Some(action.name.clone()).filter(|n| !n.is_empty()));
        self.rules.controls.actions.push(action);
        for variant in aims.into_iter().map(|aim| Variant { action: index, aim }) {
            names.insert(self.rules.variant_name(variant));
            self.rules.controls.variants.push(variant);
        }
        for name in names {
            match takers.get_mut(&name.to_lowercase()) {
                Some(others) if others.overlaps(kinds) || kinds.is_empty() => {
                    return self.fail(origin, format!("another action is named `{name}`"));
                }
                Some(others) => *others |= kinds,
                None => _ = takers.insert(name.to_lowercase(), kinds),
            }
        }
        Ok(())
    }

    /// The steered kinds among those that an action's `who` names.
    fn takers(&mut self, who: &Node) -> Checked<KindSet> {
        let (named, steered) = (self.kind_set(who)?, self.rules.controls.kinds);
        if !named.overlaps(steered) && !steered.is_empty() {
            let problem = who
                .origin
                .problem("nobody steers these, so they take no action");
            let help = "name them in the `who` of [player] or [opponent], or give them a `turn`";
            return self.reporter.fail(problem.help(help));
        }
        Ok(named & steered)
    }

    /// What `takers` can point the action at. Brings `ahead`, `there` or `other` into scope.
    fn aims(&mut self, node: &Node, takers: KindSet) -> Checked<Vec<Aim>> {
        if let Some(at) = node.get("at") {
            self.scope.has_there = true;
            if node.get("directions").or(node.get("target")).is_none() {
                return Ok(vec![Aim::AtSquare]);
            }
            let message = "an action with `at` has no `directions` and no `target`";
            self.complain(&at.origin, message);
        }
        let directions = node.get("directions").map(|list| self.bearings(list, None));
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
        let chooser = takers.single();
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

    /// A key that no action of `takers` has yet.
    fn menu_key(&self, node: &Node, takers: KindSet) -> Checked<char> {
        let actions = self.rules.controls.actions.iter();
        let theirs = actions.filter(|action| action.kinds.overlaps(takers));
        let taken: Vec<char> = theirs.filter_map(|action| action.key).collect();
        self.key(node, &RESERVED_KEYS, &taken)
    }

    pub fn cheats(&mut self) {
        let Some(cheats) = self.file.entry("cheats") else {
            return;
        };
        if self.file.get("player").is_none() {
            self.complain(&cheats.origin, "cheats need a [player] to use them");
        }
        let (key, steered) = (cheats.node.required("key"), self.rules.controls.kinds);
        self.rules.controls.cheat_key = key.and_then(|key| self.menu_key(key, steered)).ok();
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
