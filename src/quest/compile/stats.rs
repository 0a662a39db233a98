//! The stats of each kind: where they are declared, and how they start.

use std::collections::HashMap;

use super::Compiler;
use super::kinds::Layer;
use super::scope::Scope;
use super::variables::written_value;
use super::worked_stats::Recipe;
use crate::quest::diagnostic::{Checked, Origin, Reported};
use crate::quest::document::{Entry, Node};
use crate::quest::limits;
use crate::quest::model::*;

/// Which kinds have which stats.
#[derive(Default)]
pub(super) struct Stats<'a> {
    by_name: HashMap<&'a str, StatDraft<'a>>,
    /// The kinds whose stats could not be read, and which may therefore have any.
    unreadable: KindSet,
    /// Those whose starting values are still to be compiled, the last first.
    pub waiting: Vec<Declaration<'a>>,
}

/// One stat of one kind, with the tag that it comes from.
#[derive(Clone, Copy)]
pub(super) struct Declaration<'a> {
    pub kind: KindId,
    pub stat: StatId,
    tag: Option<&'a str>,
    entry: &'a Entry,
}

impl Declaration<'_> {
    /// Its `roll` or `formula`, if it keeps no value.
    fn recipe(&self) -> Option<&Entry> {
        let node = &self.entry.node;
        node.entry("roll").or(node.entry("formula"))
    }
}

/// One stat's name, across all kinds.
struct StatDraft<'a> {
    id: StatId,
    first_declared: &'a Origin,
    owners: KindSet,
    recipes: Vec<Recipe>,
}

impl Stats<'_> {
    /// The kinds that have a stat of this name.
    pub fn owners(&self, name: &str) -> KindSet {
        (self.by_name.get(name)).map_or(KindSet::NONE, |stat| stat.owners)
    }

    pub fn origin(&self, name: &str) -> Option<&Origin> {
        Some(self.by_name.get(name)?.first_declared)
    }

    /// How those of `kinds` that keep no value of this stat work it out.
    pub fn recipes(&self, name: &str, kinds: KindSet) -> impl Iterator<Item = &Recipe> {
        let recipes = self.by_name.get(name).map_or(&[][..], |stat| &stat.recipes);
        recipes.iter().filter(move |recipe| kinds.has(recipe.kind))
    }
}

/// Each stat's nearest declaration, with the tag that it comes from.
fn declarations<'a>(layers: &[Layer<'a>]) -> Vec<(Option<&'a str>, &'a Entry)> {
    let (mut stats, mut places) = (Vec::new(), HashMap::new());
    for &(tag, layer) in layers.iter().rev() {
        for entry in layer.section("stats").iter().take(limits::STATS + 1) {
            let place = *places.entry(&entry.key).or_insert(stats.len());
            match stats.get_mut(place) {
                Some(farther) => *farther = (tag, entry),
                None => stats.push((tag, entry)),
            }
        }
    }
    stats
}

impl<'a> Compiler<'a> {
    pub fn starting_stats(&mut self) {
        let mut declared = Vec::new();
        for kind in self.rules.all_kinds().iter() {
            let layers = &self.draft(kind).layers;
            let is_broken = |layer: &Node| {
                layer.is_broken() || layer.entries().iter().any(|entry| entry.node.is_broken())
            };
            let mut is_sound = !layers.iter().any(|(_, layer)| is_broken(layer));
            for (tag, entry) in declarations(layers) {
                match self.declare_stat(kind, entry) {
                    Ok(stat) => declared.push(Declaration {
                        kind,
                        stat,
                        tag,
                        entry,
                    }),
                    Err(Reported) => is_sound = false,
                }
            }
            is_sound &= self.declare_facing(kind).is_ok();
            if !is_sound {
                self.stats.unreadable |= KindSet::only(kind);
            }
        }
        self.rules.health = self.stats.by_name.get("health").map(|stat| stat.id);
        // Those that keep no value come first, because a starting value may read one.
        let (worked, stored): (Vec<_>, Vec<_>) =
            declared.into_iter().partition(|one| one.recipe().is_some());
        let recipes = Vec::from_iter(worked.into_iter().filter_map(|one| self.recipe(one).ok()));
        self.stats.waiting = stored.into_iter().rev().collect();
        while let Some(declaration) = self.stats.waiting.pop() {
            self.starting_stat(declaration).ok();
        }
        for (name, recipe) in recipes {
            self.check_recipe(name, &recipe).ok();
        }
        for kind in self.rules.all_kinds().iter() {
            self.start_facing(kind).ok();
            self.finish_stats(kind);
        }
        if let Some(node) = self.file.get("order_by") {
            self.rules.order_by = self.stored_stat_at(self.rules.all_kinds(), node).ok();
        }
    }

    pub fn declare_stat(&mut self, kind: KindId, entry: &'a Entry) -> Checked<StatId> {
        let count = self.rules.stat_names.len();
        if !self.stats.by_name.contains_key(&*entry.key) {
            self.check_name(&entry.key, &entry.origin)?;
            self.check_limit(&Origin::Whole, "stats", count + 1, limits::STATS)?;
            self.rules.stat_names.push(entry.key.clone());
        }
        let stat = self.stats.by_name.entry(&entry.key).or_insert(StatDraft {
            id: count as StatId,
            first_declared: &entry.origin,
            owners: KindSet::NONE,
            recipes: Vec::new(),
        });
        stat.owners |= KindSet::only(kind);
        Ok(stat.id)
    }

