//! All that the screen shows, and the changes that can be made to it. Knows no keys and no terminal.

mod counsel;
mod forecast;
mod journal;
mod picker;
mod playback;
mod reel;
mod slips;
mod stage;

use std::time::Instant;

use ratatui::layout::Rect;

use super::inbox::Waker;
use super::options::Options;

pub use journal::Tone;
pub use picker::{Choice, Picker};
pub use reel::Reel;
pub use stage::{Draft, Mode, Page, Parting, Stage};

/// The program: a game, the picker, or a game that goes back to the picker.
pub struct App {
    pub stage: Option<Stage>,
    pub picker: Option<Picker>,
    pub options: Options,
    /// The window as it was last drawn, which is what a click means.
    pub area: Rect,
    pub is_done: bool,
}

impl App {
    pub fn of_game(reel: Reel, options: Options) -> Self {
        Self::new(Some(Stage::new(reel, options)), None, options)
    }

    pub fn of_picker(picker: Picker) -> Self {
        Self::new(None, Some(picker), Options::default())
    }

    fn new(stage: Option<Stage>, picker: Option<Picker>, options: Options) -> Self {
        Self {
            stage,
            picker,
            options,
            area: Rect::default(),
            is_done: false,
        }
    }

    /// Goes back to the picker if the game came from there, and otherwise ends the program.
    pub fn quit(&mut self) {
        match (&mut self.picker, &mut self.stage) {
            (Some(picker), stage @ Some(_)) => {
                let parting = stage.take().map(Stage::close).unwrap_or_default();
                picker.list_saves_anew();
                picker.notice = parting.lines.into_iter().next();
            }
            _ => self.is_done = true,
        }
    }

    pub fn close(self) -> Parting {
        self.stage.map(Stage::close).unwrap_or_default()
    }

    pub fn start_background_work(&mut self, waker: &Waker) {
        match (&mut self.stage, &mut self.picker) {
            (Some(stage), _) => {
                stage.start_background_work(waker);
                stage.fill_log(waker);
            }
            (None, Some(picker)) => picker.attend_to_listing(waker),
            (None, None) => {}
        }
    }

    /// When the game next moves on by itself, if it does.
    pub fn next_tick(&self) -> Option<Instant> {
        self.stage.as_ref()?.next_tick()
    }

    pub fn tick_if_due(&mut self) {
        let is_due = self.next_tick().is_some_and(|due| due <= Instant::now());
        if let Some(stage) = self.stage.as_mut().filter(|_| is_due) {
            stage.forward();
        }
    }
}
