//! The engine keeps its promises on quests that nobody designed.

use gridquest::{Game, Player};
use proptest::prelude::*;

use crate::support::{
    RandomQuest, Size, compare_watched_and_unwatched, conform, conform_with, functions, seeded,
    unused_words,
};

const SEED: u64 = 7;

fn check_conformance(quest: &RandomQuest) {
    let scenario = quest.scenario();
    conform(&scenario, SEED, 1).unwrap();
    if scenario.quest().has_script() {
        conform_with(&Player::Script, &scenario, SEED, 1).unwrap();
    }
}

fn check_unwatched(quest: &RandomQuest, runs: u64) {
    let scenario = quest.scenario();
    for player in [Player::Random, Player::Script] {
        compare_watched_and_unwatched(&player, &scenario, SEED, runs).unwrap();
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn tiny_quests_conform(quest in RandomQuest::any(Size::Tiny)) {
        check_conformance(&quest);
    }

    #[test]
    fn small_quests_conform(quest in RandomQuest::any(Size::Small)) {
        check_conformance(&quest);
    }

    #[test]
    fn crowds_play_alike_unwatched(quest in RandomQuest::any(Size::Crowd)) {
        check_unwatched(&quest, 3);
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn small_quests_play_alike_unwatched(quest in RandomQuest::any(Size::Small)) {
        check_unwatched(&quest, 10);
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn crowds_conform(quest in RandomQuest::any(Size::Crowd)) {
        check_conformance(&quest);
    }
}

fn sample() -> impl Iterator<Item = RandomQuest> {
    (0..100).map(|seed| RandomQuest::new(seed, Size::Small))
}

#[test]
fn the_generator_uses_every_key() {
    let missing = unused_words(sample().map(|quest| quest.file));
    assert!(missing.is_empty(), "never generated: {missing:#?}");
}

#[test]
fn the_generator_uses_every_function_operator_and_name() {
    let text: String = sample().map(|quest| quest.text()).collect();
    let calls = functions().into_iter().map(|name| format!("{name}("));
    let operators = "+ - * / < <= > >= == != += -= *= /= and or where".split(' ');
    let names = "(not ,let ,self.,here,it.,other.,turn >,anyone,floor,ahead,.row,.col,1d2,%,\
        there,damage,anywhere,kh1,dl1,d3!,dF,)d2,scale[,== wary";
    let words = calls.chain(operators.map(|operator| format!(" {operator} ")));
    for word in words.chain(names.split(',').map(String::from)) {
        assert!(text.contains(&word), "never generated: `{word}`");
    }
}

#[test]
fn a_crowd_starts_with_over_fifty_creatures() {
    let mut game = Game::new(&RandomQuest::new(0, Size::Crowd).scenario(), SEED, 0);
    let mut appeared = 0;
    let mut count = |event: gridquest::Event<'_>| {
        appeared += u32::from(matches!(event, gridquest::Event::Appeared { .. }));
    };
    game.advance(&mut count).unwrap();
    assert!(appeared > 50, "{appeared}");
}
