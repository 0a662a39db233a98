//! One game on the screen.

mod advice;
mod backfill;
mod sending;
mod steering;
mod winding;

use gridquest::present::CommandLine;
use gridquest::present::Narrator;
use gridquest::{Fault, Game, Quest, Square, Status};

use super::counsel::Counsel;
use super::forecast::Forecast;
use super::journal::{Journal, Tone};
use super::playback::Playback;
use super::reel::Reel;
use crate::args::draw_seed;
use crate::saves::Sitting;
use crate::screen::options::Options;
use crate::view::phrases::conclusion;
use backfill::Backfill;

pub use sending::Draft;

/// What the keys are for just now.
#[derive(Clone, Debug, PartialEq)]
pub enum Mode {
    Board,
    /// A page lies over the board, scrolled by this many lines.
    Reading(Page, usize),
    /// The list of actions, with this one selected.
    Listing(usize),
    Cheating,
    /// The action of this name needs a direction.
    Pointing(String),
    /// The action of this name needs a target, and this one of its offers is selected.
    Targeting(String, usize),
    /// An order for a reinforcement is being made out.
    Sending(Draft),
}

/// Something to read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Page {
    Story,
    Help,
    Log,
    Ending,
}

/// What is left to say once a game is off the screen.
#[derive(Default)]
pub struct Parting {
    pub lines: Vec<String>,
    pub failure: Option<anyhow::Error>,
}

/// A game, and all that is shown with it.
pub struct Stage {
    pub reel: Reel,
    pub journal: Journal,
    /// There while the steps that the log lacks are being played again.
    backfill: Option<Backfill>,
    pub mode: Mode,
    /// Whether a person makes the choices.
    pub is_steered: bool,
    pub playback: Playback,
    /// Something to tell until the next key, such as why an action was refused.
    pub notice: Option<String>,
    pub fault: Option<Fault>,
    /// The square that a large map keeps in view.
    pub focus: Square,
    /// The id of the creature that the focus goes with, while nobody is choosing.
    followed: Option<String>,
    /// There while the odds are on show.
    pub forecast: Option<Forecast>,
    pub wants_hints: bool,
    /// There from the first hint on.
    counsel: Option<Counsel>,
    /// Rises whenever the position changes, which tells old answers from new.
    pub edition: u64,
    /// Whether the game is still to be given a file in the data folder.
    awaits_file: bool,
}

impl Stage {
    pub fn new(reel: Reel, options: Options) -> Self {
        let has_player = reel.game().scenario().quest().has_player();
        let is_steered = has_player && reel.sitting().is_some() && reel.player().is_none();
        let mut narrator = Narrator::default();
        (narrator.debug, narrator.tells_choices) = (options.debug, !is_steered);
        let mut stage = Self {
            reel,
            journal: Journal::new(narrator),
            backfill: None,
            mode: Mode::Board,
            is_steered,
            playback: Playback::new(options.pace),
            notice: None,
            fault: None,
            focus: Square::default(),
            followed: None,
            forecast: (!is_steered).then(Forecast::default),
            wants_hints: false,
            counsel: None,
            edition: 0,
            awaits_file: options.autosaves,
        };
        let about = stage.quest().about().to_string();
        if !about.is_empty() {
            stage.journal.write(Tone::Speech, about);
        }
        let is_new = stage.reel.position() == 0;
        if is_new {
            stage.step();
        } else {
            (stage.journal).skip_to(stage.reel.position(), stage.game().turn());
        }
        if stage.reel.sitting().is_some_and(Sitting::is_resumed) && !stage.is_over() {
            (stage.journal).write(Tone::Plain, "The saved game goes on.".into());
        }
        stage.settle();
        if is_new && stage.mode == Mode::Board && !stage.quest().story().is_empty() {
            stage.mode = Mode::Reading(Page::Story, 0);
        } else if !stage.is_over() {
            stage.close_page();
        }
        stage
    }

    pub fn game(&self) -> &Game {
        self.reel.game()
    }

    pub fn quest(&self) -> &Quest {
        self.game().scenario().quest()
    }

    pub fn is_over(&self) -> bool {
        let is_latest = self.reel.position() == self.reel.record().steps();
        self.game().status() == Status::Over || (self.fault.is_some() && is_latest)
    }

    /// Whether the person has a choice to make.
    pub fn is_asking(&self) -> bool {
        self.is_steered && self.game().status() == Status::Choosing && self.fault.is_none()
    }

