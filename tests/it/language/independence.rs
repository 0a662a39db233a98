//! Rolls that a quest makes separately are independent.

use gridquest::{
    Game, Order, Player, QuestFile, Record, Recording, Replay, Scenario, Setup, Simulation, Solver,
    Square, Status,
};
use proptest::prelude::*;

use crate::support::{StreamCheck, compare_watched_and_unwatched, quest, seeded};

const RUNS: u64 = 4_000;

/// Checks that a simulation finds this chance of a win, to within 4.5 standard errors.
#[track_caller]
fn assert_wins(scenario: &Scenario, chance: f64) {
    let wins = Simulation::new(scenario, 1)
        .runs(RUNS)
        .run()
        .unwrap()
        .win
        .count;
    let error = (chance * (1.0 - chance) / RUNS as f64).abs().sqrt();
    let share = wins as f64 / RUNS as f64;
    assert!(
        (share - chance).abs() <= 4.5 * error + 1e-3,
        "{share} for {chance}"
    );
    compare_watched_and_unwatched(&Player::Random, scenario, 1, 20).unwrap();
}

fn with_orders(text: &str, turns: &[u32]) -> Scenario {
    let order = |&turn: &u32| Order::new(turn, Square::new(0, 0));
    let orders = Vec::from_iter(turns.iter().map(order));
    Scenario::new(&quest(text)).with_orders(&orders).unwrap()
}

#[test]
fn a_reinforcements_stats_and_its_first_turn() {
    let text = r#"
        format = 1
        title = "Knight"
        map = { rows = "..." }
        reinforcements = [{ kind = "knight", most = 1, at = "floor", turns = "1..3" }]
        endings = [{ name = "same", result = "win" }, { name = "differ", result = "loss" }]
        [creatures.knight]
        glyph = "k"
        stats = { health = "1d20" }
        turn = { if = "1d20 == self.health", end = "same", else = { end = "differ" } }
    "#;
    assert_wins(&with_orders(text, &[1]), 0.05);
    assert_wins(&with_orders(text, &[3]), 0.05);
}

#[test]
fn a_reinforcements_stats_and_its_first_step() {
    let text = r#"
        format = 1
        title = "Scout"
        map = { rows = "..\n.." }
        reinforcements = [{ kind = "scout", most = 1, at = "floor", turns = "1..3" }]
        creatures.scout = { glyph = "s", stats = { side = "random(0, 1)" }, turn = { step = ["e", "s"] } }
        rules = [{ on = "turn-end", who = "scout", do = { if = "self.row == self.side", end = "same", else = { end = "differ" } } }]
        endings = [{ name = "same", result = "win" }, { name = "differ", result = "loss" }]
    "#;
    assert_wins(&with_orders(text, &[1]), 0.5);
}

#[test]
fn a_childs_child_and_its_sibling() {
    let text = r#"
        format = 1
        title = "Twins"
        counters = { ogre_roll = 0, cat_roll = 0 }
        map = { rows = "." }
        rules = [{ on = "turn", if = "turn == 1", do = [{ spawn = "witch", at = "floor" }, { spawn = "ogre", at = "floor" }] }]
        endings = [
          { name = "same", result = "win", if = "turn == 3 and ogre_roll == cat_roll" },
          { name = "differ", result = "loss", if = "turn == 3" },
        ]
        [creatures]
        witch = { glyph = "w", turn = { if = "turn == 1", spawn = "cat", at = "floor" } }
        ogre = { glyph = "o", turn = "ogre_roll = 1d20" }
        cat = { glyph = "c", turn = "cat_roll = 1d20" }
    "#;
    assert_wins(&with_orders(text, &[]), 0.05);
}

const CHEATS: &str = r#"
    format = 1
    title = "Cheats"
    map = { rows = "@@" }
    counters = { rolled = 0 }
    creatures.hero = { glyph = "@" }
    player = { who = "hero" }
    actions = [{ name = "wait" }]
    [cheats]
    key = "X"
    menu = [
      { name = "roll", key = "R", do = "rolled = 1d1000000" },
      { name = "also", key = "A", do = "rolled = 1d1000000" },
      { name = "clear", key = "C", do = "rolled = 0" },
    ]
"#;

fn at_first_choice() -> Recording {
    let setup = Setup::new(QuestFile::new("cheats.toml", CHEATS), 5);
    let mut recording = Recording::new(setup).unwrap();
    while recording.advance(&mut ()).unwrap() != Status::Choosing {}
    recording
}

fn rolled(game: &Game) -> i32 {
    game.counters()[0].value
}

