//! Every bundled quest passes the same checks.

use gridquest::{Order, Player, QuestFile, Scenario, Square};

use crate::support::{bundled, conform, conform_with};

#[test]
fn every_bundled_quest_conforms() {
    for name in QuestFile::bundled_names() {
        let quest = bundled(name, &[]);
        let scenario = Scenario::new(&quest).with_max_turns(Some(60));
        let script = quest.has_script().then_some(Player::Script);
        for player in script.into_iter().chain([Player::Random]) {
            let seen = conform_with(&player, &scenario, 1, 8).unwrap();
            let is_mostly_enumerated = seen.acts_past_the_cap * 20 < seen.acts;
            assert!(is_mostly_enumerated, "{name}, {player} player: {seen:?}");
        }
    }
}

#[test]
fn a_rescue_conforms() {
    let orders = [(2, 4, 19), (2, 0, 22), (1, 4, 19)]
        .map(|(turn, row, col)| Order::new(turn, Square::new(row, col)));
    let scenario = Scenario::new(&bundled("dragons-hollow", &[]));
    let seen = conform(&scenario.with_orders(&orders).unwrap(), 2, 20).unwrap();
    assert_eq!(seen.acts_past_the_cap, 0);
}
