//! A report: a heading, and a column of blocks.

use askama::Template;

use super::figure::Figure;
use crate::odds::Basis;
use crate::present::command_line::CommandLine;
use crate::present::text::heading::order_in_words;
use crate::present::text::table::Table;

/// One whole report.
#[derive(Default, Template)]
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
    /// The command that reproduces it.
    pub made_by: Option<CommandLine>,
    seed: Option<u64>,
}

/// One part of a page.
enum Block {
    Heading(String),
    Subheading(String),
    Note(String),
    Preformatted(String),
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
    pub fn new(topic: &'static str, basis: &Basis, work: String, partial: bool) -> Self {
        let mut facts = vec![work, format!("seed {}", basis.seed)];
        facts.extend(basis.player.iter().map(|name| format!("{name} player")));
        facts.extend(
            basis
                .settings
                .iter()
                .map(|(setting, _)| setting.to_string()),
        );
        Self {
            facts,
            partial,
            seed: Some(basis.seed),
            ..Self::titled(topic, &basis.title, &basis.about)
        }
    }

    pub fn titled(topic: &'static str, title: &str, about: &str) -> Self {
        Self {
            title: title.into(),
            about: about.into(),
            topic,
            ..Self::default()
        }
    }

    /// Adds the reinforcements to what the results depend on.
    pub fn name_orders(&mut self, basis: &Basis) {
        self.facts.extend(basis.orders.iter().map(order_in_words));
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

    pub fn preformatted(&mut self, text: impl ToString) {
        self.blocks.push(Block::Preformatted(text.to_string()));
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
