//! Work that is stopped gives what it has.

use std::io::{BufRead, BufReader};
use std::ops::ControlFlow;
use std::process::Stdio;
use std::thread;

use gridquest::{Progress, Sweep, Tuning};

use super::{bench, command};
use crate::support::Ran;

#[test]
fn a_stopped_sweep_keeps_its_finished_points() {
    let progress = Progress::default();
    let sweep = Sweep::new(
        &bench(1).progress(&progress),
        &["aim=0..1".parse().unwrap()],
    );
    let swept = sweep.unwrap().runs(100).run_with(|point| {
        if point.settings[0].value() == "0.2" {
            progress.stop();
        }
        ControlFlow::Continue(())
    });
    let swept = swept.unwrap();
    assert_eq!((swept.partial, swept.points.len()), (true, 3));
    assert_eq!((progress.done(), progress.expected()), (400, 1200));
}

#[test]
fn a_stopped_tuning_gives_the_nearest_so_far() {
    let progress = Progress::default();
    let tuning = Tuning::new(
        &bench(1).progress(&progress),
        &"aim=0..1".parse().unwrap(),
        0.5,
    );
    let tuning = tuning.unwrap().runs(4_000_000);
    let tuned = thread::scope(|scope| {
        let work = scope.spawn(|| tuning.run());
        while progress.done() < 600_000 && !work.is_finished() {
            thread::yield_now();
        }
        progress.stop();
        work.join().unwrap().unwrap()
    });
    assert_eq!((tuned.partial, tuned.reach), (true, None));
    assert!(tuned.nearest.chance.count > 0 && tuned.trials.contains(&tuned.nearest));

    let unstarted = tuning.run().unwrap();
    assert_eq!((unstarted.partial, unstarted.games), (true, 0));
}

#[test]
fn rows_come_as_they_finish_and_stop_when_the_reader_leaves() {
    // A fault waits at the far end, for a sweep that plays on or holds its rows back.
    let varied = "--vary divisor=1,0 --vary aim=0..1:0.05";
    let (mut command, _folder) = command(&format!("sweep archery.toml {varied} --csv"));
    let piped = command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    let second = BufReader::new(child.stdout.take().unwrap()).lines().nth(1);
    assert!(second.unwrap().unwrap().starts_with("1,0,"));
    let ran = Ran::from(child.wait_with_output().unwrap());
    let warnings = super::run("check archery.toml").stderr;
    assert_eq!((ran.status, ran.stderr), (Some(0), warnings));
}
