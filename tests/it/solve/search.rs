//! The searching player.

use std::num::NonZero;

use gridquest::{Objective, Odds, Player, Scenario, Searcher, Simulation};

use super::traps::tiny;
use super::worlds::world;

fn search(effort: u64) -> Player {
    Player::Search(Searcher::default().effort(effort))
}

fn odds(scenario: &Scenario, player: Player, runs: u64) -> Odds {
    Simulation::new(scenario, 1)
        .player(player)
        .runs(runs)
        .run()
        .unwrap()
}

#[test]
fn it_cannot_foresee_a_roll() {
    let guess = |side| format!("{{ name = 'guess {side}', do = 'at = {side}' }}");
    let actions = format!(
        "player.who = 'hero'\nactions = [{}]",
        [1, 2, 3].map(guess).join(", ")
    );
    for roll in [
        "{ on = 'turn-end', do = { if = 'at == 1d3', end = 'won', else.end = 'lost' } }",
        "{ on = 'turn', if = 'turn == 2', do = { if = 'at == 1d3', end = 'won', else.end = 'lost' } }",
    ] {
        let scenario = tiny(&format!("{actions}\nrules = [{roll}]"));
        // With the least effort it has one game for each guess, which would be enough for a seer.
        for effort in [200, 5_000] {
            let win = odds(&scenario, search(effort), 3_000).win;
            assert!((win.share - 1.0 / 3.0).abs() < 0.03, "{win:?}");
        }
    }
}

#[test]
fn it_beats_a_poor_script_and_keeps_to_a_perfect_one() {
    let maze = world("maze-chase", &[]);
    let [scripted, searched] = [Player::Script, search(300_000)].map(|p| odds(&maze, p, 20).win);
    assert!(
        searched.share >= 0.9 && searched.share > scripted.share,
        "{searched:?} {scripted:?}"
    );
    let lake = world("frozen-lake", &[]);
    let [scripted, searched] = [Player::Script, search(100_000)].map(|p| odds(&lake, p, 100).win);
    assert!(
        searched.share >= scripted.share - 0.05,
        "{searched:?} {scripted:?}"
    );
}

#[test]
fn it_plays_either_side_and_any_objective_without_a_script() {
    let pig = world("pig", &["goal=15"]);
    let first = odds(&pig, search(30_000).against(&Player::Random), 200)
        .win
        .share;
    let second = odds(&pig, Player::Random.against(&search(30_000)), 200)
        .win
        .share;
    assert!(first > 0.7 && second < 0.35, "{first} {second}");

    let race = tiny(
        "player.who = 'hero'\nactions = [{ name = 'walk', do = 'at += 1' }, { name = 'run', do = 'at += 3' }]\n\
         rules = [{ on = 'turn-end', if = 'at >= 12', do.end = 'won' }]",
    );
    for (is_minimised, turns) in [(true, 4.0), (false, 12.0)] {
        let objective = Objective::new("turns").minimised(is_minimised);
        let player = Player::Search(Searcher::default().objective(objective).effort(100_000));
        assert_eq!(odds(&race, player, 10).turns.mean, turns);
    }
}

#[test]
fn a_seed_gives_the_same_games_on_any_threads() {
    let games = Simulation::new(&world("dungeon", &[]), 5)
        .player(search(200_000))
        .runs(6);
    let on = |threads| games.clone().threads(NonZero::new(threads).unwrap()).run();
    assert_eq!(on(1), on(3));
}

#[test]
fn an_objective_that_the_quest_lacks_is_refused() {
    let player = Player::Search(Searcher::default().objective(Objective::new("measures.gold")));
    let refused = Simulation::new(&world("frozen-lake", &[]), 1)
        .player(player)
        .run();
    assert!(refused.unwrap_err().to_string().contains("no objective"));
}
