//! The solver against the plain answers of [`Rooms`], for every sort of question.

use fastrand::Rng;

use super::rooms::{Question, Rooms};
use super::{assert_stops_promptly, scenario, solver};
use crate::odds::audit::Audit;
use crate::{Game, Objective, Player, Scenario, Solution, Solver, Stop};

const SLACK: f64 = 1e-9;

/// A game, a question about it, its answer, and a solver for that.
fn cases(count: u64) -> impl Iterator<Item = (Rooms, Question, f64, Solver)> {
    (0..count).filter_map(|seed| {
        let mut rng = Rng::with_seed(seed);
        let rooms = Rooms::new(&mut rng);
        let objective = [
            "win",
            "outcomes.lost",
            "turns",
            "reward",
            "reward",
            "reward",
        ][rng.usize(..6)];
        let discounts = [1.0, 1.0, 1.0, 1.0, 0.999, 0.9, 0.5, 0.0];
        let question = Question {
            objective,
            is_minimised: rng.u8(..3) == 0,
            discount: if objective == "reward" {
                discounts[rng.usize(..8)]
            } else {
                1.0
            },
            within: (rng.u8(..4) == 0).then(|| rng.u32(1..12)),
        };
        let scenario = scenario(&rooms.text())
            .with_discount(question.discount)
            .unwrap();
        let objective = Objective::new(objective).minimised(question.is_minimised);
        let solver = solver(&scenario).objective(objective);
        let solver = question.within.into_iter().fold(solver, Solver::within);
        let answer = rooms.value(question)?;
        Some((rooms, question, answer, solver))
    })
}

fn holds(solution: &Solution, answer: f64) -> bool {
    solution.lower <= answer + SLACK && answer - SLACK <= solution.upper
}

#[test]
fn the_bounds_pin_the_answer() {
    let (mut finite, mut infinite, mut open, mut unsolved) = (0, 0, 0, Vec::new());
    for (rooms, question, answer, solver) in cases(3000) {
        let solution = solver.run().unwrap();
        let case = || {
            format!(
                "{answer} by {solution:?}, for {question:?} in\n{}",
                rooms.text()
            )
        };
        assert!(holds(&solution, answer), "{}", case());
        match solution.stop {
            Some(Stop::Gap) => finite += 1,
            Some(Stop::Unbounded) => infinite += 1,
            // A loop with gains and losses may well have a value that cannot be proved.
            _ if question.objective == "reward" && rooms.has_both_signs() => open += 1,
            // Nor can endless gains be proved against a side whose free actions make a loop.
            _ if answer.is_infinite() && rooms.has_free_actions() => open += 1,
            _ => unsolved.push(case()),
        }
    }
    assert!(unsolved.is_empty(), "{}", unsolved.join("\n"));
    assert!(
        finite > 2000 && infinite > 200 && open < 30,
        "{finite} {infinite} {open}"
    );
}

#[test]
fn they_hold_it_wherever_the_work_is_stopped() {
    let (mut rng, mut half_done) = (Rng::with_seed(1), 0);
    for (rooms, question, answer, solver) in cases(300) {
        let run = |stop| Audit::of(stop, || solver.clone().progress(&Default::default()).run());
        let checks = run(None).1.checks;
        for _ in 0..10 {
            // Early moments are as likely as late ones, however long the work is.
            let latest = checks >> rng.u32(..8);
            let check = rng.u64(1..=latest.max(1));
            let (solution, audit) = run(Some(check));
            let solution = solution.unwrap();
            let text = rooms.text();
            assert!(
                holds(&solution, answer),
                "{answer} by {solution:?} at {check}, {question:?}\n{text}"
            );
            assert_stops_promptly(&audit);
            half_done += u32::from(solution.unexplored == 0 && solution.gap() > 0.001);
        }
    }
    assert!(half_done > 500, "{half_done}");
}

/// The mean of the objective, and its standard error.
fn simulate(scenario: &Scenario, players: &Player, objective: &str) -> (f64, f64) {
    const RUNS: u32 = 300;
    let figures = Vec::from_iter((0..RUNS).map(|run| {
        let mut game = Game::new(scenario, 1, run.into());
        players.finish(&mut game, &mut ()).unwrap();
        match objective {
            "reward" => game.reward(),
            "turns" => game.turn().into(),
            "win" => (game.ending().unwrap().name == "won").into(),
            _ => (game.ending().unwrap().name == "lost").into(),
        }
    }));
    let mean = figures.iter().sum::<f64>() / f64::from(RUNS);
    let squares: f64 = figures.iter().map(|figure| (figure - mean).powi(2)).sum();
    (mean, squares.sqrt() / f64::from(RUNS))
}

#[test]
fn each_best_side_gets_its_bound_whoever_it_plays() {
    let mut played = 0;
    for (rooms, question, answer, solver) in cases(500) {
        let (policy, solution) = solver.policy().unwrap();
        if answer.is_infinite() || solver.run().unwrap().stop != Some(Stop::Gap) {
            continue;
        }
        let case = format!(
            "{answer} by {solution:?}, for {question:?} in\n{}",
            rooms.text()
        );
        assert!(holds(&solution, answer) && solution.gap() <= 1e-6, "{case}");
        let limit = question.within.unwrap_or(if question.discount == 0.999 {
            8000
        } else {
            500
        });
        let scenario = solver.scenario.clone().with_max_turns(Some(limit));
        let (best, sign) = (
            Player::Best(policy),
            if question.is_minimised { -1.0 } else { 1.0 },
        );
        let pairs = [
            (best.against(&Player::Random), sign),
            (Player::Random.against(&best), -sign),
        ];
        let both = [sign, -sign].map(|sign| (best.against(&best), sign));
        for (players, sign) in pairs
            .into_iter()
            .chain(both)
            .filter(|_| limit < 8000 || played % 5 == 0)
        {
            let (mean, error) = simulate(&scenario, &players, question.objective);
            assert!(
                sign * (mean - answer) >= -5.0 * error - 0.05,
                "{mean} for {players:?}: {case}"
            );
        }
        played += 1;
    }
    assert!(played > 300, "{played}");
}
