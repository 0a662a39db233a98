//! Peak memory. A process's peak never falls, so each figure comes from a fresh one.

use std::process::Command;
use std::{env, fs};

use anyhow::{Result, ensure};
use gridquest::Simulation;

use crate::quests;

/// Makes the benchmark's program run [`probe`] and nothing else.
pub const PROBE_FLAG: &str = "--probe-memory";

/// The peak for so many games of Dragon's Hollow on every core, if this system reports it.
pub fn peak_megabytes(runs: u64) -> Result<Option<f64>> {
    let mut command = Command::new(env::current_exe()?);
    let output = command.args([PROBE_FLAG, &runs.to_string()]).output()?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "the probe failed: {errors}");
    Ok(peak_in(&String::from_utf8(output.stdout)?))
}

/// Plays the games, and prints the status of this process.
pub fn probe(runs: u64) -> Result<()> {
    Simulation::new(&quests::hollow()?, 0).runs(runs).run()?;
    print!("{}", status());
    Ok(())
}

/// What the system knows of this process, if it tells.
pub fn status() -> String {
    fs::read_to_string("/proc/self/status").unwrap_or_default()
}

/// The peak in a process's status, in megabytes.
pub fn peak_in(status: &str) -> Option<f64> {
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kibibytes: f64 = peak.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024.0 / 1e6)
}
