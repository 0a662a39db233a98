//! A report's file: what is refused, and what is left alone.

use std::fs;

use gridquest::QuestFile;

use super::{CORRIDOR, folder_with, run_in};

/// Commands that would take minutes or days, were they not refused first.
const ENDLESS: [&str; 5] = [
    "simulate quest.toml --runs 1000000000000",
    "sweep quest.toml --vary spawn_chance=0..1 --runs 100000000",
    "plan quest.toml --count 3 --effort 100000000",
    "compare quest.toml --versus spawn_chance=0.3 --runs 100000000",
    "sensitivity quest.toml spawn_chance --runs 100000000",
];

#[test]
fn a_bad_path_is_refused_before_the_work() {
    let hollow = QuestFile::bundled("dragons-hollow").unwrap();
    let folder = folder_with(hollow.text());
    for command in ENDLESS {
        for (path, cause) in [
            ("nowhere/report.html", "os error"),
            (".", "it names a folder"),
            ("new/", "it names a folder"),
            ("./quest.toml", "it is the quest file"),
        ] {
            let refusal = run_in(&folder, &format!("{command} --report {path}")).refusal();
            let opening = format!("error: cannot write the report to {path}: ");
            assert!(
                refusal.starts_with(&opening) && refusal.contains(cause),
                "{refusal}"
            );
        }
    }
    let quest = fs::read_to_string(folder.path().join("quest.toml")).unwrap();
    assert_eq!(quest, hollow.text());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn failed_work_leaves_the_old_report() {
    let folder = folder_with(&CORRIDOR.replace("health = 0", "health = 1 / (turn - 3)"));
    let path = folder.path().join("old.html");
    fs::write(&path, "old").unwrap();
    let ran = run_in(&folder, "simulate quest.toml --report old.html");
    assert_eq!(ran.status, Some(1), "{}", ran.stderr);
    assert_eq!(fs::read_to_string(path).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn the_stated_command_makes_the_same_page() {
    let folder = tempfile::tempdir().unwrap();
    let page_of = |command: &str| {
        run_in(&folder, command).success();
        fs::read_to_string(folder.path().join("r.html")).unwrap()
    };
    let page = page_of("simulate skirmish --runs 50 --report r.html");
    let (_, command) = page.split_once(r#"id="command">gridquest "#).unwrap();
    assert_eq!(page_of(command.split_once('<').unwrap().0), page);
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through_unless_it_leads_to_the_quest() {
    let folder = folder_with(CORRIDOR);
    let path = |name| folder.path().join(name);
    fs::write(path("real.html"), "old").unwrap();
    std::os::unix::fs::symlink("real.html", path("link")).unwrap();
    std::os::unix::fs::symlink("quest.toml", path("trap")).unwrap();
    run_in(&folder, "simulate quest.toml --runs 5 --report link").success();
    assert!(
        fs::read_to_string(path("real.html"))
            .unwrap()
            .contains("<h1>Corridor</h1>")
    );
    let refusal = run_in(&folder, "simulate quest.toml --report trap").refusal();
    assert!(refusal.contains("it is the quest file"), "{refusal}");
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_a_report_that_is_marked_partial() {
    use std::process::{Command, Stdio};
    use std::time::Duration;

    let folder = folder_with(QuestFile::bundled("dragons-hollow").unwrap().text());
    for words in ENDLESS {
        let page_after = |delay| {
            let mut command = crate::support::gridquest(&Vec::from_iter(words.split(' ')));
            let command = command.args(["--report", "r.html"]).current_dir(&folder);
            let mut child = command.stdout(Stdio::null()).spawn().unwrap();
            std::thread::sleep(delay);
            let signal = format!("kill -INT {}", child.id());
            Command::new("sh").args(["-c", &signal]).status().unwrap();
            let is_done = child.wait().unwrap().success();
            is_done.then(|| fs::read_to_string(folder.path().join("r.html")).unwrap())
        };
        // Nothing tells when the work has begun, so each try waits longer than the last.
        let mut pages = (0..6).filter_map(|tries| page_after(Duration::from_millis(200 << tries)));
        let page = pages
            .find(|page| page.contains("95% interval"))
            .expect(words);
        assert!(page.contains("This report is partial"), "{words}");
    }
}

#[cfg(unix)]
#[test]
fn a_limit_on_the_size_of_files_costs_the_report_but_not_the_odds() {
    let folder = folder_with(CORRIDOR);
    let mut command = std::process::Command::new("sh");
    let script = r#"ulimit -f 1; exec "$0" simulate quest.toml --runs 5 --report r.html"#;
    command.args(["-c", script, env!("CARGO_BIN_EXE_gridquest")]);
    command.current_dir(&folder);
    let ran = crate::support::feed(command, "");
    assert_eq!(ran.status, Some(1), "{}", ran.stderr);
    assert!(ran.stderr.contains("cannot write the report to r.html"));
    assert!(ran.stdout.contains("95% interval"), "{}", ran.stdout);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}
