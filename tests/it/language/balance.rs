//! Quests give the odds that they should.

use gridquest::{Game, Player, Quest, Scenario, Simulation};

use crate::support::{Exact, bundled, chance_of, quest, ratio};

/// The knight strikes first, and needs two hits. The ogre needs one.
const DUEL: &str = r#"
format = 1
title = "Duel"
map.rows = "KO"
creatures.knight = { glyph = "K", stats.health = 1, turn = { if = "1d20 + 4 >= 13", do = "ogre.health -= 3" } }
creatures.ogre = { glyph = "O", stats.health = 6, turn = { chance = "25%", do = "knight.health -= 1d8" } }
endings = [
  { name = "won", result = "win", if = "not alive(ogre)" },
  { name = "lost", result = "loss", if = "not alive(knight)" },
]
"#;

/// The chance of a win from here, over every branch.
fn exact_win(game: &Game) -> Exact {
    if let Some(ending) = game.ending() {
        return ratio((ending.name == "won").into(), 1);
    }
    let branches = game.branches().map(Result::unwrap);
    branches.map(|b| chance_of(&b) * exact_win(&b.game)).sum()
}

#[test]
fn a_duel_agrees_with_its_closed_form() {
    const RUNS: u64 = 200_000;
    let (hits, is_hit) = (0.6_f64, 0.25);
    // A geometric series gives the chance of landing the next hit before being hit.
    let hits_first = hits / (1.0 - (1.0 - hits) * (1.0 - is_hit));
    let win = hits_first * (1.0 - is_hit) * hits_first;
    let odds = Simulation::new(&Scenario::new(&quest(DUEL)), 1).runs(RUNS);
    let share = odds.run().unwrap().win.count as f64 / RUNS as f64;
    let deviation = (win * (1.0 - win) / RUNS as f64).sqrt();
    assert!((share - win).abs() < 5.0 * deviation, "{share}, not {win}");
}

#[test]
fn a_duel_of_two_turns_has_exactly_its_odds() {
    let scenario = Scenario::new(&quest(DUEL)).with_max_turns(Some(2));
    let hit_dodge_hit = ratio(3, 5) * ratio(3, 4) * ratio(3, 5);
    assert_eq!(exact_win(&Game::new(&scenario, 1, 0)), hit_dodge_hit);
}

fn win(quest: &Quest, player: Player) -> gridquest::Estimate {
    let scenario = Scenario::new(quest);
    let simulation = Simulation::new(&scenario, 1).player(player);
    simulation.runs(1_000).run().unwrap().win
}

#[test]
fn the_scripts_of_the_dungeon_and_the_maze_clearly_beat_the_random_player() {
    for name in ["dungeon", "maze-chase"] {
        let quest = bundled(name, &[]);
        let (script, random) = (win(&quest, Player::Script), win(&quest, Player::Random));
        assert!(
            script.low > random.high + 0.25,
            "{name}: {script:?}, {random:?}"
        );
    }
}

#[test]
fn the_settings_of_the_skirmish_move_its_odds() {
    let win = |settings: &[&str]| win(&bundled("skirmish", settings), Player::Random);
    let usual = win(&[]);
    assert!(win(&["goblins=14"]).high < usual.low);
    assert!(win(&["goblin_damage=1d2"]).low > usual.high);
    assert!(win(&["fighter.health=100"]).low > usual.high);
}

/// A hand-written maze chase, with lives that stop at 0, wins 75.2% of its games.
#[test]
fn the_maze_agrees_with_a_hand_written_one() {
    let scenario = Scenario::new(&bundled("maze-chase", &[]));
    let odds = Simulation::new(&scenario, 1).runs(10_000).run().unwrap();
    assert!((odds.win.share - 0.752).abs() < 0.015, "{:?}", odds.win);
}

#[test]
fn in_the_maze_lives_stop_at_0_and_the_pellets_are_counted() {
    let scenario = Scenario::new(&bundled("maze-chase", &[]));
    for run in 0..200 {
        let mut game = Game::new(&scenario, 0, run);
        Player::Random.finish(&mut game, &mut ()).unwrap();
        assert_eq!(game.creatures()[0].stat("lives"), Some(0), "run {run}");
        let pellets = game.counters().into_iter().find(|c| c.name == "pellets");
        let drawn = game.board().to_string().matches('.').count() as i32;
        assert_eq!(pellets.unwrap().value, drawn, "run {run}");
    }
}
