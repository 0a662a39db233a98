//! The best player, and hints.

use gridquest::{
    Advisor, Game, Hint, Player, Progress, Scenario, Simulation, Solver, Status, Surveyor,
};

use super::traps::{WAIT_OR_TOSS, tiny};
use super::{big_lake, solver};
use crate::support::bundled;

fn final_hint(advisor: &mut Advisor, game: &Game) -> Hint {
    let mut hints = std::iter::repeat_with(|| advisor.advise(game).unwrap());
    hints.find(|hint| hint.is_final).unwrap()
}

fn at_the_next_choice(game: &mut Game) -> bool {
    while !matches!(
        game.advance(&mut ()).unwrap(),
        Status::Choosing | Status::Over
    ) {}
    game.status() == Status::Choosing
}

#[test]
fn the_best_player_wins_as_often_as_the_lower_bound() {
    let named = |name| Scenario::new(&bundled(name, &[]));
    for (scenario, within, least) in [
        (named("frozen-lake"), None, 0.82),
        (named("frozen-lake"), Some(20), 0.19),
        (big_lake(), None, 0.99),
        (big_lake(), Some(60), 0.3),
        (named("starter"), None, 0.7),
        (named("dungeon"), None, 0.0),
    ] {
        let (policy, bounds) = solver(&scenario, within).states(30_000).policy().unwrap();
        let scenario = scenario.with_max_turns(Some(within.unwrap_or(5_000)));
        let simulation = Simulation::new(&scenario, 1).player(Player::Best(policy));
        let win = simulation.runs(4_000).run().unwrap().win;
        let noise = 2.0 * win.margin();
        assert!(bounds.lower >= least, "{bounds:?}");
        assert!(
            (bounds.lower - noise..=bounds.upper + noise).contains(&win.share),
            "{win:?} {bounds:?}"
        );
    }
}

#[test]
fn among_equal_actions_it_gets_on_with_the_win() {
    for within in [None, Some(50)] {
        let scenario = tiny(WAIT_OR_TOSS);
        let (policy, _) = solver(&scenario, within).policy().unwrap();
        let odds = Simulation::new(&scenario, 1)
            .player(Player::Best(policy))
            .runs(100);
        assert_eq!(odds.run().unwrap().turns.max, 2);
    }
}

#[test]
fn where_the_solver_did_not_look_it_follows_the_script() {
    let scenario = Scenario::new(&bundled("middle-earth", &[]));
    let (policy, _) = Solver::new(&scenario).states(100).policy().unwrap();
    let odds = |player| Simulation::new(&scenario, 1).player(player).runs(200).run();
    assert_eq!(odds(Player::Best(policy)), odds(Player::Script));
}

#[test]
fn a_hint_ranks_alike_actions_by_the_turns_that_they_need() {
    let scenario = tiny(WAIT_OR_TOSS);
    let (mut game, mut advisor) = (Game::new(&scenario, 1, 0), Advisor::new(&scenario));
    assert!(advisor.advise(&game).unwrap().options.is_empty());
    for (best, turns) in [("pace", 1.0), ("toss", 0.0)] {
        at_the_next_choice(&mut game);
        let hint = final_hint(&mut advisor, &game);
        assert_eq!(hint.options[0].action, best);
        assert!(
            (hint.options[0].turns.unwrap() - turns).abs() < 0.05,
            "{hint:?}"
        );
        for option in &hint.options {
            assert!(option.lower <= 1.0 / 3.0 && 1.0 / 3.0 <= option.upper);
            assert!(option.upper - option.lower < 0.001, "{option:?}");
        }
        game.choose(best, &mut ()).unwrap();
    }
}

#[test]
fn following_the_hints_crosses_the_lake_as_often_as_can_be() {
    let scenario = Scenario::new(&bundled("frozen-lake", &[]));
    let (mut advisor, mut wins) = (Advisor::new(&scenario), 0);
    for run in 0..200 {
        let mut game = Game::new(&scenario, 2, run);
        while at_the_next_choice(&mut game) {
            let hint = advisor.advise(&game).unwrap();
            game.choose(&hint.options[0].action, &mut ()).unwrap();
        }
        wins += u32::from(game.ending().unwrap().name == "goal");
    }
    assert!((148..=181).contains(&wins), "{wins} of 200");
}

#[test]
fn in_a_large_quest_the_first_hint_points_the_way_and_the_next_is_better() {
    let scenario = Scenario::new(&bundled("middle-earth", &[]));
    let (mut game, mut advisor) = (Game::new(&scenario, 1, 0), Advisor::new(&scenario));
    at_the_next_choice(&mut game);
    let [first, second] = [(); 2].map(|()| advisor.advise(&game).unwrap().options.remove(0));
    assert!(first.lower > 0.0 && second.lower > first.lower);
    assert_ne!(second.action, "wait");
}

#[test]
fn a_slice_explores_few_states_where_each_has_many_branches() {
    let (scenario, progress) = (
        Scenario::new(&bundled("encounter", &[])),
        Progress::default(),
    );
    let mut game = Game::new(&scenario, 1, 0);
    at_the_next_choice(&mut game);
    let hint = Advisor::new(&scenario).progress(&progress).advise(&game);
    assert!(hint.unwrap().is_sampled);
    assert!((1..10_000).contains(&progress.done()), "{progress:?}");
}

