//! `plan`, as a user or a script would run it.

use crate::support::{Ran, feed, gridquest};

const QUICK: &str = "plan dragons-hollow --seed 3 --effort 20000";

fn run(line: &str) -> Ran {
    feed(gridquest(&Vec::from_iter(line.split_whitespace())), "")
}

#[test]
fn a_seed_gives_the_same_bytes_on_any_threads() {
    let on = |threads| run(&format!("{QUICK} --count 2 --threads {threads}")).success();
    let one = on(1);
    assert!(one == on(2) && one == on(7));
}

#[test]
fn the_orders_are_told_and_drawn_and_the_command_shows_a_rescue() {
    let plan = run(&format!("{QUICK} --json")).json();
    let [turn, row, col] = ["turn", "row", "col"].map(|field| &plan["orders"][0][field]);
    assert_eq!(plan["orders"][0]["kind"], "ninja");
    assert!(plan["win"]["low"].as_f64() > plan["win_without"]["share"].as_f64());

    let text = run(QUICK).success();
    let told = format!("1. Send ninja to row {row}, column {col} in turn {turn}.");
    assert!(text.contains(&told), "{text}");
    let board = Vec::from_iter(text.lines().filter(|line| line.starts_with('|')));
    let [row, col] = [row, col].map(|index| index.as_u64().unwrap() as usize + 1);
    assert_eq!(board[row].as_bytes()[col], b'1');

    let command = text.lines().last().unwrap().trim();
    assert_eq!(plan["command"], command);
    let rescue = run(command.strip_prefix("gridquest").unwrap()).success();
    assert!(rescue.contains("A win after"), "{rescue}");
    let alone = run(&format!(
        "play dragons-hollow --seed 3 --run {}",
        plan["rescue_run"]
    ));
    assert!(alone.success().contains("A loss after"));
}

#[test]
fn given_orders_are_kept_and_added_to() {
    let plan = run(&format!("{QUICK} --send 25,0,0 --count 2 --json")).json();
    assert_eq!(plan["orders"].as_array().unwrap().len(), 3);
    assert_eq!(
        (&plan["orders"][0]["turn"], &plan["given_orders"]),
        (&25.into(), &1.into())
    );
}

#[test]
fn what_cannot_be_planned_is_refused() {
    for (line, reason) in [
        ("middle-earth", "has no reinforcements to send"),
        (
            "dragons-hollow --count 4",
            "from 1 to 3 reinforcements, not 4",
        ),
        ("dragons-hollow --count 0", "a whole number from 1 to 100"),
        ("dragons-hollow --count 3 --send 1,0,0", "from 1 to 2 more"),
        (
            "dragons-hollow --send 1,0,0 --send 1,0,0 --send 1,0,0",
            "no more reinforcements",
        ),
        ("dragons-hollow --effort 5", "a whole number from 2000 to"),
    ] {
        let told = run(&format!("plan {line}")).refusal();
        assert!(told.contains(reason), "{told}");
    }
}
