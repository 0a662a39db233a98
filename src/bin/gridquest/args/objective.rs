//! The arguments that say what to aim at.

use clap::Args;
use gridquest::{Objective, Quest};

use super::values::decimal;
use crate::error::UsageError;

/// What to aim at, and what a later reward is worth.
#[derive(Args, Clone, Default)]
pub struct ObjectiveArgs {
    /// What to aim at: win, reward, turns, outcomes.NAME or measures.NAME [default: win]
    #[arg(long, value_name = "NAME")]
    pub objective: Option<String>,
    /// Aim at the least of the objective, and not the most
    #[arg(long)]
    pub minimise: bool,
    /// Count a reward in turn t G^(t-1) times [default: 1]
    #[arg(long, value_name = "G", allow_negative_numbers = true, value_parser = decimal(0.0, 1.0))]
    pub discount: Option<f64>,
}

impl ObjectiveArgs {
    /// The objective, unless neither flag is given.
    pub fn stated(&self) -> Option<Objective> {
        let named = self.objective.as_deref().map(Objective::new);
        (named.is_some() || self.minimise)
            .then(|| named.unwrap_or_default().minimised(self.minimise))
    }

    /// The objective, which `quest` must have.
    pub fn objective_in(&self, quest: &Quest) -> Result<Objective, UsageError> {
        let objective = self.stated().unwrap_or_default();
        (quest.check_objective(&objective)).map_err(|error| UsageError(error.to_string()))?;
        Ok(objective)
    }

    pub fn discount(&self) -> f64 {
        self.discount.unwrap_or(1.0)
    }
}
