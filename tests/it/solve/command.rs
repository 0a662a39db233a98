//! `solve`, as a user or a script would run it.

use crate::support::{Ran, feed, gridquest};

fn typing(line: &str, input: &str) -> Ran {
    feed(gridquest(&Vec::from_iter(line.split_whitespace())), input)
}

fn run(line: &str) -> Ran {
    typing(line, "")
}

#[test]
fn the_bounds_are_printed_outward_and_as_json() {
    let text = run("solve frozen-lake --within 100").success();
    assert!(text.contains("by the end of turn 100"), "{text}");
    assert!(
        text.contains("At least 0.7441902878\nAt most  0.7441902879\n"),
        "{text}"
    );
    let solved = run("solve frozen-lake --json").json();
    let [lower, upper] = ["lower", "upper"].map(|field| solved[field].as_f64().unwrap());
    assert!(lower <= 14.0 / 17.0 && 14.0 / 17.0 <= upper && upper - lower <= 1e-6);
    assert_eq!(
        (&solved["states"], &solved["stop"]),
        (&12.into(), &"gap".into())
    );
}

#[test]
fn a_quest_that_is_too_large_is_sent_to_simulate() {
    let text = run("solve dragons-hollow --memory-limit 0.002 --set timmy.health=9").success();
    assert!(
        text.contains("Stopped at the memory limit") && text.contains("too large"),
        "{text}"
    );
    assert!(
        text.ends_with("  gridquest simulate dragons-hollow --set timmy.health=9\n"),
        "{text}"
    );
}

#[test]
fn bad_limits_are_refused() {
    for flags in [
        "--gap 0",
        "--gap 2",
        "--gap nan",
        "--within 0",
        "--time-limit -1",
        "--time-limit inf",
        "--memory-limit 0",
    ] {
        let told = run(&format!("solve frozen-lake {flags}")).refusal();
        assert!(told.contains("give a"), "{told}");
    }
}

#[test]
fn the_hint_key_names_the_best_action_and_costs_no_turn() {
    let text = typing("play frozen-lake --seed 1", "i\nq\n").success();
    assert!(text.contains("Hint: west."), "{text}");
    let bounded = text.lines().filter(|line| line.contains("82.3% to 82.4%"));
    assert_eq!(bounded.count(), 4, "{text}");
    assert!(!text.contains("Turn 2"));
}

#[test]
fn the_best_player_simulates_sweeps_and_plays_alike() {
    let flags = "starter --seed 5 --player best --states 20000";
    let best = run(&format!("simulate {flags} --runs 3000 --json")).json();
    let script = run("simulate starter --seed 5 --runs 3000 --json").json();
    assert_eq!(best["player"], "best");
    assert!(best["win"]["low"].as_f64() > script["win"]["high"].as_f64());

    let swept = run(&format!(
        "sweep {flags} --runs 3000 --vary hero.health=3,10 --json"
    ))
    .json();
    assert_eq!(swept["points"][1]["win"], best["win"]);
    let frail = run(&format!(
        "simulate {flags} --runs 3000 --set hero.health=3 --json"
    ))
    .json();
    assert_eq!(swept["points"][0]["win"], frail["win"]);

    let text = run(&format!("simulate {flags} --runs 3000")).success();
    let mut last_lines = text.lines().rev();
    let command = last_lines
        .next()
        .unwrap()
        .trim()
        .strip_prefix("gridquest")
        .unwrap();
    assert!(
        command.contains("--player best --states 20000"),
        "{command}"
    );
    let ending = last_lines
        .next()
        .unwrap()
        .rsplit(' ')
        .next()
        .unwrap()
        .replace(':', ".\n");
    assert!(run(command).success().ends_with(&ending));
}

#[test]
fn it_plays_for_a_deadline_only_when_given_one() {
    let wins = |flags: &str| {
        let line = format!(
            "simulate frozen-lake --player best --max-turns 10 --seed 1 --runs 20000 --json {flags}"
        );
        run(&line).json()["win"].clone()
    };
    assert!(wins("--within 10")["count"].as_u64() > wins("")["count"].as_u64());
}

