//! Writes `gridquest` commands that can be pasted into a shell.

use std::fmt;
use std::path::Path;

use crate::{Order, Square, printable};

/// A command, with each word quoted if this system's shells would read something into it.
/// The default has no words.
///
/// ```
/// use gridquest::present::CommandLine;
/// use gridquest::{Order, Setting, Square};
///
/// let command = CommandLine::new("play")
///     .path("-cave.toml")
///     .flag("--set", [Setting::new("hero.health", "20")])
///     .args(["--seed", "7"]);
/// assert_eq!(command.to_string(), "gridquest play ./-cave.toml --set hero.health=20 --seed 7");
///
/// let flag = CommandLine::default().orders(&[Order::new(2, Square::new(0, 8))]);
/// assert!(flag.to_string().starts_with("--send "));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct CommandLine {
    words: Vec<String>,
}

impl CommandLine {
    /// `gridquest`, and then the name of one of its commands.
    pub fn new(command: &str) -> Self {
        Self::default().args(["gridquest", command])
    }

    /// Adds these words.
    pub fn args(mut self, words: impl IntoIterator<Item = impl fmt::Display>) -> Self {
        (self.words).extend(words.into_iter().map(|word| word.to_string()));
        self
    }

    /// Adds a path, written so that it cannot be taken for a flag.
    pub fn path(self, path: impl AsRef<Path>) -> Self {
        let path = path.as_ref().to_string_lossy();
        let folder = if path.starts_with('-') { "./" } else { "" };
        self.args([format!("{folder}{path}")])
    }

    /// Adds the flag `name` with each of `values`, and so nothing if there are none.
    pub fn flag(self, name: &str, values: impl IntoIterator<Item = impl fmt::Display>) -> Self {
        let add = |command: Self, value| command.args([name]).args([value]);
        values.into_iter().fold(self, add)
    }

    /// Adds a `--send` for each order.
    pub fn orders(self, orders: &[Order]) -> Self {
        let value = |order: &Order| {
            let (turn, Square { row, col }) = (order.turn, order.square);
            let kind = String::from_iter(order.kind.iter().map(|kind| format!(",{kind}")));
            format!("{turn},{row},{col}{kind}")
        };
        self.flag("--send", orders.iter().map(value))
    }
}

impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quoted = if cfg!(windows) {
            for_windows
        } else {
            for_posix
        };
        let words = Vec::from_iter(self.words.iter().map(|word| quoted(word)));
        f.write_str(&printable(&words.join(" ")))
    }
}

fn is_plain(word: &str, marks: &str) -> bool {
    !word.is_empty()
        && word
            .chars()
            .all(|c| c.is_alphanumeric() || marks.contains(c))
}

fn for_posix(word: &str) -> String {
    // zsh reads `=name` as the path of a program.
    match is_plain(word, "-_./=%+,:") && !word.starts_with('=') {
        true => word.into(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

/// Double quotes suit both cmd and PowerShell. What PowerShell expands in them is quoted its way.
fn for_windows(word: &str) -> String {
    if is_plain(word, r"-_./=%+:\") {
        word.into()
    } else if word.contains(['$', '`', '"']) {
        format!("'{}'", word.replace('\'', "''"))
    } else {
        format!("\"{word}\"")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_system_has_its_own_quotes() {
        for (word, posix, windows) in [
            ("x+=2", "x+=2", "x+=2"),
            ("", "''", r#""""#),
            (r"quests\a.toml", r"'quests\a.toml'", r"quests\a.toml"),
            (
                "Ann's (1).toml",
                r"'Ann'\''s (1).toml'",
                r#""Ann's (1).toml""#,
            ),
            ("$it's", r"'$it'\''s'", "'$it''s'"),
        ] {
            assert_eq!([for_posix(word), for_windows(word)], [posix, windows]);
        }
    }
}
