//! Quests on which a careless solver goes wrong.

use gridquest::{Scenario, Solver, Stop};

use super::{assert_pins, solver};
use crate::support::quest;

/// A quest with one creature and one counter, `at`, and these lines.
pub fn tiny(lines: &str) -> Scenario {
    Scenario::new(&quest(&format!(
        r#"
        format = 1
        title = "Trap"
        map.rows = "@"
        creatures.hero.glyph = "@"
        counters.at = 0
        endings = [{{ name = "won", result = "win" }}, {{ name = "lost", result = "loss" }}]
        {lines}
        "#
    )))
}

pub const WAIT_OR_TOSS: &str = r#"
    player.who = "hero"
    actions = [
      { name = "wait" },
      { name = "pace", do = "at = 1 - at" },
      { name = "toss", if = "at == 1", do = { chance = "1/3", end = "won", else.end = "lost" } },
    ]"#;

#[test]
fn waiting_for_ever_does_not_hold_the_upper_bound_up() {
    assert_pins(
        &Solver::new(&tiny(WAIT_OR_TOSS)).run().unwrap(),
        1.0 / 3.0,
        1e-16,
    );
}

#[test]
fn nor_does_it_where_the_states_have_no_end() {
    let toss = r#"{ name = "toss", do = { first = [
        { chance = "1/2", do = "at += 1" }, { chance = "1/4", end = "won" }, { end = "lost" }] } }"#;
    let endless = tiny(&format!(
        "player.who = 'hero'\nactions = [{{ name = 'wait' }}, {toss}]"
    ));
    let solution = Solver::new(&endless).run().unwrap();
    assert_pins(&solution, 0.25, 0.0);
    assert!(solution.unexplored > 0);
}

#[test]
fn a_game_that_never_ends_is_no_win() {
    assert_pins(&Solver::new(&tiny("")).run().unwrap(), 0.0, 0.0);
}

#[test]
fn a_deadline_counts_the_turn_of_the_win() {
    for moment in ["turn", "turn-end"] {
        let rule = format!("rules = [{{ on = '{moment}', chance = '1/2', do.end = 'won' }}]");
        for (turns, answer) in [(0, 0.0), (1, 0.5), (3, 0.875)] {
            assert_pins(
                &solver(&tiny(&rule), Some(turns)).run().unwrap(),
                answer,
                0.0,
            );
        }
    }
}

#[test]
fn an_act_with_too_many_branches_is_left_unexplored() {
    let wide = tiny(
        "creatures.hero.turn = [{ times = 30, do = 'at = 2 * at + 1d2 - 1' }, { end = 'won' }]",
    );
    let solution = Solver::new(&wide).run().unwrap();
    assert_eq!(
        (solution.lower, solution.upper, solution.stop),
        (0.0, 1.0, Some(Stop::TooWide))
    );
}

#[test]
fn a_fault_on_any_branch_is_reported() {
    let rare = tiny("creatures.hero.turn = ['at = 1 / (1d1000 - 777)', { end = 'won' }]");
    let told = Solver::new(&rare).run().unwrap_err().to_string();
    assert!(
        told.contains("division by zero") && told.contains("line"),
        "{told}"
    );
}
