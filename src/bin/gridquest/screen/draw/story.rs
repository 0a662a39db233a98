//! The quest's story, for the opening card and the page of keys.

use ratatui::style::Style;

use super::orders;
use super::paint::BOLD;
use super::text::{self, Lines};
use crate::screen::state::GameScreen;

/// A card hides the log, so it also has what the quest said there, which may be the goal.
pub fn lines(screen: &GameScreen, width: usize) -> Lines {
    let opening_words = screen.log.opening_words();
    let opening_words = opening_words.flat_map(|words| text::wrap(words, width, BOLD));
    text::paragraphs(vec![
        text::wrap(screen.quest().story(), width, Style::new()),
        opening_words.collect(),
        orders::offer(screen, "sends help, now or as the game goes.", width),
    ])
}
