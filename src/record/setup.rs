//! What is settled before a game begins.

use super::RecordError;
use crate::game::{Game, Order, Scenario, Status};
use crate::quest::{QuestFile, Setting, Side};

/// All that names a game but the choices made in it.
#[derive(Clone, Debug, PartialEq)]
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
    /// Who chooses for the second side, in the same words. With none, it is left to its script.
    pub opponent: Option<String>,
    /// The discount, as [`Scenario::with_discount`] takes it.
    pub discount: f64,
}

/// No game has a discount that is not a number.
impl Eq for Setup {}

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
            opponent: None,
            discount: 1.0,
        }
    }

    /// Whether a person or a bot chooses for this side.
    pub fn is_steered(&self, side: Side) -> bool {
        let name = match side {
            Side::Player => Some(&self.player),
            Side::Opponent => self.opponent.as_ref(),
        };
        name.is_some_and(|name| name == Self::PERSON || name == Self::BOT)
    }

    /// Whether both sides are steered, and so share a screen.
    pub fn has_two_seats(&self) -> bool {
        Side::BOTH.into_iter().all(|side| self.is_steered(side))
    }

    /// The side whose view of `game` is to be shown, where it has been that of `last` until now.
    /// With two seats it is the side that is to choose. A game that is watched is the player's.
    pub fn side_to_show(&self, game: &Game, last: Side) -> Side {
        match Side::BOTH.map(|side| self.is_steered(side)) {
            [true, true] => game.side().unwrap_or(last),
            [false, true] => Side::Opponent,
            _ => Side::Player,
        }
    }

    /// Whether a bot is shown `game` as it stands: at its own choices, or at all of them if it only
    /// watches, and at the end. In a quest with no player, it is shown each turn.
    pub fn shows(&self, game: &Game) -> bool {
        let is_watched = !Side::BOTH.into_iter().any(|side| self.is_steered(side));
        match game.side() {
            Some(side) => is_watched || self.is_steered(side),
            None if game.status() != Status::BetweenTurns => game.status() == Status::Over,
            None => !game.scenario().quest().has_player() && game.turn() > 0,
        }
    }

    pub(super) fn scenario(&self) -> Result<Scenario, RecordError> {
        let quest = self.quest.load_with(&self.settings);
        let scenario = Scenario::new(&quest.map_err(RecordError::Quest)?);
        let discounted = scenario.with_discount(self.discount);
        let limited = discounted
            .map_err(RecordError::Discount)?
            .with_max_turns(self.max_turns);
        limited
            .with_orders(&self.orders)
            .map_err(RecordError::Orders)
    }
}
