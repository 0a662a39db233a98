//! The quests that are built into the program.

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../quests/", $name, ".toml")))),*]
    };
}

/// Each quest's name and text.
pub(super) const QUESTS: &[(&str, &str)] = embed![
    "dragons-hollow",
    "middle-earth",
    "frozen-lake",
    "dungeon",
    "maze-chase",
    "skirmish",
    "encounter",
    "gold-rush",
    "warehouse",
    "taxi",
    "cliff-walking",
    "door-key",
    "starter",
];
