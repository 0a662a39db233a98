//! The solver heeds a stop in every phase. Work is counted, and never timed.

mod objectives;
mod rooms;

use std::num::NonZero;
use std::time::Duration;

use super::graph::Graph;
use super::{Advisor, Solution, Solver, Stop};
use crate::game::{Game, Scenario, Status};
use crate::odds::Progress;
use crate::odds::audit::{Audit, Work};
use crate::quest::QuestFile;

/// A time limit that only a test's own stop can bring about.
const NEVER: Duration = Duration::from_secs(1_000_000);

fn scenario(text: &str) -> Scenario {
    Scenario::new(&QuestFile::new("test.toml", text).load().unwrap())
}

fn bundled(name: &str) -> Scenario {
    Scenario::new(&QuestFile::bundled(name).unwrap().load().unwrap())
}

/// The work of other threads is not counted.
fn solver(scenario: &Scenario) -> Solver {
    Solver::new(scenario).threads(NonZero::<usize>::MIN)
}

fn advisor(scenario: &Scenario) -> Advisor {
    let mut advisor = Advisor::new(scenario);
    advisor.solver.threads = NonZero::<usize>::MIN;
    advisor
}

fn first_choice(scenario: &Scenario) -> Game {
    let mut game = Game::new(scenario, 1, 0);
    while game.advance(&mut ()).unwrap() != Status::Choosing {}
    game
}

/// Orcs that start anywhere in a square field, so that the first state has a branch for each square.
fn anywhere(side: usize, orcs: usize) -> Scenario {
    let rows = format!("{}\n", ".".repeat(side)).repeat(side);
    scenario(&format!(
        r#"
        format = 1
        title = "Anywhere"
        map.rows = '''
{rows}'''
        creatures.orc = {{ glyph = "o", start = "floor", count = {orcs}, turn.wander = "any" }}
        endings = [{{ name = "home", result = "win", if = "at(orc, square(0, 0))" }}]
        "#
    ))
}

/// Three orcs seek the hero among pillars, so that every step takes a search of the map.
fn seekers() -> Scenario {
    let glyph = |row, col| match (row, col) {
        (0, 0) => '@',
        (49, 49) => '$',
        _ if (3 * row + 7 * col) % 11 == 5 => '#',
        _ => '.',
    };
    let row = |row| String::from_iter((0..50).map(|col| glyph(row, col))) + "\n";
    let rows = String::from_iter((0..50).map(row));
    scenario(&format!(
        r##"
        format = 1
        title = "Seekers"
        map.rows = '''
{rows}'''
        terrain = {{ wall = {{ glyph = "#", blocks = true }}, gold.glyph = "$" }}
        creatures.hero = {{ glyph = "@", stats.health = 10 }}
        creatures.orc = {{ glyph = "o", count = 3, start = "floor", turn.seek = "hero" }}
        player = {{ who = "hero", script = [{{ toward = "gold" }}] }}
        actions = [{{ directions = "any", if = "free(ahead)", do.step = "ahead" }}]
        rules = [{{ on = "meet", who = "hero", with = "orc", chance = 0.3, do = "self.health -= 2" }}]
        endings = [
          {{ name = "rich", result = "win", if = "at(hero, gold)" }},
          {{ name = "dead", result = "loss", if = "not alive(hero)" }},
        ]
        "##
    ))
}

/// A node may be looked at together with all that it leads to.
#[track_caller]
fn assert_stops_promptly(audit: &Audit) {
    let (steps, nodes) = (audit.counts(Work::Step), audit.counts(Work::Node));
    assert!(
        steps.most_between_checks <= 1 && steps.late == 0,
        "{audit:?}"
    );
    assert!(
        nodes.most_between_checks <= 500 && nodes.late <= 500,
        "{audit:?}"
    );
}

#[test]
fn the_time_limit_holds_in_the_middle_of_one_huge_state() {
    let solver = solver(&anywhere(400, 2)).time_limit(NEVER);
    let (solution, audit) = Audit::of(Some(100), || solver.run().unwrap());
    let Solution { lower, upper, .. } = solution;
    assert_eq!((lower, upper, solution.stop), (0.0, 1.0, Some(Stop::Time)));
    assert_eq!((solution.states, solution.too_wide), (0, 0));
    assert!(audit.counts(Work::Step).total > 50);
    assert_stops_promptly(&audit);
}

