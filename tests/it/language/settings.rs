//! Settings that change a value by so much, and the commands that are printed with them.

use std::path::Path;

use serde_json::json;

use super::room::{self, assert_says, play};
use crate::support::{Ran, feed, gridquest, load};

const LINES: &str = "params = { luck = '60%', third = '1/3', club = '1d1', size = 7 }
    counters = { gold_left = 'size', half = 'size / 2', cap = { value = 5, max = 6 } }
    creatures.rat.tags = 'small'
    tags.small.stats.armour = 2
    creatures.ogre.turn = [
      'let blow = club',
      { say = '{blow} {gold_left} {half} {hero.health} {nearest(rat).armour}' },
    ]";

fn run_in(folder: &Path, words: &str, input: &str) -> Ran {
    let mut command = gridquest(&Vec::from_iter(words.split(' ')));
    command.current_dir(folder);
    feed(command, input)
}

#[test]
fn a_change_applies_to_what_came_before_it() {
    for (settings, said) in [
        (&[][..], "1 7 3 10 2"),
        (&["hero.health+=5", "club-=3"], "-2 7 3 15 2"),
        (&["hero.health += 5", "hero.health-=-1"], "1 7 3 16 2"),
        (&["hero.health=4", "hero.health+=1"], "1 7 3 5 2"),
        (&["hero.health+=1", "hero.health=4"], "1 7 3 4 2"),
        (&["club-=2d1 + 1", "half+=1"], "-2 7 4 10 2"),
        (&["gold_left+=1", "size+=2"], "1 10 4 10 2"),
        (&["rat.armour+=1", "small.armour+=4"], "1 7 3 10 7"),
    ] {
        let quest = load(&room::with(LINES), settings);
        assert_eq!(play(&quest, 1, 0).unwrap().1, [said], "{settings:?}");
    }
}

#[test]
fn a_changed_value_is_listed_exactly() {
    let quest = load(&room::with(LINES), &["luck+=5%", "third+=1/3", "club+=2"]);
    let values = Vec::from_iter(quest.settings()[..3].iter().map(|it| it.value()));
    assert_eq!(values, ["0.65", "2/3", "1d1+2"]);
}

#[test]
fn a_bad_change_is_refused_under_its_own_name() {
    for (setting, phrase) in [
        ("cap+=2", "must start at 6 or less, but this is 7"),
        ("hero.health-=10", "must start at 1 or more"),
        ("hero.health+=0.5", "a whole number is needed"),
        ("hero.health+=1) + (2", "`)`"),
        ("hero.health+=", ""),
        ("hero.helth+=1", "did you mean `hero.health`?"),
    ] {
        let loaded = room::with(LINES).load_with(&[setting.parse().unwrap()]);
        let refusal = loaded.unwrap_err().to_string();
        assert_says(&refusal, &format!("in the setting `{setting}`"));
        assert_says(&refusal, phrase);
    }
}

#[test]
fn a_plus_sign_still_sets_and_gets_a_note() {
    let simulate = |setting| {
        let words = format!("simulate starter --runs 100 --seed 1 --json --set {setting}");
        let ran = run_in(Path::new("."), &words, "");
        (ran.stderr.clone(), ran.json())
    };
    let (note, odds) = simulate("hero.health=+2");
    assert_says(
        &note,
        "sets hero.health to 2; to add 2, write hero.health+=2",
    );
    assert_eq!(odds["win"], simulate("hero.health=2").1["win"]);
    let (note, odds) = simulate("hero.health+=2");
    assert_eq!(odds["settings"], json!({ "hero.health": 12 }));
    assert_eq!((note, odds), simulate("hero.health=12"));
}

#[test]
fn a_saved_game_keeps_its_changes() {
    let folder = tempfile::tempdir().unwrap();
    let changes = "--set hero.health=20 --set hero.health+=3 --set hero.health-=1";
    let words = format!("play starter --seed 1 --save game.jsonl {changes}");
    run_in(folder.path(), &words, "s\n").success();
    for words in [
        "play --resume game.jsonl",
        &format!("play --resume game.jsonl {changes}"),
    ] {
        assert_says(&run_in(folder.path(), words, "").success(), "health 22");
    }
}

#[test]
fn printed_commands_work_for_a_file_that_is_named_like_a_flag() {
    let folder = tempfile::tempdir().unwrap();
    let mut commands = Vec::new();
    for words in [
        "new -- -a.toml",
        "simulate --runs 10 --set hero.health+=2 -- -a.toml",
    ] {
        let printed = run_in(folder.path(), words, "").success();
        let lines = printed
            .lines()
            .filter_map(|line| line.strip_prefix("  gridquest "));
        commands.extend(
            lines
                .filter(|line| !line.starts_with("simulate"))
                .map(String::from),
        );
    }
    let outputs = commands
        .iter()
        .map(|words| run_in(folder.path(), words, "").success());
    let [_, _, watched] = &Vec::from_iter(outputs)[..] else {
        panic!("{commands:?}");
    };
    assert_says(watched, "health 12");
}

#[test]
fn stats_and_counters_are_shown_in_the_order_of_show() {
    let folder = tempfile::tempdir().unwrap();
    let lines = "show = ['d', 'c']\ncounters = { c = 3, d = 4 }
        creatures.hero.stats.a = 1\ncreatures.hero.stats.b = 2\ncreatures.hero.show = ['b', 'a']";
    std::fs::write(folder.path().join("q.toml"), room::with(lines).text()).unwrap();
    let printed = run_in(folder.path(), "play q.toml --max-turns 1", "").success();
    assert_says(&printed, "Hero: b 2, a 1");
    assert_says(&printed, "D 4, c 3");
}
