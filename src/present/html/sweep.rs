//! The report of `sweep`: curves for one varied setting, and heat maps for more.

use super::axis::Axis;
use super::page::{Card, Page};
use super::{sweep_curves, sweep_grid};
use crate::present::figures::counted;
use crate::present::objective::{in_words, reading};
use crate::present::text::sweep::{KEY, as_written, change, doubts, figures, tables, work};
use crate::{Reading, SweepAxis, SweepOdds, SweepPoint, capitalised};

/// About how many characters fit along an axis on a phone.
const AXIS_CHARACTERS: usize = 40;

pub fn page(swept: &SweepOdds) -> Page {
    let basis = &swept.baseline.basis;
    let mut page = Page::new("Sweep", basis, work(swept), swept.partial);
    page.name_orders(basis);
    if swept.baseline.runs > 0 {
        page.cards(cards(swept));
    }
    let Some(last) = swept.points.last() else {
        page.note("No point was measured.");
        return page;
    };
    page.heading("How the odds change");
    if last.odds.partial {
        let runs = counted(last.odds.runs, "run");
        page.note(format!("The last point had only {runs}."));
    }
    match &swept.axes[..] {
        [axis] => sweep_curves::add(&mut page, swept, axis),
        [.., down, across] => sweep_grid::add(&mut page, swept, down, across),
        [] => {}
    }
    page.heading("Every point");
    page.note(KEY);
    let names = [
        ("wins", &*title(swept, swept.objective.name())),
        ("endings", "Endings"),
        ("measures", "Measures"),
        ("changes", "The change in each"),
    ];
    for ((id, heading), table) in names.into_iter().zip(tables(swept)) {
        page.subheading(heading);
        page.table(id, table);
    }
    page.note(doubts(swept).join(" "));
    page
}

/// Such as `Chance of a win`.
pub fn title(swept: &SweepOdds, objective: &str) -> String {
    let is_share = reading(&swept.baseline, objective).is_share;
    capitalised(&in_words(objective, is_share))
}

/// The first `count` of a point's settings.
pub fn name(point: &SweepPoint, count: usize) -> String {
    Vec::from_iter(point.settings.iter().take(count).map(ToString::to_string)).join(", ")
}

/// The values evenly spaced, with as many labels as fit where `cells` span a phone.
pub fn listed(axis: &SweepAxis, cells: usize) -> Axis {
    let longest = axis.values.iter().map(|value| value.chars().count()).max();
    let step = (cells * (longest.unwrap_or(0) + 1)).div_ceil(AXIS_CHARACTERS);
    let labels = axis.values.iter().cloned().enumerate().step_by(step);
    Axis::cells(&axis.name, axis.values.len(), labels)
}

/// The quest as written, and the lowest and highest points if they can be told apart.
fn cards(swept: &SweepOdds) -> Vec<Card> {
    let objective = swept.objective.name();
    let label = format!(
        "{} as written{}",
        title(swept, objective),
        as_written(swept)
    );
    let mut cards = vec![Card::new(&label, figures(swept, &swept.baseline))];
    let mut points = Vec::from_iter(swept.points.iter().filter(|point| !point.odds.partial));
    let mean = |point: &SweepPoint| reading(&point.odds, objective).mean;
    points.sort_by(|a, b| mean(a).total_cmp(&mean(b)));
    let [lowest, .., highest] = points[..] else {
        return cards;
    };
    let is_tie = |a: &SweepPoint, b: &SweepPoint| {
        let overlap = |[a, b]: [Reading; 2]| a.low <= b.high && b.low <= a.high;
        overlap([a, b].map(|point| reading(&point.odds, objective)))
            && overlap([a, b].map(|point| change(point, objective)))
    };
    if is_tie(lowest, highest) {
        cards.push(Card {
            label: "The values tried".into(),
            value: "A tie".into(),
            detail: "These runs cannot tell them apart".into(),
        });
        return cards;
    }
    for (word, end) in [("Lowest", lowest), ("Highest", highest)] {
        let tied = match points.iter().filter(|point| is_tie(point, end)).count() as u64 - 1 {
            0 => String::new(),
            others => format!(", in a tie with {}", counted(others, "other")),
        };
        let label = format!("{word}: {}{tied}", name(end, usize::MAX));
        cards.push(Card::new(&label, figures(swept, &end.odds)));
    }
    cards
}
