//! What the planner finds, and what it claims.

use gridquest::{Order, PlanError, Planner, Progress, Scenario, Simulation, Square};

use super::OUTPOST;
use crate::support::{bundled, edited, load, quest};

fn outpost() -> Scenario {
    Scenario::new(&quest(OUTPOST)).with_max_turns(Some(30))
}

fn win(scenario: &Scenario, orders: &[Order], runs: u64) -> f64 {
    let scenario = scenario.clone().with_orders(orders).unwrap();
    let odds = Simulation::new(&scenario, 999).runs(runs).run().unwrap();
    odds.win.share
}

fn every_order(kind: &str, squares: &[(usize, usize)]) -> Vec<Order> {
    let in_turn = |turn| {
        squares
            .iter()
            .map(move |&(row, col)| Order::new(turn, Square::new(row, col)))
    };
    (1..=6)
        .flat_map(in_turn)
        .map(|order| order.of_kind(kind))
        .collect()
}

#[test]
fn it_matches_an_exhaustive_search_of_a_small_skirmish() {
    let scenario = outpost();
    let archers = every_order("archer", &[(0, 0), (1, 0), (2, 0)]);
    let hounds = every_order("hound", &[(0, 2), (0, 3), (0, 4), (0, 5)]);
    let mut plans = Vec::new();
    for (archer, hound) in archers
        .iter()
        .flat_map(|a| hounds.iter().map(move |h| (a, h)))
    {
        plans.push([archer.clone(), hound.clone()]);
        plans.extend((archer.turn == hound.turn).then(|| [hound.clone(), archer.clone()]));
    }
    let mut scored = Vec::from_iter(plans.iter().map(|plan| (win(&scenario, plan, 300), plan)));
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    let closely = scored[..12]
        .iter()
        .map(|(_, plan)| win(&scenario, *plan, 10_000));
    let best = closely.fold(0.0, f64::max);
    assert!(
        scored[scored.len() / 4].0 < best - 0.05,
        "most plans should be poor"
    );

    // The smaller effort has to breed plans, and the larger can race them all.
    for (effort, tries_all) in [(150_000, false), (400_000, true)] {
        let planner = Planner::new(&scenario, 1).count(2).effort(effort);
        let plan = planner.run().unwrap();
        assert_eq!(plan.plans_tried == plans.len() as u64, tries_all);
        let found = win(&scenario, &plan.scenario.orders(), 10_000);
        assert!(found > best - 0.01, "{found} against {best}");
    }
}

/// One ninja cannot slay the Dragon, so no single change leads here from the best plan for one.
#[test]
fn it_finds_the_two_that_slay_the_dragon_in_a_mirrored_and_renamed_hollow() {
    let file = edited(
        "dragons-hollow",
        &[
            ("origin = [1, 1] ", "origin = [1, 0] "),
            (
                "|-------------------------|~~\n|.........................|~~",
                "|-------------------------|\n|.........................|",
            ),
            (
                "|.........................=~~\n|.........................=~*\n|.........................=~~",
                "=.........................|\n=.........................|\n=.........................|",
            ),
            (
                "|.........................|~~\n|-------------------------|~~",
                "|.........................|\n|-------------------------|",
            ),
            ("left_edge = { cols = 0 }", "left_edge = { cols = 25 }"),
            ("cols = 24,", "cols = 1,"),
            ("{ rows = 4 }, { cols = 0 }", "{ rows = 4 }, { cols = 25 }"),
            (
                r#"["ne", "e", "se"], blocked = "e""#,
                r#"["sw", "w", "nw"], blocked = "west""#,
            ),
            (
                r#"["nw", "w", "sw"], blocked = "w""#,
                r#"["se", "e", "ne"], blocked = "east""#,
            ),
            ("start = [2, 24]", "start = [2, 1]"),
        ],
    );
    let text = file
        .text()
        .replace("ninja", "monk")
        .replace("dragon", "wyrm");
    let scenario = Scenario::new(&load(&gridquest::QuestFile::new("mirror", &text), &[]));
    let plan = Planner::new(&scenario, 1)
        .count(2)
        .effort(600_000)
        .run()
        .unwrap();
    assert!((plan.without.win.share - 0.576).abs() < 0.012);
    assert!(plan.with.win.share > 0.815, "{:?}", plan.with.win);
}

