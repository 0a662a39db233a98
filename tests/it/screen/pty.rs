//! A program in a pseudo-terminal, and what a person would see of it.

use std::io::{Read, Write};
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize};
use vt100::{MouseProtocolMode, Parser, Screen};

/// Far longer than any test needs: it turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(300);

/// A terminal of 80 by 24, with a program running in it.
pub struct Pty {
    master: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: Parser,
    /// The line settings from before the program started.
    settings: String,
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize {
        rows,
        cols,
        ..PtySize::default()
    }
}

impl Pty {
    pub fn start(mut command: CommandBuilder) -> Self {
        let pair = portable_pty::native_pty_system()
            .openpty(size(80, 24))
            .unwrap();
        let settings = format!("{:?}", pair.master.get_termios().unwrap());
        if command.get_env("TERM").is_none() {
            command.env("TERM", "xterm-256color");
        }
        let child = pair.slave.spawn_command(command).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut bytes) {
                sender.send(bytes[..length].to_vec()).ok();
            }
        });
        Self {
            keyboard: pair.master.take_writer().unwrap(),
            master: pair.master,
            child,
            output,
            parser: Parser::new(24, 80, 0),
            settings,
        }
    }

    /// `program` with no environment but a data folder, in which it also runs.
    pub fn command(program: impl AsRef<Path>, args: &[&str], data: &Path) -> CommandBuilder {
        let mut command = CommandBuilder::new(program.as_ref());
        command.env_clear();
        command.env("GRIDQUEST_DATA", data);
        command.cwd(data);
        command.args(args);
        command
    }

    pub fn screen(&self) -> &Screen {
        self.parser.screen()
    }

    pub fn type_in(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(rows, cols);
        self.master.resize(size(cols, rows)).unwrap();
        self
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        let id = self.child.process_id().unwrap();
        let kill = format!("kill -s {name} {id}");
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
        self
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, holds: impl Fn(&Screen) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !holds(self.screen()) {
            match self
                .output
                .recv_timeout(deadline.saturating_duration_since(Instant::now()))
            {
                Ok(bytes) => self.parser.process(&bytes),
                Err(_) => panic!("never saw {what} in:\n{}", self.screen().contents()),
            }
        }
        self
    }

    #[track_caller]
    pub fn awaits(&mut self, words: &str) -> &mut Self {
        self.wait_until(words, |screen| screen.contents().contains(words))
    }

    #[track_caller]
    pub fn wait_for_end(&mut self) -> ExitStatus {
        loop {
            match self.output.recv_timeout(PATIENCE) {
                Ok(bytes) => self.parser.process(&bytes),
                Err(RecvTimeoutError::Disconnected) => return self.child.wait().unwrap(),
                Err(_) => panic!("it never ended:\n{}", self.screen().contents()),
            }
        }
    }

    /// Waits for the program to end, and checks that it left the terminal as it found it.
    #[track_caller]
    pub fn ends_tidily(&mut self) -> ExitStatus {
        let status = self.wait_for_end();
        assert_tidy(self.screen());
        let settings = format!("{:?}", self.master.get_termios().unwrap());
        assert_eq!(settings, self.settings);
        status
    }
}

#[track_caller]
pub fn assert_tidy(screen: &Screen) {
    assert!(!screen.alternate_screen(), "the full screen is still up");
    assert!(!screen.hide_cursor(), "the cursor is still hidden");
    assert!(!screen.bracketed_paste());
    assert_eq!(screen.mouse_protocol_mode(), MouseProtocolMode::None);
    assert_eq!(screen.attributes_formatted(), b"\x1b[m");
}

impl Drop for Pty {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.child.kill().ok();
            self.child.wait().ok();
        }
    }
}
