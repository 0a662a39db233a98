//! Small quests that iteration alone, or one branch for each ordering of the dice, cannot solve.

use gridquest::{Objective, Player, Scenario, Simulation, Solution, Solver, Stop};

use super::assert_pins;
use super::traps::tiny;

fn solve(scenario: &Scenario, objective: &str) -> Solution {
    let (name, is_minimised) = (
        objective.trim_start_matches('-'),
        objective.starts_with('-'),
    );
    let solver = Solver::new(scenario).objective(Objective::new(name).minimised(is_minimised));
    solver.run().unwrap()
}

/// Haddad and Monmege's chain (2014): each end is reached only by so many heads in a row. Its values
/// creep, so they seem to have stopped changing long before they are near the truth.
fn slow_step(length: u32) -> String {
    format!(
        r#"first = [
          {{ if = "at == {length}", end = "won" }},
          {{ if = "at == -{length}", end = "lost" }},
          {{ if = "at == 0", do = {{ chance = 0.7, do = "at = 1", else = "at = -1" }} }},
          {{ chance = "1/2", do = "at = 0" }},
          {{ if = "at > 0", do = "at += 1" }},
          {{ do = "at -= 1" }},
        ]"#
    )
}

#[test]
fn a_chain_is_solved_however_slowly_it_mixes() {
    for length in [2, 20, 40, 100, 3000] {
        let chain = tiny(&format!("creatures.hero.turn.{}", slow_step(length)));
        assert_pins(&solve(&chain, "win"), 0.7, 1e-15);
    }
}

#[test]
fn so_it_is_where_the_player_could_wait_or_give_up() {
    let chain = tiny(&format!(
        "player.who = 'hero'\n[[actions]]\nname = 'wait'\n[[actions]]\nname = 'toss'\n\
         do = {{ chance = 0.6, end = 'won', else.end = 'lost' }}\nif = 'at == 0'\n\
         [[actions]]\nname = 'go'\ndo.{}",
        slow_step(100)
    ));
    assert_pins(&solve(&chain, "win"), 0.7, 1e-15);
}

#[test]
fn a_fair_walk_takes_the_square_of_its_distance() {
    let walk = tiny(
        "creatures.hero.turn = ['at += 2 * 1d2 - 3', { if = 'at == 100', end = 'won' }, \
         { if = 'at == -100', end = 'lost' }]",
    );
    assert_pins(&solve(&walk, "turns"), 10_000.0, 0.0);
}

#[test]
fn what_is_sure_is_exact() {
    let bounds = |lines: &str| {
        let solution = solve(&tiny(&format!("player.who = 'hero'\n{lines}")), "win");
        (solution.lower, solution.upper)
    };
    let drift = "{ name = 'drift', do = ['at = 1d9', { chance = '1/1000', end = 'lost' }] }";
    assert_eq!(bounds(&format!("actions = [{drift}]")), (0.0, 0.0));
    let hope = "{ name = 'hope', do = ['at = 1d9', { chance = '1/1000000000', end = 'won' }] }";
    assert_eq!(bounds(&format!("actions = [{drift}, {hope}]")), (1.0, 1.0));
}

#[test]
fn the_best_player_is_patient_where_haste_would_cost_it() {
    let scenario = tiny(
        "player.who = 'hero'\nactions = [\
         { name = 'haste', do = { chance = '99.5%', end = 'won', else.end = 'lost' } },\
         { name = 'patience', do = { chance = '1/100000', end = 'won' } }]",
    );
    let (policy, solution) = Solver::new(&scenario).policy().unwrap();
    assert_pins(&solution, 1.0, 0.0);
    let games = Simulation::new(&scenario, 1).player(Player::Best(policy));
    assert!(games.runs(20).run().unwrap().turns.mean > 900.0);
}

#[test]
fn nobody_can_stay_in_one_turn_for_ever() {
    let dawdle = "{ name = 'look', ends_turn = false }, \
        { name = 'turn', ends_turn = false, do = 'at = 1 - at' }";
    let toss = "{ name = 'toss', do = { chance = '1/4', end = 'won' } }";
    let alone = tiny(&format!(
        "player.who = 'hero'\nactions = [{dawdle}, {toss}]"
    ));
    assert_pins(&solve(&alone, "-turns"), 4.0, 0.0);
    assert_pins(&solve(&alone, "-win"), 1.0, 0.0);
    for objective in ["win", "turns"] {
        let objective = Objective::new(objective).minimised(true);
        let (policy, _) = Solver::new(&alone).objective(objective).policy().unwrap();
        let games = Simulation::new(&alone, 1).player(Player::Best(policy));
        assert_eq!(games.runs(100).run().unwrap().win.share, 1.0);
    }
}

#[test]
fn one_side_may_wait_while_the_other_must_take_a_free_action_in_every_turn() {
    let duel = tiny(
        "creatures.rival.glyph = 'r'\nplayer.who = 'hero'\nopponent.who = 'rival'\n\
         rules = [{ on = 'start', do = { spawn = 'rival', at = [0, 0] } }]\n\
         actions = [{ name = 'wait', who = 'hero' },\
           { name = 'toss', who = 'hero', do = { chance = '1/4', end = 'won', else.end = 'lost' } },\
           { name = 'rise', who = 'rival', if = 'at == 0', ends_turn = false, do = 'at = 1' },\
           { name = 'sit', who = 'rival', if = 'at == 1', do = 'at = 0' }]",
    );
    assert_pins(&solve(&duel, "win"), 0.25, 0.0);
}