#[test]
fn it_says_when_wins_after_the_deadline_are_counted() {
    for command in [
        "simulate starter",
        "sweep starter --vary hero.health=3",
        "tune starter --vary hero.health=3 --target 0.5",
    ] {
        let line = format!("{command} --player best --states 100 --runs 10 --within 9");
        let told = run(&line).stderr;
        assert!(
            told.contains("later wins") && told.contains("--max-turns 9"),
            "{told}"
        );
        assert_eq!(run(&format!("{line} --max-turns 9")).stderr, "");
    }
}

#[test]
fn a_best_players_game_resumes_with_the_same_player() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game").display().to_string();
    let played = run(&format!(
        "play frozen-lake --seed 1 --player best --within 30 --save {file}"
    ));
    let resumed = run(&format!("play --resume {file} --player best")).success();
    assert_eq!(played.success().lines().last(), resumed.lines().last());
    let told = run(&format!("play --resume {file} --player best --within 9")).refusal();
    assert!(told.contains("best --within 30"), "{told}");
}

#[test]
fn the_best_players_flags_are_refused_where_they_mean_nothing() {
    for (line, reason) in [
        ("simulate frozen-lake --within 5", "--player best"),
        (
            "play frozen-lake --player random --states 5000",
            "--player best",
        ),
        ("plan dragons-hollow --player best", "plan cannot"),
    ] {
        let told = run(line).refusal();
        assert!(told.contains(reason), "{told}");
    }
}

/// Runs a command on a quest of this text, whose path stands for `QUEST` in `line`.
fn run_on(text: &str, line: &str, input: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("quest.toml");
    std::fs::write(&path, text).unwrap();
    typing(&line.replace("QUEST", &path.display().to_string()), input)
}

const PIG: &str = include_str!("../worlds/pig.toml");

const CRATES: &str = r##"
    format = 1
    title = "Crates"
    map.diagonals = false
    map.rows = ['########', '###___##', '#@_$__##', '#__$_..#', '#______#', '########']
    terrain = { floor.glyph = "_", wall = { glyph = "#", blocks = true }, goal.glyph = "." }
    creatures = { keeper = { glyph = "@", solid = true }, crate = { glyph = "$", solid = true } }
    player.who = "keeper"
    endings = [{ name = "tidy", result = "win", if = "count(crate where not at(it, goal)) == 0" }]
    [[actions]]
    directions = "any"
    do = [{ each = "crate where at(it, ahead)", do = { who = "it", step = "ahead" } }, { step = "ahead" }]
"##;

#[test]
fn a_puzzle_gets_its_fewest_moves_or_is_said_to_have_none() {
    let solved = run_on(CRATES, "solve QUEST --json", "").json();
    let moves = solved["moves"].as_array().unwrap();
    assert_eq!((moves.len(), &solved["fewest_moves"]), (14, &true.into()));
    let mut game = gridquest::Game::new(
        &gridquest::Scenario::new(&crate::support::quest(CRATES)),
        1,
        0,
    );
    for name in moves {
        while game.advance(&mut ()).unwrap() != gridquest::Status::Choosing {}
        game.choose(name.as_str().unwrap(), &mut ()).unwrap();
    }
    assert_eq!(game.ending().unwrap().name, "tidy");
    assert!(
        run_on(CRATES, "solve QUEST --within 14", "")
            .success()
            .contains("in 14 moves")
    );
    let hurried = run_on(CRATES, "solve QUEST --within 13", "").success();
    assert!(
        hurried.contains("cannot be won") && !hurried.contains("moves"),
        "{hurried}"
    );
}

