//! Why a batch could not do what was asked.

use crate::game::{Fault, Scenario};
use crate::player::Player;

/// Why a batch could not be started or used.
///
/// ```
/// use gridquest::env::{EnvError, Environment};
/// use gridquest::{QuestFile, Scenario};
///
/// let scenario = Scenario::new(&QuestFile::bundled("dragons-hollow")?.load()?);
/// let error = Environment::new(&scenario, 1).start().unwrap_err();
/// assert_eq!(error, EnvError::Refused("this quest has no player to choose actions".into()));
/// # Ok::<(), gridquest::LoadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EnvError {
    /// What was asked cannot be done, for this reason. No game has changed.
    #[error("{0}")]
    Refused(String),
    /// A rule of the quest failed, which has ended that game. The others have been served as usual.
    /// Of several faults, it is that of the first game.
    #[error(transparent)]
    Fault(#[from] Fault),
}

#[cold]
pub(super) fn refuse<T>(reason: impl Into<String>) -> Result<T, EnvError> {
    Err(EnvError::Refused(reason.into()))
}

#[inline]
pub(super) fn check_length(what: &str, found: usize, wanted: usize) -> Result<(), EnvError> {
    if found != wanted {
        return refuse(format!(
            "the length of {what} must be {wanted}, not {found}"
        ));
    }
    Ok(())
}

pub(super) fn check_limit(what: &str, count: usize, limit: usize) -> Result<(), EnvError> {
    if count > limit {
        return refuse(format!("too many {what}: the limit is {limit}"));
    }
    Ok(())
}

pub(super) fn check_player(player: &Player, scenario: &Scenario) -> Result<(), EnvError> {
    match player.check(scenario, 0, 0, 0) {
        Ok(()) => Ok(()),
        Err(_) => refuse("the best player was solved for another quest or other settings"),
    }
}
