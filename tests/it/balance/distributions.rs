//! How figures are spread over the runs, against arithmetic.

use std::num::NonZero;
use std::ops::ControlFlow;

use gridquest::{Distribution, Doubt, Game, Odds, Player, QuestFile, Scenario, Simulation};
use serde_json::{Value, json};

use super::{assert_says, run, run_with, small};
use crate::support::load;

/// A game ends in each turn with a chance of 1/5, and costs 1/10 for each.
const FUSE: &str =
    "rules = [{ on = 'turn', do = [{ reward = '-0.1' }, { chance = '1/5', end = 'out' }] }]
    endings = [{ name = 'out', result = 'win' }]";

fn rolling(dice: &str) -> QuestFile {
    small(&format!(
        "counters.roll = '{dice}'\nmeasures.roll = 'roll'
        endings = [{{ name = 'done', result = 'win', if = 'true' }}]"
    ))
}

fn odds(file: &QuestFile, seed: u64, runs: u64) -> Odds {
    let scenario = Scenario::new(&load(file, &[]));
    Simulation::new(&scenario, seed).runs(runs).run().unwrap()
}

fn rolls(dice: &str, seed: u64, runs: u64) -> Distribution {
    odds(&rolling(dice), seed, runs)
        .measures
        .remove(0)
        .distribution
}

fn quantiles(values: &Distribution) -> [f64; 5] {
    [0.05, 0.25, 0.5, 0.75, 0.95].map(|share| values.quantile(share).unwrap())
}

/// Within four standard errors.
#[track_caller]
fn assert_near(count: u64, runs: u64, chance: f64) {
    let (expected, miss) = (chance * runs as f64, count as f64 - chance * runs as f64);
    assert!(
        miss.abs() <= 4.0 * expected.sqrt() + 1.0,
        "{count} for {expected}"
    );
}

#[test]
fn three_dice_have_the_histogram_of_arithmetic() {
    const WAYS: [u64; 16] = [1, 3, 6, 10, 15, 21, 25, 27, 27, 25, 21, 15, 10, 6, 3, 1];
    let values = rolls("3d6", 1, 200_000);
    assert_eq!((values.histogram.len(), values.doubt), (16, None));
    for ((bin, total), ways) in values.histogram.iter().zip(3..).zip(WAYS) {
        assert_eq!([bin.from, bin.to], [f64::from(total); 2]);
        assert_near(bin.count, 200_000, ways as f64 / 216.0);
    }
    // Exactly half of all rolls are 10 or less.
    assert!(matches!(
        quantiles(&values),
        [6.0, 8.0, 10.0 | 11.0, 13.0, 15.0]
    ));
    assert_near(values.at_least(15.0).count, 200_000, 20.0 / 216.0);
}

#[test]
fn a_games_length_and_its_cost_are_geometric() {
    let odds = odds(&small(FUSE), 1, 200_000);
    // The least n for which 1 - 0.8^n reaches each share.
    assert_eq!(quantiles(&odds.length), [1.0, 2.0, 4.0, 7.0, 14.0]);
    assert_eq!(quantiles(&odds.reward), [-1.4, -0.7, -0.4, -0.2, -0.1]);
    for bin in &odds.length.histogram {
        assert_near(bin.count, 200_000, 0.2 * 0.8_f64.powf(bin.from - 1.0));
    }
    assert_eq!(odds.reward.histogram.len(), odds.length.histogram.len());
    assert_eq!(odds.reward.min_run, odds.length.max_run);
}

