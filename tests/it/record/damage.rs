//! A record that is damaged or impossible is refused with the reason, and never panics.

use std::io;

use fastrand::Rng;
use gridquest::{Player, QuestFile, Record, RecordError, Recording, Replay, printable};
use serde_json::{Value, json};

use super::{edit, kept, sight, step, stroll};

fn refusal(text: &str) -> String {
    let error = Record::from_bytes(text.as_bytes()).expect_err("the record should be refused");
    error.to_string()
}

#[test]
fn an_impossible_state_is_refused() {
    let record = kept("middle-earth");
    let frodo = json!({"kind": "frodo", "number": 1, "row": 1, "col": 1, "leg": 0,
        "stats": {"health": 1, "hidden": 0}, "key": "0000000000000000"});
    let cases = [
        ("/creatures/0/row", json!(0), "in a wall"),
        ("/creatures/0/row", json!(u64::MAX), "off the map"),
        ("/creatures/0/kind", json!("balrog"), "no creature `balrog`"),
        ("/creatures/0/number", json!(2), "has not been born"),
        ("/creatures/0/leg", json!(1), "no patrol"),
        ("/creatures/0/key", json!("12"), "16 hexadecimal digits"),
        ("/creatures/0/stats/health", json!(0), "no health"),
        ("/creatures/0/stats/health", json!(-1), "out of range"),
        ("/creatures/0/stats", json!({}), "lack `health`"),
        ("/creatures/0/stats", json!({"luck": 1}), "no `luck`"),
        ("/creatures", json!([]), "gollum is missing"),
        ("/creatures", json!(vec![&frodo; 30_001]), "limit of 30000"),
        ("/gone", json!({"frodo": {}}), "both there and gone"),
        ("/born/frodo", json!(2), "born once"),
        ("/counters", json!({"luck": 1}), "no `luck`"),
        ("/terrain", json!([[1, 1, "lava"]]), "no rule lays"),
        ("/graves", json!([[1, 1, "\u{1b}"]]), "no creature leaves"),
        ("/last_choice", json!(999), "in the future"),
        ("/turn", json!(999), "not of the turn"),
        ("/pause/chooser", json!(9), "not among those who act"),
        ("/pause/chooser", json!(0), "does not steer"),
        ("/pause/departed", json!(u64::MAX), "limit of 30000"),
        (
            "/pause",
            json!({"for": "ending", "name": "tea"}),
            "no ending",
        ),
    ];
    for (field, value, reason) in cases {
        let refusal = refusal(&edit(&record, |lines| {
            let state = &mut lines.last_mut().unwrap()["state"];
            *state.pointer_mut(field).unwrap() = value;
        }));
        assert!(refusal.contains(reason), "{field}: {refusal}");
    }
}

#[test]
fn what_version_2_adds_is_checked_too() {
    let cases = [
        ("cellar", "/reward", json!("inf"), "a finite decimal"),
        (
            "cellar",
            "/actions_taken",
            json!(1000),
            "after 1000 actions",
        ),
        ("cellar", "/memory", json!({}), "the player has no memory"),
        (
            "cellar",
            "/memory/player/known/0",
            json!([0, 0, u64::MAX]),
            "off the map",
        ),
        (
            "cellar",
            "/memory/player/known/1",
            json!([0, 0, 1]),
            "not in reading order",
        ),
        (
            "cellar",
            "/memory/player/terrain",
            json!([[1, 1, "lava"]]),
            "no terrain `lava`",
        ),
        (
            "cellar",
            "/memory/player/graves",
            json!([[4, 8, "%"]]),
            "has not been seen",
        ),
        (
            "cellar",
            "/memory/player/creatures/0/kind",
            json!("elf"),
            "no creature `elf`",
        ),
        (
            "cellar",
            "/memory/player/creatures/0/stats",
            json!({}),
            "lacks a stat",
        ),
        (
            "cellar",
            "/memory/player/creatures/0/turn",
            json!(99),
            "in the future",
        ),
    ];
    for (name, field, value, reason) in cases {
        let refusal = refusal(&edit(&kept(name), |lines| {
            *lines.last_mut().unwrap()["state"]
                .pointer_mut(field)
                .unwrap() = value;
        }));
        assert!(refusal.contains(reason), "{field}: {refusal}");
    }
    let memory = json!({"player": {"known": [], "terrain": [], "graves": [], "creatures": []}});
    for (field, value, reason) in [
        ("reward", json!("1"), "no rule pays"),
        ("actions_taken", json!(1), "after 1 actions"),
        ("memory", memory, "whose sight is not limited"),
    ] {
        let text = edit(&kept("starter"), |lines| {
            lines.last_mut().unwrap()["state"][field] = value
        });
        assert!(refusal(&text).contains(reason), "{field}");
    }
    for (name, field, value, reason) in [
        (
            "cellar",
            "version",
            json!(1),
            "version 1 of the format cannot hold",
        ),
        (
            "starter",
            "discount",
            json!("0.5"),
            "version 1 of the format cannot hold",
        ),
        ("cellar", "discount", json!("2"), "must be from 0 to 1"),
    ] {
        let text = edit(&kept(name), |lines| lines[0][field] = value);
        assert!(refusal(&text).contains(reason), "{field}");
    }
}

