//! One game, which is played and scrubbed through.
//!
//! The game itself runs ahead unheard, as far as it can without a person. What is shown is always a
//! replay of its record, so play and review take one path.

mod asking;
mod frame;
mod journal;
mod seats;

use gridquest::{
    ActionError, Fault, Perspectives, Player, Progress, Record, Recording, Replay, Setup, Side,
    Status, View,
};
use serde::Deserialize;

use crate::board::At;
use crate::draft::Draft;
use crate::problem::Result;
use frame::Frame;
use journal::Journal;

pub use seats::{Position, names};

/// How many steps the game runs ahead of the one on show: enough for most games to be scrubbed
/// whole, and few where each choice takes a search.
const LEAD: usize = 120;
const SEARCHING_LEAD: usize = 4;

pub struct Table {
    live: Recording,
    players: Player,
    /// What stopped the game, after its last recorded step.
    fault: Option<Fault>,
    shown: Replay,
    journals: Perspectives<Journal>,
    is_debugging: bool,
    /// The square that a large map keeps in view.
    centre: At,
}

/// What the person at the screen does.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Move {
    Forward,
    Back,
    GoTo(usize),
    Choose(String),
    Cheat(String),
    ToggleDebug,
    /// Shows the view of the other person.
    Pass,
    LookAt(At),
}

impl Table {
    pub fn start(draft: &Draft, run: u64, players: &[String]) -> Result<Self> {
        let request = draft.request(players)?;
        let mut setup = request.setup(&request.scenario()?, draft.seed()?)?;
        setup.run = run;
        let names = [&mut setup.player].into_iter().chain(&mut setup.opponent);
        for (name, _) in names.zip(players).filter(|(_, it)| *it == Setup::PERSON) {
            *name = Setup::PERSON.into();
        }
        if has_person(&setup) {
            setup.max_turns = None;
        }
        Self::new(Recording::new(setup)?, 1)
    }

    /// A finished game is shown from its start, and any other from where it was left.
    pub fn resume(record: Record) -> Result<Self> {
        let position = if record.is_finished() {
            1
        } else {
            record.steps().max(1)
        };
        Self::new(Recording::resume(record), position)
    }

    fn new(live: Recording, position: usize) -> Result<Self> {
        let record = live.record().clone();
        let mut table = Self {
            players: record.players(&Progress::default())?,
            fault: None,
            journals: Journal::for_each_side(&record, false),
            is_debugging: false,
            centre: At::default(),
            shown: Replay::new(record),
            live,
        };
        table.go_to(position);
        table.journals.side = table.side_to_show();
        table.settle();
        Ok(table)
    }

    pub fn record(&self) -> &Record {
        self.live.record()
    }

    pub fn play(&mut self, step: Move) -> Result<Frame> {
        self.journals.all().for_each(Journal::forget_beats);
        match step {
            Move::Forward => self.forward(),
            Move::Back => self.back(),
            Move::GoTo(position) => {
                self.go_to(position);
                self.journals.all().for_each(Journal::forget_beats);
            }
            Move::Choose(typed) => {
                self.check_is_asking()?;
                let name = self.view().find_action(&typed)?;
                self.commit(|live| live.choose(&name, &mut ()))?;
            }
            Move::Cheat(name) => {
                self.check_is_asking()?;
                self.commit(|live| live.cheat(&name, &mut ()))?;
                if self.shown.cheat().is_some_and(|cheat| cheat.toggles_debug) {
                    self.toggle_debug();
                }
            }
            Move::ToggleDebug => self.toggle_debug(),
            Move::Pass => self.journals.side = self.side_to_show(),
            Move::LookAt(centre) => {
                self.centre = centre;
                return Ok(self.frame());
            }
        }
        self.settle();
        Ok(self.frame())
    }

