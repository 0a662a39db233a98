//! Surveys, heat maps and HTML reports.

mod browser;
mod charts;
mod files;
mod heat_maps;
mod pages;
mod survey;

use std::fs;
use std::path::Path;

use crate::support::{Ran, feed, gridquest};

/// A walker that goes east along the top row, and is eaten on its third step.
const CORRIDOR: &str = r#"
    format = 1
    title = "Corridor"
    map = { rows = "@..W.\n#####" }
    terrain.wall = { glyph = '#', blocks = true }
    creatures.walker = { glyph = "@", stats = { health = 1 }, turn = { step = "e" } }
    creatures.wolf = { glyph = "W" }
    rules = [{ on = "meet", who = "wolf", with = "walker", do = "other.health = 0" }]
    endings = [{ name = "eaten", result = "loss", if = "not alive(walker)" }]
"#;

/// A new folder that holds `quest.toml`.
fn folder_with(quest: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("quest.toml"), quest).unwrap();
    folder
}

/// Runs a command, whose words are set apart by spaces, in `folder`.
fn run_in(folder: impl AsRef<Path>, words: &str) -> Ran {
    let mut command = gridquest(&Vec::from_iter(words.split(' ')));
    command.current_dir(&folder);
    feed(command, "")
}

/// A map of `side` by `side` on which a walker goes from corner to corner, and dies there.
fn diagonal(side: usize) -> String {
    let rows = vec![".".repeat(side); side].join("\n");
    format!(
        r#"
        format = 1
        title = "Diagonal"
        map = {{ rows = '''{rows}''' }}
        regions.corner = {{ rows = {0}, cols = {0} }}
        rules = [{{ on = "enter", who = "walker", where = "corner", do = "self.health = 0" }}]
        endings = [{{ name = "gone", result = "loss", if = "not alive(walker)" }}]
        [creatures.walker]
        glyph = "@"
        start = [0, 0]
        stats = {{ health = 1 }}
        turn = {{ step = "se" }}
        "#,
        side - 1
    )
}
