//! How a game ended, in words.

use crate::present::figures::{counted, verdict_word};
use crate::{Game, Quest};

/// Such as `A win after 12 turns`, once the game has ended.
///
/// ```
/// use gridquest::{Game, Player, QuestFile, Scenario, present};
///
/// let quest = QuestFile::bundled("starter")?.load()?;
/// let mut game = Game::new(&Scenario::new(&quest), 1, 0);
/// Player::Script.finish(&mut game, &mut ())?;
/// assert!(present::result_in_words(&game).unwrap().contains(" after "));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn result_in_words(game: &Game) -> Option<String> {
    let result = verdict_word(game.ending()?.verdict);
    Some(format!(
        "A {result} after {}",
        counted(game.turn().into(), "turn")
    ))
}

/// An ending's name as a phrase, with the capitals of the legend.
///
/// ```
/// use gridquest::{QuestFile, present};
///
/// let quest = QuestFile::bundled("middle-earth")?.load()?;
/// assert_eq!(present::ending_in_words(&quest, "gollum-wins"), "Gollum wins");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn ending_in_words(quest: &Quest, name: &str) -> String {
    let legend = quest.legend();
    let nouns = legend
        .iter()
        .filter_map(|entry| entry.name.rsplit(' ').next());
    let words = name.split(['-', '_']).map(|word| {
        let noun = nouns.clone().find(|noun| noun.to_lowercase() == word);
        noun.unwrap_or(word)
    });
    Vec::from_iter(words).join(" ")
}
