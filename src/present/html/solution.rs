//! The report of `solve`.

use super::drawing::Tile;
use super::figure::Figure;
use super::maps;
use super::page::{Card, Page};
use crate::present::bounds::bounds_in_words;
use crate::present::text::answer::{Marks, decimals, figure, map_title, middle, moves_title};
use crate::present::text::heading::order_in_words;
use crate::present::text::scale::Scale;
use crate::present::text::scaled_map::ScaledMap;
use crate::present::text::solution::{bounds, figure_in_words, question, write_notes};
use crate::{Answer, Solution, Solver, SquareValue, ValueMap, capitalised};

/// More than any map with values has, so that each square is a cell.
const MAP_SIDE: usize = 128;

pub fn page(solver: &Solver, solution: &Solution, answer: Option<&Answer>) -> Page {
    let quest = solver.scenario.quest();
    let mut page = Page::titled("Solution", quest.title(), quest.about());
    let settings = quest.given.iter().map(ToString::to_string);
    let given = Vec::from_iter(settings.chain(solver.scenario.orders().iter().map(order_in_words)));
    let bounds = bounds(solver, solution);
    let (value, detail) = bounds.split_once('\n').unwrap_or((&bounds, ""));
    page.cards([Card {
        label: capitalised(&question(solver)),
        value: value.into(),
        detail: detail.into(),
    }]);
    let mut notes = String::from_iter(given.iter().map(|thing| format!("With {thing}. ")));
    // Writing to a string cannot fail.
    _ = write_notes(&mut notes, solver, solution);
    page.note(notes);
    if let Some(moves) = answer.and_then(|answer| answer.moves.as_ref()) {
        page.heading(moves_title(solver, moves));
        page.statement(moves.actions.join(", "));
    }
    if let Some(values) = answer.and_then(|answer| answer.map.as_ref()) {
        let (map, marks) = (ScaledMap::plain(quest, MAP_SIDE), Marks::new(values));
        page.heading("Square by square");
        page.note(format!("{}. {}", map_title(values), maps::guide(&map)));
        let actions = drawn("Best action", &map, values, "glyph", |value| {
            marks.of(value).into()
        });
        let (title, decimals) = (
            capitalised(&figure_in_words(&solver.objective)),
            decimals(values),
        );
        let figures = drawn(&title, &map, values, "value", |value| {
            figure(value, decimals)
        });
        page.figures([actions.noting(marks.key().join(" ")), figures]);
    }
    page
}

/// The map, shaded by the values, with `text` of this CSS class on each square that has one.
fn drawn(
    title: &str,
    map: &ScaledMap,
    values: &ValueMap,
    class: &str,
    text: impl Fn(&SquareValue) -> String,
) -> Figure {
    let decimals = decimals(values);
    let shown = |value: &SquareValue| {
        figure(value, decimals)
            .parse()
            .ok()
            .filter(|_| middle(value).is_finite())
    };
    let all: Vec<f64> = values.squares.iter().filter_map(shown).collect();
    let scale = Scale::even(&all);
    let shade = |value: &SquareValue| {
        shown(value)
            .map(|it| maps::shade(&scale, it))
            .unwrap_or_default()
    };
    let tiles = values
        .squares
        .iter()
        .filter(|value| shown(value).is_some())
        .map(|value| {
            let (action, bounds) = (
                value.action.as_deref(),
                bounds_in_words(value.lower, value.upper, 6),
            );
            Tile {
                cell: map.cell_of(value.square),
                class: shade(value),
                text: format!(
                    "{}: {}, {bounds}",
                    value.square,
                    action.unwrap_or("any action")
                ),
            }
        });
    let mut mosaic = maps::over(map, tiles.collect());
    let words = Vec::from_iter(values.squares.iter().map(|value| Tile {
        cell: map.cell_of(value.square),
        class: format!("{class} {}", shade(value)),
        text: text(value),
    }));
    mosaic
        .words
        .retain(|glyph| words.iter().all(|word| word.cell != glyph.cell));
    mosaic.words.extend(words);
    let legend = maps::legend(&scale, all.first().copied().unwrap_or(0.0));
    maps::framed(title, map, mosaic, legend)
}
