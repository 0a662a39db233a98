//! Work that is done in slices equals the same work done at once.

use std::fmt::Debug;
use std::num::NonZero;

use gridquest::{
    Comparison, Planner, Player, Progress, QuestFile, Scenario, Sensitivity, Simulation, Solver,
    Surveyor, Sweep, Task, Tuning, Workbench,
};
use proptest::prelude::*;

use crate::support::{RandomQuest, Size, bundled, quest, seeded};

fn named(name: &str) -> Scenario {
    Scenario::new(&bundled(name, &[]))
}

fn bench(name: &str, seed: u64) -> Workbench {
    Workbench::new(&QuestFile::bundled(name).unwrap(), seed)
}

/// The steps of successive slices, from none to many, and the threads that play them.
fn slicing() -> impl Strategy<Value = (Vec<u64>, NonZero<usize>)> {
    let steps = (0..22_u32).prop_map(|power| (1 << power) - 1);
    let threads = (1..3_usize).prop_map(|threads| NonZero::new(threads).unwrap());
    (prop::collection::vec(steps, 1..5), threads)
}

/// The final result, after slices of these sizes in turn. `check` sees each result so far.
fn sliced<T: Clone, E: Clone + Debug>(
    mut task: Task<T, E>,
    steps: &[u64],
    mut check: impl FnMut(&T),
) -> T {
    for &steps in steps.iter().cycle() {
        task.advance(steps).unwrap();
        if task.is_finished() {
            break;
        }
        task.result().into_iter().for_each(&mut check);
    }
    task.result().unwrap().clone()
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_sliced_simulation_or_survey_equals_the_whole(
        random in RandomQuest::any(Size::Small), seed: u64, (steps, threads) in slicing(),
    ) {
        let simulation = Simulation::new(&random.scenario(), seed);
        for whole in [simulation.clone().runs(150), simulation.precision(0.05)] {
            let task = whole.clone().threads(threads).start();
            let odds = sliced(task, &steps, |so_far| assert!(so_far.partial));
            prop_assert_eq!(odds, whole.run().unwrap());
        }
        let surveyor = Surveyor::new(&random.scenario(), seed).at_most(150);
        let task = surveyor.clone().threads(threads).start();
        let findings = sliced(task, &steps, |so_far| assert!(so_far.partial));
        prop_assert_eq!(findings, surveyor.run().unwrap());
    }

    #[test]
    fn a_sliced_sweep_equals_the_whole(seed: u64, is_best: bool, (steps, threads) in slicing()) {
        let bench = bench("starter", seed).threads(threads);
        let bench = if is_best { bench.best_player(Some(12), 1000) } else { bench };
        let sweep = Sweep::new(&bench, &["hero.health=2,8".parse().unwrap()]).unwrap().runs(200);
        let whole = sweep.run().unwrap();
        let swept = sliced(sweep.start(), &steps, |so_far| {
            assert!(so_far.partial && whole.points.starts_with(&so_far.points));
        });
        prop_assert_eq!(swept, whole);
    }

    #[test]
    fn a_sliced_comparison_or_sensitivity_equals_the_whole(seed: u64, (steps, threads) in slicing()) {
        let bench = bench("starter", seed).threads(threads);
        let others = [bench.clone().player(Player::Random), bench.clone().best_player(Some(12), 1000)];
        let comparison = Comparison::new(&[&[bench.clone()][..], &others].concat()).unwrap().runs(500);
        let compared = sliced(comparison.start(), &steps, |so_far| {
            let runs = so_far.variants[0].odds.runs;
            assert!(so_far.partial && so_far.variants.iter().all(|it| it.odds.runs == runs));
        });
        prop_assert_eq!(compared, comparison.run().unwrap());

        let sensitivity = Sensitivity::new(&bench, &[], 0.1).unwrap().runs(500);
        let found = sliced(sensitivity.start(), &steps, |so_far| assert!(so_far.partial));
        prop_assert_eq!(found, sensitivity.run().unwrap());
    }

    #[test]
    fn a_sliced_tuning_equals_the_whole(seed: u64, (steps, threads) in slicing()) {
        let bench = bench("dragons-hollow", seed).threads(threads);
        let tuning = Tuning::new(&bench, &"spawn_chance=0..1".parse().unwrap(), 0.5);
        let tuning = tuning.unwrap().runs(600);
        let tuned = sliced(tuning.start(), &steps, |so_far| {
            assert!(so_far.partial && so_far.trials.contains(&so_far.nearest));
        });
        prop_assert_eq!(tuned, tuning.run().unwrap());
    }

    #[test]
    fn a_sliced_plan_equals_the_whole(seed: u64, count in 1..4_usize, (steps, threads) in slicing()) {
        let planner = Planner::new(&named("dragons-hollow"), seed).count(count).effort(12_000);
        let plan = sliced(planner.clone().threads(threads).start(), &steps, |so_far| {
            assert!(so_far.partial && so_far.scenario.orders().len() == count);
        });
        let [ours, whole] = [plan, planner.run().unwrap()].map(|plan| {
            let search = (plan.scenario.orders(), plan.ties, plan.plans_tried, plan.games);
            (search, plan.with, plan.without, plan.gain, plan.rescue_run, plan.partial)
        });
        prop_assert_eq!(ours, whole);
    }

    #[test]
    fn a_sliced_solving_equals_the_whole(
        name in prop::sample::select(&["frozen-lake", "starter", "middle-earth"][..]),
        within in prop::option::of(5..40_u32),
        (steps, threads) in slicing(),
    ) {
        let solver = Solver::new(&named(name)).states(4000);
        let solver = within.into_iter().fold(solver, Solver::within);
        let whole = solver.run().unwrap();
        let solution = sliced(solver.threads(threads).start(), &steps, |so_far| {
            assert!(so_far.stop.is_none() && so_far.lower <= whole.upper && whole.lower <= so_far.upper);
        });
        prop_assert_eq!(solution, whole);
    }
}

