//! One queue for all that can wake the screen, so that waiting costs nothing.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;
use std::{io, process, thread};

use ratatui::crossterm::event::{Event, KeyCode, KeyModifiers, MouseEventKind};
use signal_hook::consts::SIGINT;
use signal_hook::low_level;

/// The most messages that are handled between two drawings.
const BATCH: usize = 32;

/// Something that needs the screen's attention.
pub enum Message {
    Input(Event),
    /// Work in the background has something new to show.
    Wake,
    Redraw,
    Suspend,
    /// A signal that ends the program.
    Signal(i32),
    /// The terminal can no longer be read.
    Broken(io::Error),
}

/// Lets another thread ask for a new drawing.
#[derive(Clone)]
pub struct Waker(Sender<Message>);

impl Waker {
    pub fn wake(&self) {
        self.0.send(Message::Wake).ok();
    }
}

/// Both ends of the queue.
pub struct Inbox {
    sender: Sender<Message>,
    receiver: Receiver<Message>,
}

impl Default for Inbox {
    fn default() -> Self {
        let (sender, receiver) = mpsc::channel();
        Self { sender, receiver }
    }
}

impl Inbox {
    /// From here on, a signal that would end the program comes as a message first.
    pub fn listen_to_signals(&self) -> io::Result<()> {
        #[cfg(unix)]
        forward_signals(self.sender.clone())?;
        Ok(())
    }

    pub fn listen_to_terminal(&self) {
        let sender = self.sender.clone();
        thread::spawn(move || {
            let error = super::keyboard::listen(|event| match message_for(event) {
                // As a real signal, Ctrl-C also ends a turn that takes too long.
                Some(Message::Signal(signal)) if cfg!(unix) => _ = low_level::raise(signal),
                Some(message) => _ = sender.send(message),
                None => {}
            });
            sender.send(Message::Broken(error)).ok();
        });
    }

    pub fn waker(&self) -> Waker {
        Waker(self.sender.clone())
    }

    /// Sleeps until there are messages, or until `deadline`.
    pub fn wait(&self, deadline: Option<Instant>) -> impl Iterator<Item = Message> {
        let first = match deadline.map(|time| time.saturating_duration_since(Instant::now())) {
            Some(patience) => self.receiver.recv_timeout(patience).ok(),
            None => self.receiver.recv().ok(),
        };
        first
            .into_iter()
            .chain(self.receiver.try_iter())
            .take(BATCH)
    }
}

fn message_for(event: Event) -> Option<Message> {
    match event {
        Event::Key(key) if key.is_release() => None,
        // With Caps Lock on, the letter may come in upper case.
        Event::Key(key) if key.modifiers == KeyModifiers::CONTROL => match key.code {
            KeyCode::Char('c' | 'C') => Some(Message::Signal(SIGINT)),
            KeyCode::Char('z' | 'Z') => Some(Message::Suspend),
            KeyCode::Char('l' | 'L') => Some(Message::Redraw),
            _ => Some(Message::Input(event)),
        },
        Event::Mouse(mouse) if mouse.kind == MouseEventKind::Moved => None,
        _ => Some(Message::Input(event)),
    }
}

#[cfg(unix)]
fn forward_signals(sender: Sender<Message>) -> io::Result<()> {
    use signal_hook::consts::signal::*;

    /// How long the main thread gets to close the game, before it is given up as stuck.
    const GRACE: std::time::Duration = std::time::Duration::from_millis(800);

    let mut signals = signal_hook::iterator::Signals::new([
        SIGABRT, SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGVTALRM, SIGXCPU,
    ])?;
    thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            sender.send(Message::Signal(signal)).ok();
            thread::sleep(GRACE);
            let _silence = io::stdout().lock();
            super::terminal::restore();
            die_of(signal);
        }
    });
    Ok(())
}

/// Ends the program as `signal` would have, so that a shell can tell.
pub fn die_of(signal: i32) -> ! {
    low_level::emulate_default_handler(signal).ok();
    process::exit(128 + signal)
}

/// Stops the whole job, as Ctrl-Z does on a plain terminal, and returns when it is continued.
pub fn suspend() {
    #[cfg(unix)]
    rustix::process::kill_current_process_group(rustix::process::Signal::TSTP).ok();
}
