//! Settings that reach kinds by a tag.

use super::{assert_says, run_with, small};
use crate::support::load;

/// The tag declares `luck`, which Bo has for himself. Each has its own `armour`. Cy has no tag.
const PARTY: &str = "tags.party.stats.luck = 1
    creatures.al = { glyph = 'a', tags = ['tall', 'party'], start = [0, 0], stats = { armour = 10 } }
    creatures.bo = { glyph = 'b', tags = 'party', start = [0, 0], stats = { armour = 20, luck = 5 } }
    creatures.cy = { glyph = 'c', start = [0, 0], stats = { armour = 30, luck = 9 } }
    measures.armour = 'sum(anyone, it.armour)'
    endings = [{ name = 'done', result = 'win', if = 'true' }]";

#[test]
fn a_change_reaches_every_kind_with_the_tag_and_a_value_means_what_it_did() {
    for (settings, stat, expected) in [
        (&["party.armour+=1"][..], "armour", ["11", "21", "30"]),
        (&["party.armour=7"], "armour", ["7", "7", "30"]),
        (
            &["tall.armour-=3", "party.armour+=1"],
            "armour",
            ["8", "21", "30"],
        ),
        (
            &["bo.armour=2", "party.armour+=1"],
            "armour",
            ["11", "3", "30"],
        ),
        (&["party.luck+=2"], "luck", ["3", "7", "9"]),
        (&["party.luck=2"], "luck", ["2", "5", "9"]),
        (&["al.luck=4", "party.luck=2"], "luck", ["4", "5", "9"]),
    ] {
        let quest = load(&small(PARTY), settings);
        let values = ["al", "bo", "cy"].map(|kind| {
            let mut listed = quest.settings().iter();
            listed
                .find(|it| it.name() == format!("{kind}.{stat}"))
                .unwrap()
                .value()
        });
        assert_eq!(values, expected, "{settings:?}");
    }
    assert!(
        small(PARTY)
            .load_with(&["party.speed+=1".parse().unwrap()])
            .is_err()
    );
}

#[test]
fn a_tags_stat_can_be_swept_and_nudged() {
    let run = |line: &str| {
        let line = format!("{line} --objective measures.armour --runs 9");
        run_with(&[small(PARTY)], &line)
    };
    let swept = run("sweep small.toml --vary party.armour+=-2..2:4 --json").json();
    let means = [0, 1].map(|point| &swept["points"][point]["measures"]["armour"]["mean"]);
    assert_eq!(means, [56.0, 64.0]);
    assert_says(
        &run("sensitivity small.toml party.armour").success(),
        "each +1",
    );
}
