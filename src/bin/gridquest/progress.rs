//! A progress bar and Ctrl-C, for long work.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use gridquest::Progress;
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::SIGINT;
use signal_hook::flag;

/// The first Ctrl-C stops the work, and a second ends the program at once.
pub fn stopped_by_ctrl_c() -> io::Result<Progress> {
    let stop = Arc::new(AtomicBool::new(false));
    flag::register_conditional_default(SIGINT, Arc::clone(&stop))?;
    flag::register(SIGINT, Arc::clone(&stop))?;
    Ok(Progress::stopped_by(stop))
}

/// Does `work`, with a bar on standard error if that is a terminal and the work is long.
pub fn with_bar<T>(progress: &Progress, work: impl FnOnce() -> T) -> anyhow::Result<T> {
    with_bar_of("runs", progress, work)
}

/// The same, for work that is counted in these `units`.
pub fn with_bar_of<T>(
    units: &str,
    progress: &Progress,
    work: impl FnOnce() -> T,
) -> anyhow::Result<T> {
    if !io::stderr().is_terminal() {
        return Ok(work());
    }
    let style = ProgressStyle::with_template(
        &"{wide_bar} {human_pos}/{human_len} UNITS, {eta} left".replace("UNITS", units),
    )?;
    let (finished, is_finished) = mpsc::channel::<()>();
    let goes_on_after = move |millis| {
        is_finished.recv_timeout(Duration::from_millis(millis)) == Err(RecvTimeoutError::Timeout)
    };
    Ok(thread::scope(|scope| {
        scope.spawn(move || {
            if !goes_on_after(700) {
                return;
            }
            let bar = ProgressBar::new(progress.expected()).with_style(style);
            show(&bar, progress);
            bar.reset_eta();
            while goes_on_after(100) {
                show(&bar, progress);
            }
            bar.finish_and_clear();
        });
        let _hangs_up_when_done = finished;
        work()
    }))
}

fn show(bar: &ProgressBar, progress: &Progress) {
    bar.set_length(progress.expected().max(progress.done()));
    bar.set_position(progress.done());
    // At the end of the line, the terminal's `^C` would wrap and leave the bar behind.
    write!(io::stderr(), "\r").ok();
}
