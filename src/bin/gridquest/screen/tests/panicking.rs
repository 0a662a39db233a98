//! Nothing makes the real program panic, so this test program runs itself in a terminal, and does.

#[allow(dead_code, reason = "the other tests of a terminal use the rest")]
#[path = "../../../../../tests/it/screen/pty.rs"]
mod pty;

use std::{env, thread};

use crate::screen::terminal::Terminal;
use pty::Pty;

const ROLE: &str = "GRIDQUEST_TEST_PANICS";

#[test]
fn the_terminal_is_put_back_after_a_panic_on_any_thread() {
    if env::var_os(ROLE).is_some() {
        let mut terminal = Terminal::open().unwrap();
        terminal.draw(|_| ()).unwrap();
        thread::spawn(|| panic!("on purpose")).join().ok();
        return;
    }
    let (data, this) = (tempfile::tempdir().unwrap(), env::current_exe().unwrap());
    let mut command = Pty::command(this, &["panicking::", "--nocapture"], data.path());
    command.env(ROLE, "1");
    let mut pty = Pty::start(command);
    assert_eq!(pty.ends_tidily().exit_code(), 101);
    pty.awaits("on purpose");
}
