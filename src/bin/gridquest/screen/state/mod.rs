//! All that the screen shows, and the changes that can be made to it. Knows no keys and no terminal.

mod game_log;
mod game_screen;
mod hint_worker;
mod live_odds;
mod picker;
mod playback;
mod timeline;

use std::time::Instant;

use ratatui::layout::Rect;

use super::inbox::Waker;
use super::options::Options;

pub use game_screen::{Draft, ExitMessage, GameScreen, Mode, Page};
pub use picker::{Choice, Picker};
pub use timeline::Timeline;

/// The program: a game, the picker, or a game that goes back to the picker.
pub struct App {
    pub screen: Option<GameScreen>,
    pub picker: Option<Picker>,
    pub options: Options,
    /// The window as it was last drawn, which is what a click means.
    pub area: Rect,
    pub is_done: bool,
}

impl App {
    pub fn of_game(timeline: Timeline, options: Options) -> Self {
        Self::new(Some(GameScreen::new(timeline, options)), None, options)
    }

    pub fn of_picker(picker: Picker) -> Self {
        Self::new(None, Some(picker), Options::default())
    }

    fn new(screen: Option<GameScreen>, picker: Option<Picker>, options: Options) -> Self {
        Self {
            screen,
            picker,
            options,
            area: Rect::default(),
            is_done: false,
        }
    }

    /// Goes back to the picker if the game came from there, and otherwise ends the program.
    pub fn quit(&mut self) {
        match (&mut self.picker, &mut self.screen) {
            (Some(picker), screen @ Some(_)) => {
                let message = screen.take().map(GameScreen::close).unwrap_or_default();
                picker.list_saves_anew();
                picker.notice = message.lines.into_iter().next();
            }
            _ => self.is_done = true,
        }
    }

    pub fn close(self) -> ExitMessage {
        self.screen.map(GameScreen::close).unwrap_or_default()
    }

    pub fn start_background_work(&mut self, waker: &Waker) {
        match (&mut self.screen, &mut self.picker) {
            (Some(screen), _) => {
                screen.start_background_work(waker);
                screen.fill_log(waker);
            }
            (None, Some(picker)) => picker.attend_to_listing(waker),
            (None, None) => {}
        }
    }

    /// When the game next moves on by itself, if it does.
    pub fn next_tick(&self) -> Option<Instant> {
        self.screen.as_ref()?.next_tick()
    }

    pub fn tick_if_due(&mut self) {
        let is_due = self.next_tick().is_some_and(|due| due <= Instant::now());
        if let Some(screen) = self.screen.as_mut().filter(|_| is_due) {
            screen.forward();
        }
    }
}
