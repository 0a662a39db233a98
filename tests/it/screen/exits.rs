//! The terminal is put back, however the program ends. A panic is tested beside the code for it.

use std::fs;

use tempfile::tempdir;

use super::games::{GRIDQUEST, gridquest, in_the_shire};
use super::pty::{Pty, assert_tidy};

#[test]
fn after_a_quit_which_says_how_to_go_on() {
    let data = tempdir().unwrap();
    let mut pty = in_the_shire(data.path());
    assert!(pty.screen().alternate_screen());
    assert!(pty.type_in("3q").ends_tidily().success());
    pty.awaits("You turn back toward the Shire")
        .awaits("gridquest play --resume");
}

#[test]
fn after_ctrl_c() {
    let data = tempdir().unwrap();
    let status = in_the_shire(data.path()).type_in("\x03").ends_tidily();
    assert!(status.signal().unwrap().starts_with("Interrupt"));
}

#[test]
fn after_ctrl_c_with_caps_lock_on() {
    // Of the terminals that report the letter at all, this is how those on Unix do it.
    const CTRL_CAPITAL_C: &str = "\x1b[67;5u";
    let data = tempdir().unwrap();
    let mut pty = in_the_shire(data.path());
    let status = pty.type_in(CTRL_CAPITAL_C).ends_tidily();
    assert!(status.signal().unwrap().starts_with("Interrupt"));
}

#[test]
fn after_a_signal() {
    let data = tempdir().unwrap();
    for (signal, name) in [
        ("TERM", "Terminated"),
        ("HUP", "Hangup"),
        ("INT", "Interrupt"),
        ("ABRT", "Abort"),
        ("ALRM", "Alarm"),
        ("USR1", "User defined"),
        ("XCPU", "CPU"),
    ] {
        let status = in_the_shire(data.path()).signal(signal).ends_tidily();
        assert!(status.signal().unwrap().starts_with(name));
    }
}

#[test]
fn after_a_fault_in_the_quest() {
    let data = tempdir().unwrap();
    let quest = "format = 1\ntitle = 'T'\nmap.rows = '.'\ncounters.n = 0
        rules = [{ name = 'halving', on = 'turn', do = 'n = 1 / n' }]";
    fs::write(data.path().join("bad.toml"), quest).unwrap();
    let mut pty = gridquest(&["play", "bad.toml", "--pace", "0"], data.path());
    pty.awaits("The quest has a fault").type_in("q");
    assert_eq!(pty.ends_tidily().exit_code(), 1);
    pty.awaits("error:").awaits("halving");
}

#[test]
fn while_suspended() {
    let data = tempdir().unwrap();
    let script = r#"set -m; "$0" play starter; echo shell; read answer; fg"#;
    let mut pty = Pty::start(Pty::command(
        "/bin/sh",
        &["-c", script, GRIDQUEST],
        data.path(),
    ));
    pty.awaits("Enter begin").type_in("\r").awaits("Turn 1 ");
    assert_tidy(pty.type_in("\x1a").awaits("shell").screen());
    pty.type_in("\n").awaits("Turn 1 ").awaits("Legend");
    pty.type_in(".").awaits("Turn 2 ").type_in("q");
    assert!(pty.ends_tidily().success());
}
