//! `play`: runs one game in line mode.

use std::io::{self, IsTerminal, Write};
use std::thread;
use std::time::Duration;

use clap::Args;
use gridquest::{Event, Game, Player, Status};

use super::bot;
use super::menu::{self, Answer};
use crate::args::GameArgs;
use crate::args::values::{pace, whole};
use crate::view::line::LineView;

/// The arguments of `play`.
#[derive(Args)]
pub struct PlayArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// Show the game that `simulate` counts as run I (from 0) of the seed
    ///
    /// Its player makes the choices. With --json they are still read from standard input, unless
    /// --player is given.
    #[arg(long, value_name = "I", allow_negative_numbers = true, value_parser = whole(0, u64::MAX))]
    pub run: Option<u64>,
    /// Use line mode: plain prompts, and no full screen
    #[arg(long)]
    pub plain: bool,
    /// Show every roll, and each creature's square and stats
    #[arg(long)]
    pub debug: bool,
    /// The pause after each turn that is watched on a terminal
    #[arg(long, value_name = "SECONDS", default_value = "0.6", allow_negative_numbers = true, value_parser = pace)]
    pub pace: Duration,
}

pub fn run(args: &PlayArgs, out: &mut impl Write) -> anyhow::Result<()> {
    let mut scenario = args.game.scenario()?;
    // `--run` asks for a game that `simulate` played, and so for its player too.
    let is_watched = args.game.player.is_some() || (args.run.is_some() && !args.game.json);
    let player = args
        .game
        .player_for(scenario.quest())?
        .filter(|_| is_watched);
    let person_plays = scenario.quest().has_player() && player.is_none() && !args.game.json;
    if person_plays {
        scenario = scenario.with_max_turns(args.game.max_turns);
    }
    let mut game = Game::new(&scenario, args.game.seed_or_draw(), args.run.unwrap_or(0));
    if args.game.json {
        return bot::serve(&mut game, player.as_ref(), args.debug, out);
    }
    let is_live = io::stdin().is_terminal() && io::stdout().is_terminal();
    let pause = if is_live && !person_plays {
        args.pace
    } else {
        Duration::ZERO
    };
    let mut view = LineView::new(out, scenario.quest(), args.debug);
    view.introduce(&game, player.as_ref())?;
    let played = play(&mut game, player.as_ref(), pause, &mut view);
    // After a fault, what led up to it is still worth reading.
    played.and(view.tell_events().map_err(Into::into))
}

fn play(
    game: &mut Game,
    player: Option<&Player>,
    pause: Duration,
    view: &mut LineView<'_, impl Write>,
) -> anyhow::Result<()> {
    let mut last_shown = None;
    loop {
        let status = game.advance(&mut view.narrator)?;
        if status == Status::Over {
            return Ok(view.conclude(game)?);
        }
        if game.turn() == 0 && opens_with_a_choice(game) {
            continue;
        }
        if status == Status::Choosing || last_shown != Some(game.turn()) {
            view.show_turn(game)?;
            last_shown = Some(game.turn());
            thread::sleep(pause);
        }
        if status == Status::Choosing {
            match player {
                Some(player) => _ = player.choose(game, &mut view.narrator)?,
                None if menu::ask(game, view)? == Answer::Quit => return Ok(view.bid_farewell()?),
                None => {}
            }
        }
        if game.status() != Status::Over {
            view.tell_events()?;
        }
    }
}

/// Whether nothing happens before the first choice, whose board is then the opening board.
fn opens_with_a_choice(game: &Game) -> bool {
    let mut is_quiet = true;
    let mut listen = |event: Event<'_>| is_quiet &= matches!(event, Event::TurnBegan { .. });
    matches!(game.clone().advance(&mut listen), Ok(Status::Choosing)) && is_quiet
}
