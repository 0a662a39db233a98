//! The library shows a result exactly as the command does.

use std::fs;

use gridquest::present::{CommandLine, HeatMaps, Report, SweepCsv};
use gridquest::{
    Comparison, Order, Planner, Player, QuestFile, Scenario, Sensitivity, Setting, Simulation,
    Solver, Square, Surveyor, Sweep, Tuning, Workbench,
};
use serde::Serialize;
use serde_json::{Value, json};

use crate::support::{feed, gridquest};

/// What a command prints. Its words are set apart by spaces.
fn printed(words: &str) -> String {
    feed(gridquest(&Vec::from_iter(words.split(' '))), "").success()
}

/// The text and the JSON of `report`, and the JSON of its bare `result`, are those of the command.
#[track_caller]
fn assert_as_printed(words: &str, report: &Report<'_>, result: &impl Serialize) {
    assert_eq!(report.to_string(), printed(words));
    let json = printed(&format!("{words} --json"));
    assert_eq!(serde_json::to_string(report).unwrap() + "\n", json);
    assert_eq!(serde_json::to_string(result).unwrap() + "\n", json);
}

fn scenario(name: &str, settings: &[Setting]) -> Scenario {
    Scenario::new(
        &QuestFile::bundled(name)
            .unwrap()
            .load_with(settings)
            .unwrap(),
    )
}

fn starter_bench() -> Workbench {
    let bench = Workbench::new(&QuestFile::bundled("starter").unwrap(), 3);
    bench.settings(&[Setting::new("troll_damage", "2d4")])
}

#[test]
fn the_odds_of_every_bundled_quest() {
    for name in QuestFile::bundled_names() {
        let odds = Simulation::new(&scenario(name, &[]), 3)
            .runs(20)
            .run()
            .unwrap();
        let words = format!("simulate {name} --seed 3 --runs 20");
        assert_as_printed(&words, &Report::from(&odds), &odds);
    }
}

#[test]
fn odds_with_settings_a_turn_limit_and_a_player() {
    let settings = [
        Setting::new("hero.health", "4"),
        Setting::new("hero.health", "+=2"),
    ];
    let scenario = scenario("starter", &settings).with_max_turns(Some(30));
    let odds = Simulation::new(&scenario, 3)
        .player(Player::Random)
        .runs(50)
        .run()
        .unwrap();
    let words = "simulate starter --seed 3 --runs 50 --set hero.health=4 --set hero.health+=2 \
        --max-turns 30 --player random";
    assert_as_printed(words, &Report::from(&odds), &odds);
    assert_eq!(json!(odds)["settings"], json!({ "hero.health": 6 }));
}

