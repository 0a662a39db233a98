//! Hints, a slice of work at a time.

use gridquest::present::{bounds_in_words, rounded_outward};
use gridquest::{Advice, Advisor, Hint, Setup, Side};
use serde::Serialize;

use crate::problem::Result;
use crate::table::Position;

/// An advisor for one game, which keeps what it has explored from turn to turn.
#[derive(Default)]
pub struct Hints(Option<(Setup, Advisor)>);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Advised {
    heading: String,
    best: Option<String>,
    /// Each action, the best first, with its figure in words.
    options: Vec<(String, String)>,
    is_final: bool,
    sees_secrets: bool,
}

impl Hints {
    pub fn advise(&mut self, from: &Position) -> Result<Advised> {
        let replay = from.replay()?;
        let (setup, game) = (replay.record().setup(), replay.game());
        self.0.take_if(|(known, _)| known != setup);
        let (_, advisor) = match &mut self.0 {
            Some(known) => known,
            none => {
                let mut advisor = Advisor::new(game.scenario());
                if !setup.is_steered(Side::Opponent) {
                    advisor = advisor.opponent(from.stand_ins(replay.record())?.on(Side::Opponent));
                }
                none.insert((setup.clone(), advisor))
            }
        };
        let hint = advisor.advise(game)?;
        let option = |advice: &Advice| (advice.action.clone(), figure(&hint, advice));
        Ok(Advised {
            heading: hint.to_string().lines().next().unwrap_or_default().into(),
            best: hint.best().map(|best| best.action.clone()),
            options: hint.options.iter().map(option).collect(),
            is_final: hint.is_final,
            sees_secrets: hint.sees_secrets,
        })
    }
}

fn figure(hint: &Hint, advice: &Advice) -> String {
    let sampled = advice.sampled.map(|games| (games.low, games.high));
    let (low, high) = sampled.unwrap_or((advice.lower, advice.upper));
    let bounds = match hint.is_chance {
        true => rounded_outward(100.0 * low, 100.0 * high, 1).join("% to ") + "%",
        false => bounds_in_words(low, high, 2),
    };
    match advice.turns {
        Some(turns) => format!("{bounds}, in {turns:.1} turns"),
        None => bounds,
    }
}