    /// `written`, or the value that a setting gives in its place.
    fn value_to_use(&mut self, declaration: Declaration<'a>, written: &Node) -> Checked<Node> {
        let Declaration {
            kind, tag, entry, ..
        } = declaration;
        self.spend_on_text(written.text()?)?;
        Ok(self.stat_setting(kind, tag, &entry.key, written))
    }

    /// A kind's stats are worked out in the order in which this finishes them.
    pub fn starting_stat(&mut self, declaration: Declaration<'a>) -> Checked<()> {
        let Declaration {
            kind, stat, entry, ..
        } = declaration;
        let Ok(written) = written_value(&entry.node) else {
            return self.fail(&entry.origin, "a stat needs `value`, `roll` or `formula`");
        };
        let value = self.value_to_use(declaration, written)?;
        let scope = Scope {
            me: Some(KindSet::only(kind)),
            owner: Some(Who::Local(SELF)),
            starting: Some(kind),
            ..self.entrance_scope(kind)
        };
        let outer = std::mem::replace(&mut self.scope, scope);
        let (name, is_health) = (
            self.stat_label(kind, &entry.key),
            Some(stat) == self.rules.health,
        );
        let variable = self.inside(&name, &entry.origin, |this| {
            this.variable(entry, &value, is_health)
        });
        self.scope = outer;
        self.rules.kinds[usize::from(kind)]
            .stats
            .push((stat, variable?));
        Ok(())
    }

    fn recipe(&mut self, declaration: Declaration<'a>) -> Checked<(&'a str, Recipe)> {
        let (entry, written) = (declaration.entry, declaration.recipe().ok_or(Reported)?);
        let recipe = Recipe {
            kind: declaration.kind,
            node: self.value_to_use(declaration, &written.node)?,
            is_roll: written.key == "roll",
        };
        if Some(declaration.stat) == self.rules.health || entry.node.entries().len() > 1 {
            let message = format!(
                "a stat with `{}` keeps no value, so it takes no other key \
                and cannot be `health`; dice under `value` are rolled once",
                written.key
            );
            return self.fail(&entry.origin, message);
        }
        (self.stats.by_name.entry(&entry.key)).and_modify(|stat| stat.recipes.push(recipe.clone()));
        Ok((&entry.key, recipe))
    }

    fn finish_stats(&mut self, id: KindId) {
        let (draft, kind) = (self.draft(id), &self.rules.kinds[usize::from(id)]);
        let shown = match draft.inherited("show") {
            Some(list) => (list.items().iter())
                .filter_map(|item| self.stored_stat_at(KindSet::only(id), item).ok())
                .collect(),
            None if draft.starts_on_board() => kind.stats.iter().map(|(stat, _)| *stat).collect(),
            None => Vec::new(),
        };
        let ranges = (0..self.rules.stat_names.len() as StatId)
            .map(|stat| kind.variable(stat).map_or(Range::ANY, |v| v.range))
            .collect();
        let kind = &mut self.rules.kinds[usize::from(id)];
        (kind.shown, kind.ranges) = (shown, ranges);
    }

    /// The stat `name`, which each of `kinds` must have.
    pub fn stat_of_all(&self, kinds: KindSet, name: &str, origin: &Origin) -> Checked<StatId> {
        let stat = self.stats.by_name.get(name);
        let excused = self.stats.owners(name) | self.stats.unreadable;
        let Some(lacking) = kinds.iter().find(|&kind| !excused.has(kind)) else {
            return match stat {
                Some(stat) => Ok(stat.id),
                None if kinds.is_empty() => self.fail(origin, format!("no kind has `{name}`")),
                None => Err(Reported),
            };
        };
        let kind = &self.draft(lacking).entry.key;
        let problem = self.in_routine(origin.problem(format!("`{kind}` has no stat `{name}`")));
        if stat.is_some() {
            let help = "give it one, or give every kind one in the `stats` of [defaults]";
            return self.reporter.fail(problem.help(help));
        }
        let names = self.rules.stat_names.iter().map(String::as_str);
        let own = names.filter(|name| self.stats.owners(name).has(lacking));
        let built_in = ["row", "col"].into_iter().filter(|&field| field != name);
        Err(self.missing(problem, name, own.chain(built_in)))
    }

    /// The stat `name`, of which each of `kinds` must keep a value.
    pub fn stored_stat(&self, kinds: KindSet, name: &str, origin: &Origin) -> Checked<StatId> {
        let stat = self.stat_of_all(kinds, name, origin)?;
        if let Some(recipe) = self.stats.recipes(name, kinds).next() {
            let key = if recipe.is_roll { "roll" } else { "formula" };
            let message = format!("`{name}` is a `{key}`, which keeps no value");
            return self.fail(origin, message);
        }
        Ok(stat)
    }

    fn stored_stat_at(&self, kinds: KindSet, node: &Node) -> Checked<StatId> {
        self.stored_stat(kinds, node.text()?.trim(), &node.origin)
    }
}