#[test]
fn cheats_in_one_turn_roll_afresh() {
    let (mut game, mut check) = (at_first_choice().game().clone(), StreamCheck::default());
    let mut rolls = Vec::new();
    for _each_hero in 0..2 {
        for name in ["roll", "roll", "also"] {
            game.cheat(name, &mut check).unwrap();
            rolls.push(rolled(&game));
        }
        game.choose("wait", &mut check).unwrap();
        game.advance(&mut check).unwrap();
    }
    rolls.sort_unstable();
    rolls.dedup();
    assert_eq!(rolls.len(), 6);
}

#[test]
fn a_cheat_that_rolls_nothing_leaves_the_next_its_roll() {
    let [mut direct, mut cleared] = [(); 2].map(|()| at_first_choice());
    cleared.cheat("clear", &mut ()).unwrap();
    for recording in [&mut direct, &mut cleared] {
        recording.cheat("roll", &mut ()).unwrap();
    }
    assert_eq!(rolled(direct.game()), rolled(cleared.game()));
}

#[test]
fn cheats_roll_alike_when_resumed_or_replayed() {
    let (mut unbroken, mut resumed, mut rolls) = (at_first_choice(), at_first_choice(), Vec::new());
    for _ in 0..40 {
        let text = resumed.record().to_string();
        resumed = Recording::resume(Record::from_bytes(text.as_bytes()).unwrap());
        for recording in [&mut unbroken, &mut resumed] {
            recording.cheat("roll", &mut ()).unwrap();
        }
        assert_eq!(rolled(resumed.game()), rolled(unbroken.game()));
        rolls.push(rolled(unbroken.game()));
    }
    let mut replay = Replay::new(resumed.record().clone());
    let first = replay.record().steps() - rolls.len() + 1;
    for (index, &roll) in rolls.iter().enumerate().rev() {
        replay.go_to(first + index, &mut ()).unwrap();
        assert_eq!(rolled(replay.game()), roll);
    }
}

/// A quest that counts how often a roll is the same as the last, or as the roller's own stat. A
/// rule spawns some kinds in turn 1, each may spawn the next, and the last can be sent.
fn families() -> impl Strategy<Value = Scenario> {
    let stat = prop::sample::select(vec!["1", "1d2", "random(1, 2)"]);
    let kinds = prop::collection::vec((stat, any::<bool>(), 1..3), 3);
    let first_born = prop::collection::vec(0..3, 0..3);
    let orders = prop::collection::vec(1..3_u32, 0..2);
    (kinds, first_born, orders, 1..5).prop_map(|(kinds, first_born, orders, needed)| {
        let kind = |(index, (stat, has_child, first_roll))| {
            let child = format!("if = '{has_child} and turn == 1', spawn = 'k{}'", (index + 1) % 3);
            format!(
                "[creatures.k{index}]\nglyph = '{index}'\nstats = {{ luck = '{stat}' }}\n\
                 turn = [{{ if = 'turn >= {first_roll}', use = 'roll' }}, {{ {child}, at = 'floor' }}]\n"
            )
        };
        let kinds = String::from_iter(kinds.into_iter().enumerate().map(kind));
        let spawn = |kind: i32| format!("{{ spawn = 'k{kind}', at = 'floor' }},");
        let spawns = String::from_iter(first_born.into_iter().map(spawn));
        let text = format!(
            "format = 1\ntitle = 'Families'\nmap = {{ rows = '.' }}\n\
             counters = {{ last = 0, same = 0 }}\n\
             routines.roll = ['let r = 1d2', 'same += (r == last) + (r == self.luck)', 'last = r']\n\
             rules = [{{ on = 'turn', if = 'turn == 1', do = [{spawns}] }}]\n\
             reinforcements = [{{ kind = 'k2', most = 1, at = 'floor', turns = '1..2' }}]\n\
             endings = [{{ name = 'alike', result = 'win', if = 'turn == 3 and same >= {needed}' }},\n\
                        {{ name = 'unlike', result = 'loss', if = 'turn == 3' }}]\n{kinds}"
        );
        with_orders(&text, &orders)
    })
}

#[test]
fn simulate_agrees_with_solve_on_families() {
    let uncertain = std::cell::Cell::new(0);
    proptest!(seeded(80), |(scenario in families().no_shrink())| {
        let solution = Solver::new(&scenario).run().unwrap();
        assert!(solution.gap() <= Solver::DEFAULT_GAP, "{solution:?}");
        assert_wins(&scenario, solution.lower);
        uncertain.set(uncertain.get() + u32::from((0.05..0.95).contains(&solution.lower)));
    });
    assert!(uncertain.get() >= 25, "{uncertain:?}");
}
