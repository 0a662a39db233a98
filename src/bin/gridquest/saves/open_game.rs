//! A game that is open for play: the game, who chooses in it, and where it is saved.

use std::mem;
use std::path::Path;

use gridquest::{
    ActionError, Fault, Game, Observer, Player, Progress, Record, RecordError, Recording, Setup,
    Status, printable,
};

use super::file::{OpenError, RecordFile};
use super::saver::Saver;
use super::store;
use crate::args::BestArgs;
use crate::error::UsageError;
use crate::stderr::tell;

/// A game in play. Every change goes through it, so that none goes unsaved.
pub struct OpenGame {
    recording: Recording,
    player: Option<Player>,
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
            player: self.player.clone(),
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
            player: player_of(recording.record())?,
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

    /// Who chooses, unless a person or a bot does, or there is nothing to choose.
    pub fn player(&self) -> Option<&Player> {
        self.player.as_ref()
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

    pub fn choose(
        &mut self,
        name: &str,
        observer: &mut impl Observer,
    ) -> Result<Status, ActionError> {
        let status = self.recording.choose(name, observer);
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

    /// Lets [`OpenGame::player`] make the choice that is awaited.
    pub fn let_player_choose(&mut self, observer: &mut impl Observer) -> Result<Status, Fault> {
        let Some(player) = &self.player else {
            return Ok(self.game().status());
        };
        let status = self.recording.let_choose(player, observer);
        status.inspect(|_| self.save())
    }

    /// Saves for the last time, and leaves the file tidy.
    pub fn close(&mut self) {
        if let Some(saver) = &mut self.saver {
            self.notices.extend(saver.close(self.recording.record()));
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

/// The built-in player that a record names, if it names one.
fn player_of(record: &Record) -> Result<Option<Player>, String> {
    let name = record.setup().player.as_str();
    if [Setup::PERSON, Setup::BOT, Setup::NOBODY].contains(&name) {
        return Ok(None);
    }
    if let Some(best) = BestArgs::from_name(name) {
        let solved = best.solve(record.scenario(), None, &Progress::default());
        return solved.map(Some).map_err(|error| error.to_string());
    }
    let mut players = [Player::Random, Player::Script].into_iter();
    match players.find(|player| player.to_string() == name) {
        None => Err(format!("this gridquest has no player `{name}`")),
        player => Ok(player),
    }
}
