//! Writes arguments so that a printed command can be pasted into a shell.

use std::path::Path;

/// `word`, quoted if this system's shells would otherwise read something into it.
pub fn shell_word(word: &str) -> String {
    match cfg!(windows) {
        true => for_windows(word),
        false => for_posix(word),
    }
}

/// The same for a path, which must not be taken for a flag.
pub fn path_word(path: impl AsRef<Path>) -> String {
    let path = path.as_ref().to_string_lossy();
    let folder = if path.starts_with('-') { "./" } else { "" };
    shell_word(&format!("{folder}{path}"))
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
