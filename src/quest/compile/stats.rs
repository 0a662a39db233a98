//! The stats of each kind: where they are declared, and how they start.

use std::collections::HashMap;

use super::Compiler;
use super::kinds::Layer;
use super::scope::Scope;
use super::variables::written_value;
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
}

/// One stat's name, across all kinds.
struct StatDraft<'a> {
    id: StatId,
    first_declared: &'a Origin,
    owners: KindSet,
    rolls: Vec<Roll>,
}

/// One kind's dice for a stat that is rolled at each reading.
struct Roll {
    kind: KindId,
    dice: Number,
    /// What each mention adds to the size of the quest.
    terms: usize,
}

impl Stats<'_> {
    /// The kinds that have a stat of this name.
    pub fn owners(&self, name: &str) -> KindSet {
        (self.by_name.get(name)).map_or(KindSet::NONE, |stat| stat.owners)
    }

    pub fn origin(&self, name: &str) -> Option<&Origin> {
        Some(self.by_name.get(name)?.first_declared)
    }

    fn rolls(&self, name: &str, kinds: KindSet) -> impl Iterator<Item = &Roll> {
        let rolls = self.by_name.get(name).map_or(&[][..], |stat| &stat.rolls);
        rolls.iter().filter(move |roll| kinds.has(roll.kind))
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
                    Ok(stat) => declared.push((kind, stat, tag, entry)),
                    Err(Reported) => is_sound = false,
                }
            }
            is_sound &= self.declare_facing(kind).is_ok();
            if !is_sound {
                self.stats.unreadable |= KindSet::only(kind);
            }
        }
        self.rules.health = self.stats.by_name.get("health").map(|stat| stat.id);
        // Rolls come first, because a starting value may read another creature's roll.
        declared.sort_by_key(|(.., entry)| entry.node.get("roll").is_none());
        for (kind, stat, tag, entry) in declared {
            self.stat(kind, stat, tag, entry).ok();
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
            rolls: Vec::new(),
        });
        stat.owners |= KindSet::only(kind);
        Ok(stat.id)
    }

    fn stat(
        &mut self,
        kind: KindId,
        stat: StatId,
        tag: Option<&str>,
        entry: &'a Entry,
    ) -> Checked<()> {
        let is_health = Some(stat) == self.rules.health;
        let roll = entry.node.get("roll");
        let mut value = match roll.map_or_else(|| written_value(&entry.node), Ok) {
            Ok(written) => written.clone(),
            Err(_) => return self.fail(&entry.origin, "a stat needs `value` or `roll`"),
        };
        self.spend_on_text(value.text()?)?;
        for owner in tag.into_iter().chain([&*self.draft(kind).entry.key]) {
            let name = format!("{owner}.{}", entry.key);
            value = self.setting(&name, &value);
        }
        if roll.is_some() {
            if is_health || entry.node.entries().len() > 1 {
                let message = "a stat with `roll` keeps no value, so it takes no other key \
                    and cannot be `health`; dice under `value` are rolled once";
                return self.fail(&entry.origin, message);
            }
            return self.roll(kind, &entry.key, &value);
        }
        self.scope = self.entrance_scope(kind);
        let variable = self.variable(entry, &value, is_health)?;
        let stats = &mut self.rules.kinds[usize::from(kind)].stats;
        stats.push((stat, variable));
        Ok(())
    }

    fn roll(&mut self, kind: KindId, name: &'a str, value: &Node) -> Checked<()> {
        self.scope = Scope::only_params("a stat's `roll`");
        let terms_before = self.terms;
        let compiled = self.number_at(value);
        let roll = Roll {
            kind,
            // A faulty roll is still a roll, or each mention would have a fault too.
            dice: compiled.clone().unwrap_or(Number::Const(0)),
            terms: self.terms - terms_before,
        };
        (self.stats.by_name.entry(name)).and_modify(|stat| stat.rolls.push(roll));
        compiled.map(drop)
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
    fn stat_of_all(&self, kinds: KindSet, name: &str, origin: &Origin) -> Checked<StatId> {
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
        if self.stats.rolls(name, kinds).next().is_some() {
            let message = format!("`{name}` is a `roll`, which keeps no value");
            return self.fail(origin, message);
        }
        Ok(stat)
    }

    fn stored_stat_at(&self, kinds: KindSet, node: &Node) -> Checked<StatId> {
        self.stored_stat(kinds, node.text()?.trim(), &node.origin)
    }

    /// The stat `name` of `who`, which is one of `kinds`.
    pub fn read_stat(
        &mut self,
        who: Who,
        kinds: KindSet,
        name: &str,
        at: &Origin,
    ) -> Checked<Number> {
        let stat = self.stat_of_all(kinds, name, at)?;
        let rolls = self.stats.rolls(name, kinds).count();
        if rolls == 0 {
            return Ok(Number::Stat(who, stat));
        }
        if rolls != kinds.iter().count() {
            let message =
                format!("`{name}` must be a `roll` for all the kinds meant here, or none");
            return self.fail(at, message);
        }
        self.check_dice_allowed(at)?;
        self.spend(self.stats.rolls(name, kinds).map(|roll| roll.terms).sum())?;
        let rolls = self.stats.rolls(name, kinds);
        let by_kind = rolls.map(|roll| (roll.kind, roll.dice.clone()));
        Ok(Number::Rolled(who, by_kind.collect()))
    }
}
