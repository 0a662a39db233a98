//! The report of `simulate`.

use super::page::{Card, Page};
use super::survey;
use crate::present::figures::counted;
use crate::present::text::odds::{endings, mean_figures, means, win};
use crate::{Findings, Odds, Quest};

pub fn page(odds: &Odds, survey: Option<(&Quest, &Findings)>) -> Page {
    let basis = &odds.basis;
    let mut page = Page::new("Simulation", basis, counted(odds.runs, "run"), odds.partial);
    page.name_orders(basis);
    if odds.runs == 0 {
        page.note("No game was finished.");
        return page;
    }
    page.cards([
        Card::new("Chance of a win", win(odds)),
        Card::new("Turns in a game, on average", mean_figures(&odds.turns)),
    ]);
    add_odds(&mut page, "Odds", odds);
    if let Some((quest, findings)) = survey {
        survey::add(&mut page, quest, findings);
    }
    page
}

pub(super) fn add_odds(page: &mut Page, heading: &str, odds: &Odds) {
    page.heading(heading);
    page.table("endings", endings(odds));
    page.table("measures", means(odds));
}
