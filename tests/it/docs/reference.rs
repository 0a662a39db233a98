//! Every example of the reference loads, plays, and gives what the page says.

use std::collections::BTreeSet;

use gridquest::{Game, Player, Scenario, Simulation, Status};

use super::yard;

#[test]
fn every_example_loads_without_a_warning_and_plays() {
    for block in yard::blocks().iter().filter(|b| b.language == "toml") {
        let quest = yard::load(&block.place, &block.text);
        if let Some(warning) = quest.warnings().first() {
            panic!("{}: {warning}", block.place);
        }
        let scenario = Scenario::new(&quest).with_max_turns(Some(30));
        for player in [Player::Random, Player::default_for(&quest)] {
            let odds = Simulation::new(&scenario, 1).player(player).runs(50).run();
            odds.unwrap_or_else(|fault| panic!("{}: {fault}", block.place));
        }
        for cheat in quest.cheats() {
            let mut game = Game::new(&scenario, 1, 0);
            while game.advance(&mut ()).unwrap() == Status::BetweenTurns {}
            game.cheat(cheat.name, &mut ()).unwrap();
        }
    }
}

#[test]
fn an_example_says_what_is_shown_under_it() {
    let blocks = yard::blocks();
    let shown = blocks.windows(2).filter(|two| two[1].language == "text");
    assert_ne!(shown.clone().count(), 0);
    for two in shown {
        let (example, expected) = (&two[0], Vec::from_iter(two[1].text.lines()));
        let mut said = yard::sayings(&yard::load(&example.place, &example.text), 2, 0);
        said.truncate(expected.len());
        assert_eq!(said, expected, "{}", example.place);
    }
}

#[test]
fn every_expression_gives_what_its_table_says() {
    let expressions = yard::expressions();
    assert!(!expressions.is_empty());
    for [expression, expected] in expressions {
        let effects = format!(r#"["let value = {expression}", {{ say = "{{value}}" }}]"#);
        let rule = format!(r#"rules = [{{ on = "start", who = "hero", do = {effects} }}]"#);
        let quest = yard::load(&expression, &rule);
        let seen = BTreeSet::from_iter((0..400).flat_map(|run| yard::sayings(&quest, 1, run)));
        let expected = match expected.split_once(" to ") {
            Some((least, most)) => (least.parse::<i32>().unwrap()..=most.parse().unwrap())
                .map(|value| value.to_string())
                .collect(),
            None => BTreeSet::from([expected]),
        };
        assert_eq!(seen, expected, "{expression}");
    }
}