#[test]
fn the_memory_limit_holds_in_the_middle_of_one_huge_state() {
    let solver = solver(&anywhere(100, 1)).memory_limit(200_000);
    let (solution, audit) = Audit::of(None, || solver.run().unwrap());
    assert_eq!((solution.states, solution.stop), (0, Some(Stop::Memory)));
    assert!(audit.counts(Work::Step).total < 1_000, "{audit:?}");
}

#[test]
fn a_batch_that_is_cut_short_gives_the_same_graph_on_any_threads() {
    let solver = Solver::new(&bundled("middle-earth")).memory_limit(3_000_000);
    let on = |threads| solver.clone().threads(NonZero::new(threads).unwrap()).run();
    assert_eq!(on(1).unwrap().stop, Some(Stop::Memory));
    assert_eq!(on(1), on(5));
}

#[test]
fn no_phase_works_long_without_a_check() {
    let scenario = bundled("starter");
    let solver = solver(&scenario).states(5_000);
    let (_, audit) = Audit::of(None, || {
        solver.run().unwrap();
        solver.policy().unwrap();
        solver.clone().within(30).policy().unwrap();
        advisor(&scenario).advise(&first_choice(&scenario)).unwrap()
    });
    assert!(audit.counts(Work::Node).total > 100_000);
    assert_stops_promptly(&audit);
}

#[test]
fn a_large_table_of_states_grows_unless_it_is_stopped() {
    let (mut graph, progress) = (Graph::new(), Progress::default());
    let add = |number: u32| (number.to_le_bytes(), graph.add_state(&number.to_le_bytes()));
    let states = Vec::from_iter((0..1_800_000).map(add));
    let before = graph.bytes();
    let (_, audit) = Audit::of(Some(1_000), || graph.make_room(&progress));
    assert!(audit.checks < 1_010 && graph.bytes() == before);
    graph.make_room(&Progress::default());
    assert_ne!(graph.bytes(), before);
    assert!(
        states
            .iter()
            .all(|(state, id)| graph.find(state) == Some(*id))
    );
}

#[test]
fn the_bounds_hold_wherever_it_is_stopped() {
    let scenario = bundled("frozen-lake");
    for (within, answer) in [(None, 14.0 / 17.0), (Some(100), 0.744_190_287_85)] {
        let solve = || {
            let solver = within.into_iter().fold(solver(&scenario), Solver::within);
            solver.run().unwrap()
        };
        let (_, whole) = Audit::of(None, solve);
        let stops = (1..whole.checks).filter(|check| *check < 500 || check % 97 == 0);
        for check in stops {
            let (solution, audit) = Audit::of(Some(check), solve);
            let holds = solution.lower <= answer + 1e-10 && answer - 1e-10 <= solution.upper;
            assert!(holds, "{solution:?}, stopped at check {check}");
            assert_stops_promptly(&audit);
        }
    }
}

#[test]
fn a_hint_that_runs_out_of_time_still_has_an_action() {
    let scenario = seekers();
    let (game, mut advisor) = (
        first_choice(&scenario),
        advisor(&scenario).time_limit(NEVER),
    );
    let (hint, audit) = Audit::of(Some(300), || advisor.advise(&game).unwrap());
    assert!(hint.best().is_some() && !hint.is_final, "{hint:?}");
    let steps = audit.counts(Work::Step);
    assert!(steps.total > 50 && steps.late == 0, "{audit:?}");
    assert_eq!(steps.most_between_checks, 1);
}

#[test]
fn a_hint_that_was_stopped_anywhere_can_be_finished() {
    let scenario = bundled("frozen-lake");
    let game = first_choice(&scenario);
    for check in (1..1_000).step_by(7) {
        let mut advisor = advisor(&scenario);
        assert_stops_promptly(&Audit::of(Some(check), || advisor.advise(&game)).1);
        let mut advisor = advisor.progress(&Progress::default());
        let mut hints = std::iter::repeat_with(|| advisor.advise(&game).unwrap());
        let best = hints.find(|hint| hint.is_final).unwrap().options.remove(0);
        assert!(
            0.823 < best.lower && best.upper < 0.824,
            "{best:?} after check {check}"
        );
    }
}
