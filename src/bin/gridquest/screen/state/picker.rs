//! The list of games to continue, and of quests to start.

use std::sync::mpsc::{self, Receiver};
use std::thread;

use gridquest::{Game, Player, Quest, QuestFile, Scenario, Setup, Side};

use crate::args::draw_seed;
use crate::saves::OpenGame;
use crate::saves::store::{self, SavedGame};
use crate::screen::inbox::Waker;

/// The saved games that are offered, so that the quests stay in sight.
const MOST_SAVED: usize = 5;
/// The first is only for an opponent that has a script.
const OPPONENTS: [&str; 4] = ["script", "random", "search", Setup::PERSON];

/// One line of the picker.
pub enum Choice {
    Continue(SavedGame),
    /// A quest, and an opening board of it.
    Start(QuestFile, Box<Game>),
}

/// How far the listing of saved games has come. It has a thread, since a disk can be slow.
enum Listing {
    Wanted,
    Begun(Receiver<Vec<SavedGame>>),
    Done,
}

/// What can be chosen, and which is.
pub struct Picker {
    pub choices: Vec<Choice>,
    pub selected: usize,
    pub notice: Option<String>,
    /// How many times the opponent has been changed.
    opponent: usize,
    listing: Listing,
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
            opponent: 0,
            listing: Listing::Done,
        };
        picker.offer(saved);
        Ok(picker)
    }

    /// Drops the saved games that it offers, and asks for those that there are now.
    pub fn list_saves_anew(&mut self) {
        self.choices.retain(|c| matches!(c, Choice::Start(..)));
        (self.selected, self.listing) = (0, Listing::Wanted);
    }

    /// Begins the listing if one is wanted, and offers its games once it is done.
    pub fn attend_to_listing(&mut self, waker: &Waker) {
        match &self.listing {
            Listing::Wanted => {
                let ((sender, receiver), waker) = (mpsc::channel(), waker.clone());
                thread::spawn(move || {
                    sender.send(store::unfinished(MOST_SAVED)).ok();
                    waker.wake();
                });
                self.listing = Listing::Begun(receiver);
            }
            Listing::Begun(receiver) => {
                if let Ok(saved) = receiver.try_recv() {
                    self.offer(saved);
                }
            }
            Listing::Done => {}
        }
    }

    /// Puts these first. A selection that has been moved stays on its quest.
    fn offer(&mut self, saved: Vec<SavedGame>) {
        if self.selected > 0 {
            self.selected += saved.len();
        }
        (self.choices).splice(..0, saved.into_iter().map(Choice::Continue));
        self.listing = Listing::Done;
    }

    /// Who is to steer the second side of this quest, if it has one.
    pub fn opponent(&self, quest: &Quest) -> Option<&'static str> {
        let names = &OPPONENTS[usize::from(!quest.has_script_for(Side::Opponent))..];
        quest
            .has_opponent()
            .then(|| names[self.opponent % names.len()])
    }

    pub fn change_opponent(&mut self) {
        self.opponent += 1;
    }

    /// Opens the selected game. With `watch`, a new one is played by the quest's own player.
    pub fn open(&self, watch: bool) -> anyhow::Result<OpenGame> {
        let (file, quest) = match &self.choices[self.selected] {
            Choice::Continue(saved) => return OpenGame::resume(&saved.path),
            Choice::Start(file, preview) => (file, preview.scenario().quest()),
        };
        let mut setup = Setup::new(file.clone(), draw_seed());
        match (quest.has_player(), watch) {
            (false, _) => setup.player = Setup::NOBODY.into(),
            (true, true) => setup.player = Player::default_for(quest).to_string(),
            (true, false) => setup.max_turns = None,
        }
        let opponent = self
            .opponent(quest)
            .filter(|&name| !watch || name != Setup::PERSON);
        setup.opponent = opponent.map(String::from);
        OpenGame::start(setup)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::screen::inbox::Inbox;

    #[test]
    fn saved_games_that_come_late_leave_a_moved_selection_on_its_quest() {
        let saved = SavedGame {
            path: "game.jsonl".into(),
            title: "Game".into(),
            turn: 1,
            seed: 1,
            player: Setup::PERSON.into(),
            modified: std::time::SystemTime::UNIX_EPOCH,
        };
        for (before, after) in [(0, 0), (1, 3)] {
            let mut picker = Picker::new(Vec::new()).unwrap();
            let ((sender, receiver), waker) = (mpsc::channel(), Inbox::default().waker());
            (picker.selected, picker.listing) = (before, Listing::Begun(receiver));
            picker.attend_to_listing(&waker);
            assert!(matches!(picker.choices[0], Choice::Start(..)));
            sender.send(vec![saved.clone(); 2]).unwrap();
            picker.attend_to_listing(&waker);
            assert!(matches!(picker.choices[1], Choice::Continue(_)));
            assert_eq!(picker.selected, after);
        }
    }
}
