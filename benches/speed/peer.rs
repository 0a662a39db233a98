//! The krABMaga model in benches/peer, which is a program of its own.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

/// Where `make bench` builds it.
pub fn path() -> PathBuf {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/peer/release/examples");
    folder.join(format!("hollow-peer{}", std::env::consts::EXE_SUFFIX))
}

/// The count of each ending, and the time by the peer's own clock, which leaves out its start.
pub fn play(runs: u64, seed: u64) -> Result<([u64; 3], Duration)> {
    let arguments = [runs, seed].map(|number| number.to_string());
    let output = Command::new(path()).args(arguments).output()?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "the peer failed: {errors}");
    let line = String::from_utf8(output.stdout)?;
    let numbers: Result<Vec<u64>, _> = line.split_whitespace().map(str::parse).collect();
    let Ok(&[timmy, harold, lost, nanos]) = numbers.as_deref() else {
        bail!("the peer should print four numbers, not: {line}");
    };
    Ok(([timmy, harold, lost], Duration::from_nanos(nanos)))
}
