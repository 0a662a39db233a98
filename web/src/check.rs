//! Checks a draft, and describes its quest.

use gridquest::{Diagnostic, Quest, QuestFile, Scenario, Setting, Severity, Side};
use serde::Serialize;

use crate::board::{LegendItem, legend};
use crate::draft::{Draft, Sending, orders};

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Checked {
    notes: Vec<Note>,
    rows: Option<Vec<String>>,
    /// Each setting with its value as written, if the text loads.
    written: Option<Vec<(String, String)>>,
    /// There is one if the draft can be played.
    outline: Option<Outline>,
}

/// A fault or a warning.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Note {
    is_fault: bool,
    message: String,
    help: Vec<String>,
    /// The line from 1 and the column from 0, in UTF-16 units, of its start and of its end.
    span: Option<[[usize; 2]; 2]>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Outline {
    title: String,
    about: String,
    story: String,
    /// The rows and columns of the board.
    size: (usize, usize),
    /// Those of the draft that the quest still has.
    settings: Vec<(String, String)>,
    orders: Vec<Sending>,
    /// Each setting with its value under those.
    values: Vec<(String, String)>,
    /// For each side that there is, whether it has a script.
    sides: Vec<bool>,
    objectives: Vec<String>,
    brushes: Vec<LegendItem>,
    reserves: Vec<Reserve>,
}

#[derive(Serialize)]
struct Reserve {
    kind: String,
    name: String,
    look: crate::board::Look,
    most: usize,
    turns: [u32; 2],
}

pub fn check(mut draft: Draft) -> Checked {
    let file = draft.file();
    let mut checked = Checked {
        rows: file.map_rows(),
        ..Checked::default()
    };
    let loaded = file.load().and_then(|quest| {
        let written = checked.written.insert(pairs(quest.settings()));
        (draft.settings).retain(|(name, _)| written.iter().any(|(known, _)| known == name));
        match draft.settings.is_empty() {
            true => Ok(quest),
            false => file.load_with(&draft.settings()),
        }
    });
    let diagnostics = match &loaded {
        Ok(quest) => quest.warnings(),
        Err(error) => error.diagnostics(),
    };
    checked.notes = Vec::from_iter(diagnostics.iter().map(|it| note(it, &file)));
    if let Ok(quest) = loaded {
        checked
            .notes
            .extend(drop_refused_orders(&mut draft, &quest));
        checked.outline = Some(outline(&quest, draft));
    }
    checked
}

/// The values lead ever further from the quest's own, so none is accepted after one is refused.
pub fn accepted(file: &QuestFile, name: &str, values: &[String]) -> usize {
    let loads = |value: &String| file.load_with(&[Setting::new(name, value)]).is_ok();
    match values.last().is_none_or(loads) {
        true => values.len(),
        false => values.partition_point(loads),
    }
}

fn pairs(settings: &[Setting]) -> Vec<(String, String)> {
    let pair = |it: &Setting| (it.name().into(), it.value().into());
    settings.iter().map(pair).collect()
}

fn note(diagnostic: &Diagnostic, file: &QuestFile) -> Note {
    let place = |bytes: usize| {
        let before = &file.text()[..bytes];
        let line = before.rsplit('\n').next().unwrap_or_default();
        [
            1 + before.matches('\n').count(),
            line.encode_utf16().count(),
        ]
    };
    Note {
        is_fault: diagnostic.severity() == Severity::Error,
        message: diagnostic.message().into(),
        help: diagnostic.help().into(),
        span: (diagnostic.range()).map(|range| [range.start, range.end].map(place)),
    }
}

/// An edit can leave an order with no square or turn, which should not stop the rest.
fn drop_refused_orders(draft: &mut Draft, quest: &Quest) -> Vec<Note> {
    let (mut scenario, mut notes) = (None, Vec::new());
    for sending in std::mem::take(&mut draft.orders) {
        draft.orders.push(sending);
        let scenario = scenario.get_or_insert_with(|| Scenario::new(quest));
        if let Err(refusal) = scenario.clone().with_orders(&orders(&draft.orders)) {
            draft.orders.pop();
            notes.push(Note {
                is_fault: false,
                message: format!("an order is left out: {refusal}"),
                help: Vec::new(),
                span: None,
            });
        }
    }
    notes
}

fn outline(quest: &Quest, draft: Draft) -> Outline {
    let count = usize::from(quest.has_player()) + usize::from(quest.has_opponent());
    let reserves = quest.reinforcements().into_iter().map(|it| Reserve {
        kind: it.kind.into(),
        name: it.name.into(),
        look: it.tile.into(),
        most: it.most,
        turns: [*it.turns.start(), *it.turns.end()],
    });
    Outline {
        title: quest.title().into(),
        about: quest.about().into(),
        story: quest.story().into(),
        size: quest.board_size(),
        settings: draft.settings,
        orders: draft.orders,
        values: pairs(quest.settings()),
        sides: Vec::from_iter(
            Side::BOTH[..count]
                .iter()
                .map(|&it| quest.has_script_for(it)),
        ),
        objectives: quest.objectives().iter().map(ToString::to_string).collect(),
        brushes: legend(quest.map_legend()),
        reserves: reserves.collect(),
    }
}
