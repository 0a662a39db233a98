//! The report of `simulate`.

use gridquest::Findings;

use super::page::{Card, Page};
use super::survey;
use crate::view::counted;
use crate::view::odds::Report;

pub fn page(report: &Report<'_>, survey: &Findings) -> Page {
    let Report { setup, odds } = report;
    let mut page = Page::new("Simulation", setup, counted(odds.runs, "run"), odds.partial);
    page.name_orders(setup);
    if odds.runs == 0 {
        page.note("No game was finished.");
        return page;
    }
    page.cards([
        Card::new("Chance of a win", report.win()),
        Card::new("Turns in a game, on average", report.turns()),
    ]);
    add_odds(&mut page, "Odds", report);
    survey::add(&mut page, setup.scenario.quest(), survey);
    page
}

pub(super) fn add_odds(page: &mut Page, heading: &str, report: &Report<'_>) {
    page.heading(heading);
    page.table("endings", report.endings());
    page.table("measures", report.means());
}
