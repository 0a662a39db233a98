//! Stopping and resuming at any pause gives the same game as playing straight through.

use gridquest::{Game, Order, Player, QuestFile, Recording, Replay, Setup, Square, Status};
use proptest::prelude::*;

use super::{reread, setup, sight, step};
use crate::support::{RandomQuest, Size, seeded};

/// Plays a game three ways: straight through, stopped at every pause, and stopped at one.
fn check(setup: Setup, stop: usize) {
    let mut straight = Recording::new(setup).unwrap();
    let (mut every, mut once) = (straight.clone(), straight.clone());
    while straight.game().status() != Status::Over {
        let events = step(&mut straight);
        assert_eq!(step(&mut every), events);
        assert_eq!(step(&mut once), events);
        every = Recording::resume(every.record().clone());
        if once.record().steps() == stop {
            once = Recording::resume(reread(once.record()));
        }
        for resumed in [&every, &once] {
            assert_eq!(sight(resumed.game()), sight(straight.game()));
            assert_eq!(resumed.game().state(), straight.game().state());
        }
        assert_eq!(end_unwatched(every.game()), end_unwatched(straight.game()));
    }
    let mut replay = Replay::new(reread(every.record()));
    while !replay.is_at_end() {
        replay.forward(&mut ()).unwrap();
    }
    assert_eq!(sight(replay.game()), sight(straight.game()));
}

/// A game that nobody watches takes other paths through the engine.
fn end_unwatched(game: &Game) -> String {
    let mut game = game.clone();
    Player::Random.finish(&mut game, &mut ()).unwrap();
    sight(&game)
}

fn setup_of(quest: &RandomQuest, seed: u64) -> Setup {
    let scenario = quest.scenario();
    let mut setup = Setup::new(QuestFile::new("random.toml", &quest.text()), seed);
    (setup.max_turns, setup.orders) = (scenario.max_turns(), scenario.orders());
    setup
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn bundled_quests_resume(seed: u64, run: u64, stop in 1..20_usize) {
        for quest in QuestFile::bundled_names() {
            let mut setup = setup(quest, seed);
            setup.run = run;
            if quest == "dragons-hollow" {
                setup.orders = vec![Order::new(2, Square::new(0, 8))];
            }
            check(setup, stop);
        }
    }

    #[test]
    fn crowds_resume(quest in RandomQuest::any(Size::Crowd), seed: u64, stop in 1..6_usize) {
        check(setup_of(&quest, seed), stop);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn random_quests_resume(quest in RandomQuest::any(Size::Small), seed: u64, stop in 1..12_usize) {
        check(setup_of(&quest, seed), stop);
    }
}

#[test]
fn the_setup_is_kept_exactly() {
    let mut setup = setup("dragons-hollow", u64::MAX);
    setup.run = u64::MAX - 1;
    setup.max_turns = None;
    setup.player = "a-later-player".into();
    setup.settings = vec!["spawn_chance=1/3".parse().unwrap()];
    setup.orders = vec![Order::new(2, Square::new(0, 8)).of_kind("ninja")];
    let record = reread(Recording::new(setup.clone()).unwrap().record());
    assert_eq!((record.setup(), record.steps()), (&setup, 0));
}

#[test]
fn a_refused_action_is_not_recorded() {
    let mut recording = Recording::new(setup("middle-earth", 1)).unwrap();
    while recording.advance(&mut ()).unwrap() != Status::Choosing {}
    let before = recording.record().to_string();
    assert!(recording.choose("fly", &mut ()).is_err());
    assert!(recording.cheat("fly", &mut ()).is_err());
    recording.advance(&mut ()).unwrap();
    assert_eq!(recording.record().to_string(), before);
}

#[test]
fn a_fault_leaves_the_record_at_the_pause_before() {
    let text = r#"
        format = 1
        title = "Countdown"
        map = { rows = "@." }
        counters = { share = 0 }
        creatures.clock = { glyph = "@", turn = "share = 6 / (3 - turn)" }
        endings = [{ name = "done", result = "win", if = "share > 6" }]
    "#;
    let mut recording = Recording::new(Setup::new(QuestFile::new("c.toml", text), 1)).unwrap();
    let fault = (0..10).find_map(|_| recording.advance(&mut ()).err());
    assert_eq!(fault.unwrap().turn(), 3);
    let record = reread(recording.record());
    assert_eq!((record.turn(), record.is_finished()), (2, false));
}
