//! Each kind of report in a browser. `cargo test report -- --ignored` runs these.

use gridquest::QuestFile;
use serde_json::Value;

use super::browser::{self, Visit, elements};
use super::{folder_with, run_in};
use crate::support::edited;

const SIMULATE: &str = "simulate quest.toml --runs 3000";
const SWEEP: &str = "sweep quest.toml --vary spawn_chance=0..1:0.25 --runs 500";
const SWEEP_OF_TWO: &str =
    "sweep quest.toml --vary spawn_chance=0.2,0.9 --vary timmy.health=5,10,30 --runs 500";
const PLAN: &str = "plan quest.toml --count 2 --effort 40000";
const COMPARE: &str =
    "compare quest.toml --versus spawn_chance=0.3 --versus timmy.health=16 --runs 2000";
const SENSITIVITY: &str = "sensitivity quest.toml --runs 1000";

/// The report of a command, which must be silent and self-contained, and its JSON.
fn report(quest: &QuestFile, command: &str) -> (Visit, Value) {
    let folder = folder_with(quest.text());
    let command = format!("{command} --seed 3 --json --report r.html");
    let json = run_in(&folder, &command).json();
    let visit = browser::open(&folder.path().join("r.html"));
    assert_eq!(visit.console, [""; 0]);
    assert_eq!(visit.requests, [""; 0]);
    for tag in ["script", "img", "iframe", "a"] {
        assert_eq!(visit.all(tag), [""; 0], "{tag}");
    }
    assert!(visit.all("pre").contains(&&*format!("gridquest {command}")));
    assert!(visit.all("pre").contains(&&*as_text(quest.text())));
    (visit, json)
}

/// As the browser writes it out.
fn as_text(text: &str) -> String {
    (text.replace('&', "&amp;").replace('<', "&lt;")).replace('>', "&gt;")
}

fn hollow() -> QuestFile {
    QuestFile::bundled("dragons-hollow").unwrap()
}

fn number(value: &Value) -> f64 {
    value
        .as_f64()
        .unwrap_or_else(|| panic!("{value} is no number"))
}

/// Checks that `text` is `exact`, rounded to the digits that it has.
#[track_caller]
fn assert_shows(text: &str, exact: f64) {
    let digits = text.trim_end_matches('%');
    let decimals = digits.split_once('.').map_or(0, |(_, rest)| rest.len());
    let error = (digits.parse::<f64>().expect(text) - exact).abs();
    assert!(
        error <= 0.500_001 / 10_f64.powi(decimals as i32),
        "{text} for {exact}"
    );
}

/// Checks a figure and its interval against an estimate or a mean.
#[track_caller]
fn assert_shows_interval(cells: &[&str], json: &Value) {
    let factor = if json.get("mean").is_none() || cells[0].ends_with('%') {
        100.0
    } else {
        1.0
    };
    assert_shows(
        cells[0],
        factor * number(json.get("mean").unwrap_or(&json["share"])),
    );
    let (low, high) = cells[1].split_once(" to ").unwrap();
    assert_shows(low, factor * number(&json["low"]));
    assert_shows(high, factor * number(&json["high"]));
}

fn assert_shows_odds(visit: &Visit, json: &Value) {
    let endings = visit.table("endings");
    let (win, endings) = endings.split_last().unwrap();
    assert_shows_interval(&win[2..], &json["win"]);
    assert_eq!(endings.len(), json["outcomes"].as_object().unwrap().len());
    for row in endings {
        assert_shows_interval(&row[2..], &json["outcomes"][row[0]]);
    }
    let measures = visit.table("measures");
    assert_shows_interval(&measures[0][1..], &json["turns"]);
    assert_eq!(
        measures.len(),
        1 + json["measures"].as_object().unwrap().len()
    );
    for row in &measures[1..] {
        assert_shows_interval(&row[1..], &json["measures"][row[0]]);
    }
}

