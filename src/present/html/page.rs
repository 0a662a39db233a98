//! A report: a heading, and a column of blocks.

use askama::Template;

use super::figure::Figure;
use super::ranking::Ranking;
use crate::odds::Basis;
use crate::present::command_line::CommandLine;
use crate::present::text::table::Table;
use crate::{QuestFile, printable};

/// One whole report.
#[derive(Default, Template)]
#[template(path = "page.html")]
pub struct Page {
    title: String,
    about: String,
    /// What sort of report it is.
    topic: &'static str,
    /// What the results depend on.
    pub facts: Vec<String>,
    /// Whether Ctrl-C cut any of the work short.
    pub partial: bool,
    blocks: Vec<Block>,
    /// The command that reproduces it.
    pub made_by: Option<CommandLine>,
    pub seed: Option<u64>,
    /// The quests, for a reader who lacks them.
    files: Vec<QuestFile>,
}

/// One part of a page.
enum Block {
    Heading(String),
    Subheading(String),
    Statement(String),
    Note(String),
    Preformatted(String),
    Cards(Vec<Card>),
    Table(String, Table),
    /// A table that is shown when its summary is clicked.
    Folded(String, Table),
    Figures(Vec<Figure>),
    Ranking(Ranking),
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
        facts.extend(basis.play_in_words());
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
        self.facts.extend(basis.orders_in_words());
    }

    /// Ends the page with the text of each.
    pub fn hold(&mut self, files: Vec<&QuestFile>) {
        for file in files {
            let file = QuestFile::new(file.name(), &printable(file.text()));
            if !self.files.contains(&file) {
                self.files.push(file);
            }
        }
    }

    pub fn heading(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Heading(text.into()));
    }

    pub fn subheading(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Subheading(text.into()));
    }

    /// A finding, in words.
    pub fn statement(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Statement(text.into()));
    }

    /// A remark, unless it is blank.
    pub fn note(&mut self, text: impl Into<String>) {
        let text: String = text.into();
        (self.blocks).extend((!text.trim().is_empty()).then_some(Block::Note(text)));
    }

    pub fn preformatted(&mut self, text: impl ToString) {
        self.blocks.push(Block::Preformatted(text.to_string()));
    }

    pub fn cards(&mut self, cards: impl IntoIterator<Item = Card>) {
        self.blocks.push(Block::Cards(Vec::from_iter(cards)));
    }

    /// A table whose first row is its heading. Links can name it by `id`.
    pub fn table(&mut self, id: impl Into<String>, table: Table) {
        self.blocks.push(Block::Table(id.into(), table));
    }

    /// A table that the reader can open.
    pub fn folded_table(&mut self, summary: impl Into<String>, table: Table) {
        self.blocks.push(Block::Folded(summary.into(), table));
    }

    pub fn ranking(&mut self, ranking: Ranking) {
        self.blocks.push(Block::Ranking(ranking));
    }

    /// Side by side, where there is room.
    pub fn figures(&mut self, figures: impl IntoIterator<Item = Figure>) {
        let figures = Vec::from_iter(figures);
        (self.blocks).extend((!figures.is_empty()).then_some(Block::Figures(figures)));
    }
}
