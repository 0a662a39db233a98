//! A fault in a running game names its rule and its turn, and the seed and run that reproduce it.

use gridquest::{Game, Player, Scenario, Simulation};

use super::room::{self, assert_says, play};
use crate::support::load;

#[track_caller]
fn fault(lines: &str) -> String {
    let quest = load(&room::with(&format!("counters.zero = 0\n{lines}")), &[]);
    let played = play(&quest, 5, 4).map(drop);
    played.expect_err(lines).to_string()
}

#[test]
fn a_fault_names_the_rule_the_turn_the_run_and_the_seed() {
    let rule = "[[rules]]\nname = 'share out'\non = 'turn'\ndo = 'zero = 6 / (3 - turn)'";
    let expected = "division by zero, in the rule \"share out\" (line 14), \
        in turn 3 of run 4 with seed 1";
    assert_eq!(fault(rule), expected);
}

#[test]
fn each_cause_is_named() {
    for (effect, cause) in [
        ("'zero = 2147483647 + turn'", "past the range"),
        ("'zero = -2147483647 - turn - turn'", "past the range"),
        ("'zero = 65536 * (turn * 65536)'", "past the range"),
        ("'zero = abs(-2147483647 - turn)'", "past the range"),
        ("'zero = (-2147483647 - turn) / -turn'", "past the range"),
        ("'hero.health += 2147483647'", "past the range"),
        (
            "'zero = min(1, 2147483647 + hero.health)'",
            "past the range",
        ),
        (
            "'zero = 2147483640 + hero.health - ogre.health'",
            "past the range",
        ),
        ("'hero.health /= zero'", "division by zero"),
        ("'zero = mod(1, zero)'", "division by zero"),
        ("'zero = roll(1, zero)'", "1 dice of 0 sides"),
        ("'zero = random(turn, zero)'", "no number from 1 up to 0"),
        ("{ chance = '1 / zero', say = 'Hi' }", "this is 1 / 0"),
    ] {
        assert_says(&fault(&format!("creatures.ogre.turn = {effect}")), cause);
    }
}

#[test]
fn each_part_of_a_quest_is_blamed_for_its_own_fault() {
    let player = "\nplayer.who = 'hero'";
    let waiter = format!("{player}\nactions = [{{ name = 'wait' }}]");
    for (lines, part) in [
        ("creatures.ogre.turn = 'zero = 1 / zero'", "`ogre`"),
        (
            "creatures.imp = { glyph = 'i', start = 'gold', stats.luck = '1 / zero' }",
            "the arrival of `imp`",
        ),
        (
            "rules = [{ on = 'start', do = 'zero = 1 / zero' }]",
            "rule 1",
        ),
        (
            "endings = [{ name = 'e', result = 'win', if = '1 / zero' }]",
            "the ending `e`",
        ),
        (
            &format!("actions = [{{ name = 'a', do = 'zero /= zero' }}]{player}"),
            "the action `a`",
        ),
        (
            &format!("actions = [{{ name = 'a', if = '1 / zero' }}]{player}"),
            "the action `a`",
        ),
        (
            &format!("player.script = [{{ if = '1 / zero', action = 'wait' }}]{waiter}"),
            "script",
        ),
    ] {
        let fault = fault(lines);
        assert_says(&fault, part);
        assert_says(&fault, "(line 14)");
    }
}

#[test]
fn the_innermost_rule_is_blamed() {
    let lines = "creatures.ogre.turn = { teleport = 'water' }\n\
        rules = [{ name = 'splash', on = 'enter', who = 'ogre', do = 'zero = 1 / zero' }]";
    assert_says(&fault(lines), "in the rule \"splash\" (line 15)");
}

#[test]
fn a_faulty_measure_stops_a_simulation() {
    let file = room::with("measures.ratio = '1 / (hero.health - 10)'");
    let scenario = Scenario::new(&load(&file, &[])).with_max_turns(Some(1));
    let fault = Simulation::new(&scenario, 1).runs(5).run().unwrap_err();
    assert_says(&fault.to_string(), "in the measure `ratio` (line 13)");
}

#[test]
fn a_rare_fault_in_a_simulation_comes_again_in_the_run_that_it_names() {
    let file = room::with("creatures.ogre.turn = 'let share = 1 / (1d1000 - 1)'");
    let scenario = Scenario::new(&load(&file, &[])).with_max_turns(Some(5));
    let fault = Simulation::new(&scenario, 9)
        .runs(100_000)
        .run()
        .unwrap_err();
    assert_eq!(fault.seed(), 9);
    let mut game = Game::new(&scenario, fault.seed(), fault.run());
    assert_eq!(Player::Random.finish(&mut game, &mut ()), Err(fault));
}
