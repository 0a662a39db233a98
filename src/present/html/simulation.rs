//! The report of `simulate`.

use super::page::{Card, Page};
use super::{distribution, survey};
use crate::Odds;
use crate::present::figures::{counted, reading_figures};
use crate::present::report::Report;
use crate::present::text::distribution::{all, caveats};
use crate::present::text::odds::{endings, first_example, means};

pub fn page(odds: &Odds, report: &Report<'_>) -> Page {
    let basis = &odds.basis;
    let mut page = Page::new("Simulation", basis, counted(odds.runs, "run"), odds.partial);
    page.name_orders(basis);
    if odds.runs == 0 {
        page.note("No game was finished.");
        return page;
    }
    let reward = basis.has_reward.then_some(odds.reward.reading);
    let cards = [
        ("Chance of a win", Some(odds.win.into())),
        ("Total reward, on average", reward),
        ("Turns in a game, on average", Some(odds.length.reading)),
    ];
    let card =
        |(label, reading): (_, Option<_>)| Some(Card::new(label, reading_figures(&reading?)));
    page.cards(cards.into_iter().filter_map(card));
    add_odds(&mut page, "Odds", odds, report);
    if let Some((quest, findings)) = report.survey {
        survey::add(&mut page, quest, findings);
    }
    page
}

pub(super) fn add_odds(page: &mut Page, heading: &str, odds: &Odds, report: &Report<'_>) {
    page.heading(heading);
    page.table("endings", endings(odds));
    if let Some((name, run)) = first_example(odds) {
        page.note(format!(
            "Each game is a numbered run, which can be played again exactly. A run to watch is the \
            first that ended in that way. This command shows the one for {name}, and with another \
            number after --run, any other:"
        ));
        page.preformatted(report.command_to_watch(odds, run));
    }
    page.table("measures", means(odds));
    page.note(caveats(all(odds)).join(" "));
    distribution::add(page, odds);
}
