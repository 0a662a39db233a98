//! A row for each run of a simulation.

use std::io::{self, Write};

use super::{stays_text, write_rows};
use crate::game::Ending;
use crate::odds::sums::Unit;
use crate::present::figures::verdict_word;
use crate::{Quest, RunResult};

/// Writes a row of CSV for each run, after a row of headings.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use gridquest::present::RunCsv;
/// use gridquest::{QuestFile, Scenario, Simulation};
///
/// let quest = QuestFile::bundled("starter")?.load()?;
/// let mut bytes = Vec::new();
/// let mut csv = RunCsv::new(&mut bytes, &quest, 1);
/// Simulation::new(&Scenario::new(&quest), 1).runs(10).run_with(|runs| match csv.add(runs) {
///     Ok(()) => ControlFlow::Continue(()),
///     Err(_) => ControlFlow::Break(()),
/// })?;
/// assert!(bytes.starts_with(b"run,outcome,result,turns,reward,"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct RunCsv<W> {
    out: W,
    quest: Quest,
    seed: u64,
    has_headings: bool,
}

impl<W: Write> RunCsv<W> {
    /// For runs of this quest and seed. It writes nothing until some are added.
    pub fn new(out: W, quest: &Quest, seed: u64) -> Self {
        Self {
            out,
            quest: quest.clone(),
            seed,
            has_headings: false,
        }
    }

    /// Writes a row for each, and flushes them.
    pub fn add(&mut self, runs: &[RunResult]) -> io::Result<()> {
        let (rules, seed) = (&self.quest.rules, self.seed);
        let headings = (!std::mem::replace(&mut self.has_headings, true)).then(|| {
            let fixed = ["run", "outcome", "result", "turns", "reward"].map(String::from);
            let measures = rules.measures.iter();
            let measures = measures.map(|measure| format!("measures.{}", measure.name));
            Vec::from_iter(fixed.into_iter().chain(measures).chain(["seed".into()]))
        });
        let rows = runs.iter().map(|result| {
            let ending = Ending::new(rules, result.outcome);
            let mark = if stays_text(ending.name) { "" } else { "'" };
            let reward = Unit::Billionth.value(Unit::Billionth.count(result.reward));
            let mut row = vec![
                result.run.to_string(),
                format!("{mark}{}", ending.name),
                verdict_word(ending.verdict).into(),
                result.turns.to_string(),
                reward.to_string(),
            ];
            row.extend(result.measures.iter().map(i32::to_string));
            row.push(seed.to_string());
            row
        });
        write_rows(&mut self.out, headings.into_iter().chain(rows))
    }
}
