//! Bad arguments get exit status 2, and a message that names the cause and the choices.

use super::{assert_mentions, run};

#[track_caller]
fn assert_refused(line: &str, phrases: &[&str]) {
    assert_mentions(&run(line).refusal(), phrases);
}

/// For the arguments that `play` and `simulate` share.
#[track_caller]
fn assert_both_refuse(arguments: &str, phrases: &[&str]) {
    assert_refused(&format!("play {arguments}"), phrases);
    assert_refused(&format!("simulate {arguments}"), phrases);
}

#[test]
fn an_unknown_quest() {
    let phrases = [
        "`dragon-hollow`",
        "did you mean `dragons-hollow`?",
        "middle-earth",
    ];
    assert_both_refuse("dragon-hollow", &phrases);
    assert_both_refuse("nowhere.toml", &["cannot read nowhere.toml"]);
    assert_both_refuse("", &["<QUEST>"]);
}

#[test]
fn an_unknown_command() {
    assert_refused("frolic", &["'frolic'", "list, play, simulate"]);
    assert_refused("", &["Usage:", "simulate"]);
}

#[test]
fn an_unknown_flag() {
    assert_both_refuse(
        "dragons-hollow --zebra",
        &["'--zebra'", "--set, --seed, --send"],
    );
    assert_refused(
        "simulate dragons-hollow --rnus 5",
        &["similar argument exists: '--runs'"],
    );
    assert_refused("play dragons-hollow --runs 5", &["'--runs'", "--pace"]);
}

#[test]
fn an_unknown_setting() {
    let phrases = ["`luck`", "spawn_chance", "timmy.health"];
    assert_both_refuse("dragons-hollow --set luck=1", &phrases);
    assert_both_refuse("dragons-hollow --set timmy.helth=1", &["`timmy.health`"]);
    assert_both_refuse("dragons-hollow --set spawn_chance", &["NAME=VALUE"]);
}

#[test]
fn a_setting_out_of_range() {
    assert_both_refuse(
        "dragons-hollow --set spawn_chance=1.5",
        &["spawn_chance=1.5", "0 to 1"],
    );
    assert_both_refuse(
        "middle-earth --set hide_chance=-0.1",
        &["hide_chance=-0.1", "0 to 1"],
    );
    assert_both_refuse(
        "middle-earth --set frodo.health=0",
        &["frodo.health=0", "1 or more"],
    );
    assert_both_refuse(
        "middle-earth --set frodo.health=9999999999",
        &["2147483647"],
    );
}

#[test]
fn a_ninja_sent_off_the_trees() {
    let choices = "(0, 0) to (0, 24), (1, 0), (2, 0), (3, 0), (4, 0) to (4, 24)";
    assert_both_refuse("dragons-hollow --send 2,2,8", &["(2, 8)", choices]);
    assert_both_refuse("dragons-hollow --send 2,0,25", &["(0, 25)", choices]);
    assert_both_refuse("dragons-hollow --send 2,4294967296,8", &[choices]);
}

#[test]
fn a_ninja_sent_out_of_its_turns() {
    assert_both_refuse("dragons-hollow --send 0,0,8", &["turn 0", "1 to 25"]);
    assert_both_refuse("dragons-hollow --send 26,0,8", &["turn 26", "1 to 25"]);
}

#[test]
fn a_plan_that_the_quest_does_not_allow() {
    let four = "--send 2,0,8 ".repeat(4);
    assert_both_refuse(&format!("dragons-hollow {four}"), &["at most 3"]);
    assert_both_refuse("dragons-hollow --send 2,0,8,dorc", &["`dorc`", "ninja"]);
    assert_both_refuse("middle-earth --send 2,0,8", &["no reinforcements"]);
    for order in ["2,0", "2,-1,8", "two,0,8", "2,0,8,ninja,9"] {
        assert_both_refuse(
            &format!("dragons-hollow --send {order}"),
            &[order, "TURN,ROW,COL"],
        );
    }
}

#[test]
fn a_number_out_of_range() {
    for (flag, value, choices) in [
        ("--runs", "0", "from 1 to"),
        ("--runs", "-5", "from 1 to"),
        ("--runs", "many", "whole number"),
        ("--threads", "0", "from 1 to"),
        ("--max-turns", "0", "from 1 to"),
        ("--seed", "-1", "from 0 to"),
        ("--precision", "0", "to 0.5"),
        ("--precision", "NaN", "to 0.5"),
    ] {
        let line = format!("simulate dragons-hollow {flag} {value}");
        assert_refused(&line, &[flag, &format!("'{value}'"), choices]);
    }
    assert_refused("play dragons-hollow --pace -1", &["--pace", "0 to 60"]);
}

#[test]
fn two_sizes_at_once() {
    let line = "simulate dragons-hollow --runs 5 --precision 0.1";
    assert_refused(line, &["--runs", "cannot be used with", "--precision"]);
}

#[test]
fn an_unknown_player() {
    assert_both_refuse(
        "middle-earth --player gandalf",
        &["'gandalf'", "random, script"],
    );
}

#[test]
fn an_overflow_is_reported_with_a_command_that_shows_it() {
    let setting = "--set timmy.strength=2147483647 --set fighter.armour=-1";
    let failed = run(&format!(
        "simulate dragons-hollow --seed 1 --runs 500 {setting}"
    ));
    assert_eq!((failed.status, failed.stdout.as_str()), (Some(1), ""));
    let (fault, command) = failed
        .stderr
        .split_once("To see it happen: gridquest")
        .unwrap();
    assert_mentions(fault, &["past the range", "a fight"]);

    let shown = run(command);
    assert_eq!((shown.status, shown.stderr.as_str()), (Some(1), fault));
    assert_mentions(&shown.stdout, &["Turn 1\n"]);
}

#[test]
fn a_missing_quest_is_answered_with_the_bundled_ones() {
    assert_mentions(
        &run("play").refusal(),
        &["<QUEST>", "dragons-hollow, middle-earth"],
    );
}