#[test]
fn its_odds_are_those_of_the_first_runs_and_its_rescue_is_one() {
    let scenario = outpost();
    let plan = Planner::new(&scenario, 4).effort(20_000).run().unwrap();
    let first = |scenario, runs| Simulation::new(scenario, 4).runs(runs).run().unwrap();
    assert_eq!(plan.with, first(&plan.scenario, plan.with.runs));
    assert_eq!(plan.without, first(&scenario, plan.with.runs));
    let wins_of =
        |scenario, run| first(scenario, run + 1).win.count - first(scenario, run).win.count;
    let rescue = plan.rescue_run.unwrap();
    assert_eq!(
        [wins_of(&plan.scenario, rescue), wins_of(&scenario, rescue)],
        [1, 0]
    );
    assert!((18_000..=22_000).contains(&plan.games), "{}", plan.games);
}

#[test]
fn plans_that_change_nothing_are_ties() {
    let idle = OUTPOST.replace(
        r#"kind = "archer", most = 1, at = "gate""#,
        r#"kind = "poet", most = 1, at = "gate""#,
    );
    let idle = idle.replace(
        r#"{ kind = "hound", most = 1, at = "flank", turns = "1..6" },"#,
        "",
    );
    let idle = quest(&format!(
        "{idle}[creatures.poet]\nglyph = 'p'\nsolid = false"
    ));
    let scenario = Scenario::new(&idle).with_max_turns(Some(30));
    let plan = Planner::new(&scenario, 1).effort(10_000).run().unwrap();
    assert_eq!(
        (plan.gain.gained, plan.gain.lost, plan.rescue_run),
        (0, 0, None)
    );
    assert_eq!(plan.ties.len(), 4);
}

#[test]
fn a_search_that_is_stopped_still_gives_a_plan_with_its_odds() {
    let progress = Progress::default();
    progress.stop();
    let scenario = Scenario::new(&bundled("dragons-hollow", &[]));
    for count in [1, 3] {
        let planner = Planner::new(&scenario, 1).count(count).progress(&progress);
        let planner = planner.effort(Planner::MOST_EFFORT);
        let plan = planner.run().unwrap();
        assert_eq!((plan.plans_tried, plan.games), (1, 0));
        assert!(plan.partial && plan.with.runs > 0 && plan.ties.is_empty());
        assert_eq!(plan.scenario.orders().len(), count);
        assert_eq!(planner.prospects(&plan), Ok(None));
    }
}

#[test]
fn a_search_that_is_stopped_in_its_first_race_keeps_what_it_has_played() {
    let progress = Progress::default();
    let scenario = Scenario::new(&bundled("dragons-hollow", &[]));
    let planner = Planner::new(&scenario, 1).count(3).progress(&progress);
    let planner = planner.effort(Planner::MOST_EFFORT);
    let plan = std::thread::scope(|scope| {
        let work = scope.spawn(|| planner.run());
        while progress.done() < 32_000 && !work.is_finished() {
            std::thread::yield_now();
        }
        progress.stop();
        work.join().unwrap().unwrap()
    });
    assert!(plan.partial && plan.games >= 32_000 && plan.gain.low > 0.0);
    assert!((500..=plan.games / 64).contains(&plan.plans_tried));
}

#[test]
fn prospects_are_paired_gains_on_top_of_the_plan_or_in_place_of_an_order() {
    let scenario = outpost();
    for (count, is_full) in [(1, false), (2, true)] {
        let planner = Planner::new(&scenario, 999).count(count).effort(30_000);
        let plan = planner.run().unwrap();
        let prospects = planner.prospects(&plan).unwrap().unwrap();
        assert_eq!((prospects.is_plan_full, prospects.base.len()), (is_full, 1));
        assert_eq!(prospects.by_turn.len(), 6);
        let base = win(&scenario, &prospects.base, prospects.runs);
        for (square, gain) in &prospects.by_square {
            let mut orders = [prospects.base[0].clone(), prospects.best.clone()];
            orders[1].square = *square;
            let expected = win(&scenario, &orders, prospects.runs) - base;
            assert!((gain.share - expected).abs() < 1e-9, "{square}");
        }
    }
}

#[test]
fn a_fault_names_the_plan_that_met_it() {
    let faulty = OUTPOST.replace("foe.health -= 1d3", "foe.health -= 1 / (turn - turn)");
    let scenario = Scenario::new(&quest(&faulty)).with_max_turns(Some(30));
    let Err(PlanError::Fault { fault, orders, .. }) = Planner::new(&scenario, 1).run() else {
        panic!("the archer divides by zero");
    };
    let mut game = gridquest::Game::new(&scenario.with_orders(&orders).unwrap(), 1, fault.run());
    assert_eq!(
        gridquest::Player::Random.finish(&mut game, &mut ()),
        Err(fault)
    );
}
