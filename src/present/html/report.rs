//! Chooses the page for a report's result.

use super::page::Page;
use super::{comparison, plan, sensitivity, simulation, solution, sweep};
use crate::QuestFile;
use crate::present::report::{Report, Subject};

impl Report<'_> {
    /// One HTML page, which needs no network and no script. For a tuning, which has no charts, it
    /// holds the text.
    ///
    /// ```
    /// use gridquest::present::Report;
    /// use gridquest::{QuestFile, Sweep, Workbench};
    ///
    /// let bench = Workbench::new(&QuestFile::bundled("starter")?, 1);
    /// let swept = Sweep::new(&bench, &["hero.health=5,10".parse()?])?.runs(100).run()?;
    /// assert!(Report::from(&swept).html().contains("<svg"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn html(&self) -> String {
        let mut page = match self.subject {
            Subject::Odds(odds) => simulation::page(odds, self),
            Subject::Plan(plan) => plan::page(plan, self),
            Subject::Sweep(swept) => sweep::page(swept),
            Subject::Tuned(tuned) => self.as_text("Tuning", &tuned.basis.title, &tuned.basis.about),
            Subject::Comparison(compared) => comparison::page(compared),
            Subject::Sensitivity(found) => sensitivity::page(found),
            Subject::Solution(solver, found) => solution::page(solver, found, self.answer),
        };
        page.hold(self.files());
        page.made_by.clone_from(&self.made_by);
        page.to_string()
    }

    /// The quests that the result is about.
    fn files(&self) -> Vec<&QuestFile> {
        match self.subject {
            Subject::Odds(odds) => vec![&odds.basis.file],
            Subject::Plan(plan) => vec![&plan.with.basis.file],
            Subject::Sweep(swept) => vec![&swept.baseline.basis.file],
            Subject::Tuned(tuned) => vec![&tuned.basis.file],
            Subject::Comparison(compared) => {
                Vec::from_iter(compared.variants.iter().map(|it| &it.odds.basis.file))
            }
            Subject::Sensitivity(found) => vec![&found.baseline.basis.file],
            Subject::Solution(solver, _) => vec![&solver.scenario.quest().file],
        }
    }

    fn as_text(&self, topic: &'static str, title: &str, about: &str) -> Page {
        let mut page = Page::titled(topic, title, about);
        page.preformatted(self);
        page
    }
}
