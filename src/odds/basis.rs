//! What a result was measured on, so that it can be shown without its scenario.

use super::sums::Unit;
use crate::game::{Order, Scenario};
use crate::player::Player;
use crate::quest::{Quantity, QuestFile, Setting, Side};

/// The quest's names, and how its games were played. It holds no rules and no policy, since a
/// sweep keeps one for each of its points.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "html"), allow(dead_code))]
pub(crate) struct Basis {
    pub file: QuestFile,
    pub title: String,
    pub about: String,
    /// Each setting that was given, and the value that came of it.
    pub settings: Vec<(Setting, String)>,
    pub orders: Vec<Order>,
    pub max_turns: Option<u32>,
    pub seed: u64,
    /// The player's name, unless there is nothing to choose.
    pub player: Option<String>,
    /// The same for a second side.
    pub opponent: Option<String>,
    pub discount: f64,
    /// Whether a game's reward tells more than whether it was won.
    pub has_reward: bool,
}

impl Basis {
    pub fn new(scenario: &Scenario, seed: u64, player: &Player) -> Self {
        let quest = scenario.quest();
        let with_value = |setting: &Setting| (setting.clone(), setting.value_in(quest).into());
        let opponent = match player.on(Side::Opponent) {
            Player::Script if !quest.has_script_for(Side::Opponent) => &Player::Random,
            opponent => opponent,
        };
        Self {
            file: quest.file.clone(),
            title: quest.title().into(),
            about: quest.about().into(),
            settings: quest.given.iter().map(with_value).collect(),
            orders: scenario.orders(),
            max_turns: scenario.max_turns(),
            seed,
            player: quest.has_player().then(|| player.to_string()),
            opponent: quest.has_opponent().then(|| opponent.to_string()),
            discount: scenario.discount(),
            has_reward: Unit::of(scenario, Quantity::Reward) != Unit::Share,
        }
    }

    /// Such as `script player`, `random opponent` and `discount 0.9`.
    pub fn play_in_words(&self) -> impl Iterator<Item = String> {
        let player = self.player.iter().map(|name| format!("{name} player"));
        let opponent = self.opponent.iter().map(|name| format!("{name} opponent"));
        let discount = self.stated_discount().map(|g| format!("discount {g}"));
        player.chain(opponent).chain(discount)
    }

    pub fn orders_in_words(&self) -> impl Iterator<Item = String> {
        self.orders.iter().map(order_in_words)
    }

    /// The turn limit, unless it is the default.
    pub fn stated_max_turns(&self) -> Option<u32> {
        (self.max_turns).filter(|&turns| turns != Scenario::DEFAULT_MAX_TURNS)
    }

    /// The discount, unless it is the default.
    pub fn stated_discount(&self) -> Option<f64> {
        Some(self.discount).filter(|&discount| discount != 1.0)
    }

    /// The value that came of `setting`, which may be a change such as `+=1`.
    #[cfg(feature = "json")]
    pub fn value_of<'a>(&'a self, setting: &'a Setting) -> &'a str {
        let given = self.settings.iter().find(|(given, _)| given == setting);
        given.map_or(setting.value(), |(_, value)| value)
    }
}

/// Such as `scout sent to (0, 8) in turn 2`.
pub(crate) fn order_in_words(order: &Order) -> String {
    let kind = order.kind.as_deref().unwrap_or_default();
    format!("{kind} sent to {} in turn {}", order.square, order.turn)
}

/// Results are compared by their figures, however they were come by.
impl PartialEq for Basis {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