#[test]
fn a_small_world_is_drawn_with_its_best_actions_and_values() {
    let world = include_str!("../worlds/four-by-three.toml");
    let text = run_on(world, "solve QUEST --objective reward", "").success();
    assert!(
        text.contains("→ 0.812  → 0.868  → 0.918  +\n↑ 0.762  #        ↑ 0.660  -\n"),
        "{text}"
    );
    assert!(
        text.contains("↑ 0.705  ← 0.655  ← 0.611  ← 0.388\n"),
        "{text}"
    );
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("page.html");
    run_on(
        world,
        &format!("solve QUEST --objective reward --report {}", page.display()),
        "",
    )
    .success();
    let page = std::fs::read_to_string(page).unwrap();
    assert!(page.contains(">0.918<") && page.contains(">←<") && !page.contains("--seed"));
}

#[test]
fn a_value_without_a_bound_is_said_to_have_none() {
    let world = include_str!("../worlds/two-jumps.toml");
    assert!(
        run_on(world, "solve QUEST --objective reward", "")
            .success()
            .contains("It has no bound")
    );
    let solved = run_on(world, "solve QUEST --objective reward --json", "").json();
    assert!(solved["lower"].is_null() && solved["upper"].is_null());
    assert_eq!(
        (&solved["unbounded"], &solved["stop"]),
        (&"above".into(), &"unbounded".into())
    );
}

#[test]
fn solving_and_hints_say_when_they_look_at_a_secret() {
    let doors = "format = 1\ntitle = 'Doors'\nshow = []\ncounters.prize = '1d2'\nmap.rows = '@'\n\
        creatures.you.glyph = '@'\nplayer.who = 'you'\n\
        endings = [{ name = 'right', result = 'win' }, { name = 'wrong', result = 'loss' }]\n\
        actions = [{ name = 'one', do = { if = 'prize == 1', end = 'right', else.end = 'wrong' } },\
        { name = 'two', do = { if = 'prize == 2', end = 'right', else.end = 'wrong' } }]";
    for line in ["solve QUEST", "play QUEST --seed 1"] {
        let text = run_on(doors, line, "i\nq\n").success();
        assert!(text.contains("keeps from the player"), "{text}");
    }
    assert!(!run("solve frozen-lake").success().contains("keeps from"));
}

#[test]
fn a_printed_command_and_a_record_give_the_same_players_again() {
    let folder = tempfile::tempdir().unwrap();
    let (quest, save) = (folder.path().join("pig.toml"), folder.path().join("game"));
    std::fs::write(&quest, PIG).unwrap();
    for players in [
        "--player best --opponent search --search-effort 5000 --objective turns --minimise",
        "--player search --opponent best --search-effort 5000 --states 5000",
        "--player best --opponent script --objective reward --discount 0.5",
    ] {
        let flags = format!("{} --set goal=12 --seed 3 {players}", quest.display());
        let text = run(&format!("simulate {flags} --runs 5")).success();
        let command = text
            .lines()
            .find_map(|line| line.trim().strip_prefix("gridquest play"))
            .unwrap();
        let number = command.rsplit(' ').next().unwrap();
        let direct = run(&format!("play {flags} --run {number}")).success();
        assert_eq!(
            run(&format!("play {command} --save {}", save.display())).success(),
            direct
        );
        let record = std::fs::read_to_string(&save).unwrap();
        let mut stated = players
            .split(" --")
            .skip(2)
            .filter(|flag| !flag.starts_with("discount"));
        assert!(
            stated.all(|flag| record.contains(flag) && command.contains(flag)),
            "{command}"
        );
        std::fs::remove_file(&save).unwrap();
    }
}

#[test]
fn a_sweep_solves_the_best_opponent_at_each_point() {
    let flags = "--seed 1 --runs 500 --json --opponent best";
    let swept = run_on(PIG, &format!("sweep QUEST --vary goal=8,12 {flags}"), "").json();
    let alone = run_on(PIG, &format!("simulate QUEST --set goal=12 {flags}"), "").json();
    assert_eq!(swept["points"][1]["win"], alone["win"]);
}
