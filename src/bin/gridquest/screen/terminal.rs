//! Takes the terminal over, and puts it back however the program ends.

use std::io::{self, BufWriter, Stdout, Write};
use std::mem::ManuallyDrop;
use std::{panic, process};

use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::cursor::Show;
use ratatui::crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use ratatui::crossterm::style::{Attribute, SetAttribute};
use ratatui::crossterm::terminal::{self, Clear, ClearType};
use ratatui::crossterm::{execute, queue};

/// Room for a whole drawing, so that it reaches the terminal in one piece.
const BUFFER: usize = 1 << 18;
const PANIC_STATUS: i32 = 101;

/// The terminal in full-screen mode, until this is dropped.
pub struct Terminal {
    /// Its own `drop` panics if the terminal has hung up.
    inner: ManuallyDrop<ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
}

impl Terminal {
    pub fn open() -> io::Result<Self> {
        let report = panic::take_hook();
        // The hook also ends the program, or a panic on another thread would leave this one drawing.
        panic::set_hook(Box::new(move |cause| {
            let _silence = io::stdout().lock();
            restore();
            report(cause);
            process::exit(PANIC_STATUS);
        }));
        let backend = CrosstermBackend::new(BufWriter::with_capacity(BUFFER, io::stdout()));
        let inner = ManuallyDrop::new(ratatui::Terminal::new(backend)?);
        let opened = Self { inner };
        take_over()?;
        Ok(opened)
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        self.inner.draw(|frame| draw(frame.buffer_mut())).map(drop)
    }

    /// Gives the terminal back for as long as `meanwhile` takes. The next drawing is made in full.
    pub fn reopen(&mut self, meanwhile: impl FnOnce()) -> io::Result<()> {
        restore();
        meanwhile();
        take_over()?;
        self.inner.swap_buffers();
        Ok(())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

fn take_over() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    let mut out = io::stdout();
    // Pasted text would otherwise be played as keys. Not every terminal can tell them apart.
    queue!(out, EnableBracketedPaste).ok();
    execute!(
        out,
        terminal::EnterAlternateScreen,
        Clear(ClearType::All),
        EnableMouseCapture
    )
}

/// Puts the terminal back, if it has been taken. A failure means that it is gone.
pub fn restore() {
    let mut out = io::stdout().lock();
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        queue!(out, DisableMouseCapture).ok();
        queue!(out, DisableBracketedPaste).ok();
        let plain = SetAttribute(Attribute::Reset);
        queue!(out, plain, terminal::LeaveAlternateScreen, Show).ok();
        out.flush().ok();
        terminal::disable_raw_mode().ok();
    }
}
