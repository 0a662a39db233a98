//! A sweep and a tuning heed a stop while they load. Loads are counted, and never timed.

use std::num::NonZero;

use super::{Sweep, Tuning, Variation, Workbench};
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
