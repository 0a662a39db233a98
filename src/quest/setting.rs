//! Values that take the place of those in a quest file, or change them.

use std::fmt;
use std::str::FromStr;

use super::Quest;
use super::diagnostic::{LoadError, Origin};
use super::model::{Number, StatId};
use super::source::{normalise, printable};

/// A value for a parameter, a counter or a starting stat, such as `hero.health=20`, or a change to
/// it, such as `hero.health+=5`.
///
/// ```
/// use gridquest::{QuestFile, Setting};
///
/// let tougher: Setting = "hero.health+=5".parse()?;
/// assert_eq!(tougher, Setting::new("hero.health", "+=5"));
///
/// let quest = QuestFile::bundled("starter")?.load_with(&[tougher.clone()])?;
/// assert_eq!(tougher.value_in(&quest), "15");
/// # Ok::<(), gridquest::LoadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    name: String,
    value: String,
}

impl Setting {
    /// The value is written as in a quest file: `20`, `0.6`, `60%`, `3/5`, `2d6+1`, `true`. After
    /// `+=` or `-=`, it changes what the file and the settings before this one give.
    pub fn new(name: &str, value: &str) -> Self {
        Self {
            name: printable(&normalise(name.trim())),
            value: printable(&normalise(value.trim())),
        }
    }

    /// What is set.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it is set to, or the change with its `+=` or `-=`.
    pub fn value(&self) -> &str {
        &self.value
    }

    /// Its value, or for a change, the value that results in `quest`, which was loaded with it.
    pub fn value_in<'a>(&'a self, quest: &'a Quest) -> &'a str {
        let result = quest.settings().iter().find(|it| it.name == self.name);
        &result
            .filter(|_| self.change().is_some())
            .unwrap_or(self)
            .value
    }

    /// The sign and the amount, if it is a change.
    pub(super) fn change(&self) -> Option<(&str, &str)> {
        let (sign, amount) = self.value.split_once('=')?;
        matches!(sign, "+" | "-").then_some((sign, amount.trim()))
    }
}

impl Quest {
    /// What the counter or the kind's stat with this name starts at, if that is the same in every game.
    pub(crate) fn fixed_start(&self, name: &str) -> Option<i32> {
        let rules = &self.rules;
        let variable = match name.split_once('.') {
            Some((kind, stat)) => {
                let kind = rules.kinds.iter().find(|each| each.id == kind)?;
                kind.variable(self.stat_named(stat)?)?
            }
            None => &rules.counters[usize::from(self.counter_named(name)?)].variable,
        };
        match variable.start {
            Number::Const(start) => Some(start),
            _ => None,
        }
    }

    /// Whether any rule can change the counter with this name, or anyone's stat of this name.
    pub(crate) fn rules_change(&self, name: &str) -> bool {
        let writes = &self.rules.writes;
        match name.split_once('.') {
            Some((_, stat)) => (self.stat_named(stat))
                .is_some_and(|stat| writes.stats.iter().any(|stats| stats >> stat & 1 == 1)),
            None => (self.counter_named(name)).is_some_and(|id| writes.counters.contains(&id)),
        }
    }

    fn stat_named(&self, name: &str) -> Option<StatId> {
        let place = self.rules.stat_names.iter().position(|each| each == name)?;
        Some(place as StatId)
    }

    fn counter_named(&self, name: &str) -> Option<u16> {
        let place = self
            .rules
            .counters
            .iter()
            .position(|each| each.name == name)?;
        Some(place as u16)
    }
}

/// Reads `NAME=VALUE`, `NAME+=AMOUNT` or `NAME-=AMOUNT`.
impl FromStr for Setting {
    type Err = LoadError;

    fn from_str(text: &str) -> Result<Self, LoadError> {
        let (name, value) = text.split_once('=').ok_or_else(|| {
            let message = format!("a setting is written NAME=VALUE, but `{text}` has no `=`");
            LoadError::of_whole(Origin::Whole.problem(message))
        })?;
        Ok(match name.strip_suffix(['+', '-']) {
            Some(name) => Self::new(name, &text[name.len()..]),
            None => Self::new(name, value),
        })
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let equals = if self.change().is_some() { "" } else { "=" };
        write!(f, "{}{equals}{}", self.name, self.value)
    }
}
