//! A small quest for tests to add their own lines to.

use gridquest::{Diagnostic, Event, Fault, Game, Player, Quest, QuestFile, Scenario};

use crate::support::{lay_over, parse_toml, write_toml};

/// Its keys are dotted, so that further lines can add to any of its tables.
pub const ROOM: &str = r##"format = 1
title = "The Room"
map.rows = ["@.#.r", ".~.Or", "....$"]
terrain.wall = { glyph = "#", blocks = true }
terrain.water = { glyph = "~" }
terrain.gold = { glyph = "$" }
creatures.hero.glyph = "@"
creatures.hero.stats.health = 10
creatures.ogre.glyph = "O"
creatures.ogre.stats.health = 8
creatures.rat.glyph = "r"
creatures.rat.stats.health = 2
"##;

/// The room, followed by `lines`.
pub fn with(lines: &str) -> QuestFile {
    QuestFile::new("room.toml", &format!("{ROOM}{lines}\n"))
}

/// The room, with the keys of `lines` in place of its own.
pub fn altered(lines: &str) -> QuestFile {
    let mut room = parse_toml(ROOM);
    let changes = parse_toml(lines);
    if changes["map"].get("rows").is_some() {
        room["map"]["rows"].take();
    }
    lay_over(&mut room, changes);
    QuestFile::new("room.toml", &write_toml(&room))
}

#[track_caller]
pub fn refusal(file: &QuestFile) -> String {
    let error = file.load().map(drop).expect_err("it should be refused");
    error.to_string()
}

#[track_caller]
pub fn assert_says(text: &str, phrase: &str) {
    assert!(text.contains(phrase), "no `{phrase}` in:\n{text}");
}

/// The room followed by `lines`, in which `«` and `»` enclose what a diagnostic should underline.
pub struct Marked {
    pub file: QuestFile,
    position: (usize, usize),
    length: usize,
}

impl Marked {
    pub fn new(lines: &str) -> Self {
        let (before, rest) = lines.split_once('«').unwrap();
        let (marked, after) = rest.split_once('»').unwrap();
        let line = ROOM.lines().count() + before.split('\n').count();
        let column = before.rsplit('\n').next().unwrap().chars().count() + 1;
        Self {
            file: with(&format!("{before}{marked}{after}")),
            position: (line, column),
            length: marked.chars().count(),
        }
    }

    #[track_caller]
    pub fn assert_is_only(&self, diagnostics: &[Diagnostic], phrase: &str) {
        let all = Vec::from_iter(diagnostics.iter().map(Diagnostic::to_string)).join("\n");
        assert_eq!(diagnostics.len(), 1, "`{phrase}` alone was due:\n{all}");
        assert_says(&all, phrase);
        assert_eq!(diagnostics[0].position(), Some(self.position), "\n{all}");
        let underline = all
            .lines()
            .filter(|line| line.trim_start().starts_with('|'));
        let length: usize = underline.map(|line| line.matches('^').count()).sum();
        assert_eq!(length, self.length, "\n{all}");
    }
}

/// Plays run `run` for at most `turns`. Gives the game as it ends, and all that was said.
pub fn play(quest: &Quest, turns: u32, run: u64) -> Result<(Game, Vec<String>), Fault> {
    let mut game = Game::new(&Scenario::new(quest).with_max_turns(Some(turns)), 1, run);
    let mut said = Vec::new();
    let mut listen = |event: Event<'_>| {
        if let Event::Said { text, .. } = event {
            said.push(text.to_owned());
        }
    };
    Player::default_for(quest).finish(&mut game, &mut listen)?;
    Ok((game, said))
}
