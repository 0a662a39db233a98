//! The quest that the reference lays its examples over.

use gridquest::{Event, Game, Player, Quest, QuestFile, Scenario};

use super::page::{Block, Page};
use crate::support::{lay_over, parse_toml, write_toml};

/// The blocks of the reference's three pages. The first is the Yard itself.
pub fn blocks() -> Vec<Block> {
    let pages = [
        "docs/language.md",
        "docs/expressions.md",
        "docs/order-of-play.md",
    ];
    let blocks = pages.map(|path| Page::read(path).blocks());
    blocks.into_iter().flatten().collect()
}

/// Each expression in the reference's tables, and what it is said to give.
pub fn expressions() -> Vec<[String; 2]> {
    Page::read("docs/expressions.md").column_pairs(["Example", "Gives"])
}

/// Loads the Yard with `example` laid over it. The Yard itself is loaded as it stands.
pub fn load(place: &str, example: &str) -> Quest {
    let yard = &blocks()[0].text;
    let text = if example == yard {
        yard.clone()
    } else {
        let mut quest = parse_toml(yard);
        lay_over(&mut quest, parse_toml(example));
        write_toml(&quest)
    };
    let quest = QuestFile::new(place, &text).load();
    quest.unwrap_or_else(|faults| panic!("{faults}"))
}

/// What is said in the first `turns` of one game.
pub fn sayings(quest: &Quest, turns: u32, run: u64) -> Vec<String> {
    let mut game = Game::new(&Scenario::new(quest).with_max_turns(Some(turns)), 1, run);
    let mut said = Vec::new();
    let mut listen = |event: Event<'_>| {
        if let Event::Said { text, .. } = event {
            said.push(text.to_owned());
        }
    };
    let played = Player::default_for(quest).finish(&mut game, &mut listen);
    played.unwrap_or_else(|fault| panic!("{fault}"));
    said
}
