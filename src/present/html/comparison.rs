//! The report of `compare`.

use super::distribution::{at_least, at_least_chart};
use super::figure::Figure;
use super::page::{Card, Page};
use super::palette::Palette;
use super::ranking::Ranking;
use crate::ComparisonOdds;
use crate::present::figures::reading_figures;
use crate::present::objective::{in_words, of_note, reading, short_name};
use crate::present::text::comparison::{KEY, doubts, is_share, name, table, title, verdict, work};

pub fn page(compared: &ComparisonOdds) -> Page {
    let (variants, objective) = (&compared.variants, compared.objective.name());
    let basis = &variants[0].odds.basis;
    let is_one_game = variants.iter().all(|it| it.odds.basis.about == basis.about);
    let about = if is_one_game { &*basis.about } else { "" };
    let mut page = Page::titled("Comparison", &title(compared), about);
    page.facts = vec![work(compared), format!("seed {}", basis.seed)];
    page.facts.extend(compared.in_common.iter().cloned());
    (page.partial, page.seed) = (compared.partial, Some(basis.seed));
    if variants.len() == 1 {
        page.note("There was no time to compare anything.");
        return page;
    }
    let figure = in_words(objective, is_share(compared, 1, objective));
    page.heading(format!("The {figure}"));
    page.cards(variants.iter().enumerate().map(|(place, variant)| {
        let figures = reading_figures(&reading(&variant.odds, objective));
        Card::new(&name(compared, place), figures)
    }));
    (1..variants.len()).for_each(|place| page.statement(verdict(compared, place)));

    page.heading("Every difference");
    page.note(KEY);
    page.ranking(chances(compared));
    for place in 1..variants.len() {
        page.subheading(format!(
            "{} against {}",
            name(compared, place),
            name(compared, 0)
        ));
        page.table(format!("differences-{}", place + 1), table(compared, place));
    }
    page.note(doubts(compared).join(" "));

    let spreads = spreads(compared);
    if !spreads.is_empty() {
        page.heading("How the games differ");
        page.note("Each curve is the share of a variant's games that gave a value or more.");
        page.figures(spreads);
    }
    page
}

/// The differences in every objective that is a chance.
fn chances(compared: &ComparisonOdds) -> Ranking {
    let (first, mut rows) = (&compared.variants[0].odds, Vec::new());
    for (place, variant) in compared.variants.iter().enumerate().skip(1) {
        let names = of_note(
            &variant.differences,
            &[first, &variant.odds],
            &compared.objective,
        );
        let names = names
            .into_iter()
            .filter(|name| is_share(compared, place, name));
        rows.extend(names.map(|name| (name, place, variant.differences[name])));
    }
    let order = Vec::from_iter(rows.iter().map(|&(name, ..)| name));
    rows.sort_by_key(|&(name, ..)| order.iter().position(|&other| other == name));
    let rows = rows.into_iter().map(|(name, place, difference)| {
        (
            short_name(name).into(),
            format!("#{} less #1", place + 1),
            difference,
        )
    });
    Ranking::new(
        "Differences in the chances",
        "The thin line is the 95% interval.",
        true,
        rows,
    )
}

/// For each number that varies, a curve for each variant that has a colour.
fn spreads(compared: &ComparisonOdds) -> Vec<Figure> {
    let (variants, colours) = (&compared.variants, Palette::of(compared.variants.len()));
    let odds = Vec::from_iter(variants.iter().map(|variant| &variant.odds));
    let names = of_note(&variants[1].differences, &odds[..2], &compared.objective);
    let figure = |objective: &str| {
        let all = odds.iter().enumerate().filter_map(|(place, odds)| {
            let values = odds
                .distribution(objective)
                .filter(|it| !it.reading.is_share)?;
            Some((place, colours.class(place)?, values))
        });
        let varies = all.clone().any(|(.., values)| values.min < values.max);
        let curves =
            all.map(|(place, class, values)| at_least(name(compared, place), class, values));
        varies.then(|| at_least_chart(short_name(objective), curves.collect()))
    };
    names.into_iter().filter_map(figure).collect()
}
