//! New games that take edits to a bundled file and nothing else.

use std::collections::BTreeSet;

use gridquest::{Event, Game, Player, QuestFile, Scenario, Simulation};

use crate::support::{conform, conform_with, edited, load};

const ORCS: &str = r#"[creatures.orc]
glyph = "o"
start = "floor"
count = 4
stats = { damage = { roll = "1d4" } }
turn = { if = "beside(frodo)", do = "frodo.health -= self.damage", else = { wander = "any" } }

[creatures.frodo]"#;

const WENDY: &str = r#"[creatures.wendy]
glyph = "W"
tags = ["hero", "friend"]
stats = { health = 15, strength = 4, armour = 2 }
start = "left_edge"

[creatures.dragon]"#;

const WENDY_WINS: &str = r#"name = "wendy-wins"
result = "win"
if = "at(wendy, cave)"

[[endings]]
name = "all-die""#;

fn crowded_middle_earth() -> Scenario {
    let edits = [("^.N...^", "^.NNN.^"), ("[creatures.frodo]", ORCS)];
    let quest = load(&edited("middle-earth", &edits), &[]);
    Scenario::new(&quest).with_max_turns(Some(60))
}

fn wide_hollow() -> Scenario {
    let edits = [
        ("cols = 24", "cols = 39"),
        ("[2, 24]", "[2, 39]"),
        ("[creatures.dragon]", WENDY),
        ("name = \"both-die\"", WENDY_WINS),
    ];
    let text = edited("dragons-hollow", &edits).text().to_owned();
    let widen = |text: String, glyph: &str| text.replace(&glyph.repeat(25), &glyph.repeat(40));
    let text = [".", "-"].into_iter().fold(text, widen);
    Scenario::new(&load(&QuestFile::new("wide.toml", &text), &[]))
}

#[test]
fn three_nazgul_keep_to_their_ground_while_orcs_wander_and_strike() {
    let scenario = crowded_middle_earth();
    let (mut movers, mut strikers) = (BTreeSet::new(), BTreeSet::new());
    let mut watch = |event: Event<'_>| match event {
        Event::Moved { who, to, .. } => {
            let on_ground = (11..=14).contains(&to.row) && (16..=19).contains(&to.col);
            assert!(who.kind() != "nazgul" || on_ground, "{who} is on {to}");
            movers.insert(who.to_string());
        }
        Event::Struck { by: Some(by), .. } => _ = strikers.insert(by.kind().to_owned()),
        _ => {}
    };
    for run in 0..100 {
        let mut game = Game::new(&scenario, 1, run);
        Player::Script.finish(&mut game, &mut watch).unwrap();
    }
    let expected = "frodo gollum nazgul#1 nazgul#2 nazgul#3 orc#1 orc#2 orc#3 orc#4";
    assert_eq!(Vec::from_iter(movers).join(" "), expected);
    assert_eq!(Vec::from_iter(strikers), ["nazgul", "orc"]);
}

#[test]
fn the_crowded_middle_earth_conforms_and_can_be_won_or_lost() {
    let scenario = crowded_middle_earth();
    conform_with(&Player::Script, &scenario, 1, 2).unwrap();
    let simulation = Simulation::new(&scenario, 1).player(Player::Script);
    let odds = simulation.runs(2_000).run().unwrap();
    for ending in ["ring-destroyed", "frodo-dies"] {
        assert!(odds.outcome(ending).unwrap().estimate.count > 0, "{ending}");
    }
}

#[test]
fn each_of_three_heroes_can_cross_a_hollow_forty_wide() {
    let scenario = wide_hollow();
    conform(&scenario, 1, 2).unwrap();
    let odds = Simulation::new(&scenario, 1).runs(2_000).run().unwrap();
    for hero in ["timmy", "harold", "wendy"] {
        let outcome = odds.outcome(&format!("{hero}-wins")).unwrap();
        let mut game = Game::new(&scenario, 1, outcome.example_run.expect(hero));
        Player::Random.finish(&mut game, &mut ()).unwrap();
        let creatures = game.creatures();
        let winner = creatures
            .iter()
            .find(|c| c.identity.kind() == hero)
            .unwrap();
        assert_eq!(winner.square.col, 40, "{hero}");
        assert!(game.turn() >= 40, "{hero} won in turn {}", game.turn());
    }
}
