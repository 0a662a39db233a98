//! The report of `sensitivity`.

use super::page::{Card, Page};
use super::ranking::Ranking;
use crate::present::figures::{change_figures, reading_figures};
use crate::present::objective::reading;
use crate::present::text::sensitivity::{
    Group, NOTHING_CLEAR, clear, figure, groups, is_share, key, skipped, step, table, unclear, work,
};
use crate::{SettingEffects, capitalised};

/// How many settings get a card, and how many a place in the chart.
const MOST_CARDS: usize = 3;
const MOST_DRAWN: usize = 20;

pub fn page(found: &SettingEffects) -> Page {
    let basis = &found.baseline.basis;
    let mut page = Page::new("Sensitivity", basis, work(found), found.partial);
    page.name_orders(basis);
    let (all, clear) = (groups(found), clear(found));
    match table(found, &all) {
        Some(table) => {
            page.cards(cards(found, &clear));
            page.heading("What matters most");
            match clear.is_empty() {
                true => page.note(NOTHING_CLEAR),
                false => page.ranking(ranking(found, &clear)),
            }
            unclear(found).into_iter().for_each(|note| page.note(note));
            page.heading("Every nudge");
            page.note(key(found));
            page.table("effects", table);
        }
        None => page.note("No nudge was measured."),
    }
    if !found.skipped.is_empty() {
        page.heading("What was skipped");
        skipped(found).into_iter().for_each(|note| page.note(note));
    }
    page
}

fn cards(found: &SettingEffects, clear: &[Group<'_>]) -> Vec<Card> {
    let written = reading_figures(&reading(&found.baseline, found.objective.name()));
    let mut cards = vec![Card::new(
        &(capitalised(&figure(found)) + " as written"),
        written,
    )];
    let points = if is_share(found) { "Points, " } else { "" };
    let largest = clear
        .iter()
        .flat_map(|group| group.iter().find(|it| it.change.is_clear()));
    cards.extend(largest.take(MOST_CARDS).map(|effect| {
        let [value, interval] = change_figures(&effect.change, is_share(found));
        Card {
            label: format!("{}: {}", effect.setting.name(), step(effect)),
            value,
            detail: capitalised(&format!("{points}from {interval}")),
        }
    }));
    cards
}

fn ranking(found: &SettingEffects, clear: &[Group<'_>]) -> Ranking {
    let mut note = String::from("Each setting is nudged alone. The thin line is the interval.");
    if clear.len() > MOST_DRAWN {
        note += &format!(" Only the first {MOST_DRAWN} settings are drawn.");
    }
    let effects = clear.iter().take(MOST_DRAWN).flatten();
    let rows = effects.map(|it| (it.setting.name().into(), step(it), it.change));
    let title = format!("Change in the {}", figure(found));
    Ranking::new(&title, &note, is_share(found), rows)
}
