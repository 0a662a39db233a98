//! Full-screen play. `control` turns keys into changes of `state`, and `draw` shows that state.
//! Only this file, `terminal`, `keyboard` and `inbox` know of a real terminal.

mod control;
mod draw;
mod inbox;
mod keyboard;
mod options;
mod state;
mod terminal;
#[cfg(test)]
mod tests;

use std::env;
use std::io::{self, IsTerminal, Write};

use gridquest::Replay;

use crate::saves::OpenGame;
use draw::Depth;
use inbox::{Inbox, Message};
use state::{App, Picker, Timeline};
use terminal::Terminal;

pub use options::Options;

/// Whether a person is at a terminal that can show a full screen.
pub fn is_available() -> bool {
    let is_dumb = env::var_os("TERM").is_some_and(|name| name == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}

pub fn play(open_game: OpenGame, options: Options, out: &mut impl Write) -> anyhow::Result<()> {
    show(App::of_game(Timeline::live(open_game), options), out)
}

pub fn replay(replay: Replay, options: Options, out: &mut impl Write) -> anyhow::Result<()> {
    show(App::of_game(Timeline::recorded(replay), options), out)
}

pub fn pick(out: &mut impl Write) -> anyhow::Result<()> {
    let mut picker = Picker::new(Vec::new())?;
    picker.list_saves_anew();
    show(App::of_picker(picker), out)
}

fn show(mut app: App, out: &mut impl Write) -> anyhow::Result<()> {
    let inbox = Inbox::default();
    inbox.listen_to_signals()?;
    let stopped = run(&mut app, &inbox);
    let message = app.close();
    if let Ok(Some(signal)) = stopped {
        inbox::die_of(signal);
    }
    stopped?;
    for line in message.lines {
        writeln!(out, "{line}")?;
    }
    message.failure.map_or(Ok(()), Err)
}

/// Runs until the person leaves, or until a signal comes, which it returns.
fn run(app: &mut App, inbox: &Inbox) -> io::Result<Option<i32>> {
    let (mut terminal, depth) = (Terminal::open()?, Depth::of_terminal());
    inbox.listen_to_terminal();
    while !app.is_done {
        app.start_background_work(&inbox.waker());
        terminal.draw(|buffer| {
            app.area = buffer.area;
            draw::screen(app, depth, buffer);
        })?;
        // Keys that have piled up are all obeyed before the next drawing.
        for message in inbox.wait(app.next_tick()) {
            match message {
                Message::Input(event) => control::handle(app, &event),
                Message::Wake => {}
                Message::Redraw => terminal.reopen(|| ())?,
                Message::Suspend => terminal.reopen(inbox::suspend)?,
                Message::Signal(signal) => return Ok(Some(signal)),
                Message::Broken(error) => return Err(error),
            }
        }
        app.tick_if_due();
    }
    Ok(None)
}
