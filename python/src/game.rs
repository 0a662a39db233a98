//! One game, which pauses wherever `play --json` writes a line.

use std::mem::take;

use gridquest::present::{self, Narrator, Position};
use gridquest::{
    Event, Fault, Observer, Perspectives, Player, Record, Recording, Setup, Side, Status, View,
};
use pyo3::prelude::*;
use serde_json::Value;

use crate::errors::{bad_action, bad_record, bad_request, fault, refused};
use crate::progress::Progress;
use crate::request::{Asked, Job};

/// What has happened since it was last taken, as events and as sentences.
#[derive(Clone)]
struct Log {
    events: Vec<Value>,
    narrator: Narrator,
}

impl Observer for Log {
    fn observe(&mut self, event: Event<'_>) {
        if !event.is_secret() {
            self.events.extend(serde_json::to_value(event));
        }
        self.narrator.observe(event);
    }
}

/// The side on show, and each log's events, as JSON, and sentences.
type Unseen = (usize, Vec<(String, Vec<String>)>);

#[pyclass(module = "gridquest._native")]
#[derive(Clone)]
pub struct Game {
    pub recording: Recording,
    /// For each side, who chooses or would stand in.
    pub players: Player,
    logs: Perspectives<Log>,
}

#[pymethods]
impl Game {
    /// A game that is still to be set up. `steered` tells of each side whether the caller chooses.
    #[staticmethod]
    fn start(
        py: Python<'_>,
        asked: Asked,
        seed: u64,
        run: u64,
        steered: (bool, bool),
        progress: &Progress,
    ) -> PyResult<Self> {
        py.detach(|| {
            let Job { request, scenario } = Job::new(asked.request()?)?;
            let mut setup = request.setup(&scenario, seed).map_err(bad_request)?;
            setup.run = run;
            if steered.0 && scenario.quest().has_player() {
                setup.player = Setup::BOT.into();
            }
            if steered.1 && scenario.quest().has_opponent() {
                setup.opponent = Some(Setup::BOT.into());
            }
            Self::open(Recording::new(setup).map_err(refused)?, progress)
        })
    }

    #[staticmethod]
    fn resume(py: Python<'_>, record: &[u8], progress: &Progress) -> PyResult<Self> {
        py.detach(|| {
            let record = Record::from_bytes(record).map_err(bad_record)?;
            Self::open(Recording::resume(record), progress)
        })
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    fn has_opponent(&self) -> bool {
        self.recording.game().scenario().quest().has_opponent()
    }

    fn record(&self) -> String {
        self.recording.record().to_string()
    }

    /// Takes the action with this name, and plays on to the next pause.
    fn choose(&mut self, py: Python<'_>, action: &str) -> PyResult<()> {
        let name = self.view().find_action(action).map_err(bad_action)?;
        py.detach(|| self.take_action(&name))
    }

    /// Lets the built-in player make any choice that is awaited, and plays on to the next pause.
    fn advance(&mut self, py: Python<'_>) -> PyResult<()> {
        py.detach(|| {
            self.move_on()?;
            self.play_to_pause()
        })
        .map_err(fault)
    }

    /// Plays on to a pause, unless it is at one.
    pub fn settle(&mut self, py: Python<'_>) -> PyResult<()> {
        py.detach(|| self.play_to_pause()).map_err(fault)
    }

    /// The position as JSON, with the events since the last, and those as sentences.
    fn take_line(&mut self) -> PyResult<(String, Vec<String>)> {
        let (game, setup) = (self.recording.game(), self.recording.record().setup());
        self.logs.side = setup.side_to_show(game, self.logs.side);
        let (events, lines) = self.logs.take(setup.has_two_seats(), |log| {
            (take(&mut log.events), take(&mut log.narrator.lines))
        });
        let position = Position::new(self.view(), events).map_err(fault)?;
        Ok((serde_json::to_string(&position).map_err(refused)?, lines))
    }

    /// What a record lacks: the news that waits for a side until it is next on show.
    fn unseen(&mut self) -> Unseen {
        let news = |log: &mut Log| {
            let events = Value::from(log.events.clone()).to_string();
            (events, log.narrator.lines.clone())
        };
        (self.logs.side as usize, self.logs.all().map(news).collect())
    }

    fn restore_unseen(&mut self, unseen: Unseen) -> PyResult<()> {
        self.logs.side = Side::BOTH[unseen.0 % 2];
        for (log, (events, lines)) in self.logs.all().zip(unseen.1) {
            log.events = serde_json::from_str(&events).map_err(refused)?;
            log.narrator.lines = lines;
        }
        Ok(())
    }

    fn text(&self) -> String {
        text(&self.view())
    }
}

impl Game {
    fn open(recording: Recording, progress: &Progress) -> PyResult<Self> {
        let players = recording.record().players(&progress.count("states"));
        Ok(Self::new(recording, players.map_err(bad_request)?))
    }

    fn new(recording: Recording, players: Player) -> Self {
        let mut narrator = Narrator::default();
        (narrator.tells_choices, narrator.has_begun) = (true, recording.game().turn() > 0);
        let logs = Perspectives::new(recording.game().scenario().quest(), || Log {
            events: Vec::new(),
            narrator: narrator.clone(),
        });
        Self {
            recording,
            players,
            logs,
        }
    }

    /// Another game like this one, with the same players.
    pub fn again(&self, seed: u64, run: u64) -> Self {
        Self::new(self.recording.again(seed, run), self.players.clone())
    }

    pub fn take_action(&mut self, name: &str) -> PyResult<()> {
        (self.recording.choose(name, &mut self.logs)).map_err(bad_action)?;
        self.play_to_pause().map_err(fault)
    }

    fn move_on(&mut self) -> Result<Status, Fault> {
        match self.recording.game().status() {
            Status::Choosing => self.recording.let_choose(&self.players, &mut self.logs),
            _ => self.recording.advance(&mut self.logs),
        }
    }

    fn play_to_pause(&mut self) -> Result<(), Fault> {
        while !(self.recording.record().setup()).shows(self.recording.game()) {
            self.move_on()?;
        }
        Ok(())
    }

    fn view(&self) -> View<'_> {
        self.recording.game().view(self.logs.viewpoint())
    }
}

/// The board, and how everyone stands.
pub fn text(view: &View<'_>) -> String {
    let lines = [present::board(view), present::status(view)];
    lines.concat().join("\n")
}
