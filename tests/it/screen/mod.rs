//! Full-screen play through a real pseudo-terminal, and the library calls behind it.

mod colours;
#[cfg(unix)]
mod exits;
#[cfg(unix)]
mod games;
mod live_odds;
#[cfg(unix)]
mod pty;
