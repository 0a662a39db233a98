//! The quests that are timed.

use anyhow::{Result, ensure};
use gridquest::{QuestFile, Scenario, Setting};

const HOLLOW: &str = "dragons-hollow";
const CROWD_TURNS: u32 = 50;

pub fn bundled(name: &str) -> Result<Scenario> {
    Ok(Scenario::new(&QuestFile::bundled(name)?.load()?))
}

pub fn hollow() -> Result<Scenario> {
    bundled(HOLLOW)
}

/// Dragon's Hollow with one more rule, given as the lines under its `[[rules]]`.
pub fn hollow_with_rule(rule: &str) -> Result<Scenario> {
    let text = format!(
        "{}\n[[rules]]\n{rule}\n",
        QuestFile::bundled(HOLLOW)?.text()
    );
    Ok(Scenario::new(&QuestFile::new("hollow.toml", &text).load()?))
}

/// Dragon's Hollow with other names, and 40 columns in place of 25.
pub fn disguised_hollow() -> Result<Scenario> {
    let mut text = QuestFile::bundled(HOLLOW)?.text().to_owned();
    let mut replace = |old: &str, new: &str| {
        ensure!(text.contains(old), "{HOLLOW} no longer holds `{old}`");
        text = text.replace(old, new);
        Ok(())
    };
    for glyph in [".", "-"] {
        replace(&glyph.repeat(25), &glyph.repeat(40))?;
    }
    for (old, new) in [
        ("cols = 24", "cols = 39"),
        ("[2, 24]", "[2, 39]"),
        ("Dragon's Hollow", "Kraken's Reef"),
        ("timmy", "ada"),
        ("harold", "bram"),
        ("dragon", "kraken"),
        ("dorc", "eel"),
        ("borc", "shark"),
        ("porc", "crab"),
        ("ninja", "dolphin"),
        ("hero", "diver"),
        ("fighter", "hunter"),
        ("cave", "wreck"),
        ("spawn_chance", "hatch_chance"),
    ] {
        replace(old, new)?;
    }
    Ok(Scenario::new(&QuestFile::new("reef.toml", &text).load()?))
}

/// Nine sheep to each wolf, with ten squares for every creature.
pub fn crowd(creatures: usize) -> Result<Scenario> {
    let settings = [
        ("sheep_count", creatures / 10 * 9),
        ("wolf_count", creatures / 10),
    ];
    let settings = settings.map(|(name, count)| Setting::new(name, &count.to_string()));
    let side = (10.0 * creatures as f64).sqrt().round() as usize;
    let quest = on_floor("crowd.toml", include_str!("crowd.toml"), side).load_with(&settings)?;
    Ok(Scenario::new(&quest).with_max_turns(Some(CROWD_TURNS)))
}

/// A very short game, on a square map with this many rows.
pub fn stroll(side: usize) -> Result<Scenario> {
    let quest = on_floor("stroll.toml", include_str!("stroll.toml"), side).load()?;
    Ok(Scenario::new(&quest))
}

fn on_floor(name: &str, text: &str, side: usize) -> QuestFile {
    let rows = (".".repeat(side) + "\n").repeat(side);
    QuestFile::new(name, &format!("{text}\n[map]\nrows = '''\n{rows}'''\n"))
}
