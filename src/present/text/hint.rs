//! A hint, as lines of text.

use std::fmt;

use super::solution::{SEES_SECRETS, figure_in_words};
use super::table::Table;
use crate::present::bounds::{bounds_in_words, outward};
use crate::present::figures::counted;
use crate::{Advice, Hint, Sampled, Side};

/// The best action, and then a line for each action on offer.
///
/// ```
/// use gridquest::{Advisor, Game, QuestFile, Scenario, Status};
///
/// let scenario = Scenario::new(&QuestFile::bundled("frozen-lake")?.load()?);
/// let mut game = Game::new(&scenario, 1, 0);
/// while game.advance(&mut ())? != Status::Choosing {}
/// assert!(Advisor::new(&scenario).advise(&game)?.to_string().starts_with("Hint: "));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.heading())?;
        let figure = self.figure();
        let mut table = Table::new("lrrr");
        match self.is_sampled {
            true => table.row(["action", &figure, "95% interval", "proved"]),
            false => table.row(["action", &figure, "turns to go", ""]),
        }
        for option in &self.options {
            let (action, bounds) = (&option.action, self.bounds(option));
            let turns = option.turns.map(|turns| format!("{turns:.1}"));
            match option.sampled.map(|games| self.sampled(&games)) {
                Some([mean, low, high]) => {
                    table.row([action, &mean, &format!("{low} to {high}"), &bounds])
                }
                None => table.row([action, &bounds, &turns.unwrap_or_default(), ""]),
            }
        }
        write!(f, "{table}")?;
        match self.options.first().and_then(|first| first.sampled) {
            Some(sampled) => writeln!(
                f,
                "Sampled, from {} after each action.",
                counted(sampled.games, "game")
            )?,
            None => writeln!(
                f,
                "These are proved bounds, for the best play after each action."
            )?,
        }
        if self.sees_secrets {
            writeln!(f, "{SEES_SECRETS}")?;
        }
        if !self.is_final {
            writeln!(f, "Ask again for a longer look.")?;
        }
        Ok(())
    }
}

impl Hint {
    fn heading(&self) -> String {
        let is_for_a_win = self.side == Side::Player && self.objective == Default::default();
        match self.best() {
            Some(best) if self.is_scripted => {
                format!(
                    "Hint: {}. It is the script's choice, and none is clearly better.",
                    best.action
                )
            }
            Some(best) => format!("Hint: {}.", best.action),
            _ if !is_for_a_win => "No action has been found to be better than another.".into(),
            _ if self.options.iter().all(|option| option.upper == 0.0) => {
                "Nothing can win from here.".into()
            }
            _ => "No way to win has been found.".into(),
        }
    }

    fn figure(&self) -> String {
        let whose = if self.side == Side::Opponent {
            "the player's "
        } else {
            ""
        };
        format!("{whose}{}", figure_in_words(&self.objective))
    }

    /// Such as `82.3% to 82.4%`, rounded outward.
    fn bounds(&self, advice: &Advice) -> String {
        match outward(100.0 * advice.lower, 100.0 * advice.upper, 1) {
            [Some(lower), Some(upper)] if self.is_chance => format!("{lower}% to {upper}%"),
            _ => bounds_in_words(advice.lower, advice.upper, 2),
        }
    }

    fn sampled(&self, games: &Sampled) -> [String; 3] {
        [games.mean, games.low, games.high].map(|figure| match self.is_chance {
            true => format!("{:.1}%", 100.0 * figure),
            false => format!("{figure:.2}"),
        })
    }
}
