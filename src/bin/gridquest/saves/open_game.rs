//! A game that is open for play: the game, who chooses in it, and where it is saved.

use std::mem;
use std::path::Path;

use gridquest::{
    ActionError, Advisor, Fault, Game, Objective, Observer, Player, Record, RecordError, Recording,
    Setup, Side, Status, printable,
};

use super::file::{OpenError, RecordFile};
use super::players::players_of;
use super::saver::Saver;
use super::store;
use crate::error::UsageError;
use crate::stderr::tell;

/// A game in play. Every change goes through it, so that none goes unsaved.
pub struct OpenGame {
    recording: Recording,
    /// For each side, who chooses or would stand in.
    players: Player,
    /// What hints aim at.
    pub objective: Objective,
    saver: Option<Saver>,
    is_resumed: bool,
    notices: Vec<String>,
}

impl OpenGame {
    /// A new game, which is not saved until that is asked for.
    pub fn start(setup: Setup) -> anyhow::Result<Self> {
        match Recording::new(setup) {
            Ok(recording) => Ok(Self::new(recording).map_err(UsageError)?),
            Err(RecordError::Quest(error)) => Err(error.into()),
            Err(RecordError::Orders(error)) => Err(error.into()),
            Err(error) => Err(error.into()),
        }
    }

    /// The game in this file, which it holds and keeps saving to.
    pub fn resume(path: &Path) -> anyhow::Result<Self> {
        let refusal = |why: String| UsageError(format!("cannot resume {}: {why}", path.display()));
        let mut file = RecordFile::open(path).map_err(|why| refusal(why.to_string()))?;
        let record = file.read().map_err(|why| refusal(why.to_string()))?;
        let doubt = (!record.is_as_written()).then(|| {
            let path = path.display();
            format!("the state in {path} does not match its check value, but is taken as it is")
        });
        let mut open_game = Self::new(Recording::resume(record)).map_err(refusal)?;
        open_game.saver = Some(Saver::new(path, Some(file)));
        open_game.notices.extend(doubt);
        Ok(open_game)
    }

    /// Another game like this one. It keeps the player, which may have taken long to solve.
    pub fn again(&self, seed: u64) -> Self {
        Self {
            recording: self.recording.again(seed, 0),
            players: self.players.clone(),
            objective: self.objective.clone(),
            saver: None,
            is_resumed: false,
            notices: Vec::new(),
        }
    }

    /// This game as `record` has it. It takes over the file, unless that holds a finished game.
    pub fn amended(&mut self, record: Record) -> Self {
        let is_finished = self.record().is_finished();
        let mut saver = self.saver.take_if(|_| !is_finished);
        let notices = Vec::from_iter(saver.as_mut().and_then(|saver| saver.replace(&record)));
        Self {
            recording: Recording::resume(record),
            saver,
            notices,
            ..self.again(0)
        }
    }

    fn new(recording: Recording) -> Result<Self, String> {
        Ok(Self {
            players: players_of(recording.record())?,
            objective: Objective::default(),
            is_resumed: recording.record().steps() > 0,
            recording,
            saver: None,
            notices: Vec::new(),
        })
    }

    /// Saves to `path` from now on. It is refused if something else is there, but a file that
    /// cannot be written only gives a notice.
    pub fn save_as(&mut self, path: &Path) -> Result<(), UsageError> {
        if self.saver.as_ref().is_some_and(|saver| saver.is_at(path)) {
            return Ok(());
        }
        let file = match RecordFile::create(path) {
            Ok(file) => Some(file),
            Err(OpenError::Io(_)) => None,
            Err(error) => {
                return Err(UsageError(format!(
                    "cannot save to {}: {error}; name another file, or go on with a saved game \
                     by --resume",
                    path.display()
                )));
            }
        };
        self.saver = Some(Saver::new(path, file));
        self.save();
        Ok(())
    }

    /// Saves to a new file in the user's data folder, unless it is being saved already.
    pub fn save_automatically(&mut self) {
        if self.saver.is_some() {
            return;
        }
        match store::new_path(self.record()) {
            Ok(path) => self.saver = Some(Saver::new(&path, None)),
            Err(cause) => (self.notices).push(format!("cannot save the game: {cause}")),
        }
        self.save();
    }

    pub fn game(&self) -> &Game {
        self.recording.game()
    }

    pub fn record(&self) -> &Record {
        self.recording.record()
    }

    /// Who chooses, unless a person or a bot has a side, or there is nothing to choose.
    pub fn player(&self) -> Option<&Player> {
        let setup = self.record().setup();
        let is_steered = Side::BOTH.into_iter().any(|side| setup.is_steered(side));
        (!is_steered && setup.player != Setup::NOBODY).then_some(&self.players)
    }

    /// The same for every side, with the quest's usual player in place of a person or a bot.
    pub fn stand_in(&self) -> &Player {
        &self.players
    }

    /// Whether a choice is awaited from a person or a bot.
    pub fn is_asking(&self) -> bool {
        (self.game().side()).is_some_and(|side| self.record().setup().is_steered(side))
    }

    /// Whether the game had begun before it was opened.
    pub fn is_resumed(&self) -> bool {
        self.is_resumed
    }

    /// Where the game is saved.
    pub fn path(&self) -> Option<&Path> {
        self.saver.as_ref().map(Saver::path)
    }

    pub fn advance(&mut self, observer: &mut impl Observer) -> Result<Status, Fault> {
        self.recording.advance(observer).inspect(|_| self.save())
    }

    /// Takes what a person or a bot has typed, if its side can see to do that or it `sees_all`.
    pub fn choose(
        &mut self,
        typed: &str,
        sees_all: bool,
        observer: &mut impl Observer,
    ) -> Result<Status, ActionError> {
        let side = self.game().side().filter(|_| !sees_all);
        let name = self.game().view(side).find_action(typed)?;
        let status = self.recording.choose(&name, observer);
        status.inspect(|_| self.save())
    }

    pub fn cheat(
        &mut self,
        name: &str,
        observer: &mut impl Observer,
    ) -> Result<Status, ActionError> {
        let status = self.recording.cheat(name, observer);
        status.inspect(|_| self.save())
    }

    /// Lets a built-in player make the choice that is awaited, if it is theirs.
    pub fn let_player_choose(&mut self, observer: &mut impl Observer) -> Result<Status, Fault> {
        if self.is_asking() {
            return Ok(self.game().status());
        }
        let status = self.recording.let_choose(&self.players, observer);
        status.inspect(|_| self.save())
    }

    /// Saves for the last time, and leaves the file tidy.
    pub fn close(&mut self) {
        if let Some(saver) = &mut self.saver {
            self.notices.extend(saver.close(self.recording.record()));
        }
    }

    /// One that replies to this game's opponent, or expects the best of a person.
    pub fn advisor(&self) -> Advisor {
        let advisor = Advisor::new(self.game().scenario()).objective(self.objective.clone());
        match self.record().setup().is_steered(Side::Opponent) {
            true => advisor,
            false => advisor.opponent(self.players.on(Side::Opponent)),
        }
    }

    /// What there is to say about saving since this was last asked.
    pub fn take_notices(&mut self) -> Vec<String> {
        let notices = mem::take(&mut self.notices);
        notices.iter().map(|notice| printable(notice)).collect()
    }

    /// Writes the notices to standard error.
    pub fn tell_notices(&mut self) {
        for notice in self.take_notices() {
            tell(format_args!("note: {notice}"));
        }
    }

    fn save(&mut self) {
        if let Some(saver) = &mut self.saver {
            self.notices.extend(saver.save(self.recording.record()));
        }
    }
}
