//! A side with limited sight is told only what it sees or remembers.

use fastrand::Rng;
use gridquest::present::Position;
use gridquest::{Game, Player, QuestFile, Record, Recording, Replay, Setup, Side, Status};
use serde_json::{Value, json};

use super::{CELLAR, Table, assert_has, duel_in_the_dark};

/// A hero in a cell, and behind its wall a room with this in it.
fn cell_beside(room: &str) -> Table {
    Table::with(&format!(
        r##"format = 1
        title = "The Cell"
        map.rows = ["@.#{room}", "..#..."]
        terrain = {{ wall = {{ glyph = "#", blocks = true }}, mud.glyph = "~" }}
        show = []
        counters.steps = 0
        creatures.hero.glyph = "@"
        player = {{ who = "hero", sight = 9 }}
        actions = [
          {{ name = "wait" }},
          {{ name = "zap", key = "Z", target = "rat", do.remove = "other" }},
          {{ name = "throw", at = "floor" }},
        ]
        [creatures.rat]
        glyph = "r"
        grave = "%"
        stats.health = 3
        turn = [
          {{ say = "{{self}} is busy." }}, {{ change = "here", into = "mud" }}, {{ wander = "any" }},
          "steps += 1", "self.health -= 1",
        ]"##
    ))
}

#[test]
fn what_goes_on_out_of_sight_changes_nothing_that_is_told() {
    let input = "wait\nzap\nzap rat#1\nzap rat#3\nthrow 1,4\nthrow\n\nwait\nwait\nwait\n";
    let (quiet, busy) = (cell_beside("..."), cell_beside("r.r"));
    for flags in ["", "--json"] {
        let told = |table: &Table, more| table.play(&format!("{flags} {more}"), input).success();
        assert_eq!(told(&quiet, ""), told(&busy, ""));
        assert_has(&told(&busy, "--debug"), &["is busy", "mud", "steps"]);
    }
}

#[test]
fn a_creature_is_remembered_where_it_was_last_seen() {
    let (table, input) = (
        Table::with(CELLAR),
        "south-east\neast\neast\neast\nwest\nwest\n",
    );
    let text = table.play("", input).success();
    assert_has(
        &text,
        &[
            "The ogre comes into sight at (3, 7).",
            "o the ogre",
            "? the ogre, last seen at (3, 7) in turn 5",
        ],
    );
    let last = table.play("--json", input).json_lines().pop().unwrap();
    let ogre = json!({"id": "ogre", "kind": "ogre", "row": 3, "col": 7, "stats": {"health": 5}, "last_seen": 5});
    assert_eq!(
        (&last["remembered"][0], &last["board"][3]),
        (&ogre, &json!("#...#..? "))
    );
    assert_eq!(last["sight"][2], "rssssrrr-");
    assert_eq!(last["counters"], json!({"oil": 9}));
    assert!(!last["actions"].to_string().contains("shoot"));
}

/// The lines of JSON for a corridor, in which the hero can go east and west.
fn corridor(row: &str, lines: &str, input: &str) -> Vec<Value> {
    let table = Table::with(&format!(
        "format = 1\ntitle = 'Corridor'\nmap.rows = '{row}'\nplayer = {{ who = 'hero', sight = 1 }}
        creatures.hero = {{ glyph = '@', stats.health = 9 }}
        actions = [{{ name = 'wait' }}, {{ directions = 'any', do.step = 'ahead' }}]\n{lines}"
    ));
    table.play("--json", input).json_lines()
}

#[test]
fn terrain_stays_as_it_was_last_seen() {
    let flood = "terrain.water.glyph = '~'
        rules = [{ on = 'turn', if = 'turn == 3', do = { change = 'square(0, 0)', into = 'water' } }]";
    let lines = corridor(".@...", flood, "east\nwait\nwest\n");
    let boards = Vec::from_iter(lines.iter().map(|line| line["board"][0].clone()));
    assert_eq!(boards, [".@.  ", "..@. ", "..@. ", "~@.. "]);
}

