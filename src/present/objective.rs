//! An objective in words, and whether a difference in it is for the better.

use crate::{Difference, Differences, Objective, Odds, Reading};

/// What a difference means for an objective.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Judgement {
    Better,
    Worse,
    Tie,
}

impl Judgement {
    pub fn of(difference: &Difference, objective: &Objective) -> Self {
        match (difference.share > 0.0) != objective.is_minimised() {
            _ if !difference.is_clear() => Self::Tie,
            true => Self::Better,
            false => Self::Worse,
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Better => "better",
            Self::Worse => "worse",
            Self::Tie => "tie",
        }
    }
}

/// As a table calls it, such as `any win` or `gold`.
pub fn short_name(objective: &str) -> &str {
    match objective.split_once('.') {
        Some((_, name)) => name,
        None if objective == "win" => "any win",
        None => objective,
    }
}

/// Such as `chance of a win` or `mean gold`.
pub fn in_words(objective: &str, is_share: bool) -> String {
    match (objective, is_share) {
        ("win", _) => "chance of a win".into(),
        ("reward", _) | (_, false) => format!("mean {}", short_name(objective)),
        (_, true) => format!("chance of {}", short_name(objective)),
    }
}

/// The mean of an objective that a result was measured for.
pub fn reading(odds: &Odds, objective: &str) -> Reading {
    odds.reading(objective).unwrap_or(odds.win.into())
}

/// The names in `differences` that tell a reader something about any of `odds`: the `objective`, and
/// all others but endings that never came and a reward that is only a win.
pub fn of_note<'a>(
    differences: &'a Differences,
    odds: &[&Odds],
    objective: &Objective,
) -> Vec<&'a str> {
    let tells = |name: &str, odds: &Odds| match name {
        "reward" => odds.basis.has_reward,
        _ => !name.starts_with("outcomes.") || reading(odds, name).mean > 0.0,
    };
    let names = differences.iter().map(|(name, _)| name);
    let mut names = Vec::from_iter(
        names.filter(|&name| name == objective.name() || odds.iter().any(|odds| tells(name, odds))),
    );
    names.sort_by_key(|name| (*name != "win", !name.starts_with("outcomes.")));
    names
}
