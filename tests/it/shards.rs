//! Shards merge into what one machine gives, and those that do not belong are refused.

use std::num::NonZero;
use std::ops::Range;

use gridquest::{
    BalanceError, Comparison, Game, Order, Player, Progress, QuestFile, Scenario, Sensitivity,
    Setting, Shard, ShardError, Simulation, Solver, Square, Surveyor, Sweep, Workbench,
};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{RandomQuest, Size, bundled, quest, seeded};

/// A game lasts about `span` turns. In each turn it has a fault once in `safety`, unless that is 0.
const FUSE: &str = r#"
format = 1
title = "Fuse"
map.rows = "@..."
params = { span = 5, safety = 0 }
counters = { roll = 0, ratio = 0 }
measures = { debt = "0 - 1000000 * turn", is_long = "turn > span" }
endings = [
  { name = "out", result = "win", if = "roll == 1 and mod(turn, 2) == 0" },
  { name = "bang", result = "loss", if = "roll == 1" },
]

[creatures.spark]
glyph = "@"
turn = [
  { wander = "any" },
  "roll = random(1, span)",
  { if = "safety > 0", do = "ratio = 1 / (random(1, max(1, safety)) - 1)" },
]
"#;

fn fuse(setting: &str) -> Scenario {
    let quest = crate::support::load(&QuestFile::new("fuse.toml", FUSE), &[setting]);
    Scenario::new(&quest).with_max_turns(Some(2100))
}

fn sweep(bench: &Workbench, varied: &[&str]) -> Sweep {
    let varied = Vec::from_iter(varied.iter().map(|text| text.parse().unwrap()));
    Sweep::new(bench, &varied).unwrap()
}

fn bench(name: &str, seed: u64) -> Workbench {
    Workbench::new(&QuestFile::bundled(name).unwrap(), seed)
}

fn hollow() -> Scenario {
    Scenario::new(&bundled("dragons-hollow", &[]))
}

/// Ranges that have each of `0..runs` once, in any order. Some are empty.
fn splits(runs: u64) -> impl Strategy<Value = Vec<Range<u64>>> {
    let ranges = prop::collection::vec(0..=runs, 0..6).prop_map(move |mut cuts| {
        cuts.extend([0, runs]);
        cuts.sort();
        Vec::from_iter(cuts.windows(2).map(|ends| ends[0]..ends[1]))
    });
    ranges.prop_shuffle()
}

