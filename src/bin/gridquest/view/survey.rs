//! A survey's findings in words, and as JSON.

use std::io::{self, Write};

use gridquest::{CauseOfDeath, Findings, Grid, KindFindings, Quest};
use serde_json::{Map, Value, json};

use super::counted;
use super::heat::{HeatView, Screen};
use super::scale::rate;
use super::table::Table;

/// Maps of where the kinds in `going` go, and of where those in `dying` die, with what kills them.
pub fn write(
    out: &mut impl Write,
    quest: &Quest,
    survey: &Findings,
    going: &[&KindFindings],
    dying: Option<&[&KindFindings]>,
) -> io::Result<()> {
    writeln!(out, "\n{}", basis(survey))?;
    let view = HeatView::new(quest, survey, Screen::of_stdout());
    for kind in going {
        view.write(out, &where_it_goes(kind), "visits", &kind.visits)?;
    }
    for kind in dying.unwrap_or_default() {
        view.write(out, &where_it_dies(kind), "deaths", &kind.deaths)?;
    }
    let has_deaths = dying.is_some_and(|kinds| kinds.iter().any(|kind| kind.died > 0));
    if has_deaths || going.iter().any(|kind| kind.appeared > 0) {
        view.write_legend(out)?;
    }
    match dying {
        Some(kinds) if has_deaths => write!(out, "\n{}", causes(survey, kinds)),
        Some([]) => writeln!(out, "\nNobody died."),
        _ => Ok(()),
    }
}

/// Which games the findings come from.
pub fn basis(survey: &Findings) -> String {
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
                &rate(100.0 * cause.count as f64 / survey.runs as f64),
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

pub fn json(survey: &Findings) -> Value {
    let rows = |grid: &Grid<u64>| Value::from_iter(grid.rows());
    let cause =
        |c: &CauseOfDeath| json!({ "killer": c.killer, "count": c.count, "by_turn": c.by_turn });
    let kinds = survey.kinds.iter().map(|kind| {
        let findings = json!({
            "appeared": kind.appeared,
            "died": kind.died,
            "visits": rows(&kind.visits),
            "deaths": rows(&kind.deaths),
            "causes": Value::from_iter(kind.causes.iter().map(cause)),
            "survivors_by_turn": kind.survivors_by_turn,
        });
        (kind.kind.clone(), findings)
    });
    let lengths = (survey.lengths.iter()).map(|l| (l.ending.clone(), json!(l.by_turn)));
    json!({
        "runs": survey.runs,
        "partial": survey.partial,
        "span": survey.span,
        "block": survey.block,
        "kinds": Map::from_iter(kinds),
        "lengths": Map::from_iter(lengths),
    })
}
