//! The screen without a terminal: keys go in, and rows of text come out.

#[cfg(unix)]
mod panicking;
mod playing;
mod robustness;
mod sending;
mod sides;
mod snapshots;
mod watching;

use std::time::{Duration, Instant};

use gridquest::{QuestFile, Setup, Square};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::draw::{self, Depth, Layout};
use super::inbox::Inbox;
use super::state::{App, GameScreen, Timeline};
use super::{Options, control};
use crate::saves::OpenGame;

/// Far longer than any test needs: it turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(300);

/// A yard with two rats in reach, an action of each sort, and a rule that fails on the rune.
const YARD: &str = r#"
format = 1
title = "The Yard"
map.rows = ['#######', '#r....#', '#.@#..#', '#r^...#', '#######']
terrain = { wall = { glyph = '#', blocks = true }, rune = { glyph = "^" } }
counters.zero = 0
creatures.hero = { glyph = "@", stats = { health = 10 } }
creatures.rat = { glyph = "r", stats = { health = "1d2 + 2" } }
player.who = "hero"
actions = [
  { directions = "any", if = "free(ahead)", do = { step = "ahead" } },
  { name = "kick", key = "K", target = "rat", if = "beside(other)", do = "other.health -= 2" },
  { name = "dig", key = "N", directions = "any", if = "at(ahead, wall)", do = { change = "ahead", into = "floor" } },
  { name = "sing", do = { say = "La la." } },
]
rules = [{ name = "the rune", on = "enter", who = "hero", where = "rune", do = "zero = 1 / zero" }]
"#;

const CELLAR: &str = include_str!("../../../../../tests/it/screen/quests/cellar.toml");
const DUEL: &str = include_str!("../../../../../tests/it/screen/quests/duel.toml");

/// Someone at a window of 80 by 24.
struct Tester {
    app: App,
    inbox: Inbox,
}

fn options() -> Options {
    Options {
        autosaves: false,
        ..Options::default()
    }
}

impl Tester {
    fn of(mut app: App) -> Self {
        app.area = Rect::new(0, 0, 80, 24);
        let inbox = Inbox::default();
        Self { app, inbox }
    }

    fn start(quest: QuestFile, seed: u64, player: &str) -> Self {
        let mut setup = Setup::new(quest, seed);
        setup.player = player.into();
        Self::set_up(setup)
    }

    fn against(text: &str, opponent: &str) -> Self {
        let mut setup = Setup::new(QuestFile::new("test.toml", text), 1);
        setup.opponent = Some(opponent.into());
        Self::set_up(setup)
    }

    fn set_up(setup: Setup) -> Self {
        let timeline = Timeline::live(OpenGame::start(setup).unwrap());
        Self::of(App::of_game(timeline, options()))
    }

    fn bundled(name: &str, seed: u64, player: &str) -> Self {
        Self::start(QuestFile::bundled(name).unwrap(), seed, player)
    }

    fn playing(text: &str) -> Self {
        Self::start(QuestFile::new("test.toml", text), 1, Setup::PERSON)
    }

    fn screen(&self) -> &GameScreen {
        self.app.screen.as_ref().unwrap()
    }

    fn send(&mut self, event: Event) -> &mut Self {
        control::handle(&mut self.app, &event);
        self
    }

    fn press(&mut self, code: KeyCode) -> &mut Self {
        self.send(Event::Key(code.into()))
    }

    fn shift(&mut self, code: KeyCode) -> &mut Self {
        self.send(Event::Key(KeyEvent::new(code, KeyModifiers::SHIFT)))
    }

    /// A line break stands for Enter.
    fn type_in(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.press(if key == '\n' {
                KeyCode::Enter
            } else {
                KeyCode::Char(key)
            });
        }
        self
    }

    fn cells_of(&self, row: usize, col: usize) -> Rect {
        let board = Layout::new(self.screen(), self.app.area).board;
        board.cells_of(Square::new(row, col)).unwrap()
    }

    fn click(&mut self, row: usize, col: usize) -> &mut Self {
        let cells = self.cells_of(row, col);
        self.send(Event::Mouse(MouseEvent {
            kind: MouseEventKind::Down(MouseButton::Left),
            column: cells.right() - 1,
            row: cells.y,
            modifiers: KeyModifiers::NONE,
        }))
    }

    fn buffer(&self, depth: Depth) -> Buffer {
        let mut buffer = Buffer::empty(self.app.area);
        draw::screen(&self.app, depth, &mut buffer);
        buffer
    }

    fn text(&self) -> String {
        let buffer = self.buffer(Depth::None);
        let row = |y| {
            let (mut row, mut x) = (String::new(), 0);
            while let Some(cell) = buffer.cell((x, y)) {
                row += cell.symbol();
                x += cell.symbol().width().max(1) as u16;
            }
            row.trim_end().to_string() + "\n"
        };
        (0..buffer.area.height).map(row).collect()
    }

    #[track_caller]
    fn sees(&mut self, words: &str) -> &mut Self {
        let text = self.text();
        assert!(text.contains(words), "no `{words}` in:\n{text}");
        self
    }

    #[track_caller]
    fn lacks(&mut self, words: &str) -> &mut Self {
        let text = self.text();
        assert!(!text.contains(words), "`{words}` is in:\n{text}");
        self
    }

    /// Lets the background work until `words` are on the screen.
    #[track_caller]
    fn awaits(&mut self, words: &str) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        loop {
            self.app.start_background_work(&self.inbox.waker());
            if self.text().contains(words) || self.inbox.wait(Some(deadline)).count() == 0 {
                return self.sees(words);
            }
        }
    }
}
