//! The names of the built-in players, as flags take them.

use clap::ValueEnum;
use gridquest::PlayerName;

/// The values of `--player`.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum PlayerArg {
    /// Draws evenly among the actions on offer
    Random,
    /// Follows the quest's script
    Script,
    /// Looks ahead by playing games on from the position
    Search,
    /// Follows the best play that the solver finds
    Best,
}

/// The values of `--opponent`.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum OpponentArg {
    /// A second person at the same keyboard, in `play`
    Person,
    /// Draws evenly among the actions on offer
    Random,
    /// Follows the opponent's script
    Script,
    /// Looks ahead by playing games on from the position
    Search,
    /// Follows the best play that the solver finds
    Best,
}

impl PlayerArg {
    pub fn built_in(self) -> PlayerName {
        match self {
            Self::Random => PlayerName::Random,
            Self::Script => PlayerName::Script,
            Self::Search => PlayerName::Search,
            Self::Best => PlayerName::Best,
        }
    }
}

impl OpponentArg {
    pub fn built_in(self) -> Option<PlayerName> {
        match self {
            Self::Person => None,
            Self::Random => Some(PlayerName::Random),
            Self::Script => Some(PlayerName::Script),
            Self::Search => Some(PlayerName::Search),
            Self::Best => Some(PlayerName::Best),
        }
    }
}
