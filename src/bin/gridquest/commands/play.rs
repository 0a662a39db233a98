//! `play`: runs one game in line mode.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use clap::Args;
use gridquest::{Event, Game, Setup, Side, Status};

use super::menu::{self, Answer};
use super::{bot, resume};
use crate::args::values::{pace, whole};
use crate::args::{GameArgs, refusal};
use crate::saves::OpenGame;
use crate::screen;
use crate::view::line::LineView;

/// The arguments of `play`.
#[derive(Args)]
#[command(mut_arg("quest", resume::optional_quest))]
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
    /// Record the game in this new file, as it goes
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Go on with a recorded game, and keep saving it there unless --save names another file
    #[arg(long, value_name = "FILE")]
    pub resume: Option<PathBuf>,
}

pub fn run(args: &PlayArgs, out: &mut impl Write) -> anyhow::Result<()> {
    let mut open_game = open(args)?;
    if !args.plain && !args.game.json && screen::is_available() {
        let options = screen::Options {
            debug: args.debug,
            pace: args.pace,
            ..Default::default()
        };
        return screen::play(open_game, options, out);
    }
    let played = match args.game.json {
        true => bot::serve(&mut open_game, args.debug, out),
        false => in_lines(&mut open_game, args, out),
    };
    open_game.close();
    open_game.tell_notices();
    played
}

/// The game that the arguments ask for, new or resumed, and saved where they say.
pub fn open(args: &PlayArgs) -> anyhow::Result<OpenGame> {
    let mut open_game = match &args.resume {
        Some(path) => resume::open(path, &args.game, args.run)?,
        None => OpenGame::start(setup(args)?)?,
    };
    open_game.objective = (args.game.aim).objective_in(open_game.game().scenario().quest())?;
    if let Some(path) = &args.save {
        open_game.save_as(path)?;
    }
    Ok(open_game)
}

fn setup(args: &PlayArgs) -> anyhow::Result<Setup> {
    let (game, request) = (&args.game, args.game.request()?);
    let scenario = request.scenario().map_err(refusal)?;
    let mut setup = (request.setup(&scenario, game.seed_or_draw())).map_err(refusal)?;
    game.tell_notes(&request, &scenario);
    // `--run` asks for a game that `simulate` played, and so for its player too.
    let is_watched = game.player.is_some() || (args.run.is_some() && !game.json);
    let steerer = if game.json { Setup::BOT } else { Setup::PERSON };
    if scenario.quest().has_player() && !is_watched {
        setup.player = steerer.into();
    }
    if scenario.quest().has_opponent() && game.opposes_a_person() {
        setup.opponent = Some(steerer.into());
    }
    let has_person = !game.json && Side::BOTH.into_iter().any(|side| setup.is_steered(side));
    if has_person {
        setup.max_turns = game.max_turns;
    }
    setup.run = args.run.unwrap_or(0);
    Ok(setup)
}

fn in_lines(open_game: &mut OpenGame, args: &PlayArgs, out: &mut impl Write) -> anyhow::Result<()> {
    let person_plays =
        open_game.game().scenario().quest().has_player() && open_game.player().is_none();
    let is_live = io::stdin().is_terminal() && io::stdout().is_terminal();
    let pause = if is_live && !person_plays {
        args.pace
    } else {
        Duration::ZERO
    };
    let mut view = LineView::new(out, open_game.record(), args.debug);
    view.introduce(open_game.game(), open_game.player())?;
    if open_game.is_resumed() {
        view.welcome_back(open_game.game())?;
    } else {
        view.offer_help(open_game.record().setup())?;
    }
    let played = play(open_game, pause, &mut view);
    // After a fault, what led up to it is still worth reading.
    played.and(view.tell_events().map_err(Into::into))
}

fn play(
    open_game: &mut OpenGame,
    pause: Duration,
    view: &mut LineView<'_, impl Write>,
) -> anyhow::Result<()> {
    let (mut last_shown, mut advisor) = (None, None);
    loop {
        let status = open_game.advance(&mut view.narrator)?;
        open_game.tell_notices();
        let game = open_game.game();
        if status == Status::Over {
            return Ok(view.conclude(game)?);
        }
        // With limited sight, whether anything happens first may itself be a secret.
        let is_limited = game.scenario().quest().limits_sight();
        if game.turn() == 0 && (is_limited || opens_with_a_choice(game)) {
            continue;
        }
        // A person is shown the board once the other side has had its say.
        let is_due = match open_game.player().is_none() && game.scenario().quest().has_opponent() {
            true => open_game.is_asking(),
            false => status == Status::Choosing || last_shown != Some(game.turn()),
        };
        if is_due {
            view.show_turn(game)?;
            last_shown = Some(game.turn());
            thread::sleep(pause);
        }
        if status == Status::Choosing {
            if !open_game.is_asking() {
                open_game.let_player_choose(&mut view.narrator)?;
            } else if menu::ask(open_game, &mut advisor, view)? == Answer::Quit {
                return Ok(view.bid_farewell()?);
            }
        }
        if open_game.game().status() != Status::Over {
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
