//! How a game ended, in words.

use crate::present::figures::{counted, verdict_word};
use crate::{Game, Quest, Side};

/// Such as `A win after 12 turns`, or `A win for the opponent (Blue) after 3 turns`, once the game has ended.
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
    let quest = game.scenario().quest();
    let result = match game.winner().filter(|_| quest.has_opponent()) {
        Some(side) => format!("win for {}", side_in_words(quest, side)),
        None => verdict_word(game.ending()?.verdict).into(),
    };
    let turns = counted(game.turn().into(), "turn");
    Some(format!("A {result} after {turns}"))
}

/// `the player` or `the opponent`, with the name of its creature if it has only one.
pub fn side_in_words(quest: &Quest, side: Side) -> String {
    let kind = quest.rules.controls.side(side).kinds.single();
    match kind.map(|kind| quest.rules.kind(kind)) {
        Some(kind) if kind.unique.is_some() => format!("the {} ({})", side.name(), kind.name),
        _ => format!("the {}", side.name()),
    }
}

/// Such as `Reward -13`, in a quest that pays.
pub fn reward_in_words(game: &Game) -> Option<String> {
    let (quest, discount) = (game.scenario().quest(), game.scenario().discount());
    let whose = if quest.has_opponent() {
        "The player's reward"
    } else {
        "Reward"
    };
    let discount = (discount != 1.0).then(|| format!(" (discount {discount})"));
    let (total, discount) = (reward_figure(game.reward()), discount.unwrap_or_default());
    (quest.has_rewards()).then(|| format!("{whose} {total}{discount}"))
}

/// With at most four decimals, or three digits of a number smaller than those would show well.
pub(super) fn reward_figure(reward: f64) -> String {
    let rounded = match reward.abs() {
        1e-9..0.01 => format!("{reward:.2e}"),
        _ => format!("{reward:.4}"),
    };
    // Adding 0 turns -0 into 0.
    (rounded.parse().unwrap_or(reward) + 0.0).to_string()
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
