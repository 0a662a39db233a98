//! `compare`: tells which of several quests, or ways to play one, is better.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use clap::{Args, ValueEnum};
use gridquest::present::Report;
use gridquest::{BalanceError, Comparison, Quest, QuestFile, Setting, Workbench};

use super::job::{Job, shown_by};
use super::report_file::{ReportArgs, write_and_print};
use super::workbench::{self, explain};
use crate::args::values::{setting, whole};
use crate::args::{GameArgs, ThreadArgs, find_quest};
use crate::error::UsageError;
use crate::progress::with_bar;
use crate::stderr::tell_warnings;
use crate::view::report::print;

/// The arguments of `compare`.
#[derive(Args)]
pub struct CompareArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// Other quests, each to be compared with the first
    #[arg(value_name = "OTHER")]
    pub others: Vec<PathBuf>,
    /// Compare the first quest with itself under this setting, or several joined by commas;
    /// player=NAME and opponent=NAME change who plays (repeatable)
    #[arg(long, value_name = "NAME=VALUE", value_parser = changes)]
    pub versus: Vec<Changes>,
    /// How many games to play of each [default: a few seconds' worth in all]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole(1, Workbench::MOST_RUNS))]
    pub runs: Option<u64>,
    #[command(flatten)]
    pub parallel: ThreadArgs,
    #[command(flatten)]
    pub report: ReportArgs,
}

/// What one `--versus` changes.
#[derive(Clone)]
pub struct Changes(Vec<Setting>);

/// One thing to compare: its file, and the arguments that would simulate it.
type Variant = (QuestFile, GameArgs);

pub fn run(args: &CompareArgs, out: &mut impl Write) -> anyhow::Result<()> {
    let variants = variants(args)?;
    let (file, game) = &variants[0];
    let job = Job::measuring(game, game.scenario_in(file)?)?;
    let (mut benches, mut commands) = (Vec::new(), Vec::new());
    for (place, (file, game)) in variants.iter().enumerate() {
        let mut player = job.player.clone();
        if place > 0 {
            let context = || format!("in variant {} ({})", place + 1, file.name());
            let scenario = game.scenario_in(file).with_context(context)?;
            if place <= args.others.len() {
                tell_warnings(scenario.quest());
            }
            player = game.measured_player_for(&scenario).with_context(context)?;
        }
        commands.push(game.play_command(&game.orders, player.as_ref()));
        benches.push(workbench::new(&job, file, game, player, &args.parallel));
    }
    let mut comparison = Comparison::new(&benches).map_err(|error| explain(&job, error))?;
    if let Some(runs) = args.runs {
        comparison = comparison.runs(runs);
    }
    let page = (args.report).file(variants.iter().map(|(_, game)| &game.source))?;
    let compared = with_bar(&job.progress, || comparison.run())?.map_err(|error| {
        let BalanceError::Variant {
            place,
            error: cause,
            ..
        } = &error
        else {
            return explain(&job, error);
        };
        match &**cause {
            BalanceError::Fault { fault, .. } => {
                let command = commands[*place].clone().flag("--seed", [fault.seed()]);
                shown_by(&error, &command.flag("--run", [fault.run()]))
            }
            _ => error.into(),
        }
    })?;
    let report = Report::from(&compared);
    write_and_print(page, &report, job.seed, || {
        print(out, &report, args.game.json)
    })
}

/// The first quest, then the others, and then each `--versus`.
fn variants(args: &CompareArgs) -> anyhow::Result<Vec<Variant>> {
    if args.others.is_empty() && args.versus.is_empty() {
        let advice =
            "there is nothing to compare with: name another quest, or give --versus NAME=VALUE";
        return Err(UsageError(advice.into()).into());
    }
    let first = find_quest(&args.game.source.quest)?;
    let quest = first.load_with(&args.game.source.settings)?;
    let mut variants = vec![(first.clone(), args.game.clone())];
    for path in &args.others {
        let mut game = args.game.clone();
        game.source.quest.clone_from(path);
        variants.push((find_quest(path)?, game));
    }
    for Changes(changes) in &args.versus {
        let mut game = args.game.clone();
        (changes.iter()).try_for_each(|change| apply(change, &quest, &mut game))?;
        variants.push((first.clone(), game));
    }
    if variants.iter().any(|(_, game)| game.wants_best()) {
        let others = variants.iter_mut().filter(|(_, game)| !game.wants_best());
        others.for_each(|(_, game)| (game.best.within, game.best.states) = (None, None));
    }
    if variants.iter().any(|(_, game)| game.wants_search()) {
        let others = variants.iter_mut().filter(|(_, game)| !game.wants_search());
        others.for_each(|(_, game)| game.best.search_effort = None);
    }
    Ok(variants)
}

/// A quest's own setting wins over `player` and `opponent`.
fn apply(change: &Setting, quest: &Quest, game: &mut GameArgs) -> Result<(), UsageError> {
    match change.name() {
        name if quest.settings().iter().any(|own| own.name() == name) => {}
        "player" => return choice(change).map(|name| game.player = Some(name)),
        "opponent" => return choice(change).map(|name| game.opponent = Some(name)),
        _ => {}
    }
    game.source.settings.push(change.clone());
    Ok(())
}

fn choice<T: ValueEnum>(change: &Setting) -> Result<T, UsageError> {
    T::from_str(change.value(), false).map_err(|_| {
        let choices = T::value_variants().iter().filter_map(T::to_possible_value);
        let choices = Vec::from_iter(choices.map(|choice| choice.get_name().to_owned()));
        let (side, name, choices) = (change.name(), change.value(), choices.join(", "));
        UsageError(format!(
            "there is no {side} `{name}`; the choices are: {choices}"
        ))
    })
}

/// Splits at commas, but for those in brackets, as in `damage=random(1, 6)`.
fn changes(text: &str) -> Result<Changes, String> {
    let mut depth = 0;
    let parts = text.split(|character| {
        depth += i64::from(character == '(') - i64::from(character == ')');
        character == ',' && depth <= 0
    });
    parts.map(setting).collect::<Result<_, _>>().map(Changes)
}