#[test]
fn other_files_and_newer_formats_are_told_apart_from_damage() {
    let record = kept("starter");
    for other in [
        "",
        "\n",
        "{}",
        QuestFile::bundled("starter").unwrap().text(),
    ] {
        assert_eq!(refusal(other), "it is not a gridquest record");
    }
    let newer = r#"{"format":"gridquest-record","version":3,"novel":true}"#;
    assert!(refusal(newer).starts_with("it is in a newer format, version 3"));
    let no_seed = edit(&record, |lines| lines[0]["seed"] = "many".into());
    assert!(refusal(&no_seed).starts_with("it is damaged at line 1"));
    let no_quest = edit(&record, |lines| lines[1]["text"] = "format = 1".into());
    assert!(refusal(&no_quest).starts_with("its quest does not load"));
    let no_state = edit(&record, |lines| _ = lines.pop());
    assert!(refusal(&no_state).ends_with("it stops before its state"));
    let gap = edit(&record, |lines| lines.retain(|line| line["turn"] != 1));
    assert_eq!(
        refusal(&gap),
        "it is damaged at line 4: turn 2 cannot come next"
    );
}

#[test]
fn an_endless_file_is_not_read_to_its_end() {
    let endless = Record::read(io::repeat(b' '));
    assert!(matches!(endless, Err(RecordError::TooLarge)));
}

#[test]
fn a_save_that_is_cut_short_at_any_byte_leaves_the_one_before() {
    let mut recording = Recording::new(stroll()).unwrap();
    step(&mut recording);
    let (saved, before) = (recording.record().to_string(), sight(recording.game()));
    (0..3).for_each(|_| _ = step(&mut recording));
    let grown = saved.clone() + &recording.record().text_after(1);
    for end in saved.len()..=grown.len() {
        let record = Record::from_bytes(&grown.as_bytes()[..end]).unwrap();
        let expected = match end < grown.trim_end().len() {
            true => (1, before.clone()),
            false => (4, sight(recording.game())),
        };
        let steps = record.steps();
        assert_eq!((steps, sight(Recording::resume(record).game())), expected);
    }
}

#[test]
fn a_record_with_other_line_ends_reads_the_same() {
    let text = kept("starter").to_string();
    let copied = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
    assert_eq!(
        Record::from_bytes(copied.as_bytes()).unwrap().to_string(),
        text
    );
}

/// Changes one value somewhere inside `value`.
fn mutate(value: &mut Value, rng: &mut Rng) {
    let inner: Vec<&mut Value> = match value {
        Value::Array(items) if !items.is_empty() && rng.u8(..8) == 0 => {
            let item = items.remove(rng.usize(..items.len()));
            return items.extend(vec![item; rng.usize(..3)]);
        }
        Value::Array(items) if !items.is_empty() => items.iter_mut().collect(),
        Value::Object(fields) if !fields.is_empty() => fields.values_mut().collect(),
        Value::Number(_) if rng.bool() => return *value = rng.u8(..12).into(),
        _ => {
            let extremes = json!([
                -1,
                255,
                i32::MAX,
                u32::MAX,
                u64::MAX,
                null,
                "\u{1b}[2J",
                [],
                {}
            ]);
            return *value = extremes[rng.usize(..9)].clone();
        }
    };
    mutate(rng.choice(inner).unwrap(), rng);
}

/// Uses a record in every way. False if it is refused.
fn try_out(bytes: &[u8]) -> bool {
    let record = match Record::from_bytes(bytes) {
        Ok(record) => record,
        Err(error) => {
            assert_eq!(printable(&error.to_string()), error.to_string());
            return false;
        }
    };
    let mut game = Recording::resume(record.clone()).game().clone();
    sight(&game);
    // A quest may well fault on a value that is in range but absurd.
    for _ in 0..20 {
        game.advance(&mut ()).ok();
        Player::Random.choose(&mut game, &mut ()).ok();
    }
    sight(&game);
    let mut replay = Replay::new(record);
    replay.go_to(usize::MAX, &mut ()).ok();
    assert!(replay.is_at_end());
    true
}

#[test]
fn mutated_records_load_or_are_refused() {
    let (mut rng, mut loaded) = (Rng::with_seed(1), Vec::new());
    for record in super::all_kept().map(|(_, record)| record) {
        for _ in 0..150 {
            let text = edit(&record, |lines| {
                let last = lines.len() - 1;
                let line = [0, rng.usize(2..last), last, last, last][rng.usize(..5)];
                mutate(&mut lines[line], &mut rng);
            });
            loaded.push(try_out(text.as_bytes()));
        }
        for _ in 0..30 {
            let mut bytes = record.to_string().into_bytes();
            let at = rng.usize(..bytes.len());
            bytes[at] = rng.u8(..);
            loaded.push(try_out(&bytes));
        }
    }
    let count = loaded.iter().filter(|&&is_loaded| is_loaded).count();
    assert!((100..loaded.len() - 100).contains(&count), "{count} loaded");
}
