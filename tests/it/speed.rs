//! The fast paths give the very games that the watched path gives, and a seed keeps its games.

use std::fmt::Write;

use gridquest::{Event, Game, Order, Player, QuestFile, Scenario, Simulation, Square};

use crate::support::{bundled, compare_watched_and_unwatched, edited, load, quest};

fn bundled_scenarios() -> Vec<(String, Scenario, Player)> {
    let mut all = Vec::new();
    for name in QuestFile::bundled_names() {
        let quest = bundled(name, &[]);
        let scenario = Scenario::new(&quest);
        all.push((name.into(), scenario.clone(), Player::default_for(&quest)));
        if quest.has_script() {
            all.push((format!("{name} --player random"), scenario, Player::Random));
        }
    }
    let orders = [(2, 4, 19), (2, 0, 22), (1, 4, 19)];
    let orders = orders.map(|(turn, row, col)| Order::new(turn, Square::new(row, col)));
    let rescue = Scenario::new(&bundled("dragons-hollow", &[])).with_orders(&orders);
    let name = "dragons-hollow --send 2,4,19 --send 2,0,22 --send 1,4,19";
    all.push((name.into(), rescue.unwrap(), Player::Random));
    all
}

#[test]
fn every_bundled_quest_plays_alike_watched_or_not() {
    for (_, scenario, player) in bundled_scenarios() {
        compare_watched_and_unwatched(&player, &scenario, 11, 40).unwrap();
    }
}

/// Users quote seeds, so a line of the catalogue may change only with its quest's file.
#[test]
fn seeds_keep_their_games() {
    let mut catalogue = String::new();
    for (name, scenario, player) in bundled_scenarios() {
        writeln!(catalogue, "{name}").unwrap();
        for (seed, run) in [(0, 0), (1, 0), (1, 1), (42, 999_999), (u64::MAX, u64::MAX)] {
            let mut game = Game::new(&scenario, seed, run);
            player.finish(&mut game, &mut ()).unwrap();
            let (ending, turn) = (game.ending().unwrap().name, game.turn());
            let squares = game.creatures().into_iter().take(3);
            let squares =
                String::from_iter(squares.map(|c| format!(" {}{}", c.identity, c.square)));
            writeln!(
                catalogue,
                "  seed {seed} run {run}: {ending} in turn {turn};{squares}"
            )
            .unwrap();
        }
        let simulation = Simulation::new(&scenario, 7).player(player).runs(300);
        let odds = simulation.run().unwrap();
        let (wins, turns) = (odds.win.count, odds.turns.mean * 300.0);
        writeln!(
            catalogue,
            "  seed 7, 300 runs: {wins} wins, {turns:.0} turns"
        )
        .unwrap();
    }
    assert_eq!(
        catalogue,
        include_str!("seeds.txt"),
        "it is now:\n{catalogue}"
    );
}

/// Idlers that take no part tip a game over to the index of crowds, which must change nothing.
#[test]
fn the_index_of_crowds_finds_whom_a_scan_would() {
    let story = |(height, width), diagonals: bool, idlers: u32, run: u64| {
        let rows = vec![format!("'{}'", ".".repeat(width)); height].join(",");
        let text = format!(
            r#"
            format = 1
            title = "Fold"
            map = {{ rows = [{rows}], diagonals = {diagonals} }}
            defaults = {{ stats = {{ health = 3 }} }}
            rules = [
              {{ on = "meet", who = "wolf", with = "sheep", do = "other.health -= 1" }},
              {{ on = "turn", if = "count(sheep) < 25", do = {{ spawn = "sheep", at = "floor" }} }},
              {{ on = "turn-end", who = "wolf", if = "beside(sheep)", do = "self.health += 1" }},
            ]
            [creatures]
            sheep = {{ glyph = "s", start = "floor", count = 25, turn = {{ wander = "any" }} }}
            wolf = {{ glyph = "w", start = "floor", count = 4, turn = {{ chase = "sheep" }} }}
            owl = {{ glyph = "o", start = "floor", turn = {{ chase = "sheep where it.health < 3" }} }}
            idler = {{ glyph = "i", start = [0, 0], count = {idlers} }}
            "#
        );
        let scenario = Scenario::new(&quest(&text)).with_max_turns(Some(60));
        let mut events = Vec::new();
        let mut listen = |event: Event<'_>| events.push(format!("{event:?}"));
        let mut game = Game::new(&scenario, 5, run);
        Player::Random.finish(&mut game, &mut listen).unwrap();
        events.retain(|event| !event.contains("idler"));
        events
    };
    // On the small map a block holds now more and now fewer than fit in its line of memory.
    for size in [(29, 37), (8, 16)] {
        for (diagonals, run) in [(true, 0), (true, 1), (false, 2), (false, 3)] {
            let scanned = story(size, diagonals, 1, run);
            assert!(scanned.iter().any(|event| event.starts_with("Died")));
            assert!(scanned == story(size, diagonals, 200, run), "run {run}");
        }
    }
}

