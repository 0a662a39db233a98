//! `play --save`, `play --resume` and `replay`, as a user types them.

use std::fs;

use gridquest::{QuestFile, printable};

use super::{Folder, edit, kept};

const START: &str = "play middle-earth --seed 3 --save game";

#[test]
fn a_game_in_two_sittings_ends_as_in_one() {
    let (folder, moves) = (Folder::new(), ["se\n\nx\nt\nq\nse\n", "\ne\n\n"]);
    let whole = folder.run("play middle-earth --seed 3 --save whole", &moves.concat());
    let first = folder.run(START, moves[0]);
    assert_eq!(first.stderr, "");
    let second = folder.run("play --resume game", moves[1]).success();
    assert!(
        second.contains("The saved game goes on in turn 4."),
        "{second}"
    );
    assert!(whole.success().contains("Turn 7\n"));
    let replay = |file| folder.run(&format!("replay {file} --debug"), "").success();
    assert_eq!(replay("game"), replay("whole"));
    assert!(replay("game").contains("The player cheats: "));
    assert!(replay("game").ends_with("The record stops here, unfinished.\n"));
}

#[test]
fn saving_changes_no_output_and_a_replay_repeats_it() {
    for quest in QuestFile::bundled_names() {
        let folder = Folder::new();
        let play = format!("play {quest} --seed 5 --max-turns 20 --player random --json --debug");
        let played = folder.run(&play, "").success();
        assert_eq!(
            folder.run(&format!("{play} --save game"), "").success(),
            played
        );
        assert_eq!(
            folder.run("replay game --json --debug", "").success(),
            played
        );
        assert!(folder.record("game").is_finished());
        assert_eq!(folder.names(), ["game"]);
    }
}

#[test]
fn a_game_outlives_its_quest_file() {
    let folder = Folder::new();
    folder.run("new cave.toml", "").success();
    let saved = folder.run("play cave.toml --json --set hero.health=77 --save game", "");
    let before = saved.json();
    fs::write(folder.path("cave.toml"), "ruined").unwrap();
    let after = folder.run("play --resume game --json", "").json();
    assert_eq!(after["creatures"], before["creatures"]);
    let refusal = folder.run("play cave.toml --resume game", "").refusal();
    assert!(refusal.contains("leave QUEST out"), "{refusal}");
}

#[test]
fn flags_may_repeat_the_record_but_not_contradict_it() {
    let folder = Folder::new();
    let play = "play dragons-hollow --seed 3 --set spawn_chance=50% --send 2,0,8 --max-turns 9";
    folder.run(&format!("{play} --save game"), "").success();
    folder
        .run(START.replace("game", "other").as_str(), "")
        .success();
    let again = folder.run(&format!("{play} --resume game --save game"), "");
    assert!(again.success().contains("This game is over."));
    for (flags, recorded) in [
        ("game --seed 4", "--seed 3"),
        ("game --run 1", "--run 0"),
        ("game --max-turns 10", "--max-turns 9"),
        ("game --set spawn_chance=1", "--set spawn_chance=50%"),
        ("game --send 3,0,8", "--send 2,0,8,ninja"),
        ("other --max-turns 10", "no --max-turns"),
        ("other --player random", "`person` as its player"),
    ] {
        let refusal = folder.run(&format!("play --resume {flags}"), "").refusal();
        assert!(
            refusal.contains(&format!("recorded with {recorded}")),
            "{refusal}"
        );
    }
}

#[test]
fn resuming_into_another_file_leaves_the_first_alone() {
    let folder = Folder::new();
    folder.run(START, "\n").success();
    let before = folder.text("game");
    folder
        .run("play --resume game --save copy", "\n\n")
        .success();
    assert_eq!(folder.text("game"), before);
    assert_eq!(folder.record("copy").turn(), 4);
}

#[test]
fn save_replaces_nothing() {
    let folder = Folder::new();
    for (name, text) in [
        ("game", kept("starter").to_string()),
        ("notes", "milk".into()),
    ] {
        fs::write(folder.path(name), &text).unwrap();
        let refusal = folder
            .run(&format!("play starter --save {name}"), "")
            .refusal();
        assert!(refusal.contains("it already exists"), "{refusal}");
        assert_eq!(folder.text(name), text);
    }
    folder.run("play starter --save .", "").refusal();
}

#[test]
fn a_bad_record_is_refused_with_the_reason_and_left_as_it_is() {
    let (folder, record) = (Folder::new(), kept("starter"));
    let sound = record.to_string();
    for (text, reason) in [
        (sound[..sound.len() - 20].into(), "stops before its state"),
        (
            sound.replace("\"version\":1", "\"version\":7"),
            "newer format, version 7",
        ),
        (
            sound.replacen("\"check\"", "\"ch\u{9b}ck\"", 1),
            "unknown field",
        ),
        ("milk".into(), "not a gridquest record"),
    ] {
        fs::write(folder.path("game"), &text).unwrap();
        for command in ["play --resume game", "replay game"] {
            let refusal = folder.run(command, "\n").refusal();
            assert!(refusal.contains(reason), "{refusal}");
            assert_eq!(printable(&refusal), refusal);
            assert_eq!(folder.text("game"), text);
        }
    }
    folder.run("play --resume missing", "").refusal();
    folder.run("replay missing", "").refusal();
    assert_eq!(folder.names(), ["game"]);
}

#[test]
fn a_game_of_an_unknown_player_can_be_replayed_but_not_resumed() {
    let folder = Folder::new();
    let text = edit(&kept("starter"), |lines| {
        lines[0]["player"] = "oracle".into()
    });
    fs::write(folder.path("game"), text).unwrap();
    folder.run("replay game", "").success();
    let refusal = folder.run("play --resume game", "").refusal();
    assert!(refusal.contains("no player `oracle`"), "{refusal}");
}

#[test]
fn a_game_whose_checks_no_longer_match_resumes_and_its_replay_says_where() {
    let folder = Folder::new();
    folder.run(START, "\n\n\n").success();
    let text = edit(&folder.record("game"), |lines| {
        let later = lines
            .iter_mut()
            .filter(|line| line["turn"].as_u64() > Some(1));
        later.for_each(|line| line["check"] = "0123456789abcdef".into());
    });
    fs::write(folder.path("game"), text).unwrap();
    let resumed = folder.run("play --resume game", "\n\n");
    assert!(resumed.stderr.contains("does not match its check value"));
    assert!(resumed.success().contains("Turn 6\n"));

    let replayed = folder.run("replay game", "");
    assert_eq!(replayed.status, Some(1));
    assert!(replayed.stderr.contains("astray in turn 2"), "{replayed:?}");
    let shown = |turn| replayed.stdout.contains(&format!("\nTurn {turn}\n"));
    assert_eq!(
        [1, 2, 3, 4, 5, 6].map(shown),
        [true, false, false, true, true, true]
    );
}
