//! A hint, as lines of text.

use std::time::Duration;

use gridquest::{Advice, Hint};

use super::solution::rounded_outward;
use super::table::Table;

/// How long a person waits for the first hint in a position, at most.
pub const TIME_LIMIT: Duration = Duration::from_millis(800);

/// The best action, and a row for each action on offer.
pub fn lines(hint: &Hint) -> Vec<String> {
    let mut table = Table::new("lrr");
    table.row(["action", "chance of a win", "turns to go"]);
    for option in &hint.options {
        let turns = option.turns.map(|turns| format!("{turns:.1}"));
        table.row([&option.action, &chance(option), &turns.unwrap_or_default()]);
    }
    let heading = match hint.best() {
        Some(best) if hint.is_scripted => format!(
            "Too little is known yet, but the script would choose {}.",
            best.action
        ),
        Some(best) => format!("Hint: {}.", best.action),
        _ if hint.options.iter().all(|option| option.upper == 0.0) => {
            "Nothing can win from here.".into()
        }
        _ => "No way to win has been found.".into(),
    };
    let footing = (!hint.is_final).then(|| "Ask again for a longer look.".into());
    let rows = table.to_string();
    [heading]
        .into_iter()
        .chain(rows.lines().map(String::from))
        .chain(footing)
        .collect()
}

/// Such as `82.3% to 82.4%`, rounded outward.
fn chance(advice: &Advice) -> String {
    let [lower, upper] = rounded_outward(100.0 * advice.lower, 100.0 * advice.upper, 1);
    format!("{lower}% to {upper}%")
}
