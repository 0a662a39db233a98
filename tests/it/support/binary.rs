//! Running the `gridquest` command.

use std::process::{Command, Output};
use std::time::Duration;

use serde_json::Value;

/// Far longer than any test needs: it turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(300);

/// What a finished command left behind.
#[derive(Debug)]
pub struct Ran {
    /// The exit status, or `None` if a signal ended the command.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// The command with these arguments, for a test that needs its own pipes or folder.
pub fn gridquest(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridquest"));
    command.args(args);
    command
}

/// Runs `command` to its end, with `input` on its standard input.
pub fn feed(command: Command, input: impl Into<Vec<u8>>) -> Ran {
    let mut command = assert_cmd::Command::from_std(command);
    let output = command.write_stdin(input).timeout(PATIENCE).output();
    output.expect("the command starts").into()
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        Self {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).expect("the output is UTF-8"),
            stderr: String::from_utf8(output.stderr).expect("the errors are UTF-8"),
        }
    }
}

impl Ran {
    /// The output of a command that did its job.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        self.stdout
    }

    /// The message of a command that refused its arguments or its file.
    #[track_caller]
    pub fn refusal(self) -> String {
        assert_eq!(self.status, Some(2), "{}", self.stderr);
        assert_eq!(self.stdout, "", "a refusal writes no result");
        self.stderr
    }

    /// The one JSON value that a successful command wrote.
    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.success()).expect("the output is one JSON value")
    }

    /// The JSON values that a successful command wrote, one to a line.
    #[track_caller]
    pub fn json_lines(self) -> Vec<Value> {
        let parse = |line| serde_json::from_str(line).expect("each line is JSON");
        self.success().lines().map(parse).collect()
    }
}
