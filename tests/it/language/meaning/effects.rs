//! What each effect does.

use super::{assert_odds, said};

/// The weights of what `message` gives after one turn of the ogre, with a counter `x`.
#[track_caller]
fn assert_turn(effects: &str, message: &str, expected: &[(&str, u64)]) {
    let lines = format!("counters.x = 0\ncreatures.ogre.turn = {effects}");
    assert_odds(&lines, 1, message, expected);
}

#[test]
fn assignments_run_in_order_and_division_rounds_down() {
    let effects = "['x = 5', 'x += 2', 'x *= 3', 'x -= 30', 'x /= 2']";
    assert_turn(effects, "{x}", &[("-5", 1)]);
}

#[test]
fn let_rolls_once_and_a_parameter_at_each_mention() {
    let coin = "\nparams.coin = '1d2'";
    assert_turn(
        &format!("['let c = coin', 'x = c + c']{coin}"),
        "{x}",
        &[("2", 1), ("4", 1)],
    );
    assert_turn(
        &format!("'x = coin + coin'{coin}"),
        "{x}",
        &[("2", 1), ("3", 2), ("4", 1)],
    );
}

#[test]
fn else_follows_a_failed_if_or_chance() {
    let effect =
        |test| format!("{{ if = '{test}', chance = '1/3', do = 'x = 1', else = 'x = 2' }}");
    assert_turn(&effect("turn == 1"), "{x}", &[("1", 1), ("2", 2)]);
    assert_turn(&effect("turn == 2"), "{x}", &[("2", 1)]);
}

#[test]
fn a_chance_that_changes_is_clamped() {
    let effect = |chance| format!("{{ chance = '{chance}', do = 'x = 1' }}");
    assert_turn(&effect("self.health / 10"), "{x}", &[("1", 4), ("0", 1)]);
    assert_turn(&effect("self.health / 2"), "{x}", &[("1", 1)]);
    assert_turn(&effect("(x - 1) / 2"), "{x}", &[("0", 1)]);
}

#[test]
fn first_takes_one_entry() {
    let entries = "{ if = 'x > 0', do = 'x += 1' }, { chance = '25%', do = 'x += 10' }, 'x += 100'";
    assert_turn(
        &format!("{{ first = [{entries}] }}"),
        "{x}",
        &[("10", 1), ("100", 3)],
    );
}

#[test]
fn times_is_worked_out_once_and_its_if_at_each_repeat() {
    assert_turn(
        "['x = 2', { times = 'x', do = 'x += 1' }]",
        "{x}",
        &[("4", 1)],
    );
    assert_turn(
        "{ times = 9, if = 'x < 3', do = 'x += 1' }",
        "{x}",
        &[("3", 1)],
    );
    assert_turn("{ times = 'x - 1', do = 'x += 1' }", "{x}", &[("0", 1)]);
}

#[test]
fn each_skips_the_newly_dead_and_the_newly_come() {
    let breed = "{ each = 'rat', spawn = 'rat', at = 'gold' }";
    assert_turn(breed, "{count(rat)}", &[("4", 1)]);
    let cull = "{ each = 'rat', do = ['x += 1', 'nearest(it, rat).health = 0'] }";
    assert_turn(cull, "{x} {count(rat)}", &[("1 1", 1)]);
}

#[test]
fn a_routine_sees_the_names_where_it_is_used() {
    let effects =
        "['let n = 3', { use = 'add' }, { use = 'add' }]\nroutines.add = 'x += n * self.row'";
    assert_turn(effects, "{x}", &[("6", 1)]);
}

#[test]
fn spawn_draws_a_kind_and_needs_room() {
    let imp = "\ncreatures.imp.glyph = 'i'";
    let mixed = format!("{{ spawn = ['imp', 'imp', 'rat'], at = 'gold' }}{imp}");
    assert_turn(
        &mixed,
        "{count(imp)} {count(rat)}",
        &[("1 2", 2), ("0 3", 1)],
    );
    let solid = format!("{{ times = 3, spawn = 'imp', at = 'gold' }}{imp}\ndefaults.solid = true");
    assert_turn(&solid, "{count(imp)}", &[("1", 1)]);
}

#[test]
fn remove_is_no_death() {
    let mourn = "\n[[rules]]\non = 'death'\nwho = 'hero'\ndo = 'x += 1'";
    let message = "{alive(hero)} {hero.health} {x}";
    assert_turn(
        &format!("{{ remove = 'hero' }}{mourn}"),
        message,
        &[("0 10 0", 1)],
    );
    assert_turn(
        &format!("'hero.health -= 99'{mourn}"),
        message,
        &[("0 0 1", 1)],
    );
}

#[test]
fn the_dead_cannot_be_healed() {
    let effects = "['hero.health = 0', 'hero.health += 5']";
    assert_turn(effects, "{alive(hero)} {hero.health}", &[("0 0", 1)]);
}

#[test]
fn change_walls_nobody_in() {
    let wall_up = "{ change = 'around(self)', into = 'wall' }";
    assert_turn(wall_up, "{count(wall)} {count(gold)}", &[("6 0", 1)]);
    let dig = "[{ change = 'wall', into = 'floor' }, { step = 'nw' }]";
    assert_turn(dig, "{ogre.row}{ogre.col}", &[("02", 1)]);
}

#[test]
fn end_skips_all_that_is_left() {
    let lines =
        "creatures.ogre.turn = [{ say = 'A' }, 'hero.health = 0', { end = 'e' }, { say = 'B' }]
        rules = [{ on = 'death', who = 'hero', do.say = 'C' }, { on = 'turn-end', do.say = 'D' }]
        endings = [{ name = 'e', result = 'loss' }]";
    assert_eq!(said(lines, 3), ["A"]);
}

#[test]
fn stats_add_up_with_their_signs_and_bounds() {
    for (formula, value) in [
        ("hero.health - self.health", 2),
        ("3 - (hero.health - (self.health + 20))", 21),
        ("max(0, self.health - hero.health)", 0),
        ("max(hero.health - self.health, 1)", 2),
        ("min(5, hero.health + self.health)", 5),
        ("min(hero.health, self.health)", 8),
        ("2147483640 - hero.health + self.health", 2_147_483_638),
    ] {
        let lines =
            format!("counters.n = 0\ncreatures.ogre.turn = ['n = {formula}', {{ say = '{{n}}' }}]");
        assert_eq!(said(&lines, 1), [value.to_string()], "{formula}");
    }
}
