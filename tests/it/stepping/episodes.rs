//! An episode is the game that anything else plays for its seed, run and choices.

use std::collections::BTreeMap;

use fastrand::Rng;
use gridquest::env::{Batch, Environment, Observation, Step};
use gridquest::{Game, OUT_OF_TURNS, Player, Scenario, Simulation, Status};

use super::{SEED, bundled_scenarios, corridor, is_over, masks, observe, scenarios, step};

/// More than any of these quests has.
const MEMBERS: usize = 500;

fn check_against_simulation(scenario: &Scenario, player: Player) {
    const GAMES: usize = 3;
    const RUNS: u64 = 12;
    let environment = Environment::new(scenario, SEED).members(MEMBERS);
    let mut batch = environment.games(GAMES).start().unwrap();
    let (mut endings, mut turns) = (BTreeMap::<String, Vec<u64>>::new(), 0);
    let mut rewards = [0.0; GAMES];
    let (mut actions, mut counted) = ([0; GAMES], 0);
    while counted < RUNS {
        batch.choices(&player, &mut actions).unwrap();
        for (index, step) in step(&mut batch, &actions).into_iter().enumerate() {
            assert!(!step.replaced);
            rewards[index] += step.reward;
            if !is_over(&step) {
                continue;
            }
            let game = batch.game(index).unwrap();
            let reward = std::mem::take(&mut rewards[index]);
            batch.reset(index).unwrap();
            if game.run() < RUNS {
                let mut alone = Game::new(scenario, SEED, game.run());
                player.finish(&mut alone, &mut ()).unwrap();
                assert_eq!((game.state(), game.board()), (alone.state(), alone.board()));
                let ending = game.ending().unwrap().name;
                assert_eq!(
                    (step.truncated, !step.terminated),
                    (ending == OUT_OF_TURNS, step.truncated)
                );
                endings.entry(ending.into()).or_default().push(game.run());
                // The sums are taken in different orders.
                assert!((reward - alone.reward()).abs() <= 1e-12 * reward.abs().max(1.0));
                assert_eq!(game.reward(), reward);
                (turns, counted) = (turns + game.turn(), counted + 1);
            }
        }
    }
    let simulation = Simulation::new(scenario, SEED).player(player).runs(RUNS);
    let odds = simulation.run().unwrap();
    assert_eq!(f64::from(turns), (odds.turns.mean * RUNS as f64).round());
    for outcome in odds.outcomes {
        let runs = endings.remove(&outcome.name).unwrap_or_default();
        assert_eq!(runs.len() as u64, outcome.estimate.count);
        assert_eq!(runs.into_iter().min(), outcome.example_run);
    }
}

#[test]
fn a_players_choices_give_the_games_that_are_simulated() {
    let mut checked = 0;
    for scenario in scenarios() {
        check_against_simulation(&scenario, Player::Script);
        check_against_simulation(&scenario, Player::Random);
        checked += 1;
    }
    assert!(checked > 40, "{checked}");
}

#[test]
fn any_numbers_give_a_game_that_replays_by_name() {
    let mut rng = Rng::with_seed(SEED);
    for scenario in scenarios() {
        let environment = Environment::new(&scenario, SEED).members(MEMBERS);
        let (mut batch, mut game) = (environment.start().unwrap(), Game::new(&scenario, SEED, 0));
        for _ in 0..30 {
            while !matches!(
                game.advance(&mut ()).unwrap(),
                Status::Choosing | Status::Over
            ) {}
            assert_eq!(batch.game(0).unwrap().state(), game.state());
            let mask = masks(&mut batch);
            let numbers = (0..mask.len()).filter(|&action| mask[action]);
            let mut listed = Vec::from_iter(numbers.flat_map(|n| batch.name_in(0, n).unwrap()));
            let mut offered = Vec::from_iter(game.actions().unwrap().into_iter().map(|a| a.name));
            let first = listed.first().cloned();
            listed.sort();
            offered.sort();
            assert_eq!(listed, offered);

            let action = rng.usize(..mask.len());
            let Some(name) = batch.name_in(0, action).unwrap() else {
                assert_eq!(game.status(), Status::Over);
                break;
            };
            assert!(mask[action] || Some(&name) == first.as_ref());
            assert_eq!(step(&mut batch, &[action])[0].replaced, !mask[action]);
            game.choose(&name, &mut ()).unwrap();
        }
    }
}

const RATS: &str = "creatures.rat.glyph = 'r'\n\
    actions = [{ name = 'zap', target = 'rat', if = 'distance(other) > 1', do.remove = 'other' }]";