    fn view(&self) -> View<'_> {
        self.shown.game().view(self.journals.viewpoint())
    }

    fn side_to_show(&self) -> Side {
        (self.record().setup()).side_to_show(self.shown.game(), self.journals.side)
    }

    /// Whether the other person is to choose, and must not be shown their view before they are ready.
    fn must_pass(&self) -> bool {
        self.view().is_limited() && self.side_to_show() != self.journals.side
    }

    fn awaits_person(&self) -> bool {
        let side = self.live.game().side().filter(|_| self.fault.is_none());
        side.is_some_and(|side| self.record().setup().is_steered(side))
    }

    fn is_asking(&self) -> bool {
        self.shown.is_at_end() && self.awaits_person() && !self.must_pass()
    }

    fn check_is_asking(&self) -> Result<()> {
        let refusal = || ActionError::Refused("No choice is awaited.".into());
        Ok(self.is_asking().then_some(()).ok_or_else(refusal)?)
    }

    fn commit(
        &mut self,
        change: impl FnOnce(&mut Recording) -> std::result::Result<Status, ActionError>,
    ) -> Result<()> {
        match change(&mut self.live) {
            Err(ActionError::Fault(fault)) => self.fault = Some(fault),
            changed => _ = changed?,
        }
        self.go_to(self.shown.position() + 1);
        Ok(())
    }

    /// Plays on until the record has so many steps, or a person is wanted, or the game stops.
    fn play_to(&mut self, steps: usize) {
        while self.record().steps() < steps && self.fault.is_none() && !self.awaits_person() {
            let played = match self.live.game().status() {
                Status::Over => break,
                Status::Choosing => self.live.let_choose(&self.players, &mut ()),
                _ => self.live.advance(&mut ()),
            };
            self.fault = played.err();
        }
        if self.awaits_person() {
            self.fault = self.live.game().actions().err();
        }
        self.shown.catch_up(self.live.record());
    }

    /// Every step is heard once, so that the log has no gaps.
    fn go_to(&mut self, position: usize) {
        let searches = Side::BOTH.map(|side| matches!(self.players.on(side), Player::Search(_)));
        let lead = if searches.contains(&true) {
            SEARCHING_LEAD
        } else {
            LEAD
        };
        self.play_to(position.saturating_add(lead));
        let position = position.max(1).min(self.record().steps());
        let heard = self.journals.steps_heard().min(position.saturating_sub(1));
        if position == self.shown.position() {
            return;
        }
        match heard {
            _ if heard == self.shown.position() => {}
            0 => self.shown = Replay::new(self.record().clone()),
            _ => _ = self.shown.go_to(heard, &mut ()),
        }
        while self.shown.position() < position {
            journal::hear_step(&mut self.shown, &mut self.journals);
        }
    }

    /// Passes over steps in which nothing can be seen to happen.
    fn forward(&mut self) {
        for _ in 0..LEAD {
            self.go_to(self.shown.position() + 1);
            if self.shown.is_at_end() || !self.journals.is_idle(self.shown.position()) {
                break;
            }
        }
    }

    fn back(&mut self) {
        let mut earlier = (1..self.shown.position()).rev();
        self.go_to(earlier.find(|&it| !self.journals.is_idle(it)).unwrap_or(1));
        self.journals.all().for_each(Journal::forget_beats);
    }

    /// The log is told again, with or without every roll.
    fn toggle_debug(&mut self) {
        let (position, side) = (self.shown.position(), self.journals.side);
        self.is_debugging = !self.is_debugging;
        self.journals = Journal::for_each_side(self.record(), self.is_debugging);
        self.journals.side = side;
        self.shown = Replay::new(self.record().clone());
        self.go_to(position);
        self.journals.all().for_each(Journal::forget_beats);
    }

    /// Brings the viewpoint up to date with the position.
    fn settle(&mut self) {
        let record = self.record();
        let is_revealed =
            record.reveals_all() && has_person(record.setup()) && self.shown.is_at_end();
        self.journals.shows_all = self.is_debugging || is_revealed;
        if !self.must_pass() {
            self.journals.side = self.side_to_show();
        }
        let view = self.view();
        let (creatures, chooser) = (view.creatures(), view.chooser().map(|who| who.to_string()));
        let own = || {
            creatures
                .iter()
                .filter(|it| it.side == Some(self.journals.side))
        };
        let choosing = own().find(|it| Some(it.identity.to_string()) == chooser);
        let followed = choosing.or_else(|| own().next()).or(creatures.first());
        self.centre = followed.map_or(self.centre, |it| crate::board::at(it.square));
    }
}

fn has_person(setup: &Setup) -> bool {
    Side::BOTH.into_iter().any(|side| setup.is_steered(side))
}
