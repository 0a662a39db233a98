//! The list of games to continue, and of quests to start.

use gridquest::{Game, Player, QuestFile, Scenario, Setup};

use crate::args::draw_seed;
use crate::saves::Sitting;
use crate::saves::store::SavedGame;

/// The saved games that are offered, so that the quests stay in sight.
const MOST_SAVED: usize = 5;

/// One line of the picker.
pub enum Choice {
    Continue(SavedGame),
    /// A quest, and an opening board of it.
    Start(QuestFile, Box<Game>),
}

/// What can be chosen, and which is.
pub struct Picker {
    pub choices: Vec<Choice>,
    pub selected: usize,
    pub notice: Option<String>,
}

impl Picker {
    pub fn new(saved: Vec<SavedGame>) -> anyhow::Result<Self> {
        let mut choices = Vec::new();
        for name in QuestFile::bundled_names() {
            let file = QuestFile::bundled(name)?;
            let mut preview = Game::new(&Scenario::new(&file.load()?), 0, 0);
            preview.advance(&mut ())?;
            choices.push(Choice::Start(file, Box::new(preview)));
        }
        let mut picker = Self {
            choices,
            selected: 0,
            notice: None,
        };
        picker.come_back(saved);
        Ok(picker)
    }

    /// Offers these saved games, in place of those that it had.
    pub fn come_back(&mut self, saved: Vec<SavedGame>) {
        self.choices.retain(|c| matches!(c, Choice::Start(..)));
        let saved = saved.into_iter().take(MOST_SAVED);
        self.choices.splice(..0, saved.map(Choice::Continue));
        self.selected = 0;
    }

    /// Opens the selected game. With `watch`, a new one is played by the quest's own player.
    pub fn open(&self, watch: bool) -> anyhow::Result<Sitting> {
        let (file, quest) = match &self.choices[self.selected] {
            Choice::Continue(saved) => return Sitting::resume(&saved.path),
            Choice::Start(file, preview) => (file, preview.scenario().quest()),
        };
        let mut setup = Setup::new(file.clone(), draw_seed());
        match (quest.has_player(), watch) {
            (false, _) => setup.player = Setup::NOBODY.into(),
            (true, true) => setup.player = Player::default_for(quest).to_string(),
            (true, false) => setup.max_turns = None,
        }
        Sitting::start(setup)
    }
}
