//! Does the solver agree with a model checker, and beat it?

use std::env;
use std::process::Command;

use anyhow::{Result, ensure};

use super::Section;
use crate::report::{self, Target};
use crate::solving::{self, by_gridquest};

pub const SECTION: Section = Section {
    name: "storm",
    about: "one pursuit, as a quest and as a PRISM model for Storm",
    run,
};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/storm");

fn python() -> Command {
    Command::new(env::var_os("PYTHON").unwrap_or("python3".into()))
}

fn run() -> Result<()> {
    let import = python().args(["-c", "import stormpy"]).output();
    if !import.is_ok_and(|import| import.status.success()) {
        report::note(
            "Storm is not installed: `pip install stormpy`, or set PYTHON to a Python that has it",
        );
        return Ok(());
    }
    let mut command = python();
    command
        .current_dir(FOLDER)
        .args(["check.py", "pursuit.prism"]);
    let theirs = solving::run(command)?;
    let ours = by_gridquest(&[&format!("{FOLDER}/pursuit.toml"), "1e-6", "600", "none"])?;
    for (name, solved) in [("Storm", &theirs), ("gridquest", &ours)] {
        let (lower, upper, states) = (solved.lower, solved.upper, solved.states);
        report::note(&format!(
            "{name}: {lower:.8} to {upper:.8}, from {states} states"
        ));
        report::figure("  time", solved.seconds, "s");
        solved
            .megabytes
            .inspect(|&peak| report::figure("  peak memory", peak, "MB"));
    }
    let overlap = ours.lower <= theirs.upper && theirs.lower <= ours.upper;
    ensure!(
        overlap && ours.upper - ours.lower <= 1e-6,
        "the answers differ"
    );
    report::judged(
        "gridquest / Storm, time",
        ours.seconds / theirs.seconds,
        "times",
        Target::AtMost(1.0),
    );
    if let Some((ours, theirs)) = ours.megabytes.zip(theirs.megabytes) {
        report::judged(
            "gridquest / Storm, memory",
            ours / theirs,
            "times",
            Target::AtMost(1.0),
        );
    }
    Ok(())
}