fn assert_shows_survey(visit: &Visit, survey: &Value) {
    let rate = |count: &Value| 100.0 * number(count) / number(&survey["runs"]);
    let kinds = survey["kinds"].as_object().unwrap().values();
    let causes = Vec::from_iter(kinds.flat_map(|kind| kind["causes"].as_array().unwrap()));
    assert_eq!(visit.table("causes").len(), causes.len());
    for (row, cause) in visit.table("causes").iter().zip(causes) {
        assert_shows(row[2], rate(&cause["count"]));
    }
    for (title, grid) in [
        ("Where Timmy goes", "visits"),
        ("Where Timmy dies", "deaths"),
    ] {
        let mut tips = elements(visit.figure(title), "title").into_iter();
        for (row, counts) in survey["kinds"]["timmy"][grid]
            .as_array()
            .unwrap()
            .iter()
            .enumerate()
        {
            let counts = counts.as_array().unwrap().iter().enumerate();
            for (col, count) in counts.filter(|&(_, count)| count != 0) {
                let shown = tips
                    .next()
                    .unwrap()
                    .strip_prefix(&format!("({row}, {col}): "));
                assert_shows(shown.unwrap(), rate(count));
            }
        }
        assert_eq!(tips.next(), None);
    }
    assert!(visit.figure("Game length").contains("both-die"));
    assert!(visit.figure("Survival by turn").contains("Harold"));
}

#[test]
#[ignore = "needs Chromium"]
fn a_simulation_shows_the_numbers_of_its_json() {
    let (visit, json) = report(&hollow(), SIMULATE);
    assert_shows_odds(&visit, &json);
    assert_shows_survey(&visit, &json["survey"]);

    let health = &json["measures"]["health_left"];
    let spread = visit.table("spread");
    let row = spread.iter().find(|row| row[0] == "health_left").unwrap();
    let quantiles = health["quantiles"].as_object().unwrap().values();
    assert_eq!(row[1..6], Vec::from_iter(quantiles.map(Value::to_string)));
    assert_eq!(row[7], format!("run {}", health["max_run"]));
    let tips = elements(visit.figure("Histogram of heroes_alive"), "title");
    let bins = json["measures"]["heroes_alive"]["histogram"]
        .as_array()
        .unwrap();
    assert_eq!([tips.len(), bins.len()], [3; 2]);
    for (tip, bin) in tips.iter().zip(bins) {
        let share = tip.strip_prefix(&format!("{}: ", bin["from"])).unwrap();
        assert_shows(
            share.split(' ').next().unwrap(),
            number(&bin["count"]) / 30.0,
        );
    }
}

