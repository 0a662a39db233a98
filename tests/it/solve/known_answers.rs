//! Answers that other programs have worked out.

use std::num::NonZero;
use std::time::Duration;

use gridquest::{Order, Progress, Scenario, Solver, Square, Stop};

use super::{assert_holds, assert_pins, big_lake, solver};
use crate::support::bundled;

const FRAIL: &[&str] = &["frodo.health=1", "gollum.health=1"];

fn scenario(name: &str, settings: &[&str]) -> Scenario {
    Scenario::new(&bundled(name, settings))
}

#[test]
fn the_frozen_lakes() {
    let (small, big) = (scenario("frozen-lake", &[]), big_lake());
    for (lake, within, answer, slack) in [
        (&small, None, 14.0 / 17.0, 0.0),
        (&small, Some(100), 0.744_190_287_8, 5e-11),
        (&small, Some(1_000_000_000), 14.0 / 17.0, 1e-12),
        (&big, None, 1.0, 0.0),
        (&big, Some(200), 0.913_220_150_2, 5e-11),
    ] {
        assert_pins(&solver(lake, within).run().unwrap(), answer, slack);
    }
    let fine = Solver::new(&small).gap(1e-11).run().unwrap();
    assert!(fine.gap() <= 1e-11, "{fine:?}");
    assert_holds(&fine, 14.0 / 17.0, 0.0);
}

#[test]
fn the_hollow_without_fighters() {
    let hollow = scenario("dragons-hollow", &["spawn_chance=0"]);
    assert_pins(&Solver::new(&hollow).run().unwrap(), 0.840_010, 5e-7);
}

#[test]
fn every_known_answer_is_within_the_bounds_after_every_round() {
    let one_ninja =
        scenario("dragons-hollow", &[]).with_orders(&[Order::new(2, Square::new(0, 8))]);
    for (scenario, within, answer, slack) in [
        (scenario("dragons-hollow", &[]), None, 0.576_297, 1e-6),
        (
            scenario("dragons-hollow", &["spawn_chance=1"]),
            None,
            0.282_358,
            1e-6,
        ),
        (one_ninja.unwrap(), None, 0.655, 0.002),
        (scenario("middle-earth", &[]), Some(20), 0.190_922_570, 1e-9),
        (scenario("middle-earth", FRAIL), None, 0.986_116, 1e-6),
    ] {
        let solver = solver(&scenario, within).states(20_000);
        let last = solver.run_watched(|so_far| assert_holds(so_far, answer, slack));
        assert_holds(&last.unwrap(), answer, slack);
        assert_eq!(last_stop(&solver.states(1)), Stop::States);
    }
}

fn last_stop(solver: &Solver) -> Stop {
    solver.run().unwrap().stop.unwrap()
}

#[test]
fn following_good_play_finds_wins_long_before_breadth_would() {
    let solver = solver(&scenario("middle-earth", FRAIL), Some(20));
    let solution = solver.states(300_000).run().unwrap();
    assert_holds(&solution, 0.179_043_673, 1e-9);
    assert!(solution.lower > 0.02, "{solution:?}");
}

#[test]
fn each_limit_is_named() {
    let solver = Solver::new(&scenario("middle-earth", &[]));
    assert_eq!(
        last_stop(&solver.clone().time_limit(Duration::ZERO)),
        Stop::Time
    );
    assert_eq!(
        last_stop(&solver.clone().memory_limit(1_000_000)),
        Stop::Memory
    );
    let progress = Progress::default();
    progress.stop();
    let solver = solver
        .progress(&progress)
        .time_limit(Duration::from_secs(600));
    let stopped = solver.run().unwrap();
    assert_eq!(
        (stopped.lower, stopped.upper, stopped.stop),
        (0.0, 1.0, Some(Stop::Interrupted))
    );
}

#[test]
fn the_bounds_do_not_depend_on_the_threads() {
    let solver = Solver::new(&scenario("dungeon", &[])).states(30_000);
    let on = |threads| solver.clone().threads(NonZero::new(threads).unwrap()).run();
    assert_eq!(on(1), on(3));
}
