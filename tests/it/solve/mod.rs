//! The solver, the best player, hints, and `solve`.

mod command;
mod known_answers;
mod naive;
mod outright;
mod play;
mod search;
mod traps;
mod worlds;

use gridquest::{Scenario, Solution, Solver, Stop};

use crate::support::{edited, load};

fn big_lake() -> Scenario {
    let rows = "SFFFFFFF\nFFFFFFFF\nFFFHFFFF\nFFFFFHFF\nFFFHFFFF\nFHHFFFHF\nFHFFHFHF\nFFFHFFFG";
    let file = edited("frozen-lake", &[("SFFF\nFHFH\nFFFH\nHFFG", rows)]);
    Scenario::new(&load(&file, &[]))
}

fn solver(scenario: &Scenario, within: Option<u32>) -> Solver {
    within
        .into_iter()
        .fold(Solver::new(scenario), Solver::within)
}

/// `slack` allows for the last digit of a known answer.
#[track_caller]
fn assert_holds(solution: &Solution, answer: f64, slack: f64) {
    let holds = solution.lower <= answer + slack && answer - slack <= solution.upper;
    assert!(holds, "{answer} is outside {solution:?}");
}

#[track_caller]
fn assert_pins(solution: &Solution, answer: f64, slack: f64) {
    assert_holds(solution, answer, slack);
    assert_eq!(solution.stop, Some(Stop::Gap), "{solution:?}");
    assert!(solution.gap() <= Solver::DEFAULT_GAP, "{solution:?}");
}