#[test]
fn a_discount_weighs_later_rewards_less_and_is_told() {
    let line = "simulate small.toml --seed 1 --runs 50000 --discount 0.5";
    let odds = run_with(&[small(FUSE)], &format!("{line} --json")).json();
    let reward = odds["reward"]["mean"].as_f64().unwrap();
    assert!((reward + 0.1 / (1.0 - 0.5 * 0.8)).abs() < 0.001, "{reward}");
    assert_eq!([&odds["discount"], &odds["reward"]["max"]], [0.5, -0.1]);
    let text = run_with(&[small(FUSE)], line).success();
    for phrase in [
        "seed 1, discount 0.5",
        "reward ",
        "small.toml --discount 0.5 --seed 1",
    ] {
        assert_says(&text, phrase);
    }
}

#[test]
fn with_no_reward_a_win_pays_one_and_the_table_leaves_it_out() {
    let line = "simulate archery.toml --seed 1 --runs 500";
    let odds = run(&format!("{line} --json")).json();
    assert_eq!(odds["reward"]["mean"], odds["win"]["share"]);
    assert_eq!(odds["reward"]["low"], odds["win"]["low"]);
    assert!(!run(line).success().contains("reward"));
}

#[test]
fn the_second_sides_player_is_told() {
    let is_for_two = |name: &&str| crate::support::bundled(name, &[]).has_opponent();
    let name = QuestFile::bundled_names().find(is_for_two).unwrap();
    let line = format!("simulate {name} --seed 1 --runs 9 --opponent random");
    assert_eq!(run(&format!("{line} --json")).json()["opponent"], "random");
    assert_says(&run(&line).success(), "player, random opponent");
}

#[test]
fn a_huge_reward_is_kept_and_one_past_the_limit_is_a_fault() {
    let paying = |times| {
        let rule = format!(
            "{{ on = 'start', do = {{ times = {times}, reward = '900000000000000000' }} }}"
        );
        let scenario = Scenario::new(&load(&small(&format!("rules = [{rule}]")), &[]));
        Simulation::new(&scenario.with_max_turns(Some(1)), 1)
            .runs(300)
            .run()
    };
    assert!((paying(1).unwrap().reward.reading.mean / 9e17 - 1.0).abs() < 1e-12);
    assert_says(&paying(2).unwrap_err().to_string(), "past the limit");
}

#[test]
fn many_values_share_bins_whose_width_bounds_the_error() {
    let scenario = Scenario::new(&load(&rolling("1d1000000 - 400000"), &[]));
    let simulation = Simulation::new(&scenario, 1).runs(30_000);
    let mut all = Vec::new();
    let odds = simulation.run_with(|runs| {
        all.extend(runs.iter().map(|run| f64::from(run.measures[0])));
        ControlFlow::Continue(())
    });
    all.sort_by(f64::total_cmp);
    let values = &odds.as_ref().unwrap().measures[0].distribution;
    assert_eq!((values.histogram.len(), values.is_exact()), (1000, false));
    assert_eq!([values.min, values.max], [all[0], all[29_999]]);
    for bin in &values.histogram {
        let within = all.partition_point(|&v| v <= bin.to) - all.partition_point(|&v| v < bin.from);
        assert_eq!(within as u64, bin.count);
    }
    assert!((values.quantile(0.25).unwrap() - all[7_499]).abs() <= 500.0);
    for threads in [1, 5] {
        assert_eq!(
            simulation
                .clone()
                .threads(NonZero::new(threads).unwrap())
                .run(),
            odds
        );
    }
}

#[test]
fn the_runs_at_the_ends_are_the_first_that_give_them() {
    let scenario = Scenario::new(&load(&small(FUSE), &[]));
    let turns = Vec::from_iter((0..3000).map(|run| {
        let mut game = Game::new(&scenario, 7, run);
        Player::Random.finish(&mut game, &mut ()).unwrap();
        f64::from(game.turn())
    }));
    let length = odds(&small(FUSE), 7, 3000).length;
    let first = |value| {
        turns
            .iter()
            .position(|&it| it == value)
            .map(|run| run as u64)
    };
    assert_eq!(
        [length.min_run, length.max_run],
        [first(length.min), first(length.max)]
    );
    assert_eq!(length.max, turns.iter().copied().fold(0.0, f64::max));
}

