//! Turns the tree of a quest file into [`Rules`], reporting every fault on the way.
//!
//! A part that has a fault is left out or replaced, so that the rest is still checked. What comes
//! out is used only if nothing was reported.

mod actions;
mod cast;
mod colours;
mod decks;
mod dice;
mod directions;
mod drawing;
mod effects;
mod endings;
mod exact;
mod expression;
mod facing;
mod facing_targets;
mod formulas;
mod functions;
mod kinds;
mod map;
mod moves;
mod names;
mod pick;
mod possible;
mod regions;
mod routines;
mod rules;
mod scope;
mod settings;
mod sides;
mod slips;
mod statements;
mod stats;
mod tactics;
mod text;
mod value;
mod variables;
mod walls;
mod warnings;
mod words;
mod worked_stats;

use std::collections::BTreeSet;

use super::Setting;
use super::diagnostic::{Checked, Origin, Problem, Reported, Reporter};
use super::document::{Entry, Node};
use super::limits;
use super::model::{Rules, Source, TerrainId, Ties, Usage};
use kinds::KindDraft;
use names::Names;
use scope::Scope;
use settings::Settings;
use stats::Stats;

pub(super) use drawing::margin;
pub(super) use functions::FUNCTIONS;
pub(super) use text::is_style_mark;

/// Whether to search a sound quest for likely slips.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Warnings {
    Find,
    Skip,
}

/// The rules, and every name that can be set with its value.
pub(super) fn compile(
    file: &Node,
    settings: &[Setting],
    warnings: Warnings,
    reporter: &Reporter<'_>,
) -> (Rules, Vec<Setting>) {
    let mut compiler = Compiler {
        file,
        reporter,
        rules: Rules::default(),
        names: Names::of(file),
        scope: Scope::default(),
        settings: Settings::new(settings),
        drafts: Vec::new(),
        stats: Stats::default(),
        has_map: false,
        drawn_terrains: BTreeSet::new(),
        effect_origins: Vec::new(),
        terms: 0,
        depth: 0,
        unfolding: Vec::new(),
    };
    compiler.declare();
    compiler.define();
    if !reporter.has_errors() {
        let usage = Usage::of_game(&compiler.rules, true);
        (compiler.rules.reads_turn, compiler.rules.writes) = (usage.reads.turn, usage.writes);
        if warnings == Warnings::Find {
            compiler.warn_of_slips();
            compiler.warn_of_surprises();
        }
    }
    (compiler.rules, compiler.settings.into_listing())
}

/// The work in hand on one file.
struct Compiler<'a> {
    file: &'a Node,
    reporter: &'a Reporter<'a>,
    /// What has been built so far.
    rules: Rules,
    names: Names<'a>,
    scope: Scope,
    settings: Settings<'a>,
    /// One for each of `rules.kinds`.
    drafts: Vec<KindDraft<'a>>,
    stats: Stats<'a>,
    /// Without a map, nothing can be said to lie off it.
    has_map: bool,
    /// The terrains in the drawing, scenery included.
    drawn_terrains: BTreeSet<TerrainId>,
    /// Where each assignment's value and each guarded case was written, for the warnings.
    effect_origins: Vec<Origin>,
    terms: usize,
    /// The depths of the expressions in hand, one inside another, added up.
    depth: usize,
    /// The formulas and stats that are being written out.
    unfolding: Vec<String>,
}

impl<'a> Compiler<'a> {
    /// Gives every name its meaning.
    fn declare(&mut self) {
        self.headings();
        self.rules.ties = match self.file.text_of("ties") {
            Some("random") => Ties::Random,
            _ => Ties::First,
        };
        self.params();
        self.formulas();
        self.lists();
        self.declare_kinds();
        self.map();
        self.walls();
        self.regions();
        self.find_unique_kinds();
        self.counters();
        self.decks();
        self.starting_stats();
        self.check_settings_were_used();
    }

    /// Compiles whatever can use those names.
    fn define(&mut self) {
        self.cast();
        self.reinforcements();
        self.turns();
        self.triggered_rules();
        self.controls();
        self.cheats();
        self.colours();
        self.endings();
        self.measures();
    }

    fn fail<T>(&self, origin: &Origin, message: impl Into<String>) -> Checked<T> {
        self.reporter.fail(origin.problem(message))
    }

    /// Reports a fault after which compiling can go straight on.
    fn complain(&self, origin: &Origin, message: impl Into<String>) {
        self.reporter.report(origin.problem(message));
    }

    /// Reports a value that will not do, with any setting that it comes from.
    fn refuse<T>(&self, problem: Problem) -> Checked<T> {
        self.reporter
            .fail(self.settings.blame(problem, self.reporter))
    }

    fn check_limit(&self, origin: &Origin, what: &str, count: usize, limit: usize) -> Checked<()> {
        if count > limit {
            return self.refuse(origin.problem(format!("too many {what}: the limit is {limit}")));
        }
        Ok(())
    }

    /// The entries of a section, as far as its limit. The names of the rest are not missed.
    fn section_within(&mut self, key: &str, what: &str, limit: usize) -> &'a [Entry] {
        let entries = self.file.section(key);
        let Some(extra) = entries.get(limit) else {
            return entries;
        };
        self.names.are_incomplete = true;
        self.check_limit(&extra.origin, what, entries.len(), limit)
            .ok();
        &entries[..limit]
    }

    /// Counts toward the size of the compiled quest, which routines could make explode.
    fn spend(&mut self, terms: usize) -> Checked<()> {
        if self.reporter.is_full() || self.terms > limits::TERMS {
            return Err(Reported);
        }
        self.terms += terms;
        let what = "effects and terms, once routines and tags are written out";
        self.check_limit(&Origin::Whole, what, self.terms, limits::TERMS)
    }

    fn source(&self, label: String, origin: &Origin) -> Source {
        let line = self.reporter.line(origin);
        Source { label, line }
    }
}

/// Like collecting into a `Result`, but goes on past a fault, to report them all.
fn collect_all<T>(results: impl Iterator<Item = Checked<T>>) -> Checked<Vec<T>> {
    let results: Vec<Checked<T>> = results.collect();
    results.into_iter().collect()
}
