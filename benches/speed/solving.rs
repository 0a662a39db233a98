//! Solves a model in a fresh process, to time it from file to answer and to find its peak memory.

use std::env;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use gridquest::{QuestFile, Scenario, Setting, Solver};

use crate::memory;
use crate::timing::timed;

/// Makes the benchmark's program run [`probe`] and nothing else.
pub const PROBE_FLAG: &str = "--probe-solver";

/// What one process found, and what that took.
pub struct Solved {
    pub lower: f64,
    pub upper: f64,
    pub states: f64,
    pub seconds: f64,
    pub megabytes: Option<f64>,
}

/// Runs a command that prints a line of two bounds and its states, and then its own status.
pub fn run(mut command: Command) -> Result<Solved> {
    let (output, time) = timed(|| command.output());
    let output = output?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{command:?} failed: {errors}");
    let text = String::from_utf8(output.stdout)?;
    let numbers: Result<Vec<f64>, _> = text.split_whitespace().take(3).map(str::parse).collect();
    let Ok(&[lower, upper, states]) = numbers.as_deref() else {
        bail!("{command:?} should print three numbers first, not: {text}");
    };
    let (seconds, megabytes) = (time.as_secs_f64(), memory::peak_in(&text));
    Ok(Solved {
        lower,
        upper,
        states,
        seconds,
        megabytes,
    })
}

/// `task` is a quest, a gap, seconds, a deadline or `none`, and then any settings.
pub fn by_gridquest(task: &[&str]) -> Result<Solved> {
    let mut command = Command::new(env::current_exe()?);
    command.arg(PROBE_FLAG).args(task);
    run(command)
}

/// Does the task of [`by_gridquest`], and prints what [`run`] reads.
pub fn probe(task: &[String]) -> Result<()> {
    let [quest, gap, seconds, within, settings @ ..] = task else {
        bail!("the task is too short: {task:?}");
    };
    let settings: Vec<Setting> = settings
        .iter()
        .map(|text| text.parse())
        .collect::<Result<_, _>>()?;
    let file = QuestFile::bundled(quest).or_else(|_| QuestFile::read(quest))?;
    let solver = Solver::new(&Scenario::new(&file.load_with(&settings)?))
        .gap(gap.parse()?)
        .time_limit(Duration::from_secs(seconds.parse()?));
    let solution = within
        .parse()
        .into_iter()
        .fold(solver, Solver::within)
        .run()?;
    println!("{} {} {}", solution.lower, solution.upper, solution.states);
    print!("{}", memory::status());
    Ok(())
}
