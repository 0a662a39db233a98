//! A survey counts what anyone who watched the same games would count.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::thread;

use gridquest::{
    Event, Findings, Game, Grid, Order, Player, Progress, QuestFile, Scenario, Square, Surveyor,
};

use super::diagonal;
use crate::support::{bundled, quest};

const SEED: u64 = 7;

/// How often each thing happened, by a sentence that tells it.
type Counts = BTreeMap<String, u64>;

/// A mayfly that dies with a chance of 1 in 2,000 each turn.
const MAYFLY: &str = r#"
    format = 1
    title = "Mayfly"
    map = { rows = "@.." }
    creatures.fly = { glyph = "@", stats = { health = 1 }, turn = { wander = "any" } }
    rules = [{ on = "turn", chance = "1/2000", do = "fly.health = 0" }]
    endings = [{ name = "dusk", result = "loss", if = "not alive(fly)" }]
"#;

fn watched(scenario: &Scenario, runs: u64, span: u32) -> Counts {
    let mut counts = Counts::new();
    let mut note = |what: String| *counts.entry(what).or_default() += 1;
    for run in 0..runs {
        let (mut game, mut now) = (Game::new(scenario, SEED, run), 0);
        let mut watch = |event: Event<'_>| match event {
            Event::TurnBegan { turn, .. } => now = turn / span,
            Event::Appeared { who, at, .. } => {
                note(format!("{} appears", who.kind()));
                note(format!("{} visits {at}", who.kind()));
            }
            Event::Moved { who, to, .. } => note(format!("{} visits {to}", who.kind())),
            Event::Died { who, by, at, .. } => {
                let (victim, killer) = (who.kind(), by.map(|killer| killer.kind()));
                note(format!("{victim} dies"));
                note(format!("{victim} dies at {at}"));
                note(format!("{victim} dies in {now}"));
                note(format!("{killer:?} kills {victim}"));
                note(format!("{killer:?} kills {victim} in {now}"));
            }
            _ => {}
        };
        let player = Player::default_for(scenario.quest());
        player.finish(&mut game, &mut watch).unwrap();
        let ending = game.ending().unwrap().name;
        note(format!("{ending} comes in {}", game.turn() / span));
    }
    counts
}

fn surveyed(survey: &Findings) -> Counts {
    let mut counts = Counts::new();
    let mut by_turn = |what: String, by_turn: &[u64]| {
        let spans = by_turn.iter().enumerate();
        counts.extend(spans.map(|(span, &count)| (format!("{what} in {span}"), count)));
    };
    for lengths in &survey.lengths {
        by_turn(format!("{} comes", lengths.ending), &lengths.by_turn);
    }
    let mut totals = Counts::new();
    for kind in &survey.kinds {
        let name = &kind.kind;
        totals.insert(format!("{name} appears"), kind.appeared);
        totals.insert(format!("{name} dies"), kind.died);
        for (verb, grid) in [("visits", &kind.visits), ("dies at", &kind.deaths)] {
            totals.extend(counted(grid).map(|(at, count)| (format!("{name} {verb} {at}"), count)));
        }
        for cause in &kind.causes {
            totals.insert(format!("{:?} kills {name}", cause.killer), cause.count);
            by_turn(format!("{:?} kills {name}", cause.killer), &cause.by_turn);
        }
        let survivors = [&[kind.appeared], &kind.survivors_by_turn[..]].concat();
        let losses = Vec::from_iter(survivors.windows(2).map(|pair| pair[0] - pair[1]));
        by_turn(format!("{name} dies"), &losses);
    }
    counts.extend(totals);
    counts.retain(|_, count| *count > 0);
    counts
}

fn counted(grid: &Grid<u64>) -> impl Iterator<Item = (Square, u64)> {
    let row = move |row| (0..grid.width()).map(move |col| Square::new(row, col));
    let squares = (0..grid.height()).flat_map(row);
    squares.map(|at| (at, grid[at])).filter(|&(_, n)| n > 0)
}

#[test]
fn every_bundled_quest_is_counted_as_it_is_watched() {
    let rescue = [2, 3].map(|turn| Order::new(turn, Square::new(0, 20)));
    let rescue = Scenario::new(&bundled("dragons-hollow", &[])).with_orders(&rescue);
    let scenarios = QuestFile::bundled_names().map(|name| Scenario::new(&bundled(name, &[])));
    for scenario in scenarios.chain([rescue.unwrap()]) {
        let survey = Surveyor::new(&scenario, SEED).runs(100).run().unwrap();
        assert_eq!((survey.runs, survey.span, survey.block), (100, 1, 1));
        assert_eq!(surveyed(&survey), watched(&scenario, 100, 1));
    }
}

#[test]
fn long_games_are_counted_in_spans_of_turns() {
    let scenario = Scenario::new(&quest(MAYFLY)).with_max_turns(Some(1_000_000_000));
    let survey = Surveyor::new(&scenario, SEED).runs(40).run().unwrap();
    assert!(survey.span > 1);
    assert!((513..=1024).contains(&survey.lengths[0].by_turn.len()));
    assert_eq!(surveyed(&survey), watched(&scenario, 40, survey.span));
}

#[test]
fn a_large_map_is_counted_in_blocks() {
    let scenario = Scenario::new(&quest(&diagonal(1000)));
    let survey = Surveyor::new(&scenario, SEED).runs(3).run().unwrap();
    let walker = survey.kind("walker").unwrap();
    assert_eq!((survey.block, walker.visits.width()), (8, 125));
    assert!(counted(&walker.visits).eq((0..125).map(|n| (Square::new(n, n), 3 * 8))));
    assert!(counted(&walker.deaths).eq([(Square::new(124, 124), 3)]));
}

#[test]
fn threads_change_nothing() {
    for quest in [bundled("skirmish", &[]), quest(MAYFLY)] {
        let scenario = Scenario::new(&quest).with_max_turns(Some(100_000));
        let surveyor = Surveyor::new(&scenario, SEED).at_most(250);
        let on = |threads| {
            surveyor
                .clone()
                .threads(NonZero::new(threads).unwrap())
                .run()
        };
        assert_eq!(on(1).unwrap().runs, 250);
        assert_eq!(on(1), on(5));
    }
}

#[test]
fn a_game_that_is_cut_short_counts_for_nothing() {
    let scenario = Scenario::new(&quest(MAYFLY)).with_max_turns(Some(1_000_000_000));
    let progress = Progress::default();
    let surveyor = Surveyor::new(&scenario, SEED).progress(&progress);
    let surveyor = surveyor.runs(u64::MAX).threads(NonZero::<usize>::MIN);
    let work = thread::spawn(move || surveyor.run().unwrap());
    while progress.done() == 0 && !work.is_finished() {
        thread::yield_now();
    }
    progress.stop();
    let survey = work.join().unwrap();
    assert!(survey.partial);
    assert_eq!(
        surveyed(&survey),
        watched(&scenario, survey.runs, survey.span)
    );
}