/// Checks a difference between chances, and its interval.
#[track_caller]
fn assert_shows_points(cells: &[&str], change: &Value) {
    let (low, high) = cells[1].split_once(" to ").unwrap();
    for (text, field) in [(cells[0], "mean"), (low, "low"), (high, "high")] {
        assert_shows(text, 100.0 * number(&change[field]));
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_comparison_shows_the_numbers_of_its_json() {
    let (visit, json) = report(&hollow(), COMPARE);
    let tips = elements(visit.figure("Differences in the chances"), "title");
    for place in [1, 2] {
        let (rows, variant) = (
            visit.table(&format!("differences-{}", place + 1)),
            &json["variants"][place],
        );
        assert_shows(
            rows[0][1],
            100.0 * number(&json["variants"][0]["win"]["share"]),
        );
        assert_shows(rows[0][2], 100.0 * number(&variant["win"]["share"]));
        assert_shows_points(&rows[0][3..], &variant["differences"]["win"]);
        assert_eq!(tips[place - 1], format!("{} ({})", rows[0][3], rows[0][4]));
    }
    let curves = visit.figure("Chance of at least so much: health_left");
    assert!(curves.contains("#3 timmy.health=16"));
}

#[test]
#[ignore = "needs Chromium"]
fn a_sensitivity_shows_the_numbers_of_its_json() {
    let (visit, json) = report(&hollow(), SENSITIVITY);
    let (rows, effects) = (visit.table("effects"), json["effects"].as_array().unwrap());
    assert_eq!(rows.len(), effects.len());
    assert_eq!(rows[0][0], effects[0]["setting"]);
    assert_shows_points(&rows[0][2..], &effects[0]["change"]);
    let tips = elements(visit.figure("Change in the chance of a win"), "title");
    assert!((10..rows.len()).contains(&tips.len()));
    for (tip, row) in tips.iter().zip(&rows) {
        assert_eq!(*tip, format!("{} ({})", row[2], row[3]));
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_sweep_shows_the_numbers_of_its_json() {
    for (command, settings, tips) in [(SWEEP, 1, "circle"), (SWEEP_OF_TWO, 2, "rect")] {
        let (visit, json) = report(&hollow(), command);
        let (rows, points) = (visit.table("wins"), json["points"].as_array().unwrap());
        let tips = elements(visit.figure("Chance of a win"), tips);
        assert_eq!([rows.len(), tips.len()], [points.len(); 2]);
        for ((row, tip), point) in rows.iter().zip(tips).zip(points) {
            assert_shows(row[0], number(&point["settings"]["spawn_chance"]));
            assert_shows_interval(&row[settings..], &point["win"]);
            assert!(tip.contains(&format!("spawn_chance={}", row[0])), "{tip}");
            assert!(tip.contains(row[settings]), "{tip}");
        }
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_plan_shows_the_numbers_of_its_json() {
    let (visit, json) = report(&hollow(), PLAN);
    let orders = json["orders"].as_array().unwrap();
    assert_eq!([visit.table("orders").len(), orders.len()], [2; 2]);
    for (row, order) in visit.table("orders").iter().zip(orders) {
        assert_eq!(
            row[2..],
            ["turn", "row", "col"].map(|field| order[field].to_string())
        );
    }
    let (values, intervals) = (visit.all("b"), visit.all("small"));
    for (card, field) in ["win", "win_without", "gain"].into_iter().enumerate() {
        let interval = intervals[card].strip_prefix("95% interval: ").unwrap();
        assert_shows_interval(&[values[card], interval], &json[field]);
    }
    for (title, field) in [("Gain by square", "by_square"), ("Gain by turn", "by_turn")] {
        let tips = elements(visit.figure(title), "title");
        let prospects = json["prospects"][field].as_array().unwrap();
        assert_eq!(tips.len(), prospects.len());
        for (tip, prospect) in tips.iter().zip(prospects) {
            let gain = tip.split_once(": ").unwrap().1.trim_end_matches(')');
            assert_shows_interval(&Vec::from_iter(gain.split(" (")), &prospect["gain"]);
        }
    }
    assert_shows_odds(&visit, &json);
    assert_shows_survey(&visit, &json["survey"]);
}

#[test]
#[ignore = "needs Chromium"]
fn a_quests_text_stays_text() {
    let title = "<script>console.error(1)</script></title>";
    let name = r#""></svg><img src=x onerror=console.error(2)>&amp;"#;
    let quest = edited(
        "dragons-hollow",
        &[
            (
                r#"title = "Dragon's Hollow""#,
                &format!("title = '{title}'"),
            ),
            ("Two heroes race", "</style><iframe src=x></iframe><!--"),
            (r#"name = "Timmy""#, &format!("name = '{name}'")),
            (
                r#"name = "the Emerald""#,
                &format!("shown = '<', name = '{name}'"),
            ),
            (r#"glyph = "=""#, r#"glyph = "=", shown = "&""#),
        ],
    );
    for command in [SIMULATE, SWEEP, SWEEP_OF_TWO, PLAN, COMPARE, SENSITIVITY] {
        let (visit, _) = report(&quest, command);
        assert_eq!(visit.all("h1"), [as_text(title)]);
        if [SIMULATE, PLAN].contains(&command) {
            assert_eq!(visit.all("h3")[0], as_text(name));
            assert!(
                ["&lt;", "&amp;"]
                    .iter()
                    .all(|glyph| visit.all("text").contains(glyph))
            );
        }
    }
}
