//! Loading quests that are expected to load.

use gridquest::{Quest, QuestFile, Setting};

/// The quest with this text.
#[track_caller]
pub fn quest(text: &str) -> Quest {
    load(&QuestFile::new("test.toml", text), &[])
}

/// A bundled quest, with settings written `NAME=VALUE`.
#[track_caller]
pub fn bundled(name: &str, settings: &[&str]) -> Quest {
    load(&edited(name, &[]), settings)
}

/// A bundled quest's file, with each `(old, new)` replaced in turn.
///
/// Each `old` must occur exactly once, so that a change to the file cannot quietly void a test.
#[track_caller]
pub fn edited(name: &str, edits: &[(&str, &str)]) -> QuestFile {
    let mut text = QuestFile::bundled(name).unwrap().text().to_owned();
    for (old, new) in edits {
        let found = text.matches(old).count();
        assert_eq!(found, 1, "`{old}` should occur once in {name}");
        text = text.replace(old, new);
    }
    QuestFile::new(name, &text)
}

/// The quest in `file`, with settings written `NAME=VALUE`.
#[track_caller]
pub fn load(file: &QuestFile, settings: &[&str]) -> Quest {
    let settings: Vec<Setting> = settings.iter().map(|text| text.parse().unwrap()).collect();
    match file.load_with(&settings) {
        Ok(quest) => quest,
        Err(error) => panic!("the quest should load:\n{error}"),
    }
}
