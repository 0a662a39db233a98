//! Rules that answer a blow or a move, and blows that name who dealt them.

use gridquest::{Event, Game, Player, Scenario};

use super::super::room;
use super::said;
use crate::support::load;

/// The blows and deaths of the first `turns`, each with who is blamed.
fn blows(lines: &str, turns: u32) -> Vec<String> {
    let scenario = Scenario::new(&load(&room::altered(lines), &[])).with_max_turns(Some(turns));
    let mut log = Vec::new();
    let mut listen = |event: Event<'_>| {
        let (who, by, what) = match event {
            Event::Struck {
                who,
                by,
                damage,
                health,
                ..
            } => (who, by, format!("-{damage}={health}")),
            Event::Died { who, by, .. } => (who, by, "dies".into()),
            _ => return,
        };
        let by = by.map_or("nobody".into(), |by| by.to_string());
        log.push(format!("{who} {what} {by}"));
    };
    let played = Player::Random.finish(&mut Game::new(&scenario, 1, 0), &mut listen);
    played.map(|()| log).unwrap()
}

#[test]
fn a_blow_names_who_dealt_it() {
    let lines = "creatures.ogre.turn = [{ each = 'rat', do = 'self.health -= 4', by = 'it' }]
        rules = [{ on = 'death', who = 'ogre', with = 'rat', do = 'other.health -= 1' }]";
    let expected = [
        "ogre -4=4 rat#1",
        "ogre -4=0 rat#2",
        "ogre dies rat#2",
        "rat#2 -1=1 ogre",
    ];
    assert_eq!(blows(lines, 1), expected);
}

#[test]
fn a_name_covers_only_its_own_effect() {
    let lines = "routines.bite = 'hero.health -= 1'
        creatures.ogre.turn = [{ use = 'bite', by = 'nearest(rat)' }, { use = 'bite' }]";
    assert_eq!(blows(lines, 1), ["hero -1=9 rat#1", "hero -1=8 ogre"]);
}

#[test]
fn hurt_rules_change_a_blow_in_turn_unless_health_is_set_outright() {
    let lines = "creatures.ogre.turn = ['hero.health -= 9', 'hero.health += 1', 'hero.health = 7']
        rules = [
          { on = 'hurt', who = 'hero', do = 'damage -= 3' },
          { on = 'hurt', who = 'hero', with = 'rat', do = 'damage = 99' },
          { on = 'hurt', who = 'hero', with = 'ogre', do = 'damage /= 2' },
        ]";
    assert_eq!(blows(lines, 1), ["hero -3=7 ogre", "hero -1=7 ogre"]);
}

#[test]
fn two_who_answer_each_others_blows_stop() {
    let lines = "creatures.ogre.turn = ['let x = 5', 'hero.health -= 2', { say = '{x} {self}' }]
        rules = [{ on = 'hurt', who = 'anyone', with = 'anyone', do = ['let y = 1', 'other.health -= y'] }]";
    let expected = ["hero -1=9 ogre", "ogre -1=7 hero", "hero -2=7 ogre"];
    assert_eq!(blows(lines, 1), expected);
    assert_eq!(said(lines, 1), ["5 ogre"]);
}

#[test]
fn a_death_that_is_staved_off_is_still_the_work_of_who_dealt_it() {
    let lines = |hero: &str| {
        format!(
            "counters.spared = false\ncreatures.hero.turn = {{ if = 'spared', do = [{hero}] }}
            creatures.ogre.turn = {{ if = 'turn == 1', do = 'hero.health -= 50' }}
            [[rules]]\non = 'hurt'\nwho = 'hero'\nif = 'damage >= self.health and not spared'
            do = ['damage = self.health - 1', 'spared = true']"
        )
    };
    let expected = ["hero -9=1 ogre", "hero -1=0 nobody", "hero dies ogre"];
    assert_eq!(blows(&lines("'self.health = 0'"), 2), expected);
    let healed = blows(&lines("'self.health += 1', 'self.health = 0'"), 2);
    assert_eq!(healed.last().unwrap(), "hero dies nobody");
}

#[test]
fn a_victim_that_its_rule_removes_takes_no_blow() {
    let lines = "creatures.ogre.turn = 'hero.health -= 50'
        rules = [{ on = 'hurt', who = 'hero', do.remove = 'self' }]";
    assert!(blows(lines, 1).is_empty());
}

#[test]
fn a_leave_rule_comes_before_the_move_and_knows_where_it_goes() {
    let lines =
        "creatures.ogre.turn = [{ step = 'west' }, { step = 'north' }, { teleport = 'water' }]
        rules = [
          { on = 'enter', who = 'ogre', do.say = 'In {here}' },
          { on = 'leave', who = 'ogre', do.say = '{here} for {there}' },
        ]";
    let expected = [
        "(1, 3) for (1, 2)",
        "In (1, 2)",
        "(1, 2) for (1, 1)",
        "In (1, 1)",
    ];
    assert_eq!(said(lines, 1), expected);
}

#[test]
fn a_move_is_off_if_its_leave_rule_kills_or_moves_the_mover_or_closes_the_square() {
    for (effect, expected) in [
        ("[]", "(1, 2)"),
        ("'self.health = 0'", "(1, 3)"),
        ("{ teleport = 'gold' }", "(2, 4)"),
        ("{ change = 'there', into = 'wall' }", "(1, 3)"),
    ] {
        let lines = format!(
            "creatures.ogre.turn = [{{ step = 'west' }}, {{ say = '{{here}}' }}]
            rules = [
              {{ on = 'leave', who = 'ogre', if = 'there.col == 2', do = {effect} }},
              {{ on = 'death', who = 'ogre', do.say = '{{here}}' }},
            ]"
        );
        assert_eq!(said(&lines, 1), [expected], "{effect}");
    }
}

#[test]
fn a_bump_names_the_square_and_any_solid_creature_in_the_way() {
    let bumps = |turn: &str, map: &str| {
        let lines = format!(
            "{map}\ndefaults.solid = true\ncreatures.ogre.turn = {turn}
            rules = [
              {{ on = 'bump', who = 'ogre', do.say = '{{there}}' }},
              {{ on = 'bump', who = 'ogre', with = 'anyone', do.say = '{{other}}' }},
            ]"
        );
        said(&lines, 1).join(" ")
    };
    for (turn, expected) in [
        ("{ step = 'nw' }", "(0, 2)"),
        ("{ step = 'east' }", "(1, 4) Rat #2"),
        ("{ step = 'south', times = 2 }", "Nowhere"),
        ("{ chase = 'rat' }", "(0, 4) Rat #1"),
        ("{ jump = [-1, -3] }", "(0, 0) Hero"),
        ("{ step = 'west', times = 2, avoid = 'water' }", "(1, 1)"),
        ("{ step = 'east', blocked = 'west' }", ""),
        ("{ step = 'east', share = true }", ""),
        ("{ jump = [0, 0] }", ""),
        ("{ wander = 'east' }", ""),
    ] {
        assert_eq!(bumps(turn, ""), expected, "{turn}");
    }
    let wall = "map.walls = [{ cols = 3, side = 'east' }]";
    assert_eq!(bumps("{ step = 'east' }", wall), "(1, 4)");
}
