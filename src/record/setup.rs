//! What is settled before a game begins.

use super::RecordError;
use crate::game::{Order, Scenario};
use crate::quest::{QuestFile, Setting};

/// All that names a game but the choices made in it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The quest's text.
    pub quest: QuestFile,
    /// The values that take the place of the quest's own.
    pub settings: Vec<Setting>,
    /// The reinforcements.
    pub orders: Vec<Order>,
    /// The turn limit, as [`Scenario::with_max_turns`] takes it.
    pub max_turns: Option<u32>,
    /// The seed.
    pub seed: u64,
    /// The run number.
    pub run: u64,
    /// Who chooses: one of the constants here, or the name of a [`Player`](crate::Player).
    pub player: String,
}

impl Setup {
    /// A person makes the choices.
    pub const PERSON: &str = "person";
    /// Another program makes the choices.
    pub const BOT: &str = "bot";
    /// The quest has no choices to make.
    pub const NOBODY: &str = "nobody";

    /// Run 0 of `seed`, for a person, with the quest as written and the default turn limit.
    pub fn new(quest: QuestFile, seed: u64) -> Self {
        Self {
            quest,
            settings: Vec::new(),
            orders: Vec::new(),
            max_turns: Some(Scenario::DEFAULT_MAX_TURNS),
            seed,
            run: 0,
            player: Self::PERSON.into(),
        }
    }

    pub(super) fn scenario(&self) -> Result<Scenario, RecordError> {
        let quest = self.quest.load_with(&self.settings);
        let scenario = Scenario::new(&quest.map_err(RecordError::Quest)?);
        let limited = scenario.with_max_turns(self.max_turns);
        limited
            .with_orders(&self.orders)
            .map_err(RecordError::Orders)
    }
}
