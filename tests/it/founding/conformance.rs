//! Every bundled quest passes the same checks.

use gridquest::{Player, QuestFile, Scenario};

use super::hollow::hollow;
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
    let scenario = hollow(&[], &[(2, 4, 19), (2, 0, 22), (1, 4, 19)]);
    assert_eq!(conform(&scenario, 2, 20).unwrap().acts_past_the_cap, 0);
}
