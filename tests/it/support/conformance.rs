//! What must hold of every game of every quest.

use std::collections::HashMap;

use gridquest::{Branch, Event, Fault, Game, Player, Scenario, Simulation, Square, Status};

use super::{Exact, StreamCheck, chance_of, ratio};

/// An area spell can go millions of ways, so an act with more than this is not enumerated.
const MOST_BRANCHES: usize = 500;

/// How much a conformance check saw.
#[derive(Clone, Copy, Debug, Default)]
pub struct Coverage {
    pub acts: u64,
    /// The acts that had too many branches to enumerate.
    pub acts_past_the_cap: u64,
}

/// Plays runs `0..runs` of `seed` with the random player, and panics if the engine misbehaves.
///
/// A fault in the quest's own rules, such as an overflow, is returned instead.
pub fn conform(scenario: &Scenario, seed: u64, runs: u64) -> Result<Coverage, Fault> {
    conform_with(&Player::Random, scenario, seed, runs)
}

/// As [`conform`], with this player.
pub fn conform_with(
    player: &Player,
    scenario: &Scenario,
    seed: u64,
    runs: u64,
) -> Result<Coverage, Fault> {
    let mut coverage = Coverage::default();
    let mut endings: HashMap<String, u64> = HashMap::new();
    let mut turns = 0;
    for run in 0..runs {
        let start = Game::new(scenario, seed, run);
        let (end, log) = play_act_by_act(start.clone(), player, &mut coverage)?;
        check_ending(&end, &log);
        check_replays(&start, player, &end, &log)?;
        *endings
            .entry(end.ending().unwrap().name.into())
            .or_default() += 1;
        turns += u64::from(end.turn());
    }
    // The simulator reuses one game's memory for the next, which must leave no trace.
    let simulation = Simulation::new(scenario, seed).player(player.clone());
    let odds = simulation.runs(runs).run()?;
    for outcome in &odds.outcomes {
        let played = endings.get(&outcome.name).copied().unwrap_or(0);
        assert_eq!(outcome.estimate.count, played, "{}", outcome.name);
    }
    assert_eq!((odds.turns.mean * runs as f64).round() as u64, turns);
    Ok(coverage)
}

/// Plays each run with and without an observer, and panics if they differ or if a stream of draws
/// is read twice. It is far quicker than [`conform`], so it can try many more runs.
pub fn compare_watched_and_unwatched(
    player: &Player,
    scenario: &Scenario,
    seed: u64,
    runs: u64,
) -> Result<(), Fault> {
    for run in 0..runs {
        let mut watched = Game::new(scenario, seed, run);
        let mut unwatched = watched.clone();
        let result = player.finish(&mut watched, &mut StreamCheck::default());
        assert_eq!(result, player.finish(&mut unwatched, &mut ()));
        result?;
        assert_same(&unwatched, &watched);
    }
    Ok(())
}

/// What an observer heard.
#[derive(Debug, Default, PartialEq)]
struct Log {
    events: Vec<String>,
    endings: Vec<String>,
    last_action: String,
}

impl gridquest::Observer for Log {
    fn observe(&mut self, event: Event<'_>) {
        self.events.push(format!("{event:?}"));
        match event {
            Event::Ended { ending, .. } => self.endings.push(ending.name.into()),
            Event::Chose { action, .. } => self.last_action = action.into(),
            _ => {}
        }
    }
}

fn play_act_by_act(
    mut game: Game,
    player: &Player,
    coverage: &mut Coverage,
) -> Result<(Game, Log), Fault> {
    let mut log = Log::default();
    while game.status() != Status::Over {
        assert_eq!(game.ending(), None, "{}: ended too soon", place(&game));
        let before = game.clone();
        let branches = if game.status() == Status::Choosing {
            player.choose(&mut game, &mut log)?;
            let branches = before.branches_of(&log.last_action);
            up_to_the_cap(branches.expect("the player chose an action on offer"))?
        } else {
            game.act(&mut log)?;
            up_to_the_cap(before.branches())?
        };
        check_squares(&game);
        coverage.acts += 1;
        match branches {
            Some(branches) => check_branches(&branches, &game),
            None => coverage.acts_past_the_cap += 1,
        }
    }
    Ok((game, log))
}

fn up_to_the_cap(
    branches: impl Iterator<Item = Result<Branch, Fault>>,
) -> Result<Option<Vec<Branch>>, Fault> {
    let branches: Vec<Branch> = branches.take(MOST_BRANCHES + 1).collect::<Result<_, _>>()?;
    Ok((branches.len() <= MOST_BRANCHES).then_some(branches))
}

fn check_squares(game: &Game) {
    let (board, origin) = (game.board(), game.scenario().quest().origin());
    for creature in game.creatures() {
        let square = creature.square;
        let drawn_at = Square::new(origin.row + square.row, origin.col + square.col);
        assert!(
            board.get(drawn_at).is_some() && game.is_open(square),
            "{}: {} cannot be on {square}",
            place(game),
            creature.identity
        );
    }
}

fn check_branches(branches: &[Branch], sampled: &Game) {
    let total: Exact = branches.iter().map(chance_of).sum();
    assert_eq!(total, ratio(1, 1), "{}: all branches", place(sampled));
    let state = sampled.state();
    let is_sampled = |b: &Branch| b.probability() > 0.0 && b.game.state() == state;
    assert!(
        branches.iter().any(is_sampled),
        "{}: the sampled act is no branch",
        place(sampled)
    );
}

fn check_ending(end: &Game, log: &Log) {
    let ending = end.ending().expect("a game that is over has an ending");
    assert_eq!(log.endings, [ending.name], "{}", place(end));
}

/// The same seed and run give the same game in one go, whether or not it is watched.
fn check_replays(start: &Game, player: &Player, end: &Game, log: &Log) -> Result<(), Fault> {
    let (mut watched, mut unwatched, mut heard) = (start.clone(), start.clone(), Log::default());
    player.finish(&mut watched, &mut heard)?;
    player.finish(&mut unwatched, &mut ())?;
    player.finish(&mut start.clone(), &mut StreamCheck::default())?;
    assert_eq!(&heard, log, "{}", place(end));
    assert_same(&watched, end);
    assert_same(&unwatched, end);
    Ok(())
}

fn assert_same(game: &Game, expected: &Game) {
    let summary = |game: &Game| (game.turn(), game.state(), game.board(), game.reward());
    assert_eq!(summary(game), summary(expected), "{}", place(expected));
    assert_eq!(game.ending(), expected.ending(), "{}", place(expected));
}

fn place(game: &Game) -> String {
    let (title, turn) = (game.scenario().quest().title(), game.turn());
    let (seed, run) = (game.seed(), game.run());
    format!("{title}, seed {seed}, run {run}, turn {turn}")
}
