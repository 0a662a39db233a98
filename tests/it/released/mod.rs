//! Quests as the release had them, and the games that it played from them.
//!
//! The files beside this one stand for what users have stored, so none of them may ever change.

use std::fmt::Write;
use std::path::Path;

use gridquest::{Order, Player, QuestFile, Recording, Scenario, Setup, Simulation, Square, Status};

const SEED: u64 = 2026;

/// A quest, with the turn limit and the plan that it is played with.
struct Frozen {
    name: String,
    setup: Setup,
}

fn read(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/released");
    std::fs::read_to_string(folder.join(name)).unwrap()
}

/// `heading` is a name, a turn limit, and then an order `TURN,ROW,COL` for each reinforcement.
fn frozen(heading: &str, text: &str) -> Frozen {
    let mut words = heading.split(' ');
    let mut setup = Setup::new(QuestFile::new(words.next().unwrap(), text), SEED);
    setup.max_turns = Some(words.next().unwrap().parse().unwrap());
    let order = |word: &str| {
        let numbers = Vec::from_iter(word.split(',').map(|n| n.parse::<usize>().unwrap()));
        Order::new(numbers[0] as u32, Square::new(numbers[1], numbers[2]))
    };
    setup.orders = words.map(order).collect();
    let name = heading.into();
    Frozen { name, setup }
}

fn bundled() -> Vec<Frozen> {
    let headings = [
        "dragons-hollow 1000",
        "dragons-hollow 1000 2,4,19 2,0,22 1,4,19",
        "middle-earth 1000",
        "frozen-lake 1000",
        "dungeon 1000",
        "maze-chase 1000",
        "skirmish 1000",
        "starter 1000",
    ];
    let file = |heading: &str| format!("quests/{}.toml", heading.split(' ').next().unwrap());
    Vec::from(headings.map(|heading| frozen(heading, &read(&file(heading)))))
}

/// The file holds one quest after another, each under a heading.
fn generated() -> Vec<Frozen> {
    let all = read("generated.txt");
    let quests = all.split("#### ").skip(1);
    let parts = quests.map(|quest| quest.split_once('\n').unwrap());
    parts.map(|(heading, text)| frozen(heading, text)).collect()
}

/// One run: its ending, and a sum of the record's check values, which cover every state in it.
fn recorded_game(setup: &Setup, player: &Player, run: u64) -> String {
    let mut setup = setup.clone();
    setup.run = run;
    let mut recording = Recording::new(setup).unwrap();
    while recording.advance(&mut ()).unwrap() != Status::Over {
        recording.let_choose(player, &mut ()).unwrap();
    }
    let record = recording.record().to_string();
    let checks = record.split("\"check\":\"").skip(1);
    let checks = checks.map(|rest| u64::from_str_radix(&rest[..16], 16).unwrap());
    let (sum, game) = (checks.fold(0, u64::wrapping_add), recording.game());
    format!("{}@{} {sum:016x}", game.ending().unwrap().name, game.turn())
}

/// Many runs: how often each ending came, and the totals of the turns and of each measure.
fn simulated_games(setup: &Setup, player: &Player, runs: u64) -> String {
    let scenario = Scenario::new(&setup.quest.load().unwrap()).with_max_turns(setup.max_turns);
    let scenario = scenario.with_orders(&setup.orders).unwrap();
    let simulation = Simulation::new(&scenario, SEED).player(player.clone());
    let odds = simulation.runs(runs).run().unwrap();
    let endings = Vec::from_iter(odds.outcomes.iter().map(|outcome| outcome.estimate.count));
    let total = |mean: f64| (mean * runs as f64).round() as i64;
    let measures = Vec::from_iter(
        odds.measures
            .iter()
            .map(|measure| total(measure.value.mean)),
    );
    format!("{endings:?} {} {measures:?}", total(odds.turns.mean))
}

fn games(quests: &[Frozen], runs: u64) -> String {
    let mut lines = String::new();
    for Frozen { name, setup } in quests {
        let has_script = setup.quest.load().unwrap().has_script();
        for player in &[Player::Random, Player::Script][..=usize::from(has_script)] {
            let [first, second] = [0, 1].map(|run| recorded_game(setup, player, run));
            let many = simulated_games(setup, player, runs);
            writeln!(lines, "{name}, {player}: {first}; {second}; {many}").unwrap();
        }
    }
    lines
}

#[track_caller]
fn assert_as_released(games: &str, file: &str) {
    let released = read(file);
    let pairs = games.lines().zip(released.lines());
    let changed = Vec::from_iter(pairs.filter(|(now, then)| now != then));
    assert!(changed.is_empty(), "now, and as released: {changed:#?}");
    assert_eq!(games.lines().count(), released.lines().count());
}

#[test]
fn the_bundled_quests_as_released_keep_their_games() {
    assert_as_released(&games(&bundled(), 500), "bundled-games.txt");
}

#[test]
fn generated_quests_keep_their_games() {
    let quests = generated();
    assert_eq!(quests.len(), 94);
    assert_as_released(&games(&quests, 30), "generated-games.txt");
}
