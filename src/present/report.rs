//! A result, with whatever else is to be shown beside it.

use super::command_line::CommandLine;
use crate::odds::Basis;
use crate::{
    Answer, ComparisonOdds, Findings, Objective, Odds, Plan, Prospects, Quest, SettingEffects,
    Solution, Solver, SweepOdds, Tuned,
};

/// A result, ready to show. It displays as the command's text, serialises as its `--json`, and
/// gives the page of its `--report`.
///
/// Make one with [`From`] from [`Odds`], a [`Plan`], [`SweepOdds`], [`Tuned`], [`ComparisonOdds`]
/// or [`SettingEffects`], or with [`Report::solution`]. Those results also serialise by themselves, to the same JSON.
///
/// ```
/// use gridquest::present::Report;
/// use gridquest::{QuestFile, Sweep, Workbench};
///
/// let bench = Workbench::new(&QuestFile::bundled("starter")?, 1);
/// let swept = Sweep::new(&bench, &["hero.health=5,10".parse()?])?.runs(100).run()?;
/// let report = Report::from(&swept);
/// assert!(report.to_string().contains("2 points of 100 runs"));
/// assert_eq!(serde_json::to_value(&report)?, serde_json::to_value(&swept)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Report<'a> {
    pub(super) subject: Subject<'a>,
    pub(super) survey: Option<(&'a Quest, &'a Findings)>,
    /// `Some(None)` if they were asked for, but the work was stopped first.
    pub(super) prospects: Option<Option<&'a Prospects>>,
    pub(super) answer: Option<&'a Answer>,
    pub(super) histograms: &'a [Objective],
    play_command: Option<CommandLine>,
    pub(super) made_by: Option<CommandLine>,
}

