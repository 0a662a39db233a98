//! Work is counted in the rules' own terms, and what saves work changes no game.

use std::num::NonZero;

use gridquest::{Game, Player, QuestFile, Scenario, Simulation};
use proptest::prelude::*;

use crate::support::{RandomQuest, Size, bundled, quest, seeded};

/// How many games are played in each slice shows the work of each, and the odds show the games.
fn assert_short_cuts_change_nothing(scenario: &Scenario, runs: u64) {
    let [with, without] =
        [scenario.clone(), scenario.clone().without_short_cuts()].map(|scenario| {
            let mut task = Simulation::new(&scenario, 7)
                .runs(runs)
                .threads(NonZero::<usize>::MIN)
                .start();
            let mut slices = Vec::new();
            while !task.is_finished() {
                task.advance(5_000).unwrap();
                slices.push(task.result().map(|odds| odds.runs));
            }
            (slices, task.result().cloned())
        });
    assert_eq!(with, without);
}

#[test]
fn short_cuts_change_nothing_in_the_bundled_quests() {
    for name in QuestFile::bundled_names() {
        assert_short_cuts_change_nothing(&Scenario::new(&bundled(name, &[])), 100);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn short_cuts_change_nothing_in_random_quests(quest in RandomQuest::any(Size::Small)) {
        assert_short_cuts_change_nothing(&quest.scenario(), 20);
    }
}

/// The sum of `n` over three rats and no bats, after three turns of one rule.
fn total_after(rule: &str) -> i32 {
    let text = format!(
        r#"
        format = 1
        title = "Rats"
        map = {{ rows = "rrr" }}
        counters = {{ zero = 0, served = 0 }}
        rules = [{{ on = "turn", {rule} }}]
        [creatures]
        rat = {{ glyph = "r", stats = {{ n = 0 }} }}
        bat = {{ glyph = "b", stats = {{ n = 0 }} }}
        "#
    );
    let scenario = Scenario::new(&quest(&text)).with_max_turns(Some(3));
    let mut game = Game::new(&scenario, 1, 0);
    Player::Random.finish(&mut game, &mut ()).unwrap();
    game.creatures().iter().map(|c| c.stat("n").unwrap()).sum()
}

#[test]
fn a_rules_condition_is_asked_of_each_that_it_could_tell_apart() {
    let rats = |condition: &str| {
        total_after(&format!(
            r#"who = "rat", if = "{condition}", do = ["self.n += 1", "served += 1"]"#
        ))
    };
    assert_eq!(rats("turn == 2"), 3);
    assert_eq!(rats("served < 4"), 4);
    assert_eq!(rats("self.col == 2"), 3);
    assert_eq!(rats("at(square(0, 2))"), 3);
    assert_eq!(rats("distance(square(0, 2)) == 0"), 3);
    let nobody = r#"who = "bat", if = "1 / zero > 0", do = "self.n += 1""#;
    assert_eq!(total_after(nobody), 0);
}

#[test]
fn an_expression_may_need_more_room_than_there_are_registers() {
    let deep = (0..45).fold("turn".to_owned(), |inner, _| {
        format!("(turn * turn - {inner})")
    });
    let rule = format!(r#"who = "rat", do = "self.n = {deep}""#);
    assert_eq!(total_after(&rule), 3 * (9 - 3));
}
