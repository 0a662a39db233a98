//! How soon does the solver reach the known answers, and in how much memory?

use anyhow::{Result, ensure};

use super::Section;
use crate::report::{self, Target};
use crate::solving::by_gridquest;

pub const SECTION: Section = Section {
    name: "solver",
    about: "known answers, from file to answer, on every core",
    run,
};

const BIG_LAKE: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/benches/speed/quests/big-lake.toml"
);
const FRAIL: [&str; 2] = ["frodo.health=1", "gollum.health=1"];
/// The last digit of the roughest answer.
const SLACK: f64 = 5e-7;
const MOST_MEGABYTES: f64 = 2000.0;

fn run() -> Result<()> {
    for (label, quest, settings, gap, within, answer, seconds) in [
        (
            "frozen-lake",
            "frozen-lake",
            &[][..],
            "1e-6",
            "none",
            14.0 / 17.0,
            0.1,
        ),
        (
            "  within 100",
            "frozen-lake",
            &[],
            "1e-6",
            "100",
            0.744_190_287_8,
            0.1,
        ),
        ("the 8 by 8 lake", BIG_LAKE, &[], "1e-6", "none", 1.0, 0.5),
        (
            "  within 200",
            BIG_LAKE,
            &[],
            "1e-6",
            "200",
            0.913_220_150_2,
            0.5,
        ),
        (
            "the Hollow, no fighters",
            "dragons-hollow",
            &["spawn_chance=0"],
            "1e-6",
            "none",
            0.840_010,
            1.0,
        ),
        (
            "Middle Earth at health 1",
            "middle-earth",
            &FRAIL,
            "1e-4",
            "none",
            0.986_116,
            90.0,
        ),
        (
            "  within 30",
            "middle-earth",
            &FRAIL,
            "1e-6",
            "30",
            0.517_778_119,
            40.0,
        ),
    ] {
        let solved = by_gridquest(&[&[quest, gap, "600", within], settings].concat())?;
        let (lower, upper) = (solved.lower, solved.upper);
        let is_right =
            lower - SLACK <= answer && answer <= upper + SLACK && upper - lower <= gap.parse()?;
        ensure!(
            is_right,
            "{label}: {lower} to {upper} does not pin {answer}"
        );
        report::judged(label, solved.seconds, "s", Target::AtMost(seconds));
        if let Some(megabytes) = solved.megabytes.filter(|_| settings == FRAIL) {
            report::judged(
                "    peak memory",
                megabytes,
                "MB",
                Target::AtMost(MOST_MEGABYTES),
            );
        }
    }
    let solved = by_gridquest(&["middle-earth", "1e-6", "60", "none"])?;
    let doubt = 100.0 * (1.0 - solved.lower);
    report::judged(
        "Middle Earth after 60 s: not yet won",
        doubt,
        "%",
        Target::AtMost(2.0),
    );
    if let Some(megabytes) = solved.megabytes {
        report::judged(
            "    peak memory",
            megabytes,
            "MB",
            Target::AtMost(MOST_MEGABYTES),
        );
    }
    Ok(())
}
