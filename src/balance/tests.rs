//! Work on a bench heeds a stop while it loads, and needs no memory for each run. Loads are counted,
//! and never timed.

use std::num::NonZero;

use super::{Sensitivity, Sweep, Tuning, Variation, Workbench};
use crate::odds::Progress;
use crate::odds::audit::{Audit, Work};
use crate::quest::QuestFile;

fn bench(loading: &Progress) -> Workbench {
    let bench = Workbench::new(&QuestFile::bundled("dragons-hollow").unwrap(), 1);
    let bench = bench.threads(NonZero::<usize>::MIN);
    bench.loading_progress(loading)
}

fn variation() -> Variation {
    "spawn_chance=0..1:0.05".parse().unwrap()
}

#[test]
fn a_sweep_counts_the_points_that_it_loads() {
    let loading = Progress::default();
    assert!(Sweep::new(&bench(&loading), &[variation()]).is_ok());
    assert_eq!((loading.done(), loading.expected()), (21, 21));
}

#[test]
fn a_stopped_sweep_loads_no_more() {
    // These come among the points, the samples, and the games.
    for check in [5, 30, 2_000] {
        let (swept, audit) = Audit::of(Some(check), || {
            let sweep = Sweep::new(&bench(&Progress::default()), &[variation()]);
            sweep.unwrap().run().unwrap()
        });
        let loads = audit.counts(Work::Load);
        assert!(swept.partial && swept.points.is_empty());
        assert_eq!((loads.late, loads.most_between_checks), (0, 1));
    }
}

#[test]
fn a_stopped_tuning_loads_no_more() {
    for check in [5, 30, 2_000] {
        let (tuned, audit) = Audit::of(Some(check), || {
            let tuning = Tuning::new(&bench(&Progress::default()), &variation(), 0.5);
            tuning
                .unwrap()
                .ending("out-of-turns")
                .unwrap()
                .run()
                .unwrap()
        });
        let loads = audit.counts(Work::Load);
        assert!(tuned.partial);
        assert_eq!((loads.late, loads.most_between_checks), (0, 1));
    }
}

#[test]
fn a_stopped_sensitivity_plays_every_nudge_alike_or_only_the_first() {
    let sensitivity = || {
        let names = ["spawn_chance", "timmy.health"];
        Sensitivity::new(&bench(&Progress::default()), &names, 0.1).unwrap()
    };
    let mut sizes = Vec::new();
    for check in [100, 700, 1_500, 3_000] {
        let (mut found, audit) = Audit::of(Some(check), || sensitivity().runs(9000).run().unwrap());
        assert!(found.partial && audit.counts(Work::Load).late == 0);
        sizes.push((found.baseline.runs, found.effects.len()));
        if found.effects.len() == 4 {
            (found.partial, found.baseline.partial) = (false, false);
            assert_eq!(
                found,
                sensitivity().runs(found.baseline.runs).run().unwrap()
            );
        }
    }
    assert_eq!(sizes[1..], [(200, 2), (200, 4), (400, 4)]);
}

/// These tests remember only about 170 runs of a baseline, and so play the rest again.
#[test]
fn a_baseline_that_is_played_again_gives_the_same_differences() {
    let variation = "spawn_chance=0.3".parse().unwrap();
    let sweep = Sweep::new(&bench(&Progress::default()), &[variation]).unwrap();
    let remembered = Vec::from_iter((0..7).map(|i| sweep.shard(100 * i..100 * (i + 1)).unwrap()));
    let whole = sweep.clone().runs(700).run().unwrap();
    assert!(whole.points[0].differences["turns"].gained > 100);
    assert_eq!(sweep.merge(&remembered).unwrap(), whole);
}