#[test]
fn a_blow_from_the_dark_names_nobody_and_a_passer_by_comes_and_goes() {
    let archer = "creatures.archer = { glyph = 'a', turn = 'hero.health -= 1' }";
    let events = &corridor("@...a", archer, "wait\n")[1]["events"];
    let blow = json!({"type": "struck", "who": "hero", "by": null, "damage": 1, "health": 8});
    assert_eq!(events[1], blow);

    let bat = "creatures.bat = { glyph = 'b', turn = [{ step = 'west' }, { step = 'east' }] }";
    let line = &corridor("@.b", bat, "wait\n")[1];
    let at = json!({"row": 0, "col": 1});
    assert_eq!(
        line["events"][1],
        json!({"type": "sighted", "who": "bat", "at": at})
    );
    assert_eq!(
        line["events"][2],
        json!({"type": "vanished", "who": "bat", "at": at})
    );
    assert_eq!(
        (&line["board"][0], &line["remembered"][0]["col"]),
        (&json!("@. "), &json!(1))
    );
}

#[test]
fn an_arc_lies_about_the_facing() {
    let sight = |facing: &str, arc: u32| {
        let table = Table::with(&format!(
            "format = 1\ntitle = 'Arc'\nmap.rows = ['...', '.@.', '...']\nactions = [{{ name = 'wait' }}]
            creatures.hero = {{ glyph = '@', facing = '{facing}' }}
            player = {{ who = 'hero', sight.arc = {arc} }}"
        ));
        table.play("--json", "").json_lines()[0]["sight"].clone()
    };
    assert_eq!(sight("east", 90), json!(["--s", "-ss", "--s"]));
    assert_eq!(sight("north", 180), json!(["sss", "sss", "---"]));
    assert_eq!(sight("south-west", 90), json!(["---", "ss-", "ss-"]));
    assert_eq!(sight("north", 360), json!(["sss", "sss", "sss"]));
}

#[test]
fn only_the_replay_of_a_finished_game_shows_all() {
    let table = cell_beside("r.r");
    table.play("--max-turns 2 --save game", "wait\n").success();
    let shows_all = |flags| {
        table
            .run(&format!("replay game {flags}"), "")
            .success()
            .contains("is busy")
    };
    assert_eq!(
        ["", "--json", "--debug"].map(shows_all),
        [false, false, true]
    );
    table.run("play --resume game", "wait\n").success();
    assert_eq!(["", "--json"].map(shows_all), [true, true]);
}

fn views(game: &Game) -> Value {
    let view = |side| json!(Position::new(game.view(Some(side)), Vec::<()>::new()).unwrap());
    json!(Side::BOTH.map(view))
}

#[test]
fn memory_survives_saving_and_going_back() {
    let quests = [CELLAR.into(), duel_in_the_dark()].map(|text| QuestFile::new("quest", &text));
    for (seed, quest) in (0..12).zip(quests.iter().cycle()) {
        let mut recording = Recording::new(Setup::new(quest.clone(), seed)).unwrap();
        let (mut seen, players) = (vec![Value::Null], Player::Random.against(&Player::Random));
        while seen.len() < 60 && recording.game().status() != Status::Over {
            if recording.game().status() != Status::Choosing
                || recording.let_choose(&players, &mut ()).unwrap() == Status::Acting
            {
                recording.advance(&mut ()).unwrap();
            }
            seen.push(views(recording.game()));
            let text = recording.record().to_string();
            recording = Recording::resume(Record::from_bytes(text.as_bytes()).unwrap());
            assert_eq!(Some(&views(recording.game())), seen.last());
        }
        let (mut replay, mut rng) = (
            Replay::new(recording.record().clone()),
            Rng::with_seed(seed),
        );
        for position in (0..20).map(|_| rng.usize(1..seen.len())) {
            replay.go_to(position, &mut ()).unwrap();
            assert_eq!(views(replay.game()), seen[position]);
        }
        assert_eq!(replay.astray(), None);
    }
}
