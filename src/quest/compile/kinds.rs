//! Kinds of creature: their names, tags, stats and turns.

use super::Compiler;
use super::names::{Meaning, Scope};
use super::variables::written_value;
use crate::grid::Spot;
use crate::quest::diagnostic::{Checked, Origin, Reported};
use crate::quest::document::{Entry, Node, Value};
use crate::quest::limits;
use crate::quest::model::*;

/// What the compiler knows of a kind beyond what the game needs.
pub(super) struct KindDraft<'a> {
    pub entry: &'a Entry,
    /// The tables that it takes its traits from: its own, its tags', then the defaults.
    /// A tag's table comes with the tag's name.
    layers: Vec<(Option<&'a str>, &'a Node)>,
    /// Where its glyph stands on the map.
    pub drawn_at: Vec<Spot>,
    rolls: Vec<(StatId, Roll)>,
}

/// A stat that is rolled at each reading.
#[derive(Clone)]
pub(super) struct Roll {
    pub dice: Number,
    /// What each mention adds to the size of the quest.
    pub terms: usize,
}

impl<'a> KindDraft<'a> {
    fn inherited(&self, key: &str) -> Option<&'a Node> {
        self.layers.iter().find_map(|(_, layer)| layer.get(key))
    }

    /// Each stat's nearest declaration, with the tag that it comes from.
    fn stats(&self) -> Vec<(Option<&'a str>, &'a Entry)> {
        let mut stats: Vec<(Option<&str>, &Entry)> = Vec::new();
        for &(tag, layer) in self.layers.iter().rev() {
            for entry in layer.section("stats").iter().take(limits::STATS + 1) {
                match stats.iter_mut().find(|(_, known)| known.key == entry.key) {
                    Some(known) => *known = (tag, entry),
                    None => stats.push((tag, entry)),
                }
            }
            stats.truncate(limits::STATS + 1);
        }
        stats
    }

    pub fn has_stat(&self, name: &str) -> bool {
        let mut tables = self
            .layers
            .iter()
            .filter_map(|(_, layer)| layer.get("stats"));
        tables.any(|stats| stats.is_broken() || stats.get(name).is_some())
    }

    pub fn roll(&self, stat: StatId) -> Option<&Roll> {
        let (_, roll) = self.rolls.iter().find(|(id, _)| *id == stat)?;
        Some(roll)
    }

    pub fn starts_on_board(&self) -> bool {
        !self.drawn_at.is_empty() || self.entry.node.get("start").is_some()
    }
}

