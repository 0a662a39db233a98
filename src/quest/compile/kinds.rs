//! Kinds of creature: their names, tags and turns.

use super::Compiler;
use super::names::Meaning;
use super::scope::Scope;
use crate::grid::Spot;
use crate::quest::diagnostic::Origin;
use crate::quest::document::{Entry, Node, Value};
use crate::quest::limits;
use crate::quest::model::*;

/// A table of traits, with the name of its tag if it has one.
pub(super) type Layer<'a> = (Option<&'a str>, &'a Node);

/// What the compiler knows of a kind beyond what the game needs.
pub(super) struct KindDraft<'a> {
    pub entry: &'a Entry,
    /// The tables that it takes its traits from: its own, its tags', then the defaults.
    pub layers: Vec<Layer<'a>>,
    /// What stands for it in the map's rows, unless that has a fault.
    pub glyph: Option<char>,
    /// Where its glyph stands on the map.
    pub drawn_at: Vec<Spot>,
}

impl<'a> KindDraft<'a> {
    pub fn inherited(&self, key: &str) -> Option<&'a Node> {
        self.layers.iter().find_map(|(_, layer)| layer.get(key))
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
        for (id, entry) in (0..).zip(self.section_within("creatures", "kinds", limits::KINDS)) {
            self.declare_name(&entry.key, &entry.origin, "kind", Meaning::Kind(id));
            let mut layers = vec![(None, &entry.node)];
            self.names.are_incomplete |= entry.node.is_broken();
            for node in entry.node.list("tags") {
                let Ok(tag) = node.text() else {
                    self.names.are_incomplete = true;
                    continue;
                };
                match tags.iter().position(|(known, ..)| *known == tag) {
                    Some(index) if tags[index].2.has(id) => continue,
                    Some(index) => tags[index].2 |= KindSet::only(id),
                    None if tags.len() == limits::TAGS => {
                        self.names.are_incomplete = true;
                        (self.check_limit(&Origin::Whole, "tags", tags.len() + 1, limits::TAGS))
                            .ok();
                        break;
                    }
                    None => tags.push((tag, &node.origin, KindSet::only(id))),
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
                self.missing(problem, &entry.key, known);
            }
        }
        for (tag, origin, members) in tags {
            self.declare_name(tag, origin, "tag", Meaning::Tag(members));
        }
    }

    fn add_kind(&mut self, entry: &'a Entry, layers: Vec<Layer<'a>>) {
        let glyph = entry.node.required("glyph").and_then(|n| self.glyph(n));
        let shown = entry
            .node
            .get("shown")
            .map_or(glyph, |n| self.glyph_or_blank(n));
        let draft = KindDraft {
            entry,
            layers,
            glyph: glyph.ok(),
            drawn_at: Vec::new(),
        };
        let solid = draft
            .layers
            .iter()
            .find_map(|(_, layer)| layer.flag("solid"));
        self.rules.kinds.push(Kind {
            id: entry.key.clone(),
            name: self.display_name(entry),
            glyph: shown.unwrap_or_default(),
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
                None if name == "anyone" => self.rules.all_kinds(),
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

    pub fn turns(&mut self) {
        for kind in self.rules.all_kinds().iter() {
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
        for entry in node.entries() {
            let items = entry.node.items();
            if entry.key == "spawn" {
                names.extend(items.iter().filter_map(|item| item.text().ok()));
            }
            find_spawns(items, names);
        }
    }
}