#[test]
fn places_go_to_the_nearest_and_then_by_order() {
    let scenario = corridor("r.r.@.rr", RATS);
    let mut batch = Environment::new(&scenario, SEED)
        .members(3)
        .start()
        .unwrap();
    assert_eq!(
        batch.action_names(),
        ["zap rat[0]", "zap rat[1]", "zap rat[2]"]
    );
    let names = |batch: &mut Batch| [0, 1, 2].map(|n| batch.name_in(0, n).unwrap().unwrap());
    assert_eq!(names(&mut batch), ["zap rat#2", "zap rat#3", "zap rat#4"]);
    step(&mut batch, &[1]);
    assert_eq!(names(&mut batch), ["zap rat#2", "zap rat#4", "zap rat#1"]);
    step(&mut batch, &[0]);
    assert_eq!(masks(&mut batch), [true, true, false]);
    assert_eq!(observe(&mut batch), [1, 0, 7, 1, 0, 0, 0, 0, 0]);
}

#[test]
fn a_game_goes_on_when_only_a_member_with_no_place_is_on_offer() {
    let scenario = corridor("@r.r", RATS);
    let mut batch = Environment::new(&scenario, SEED)
        .members(1)
        .start()
        .unwrap();
    assert_eq!(masks(&mut batch), [false]);
    let error = batch.choices(&Player::Random, &mut [0]).unwrap_err();
    assert!(error.to_string().contains("raise `members`"));
    assert!(step(&mut batch, &[0])[0].replaced);
    assert_eq!(batch.game(0).unwrap().board().to_string(), "@r..\n");
}

#[test]
fn a_game_that_ends_before_any_choice_is_one_step_and_pays_once() {
    let lines =
        "actions = [{ name = 'wait' }]\nendings = [{ name = 'won', result = 'win', if = true }]";
    let mut batch = Environment::new(&corridor("@", lines), SEED)
        .start()
        .unwrap();
    for _ in 0..2 {
        assert_eq!(masks(&mut batch), [false]);
        for reward in [1.0, 0.0] {
            let step = step(&mut batch, &[0])[0];
            assert_eq!(
                (step.reward, step.terminated, step.truncated),
                (reward, true, false)
            );
        }
        batch.reset(0).unwrap();
    }
}

#[test]
fn a_name_must_be_written_exactly() {
    let mut game = Game::new(&corridor("@.rr", RATS), SEED, 0);
    while game.advance(&mut ()).unwrap() != Status::Choosing {}
    for name in [
        "zap rat#01",
        "zap rat#+1",
        "zaprat#1",
        "zap  rat#1",
        "zap rat",
        "zap rat#3",
        "",
    ] {
        assert!(game.choose(name, &mut ()).is_err(), "{name}");
    }
    game.choose("zap rat#2", &mut ()).unwrap();
    assert_eq!(game.board().to_string(), "@.r.\n");
}

#[test]
fn a_batch_can_be_kept_by_any_thread() {
    fn keep<T: Send + Sync + 'static>(batch: T) -> T {
        std::thread::spawn(|| batch).join().unwrap()
    }
    let environment = Environment::new(&corridor("@.rr", RATS), SEED);
    assert_eq!(masks(&mut keep(environment.start().unwrap())), [true, true]);
}

#[test]
fn a_warm_batch_allocates_nothing() {
    const GAMES: usize = 4;
    let forms = [
        Observation::Vector,
        Observation::Planes,
        Observation::Window { radius: 2 },
    ];
    for (scenario, form) in bundled_scenarios().flat_map(|s| forms.map(|form| (s.clone(), form))) {
        let environment = Environment::new(&scenario, SEED).observation(form);
        let mut batch = environment.games(GAMES).start().unwrap();
        let (mut seen, mut masks) = (observe(&mut batch), masks(&mut batch));
        let (mut steps, count) = ([Step::default(); GAMES], batch.action_names().len());
        let mut play = || {
            let mut rng = Rng::with_seed(SEED);
            (0..GAMES).for_each(|game| batch.reset_to(game, SEED, game as u64).unwrap());
            for _ in 0..150 {
                batch
                    .step(&[(); GAMES].map(|()| rng.usize(..count)), &mut steps)
                    .unwrap();
                for game in (0..GAMES).filter(|&game| is_over(&steps[game])) {
                    batch.reset(game).unwrap();
                }
                batch.observe(&mut seen).unwrap();
                batch.masks(&mut masks).unwrap();
            }
        };
        let counts = [(); 2].map(|()| allocation_counter::measure(&mut play).count_total);
        assert_eq!(
            counts[1],
            0,
            "{}, after {}",
            scenario.quest().title(),
            counts[0]
        );
    }
}