impl<'a> Compiler<'a> {
    pub fn draft(&self, kind: KindId) -> &KindDraft<'a> {
        &self.drafts[usize::from(kind)]
    }

    pub fn declare_kinds(&mut self) {
        let mut tags: Vec<(&str, &Origin, KindSet)> = Vec::new();
        for (index, entry) in self.file.section("creatures").iter().enumerate() {
            let counted = self.check_limit(&Origin::Whole, "kinds", index + 1, limits::KINDS);
            let meaning = counted.map_or(Meaning::Broken, |()| Meaning::Kind(index as KindId));
            self.declare_name(&entry.key, &entry.origin, "kind", meaning);
            if counted.is_err() {
                continue;
            }
            let mut layers = vec![(None, &entry.node)];
            for node in entry.node.list("tags") {
                let Ok(tag) = node.text() else { continue };
                let member = KindSet::only(index as KindId);
                match tags.iter_mut().find(|(known, ..)| *known == tag) {
                    Some((.., members)) => *members |= member,
                    None => tags.push((tag, &node.origin, member)),
                }
                let shared = self.file.get("tags").and_then(|tables| tables.get(tag));
                layers.extend(shared.map(|table| (Some(tag), table)));
            }
            layers.extend(self.file.get("defaults").map(|table| (None, table)));
            self.add_kind(entry, layers);
        }
        for entry in self.file.section("tags") {
            if tags.iter().all(|(tag, ..)| *tag != entry.key) {
                let problem =
                    (entry.origin).problem(format!("no kind has the tag `{}`", entry.key));
                let known = tags.iter().map(|(tag, ..)| *tag);
                self.reporter.report(problem.suggest(&entry.key, known));
            }
        }
        for (tag, origin, members) in tags {
            self.declare_name(tag, origin, "tag", Meaning::Tag(members));
        }
    }

    fn add_kind(&mut self, entry: &'a Entry, layers: Vec<(Option<&'a str>, &'a Node)>) {
        let draft = KindDraft {
            entry,
            layers,
            drawn_at: Vec::new(),
            rolls: Vec::new(),
        };
        let glyph = entry.node.required("glyph").and_then(|n| self.glyph(n));
        let solid = draft
            .layers
            .iter()
            .find_map(|(_, layer)| layer.flag("solid"));
        self.rules.kinds.push(Kind {
            id: entry.key.clone(),
            name: self.display_name(entry),
            glyph: glyph.unwrap_or_default(),
            grave: draft.inherited("grave").and_then(|n| self.glyph(n).ok()),
            solid: solid.unwrap_or(false),
            source: self.source(format!("the arrival of `{}`", entry.key), &entry.origin),
            ..Kind::default()
        });
        self.drafts.push(draft);
    }

    /// A kind is unique if one starts on the board, and nothing can add another.
    pub fn find_unique_kinds(&mut self) {
        let mut added = Vec::new();
        for section in [
            "defaults",
            "tags",
            "creatures",
            "routines",
            "rules",
            "actions",
            "cheats",
        ] {
            find_spawns(self.file.list(section), &mut added);
        }
        let reinforcements = self.file.list("reinforcements").iter();
        added.extend(reinforcements.filter_map(|entry| entry.text_of("kind")));
        let mut many = KindSet::NONE;
        for name in added.into_iter().map(str::trim) {
            many |= match self.names.declared.get(name).map(|d| &d.meaning) {
                Some(Meaning::Kind(kind)) => KindSet::only(*kind),
                Some(Meaning::Tag(kinds)) => *kinds,
                None if name == "anyone" => self.all_kinds(),
                _ => KindSet::NONE,
            };
        }
        let mut slots = NOBODY + 1..;
        for (id, (kind, draft)) in (0..).zip(self.rules.kinds.iter_mut().zip(&self.drafts)) {
            let count = draft.entry.node.text_of("count");
            let is_one = draft.drawn_at.len() <= 1 && count.is_none_or(|count| count == "1");
            // With no map, a kind without `start` may be drawn on it.
            if is_one && !many.has(id) && (draft.starts_on_board() || !self.has_map) {
                kind.unique = slots.next();
            }
        }
    }

    pub fn stats(&mut self) {
        for draft in &self.drafts {
            for (_, entry) in draft.stats() {
                let names = &self.rules.stat_names;
                if !names.contains(&entry.key)
                    && self.check_name(&entry.key, &entry.origin).is_ok()
                    && (self.check_limit(&Origin::Whole, "stats", names.len() + 1, limits::STATS))
                        .is_ok()
                {
                    self.rules.stat_names.push(entry.key.clone());
                }
            }
        }
        self.rules.health = self.stat_named("health");
        self.rules.writes.stats = vec![0; self.drafts.len()];
        // Rolls come first, because a starting value may read another creature's roll.
        for rolls in [true, false] {
            for kind in self.all_kinds().iter() {
                for (tag, entry) in self.draft(kind).stats() {
                    if entry.node.get("roll").is_some() == rolls {
                        self.stat(kind, tag, entry).ok();
                    }
                }
            }
        }
        for kind in self.all_kinds().iter() {
            self.finish_stats(kind);
        }
        if let Some(node) = self.file.get("order_by") {
            self.rules.order_by = self.stored_stat_at(self.all_kinds(), node).ok();
        }
    }

    fn stat_named(&self, name: &str) -> Option<StatId> {
        let index = self.rules.stat_names.iter().position(|stat| stat == name)?;
        Some(index as StatId)
    }

    fn stat(&mut self, kind: KindId, tag: Option<&str>, entry: &Entry) -> Checked<()> {
        let stat = self.stat_named(&entry.key).ok_or(Reported)?;
        let is_health = Some(stat) == self.rules.health;
        let roll = entry.node.get("roll");
        let mut value = match roll.map_or_else(|| written_value(&entry.node), Ok) {
            Ok(written) => written.clone(),
            Err(_) => return self.fail(&entry.origin, "a stat needs `value` or `roll`"),
        };
        for owner in tag.into_iter().chain([&*self.draft(kind).entry.key]) {
            let name = format!("{owner}.{}", entry.key);
            value = self.settings.apply(&name, &value);
        }
        if roll.is_some() {
            if is_health || entry.node.entries().len() > 1 {
                let message = "a stat with `roll` keeps no value, so it takes no other key \
                    and cannot be `health`; dice under `value` are rolled once";
                return self.fail(&entry.origin, message);
            }
            self.scope = Scope::only_params("a stat's `roll`");
            let terms_before = self.terms;
            let dice = self.number_at(&value)?;
            let terms = self.terms - terms_before;
            let rolls = &mut self.drafts[usize::from(kind)].rolls;
            rolls.push((stat, Roll { dice, terms }));
            return Ok(());
        }
        self.scope = Scope::default();
        let min = if is_health { 0 } else { i32::MIN };
        let variable = self.variable(entry, &value, Range { min, ..Range::ANY })?;
        if is_health && (variable.start == Number::Const(0) || variable.range.max == 0) {
            return self.fail(&value.origin, "`health` must start at 1 or more");
        }
        let stats = &mut self.rules.kinds[usize::from(kind)].stats;
        stats.push((stat, variable));
        Ok(())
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
        kind.fixed_stats = vec![0; kind.ranges.len()];
        for (index, (stat, variable)) in kind.stats.iter().enumerate() {
            match variable.start {
                Number::Const(value) => kind.fixed_stats[usize::from(*stat)] = value,
                _ => kind.drawn_stats.push(index),
            }
        }
    }

    /// The stat `name`, which each of `kinds` must have.
    pub fn stat_of_all(&self, kinds: KindSet, name: &str, origin: &Origin) -> Checked<StatId> {
        let Some(lacking) = kinds.iter().find(|&kind| !self.draft(kind).has_stat(name)) else {
            return match self.stat_named(name) {
                Some(stat) => Ok(stat),
                None if kinds.is_empty() => self.fail(origin, format!("no kind has `{name}`")),
                None => Err(Reported),
            };
        };
        let draft = self.draft(lacking);
        let problem = origin.problem(format!("`{}` has no stat `{name}`", draft.entry.key));
        self.reporter.fail(if self.stat_named(name).is_some() {
            problem.help("give it one, or give every kind one in the `stats` of [defaults]")
        } else {
            let own = draft.stats().into_iter().map(|(_, entry)| &*entry.key);
            problem.suggest(name, own.chain(["row", "col"]))
        })
    }

    /// The stat `name`, of which each of `kinds` must keep a value.
    pub fn stored_stat(&self, kinds: KindSet, name: &str, origin: &Origin) -> Checked<StatId> {
        let stat = self.stat_of_all(kinds, name, origin)?;
        if kinds
            .iter()
            .any(|kind| self.draft(kind).roll(stat).is_some())
        {
            return self.fail(
                origin,
                format!("`{name}` is a `roll`, which keeps no value"),
            );
        }
        Ok(stat)
    }

    fn stored_stat_at(&self, kinds: KindSet, node: &Node) -> Checked<StatId> {
        self.stored_stat(kinds, node.text()?.trim(), &node.origin)
    }

    pub fn turns(&mut self) {
        for kind in self.all_kinds().iter() {
            let draft = self.draft(kind);
            let Some(turn) = draft.inherited("turn") else {
                continue;
            };
            let source = self.source(format!("the turn of `{}`", draft.entry.key), &turn.origin);
            self.scope = Scope::of(KindSet::only(kind));
            let effects = self.effects(turn).unwrap_or_default();
            self.rules.kinds[usize::from(kind)].turn = Script { effects, source };
        }
    }
}

/// Adds the name under every `spawn` in `nodes`.
fn find_spawns<'n>(nodes: &'n [Node], names: &mut Vec<&'n str>) {
    for node in nodes {
        if let Value::List(items) = &node.value {
            find_spawns(items, names);
        }
        for entry in node.entries().iter().filter(|entry| entry.key != "stats") {
            let items = entry.node.items();
            if entry.key == "spawn" {
                names.extend(items.iter().filter_map(|item| item.text().ok()));
            }
            find_spawns(items, names);
        }
    }
}