/// A simulation uses its memory again, and only then can most newcomers be brought on in one go.
#[test]
fn simulated_births_are_those_of_watched_games() {
    let scenario = Scenario::new(&quest(
        r#"
        format = 1
        title = "Nursery"
        map = { rows = ".....\n..X..\n....." }
        terrain = { wall = { glyph = "X", blocks = true } }
        regions = { nest = { cols = "1..2" } }
        defaults = { stats = { size = 1, luck = 0 } }
        rules = [
          { on = "turn", chance = 0.7, do = { spawn = "young", at = "nest" } },
          { on = "turn-end", do = { spawn = "chick", at = [2, 4] } },
          { on = "meet", who = "hen", with = "chick", do = { remove = "other" } },
        ]
        endings = [
          { name = "lucky", result = "win", if = "sum(young, it.luck * it.col) + hen.luck > 40" },
          { name = "full", result = "loss", if = "sum(young, it.size * it.row) + fox.luck > 25" },
        ]
        [tags.young]
        [creatures]
        hen = { glyph = "h", start = "nest", stats = { luck = "random(-9, 9)" }, turn = { wander = "any" } }
        fox = { glyph = "f", start = [0, 1], stats = { luck = "random(0, 7)" } }
        chick = { glyph = "c", tags = ["young"], stats = { size = "random(1, 3)", luck = "random(-2, 5)" }, turn = { wander = "any" } }
        egg = { glyph = "e", tags = ["young"], solid = true }
        "#,
    ));
    const RUNS: u64 = 400;
    let (mut wins, mut turns) = (0, 0);
    for run in 0..RUNS {
        let mut game = Game::new(&scenario, 9, run);
        Player::Random
            .finish(&mut game, &mut |_: Event<'_>| {})
            .unwrap();
        wins += u64::from(game.ending().unwrap().name == "lucky");
        turns += game.turn();
    }
    assert!((RUNS / 5..RUNS * 4 / 5).contains(&wins), "{wins}");
    let odds = Simulation::new(&scenario, 9).runs(RUNS).run().unwrap();
    let simulated_turns = (odds.turns.mean * RUNS as f64).round() as u32;
    assert_eq!((odds.win.count, simulated_turns), (wins, turns));
}

/// Sums of small stats take a quicker way, which the others must not.
#[test]
fn a_sum_is_right_or_a_fault_whatever_its_stats() {
    let total = |a: i32, b: i32| {
        let text = format!(
            r#"
            format = 1
            title = "Sum"
            map = {{ rows = "@" }}
            endings = [{{ name = "done", result = "win", if = "turn == 2" }}]
            [creatures.me]
            glyph = "@"
            stats = {{ a = {a}, b = {b}, total = 0 }}
            turn = "self.total = self.a + me.a - self.b - 3"
            "#
        );
        let mut game = Game::new(&Scenario::new(&quest(&text)), 1, 0);
        Player::Random.finish(&mut game, &mut ()).ok()?;
        game.creatures()[0].stat("total")
    };
    assert_eq!(total(7, 2), Some(9));
    assert_eq!(total(-7, -2), Some(-15));
    assert_eq!(total(1 << 29, 1), Some((1 << 30) - 4));
    // The answer would fit, but the first step does not.
    assert_eq!(total(1 << 30, 1 << 30), None);
}

/// A crowd of idlers jumbles the roster, which must change nothing for the others.
#[test]
fn a_roster_in_line_plays_as_a_jumbled_one_does() {
    let idlers = "[creatures.idler]\nglyph = 'i'\nstart = [0, 24]\ncount = 60\n[[reinforcements]]";
    let crowded = edited("dragons-hollow", &[("[[reinforcements]]", idlers)]);
    let quests = [bundled("dragons-hollow", &[]), load(&crowded, &[])];
    let scenarios = quests.map(|quest| Scenario::new(&quest));
    let mut lone_wins = 0;
    for run in 0..200 {
        let [in_line, jumbled] = scenarios.each_ref().map(|scenario| {
            let mut game = Game::new(scenario, 3, run);
            Player::Random.finish(&mut game, &mut ()).unwrap();
            let creatures = game.creatures().into_iter().map(|c| format!("{c:?}"));
            let others = Vec::from_iter(creatures.filter(|c| !c.contains("idler")));
            (game.turn(), others)
        });
        assert_eq!(in_line, jumbled, "run {run}");
        let is_alive = |hero| in_line.1.iter().any(|creature| creature.contains(hero));
        lone_wins += u32::from(is_alive("timmy") != is_alive("harold"));
    }
    assert!(lone_wins > 20, "too few games went on past a grave");
}
