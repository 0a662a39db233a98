//! The `gridquest` command: arguments, the terminal and files, over the library.

mod args;
mod cli;
mod commands;
mod error;
mod input;
mod progress;
mod saves;
mod screen;
mod stderr;
mod view;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use gridquest::{LoadError, OrderError, printable};

use cli::Cli;
use error::UsageError;
use stderr::tell;

fn main() -> ExitCode {
    // A write past `ulimit -f` then fails like any other, where it would end the process.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default()).ok();
    let is_bare = std::env::args_os().len() <= 1;
    let mut out = BufWriter::new(io::stdout());
    let result = match is_bare && screen::is_available() {
        true => screen::pick(&mut out),
        false => cli::run(Cli::read().command, &mut out),
    };
    let flushed = out.flush().map_err(anyhow::Error::from);
    match result.and(flushed) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => report(&error),
    }
}

fn report(error: &anyhow::Error) -> ExitCode {
    let kind = error.downcast_ref().map(io::Error::kind);
    if kind == Some(io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    match error.downcast_ref::<LoadError>() {
        Some(diagnostics) => tell(diagnostics),
        None => tell(printable(&format!("error: {error:#}"))),
    }
    let is_bad_input =
        error.is::<LoadError>() || error.is::<OrderError>() || error.is::<UsageError>();
    ExitCode::from(if is_bad_input { 2 } else { 1 })
}
