//! One game on the screen.

mod advice;
mod aiming;
mod backfill;
mod seeking;
mod sending;
mod sides;
mod steering;

use gridquest::present::{CommandLine, Narrator, Tone};
use gridquest::{Fault, Game, Perspectives, Quest, Square, Status};

use super::game_log::GameLog;
use super::hint_worker::HintWorker;
use super::live_odds::LiveOdds;
use super::playback::Playback;
use super::timeline::Timeline;
use crate::args::draw_seed;
use crate::saves::OpenGame;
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
    /// The action of this name needs a square, and the cursor is on this one.
    Aiming(String, Square),
    /// The other person is to choose. The one who has chosen still sees their own board.
    Passing,
    /// Nothing is shown while the two people change places.
    Covered,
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
pub struct ExitMessage {
    pub lines: Vec<String>,
    pub failure: Option<anyhow::Error>,
}

/// A game, and all that is shown with it.
pub struct GameScreen {
    pub timeline: Timeline,
    pub log: Perspectives<GameLog>,
    /// There while the steps that the log lacks are being played again.
    backfill: Option<Backfill>,
    pub mode: Mode,
    /// Whether a person makes the choices of either side.
    pub is_steered: bool,
    /// Whether this is a replay that shows what limited sight kept from the sides.
    is_revealed: bool,
    pub playback: Playback,
    /// Something to tell until the next key, such as why an action was refused.
    pub notice: Option<String>,
    pub fault: Option<Fault>,
    /// The square that a large map keeps in view.
    pub focus: Square,
    /// The id of the creature that the focus goes with, while nobody is choosing.
    followed: Option<String>,
    /// There while the odds are on show.
    pub live_odds: Option<LiveOdds>,
    pub wants_hints: bool,
    /// There from the first hint on.
    hint_worker: Option<HintWorker>,
    /// Rises whenever the position changes, which tells old answers from new.
    pub revision: u64,
    /// Whether the game is still to be given a file in the data folder.
    awaits_file: bool,
}

impl GameScreen {
    pub fn new(timeline: Timeline, options: Options) -> Self {
        let quest = timeline.game().scenario().quest();
        let is_steered =
            quest.has_player() && timeline.open_game().is_some() && timeline.player().is_none();
        let mut narrator = Narrator::default();
        (narrator.debug, narrator.tells_choices) =
            (options.debug, !is_steered || quest.has_opponent());
        let mut screen = Self {
            log: Perspectives::new(quest, || GameLog::new(narrator.clone())),
            is_revealed: timeline.replay().is_some() && timeline.record().reveals_all(),
            timeline,
            backfill: None,
            mode: Mode::Board,
            is_steered,
            playback: Playback::new(options.pace),
            notice: None,
            fault: None,
            focus: Square::default(),
            followed: None,
            live_odds: (!is_steered).then(LiveOdds::default),
            wants_hints: false,
            hint_worker: None,
            revision: 0,
            awaits_file: options.autosaves,
        };
        let about = screen.quest().about().to_string();
        if !about.is_empty() {
            screen.write(Tone::Speech, &about);
        }
        let is_new = screen.timeline.position() == 0;
        if is_new {
            screen.step();
        } else {
            let (position, turn) = (screen.timeline.position(), screen.game().turn());
            screen.log.all().for_each(|log| log.skip_to(position, turn));
        }
        if screen
            .timeline
            .open_game()
            .is_some_and(OpenGame::is_resumed)
            && !screen.is_over()
        {
            screen.write(Tone::Plain, "The saved game goes on.");
        }
        screen.log.side = screen.side_to_show();
        screen.settle();
        if is_new && screen.mode == Mode::Board && !screen.quest().story().is_empty() {
            screen.mode = Mode::Reading(Page::Story, 0);
        } else if !screen.is_over() {
            screen.close_page();
        }
        screen
    }

    pub fn game(&self) -> &Game {
        self.timeline.game()
    }

    pub fn quest(&self) -> &Quest {
        self.game().scenario().quest()
    }

