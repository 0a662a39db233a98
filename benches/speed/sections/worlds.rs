//! How soon are the textbook worlds solved?

use std::time::Duration;

use anyhow::{Result, ensure};
use gridquest::{Objective, QuestFile, Scenario, Setting, Solver, Stop};

use super::Section;
use crate::report::{self, Target};
use crate::timing::timed;

pub const SECTION: Section = Section {
    name: "worlds",
    about: "the best reward in textbook worlds, from file to answer, on every core",
    run,
};

/// The tests check the answers to these.
const WORLDS: [(&str, &[&str]); 8] = [
    ("frozen-lake", &[]),
    ("cliff-walking", &[]),
    ("cliff-walking", &["slippery=true"]),
    ("taxi", &[]),
    ("taxi", &["skid=0.2"]),
    ("windy", &[]),
    ("windy-gusts", &[]),
    ("four-by-three", &[]),
];
const PIG_TO_100: f64 = 0.530_592_725;

fn run() -> Result<()> {
    for (name, settings) in WORLDS {
        let mut slowest = Duration::ZERO;
        for discount in [1.0, 0.99] {
            let (solution, time) = timed(|| {
                let scenario = world(name, settings)?.with_discount(discount)?;
                anyhow::Ok(
                    Solver::new(&scenario)
                        .objective(Objective::new("reward"))
                        .run()?,
                )
            });
            ensure!(solution?.stop == Some(Stop::Gap), "{name} is not solved");
            slowest = slowest.max(time);
        }
        let label = [&[name], settings].concat().join(" ");
        report::judged(&label, slowest.as_secs_f64(), "s", Target::AtMost(1.0));
    }
    let (pig, time) = timed(|| anyhow::Ok(Solver::new(&world("pig", &[])?).run()?));
    let pig = pig?;
    ensure!(
        pig.stop == Some(Stop::Gap) && (pig.lower - PIG_TO_100).abs() < 1e-6,
        "{pig:?} does not pin {PIG_TO_100}"
    );
    report::judged("pig, to 100", time.as_secs_f64(), "s", Target::AtMost(60.0));
    Ok(())
}

/// A bundled quest, or else one of the tests' own.
fn world(name: &str, settings: &[&str]) -> Result<Scenario> {
    let path = format!("{}/tests/it/worlds/{name}.toml", env!("CARGO_MANIFEST_DIR"));
    let file = QuestFile::bundled(name).or_else(|_| QuestFile::read(path))?;
    let settings: Result<Vec<Setting>, _> = settings.iter().map(|text| text.parse()).collect();
    Ok(Scenario::new(&file.load_with(&settings?)?))
}