#[test]
fn the_odds_so_far_are_those_of_the_first_runs() {
    let simulation = Simulation::new(&named("dragons-hollow"), 1).threads(NonZero::new(3).unwrap());
    let (mut task, mut runs) = (simulation.clone().runs(u64::MAX).start(), 0);
    for _ in 0..5 {
        task.advance(100_000).unwrap();
        let mut so_far = task.result().unwrap().clone();
        assert!(so_far.partial && so_far.runs > runs);
        (runs, so_far.partial) = (so_far.runs, false);
        assert_eq!(so_far, simulation.clone().runs(runs).run().unwrap());
    }
}

/// The most that any of the first slices of one step adds to `progress`.
fn largest_slice<T, E: Clone + Debug>(start: impl FnOnce(&Progress) -> Task<T, E>) -> u64 {
    let progress = Progress::default();
    let mut task = start(&progress);
    let slice = |_| {
        let before = progress.done();
        task.advance(1).unwrap();
        progress.done() - before
    };
    (0..600).map(slice).max().unwrap()
}

#[test]
fn the_least_slice_is_one_piece_of_work() {
    let (hollow, one) = (named("dragons-hollow"), NonZero::<usize>::MIN);
    let bench = |progress: &Progress| bench("dragons-hollow", 1).threads(one).progress(progress);
    let varied = || "spawn_chance=0..1".parse().unwrap();
    let games = [
        largest_slice(|p| Simulation::new(&hollow, 1).threads(one).progress(p).start()),
        largest_slice(|p| Surveyor::new(&hollow, 1).threads(one).progress(p).start()),
        largest_slice(|p| Sweep::new(&bench(p), &[varied()]).unwrap().start()),
        largest_slice(|p| {
            Tuning::new(&bench(p), &varied(), 0.5)
                .unwrap()
                .runs(9000)
                .start()
        }),
        largest_slice(|p| Planner::new(&hollow, 1).threads(one).progress(p).start()),
    ];
    assert_eq!(games, [1, 1, 1, 1, 64]);

    // A round of the solver is many slices.
    let mut task = Solver::new(&named("middle-earth")).threads(one).start();
    (0..10).for_each(|_| task.advance(1).unwrap());
    assert_eq!(task.result().unwrap().states, 0);
}

#[test]
fn a_task_keeps_its_error() {
    let faulty = quest(
        r#"
        format = 1
        title = "Faulty"
        map.rows = "@"
        counters.ratio = 0
        creatures.clerk = { glyph = "@", turn = "ratio = 1 / (1d6 - 1)" }
        endings = [{ name = "done", result = "win", if = "ratio == 1" }]
        "#,
    );
    let simulation = Simulation::new(&Scenario::new(&faulty), 1);
    let (mut task, fault) = (simulation.start(), simulation.run().unwrap_err());
    assert_eq!(task.advance(u64::MAX), Err(fault.clone()));
    assert_eq!(task.advance(1), Err(fault));
    assert!(task.is_finished());
}

#[test]
fn a_task_can_change_threads_and_be_stopped_between_slices() {
    let progress = Progress::default();
    let planner = Planner::new(&named("dragons-hollow"), 1).progress(&progress);
    let mut task = planner.count(2).start();
    task.advance(5_000_000).unwrap();
    progress.stop();
    let plan = std::thread::spawn(move || sliced(task, &[1000], |_| {}));
    let plan = plan.join().unwrap();
    assert!(plan.partial && plan.games > 0 && plan.scenario.orders().len() == 2);
}
