//! A report: a heading, and a column of blocks.

use askama::Template;
use gridquest::{Setting, printable};

use super::figure::Figure;
use crate::args::shell_word;
use crate::view::setup::Setup;
use crate::view::table::Table;

/// One whole report.
#[derive(Template)]
#[template(path = "page.html")]
pub struct Page {
    title: String,
    about: String,
    /// What sort of report it is.
    topic: &'static str,
    /// What the results depend on.
    facts: Vec<String>,
    /// Whether Ctrl-C cut any of the work short.
    pub partial: bool,
    blocks: Vec<Block>,
    command: String,
    seed: u64,
}

/// One part of a page.
enum Block {
    Heading(String),
    Subheading(String),
    Note(String),
    Command(String),
    Cards(Vec<Card>),
    Table(&'static str, Table),
    Figures(Vec<Figure>),
}

/// A headline figure.
pub struct Card {
    pub label: String,
    pub value: String,
    pub detail: String,
}

impl Card {
    /// For a value and its 95% interval.
    pub fn new(label: &str, [value, interval]: [String; 2]) -> Self {
        Self {
            label: label.into(),
            value,
            detail: format!("95% interval: {interval}"),
        }
    }
}

impl Page {
    /// `work` is what was done, such as `2,000 runs`.
    pub fn new(topic: &'static str, setup: &Setup<'_>, work: String, partial: bool) -> Self {
        let (quest, seed) = (setup.scenario.quest(), setup.seed);
        let mut facts = vec![work, format!("seed {seed}")];
        facts.extend(setup.player.map(|player| format!("{player} player")));
        facts.extend(setup.settings.iter().map(Setting::to_string));
        Self {
            title: quest.title().into(),
            about: quest.about().into(),
            topic,
            facts,
            partial,
            blocks: Vec::new(),
            command: this_command(seed),
            seed,
        }
    }

    /// Adds the reinforcements to what the results depend on.
    pub fn name_orders(&mut self, setup: &Setup<'_>) {
        self.facts.extend(setup.orders());
    }

    pub fn heading(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Heading(text.into()));
    }

    pub fn subheading(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Subheading(text.into()));
    }

    pub fn note(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Note(text.into()));
    }

    pub fn command(&mut self, text: String) {
        self.blocks.push(Block::Command(text));
    }

    pub fn cards(&mut self, cards: impl IntoIterator<Item = Card>) {
        self.blocks.push(Block::Cards(Vec::from_iter(cards)));
    }

    /// A table whose first row is its heading. Links can name it by `id`.
    pub fn table(&mut self, id: &'static str, table: Table) {
        self.blocks.push(Block::Table(id, table));
    }

    /// Side by side, where there is room.
    pub fn figures(&mut self, figures: impl IntoIterator<Item = Figure>) {
        self.blocks.push(Block::Figures(Vec::from_iter(figures)));
    }
}

/// The command that is running, ready for a shell, with its seed even if that was drawn.
fn this_command(seed: u64) -> String {
    let args = std::env::args_os().skip(1);
    let mut words = Vec::from_iter(args.map(|arg| shell_word(&arg.to_string_lossy())));
    let flags_end = words.iter().take_while(|&word| word != "--").count();
    let is_seed = |word: &String| word.trim_matches('\'').split('=').next() == Some("--seed");
    if !words[..flags_end].iter().any(is_seed) {
        words.insert(flags_end, format!("--seed {seed}"));
    }
    printable(&format!("gridquest {}", words.join(" ")))
}
