//! A result, and then whatever its report adds.

use serde::{Serialize, Serializer};

use super::plan::PlanJson;
use super::solution::SolvedJson;
use crate::present::report::{Report, Subject};
use crate::{Findings, Prospects};

#[derive(Serialize)]
struct ReportJson<'a, T> {
    #[serde(flatten)]
    result: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    prospects: Option<Option<&'a Prospects>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    survey: Option<&'a Findings>,
}

impl<'a, T> ReportJson<'a, T> {
    fn new(report: &Report<'a>, result: T) -> Self {
        Self {
            result,
            prospects: report.prospects,
            survey: report.survey.map(|(_, findings)| findings),
        }
    }
}

/// As the command prints it with `--json`.
impl Serialize for Report<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.subject {
            Subject::Odds(odds) => ReportJson::new(self, odds).serialize(serializer),
            Subject::Sweep(swept) => ReportJson::new(self, swept).serialize(serializer),
            Subject::Tuned(tuned) => ReportJson::new(self, tuned).serialize(serializer),
            Subject::Comparison(it) => ReportJson::new(self, it).serialize(serializer),
            Subject::Sensitivity(it) => ReportJson::new(self, it).serialize(serializer),
            Subject::Plan(plan) => {
                let plan = PlanJson::new(plan, &self.command_to_watch_plan(plan));
                ReportJson::new(self, plan).serialize(serializer)
            }
            Subject::Solution(solver, solution) => {
                let orders = solver.scenario.orders();
                let solved = SolvedJson::new(solver, &orders, solution, self.answer);
                ReportJson::new(self, solved).serialize(serializer)
            }
        }
    }
}
