//! What a page draws, read from its markup.

use gridquest::QuestFile;

use super::browser::elements;
use super::{CORRIDOR, folder_with, run_in};

fn page(quest: &str, command: &str) -> String {
    let (name, flags) = command.split_once(' ').unwrap();
    let folder = folder_with(quest);
    run_in(
        &folder,
        &format!("{name} quest.toml {flags} --seed 1 --report r.html"),
    )
    .success();
    std::fs::read_to_string(folder.path().join("r.html")).unwrap()
}

fn bundled(name: &str, command: &str) -> String {
    page(QuestFile::bundled(name).unwrap().text(), command)
}

fn figure<'a>(page: &'a str, title: &str) -> &'a str {
    let mut figures = elements(page, "figure").into_iter();
    figures
        .find(|html| html.contains(&format!("<b>{title}</b>")))
        .expect(title)
}

/// What stands between `before` and `after`, each time.
fn between<'a>(html: &'a str, before: &str, after: char) -> Vec<&'a str> {
    let rests = html.split(before).skip(1);
    rests
        .map(|rest| rest.split(after).next().unwrap())
        .collect()
}

/// The label of each entry of a legend, and the class of its colour.
fn keys(html: &str) -> Vec<(&str, &str)> {
    let entries = elements(html, "li").into_iter().filter_map(|entry| {
        let class = between(entry, "class=\"", '"')
            .first()?
            .rsplit(' ')
            .next()?;
        Some((entry.rsplit('>').next()?, class))
    });
    entries.collect()
}

#[test]
fn a_creature_keeps_its_colour_from_chart_to_chart() {
    let page = bundled("encounter", "simulate --runs 400 --set goblins=9");
    let survival = keys(figure(&page, "Survival by turn"));
    let killers = elements(&page, "figure")
        .into_iter()
        .filter(|it| it.contains("Killed by"));
    let killers = Vec::from_iter(killers.flat_map(keys));
    assert!(killers.len() > 8);
    for (name, class) in killers {
        for &(other, others) in &survival {
            assert_eq!(name == other, class == others, "{name} and {other}");
        }
    }
}

#[test]
fn an_ending_keeps_its_colour_and_no_other_curve_takes_it() {
    let flags = "--vary spawn_chance=0..1:0.5 --runs 200 --objective outcomes.both-die";
    let page = bundled("dragons-hollow", &format!("sweep {flags}"));
    let line = |title| between(figure(&page, title), "class=\"line ", '"')[0];
    let endings = keys(figure(&page, "Endings"));
    assert!(endings.contains(&("both-die", line("Chance of both-die"))));
    assert!(
        endings
            .iter()
            .all(|&(_, class)| class != line("Chance of a win"))
    );
}

#[test]
fn flags_get_no_line_between_them_and_a_tie_no_winner() {
    let page = bundled(
        "dragons-hollow",
        "sweep --vary win_at_entrance=false,true --runs 900",
    );
    assert!(!page.contains("class=\"line ") && page.contains("class=\"whisker "));
    assert!(page.contains("Highest: win_at_entrance=true"));
    let page = bundled(
        "dragons-hollow",
        "sweep --vary spawn_chance=0.6,0.601 --runs 900",
    );
    assert!(page.contains("A tie") && !page.contains("Highest") && !page.contains("Lowest"));
}

#[test]
fn equal_figures_have_one_shade_and_no_band_passes_100_percent() {
    let flags = "--vary hero.health=2..46:4 --vary troll_damage=0..11 --runs 300";
    let page = bundled("starter", &format!("sweep {flags}"));
    let map = figure(&page, "Chance of a win");
    let cells = Vec::from_iter(
        between(map, "class=\"value ", '"')
            .into_iter()
            .zip(elements(map, "text")),
    );
    assert_eq!(cells.len(), 144);
    for (class, value) in &cells {
        assert!(
            cells
                .iter()
                .all(|other| other.1 != *value || other.0 == *class)
        );
    }
    assert_eq!(keys(map).last().unwrap().0, "80 to 100");
}

#[test]
fn no_square_beats_the_best_addition_and_the_orders_are_among_the_creatures() {
    let folder = folder_with(QuestFile::bundled("dragons-hollow").unwrap().text());
    for seed in 0..4 {
        let command =
            format!("plan quest.toml --effort 20000 --seed {seed} --json --report r.html");
        let prospects = &run_in(&folder, &command).json()["prospects"];
        let squares = prospects["by_square"].as_array().unwrap().iter();
        let gain = |square: &serde_json::Value| square["gain"]["share"].as_f64();
        let is_best =
            |it: &&serde_json::Value| ["row", "col"].iter().all(|f| it[f] == prospects["best"][f]);
        let best = squares.clone().find(is_best).unwrap();
        assert!(
            squares.clone().all(|square| gain(square) <= gain(best)),
            "{seed}"
        );
    }
    let page = std::fs::read_to_string(folder.path().join("r.html")).unwrap();
    let glyphs = elements(figure(&page, "Where to send them"), "text");
    assert!(["T", "H", "D"].iter().all(|glyph| glyphs.contains(glyph)));
}

#[test]
fn a_page_has_no_empty_section_and_explains_its_runs() {
    let calm = page(
        &CORRIDOR.replace("other.health = 0", "other.health = 1"),
        "simulate --runs 5",
    );
    assert_eq!(
        elements(&calm, "h2"),
        [
            "Odds",
            "When things happen",
            "Where things happen",
            "To reproduce this"
        ]
    );
    assert!(calm.contains("A run to watch is the first that ended in that way"));
    assert!(calm.contains("gridquest play quest.toml --seed 1 --run 0"));
}

#[test]
fn thin_walls_are_drawn() {
    let walls = crate::support::bundled("taxi", &[]).walls().count();
    let page = bundled("taxi", "simulate --runs 20");
    let path = between(&page, "class=\"thin-wall\" d=\"", '"')[0];
    assert_eq!([path.matches("v10").count(), walls], [6; 2]);
}
