//! All that is shown of one step.

use gridquest::present::{
    ending_in_words, last_seen, result_in_words, reward_in_words, roster, shown_stats,
    side_in_words, verdict_word,
};
use gridquest::{Creature, Game, Stat, capitalised};
use serde::Serialize;

use super::Table;
use super::asking::Asking;
use super::journal::{Beat, Line};
use crate::board::{At, Board, Look, at};

/// The most creatures that are listed beside the board.
const MOST_LISTED: usize = 60;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    step: usize,
    /// How many have been played.
    steps: usize,
    turn: u32,
    board: Board,
    beats: Vec<Beat>,
    log: Vec<Line>,
    roster: Vec<Member>,
    /// The counters that are shown, and any reward.
    tallies: Vec<String>,
    asking: Option<Asking>,
    /// Who is to be handed the screen.
    pass_to: Option<String>,
    ending: Option<Ended>,
    fault: Option<String>,
    is_debugging: bool,
    has_secrets: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Member {
    id: String,
    name: String,
    at: At,
    look: Look,
    /// Its health and what would fill the bar, if that is shown.
    health: Option<[i32; 2]>,
    stats: Vec<String>,
    last_seen: Option<u32>,
}

#[derive(Serialize)]
struct Ended {
    result: &'static str,
    name: String,
    words: String,
    epilogue: String,
}

impl Table {
    pub fn frame(&self) -> Frame {
        let (view, game, step) = (self.view(), self.shown.game(), self.shown.position());
        let quest = game.scenario().quest();
        let creatures = roster(&view).into_iter().chain(last_seen(&view));
        let listed = creatures.filter_map(|creature| self.member(&creature));
        let mut tallies = self.phrases(&view.counters());
        tallies.extend(reward_in_words(game));
        let fault = self.fault.as_ref().filter(|_| self.shown.is_at_end());
        Frame {
            step,
            steps: self.record().steps(),
            turn: game.turn(),
            board: Board::new(&view, self.centre),
            beats: self.journals.beats.clone(),
            log: self.journals.lines(step),
            roster: listed.take(MOST_LISTED).collect(),
            tallies,
            asking: self.is_asking().then(|| Asking::new(&view)),
            pass_to: self
                .must_pass()
                .then(|| side_in_words(quest, self.side_to_show())),
            ending: ended(game),
            fault: fault.map(ToString::to_string),
            is_debugging: self.is_debugging,
            has_secrets: quest.has_secrets(),
        }
    }

    /// There is none for a creature of which nothing is to be told.
    fn member(&self, creature: &Creature<'_>) -> Option<Member> {
        let is_bar = |stat: &Stat<'_>| stat.name == "health" && stat.shown && stat.word.is_none();
        let (bar, others): (Vec<_>, Vec<_>) = creature.stats.iter().copied().partition(is_bar);
        let health = bar.first().zip(self.journals.full_health(creature));
        let stats = self.phrases(&others);
        let is_of_note = health.is_some() || !stats.is_empty() || creature.last_seen.is_some();
        is_of_note.then(|| Member {
            id: creature.identity.to_string(),
            name: capitalised(&creature.identity.name()),
            at: at(creature.square),
            look: creature.tile.into(),
            health: health.map(|(stat, full)| [stat.value, full]),
            stats,
            last_seen: creature.last_seen,
        })
    }

    fn phrases(&self, stats: &[Stat<'_>]) -> Vec<String> {
        match self.is_debugging {
            true => Vec::from_iter(stats.iter().map(|it| format!("{}={}", it.name, it.value))),
            false => shown_stats(stats),
        }
    }
}

fn ended(game: &Game) -> Option<Ended> {
    let ending = game.ending()?;
    Some(Ended {
        result: verdict_word(ending.verdict),
        name: capitalised(&ending_in_words(game.scenario().quest(), ending.name)),
        words: result_in_words(game)?,
        epilogue: game.epilogue(),
    })
}
