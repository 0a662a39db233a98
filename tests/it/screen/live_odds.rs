//! Simulating on from the middle of a game.

use gridquest::{Game, Player, QuestFile, Scenario, Simulation, Status};

fn game(rest: &str) -> Game {
    let text = format!("format = 1\ntitle = 'T'\n{rest}");
    let quest = QuestFile::new("t.toml", &text).load().unwrap();
    Game::new(&Scenario::new(&quest).with_max_turns(None), 1, 0)
}

#[test]
fn from_the_start_it_plays_the_runs_after_the_games_own() {
    for name in QuestFile::bundled_names() {
        let scenario = Scenario::new(&QuestFile::bundled(name).unwrap().load().unwrap());
        let odds = Simulation::from_game(&Game::new(&scenario, 1, 5))
            .runs(50)
            .run()
            .unwrap();
        let turns = (6..56).map(|run| {
            let mut game = Game::new(&scenario, 1, run);
            Player::Script.finish(&mut game, &mut ()).unwrap();
            game.turn()
        });
        let total = (odds.turns.mean * 50.0).round() as u32;
        assert_eq!(total, turns.sum::<u32>(), "{name}");
    }
}

#[test]
fn the_odds_are_those_of_the_position() {
    // Two heads in two tosses: after the first toss, the chance is a half or nothing.
    let mut game = game(
        "map.rows = '.'\ncounters.heads = 0
        rules = [{ on = 'turn', chance = 0.5, do = 'heads += 1' }, { on = 'turn-end', if = 'turn == 2', do = { end = 'tails' } }]
        endings = [{ name = 'heads', result = 'win', if = 'heads == 2' }, { name = 'tails', result = 'loss' }]",
    );
    let (scenario, mut seen) = (game.scenario().clone(), [false; 2]);
    for run in 0..8 {
        game = Game::new(&scenario, 1, run);
        while game.advance(&mut ()).unwrap() != Status::Over && game.turn() < 1 {}
        let heads = game.counters()[0].value;
        let win = Simulation::from_game(&game).runs(10_000).run().unwrap().win;
        assert!((win.share - f64::from(heads) / 2.0).abs() < 0.02, "{win:?}");
        seen[heads as usize] = true;
    }
    assert_eq!(seen, [true; 2]);
}

#[test]
fn a_game_with_no_limit_and_no_end_is_cut_off() {
    let mut game = game(
        "map.rows = '@'\ncreatures.a.glyph = '@'\nplayer.who = 'a'\nactions = [{ name = 'wait' }]",
    );
    while game.advance(&mut ()).unwrap() != Status::Choosing {}
    let odds = Simulation::from_game(&game).runs(3).run().unwrap();
    assert_eq!((odds.turns.min, odds.turns.max), (1001, 1001));
}

#[test]
fn a_game_that_a_fault_stopped_has_no_odds() {
    let mut game =
        game("map.rows = '.'\ncounters.n = 0\nrules = [{ on = 'start', do = 'n = 1 / n' }]");
    assert!(game.advance(&mut ()).is_err());
    let odds = Simulation::from_game(&game).run().unwrap();
    assert_eq!((odds.runs, odds.partial), (0, true));
}