#[test]
fn an_interval_that_rests_on_a_rare_prize_or_has_no_width_is_doubted() {
    const JACKPOT: &str = "1 + 10000 * (1d1000 == 1)";
    let doubts = Vec::from_iter((0..40).map(|seed| rolls(JACKPOT, seed, 1000).doubt));
    assert!(doubts.contains(&Some(Doubt::NoSpread)) && doubts.contains(&Some(Doubt::FewRuns)));
    assert!(!doubts.contains(&None));
    assert_eq!(rolls(JACKPOT, 0, 100_000).doubt, None);
    let text = run_with(&[rolling(JACKPOT)], "simulate small.toml --runs 1000").success();
    assert_says(&text, "roll cannot be trusted");
}

#[test]
fn json_and_the_terminal_show_the_histogram_and_the_chance_of_at_least() {
    let (files, line) = (
        [rolling("10 * 1d4")],
        "simulate small.toml --seed 1 --runs 1000",
    );
    let roll = &run_with(&files, &format!("{line} --json")).json()["measures"]["roll"];
    let [first, second] = [0, 1].map(|bin| &roll["histogram"][bin]);
    assert_eq!(
        [&first["from"], &first["to"], &roll["quantiles"]["0.05"]],
        [10; 3]
    );
    let share = first["count"].as_f64().unwrap() / 10.0;
    assert!((second["at_least"].as_f64().unwrap() - 1.0 + share / 100.0).abs() < 1e-12);

    let text = run_with(&files, &format!("{line} --histogram measures.roll")).success();
    let rows = text.lines().skip_while(|line| !line.ends_with("at least"));
    let rows = Vec::from_iter(
        rows.take(5)
            .map(|row| Vec::from_iter(row.split_whitespace())),
    );
    assert_eq!(rows[1][..3], ["10", &format!("{share:.1}%"), "100.0%"]);
    assert_eq!(rows[4][0], "40");
    assert_says(&text, &format!("run {}", roll["max_run"]));
    let refusal = run_with(&files, &format!("{line} --histogram roll")).refusal();
    assert_says(&refusal, "reward, turns, measures.roll");
}

#[test]
fn csv_has_each_run_once_in_order_and_adds_up_to_the_odds() {
    let line = "simulate dragons-hollow --seed 1 --runs 20000";
    let [text, other] = [1, 3].map(|n| run(&format!("{line} --csv --threads {n}")).success());
    assert_eq!(text, other);
    let rows = Vec::from_iter(text.lines().map(|row| Vec::from_iter(row.split(','))));
    assert_eq!(
        rows[0][..6],
        [
            "run",
            "outcome",
            "result",
            "turns",
            "reward",
            "measures.heroes_alive"
        ]
    );
    let column = |at: usize| {
        rows[1..]
            .iter()
            .map(move |row| row[at].parse::<f64>().unwrap())
    };
    assert!(column(0).eq((0..20_000).map(f64::from)));
    let odds: Value = run(&format!("{line} --json")).json();
    assert_eq!(
        json!(column(3).sum::<f64>() / 20_000.0),
        odds["turns"]["mean"]
    );
    let wins = rows.iter().filter(|row| row[2] == "win").count();
    assert_eq!(odds["win"]["count"], wins);
}

#[test]
fn csv_keeps_a_name_as_text_and_has_the_runs_before_a_fault() {
    let file = small(
        "counters.n = '1 / (1d50 - 1)'\nendings = [{ name = 'may-1', result = 'win', if = 'true' }]",
    );
    let ran = run_with(&[file], "simulate small.toml --seed 2 --csv --threads 3");
    assert_eq!(ran.status, Some(1));
    assert_says(&ran.stdout, "0,'may-1,win,");
    assert_says(
        &ran.stderr,
        &format!("of run {} ", ran.stdout.lines().count() - 1),
    );
}