#[test]
fn a_value_without_a_bound_is_never_given_one() {
    let may_stick = tiny(
        "creatures.hero.turn = { if = 'at == 0', do = ['at = 1', { chance = 0.5, end = 'won' }] }",
    );
    let stuck = solve(&may_stick, "turns");
    assert_eq!(
        (stuck.lower, stuck.stop),
        (f64::INFINITY, Some(Stop::Unbounded))
    );
    let dead_end = tiny(
        "player.who = 'hero'\nactions = [{ name = 'look', ends_turn = false }, { name = 'wait' }, \
         { name = 'jump', if = 'at == 0', do = { chance = 0.5, end = 'won', else = 'at = 1' } }]",
    );
    assert_eq!(solve(&dead_end, "-turns").stop, Some(Stop::Unbounded));
    let swinging = solve(
        &tiny("creatures.hero.turn.reward = '2 * 1d2 - 3 + at'"),
        "reward",
    );
    assert!(
        swinging.lower <= 0.0 && 0.0 <= swinging.upper,
        "{swinging:?}"
    );
    let counting = tiny("creatures.hero.turn = ['at += 1', { chance = 0.5, end = 'won' }]");
    let solver = Solver::new(&counting).objective(Objective::new("turns"));
    let unexplored = solver.states(1000).run().unwrap();
    assert!(
        unexplored.lower > 1.999 && unexplored.lower <= 2.0,
        "{unexplored:?}"
    );
    assert_eq!(unexplored.upper, f64::INFINITY);
}

#[test]
fn a_reward_counts_by_its_own_turn() {
    let rules = "rules = [{ on = 'start', do.reward = 100 }, { on = 'turn', do.reward = 8 }, \
        { on = 'turn-end', do.reward = '-1/2' }]";
    let scenario = tiny(rules).with_discount(0.5).unwrap();
    assert_pins(&solve(&scenario, "reward"), 115.0, 0.0);
    let solver = Solver::new(&scenario).objective(Objective::new("reward"));
    assert_pins(&solver.within(2).run().unwrap(), 111.25, 0.0);
}

#[test]
fn a_measure_is_taken_at_the_ending_or_the_deadline() {
    let stake = tiny(
        "player.who = 'hero'\nmeasures = { pot = 'at', late = 'turn * turn' }\nactions = [\
         { name = 'roll', if = 'turn < 3', do = 'at = 1d6' }, { name = 'keep', do.end = 'won' }]",
    );
    assert_pins(&solve(&stake, "measures.pot"), 4.25, 0.0);
    assert_pins(&solve(&stake, "measures.late"), 9.0, 0.0);
    for (objective, answer) in [("measures.pot", 3.5), ("outcomes.out-of-turns", 1.0)] {
        let solver = Solver::new(&stake).objective(Objective::new(objective));
        assert_pins(&solver.within(1).run().unwrap(), answer, 0.0);
    }
    let unknown = Solver::new(&stake).objective(Objective::new("gold")).run();
    assert!(unknown.unwrap_err().to_string().contains("measures.pot"));
}

/// The chance of so many hits or more from so many tries.
fn at_least(hits: u32, tries: u32, chance: f64) -> f64 {
    let mut odds = vec![1.0];
    for _ in 0..tries {
        let missed = odds.iter().map(|p| p * (1.0 - chance)).chain([0.0]);
        let hit = [0.0].into_iter().chain(odds.iter().map(|p| p * chance));
        odds = missed.zip(hit).map(|(a, b)| a + b).collect();
    }
    odds[hits as usize..].iter().sum()
}

#[test]
fn a_pool_of_dice_costs_its_totals_and_not_its_orderings() {
    let volley = |dice: u32| {
        format!(
            "'let hits = 0', {{ times = {dice}, if = 'd6 > 3', do = 'hits += 1' }}, \
             {{ times = 'hits', if = 'd6 > 3', do = 'at += 1' }}"
        )
    };
    let nested = "{ times = 6, do = { times = 5, if = 'd6 > 4', do = 'at += 1' } }";
    let in_a_row = ["'at += if(d6 > 2, 1, 0)'"; 20].join(", ");
    let each = "{ each = 'rat', if = 'd20 > 15', do = 'at += 1' }";
    for (effects, hits, answer) in [
        (&*volley(4), 3, 0.050_781_25),
        (&volley(20), 7, at_least(7, 20, 0.25)),
        (nested, 12, at_least(12, 30, 1.0 / 3.0)),
        (&in_a_row, 15, at_least(15, 20, 2.0 / 3.0)),
        (each, 4, at_least(4, 12, 0.25)),
    ] {
        let scenario = tiny(&format!(
            "creatures.rat.glyph = 'r'\n\
             rules = [{{ on = 'start', do = {{ times = 12, spawn = 'rat', at = [0, 0] }} }}]\n\
             creatures.hero.turn = [{effects}, {{ if = 'at >= {hits}', end = 'won' }}, {{ end = 'lost' }}]"
        ));
        assert_pins(&solve(&scenario, "win"), answer, 1e-14);
    }
}

#[test]
fn merged_branches_keep_their_rewards_and_their_victims() {
    let paid = tiny(
        "creatures.hero.turn = [{ times = 20, if = 'd6 > 4', do.reward = 3 }, { end = 'won' }]",
    );
    assert_pins(&solve(&paid, "reward"), 20.0, 0.0);
    let blast = tiny(
        "creatures.rat = { glyph = 'r', stats.health = 1 }\nmeasures.rats = 'count(rat)'\n\
         rules = [{ on = 'start', do = { times = 8, spawn = 'rat', at = [0, 0] } }]\n\
         creatures.hero.turn = [{ each = 'rat', if = 'd20 > 5', do = 'it.health -= 1' }, { end = 'won' }]",
    );
    assert_pins(&solve(&blast, "measures.rats"), 2.0, 0.0);
}
