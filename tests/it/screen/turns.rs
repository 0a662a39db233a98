//! Rewards, turns of several actions, actions aimed at squares, and decks, in line mode and for bots.

use serde_json::json;

use super::{CELLAR, Table, assert_has};

fn lit_cellar() -> Table {
    Table::with(&CELLAR.replace(", sight = 2", ""))
}

#[test]
fn the_total_is_discounted_and_a_reward_that_recurs_is_told_once() {
    let (table, input) = (lit_cellar(), "wait\nwait\nwait\nfireball 3,7\n");
    let text = table.play("--discount 0.5", input).success();
    assert_eq!(text.matches("Reward: -1.").count(), 1);
    // -1 - 1/2 - 1/4 + 10/8
    assert_has(
        &text,
        &[
            "Reward -1.75 (discount 0.5)",
            "Reward: +10.",
            "clear. Reward -0.5 (discount 0.5).",
        ],
    );
    let lines = table.play("--json --discount 0.5", input).json_lines();
    let totals = Vec::from_iter(lines.iter().map(|line| line["reward"].as_f64().unwrap()));
    assert_eq!(totals, [0.0, -1.0, -1.5, -1.75, -0.5]);
}

#[test]
fn a_quest_that_pays_nothing_says_nothing_of_rewards() {
    for flags in ["", "--json"] {
        let text = lit_cellar().run(&format!("play frozen-lake --seed 1 --run 0 {flags}"), "");
        assert!(!text.success().to_lowercase().contains("reward"));
    }
}

#[test]
fn a_square_can_be_typed_in_many_ways() {
    let table = lit_cellar();
    for typed in [
        "fireball 3,7",
        "Fireball (3, 7)",
        "fireball(3,7)",
        "f [3 7]",
        "f\n 3 , 7",
        "fireball\n(3,7)",
    ] {
        assert_has(
            &table.play("", &format!("{typed}\n")).success(),
            &["A win after 1 turn"],
        );
    }
    let lines = table
        .play("--json", "fireball 3\nfireball 0,0\nfireball ( 3, 7 )\n")
        .json_lines();
    let errors = Vec::from_iter(lines.iter().map(|line| line["error"].is_string()));
    assert_eq!(errors, [false, true, true, false]);
    assert_eq!(lines[3]["outcome"], "clear");
}

#[test]
fn many_squares_are_marked_and_not_listed() {
    let text = lit_cellar().play("", "f\n0,0\n").success();
    assert_has(
        &text,
        &[
            " 2  #***+***#\n",
            "You can: move, wait, shoot ogre, shoot rat, fireball ROW,COL.",
        ],
    );
}

#[test]
fn a_game_saved_in_mid_turn_goes_on_as_one_that_never_stopped() {
    let table = Table::with(&CELLAR.replace(
        r#""oil -= 1","#,
        r#""oil -= 1", { reward = "1d1000 / 7" },"#,
    ));
    let (first, second) = ("fireball 1,2\nfireball 1,3\n", "fireball 2,2\nwait\n");
    let whole = table
        .play("--json --discount 0.9", &format!("{first}{second}"))
        .json_lines();
    table
        .play("--json --discount 0.9 --save game", first)
        .success();
    assert_has(
        &table.run("play --resume game --discount 1", "").refusal(),
        &["--discount 0.9"],
    );
    assert_has(
        &table.run("play --resume game", "").success(),
        &["Turn 1: action 3"],
    );
    let resumed = table.run("play --resume game --json", second).json_lines();
    assert_eq!(resumed[0]["actions_taken"], 2);
    assert_eq!(resumed[1..], whole[3..]);
    assert_eq!(table.run("replay game --json", "").json_lines(), whole);
}

#[test]
fn a_deck_shows_only_in_debug_mode() {
    let table = Table::with(
        "format = 1\ntitle = 'Cards'\nmap.rows = '@'\ncreatures.you.glyph = '@'\nplayer.who = 'you'
        counters.card = 0\ndecks.pack = { 7 = 2 }\nactions = [{ name = 'draw', do = 'card = draw(pack)' }]",
    );
    assert_eq!(
        table.play("--json", "draw\n").json_lines()[1]["counters"],
        json!({"card": 7})
    );
    for flags in ["", "--json"] {
        let tells = |debug| {
            table
                .play(&format!("{flags} {debug}"), "draw\n")
                .success()
                .contains("pack.")
        };
        assert_eq!([tells(""), tells("--debug")], [false, true]);
    }
}
