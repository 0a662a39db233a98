//! Sweeps, tunings and plans for other objectives than a win.

use gridquest::{Objective, Planner, Reach, Scenario, Sweep, Trend, Tuning};

use super::{assert_says, bench, run, small};
use crate::support::load;

#[test]
fn a_sweep_has_the_true_difference_in_every_ending_and_measure() {
    let sweep = Sweep::new(&bench(1), &["aim=0.8".parse().unwrap()]).unwrap();
    let point = sweep.runs(40_000).run().unwrap().points.remove(0);
    let truths = [0.39, 0.39, 0.0, 0.39, -0.18, -0.21, 0.0, 0.6, 0.21];
    assert_eq!(point.differences.iter().count(), truths.len());
    for ((name, difference), truth) in point.differences.iter().zip(truths) {
        assert!((difference.share - truth).abs() < 0.015, "{name}");
    }
    assert_eq!(point.differences["win"], point.difference);
}

#[test]
fn a_sweep_shows_its_objective_first_and_every_change() {
    let line = "sweep archery.toml --vary skill+=-1..1 --objective measures.misses --runs 99";
    let text = run(line).success();
    assert_says(&text, "skill  misses");
    assert_says(&text, "The change in each");
    let csv = run(&format!("{line} --csv")).success();
    assert_says(&csv, "differences.outcomes.one-hit.low");
    let swept = run(&format!("{line} --json")).json();
    assert_eq!(swept["objective"], "measures.misses");
    assert_eq!(swept["points"][0]["settings"]["skill"], 19);
}

#[test]
fn a_share_or_a_mean_can_be_tuned() {
    for (objective, target, aim) in [
        ("measures.any_hit", 0.51, 0.3),
        ("measures.misses", -0.6, 0.7),
    ] {
        let bench = bench(1).objective(Objective::new(objective));
        let tuning = Tuning::new(&bench, &"aim=0..1".parse().unwrap(), target).unwrap();
        let tuned = tuning.runs(40_000).run().unwrap();
        assert_eq!(
            (tuned.reach, tuned.trend),
            (Some(Reach::Met), Some(Trend::Rising))
        );
        assert!((tuned.nearest.setting.value().parse::<f64>().unwrap() - aim).abs() < 0.01);
        assert!((tuned.nearest.reading.mean - target).abs() < 0.02);
    }
    let line = "tune archery.toml --vary aim=0..1 --runs 900 --objective measures.misses";
    assert_says(
        &run(&format!("{line} --target 3")).success(),
        "A mean of 3 is out of reach",
    );
}

#[test]
fn a_plan_gets_the_most_or_the_least_of_a_number() {
    // A scout is paid ten times the turn that it comes in, give or take a die.
    let file = small(
        "creatures.scout = { glyph = 's', turn = [{ if = 'paid == 0', do = 'paid = 10 * turn + 1d20' }] }
        counters.paid = 0\nmeasures.paid = 'paid'
        reinforcements = [{ kind = 'scout', most = 1, at = 'floor', turns = '2..6' }]",
    );
    let scenario = Scenario::new(&load(&file, &[])).with_max_turns(Some(8));
    let [most, least] = [false, true].map(|is_minimised| {
        let objective = Objective::new("measures.paid").minimised(is_minimised);
        Planner::new(&scenario, 1)
            .objective(objective)
            .effort(4000)
            .run()
            .unwrap()
    });
    assert_eq!(
        [&most, &least].map(|plan| plan.scenario.orders()[0].turn),
        [6, 2]
    );
    assert!(most.ties.is_empty() && most.differences["measures.paid"].low > 65.0);
    assert_eq!((most.rescue_run, least.rescue_run), (Some(0), None));
}

#[test]
fn the_ninjas_can_be_planned_to_slay_the_dragon() {
    let flags = "--count 2 --objective measures.dragon_slain --effort 150000 --seed 1 --json";
    let plan = run(&format!("plan dragons-hollow {flags}")).json();
    assert_eq!(plan["objective_without"]["mean"], 0.0);
    assert!(
        plan["measures"]["dragon_slain"]["mean"].as_f64() > Some(0.9),
        "{}",
        plan["orders"]
    );
}

#[test]
fn an_unknown_objective_is_refused_with_the_choices() {
    for command in [
        "sweep --vary spawn_chance=0,1",
        "tune --vary spawn_chance=0,1 --target 1",
        "plan",
    ] {
        let refusal = run(&format!("{command} dragons-hollow --objective gold")).refusal();
        assert_says(&refusal, "measures.dragon_slain");
    }
    let bench = bench(1).objective(Objective::new("gold"));
    let refusal = Sweep::new(&bench, &["aim=1".parse().unwrap()]).unwrap_err();
    assert_says(&refusal.to_string(), "measures.misses");
}
