//! A survey's findings in words.

use super::scale::rate;
use super::table::Table;
use crate::present::figures::counted;
use crate::{CauseOfDeath, Findings, KindFindings};

/// Which games the findings come from.
pub fn coverage(survey: &Findings) -> String {
    let runs = counted(survey.runs, "run");
    match survey.partial {
        true => format!("This survey is partial: it was interrupted after {runs}."),
        false => format!("From a survey of the first {runs} of the seed."),
    }
}

pub fn where_it_goes(kind: &KindFindings) -> String {
    format!("Where {} goes", kind.name)
}

pub fn where_it_dies(kind: &KindFindings) -> String {
    format!("Where {} dies", kind.name)
}

pub fn killer<'a>(survey: &'a Findings, cause: &CauseOfDeath) -> &'a str {
    let kind = cause.killer.as_ref().and_then(|kind| survey.kind(kind));
    kind.map_or("no creature", |kind| &kind.name)
}

/// What killed these kinds, how often, and in which turns.
pub fn causes(survey: &Findings, victims: &[&KindFindings]) -> Table {
    let mut table = Table::new("llrrr");
    table.row([
        "victim",
        "killed by",
        "per 100 games",
        "median turn",
        "80% in turns",
    ]);
    for victim in victims {
        for cause in &victim.causes {
            let span = u64::from(survey.span);
            let [early, middle, late] = [0.1, 0.5, 0.9].map(|q| quantile(&cause.by_turn, q) as u64);
            let turns = |first: u64, last: u64| match (first * span, (last + 1) * span - 1) {
                (first, last) if first == last => first.to_string(),
                (first, last) => format!("{first} to {last}"),
            };
            table.row([
                &victim.name,
                killer(survey, cause),
                &rate(cause.count, survey.runs),
                &turns(middle, middle),
                &turns(early, late),
            ]);
        }
    }
    table
}

/// The first place by which `counts` add up to this share of their total.
pub fn quantile(counts: &[u64], share: f64) -> usize {
    let (wanted, mut so_far) = (share * counts.iter().sum::<u64>() as f64, 0);
    let reaches = |count: &u64| {
        so_far += count;
        so_far as f64 >= wanted
    };
    counts.iter().position(reaches).unwrap_or(0)
}
