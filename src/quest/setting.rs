//! Values that take the place of those in a quest file.

use std::fmt;
use std::str::FromStr;

use super::diagnostic::{LoadError, Origin};
use super::source::{normalise, printable};

/// A value for a parameter, a counter or a starting stat, such as `hero.health=20`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    name: String,
    value: String,
}

impl Setting {
    /// The value is written as in a quest file: `20`, `0.6`, `60%`, `3/5`, `2d6+1`, `true`.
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

    /// What it is set to.
    pub fn value(&self) -> &str {
        &self.value
    }
}

/// Reads `NAME=VALUE`.
impl FromStr for Setting {
    type Err = LoadError;

    fn from_str(text: &str) -> Result<Self, LoadError> {
        let (name, value) = text.split_once('=').ok_or_else(|| {
            let message = format!("a setting is written NAME=VALUE, but `{text}` has no `=`");
            LoadError::of_whole(Origin::Whole.problem(message))
        })?;
        Ok(Self::new(name, value))
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.name, self.value)
    }
}
