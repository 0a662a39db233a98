//! What each word of the language does.

mod crowds;
mod declarations;
mod detours;
mod dice;
mod effects;
mod facing;
mod facing_targets;
mod maps;
mod movements;
mod player;
mod reactions;
mod reuse;
mod rewards;
mod rules;
mod sides;
mod sight;
mod tables;
mod ties;

use std::collections::{BTreeMap, VecDeque};

use gridquest::{Game, Scenario, Status};

use super::room::{self, play};
use crate::support::{Exact, chance_of, load, ratio};

/// What is said in the first `turns` of the room with these keys.
#[track_caller]
fn said(lines: &str, turns: u32) -> Vec<String> {
    play(&load(&room::altered(lines), &[]), turns, 0).unwrap().1
}

/// The room with these keys, as its board is set up.
#[track_caller]
fn opening(lines: &str) -> Game {
    let mut game = Game::new(&Scenario::new(&load(&room::altered(lines), &[])), 1, 0);
    game.advance(&mut ()).unwrap();
    game
}

/// Checks that `lines` are refused for what they mark.
#[track_caller]
fn assert_refused(lines: &str, phrase: &str) {
    let marked = room::Marked::new(lines);
    let error = marked.file.load().map(drop).expect_err(lines);
    marked.assert_is_only(error.diagnostics(), phrase);
}

/// Checks the exact chance of each square, such as `13`, that the ogre can be on after `turns`.
#[track_caller]
fn assert_lands(movement: &str, turns: u32, expected: &[(&str, u64)]) {
    let lines = format!("creatures.ogre.turn = {movement}");
    assert_odds(&lines, turns, "{ogre.row}{ogre.col}", expected);
}

/// Checks the exact chance of each text that `message` can give after `turns`.
#[track_caller]
fn assert_odds(lines: &str, turns: u32, message: &str, expected: &[(&str, u64)]) {
    let total = expected.iter().map(|(_, weight)| weight).sum();
    let share = |&(text, weight): &(&str, u64)| (text.to_owned(), ratio(weight, total));
    let expected = expected.iter().map(share).collect();
    assert_eq!(odds_of(lines, turns, message), expected, "{lines}");
}

/// The exact chance of each text that `message` can give after `turns`.
#[track_caller]
fn odds_of(lines: &str, turns: u32, message: &str) -> BTreeMap<String, Exact> {
    let report = format!(
        "{lines}\n[[endings]]\nname = 'report'\nresult = 'draw'\nsay = '{message}'\n\
         [[rules]]\non = 'turn-end'\nif = 'turn == {turns}'\ndo.end = 'report'"
    );
    let start = Game::new(&Scenario::new(&load(&room::altered(&report), &[])), 1, 0);
    let mut odds: BTreeMap<String, Exact> = BTreeMap::new();
    let mut games = VecDeque::from([(start, ratio(1, 1))]);
    while let Some((game, chance)) = games.pop_front() {
        if game.status() == Status::Over {
            *odds.entry(game.epilogue()).or_default() += chance;
            continue;
        }
        for branch in game.branches().map(Result::unwrap) {
            let chance = &chance * chance_of(&branch);
            games.push_back((branch.game, chance));
        }
    }
    odds
}