#[test]
fn a_plan() {
    let given = [Order::new(2, Square::new(0, 8))];
    let scenario = scenario("dragons-hollow", &[]).with_orders(&given).unwrap();
    let plan = Planner::new(&scenario, 3).effort(2000).run().unwrap();
    let words = "plan dragons-hollow --seed 3 --effort 2000 --send 2,0,8";
    assert_as_printed(words, &Report::from(&plan), &plan);
    let page = Report::from(&plan).html();
    assert!(page.contains(r#"id="orders""#) && !page.contains("This report is partial"));
}

#[test]
fn a_sweep() {
    let sweep = Sweep::new(&starter_bench(), &["hero.health=4..6".parse().unwrap()]).unwrap();
    let swept = sweep.runs(50).run().unwrap();
    let words = "sweep starter --seed 3 --runs 50 --set troll_damage=2d4 --vary hero.health=4..6";
    assert_as_printed(words, &Report::from(&swept), &swept);
    let mut rows = Vec::new();
    let mut csv = SweepCsv::new(&mut rows);
    swept
        .points
        .iter()
        .for_each(|point| csv.add(point).unwrap());
    assert_eq!(
        String::from_utf8(rows).unwrap(),
        printed(&format!("{words} --csv"))
    );
}

#[test]
fn a_point_that_changes_a_setting_has_the_value_that_results() {
    let sweep = Sweep::new(&starter_bench(), &["hero.health=+=1,+=2".parse().unwrap()]).unwrap();
    let swept = json!(sweep.runs(1).run().unwrap());
    assert_eq!(swept["points"][1]["settings"], json!({ "hero.health": 12 }));
}

#[test]
fn a_tuning() {
    let tuning = Tuning::new(&starter_bench(), &"hero.health=1..20".parse().unwrap(), 0.4);
    let tuned = tuning
        .unwrap()
        .ending("eaten")
        .unwrap()
        .runs(200)
        .run()
        .unwrap();
    let words = "tune starter --seed 3 --runs 200 --set troll_damage=2d4 \
        --vary hero.health=1..20 --target 0.4 --ending eaten";
    assert_as_printed(words, &Report::from(&tuned), &tuned);
}

#[test]
fn a_comparison_and_a_sensitivity() {
    let flags = "starter --seed 3 --runs 50 --set troll_damage=2d4";
    let comparison = Comparison::new(&[starter_bench(), starter_bench().player(Player::Random)]);
    let compared = comparison.unwrap().runs(50).run().unwrap();
    let words = format!("compare {flags} --versus player=random");
    assert_as_printed(&words, &Report::from(&compared), &compared);

    let sensitivity = Sensitivity::new(&starter_bench(), &[], Sensitivity::DEFAULT_STEP);
    let found = sensitivity.unwrap().runs(50).run().unwrap();
    assert_as_printed(
        &format!("sensitivity {flags}"),
        &Report::from(&found),
        &found,
    );
}

#[test]
fn a_solution() {
    let solver = Solver::new(&scenario("frozen-lake", &[])).within(20);
    let solution = solver.run().unwrap();
    let report = Report::solution(&solver, &solution);
    assert_as_printed("solve frozen-lake --within 20", &report, &report);
    let Value::Object(mut figures) = json!(report) else {
        panic!("it is no object")
    };
    let question = "title settings orders within objective minimise discount opponent sees_secrets";
    let answer = "moves fewest_moves squares";
    for name in question.split(' ').chain(answer.split(' ')) {
        figures.shift_remove(name).unwrap();
    }
    assert_eq!(json!(solution), json!(figures));
}

#[test]
fn a_survey_as_heat_maps_and_as_a_page() {
    let scenario = scenario("starter", &[]);
    let odds = Simulation::new(&scenario, 3).runs(100).run().unwrap();
    let findings = Surveyor::new(&scenario, 3).at_most(100).run().unwrap();
    let words = "simulate starter --seed 3 --runs 100 --deaths hero --report page.html";
    let folder = tempfile::tempdir().unwrap();
    let mut command = gridquest(&Vec::from_iter(words.split(' ')));
    command.current_dir(&folder);
    let printed = feed(command, "").success();

    let command = CommandLine::default()
        .args(["gridquest"])
        .args(words.split(' '));
    let report = Report::from(&odds)
        .survey(scenario.quest(), &findings)
        .made_by(command);
    let maps = HeatMaps::new(scenario.quest(), &findings).deaths(findings.kind("hero"));
    assert_eq!(format!("{report}{maps}"), printed);
    assert_eq!(
        report.html(),
        fs::read_to_string(folder.path().join("page.html")).unwrap()
    );
}

#[test]
fn a_page_of_text_keeps_a_title_as_text() {
    let text = QuestFile::bundled("frozen-lake")
        .unwrap()
        .text()
        .replace("Frozen Lake", "<script>");
    let solver = Solver::new(&Scenario::new(&QuestFile::new("a", &text).load().unwrap()));
    let page = Report::solution(&solver, &solver.run().unwrap()).html();
    assert!(
        page.contains("script") && !page.contains("<script"),
        "{page}"
    );
}

#[test]
fn a_printed_command_does_not_take_a_file_for_a_flag() {
    let folder = tempfile::tempdir().unwrap();
    let hollow = QuestFile::bundled("dragons-hollow").unwrap();
    fs::write(folder.path().join("-a.toml"), hollow.text()).unwrap();
    let mut command = gridquest(&["play", "--seed", "3", "--", "-a.toml"]);
    command.current_dir(&folder);
    assert!(
        feed(command, "")
            .stdout
            .contains("`gridquest plan ./-a.toml`")
    );
}
