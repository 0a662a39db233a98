//! How fast is each bundled quest?

use anyhow::Result;
use gridquest::{Player, QuestFile};

use super::Section;
use crate::quests;
use crate::report::{self, Target};
use crate::timing::{Workload, best_rates};

pub const SECTION: Section = Section {
    name: "bundled",
    about: "each quest with its default player, on one thread",
    run,
};

const UNIT: &str = "million turns/s";

fn run() -> Result<()> {
    let mut at_random = Workload::new(quests::bundled("middle-earth")?);
    at_random.player = Player::Random;
    let mut trials = vec![at_random.counting_turns()];
    for name in QuestFile::bundled_names() {
        trials.push(Workload::new(quests::bundled(name)?).counting_turns());
    }
    let rates = best_rates(&mut trials)?;
    for (name, rate) in QuestFile::bundled_names().zip(&rates[1..]) {
        report::figure(name, rate / 1e6, UNIT);
    }
    let label = "middle-earth, random player";
    report::judged(label, rates[0] / 1e6, UNIT, Target::AtLeast(10.0));
    Ok(())
}