    pub fn is_over(&self) -> bool {
        let is_latest = self.timeline.position() == self.timeline.record().steps();
        self.game().status() == Status::Over || (self.fault.is_some() && is_latest)
    }

    /// Whether the person has a choice to make.
    pub fn is_asking(&self) -> bool {
        self.awaits_person() && !self.needs_passing() && self.fault.is_none()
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
        let debug = !self.log.step.narrator.debug;
        self.log
            .all()
            .for_each(|log| log.step.narrator.debug = debug);
        self.choose_viewpoint();
        let news = format!("Debug mode is {}.", if debug { "on" } else { "off" });
        self.write(Tone::Plain, &news);
    }

    /// Starts the same quest again with another seed. A replay has no other game to show.
    pub fn start_anew(&mut self, options: Options) {
        if let Some(open_game) = self.timeline.open_game() {
            self.switch_to(open_game.again(draw_seed()), options);
            self.playback.is_paused = false;
        }
    }

    /// Closes this game, and shows another in the same way.
    fn switch_to(&mut self, open_game: OpenGame, options: Options) {
        let debug = self.log.step.narrator.debug;
        let mut next = Self::new(Timeline::live(open_game), Options { debug, ..options });
        next.playback = self.playback;
        if next.is_steered == self.is_steered {
            next.wants_hints = self.wants_hints;
            next.live_odds = self.live_odds.is_some().then(LiveOdds::default);
        }
        if !next.is_over() {
            next.close_page();
        }
        std::mem::replace(self, next).close();
    }

    /// A game is saved from its first move on, so that a mere look leaves no file.
    fn begin(&mut self) {
        if std::mem::take(&mut self.awaits_file)
            && let Some(open_game) = self.timeline.open_game_mut()
        {
            open_game.save_automatically();
        }
    }

    /// Brings all that depends on the position up to date.
    fn settle(&mut self) {
        self.revision += 1;
        self.playback.restart();
        self.choose_viewpoint();
        self.find_focus();
        if self.is_asking() {
            self.fault = self.game().actions().err();
        }
        let notices = self.timeline.open_game_mut().map(OpenGame::take_notices);
        (notices.into_iter().flatten()).for_each(|notice| self.warn(notice));
        if self.is_over() {
            self.mode = Mode::Reading(Page::Ending, 0);
        } else if self.needs_passing() {
            self.mode = Mode::Passing;
        }
    }

    fn write(&mut self, tone: Tone, text: &str) {
        self.log.all().for_each(|log| log.write(tone, text.into()));
    }

    fn turn_page(&mut self) {
        self.log.all().for_each(GameLog::turn_page);
    }

    fn begin_step(&mut self, position: usize) {
        self.log.all().for_each(|log| log.begin_step(position));
    }

    fn end_step(&mut self) {
        let turn = self.game().turn();
        self.log.all().for_each(|log| log.end_step(turn));
    }

    fn warn(&mut self, warning: String) {
        let warning = gridquest::capitalised(&warning);
        self.write(Tone::Warning, &warning);
        self.notice = Some(warning);
    }

    pub fn close(mut self) -> ExitMessage {
        let Some(open_game) = self.timeline.open_game_mut() else {
            let astray = self
                .timeline
                .replay()
                .and_then(|replay| replay.astray().cloned());
            let (lines, failure) = (Vec::new(), astray.map(Into::into));
            return ExitMessage { lines, failure };
        };
        let path = open_game.path().map(ToOwned::to_owned);
        open_game.close();
        let (notices, game) = (open_game.take_notices(), open_game.game());
        let mut lines = Vec::from_iter(conclusion(game));
        if game.status() != Status::Over && self.fault.is_none() {
            let farewell = Some(game.scenario().quest().farewell()).filter(|f| !f.is_empty());
            lines.push(farewell.unwrap_or("You quit the game.").into());
            let command = |path| CommandLine::new("play").args(["--resume"]).path(path);
            lines.extend(path.map(|path| format!("To go on: {}", command(path))));
        }
        lines.extend(notices);
        let failure = self.fault.map(Into::into);
        ExitMessage { lines, failure }
    }
}