#[test]
fn where_nothing_is_known_the_hint_is_the_scripts_choice() {
    let scenario = Scenario::new(&bundled("maze-chase", &[]));
    let mut game = Game::new(&scenario, 1, 0);
    at_the_next_choice(&mut game);
    let hint = Advisor::new(&scenario).advise(&game).unwrap();
    assert!(hint.is_scripted, "{hint:?}");
    let mut advised = game.clone();
    advised
        .choose(&hint.best().unwrap().action, &mut ())
        .unwrap();
    Player::Script.choose(&mut game, &mut ()).unwrap();
    assert_eq!(advised.state(), game.state());
}

#[test]
fn a_policy_and_an_advisor_know_their_quest_when_it_is_loaded_again() {
    let lake = || Scenario::new(&bundled("frozen-lake", &[]));
    let solved = lake();
    let best = Player::Best(Solver::new(&solved).policy().unwrap().0);
    let odds = |scenario| {
        let simulation = Simulation::new(scenario, 1).player(best.clone());
        simulation.runs(500).run().unwrap()
    };
    let again = lake();
    assert_eq!(odds(&again), odds(&solved));

    let mut game = Game::new(&again, 1, 0);
    at_the_next_choice(&mut game);
    assert!(final_hint(&mut Advisor::new(&solved), &game).options[0].lower > 0.82);
}

#[test]
fn a_policy_refuses_another_quest_or_other_settings() {
    let solver = Solver::new(&Scenario::new(&bundled("starter", &[])));
    let best = Player::Best(solver.states(100).policy().unwrap().0);
    for other in [
        bundled("starter", &["hero.health=9"]),
        bundled("frozen-lake", &[]),
    ] {
        let scenario = Scenario::new(&other);
        let mut game = Game::new(&scenario, 1, 0);
        at_the_next_choice(&mut game);
        let before = game.state();
        for fault in [
            Simulation::new(&scenario, 1)
                .player(best.clone())
                .run()
                .unwrap_err(),
            Surveyor::new(&scenario, 1)
                .player(best.clone())
                .run()
                .unwrap_err(),
            best.choose(&mut game, &mut ()).unwrap_err(),
            best.finish(&mut game, &mut ()).unwrap_err(),
        ] {
            assert!(fault.to_string().contains("another quest"), "{fault}");
        }
        assert_eq!(game.state(), before);
    }
}

#[test]
fn an_advisor_refuses_another_quest_or_other_settings() {
    let mut advisor = Advisor::new(&Scenario::new(&bundled("starter", &[])));
    let mut advise = |name, settings: &[&str]| {
        let game = Game::new(&Scenario::new(&bundled(name, settings)), 1, 0);
        advisor.advise(&game).map_err(|error| error.to_string())
    };
    assert!(advise("starter", &["hero.health=10"]).is_ok());
    for refused in [
        advise("starter", &["hero.health=9"]),
        advise("frozen-lake", &[]),
    ] {
        assert!(refused.unwrap_err().contains("another quest"));
    }
}

#[test]
fn a_hint_never_ranks_a_fatal_action_first_even_if_the_script_takes_it() {
    let scenario = tiny(
        "player = { who = 'hero', script = [{ action = 'jump' }] }\n\
         actions = [{ name = 'jump', do.end = 'lost' }, { name = 'count', do = 'at += 1' }]",
    );
    let mut game = Game::new(&scenario, 1, 0);
    at_the_next_choice(&mut game);
    let hint = Advisor::new(&scenario).advise(&game).unwrap();
    assert_eq!(
        (&*hint.options[0].action, hint.options[1].upper),
        ("count", 0.0)
    );
}

#[test]
fn where_the_bounds_say_nothing_the_actions_are_ranked_by_sampled_games() {
    // Each of the many states is as good as the next, and the bet is settled long after.
    let scenario = tiny(
        "counters.bet = 0\nplayer = { who = 'hero', script = [{ action = 'low' }] }\n\
         actions = [{ name = 'low', if = 'bet == 0', do = 'bet = 2' }, \
           { name = 'high', if = 'bet == 0', do = 'bet = 7' }]\n\
         rules = [{ on = 'turn-end', do = ['at = mod(at, 1000000) * 50 + 1d50', \
           { if = 'turn == 12', do = { chance = 'bet / 10', end = 'won', else.end = 'lost' } }] }]",
    );
    let mut game = Game::new(&scenario, 1, 0);
    at_the_next_choice(&mut game);
    let hint = Advisor::new(&scenario).advise(&game).unwrap();
    assert!(hint.is_sampled && !hint.is_scripted, "{hint:?}");
    for (option, (action, chance)) in hint.options.iter().zip([("high", 0.7), ("low", 0.2)]) {
        let games = option.sampled.unwrap();
        assert!(
            option.action == action && (games.mean - chance).abs() < 0.05,
            "{option:?}"
        );
        assert!(
            games.low < games.mean && games.high - games.low < 0.07,
            "{games:?}"
        );
    }
    assert!(
        hint.to_string().contains("Sampled, from 1,000 games"),
        "{hint}"
    );
}

#[test]
fn hints_follow_the_objective() {
    let scenario = Scenario::new(&bundled("cliff-walking", &[]));
    let mut advisor = Advisor::new(&scenario).objective(gridquest::Objective::new("reward"));
    let mut game = Game::new(&scenario, 1, 0);
    while at_the_next_choice(&mut game) {
        let best = final_hint(&mut advisor, &game).options.remove(0);
        assert!((game.reward() + best.lower + 13.0).abs() < 1e-4, "{best:?}");
        game.choose(&best.action, &mut ()).unwrap();
    }
    assert_eq!(game.reward(), -13.0);
}
