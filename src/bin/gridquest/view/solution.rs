//! The solver's bounds, for people and for programs.

use std::io::{self, Write};

use gridquest::{Scenario, Solution, Stop, printable};
use serde_json::{Map, Value, json};

use super::setup::{write_orders, write_settings};
use super::{counted, json};
use crate::args::{QuestArgs, path_word, send_flag, shell_word};

/// What was asked of the solver.
pub struct SolutionView<'a> {
    pub scenario: &'a Scenario,
    pub source: &'a QuestArgs,
    pub within: Option<u32>,
    pub gap: f64,
}

impl SolutionView<'_> {
    pub fn in_brief(&self, solution: &Solution) -> String {
        let [lower, upper] = rounded_outward(solution.lower, solution.upper, 6);
        format!(
            "{lower} to {upper}, from {}",
            counted(solution.states, "state")
        )
    }

    pub fn write(&self, solution: &Solution, out: &mut impl Write) -> io::Result<()> {
        let quest = self.scenario.quest();
        let chance = if quest.has_player() {
            "the best chance"
        } else {
            "the chance"
        };
        let when = match self.within {
            Some(turns) => format!("by the end of turn {turns}"),
            None => "with no turn limit".into(),
        };
        writeln!(out, "{}: {chance} of a win, {when}", quest.title())?;
        write_settings(out, &self.source.settings)?;
        write_orders(out, self.scenario)?;
        let [lower, upper] =
            rounded_outward(solution.lower, solution.upper, self.decimals(solution));
        writeln!(out, "\nAt least {lower}\nAt most  {upper}\n")?;
        let explored = counted(solution.states, "state");
        match solution.unexplored {
            0 => writeln!(out, "Explored all {explored}.")?,
            more => writeln!(
                out,
                "Explored {explored}, and left {} unexplored.",
                counted(more, "other")
            )?,
        }
        writeln!(out, "{}", self.reason(solution))?;
        let is_too_large = matches!(
            solution.stop,
            Some(Stop::Time | Stop::Memory | Stop::TooWide)
        );
        if is_too_large && solution.unexplored > 0 {
            writeln!(
                out,
                "This quest is too large to close the gap. To sample its odds instead:"
            )?;
            writeln!(out, "  {}", self.command_to_simulate())?;
        }
        Ok(())
    }

    fn reason(&self, solution: &Solution) -> String {
        let gap = self.gap;
        match solution.stop {
            Some(Stop::Gap) => format!("The bounds are within {gap} of each other."),
            Some(Stop::Time) => "Stopped at the time limit, which --time-limit raises.".into(),
            Some(Stop::Memory) => {
                "Stopped at the memory limit, which --memory-limit raises.".into()
            }
            Some(Stop::TooWide) => "In those, one act can go too many ways to follow.".into(),
            Some(Stop::Rounding) => format!("Rounding keeps the bounds from coming within {gap}."),
            _ => "Interrupted. The bounds are true all the same.".into(),
        }
    }

    /// Enough that rounding adds little to the gap that was asked for, or that there is.
    fn decimals(&self, solution: &Solution) -> usize {
        let gap = solution.gap().max(self.gap / 100.0);
        (2.0 - gap.log10()).ceil().clamp(6.0, 15.0) as usize
    }

    fn command_to_simulate(&self) -> String {
        let mut words = vec!["gridquest simulate".into(), path_word(&self.source.quest)];
        let settings = self.source.settings.iter();
        words.extend(settings.map(|setting| format!("--set {}", shell_word(&setting.to_string()))));
        words.extend(self.scenario.orders().iter().map(send_flag));
        words.extend(self.within.map(|turns| format!("--max-turns {turns}")));
        printable(&words.join(" "))
    }

    pub fn json(&self, solution: &Solution) -> Value {
        let settings = self.source.settings.iter();
        let settings = settings.map(|s| {
            (
                s.name().into(),
                json::setting_value(s.value_in(self.scenario.quest())),
            )
        });
        let bounds = rounded_outward(solution.lower, solution.upper, 15);
        let [lower, upper] = bounds.map(|digits| digits.parse::<f64>().ok());
        json!({
            "title": self.scenario.quest().title(),
            "settings": Map::from_iter(settings),
            "orders": json::orders(&self.scenario.orders()),
            "within": self.within,
            "lower": lower,
            "upper": upper,
            "states": solution.states,
            "unexplored": solution.unexplored,
            "stop": match solution.stop {
                Some(Stop::Gap) => "gap",
                Some(Stop::Time) => "time",
                Some(Stop::Memory) => "memory",
                Some(Stop::TooWide) => "branches",
                Some(Stop::Rounding) => "rounding",
                _ => "interrupted",
            },
        })
    }
}

/// Two bounds from 0 to 1, with the lower rounded down and the upper up, to at most 15 decimals.
pub fn rounded_outward(lower: f64, upper: f64, decimals: usize) -> [String; 2] {
    let scale = 10_u64.pow(decimals as u32) as f64;
    // A fused multiply-add has the sign of the exact result, which a rounded product may not.
    let floor = |bound: f64| {
        let whole = (bound * scale).floor();
        whole - f64::from(bound.mul_add(scale, -whole) < 0.0)
    };
    [floor(lower), 0.0 - floor(-upper)].map(|whole| format!("{:.decimals$}", whole / scale))
}

#[cfg(test)]
mod tests {
    use super::rounded_outward;

    #[test]
    fn bounds_are_never_rounded_inward() {
        assert_eq!(
            rounded_outward(0.123_456_9, 0.123_456_1, 6),
            ["0.123456", "0.123457"]
        );
        assert_eq!(rounded_outward(0.0, 1.0, 3), ["0.000", "1.000"]);
        assert_eq!(rounded_outward(1.0, 0.0, 3), ["1.000", "0.000"]);
        // The float nearest 0.3 is just below it, and that nearest 0.1 just above.
        assert_eq!(rounded_outward(0.3, 0.1, 1), ["0.2", "0.2"]);
    }
}
