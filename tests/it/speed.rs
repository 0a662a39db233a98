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
    let story = |diagonals: bool, idlers: u32, run: u64| {
        let rows = vec![format!("'{}'", ".".repeat(37)); 29].join(",");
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
    for (diagonals, run) in [(true, 0), (true, 1), (false, 2), (false, 3)] {
        let scanned = story(diagonals, 1, run);
        assert!(scanned.iter().any(|event| event.starts_with("Died")));
        assert!(scanned == story(diagonals, 200, run), "run {run}");
    }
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
