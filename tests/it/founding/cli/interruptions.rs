//! A reader that goes away, and Ctrl-C.

use std::io;
use std::process::Stdio;

use crate::support::{Ran, gridquest};

#[test]
fn a_closed_pipe_exits_quietly() {
    for args in [
        &["play", "dragons-hollow"][..],
        &["play", "middle-earth"],
        &["play", "middle-earth", "--json"],
        &["simulate", "dragons-hollow", "--runs", "10"],
        &["list"],
        &["schema"],
        &["completions", "bash"],
        &["man"],
        &["--help"],
    ] {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let output = gridquest(args).stdin(Stdio::null()).stdout(writer).output();
        let ran = Ran::from(output.unwrap());
        assert_eq!((ran.status, ran.stderr.as_str()), (Some(0), ""), "{args:?}");
    }
}

#[cfg(unix)]
mod ctrl_c {
    use std::process::{Command, Stdio};
    use std::thread::sleep;
    use std::time::Duration;

    use crate::founding::cli::assert_mentions;
    use crate::support::{Ran, gridquest};

    /// Interrupts an endless simulation after `delay`, and gives it as long again to finish.
    fn interrupt_after(delay: Duration, flags: &[&str]) -> Ran {
        let mut command = gridquest(&["simulate", "dragons-hollow", "--threads", "2"]);
        let mut child = command.args(flags).stdout(Stdio::piped()).spawn().unwrap();
        sleep(delay);
        let signal = format!("kill -INT {}", child.id());
        Command::new("sh").args(["-c", &signal]).status().unwrap();
        sleep(delay);
        child.kill().unwrap();
        child.wait_with_output().unwrap().into()
    }

    /// Nothing tells when the work has begun, so each try waits longer than the last.
    fn interrupted(flags: &[&str], has_begun: impl Fn(&str) -> bool) -> Ran {
        let delays = (0..7).map(|tries| Duration::from_millis(150 << tries));
        let mut tries = delays.map(|delay| interrupt_after(delay, flags));
        let finished = tries.find(|ran| ran.status.is_some() && has_begun(&ran.stdout));
        finished.expect("Ctrl-C ends the simulation with a report")
    }

    #[test]
    fn prints_the_odds_so_far_and_marks_them() {
        let ran = interrupted(&["--precision", "0.000001"], |out| !out.contains(" 0 runs"));
        assert_mentions(&ran.success(), &["These odds are partial", "any win"]);
    }

    #[test]
    fn marks_json_too() {
        let flags = ["--runs", "1000000000000", "--json"];
        let odds = interrupted(&flags, |out| !out.contains(r#""runs":0"#)).json();
        assert_eq!(odds["partial"], true);
        let outcomes = odds["outcomes"].as_object().unwrap().values();
        let counted: u64 = outcomes.map(|o| o["count"].as_u64().unwrap()).sum();
        assert_eq!(odds["runs"], counted);
    }
}
