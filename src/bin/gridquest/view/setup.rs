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
        write_settings(out, self.settings)
    }

    /// The same, and then the orders.
    pub fn write_heading(&self, out: &mut impl Write, work: &str) -> io::Result<()> {
        self.write_title(out, work)?;
        write_orders(out, self.scenario)
    }

    /// Each order, as in `scout sent to (0, 8) in turn 2`.
    pub fn orders(&self) -> impl Iterator<Item = String> {
        orders_in_words(self.scenario)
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

pub fn write_settings(out: &mut impl Write, settings: &[Setting]) -> io::Result<()> {
    settings
        .iter()
        .try_for_each(|setting| writeln!(out, "With {setting}"))
}

pub fn write_orders(out: &mut impl Write, scenario: &Scenario) -> io::Result<()> {
    orders_in_words(scenario).try_for_each(|order| writeln!(out, "With {order}"))
}

fn orders_in_words(scenario: &Scenario) -> impl Iterator<Item = String> {
    scenario.orders().into_iter().map(|order| {
        let kind = order.kind.unwrap_or_default();
        format!("{kind} sent to {} in turn {}", order.square, order.turn)
    })
}
