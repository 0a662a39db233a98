//! `simulate`: runs the games while a progress bar keeps the user company.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::anyhow;
use gridquest::{Progress, Simulation};
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::SIGINT;
use signal_hook::flag;

use crate::args::SimulateArgs;
use crate::view::{counted, json, odds};

pub fn run(args: &SimulateArgs, out: &mut impl Write) -> anyhow::Result<()> {
    let scenario = args.game.scenario()?;
    let seed = args.game.seed_or_draw();
    let player = args.game.player_for(scenario.quest())?;
    let progress = stopped_by_ctrl_c()?;
    let mut simulation = Simulation::new(&scenario, seed).progress(&progress);
    if let Some(player) = player.clone() {
        simulation = simulation.player(player);
    }
    if let Some(runs) = args.runs {
        simulation = simulation.runs(runs);
    }
    if let Some(margin) = args.precision {
        simulation = simulation.precision(margin);
    }
    if let Some(threads) = args.threads {
        simulation = simulation.threads(threads);
    }
    let command_to_watch = |run| args.game.command_to_watch(seed, player.as_ref(), run);
    let started = Instant::now();
    let odds = with_bar(&progress, || simulation.run())?.map_err(|fault| {
        let command = command_to_watch(fault.run());
        anyhow!("{fault}\nTo see it happen: {command} --debug")
    })?;
    let seconds = started.elapsed().as_secs_f64();
    let report = odds::Report {
        scenario: &scenario,
        settings: &args.game.source.settings,
        seed,
        player: player.as_ref(),
        odds: &odds,
    };
    if args.game.json {
        writeln!(out, "{}", json::odds(&report))?;
    } else {
        report.write(out, command_to_watch)?;
    }
    out.flush()?;
    if io::stderr().is_terminal() {
        let runs = counted(odds.runs, "run");
        crate::tell(format_args!("({runs} in {seconds:.2} s)"));
    }
    Ok(())
}

/// The first Ctrl-C stops the work, and a second ends the program at once.
fn stopped_by_ctrl_c() -> io::Result<Progress> {
    let stop = Arc::new(AtomicBool::new(false));
    flag::register_conditional_default(SIGINT, Arc::clone(&stop))?;
    flag::register(SIGINT, Arc::clone(&stop))?;
    Ok(Progress::stopped_by(stop))
}

/// Does `work`, with a bar on standard error if that is a terminal and the work is long.
fn with_bar<T>(progress: &Progress, work: impl FnOnce() -> T) -> anyhow::Result<T> {
    if !io::stderr().is_terminal() {
        return Ok(work());
    }
    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} runs, {eta} left")?;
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
