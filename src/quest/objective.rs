//! What a player aims at, or a designer measures.

use std::fmt;

use super::model::{OUT_OF_TURNS, Rules};
use super::source::printable;

/// A figure of a game, and whether more of it or less is wanted. It displays as its name.
///
/// ```
/// use gridquest::{Objective, QuestFile};
///
/// let quest = QuestFile::bundled("starter")?.load()?;
/// assert!(quest.check_objective(&Objective::new("turns").minimised(true)).is_ok());
///
/// let error = quest.check_objective(&Objective::new("gold")).unwrap_err();
/// assert!(error.to_string().contains("win, reward, turns"));
/// # Ok::<(), gridquest::LoadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Objective {
    name: String,
    is_minimised: bool,
}

/// The figure that an [`Objective`] names in one quest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quantity {
    Win,
    Reward,
    Turns,
    /// The ending at this place in the file. One past the last is `out-of-turns`.
    Outcome(usize),
    Measure(usize),
}

/// An objective that a quest does not have. It displays with those that it has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no objective `{name}`; the objectives are: {}", choices.join(", "))]
pub struct ObjectiveError {
    name: String,
    choices: Vec<String>,
}

impl Objective {
    /// The most of `win`, `reward`, `turns`, `outcomes.NAME` or `measures.NAME`.
    pub fn new(name: &str) -> Self {
        Self {
            name: printable(name.trim()),
            is_minimised: false,
        }
    }

    /// With `true`, the least of it.
    #[must_use]
    pub fn minimised(self, is_minimised: bool) -> Self {
        Self {
            is_minimised,
            ..self
        }
    }

    /// Such as `win` or `measures.gold`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether less is better.
    pub fn is_minimised(&self) -> bool {
        self.is_minimised
    }

    pub(super) fn all(rules: &Rules) -> Vec<Self> {
        Quantity::all(rules)
            .map(|(name, _)| Self::new(&name))
            .collect()
    }

    pub(crate) fn quantity(&self, rules: &Rules) -> Result<Quantity, ObjectiveError> {
        let found = Quantity::all(rules).find(|(name, _)| *name == self.name);
        found
            .map(|(_, quantity)| quantity)
            .ok_or_else(|| ObjectiveError {
                name: self.name.clone(),
                choices: Quantity::all(rules).map(|(name, _)| name).collect(),
            })
    }
}

/// The most wins.
impl Default for Objective {
    fn default() -> Self {
        Self::new("win")
    }
}

impl fmt::Display for Objective {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl Quantity {
    /// Each that a quest has, with its name.
    pub fn all(rules: &Rules) -> impl Iterator<Item = (String, Self)> {
        let built_in = [
            ("win", Self::Win),
            ("reward", Self::Reward),
            ("turns", Self::Turns),
        ];
        let endings = rules.endings.iter().map(|ending| &*ending.name);
        let outcomes = (endings.chain([OUT_OF_TURNS]).enumerate())
            .map(|(index, name)| (format!("outcomes.{name}"), Self::Outcome(index)));
        let measures = (rules.measures.iter().enumerate())
            .map(|(index, measure)| (format!("measures.{}", measure.name), Self::Measure(index)));
        let built_in = built_in.map(|(name, quantity)| (name.to_owned(), quantity));
        built_in.into_iter().chain(outcomes).chain(measures)
    }
}