/// The shard of each range, after a journey as text.
fn sent(
    ranges: &[Range<u64>],
    play: impl Fn(Range<u64>) -> Result<Shard, ShardError>,
) -> Vec<Shard> {
    let send = |runs: &Range<u64>| serde_json::to_string(&play(runs.clone()).unwrap()).unwrap();
    let receive = |text: String| serde_json::from_str(&text).unwrap();
    ranges.iter().map(send).map(receive).collect()
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(merged: Result<T, impl ToString>, phrase: &str) {
    let error = merged.map_err(|error| error.to_string()).unwrap_err();
    assert!(error.contains(phrase), "no `{phrase}` in: {error}");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_split_of_a_simulation_or_survey_equals_the_whole(
        random in RandomQuest::any(Size::Small), seed: u64, ranges in splits(60),
    ) {
        // Each shard loads the quest for itself, as another machine would.
        let simulation = || Simulation::new(&random.scenario(), seed).runs(60);
        let shards = sent(&ranges, |runs| simulation().shard(runs));
        prop_assert_eq!(simulation().merge(&shards).unwrap(), simulation().run().unwrap());

        let surveyor = || Surveyor::new(&random.scenario(), seed).runs(60);
        let shards = sent(&ranges, |runs| surveyor().shard(runs));
        prop_assert_eq!(surveyor().merge(&shards).unwrap(), surveyor().run().unwrap());
    }

    #[test]
    fn any_split_of_a_sweep_equals_the_whole(seed: u64, ranges in splits(200)) {
        let varied = ["spawn_chance=0.3,0.9", "timmy.health=5,20"];
        let sweep = sweep(&bench("dragons-hollow", seed), &varied).runs(200);
        let shards = sent(&ranges, |runs| sweep.shard(runs));
        prop_assert_eq!(sweep.merge(&shards).unwrap(), sweep.run().unwrap());
    }

    #[test]
    fn any_split_of_a_comparison_or_sensitivity_equals_the_whole(seed: u64, ranges in splits(500)) {
        let first = bench("starter", seed).discount(0.9);
        let others = [first.clone().player(Player::Random), bench("starter", 0).max_turns(7)];
        let comparison = Comparison::new(&[&[first][..], &others].concat()).unwrap().runs(500);
        let shards = sent(&ranges, |runs| comparison.shard(runs));
        prop_assert_eq!(comparison.merge(&shards).unwrap(), comparison.run().unwrap());

        // The nudge of `safety` to 1 has a fault, and drops out.
        let bench = Workbench::new(&QuestFile::new("fuse.toml", FUSE), seed);
        let sensitivity = Sensitivity::new(&bench, &[], 0.2).unwrap().runs(500);
        let whole = sensitivity.run().unwrap();
        prop_assert!(whole.skipped.iter().any(|it| it.setting == "safety+=1"));
        let shards = sent(&ranges, |runs| sensitivity.shard(runs));
        prop_assert_eq!(sensitivity.merge(&shards).unwrap(), whole);
    }

    #[test]
    fn histograms_of_unlike_widths_merge(seed: u64, ranges in splits(4000)) {
        let quest = quest(
            "format = 1\ntitle = 'Wide'\nmap.rows = '.'\ncounters.n = '1d90000 - 1d90000'
            measures.n = 'n'\nrules = [{ on = 'start', do = { reward = 'n / 7' } }]",
        );
        let scenario = Scenario::new(&quest).with_max_turns(Some(1));
        let simulation = Simulation::new(&scenario, seed).runs(4000);
        let whole = simulation.run().unwrap();
        prop_assert!(!whole.reward.is_exact());
        prop_assert_eq!(simulation.merge(&sent(&ranges, |runs| simulation.shard(runs))), Ok(whole));
    }

    #[test]
    fn surveys_that_count_turns_in_unlike_spans_merge(seed: u64, ranges in splits(12)) {
        let surveyor = Surveyor::new(&fuse("span=700"), seed).runs(12);
        let shards = sent(&ranges, |runs| surveyor.shard(runs));
        prop_assert_eq!(surveyor.merge(&shards).unwrap(), surveyor.run().unwrap());
    }

    #[test]
    fn any_split_gives_the_first_fault(seed: u64, ranges in splits(300)) {
        let simulation = Simulation::new(&fuse("safety=90"), seed).runs(300);
        let shards = sent(&ranges, |runs| simulation.shard(runs));
        let fault = ShardError::Fault(simulation.run().unwrap_err());
        prop_assert_eq!(simulation.merge(&shards), Err(fault.clone()));

        let surveyor = Surveyor::new(&fuse("safety=90"), seed).runs(300);
        prop_assert_eq!(surveyor.merge(&sent(&ranges, |runs| surveyor.shard(runs))), Err(fault));

        // The last point has a fault in every run, but one of an earlier point comes first.
        let bench = Workbench::new(&QuestFile::new("fuse.toml", FUSE), seed);
        let sweep = sweep(&bench, &["safety=0,90,1"]).runs(300);
        let merged = sweep.merge(&sent(&ranges, |runs| sweep.shard(runs))).unwrap_err();
        prop_assert!(matches!(merged, BalanceError::Fault { .. }), "{merged}");
        prop_assert_eq!(merged.to_string(), sweep.run().unwrap_err().to_string());
    }
}

#[test]
fn the_best_player_and_a_game_in_progress_can_be_sharded() {
    let starter = || Scenario::new(&bundled("starter", &[]));
    let simulation = || {
        let (policy, _) = Solver::new(&starter()).states(1000).policy().unwrap();
        let mut game = Game::new(&starter(), 3, 7);
        game.advance(&mut ()).unwrap();
        Simulation::from_game(&game).player(Player::Best(policy))
    };
    let shards = sent(&[40..100, 0..40], |runs| simulation().shard(runs));
    let whole = simulation().runs(100).run().unwrap();
    assert_eq!(simulation().merge(&shards), Ok(whole));

    let bench = bench("starter", 1).best_player(None, 1000);
    let sweep = sweep(&bench, &["hero.health=2,8"]).runs(100);
    let shards = sent(&[40..100, 0..40], |runs| sweep.shard(runs));
    assert_eq!(sweep.merge(&shards).unwrap(), sweep.run().unwrap());
}

#[test]
fn a_shard_is_the_same_on_any_threads_and_at_the_last_run_numbers() {
    let on = |threads| Simulation::new(&hollow(), 1).threads(NonZero::new(threads).unwrap());
    let last = u64::MAX - 2000..u64::MAX;
    assert_eq!(
        on(1).shard(last.clone()).unwrap(),
        on(4).shard(last).unwrap()
    );
}

#[test]
fn shards_of_other_work_are_refused() {
    let simulation = |scenario: &Scenario| Simulation::new(scenario, 1);
    let helped = hollow().with_orders(&[Order::new(2, Square::new(0, 8))]);
    let harder = Scenario::new(&bundled("dragons-hollow", &["spawn_chance=0.7"]));
    let text = QuestFile::bundled("dragons-hollow")
        .unwrap()
        .text()
        .to_owned();
    let edited = Scenario::new(&quest(
        &text.replace(r#"blocked = "e""#, r#"blocked = "w""#),
    ));
    let ours = simulation(&hollow());
    for (other, difference) in [
        (simulation(&edited), "its quest"),
        (simulation(&harder), "its settings"),
        (Simulation::new(&hollow(), 2), "its seed"),
        (ours.clone().player(Player::Script), "its player"),
        (
            ours.clone().player(Player::Random.against(&Player::Random)),
            "its opponent",
        ),
        (
            simulation(&hollow().with_discount(0.5).unwrap()),
            "its discount",
        ),
        (simulation(&helped.unwrap()), "its orders"),
        (
            simulation(&hollow().with_max_turns(Some(9))),
            "its turn limit",
        ),
        (
            Simulation::from_game(&Game::new(&hollow(), 1, 5)),
            "its starting position",
        ),
    ] {
        let shards = [ours.shard(0..5).unwrap(), other.shard(5..9).unwrap()];
        assert_refused(ours.merge(&shards), difference);
    }
    let survey = Surveyor::new(&hollow(), 1).shard(0..5).unwrap();
    assert_refused(ours.merge(&[survey]), "its kind of work");

    let bench = bench("dragons-hollow", 1);
    let shard = sweep(&bench, &["spawn_chance=0,1"]).shard(0..5).unwrap();
    let merged = sweep(&bench, &["spawn_chance=1,0"]).merge(&[shard]);
    assert_refused(merged, "its varied settings");

    let [ours, theirs] = ["9", "8"].map(|health| {
        let other = bench
            .clone()
            .settings(&[Setting::new("timmy.health", health)]);
        Comparison::new(&[bench.clone(), other]).unwrap()
    });
    let merged = ours.merge(&[theirs.shard(0..5).unwrap()]);
    assert_refused(merged, "its varied settings");
}

#[test]
fn shards_of_two_policies_are_refused() {
    let lake = Scenario::new(&bundled("frozen-lake", &[]));
    let [patient, hurried] = [Solver::new(&lake), Solver::new(&lake).within(10)]
        .map(|solver| Simulation::new(&lake, 1).player(Player::Best(solver.policy().unwrap().0)));
    assert_refused(patient.merge(&[hurried.shard(0..5).unwrap()]), "its player");
}

#[test]
fn each_run_must_be_there_once() {
    let simulation = Simulation::new(&hollow(), 1).runs(30);
    let merge = |ranges: &[_]| simulation.merge(&sent(ranges, |runs| simulation.shard(runs)));
    assert_eq!(merge(&[]), Err(ShardError::Missing(0..30)));
    assert_eq!(merge(&[20..30, 5..20]), Err(ShardError::Missing(0..5)));
    assert_eq!(merge(&[20..30, 0..10]), Err(ShardError::Missing(10..20)));
    assert_eq!(merge(&[0..10, 10..20]), Err(ShardError::Missing(20..30)));
    assert_refused(merge(&[0..20, 15..30]), "both have runs 15..20");
    assert_refused(merge(&[0..30, 0..30]), "both have runs 0..30");
    assert_refused(merge(&[0..20, 20..31]), "past the 30 runs");
    assert_refused(simulation.shard(Range { start: 5, end: 3 }), "backward");
    let sweep = sweep(&bench("dragons-hollow", 1), &["spawn_chance=0,1"]);
    assert_refused(sweep.shard(0..u64::MAX), "at most 100000000 runs");
}

#[test]
fn a_stop_gives_no_shard() {
    let progress = Progress::default();
    let bench = bench("dragons-hollow", 1).progress(&progress);
    let sweep = sweep(&bench, &["spawn_chance=0,1"]);
    let simulation = Simulation::new(&hollow(), 1).progress(&progress);
    let surveyor = Surveyor::new(&hollow(), 1).progress(&progress);
    progress.stop();
    for shard in [
        simulation.shard(0..9),
        surveyor.shard(0..9),
        sweep.shard(0..9),
    ] {
        assert_eq!(shard, Err(ShardError::Stopped));
    }
}

#[test]
fn a_stored_shard_is_still_read_and_another_format_is_not() {
    let simulation = Simulation::new(&fuse("span=5"), 1);
    let stored = include_str!("shard-1.json");
    let (shard, fresh): (Shard, _) = (
        serde_json::from_str(stored).unwrap(),
        simulation.shard(0..100).unwrap(),
    );
    assert!(shard == fresh, "it is now {}", json!(fresh));
    let later = stored.replace(r#""format":1"#, r#""format":2"#);
    assert_refused(serde_json::from_str::<Shard>(&later), "has format 2");
}

#[test]
fn counts_that_no_games_give_are_refused() {
    let simulation = Simulation::new(&fuse("span=5"), 1);
    let shard = serde_json::to_value(simulation.shard(0..100).unwrap()).unwrap();
    for (place, value) in [
        ("/runs/end", json!(101)),
        ("/gave/counts/endings/0/0", json!(1)),
        ("/gave/counts/endings/0/1", json!(100)),
        ("/gave/counts/turns/sums/total", json!("-1")),
        ("/gave/counts/turns/sums/squares", json!("many")),
        ("/gave/counts/measures/1/ends/1/value", json!("2")),
        ("/gave/counts/turns/bins/1", json!(99)),
        ("/gave/counts/turns/level", json!(3)),
        ("/gave/counts/measures", json!([])),
        ("/gave", json!({ "fault": { "series": 0, "run": 3 } })),
        (
            "/gave",
            json!({ "fault": { "series": 0, "run": u64::MAX } }),
        ),
    ] {
        let mut damaged = shard.clone();
        *damaged.pointer_mut(place).unwrap() = value;
        let damaged = serde_json::from_value(damaged).unwrap();
        assert_refused(simulation.merge(&[damaged]), "is damaged");
    }
}

/// The JSON pointer of every part of `value`.
fn places(value: &Value, at: &str) -> Vec<String> {
    let within = |key: &dyn std::fmt::Display, part| places(part, &format!("{at}/{key}"));
    let mut all = match value {
        Value::Array(parts) => {
            Vec::from_iter((0..).zip(parts).flat_map(|(i, part)| within(&i, part)))
        }
        Value::Object(parts) => {
            Vec::from_iter(parts.iter().flat_map(|(key, part)| within(key, part)))
        }
        _ => Vec::new(),
    };
    all.push(at.into());
    all
}

/// Puts extreme values in each part of the second shard. `merge` gives the runs that it counted.
fn damage_everywhere(shards: Vec<Shard>, merge: impl Fn(&[Shard]) -> Option<u64>) {
    let (stored, runs) = (serde_json::to_value(&shards[1]).unwrap(), merge(&shards));
    assert!(runs.is_some());
    let extremes = json!([
        null,
        [],
        {},
        0,
        1,
        63,
        255,
        65_535,
        u32::MAX,
        u64::MAX,
        i32::MIN,
        i32::MAX,
        i128::MIN.to_string(),
        i128::MAX.to_string(),
        u128::MAX.to_string(),
    ]);
    for place in places(&stored, "") {
        for extreme in extremes.as_array().unwrap() {
            let mut damaged = stored.clone();
            *damaged.pointer_mut(&place).unwrap() = extreme.clone();
            if let Ok(damaged) = serde_json::from_value(damaged) {
                let merged = merge(&[shards[0].clone(), damaged]);
                assert!(merged.is_none() || merged == runs, "{place} = {extreme}");
            }
        }
    }
}

#[test]
fn no_damage_makes_a_merge_panic_or_miscount_its_runs() {
    let ranges = [0..20, 20..21];
    let simulation = Simulation::new(&fuse("span=5"), 1).runs(21);
    let shards = sent(&ranges, |runs| simulation.shard(runs));
    damage_everywhere(shards, |all| Some(simulation.merge(all).ok()?.runs));

    let ambush = quest(
        r#"
        format = 1
        title = "Ambush"
        map.rows = "o.@"
        creatures.orc = { glyph = "o", turn = [{ wander = "any" }, "hero.health -= 1d4"] }
        creatures.hero = { glyph = "@", stats.health = 6 }
        endings = [{ name = "slain", result = "win", if = "not alive(hero)" }]
        "#,
    );
    let surveyor = Surveyor::new(&Scenario::new(&ambush), 1).runs(21);
    let shards = sent(&ranges, |runs| surveyor.shard(runs));
    damage_everywhere(shards, |all| Some(surveyor.merge(all).ok()?.runs));

    let bench = Workbench::new(&QuestFile::new("fuse.toml", FUSE), 1);
    let sweep = sweep(&bench, &["span=2,9"]).runs(21);
    let shards = sent(&ranges, |runs| sweep.shard(runs));
    damage_everywhere(shards, |all| Some(sweep.merge(all).ok()?.runs));

    let sensitivity = Sensitivity::new(&bench, &["safety"], 0.1).unwrap().runs(21);
    let shards = sent(&ranges, |runs| sensitivity.shard(runs));
    damage_everywhere(shards, |all| {
        Some(sensitivity.merge(all).ok()?.baseline.runs)
    });
}
