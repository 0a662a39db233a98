//! `simulate`: measures a quest's odds.

use std::io::{self, IsTerminal, Write};
use std::time::Instant;

use anyhow::anyhow;
use clap::Args;
use gridquest::Simulation;

use super::progress::{stopped_by_ctrl_c, with_bar};
use crate::args::values::{MOST_RUNS, margin, whole};
use crate::args::{GameArgs, ThreadArgs};
use crate::view::{counted, json, odds};

/// The arguments of `simulate`.
#[derive(Args)]
pub struct SimulateArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// How many games to play [default: about a second's worth]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole(1, MOST_RUNS))]
    pub runs: Option<u64>,
    /// Play until every 95% interval is within ±E, such as 0.001 or 0.1%
    #[arg(long, value_name = "E", conflicts_with = "runs", allow_negative_numbers = true, value_parser = margin)]
    pub precision: Option<f64>,
    #[command(flatten)]
    pub crew: ThreadArgs,
}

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
    if let Some(threads) = args.crew.threads {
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
