//! Odds in brief, with each figure in the library's words.

use gridquest::present::{change_figures, counted, ending_in_words, reading_figures, verdict_word};
use gridquest::{Difference, Odds, Quest, Reading};
use serde::Serialize;

#[derive(Serialize)]
pub struct Summary {
    games: String,
    win: Figure,
    turns: Figure,
    reward: Option<Figure>,
    endings: Vec<EndingShare>,
}

#[derive(Serialize)]
pub struct Figure {
    value: f64,
    text: String,
    interval: String,
}

#[derive(Serialize)]
struct EndingShare {
    name: String,
    result: &'static str,
    share: Figure,
    run: Option<u64>,
}

impl Figure {
    fn new(value: f64, [text, interval]: [String; 2]) -> Self {
        Self {
            value,
            text,
            interval,
        }
    }

    pub fn of(reading: impl Into<Reading>) -> Self {
        let reading = reading.into();
        Self::new(reading.mean, reading_figures(&reading))
    }

    /// Of a change in a share.
    pub fn of_change(change: &Difference) -> Self {
        Self::new(change.share, change_figures(change, true))
    }
}

impl Summary {
    pub fn new(odds: &Odds, quest: &Quest) -> Self {
        let outcomes = odds.outcomes.iter();
        let of_note =
            outcomes.filter(|it| it.estimate.count > 0 || it.name != gridquest::OUT_OF_TURNS);
        let endings = of_note.map(|outcome| EndingShare {
            name: ending_in_words(quest, &outcome.name),
            result: verdict_word(outcome.verdict),
            share: Figure::of(outcome.estimate),
            run: outcome.example_run,
        });
        Self {
            games: counted(odds.runs, "game"),
            win: Figure::of(odds.win),
            turns: Figure::of(odds.length.reading),
            reward: quest.has_rewards().then(|| Figure::of(odds.reward.reading)),
            endings: endings.collect(),
        }
    }
}
