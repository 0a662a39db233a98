//! What a result was measured on, so that it can be shown without its scenario.

use crate::game::{Order, Scenario};
use crate::player::Player;
use crate::quest::Setting;

/// The quest's names, and how its games were played. It holds no rules and no policy, since a
/// sweep keeps one for each of its points.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "html"), allow(dead_code))]
pub(crate) struct Basis {
    /// The quest's path or bundled name.
    pub file: String,
    pub title: String,
    pub about: String,
    /// Each setting that was given, and the value that came of it.
    pub settings: Vec<(Setting, String)>,
    pub orders: Vec<Order>,
    pub max_turns: Option<u32>,
    pub seed: u64,
    /// The player's name, unless there is nothing to choose.
    pub player: Option<String>,
}

impl Basis {
    pub fn new(scenario: &Scenario, seed: u64, player: &Player) -> Self {
        let quest = scenario.quest();
        let with_value = |setting: &Setting| (setting.clone(), setting.value_in(quest).into());
        Self {
            file: quest.file.name().into(),
            title: quest.title().into(),
            about: quest.about().into(),
            settings: quest.given.iter().map(with_value).collect(),
            orders: scenario.orders(),
            max_turns: scenario.max_turns(),
            seed,
            player: quest.has_player().then(|| player.to_string()),
        }
    }

    /// The value that came of `setting`, which may be a change such as `+=1`.
    #[cfg(feature = "json")]
    pub fn value_of<'a>(&'a self, setting: &'a Setting) -> &'a str {
        let given = self.settings.iter().find(|(given, _)| given == setting);
        given.map_or(setting.value(), |(_, value)| value)
    }
}

/// Results are compared by their figures, however they were come by.
impl PartialEq for Basis {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