/// The result that a report is about.
#[derive(Clone, Copy, Debug)]
pub(super) enum Subject<'a> {
    Odds(&'a Odds),
    Plan(&'a Plan),
    Sweep(&'a SweepOdds),
    Tuned(&'a Tuned),
    Comparison(&'a ComparisonOdds),
    Sensitivity(&'a SettingEffects),
    Solution(&'a Solver, &'a Solution),
}

impl<'a> Report<'a> {
    fn new(subject: Subject<'a>) -> Self {
        Self {
            subject,
            survey: None,
            prospects: None,
            answer: None,
            histograms: &[],
            play_command: None,
            made_by: None,
        }
    }

    /// What `solver` found. A [`Solution`] holds only figures, so by itself it serialises without
    /// the `title`, `settings`, `orders` and `within` that this takes from the solver.
    ///
    /// ```
    /// use gridquest::present::Report;
    /// use gridquest::{QuestFile, Scenario, Solver};
    ///
    /// let solver = Solver::new(&Scenario::new(&QuestFile::bundled("frozen-lake")?.load()?));
    /// let solution = solver.run()?;
    /// let report = Report::solution(&solver, &solution);
    /// assert!(report.to_string().contains("At least 0.8235"));
    /// assert_eq!(serde_json::to_value(&report)?["stop"], "gap");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solution(solver: &'a Solver, solution: &'a Solution) -> Self {
        Self::new(Subject::Solution(solver, solution))
    }

    /// Adds the moves and the map of [`Solver::run_with_answer`] to a solution.
    pub fn answer(self, answer: &'a Answer) -> Self {
        let answer = Some(answer);
        Self { answer, ..self }
    }

    /// Adds a survey of the same games to the JSON, and its charts and maps to the page of odds or
    /// of a plan.
    ///
    /// ```
    /// use gridquest::present::Report;
    /// use gridquest::{QuestFile, Scenario, Simulation, Surveyor};
    ///
    /// let quest = QuestFile::bundled("starter")?.load()?;
    /// let scenario = Scenario::new(&quest);
    /// let odds = Simulation::new(&scenario, 1).runs(100).run()?;
    /// let findings = Surveyor::new(&scenario, 1).runs(100).run()?;
    /// assert!(Report::from(&odds).survey(&quest, &findings).html().contains("Causes of death"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn survey(self, quest: &'a Quest, findings: &'a Findings) -> Self {
        let survey = Some((quest, findings));
        Self { survey, ..self }
    }

    /// Adds the gain from one more reinforcement to the JSON and the page of a plan. `None` tells
    /// the reader that the work was stopped before that was measured.
    ///
    /// ```
    /// use gridquest::present::Report;
    /// use gridquest::{Planner, QuestFile, Scenario};
    ///
    /// let scenario = Scenario::new(&QuestFile::bundled("dragons-hollow")?.load()?);
    /// let planner = Planner::new(&scenario, 1).effort(Planner::LEAST_EFFORT);
    /// let plan = planner.run()?;
    /// let prospects = planner.prospects(&plan)?;
    /// assert!(Report::from(&plan).prospects(prospects.as_ref()).html().contains("Gain by turn"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn prospects(self, prospects: Option<&'a Prospects>) -> Self {
        let prospects = Some(prospects);
        Self { prospects, ..self }
    }

    /// Adds to the text of odds a histogram of each of these that is `turns`, `reward` or a measure.
    ///
    /// ```
    /// use gridquest::present::Report;
    /// use gridquest::{Objective, QuestFile, Scenario, Simulation};
    ///
    /// let scenario = Scenario::new(&QuestFile::bundled("starter")?.load()?);
    /// let odds = Simulation::new(&scenario, 7).runs(100).run()?;
    /// let wanted = [Objective::new("turns")];
    /// assert!(Report::from(&odds).histograms(&wanted).to_string().contains("at least"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn histograms(self, histograms: &'a [Objective]) -> Self {
        Self { histograms, ..self }
    }

    /// The command that plays these games, to which a `--seed` and a `--run` are added. By default
    /// it is written from the quest's path, settings, orders, turn limit, players and discount. That
    /// lacks the `--within` and `--states` of a best player.
    ///
    /// ```
    /// use gridquest::present::{CommandLine, Report};
    /// use gridquest::{QuestFile, Scenario, Simulation};
    ///
    /// let scenario = Scenario::new(&QuestFile::bundled("starter")?.load()?);
    /// let odds = Simulation::new(&scenario, 7).runs(100).run()?;
    /// let report = Report::from(&odds).play_command(CommandLine::new("play").path("cave.toml"));
    /// assert!(report.to_string().contains("gridquest play cave.toml --seed 7 --run "));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play_command(self, command: CommandLine) -> Self {
        let play_command = Some(command);
        Self {
            play_command,
            ..self
        }
    }

    /// Ends the page with the command that reproduces it.
    ///
    /// ```
    /// use gridquest::present::{CommandLine, Report};
    /// use gridquest::{QuestFile, Scenario, Simulation};
    ///
    /// let scenario = Scenario::new(&QuestFile::bundled("starter")?.load()?);
    /// let odds = Simulation::new(&scenario, 7).runs(100).run()?;
    /// let command = CommandLine::new("simulate").args(["starter", "--seed", "7", "--runs", "100"]);
    /// assert!(Report::from(&odds).made_by(command).html().contains("--seed 7 --runs 100"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn made_by(self, command: CommandLine) -> Self {
        let made_by = Some(command);
        Self { made_by, ..self }
    }

    /// The command that shows one run of those that `odds` counts.
    pub(super) fn command_to_watch(&self, odds: &Odds, run: u64) -> CommandLine {
        let play = (self.play_command.clone()).unwrap_or_else(|| play_command(&odds.basis));
        play.flag("--seed", [odds.basis.seed]).flag("--run", [run])
    }

    /// The command that shows a game which the plan saves, or else its first.
    pub(super) fn command_to_watch_plan(&self, plan: &Plan) -> CommandLine {
        self.command_to_watch(&plan.with, plan.rescue_run.unwrap_or(0))
    }
}

fn play_command(basis: &Basis) -> CommandLine {
    CommandLine::new("play")
        .path(basis.file.name())
        .flag("--set", basis.settings.iter().map(|(setting, _)| setting))
        .orders(&basis.orders)
        .flag("--max-turns", basis.stated_max_turns())
        .flag("--player", &basis.player)
        .flag("--opponent", &basis.opponent)
        .flag("--discount", basis.stated_discount())
}

impl<'a> From<&'a Odds> for Report<'a> {
    fn from(odds: &'a Odds) -> Self {
        Self::new(Subject::Odds(odds))
    }
}

impl<'a> From<&'a Plan> for Report<'a> {
    fn from(plan: &'a Plan) -> Self {
        Self::new(Subject::Plan(plan))
    }
}

impl<'a> From<&'a SweepOdds> for Report<'a> {
    fn from(swept: &'a SweepOdds) -> Self {
        Self::new(Subject::Sweep(swept))
    }
}

impl<'a> From<&'a Tuned> for Report<'a> {
    fn from(tuned: &'a Tuned) -> Self {
        Self::new(Subject::Tuned(tuned))
    }
}

impl<'a> From<&'a ComparisonOdds> for Report<'a> {
    fn from(compared: &'a ComparisonOdds) -> Self {
        Self::new(Subject::Comparison(compared))
    }
}

impl<'a> From<&'a SettingEffects> for Report<'a> {
    fn from(found: &'a SettingEffects) -> Self {
        Self::new(Subject::Sensitivity(found))
    }
}