    /// Goes back to the board. After the story, that brings on the person's first choice.
    pub fn close_page(&mut self) {
        self.mode = Mode::Board;
        self.playback.restart();
        if self.is_steered && !self.is_asking() && !self.is_over() {
            self.run_to_choice();
        }
    }

    pub fn toggle_debug(&mut self) {
        let debug = &mut self.journal.narrator.debug;
        *debug = !*debug;
        let news = format!("Debug mode is {}.", if *debug { "on" } else { "off" });
        self.journal.write(Tone::Plain, news);
    }

    /// Starts the same quest again with another seed. A replay has no other game to show.
    pub fn start_anew(&mut self, options: Options) {
        if let Some(sitting) = self.reel.sitting() {
            self.switch_to(sitting.again(draw_seed()), options);
            self.playback.is_paused = false;
        }
    }

    /// Closes this game, and shows another in the same way.
    fn switch_to(&mut self, sitting: Sitting, options: Options) {
        let debug = self.journal.narrator.debug;
        let mut next = Self::new(Reel::live(sitting), Options { debug, ..options });
        next.playback = self.playback;
        if next.is_steered == self.is_steered {
            next.wants_hints = self.wants_hints;
            next.forecast = self.forecast.is_some().then(Forecast::default);
        }
        if !next.is_over() {
            next.close_page();
        }
        std::mem::replace(self, next).close();
    }

    /// A game is saved from its first move on, so that a mere look leaves no file.
    fn begin(&mut self) {
        if std::mem::take(&mut self.awaits_file)
            && let Some(sitting) = self.reel.sitting_mut()
        {
            sitting.save_automatically();
        }
    }

    /// Brings all that depends on the position up to date.
    fn settle(&mut self) {
        self.edition += 1;
        self.playback.restart();
        self.find_focus();
        if self.is_asking() {
            self.fault = self.game().actions().err();
        }
        let notices = self.reel.sitting_mut().map(Sitting::take_notices);
        (notices.into_iter().flatten()).for_each(|notice| self.warn(notice));
        if self.is_over() {
            self.mode = Mode::Reading(Page::Ending, 0);
        }
    }

    fn warn(&mut self, warning: String) {
        let warning = gridquest::capitalised(&warning);
        self.journal.write(Tone::Warning, warning.clone());
        self.notice = Some(warning);
    }

    fn find_focus(&mut self) {
        let game = self.reel.game();
        let chooser = game
            .chooser()
            .filter(|_| self.is_steered || self.followed.is_none());
        self.followed = chooser.map(|who| who.to_string()).or(self.followed.take());
        let creatures = game.creatures();
        let mut known = creatures.iter();
        let followed = known.find(|c| Some(c.identity.to_string()) == self.followed);
        let steered = || creatures.iter().find(|c| c.is_steered);
        let stand_in = || steered().or(creatures.first()).filter(|_| !self.is_over());
        if let Some(creature) = followed.or_else(stand_in) {
            self.focus = creature.square;
            self.followed = Some(creature.identity.to_string());
        }
    }

    /// Moves the focus on to the next creature.
    pub fn follow_next(&mut self) {
        let creatures = self.reel.game().creatures();
        let ids = Vec::from_iter(creatures.iter().map(|c| c.identity.to_string()));
        let now = ids.iter().position(|id| Some(id) == self.followed.as_ref());
        let next = now.map_or(0, |index| (index + 1) % ids.len());
        if let Some(creature) = creatures.get(next) {
            self.notice = Some(format!("Following {}.", creature.identity.name()));
            (self.focus, self.followed) = (creature.square, Some(ids[next].clone()));
        }
    }

    pub fn close(mut self) -> Parting {
        let Some(sitting) = self.reel.sitting_mut() else {
            let astray = self
                .reel
                .replay()
                .and_then(|replay| replay.astray().cloned());
            let (lines, failure) = (Vec::new(), astray.map(Into::into));
            return Parting { lines, failure };
        };
        let path = sitting.path().map(ToOwned::to_owned);
        sitting.close();
        let (notices, game) = (sitting.take_notices(), sitting.game());
        let mut lines = Vec::from_iter(conclusion(game));
        if game.status() != Status::Over && self.fault.is_none() {
            let farewell = Some(game.scenario().quest().farewell()).filter(|f| !f.is_empty());
            lines.push(farewell.unwrap_or("You quit the game.").into());
            let command = |path| CommandLine::new("play").args(["--resume"]).path(path);
            lines.extend(path.map(|path| format!("To go on: {}", command(path))));
        }
        lines.extend(notices);
        let failure = self.fault.map(Into::into);
        Parting { lines, failure }
    }
}
