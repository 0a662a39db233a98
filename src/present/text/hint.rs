//! A hint, as lines of text.

use std::fmt;

use super::table::Table;
use crate::present::figures::rounded_outward;
use crate::{Advice, Hint};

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
        let mut table = Table::new("lrr");
        table.row(["action", "chance of a win", "turns to go"]);
        for option in &self.options {
            let turns = option.turns.map(|turns| format!("{turns:.1}"));
            table.row([&option.action, &chance(option), &turns.unwrap_or_default()]);
        }
        let heading = match self.best() {
            Some(best) if self.is_scripted => format!(
                "Too little is known yet, but the script would choose {}.",
                best.action
            ),
            Some(best) => format!("Hint: {}.", best.action),
            _ if self.options.iter().all(|option| option.upper == 0.0) => {
                "Nothing can win from here.".into()
            }
            _ => "No way to win has been found.".into(),
        };
        write!(f, "{heading}\n{table}")?;
        if !self.is_final {
            writeln!(f, "Ask again for a longer look.")?;
        }
        Ok(())
    }
}

/// Such as `82.3% to 82.4%`, rounded outward.
fn chance(advice: &Advice) -> String {
    let [lower, upper] = rounded_outward(100.0 * advice.lower, 100.0 * advice.upper, 1);
    format!("{lower}% to {upper}%")
}
