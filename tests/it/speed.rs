//! The fast paths must give the very games that the watched path gives.

use gridquest::Scenario;

use crate::support::{conform, quest};

#[test]
fn a_crowd_plays_alike_watched_or_not() {
    let crowd = quest(
        r#"
        format = 1
        title = "Crowd"
        map.rows = ["............", "............", "............", "............"]
        defaults = { stats = { health = 2 } }
        creatures.sheep = { glyph = "s", start = "floor", count = 60, turn = { wander = "any" } }
        creatures.wolf = { glyph = "w", start = "floor", count = 3, turn = { chase = "sheep" } }
        rules = [{ on = "meet", who = "wolf", with = "sheep", do = "other.health -= 1" }]
        endings = [{ name = "fed", result = "win", if = "count(sheep) < 40" }]
        "#,
    );
    let coverage = conform(&Scenario::new(&crowd), 1, 3).unwrap();
    assert!(coverage.acts > 1_000);
}
