//! `play --resume`: the record settles the game, and no flag may say otherwise.

use std::path::Path;

use clap::builder::ArgPredicate;
use clap::{Arg, ValueEnum};
use gridquest::present::CommandLine;
use gridquest::{Effort, NamedPlayer, Record, Setting, Setup, find_quest};

use crate::args::GameArgs;
use crate::error::UsageError;
use crate::saves::OpenGame;

/// Stands in for a `QUEST` that is left out.
const AS_RECORDED: &str = "-";

/// Lets `QUEST` be left out when a record holds it.
pub fn optional_quest(quest: Arg) -> Arg {
    let optional = quest.required(false).required_unless_present("resume");
    optional.default_value_if("resume", ArgPredicate::IsPresent, AS_RECORDED)
}

/// `game` and `run` are what the command line says of the game, if anything.
pub fn open(path: &Path, game: &GameArgs, run: Option<u64>) -> anyhow::Result<OpenGame> {
    let open_game = OpenGame::resume(path)?;
    if let Some(recorded) = contradiction(game, run, open_game.record())? {
        let path = path.display();
        let message = format!("cannot resume {path} with these arguments: {recorded}");
        return Err(UsageError(message).into());
    }
    Ok(open_game)
}

/// What the record has, in the first place where the arguments say something else.
fn contradiction(
    game: &GameArgs,
    run: Option<u64>,
    record: &Record,
) -> anyhow::Result<Option<String>> {
    let (setup, scenario) = (record.setup(), record.scenario());
    let (quest, settings) = (&game.source.quest, &game.source.settings);
    if quest != Path::new(AS_RECORDED) && find_quest(quest)?.text() != setup.quest.text() {
        let (given, name) = (quest.display(), setup.quest.name());
        return Ok(Some(format!(
            "it holds its own copy of {name}, and {given} is not the same; leave QUEST out"
        )));
    }
    let player = game.player.and_then(|player| player.to_possible_value());
    let player = player.filter(|_| scenario.quest().has_player());
    let opponent = game
        .opponent
        .and_then(|opponent| opponent.to_possible_value());
    let is_opponent = |name: &str| match setup.opponent.as_deref() {
        Some(Setup::BOT) => name == Setup::PERSON,
        recorded => recorded.is_none_or(|recorded| recorded.split(' ').next() == Some(name)),
    };
    let in_force = |setting: &Setting| {
        let mut known = setup
            .settings
            .iter()
            .rev()
            .chain(scenario.quest().settings());
        known.find(|known| known.name() == setting.name()) == Some(setting)
    };
    let is_as_recorded = |name: &str| {
        let has_same_flags = (setup.player.parse().ok()).is_none_or(|it| agrees(&it, game));
        setup.player.split(' ').next() == Some(name) && has_same_flags
    };
    let orders = scenario.orders();
    let same_orders = || {
        let given = scenario.clone().with_orders(&game.orders);
        given.is_ok_and(|given| given.orders() == orders)
    };
    let recorded = if game.seed.is_some_and(|seed| seed != setup.seed) {
        format!("--seed {}", setup.seed)
    } else if run.is_some_and(|run| run != setup.run) {
        format!("--run {}", setup.run)
    } else if game.max_turns.is_some() && game.max_turns != setup.max_turns {
        let limit = setup.max_turns.map(|turns| format!("--max-turns {turns}"));
        listed(limit, "--max-turns")
    } else if player.is_some_and(|player| !is_as_recorded(player.get_name())) {
        format!("`{}` as its player, and no other --player", setup.player)
    } else if opponent.is_some_and(|opponent| !is_opponent(opponent.get_name())) {
        let name = setup.opponent.as_deref().unwrap_or_default();
        format!("`{name}` as its opponent, and no other --opponent")
    } else if (game.aim.discount).is_some_and(|discount| discount != setup.discount) {
        format!("--discount {}", setup.discount)
    } else if *settings != setup.settings && !settings.iter().all(in_force) {
        listed(setup.settings.iter().map(|s| format!("--set {s}")), "--set")
    } else if !game.orders.is_empty() && !same_orders() {
        let flag = |order| {
            CommandLine::default()
                .orders(std::slice::from_ref(order))
                .to_string()
        };
        listed(orders.iter().map(flag), "--send")
    } else {
        return Ok(None);
    };
    Ok(Some(format!("it was recorded with {recorded}")))
}

/// Whether each of the flags that `game` gives for such a player is as it is in `named`.
fn agrees(named: &NamedPlayer, game: &GameArgs) -> bool {
    let (own, given) = (&named.objective, &game.aim);
    let has_same_aim = (given.objective.as_deref()).is_none_or(|name| name == own.name())
        && (own.is_minimised() || !given.minimise);
    let has_same_effort = [named.effort, Effort::default()].contains(&game.best.effort());
    !named.name.aims() || has_same_aim && has_same_effort
}

fn listed(uses: impl IntoIterator<Item = String>, flag: &str) -> String {
    match &Vec::from_iter(uses)[..] {
        [] => format!("no {flag}"),
        uses => uses.join(" "),
    }
}
