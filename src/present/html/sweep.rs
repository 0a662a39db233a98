//! The report of `sweep`: curves for one varied setting, and heat maps for more.

use super::page::{Card, Page};
use super::{sweep_curves, sweep_grid};
use crate::present::figures::counted;
use crate::present::objective::reading;
use crate::present::text::sweep::{
    KEY, as_written, change, doubts, figures, name, tables, title, work,
};
use crate::{Reading, SweepOdds, SweepPoint};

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
        let name = name(end, usize::MAX);
        let label = match points.iter().filter(|point| is_tie(point, end)).count() {
            1 => format!("{word}: {name}"),
            tied => format!("{word}: {tied} points tie, such as {name}"),
        };
        cards.push(Card::new(&label, figures(swept, &end.odds)));
    }
    cards
}
