//! Kills, full disks, missing folders and two games at once.

use std::fs;
use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use gridquest::Replay;
use serde_json::Value;

use super::{Folder, STROLL};
use crate::support::feed;

const BOT: &str = "play stroll.toml --seed 1 --json --save game";

fn folder() -> Folder {
    let folder = Folder::new();
    fs::write(folder.path("stroll.toml"), STROLL).unwrap();
    folder
}

/// A game of `play --json` that is still running.
struct Running {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Running {
    /// Returns once the game has shown its first choice.
    fn start(folder: &Folder, command: &str) -> Self {
        let mut command = folder.command(command);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut running = Self { child, lines };
        running.next_turn();
        running
    }

    fn next_turn(&mut self) -> u32 {
        let line: Value = self.lines.next().unwrap().unwrap().parse().unwrap();
        line["turn"].as_u64().unwrap() as u32
    }

    /// Waits for so many turns, and tells the turn that is then shown.
    fn wait(&mut self, turns: usize) -> u32 {
        let one = |_| {
            writeln!(self.child.stdin.as_ref().unwrap(), "wait").unwrap();
            self.next_turn()
        };
        (0..turns).map(one).max().unwrap()
    }

    fn kill(mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }

    /// Quits, and returns the lines of standard error.
    fn quit(mut self) -> Vec<String> {
        assert!(self.child.wait().unwrap().success());
        let (mut notes, mut stderr) = (String::new(), self.child.stderr.unwrap());
        stderr.read_to_string(&mut notes).unwrap();
        notes.lines().map(String::from).collect()
    }
}

#[test]
fn a_game_that_is_killed_at_full_speed_loses_no_turn_that_it_showed() {
    let folder = folder();
    let mut command = "play stroll.toml --json --player random --max-turns 1000000 --save game";
    for lines in [1, 7, 300, 50, 1200, 2, 600] {
        let mut running = Running::start(&folder, command);
        let shown = (0..lines).map(|_| running.next_turn()).max().unwrap();
        running.kill();
        assert!(folder.record("game").turn() >= shown);
        command = "play --resume game --json";
    }
    let mut replay = Replay::new(folder.record("game"));
    replay.go_to(usize::MAX, &mut ()).unwrap();
    assert_eq!(replay.astray(), None);
}

#[test]
fn old_states_do_not_pile_up() {
    let folder = folder();
    let mut running = Running::start(&folder, BOT);
    assert_eq!(running.wait(900), 901);
    let (swollen, tidy) = (folder.text("game"), folder.record("game").to_string());
    assert!(swollen.matches("{\"state\"").count() < 900);
    assert_eq!(running.quit(), [""; 0]);
    assert_eq!(folder.text("game"), tidy);
}

#[test]
fn a_file_belongs_to_one_game_until_that_ends_or_is_killed() {
    let folder = folder();
    for (command, turn) in [(BOT, 3), ("play --resume game --json", 5)] {
        let mut running = Running::start(&folder, command);
        running.wait(2);
        let refusal = folder.run("play --resume game", "\n").refusal();
        assert!(refusal.contains("another game has it open"), "{refusal}");
        folder.run(BOT, "wait\n").refusal();
        folder.run("replay game", "").success();
        running.kill();
        assert_eq!(folder.record("game").turn(), turn);
    }
}

#[test]
fn a_missing_folder_is_reported_once_and_saving_picks_up_when_it_is_there() {
    let folder = folder();
    let mut running = Running::start(&folder, &BOT.replace("game", "later/game"));
    running.wait(3);
    fs::create_dir(folder.path("later")).unwrap();
    let turn = running.wait(1);
    assert_eq!(folder.record("later/game").turn(), turn);
    let notes = running.quit();
    assert!(notes[0].starts_with("note: cannot save the game to later/game: "));
    assert_eq!(
        notes[1..],
        ["note: the game is being saved to later/game again"]
    );
}

#[test]
fn a_deleted_record_is_made_again_but_what_takes_its_place_is_left_alone() {
    let folder = folder();
    let mut running = Running::start(&folder, BOT);
    fs::remove_file(folder.path("game")).unwrap();
    assert_eq!(running.wait(1), folder.record("game").turn());
    fs::remove_file(folder.path("game")).unwrap();
    fs::write(folder.path("game"), "milk").unwrap();
    running.wait(2);
    assert_eq!(running.quit().len(), 1);
    assert_eq!(folder.text("game"), "milk");
}

#[test]
fn a_link_to_a_record_stays_a_link() {
    let folder = folder();
    folder.run(BOT, "").success();
    std::os::unix::fs::symlink("game", folder.path("link")).unwrap();
    folder.run("play --resume link", "\n").success();
    assert!(folder.path("link").is_symlink());
    assert_eq!(folder.record("game").turn(), 2);
}

#[test]
fn a_disk_that_fills_is_reported_once_and_keeps_the_last_save_that_fitted() {
    let folder = folder();
    let mut limited = Command::new("sh");
    limited.args(["-c", &format!("ulimit -f 8; exec \"$0\" {BOT}")]);
    limited.arg(env!("CARGO_BIN_EXE_gridquest"));
    limited.current_dir(folder.path("."));
    let ran = feed(limited, "wait\n".repeat(200));
    assert_eq!(ran.stderr.lines().count(), 1, "{}", ran.stderr);
    assert!(ran.stderr.contains("cannot save the game"));
    assert_eq!(ran.json_lines().len(), 201);
    assert!((5..200).contains(&folder.record("game").turn()));
    assert_eq!(folder.names(), ["game", "stroll.toml"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_disk_that_is_full_from_the_start_does_not_stop_play() {
    let ran = folder().run(&BOT.replace("game", "/dev/full"), "wait\nwait\n");
    assert_eq!(ran.stderr.matches("No space left").count(), 1, "{ran:?}");
    assert_eq!(ran.json_lines().len(), 3);
}
