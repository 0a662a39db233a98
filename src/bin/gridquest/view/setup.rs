//! What stays the same in all the games of one command, for people and as JSON.

use std::io::{self, Write};

use gridquest::{Odds, Player, Scenario, Setting};
use serde_json::{Map, Value, json};

use super::odds::Report;
use super::{json, player_note};

/// The fields of `simulate --json` that tell what was played, and not what came of it.
const SHARED_FIELDS: [&str; 5] = ["title", "seed", "player", "max_turns", "orders"];

/// The quest as written, and how its games are played.
#[derive(Clone, Copy)]
pub struct Setup<'a> {
    pub scenario: &'a Scenario,
    pub settings: &'a [Setting],
    pub seed: u64,
    pub player: Option<&'a Player>,
}

impl Setup<'_> {
    /// The title and the settings. `work` is what was done, such as `11 points of 2,000 runs`.
    pub fn write_title(&self, out: &mut impl Write, work: &str) -> io::Result<()> {
        let (title, player) = (self.scenario.quest().title(), player_note(self.player));
        writeln!(out, "{title}: {work}, seed {}{player}", self.seed)?;
        for setting in self.settings {
            writeln!(out, "With {setting}")?;
        }
        Ok(())
    }

    /// The same, and then the orders.
    pub fn write_heading(&self, out: &mut impl Write, work: &str) -> io::Result<()> {
        self.write_title(out, work)?;
        for order in self.orders() {
            writeln!(out, "With {order}")?;
        }
        Ok(())
    }

    /// Each order, as in `ninja sent to (0, 8) in turn 2`.
    pub fn orders(&self) -> impl Iterator<Item = String> {
        self.scenario.orders().into_iter().map(|order| {
            let kind = order.kind.unwrap_or_default();
            format!("{kind} sent to {} in turn {}", order.square, order.turn)
        })
    }

    /// The fields that hold for every game.
    pub fn json(&self, any_odds: &Odds) -> Value {
        let mut fields = self.as_simulated(self.settings, any_odds);
        let fixed = fields.shift_remove("settings");
        fields.retain(|name, _| SHARED_FIELDS.contains(&name.as_str()));
        fields.insert("fixed_settings".into(), json!(fixed));
        fields.into()
    }

    /// The other fields of `simulate --json`, for the odds with the `varied` settings.
    pub fn odds_json(&self, varied: &[Setting], odds: &Odds) -> Value {
        let mut fields = self.as_simulated(varied, odds);
        fields.retain(|name, _| !SHARED_FIELDS.contains(&name.as_str()));
        fields.into()
    }

    fn as_simulated(&self, settings: &[Setting], odds: &Odds) -> Map<String, Value> {
        let setup = Setup { settings, ..*self };
        let report = Report { setup, odds };
        json::odds(&report).as_object().cloned().unwrap_or_default()
    }
}
