//! The built-in players, from their flags or from the names that records give them.

use std::num::NonZero;

use anyhow::Context;
use clap::{Parser, ValueEnum};
use gridquest::{Objective, Player, Progress, Quest, Scenario, Searcher, Side, Solver};

use super::best::BestArgs;
use super::game::GameArgs;
use super::objective::ObjectiveArgs;
use crate::progress::with_bar_of;

/// The values of `--player`.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum PlayerName {
    /// Draws evenly among the actions on offer
    Random,
    /// Follows the quest's script
    Script,
    /// Looks ahead by playing games on from the position
    Search,
    /// Follows the best play that the solver finds
    Best,
}

/// The values of `--opponent`.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum OpponentName {
    /// A second person at the same keyboard, in `play`
    Person,
    /// Draws evenly among the actions on offer
    Random,
    /// Follows the opponent's script
    Script,
    /// Looks ahead by playing games on from the position
    Search,
    /// Follows the best play that the solver finds
    Best,
}

impl OpponentName {
    pub fn built_in(self) -> Option<PlayerName> {
        match self {
            Self::Person => None,
            Self::Random => Some(PlayerName::Random),
            Self::Script => Some(PlayerName::Script),
            Self::Search => Some(PlayerName::Search),
            Self::Best => Some(PlayerName::Best),
        }
    }
}

impl PlayerName {
    /// The script of this side, if it has one.
    pub fn usual(quest: &Quest, side: Side) -> Self {
        match quest.has_script_for(side) {
            true => Self::Script,
            false => Self::Random,
        }
    }

    /// The best player is still to be [solved](solve_players), and until then plays as the script does.
    pub fn player(
        self,
        scenario: &Scenario,
        objective: &Objective,
        flags: &BestArgs,
    ) -> anyhow::Result<Player> {
        let objective = objective.clone();
        Ok(match self {
            Self::Random => Player::Random,
            Self::Script => Player::Script,
            Self::Search => {
                let searcher = Searcher::default().objective(objective);
                Player::Search(
                    flags
                        .search_effort
                        .into_iter()
                        .fold(searcher, Searcher::effort),
                )
            }
            Self::Best => Player::Best(
                Solver::new(scenario)
                    .objective(objective)
                    .states(0)
                    .policy()?
                    .0,
            ),
        })
    }
}

/// A player as a record names it: what would follow `--player` in a command.
#[derive(Parser)]
#[command(about = None, long_about = None, no_binary_name = true)]
pub struct NamedPlayer {
    name: PlayerName,
    #[command(flatten)]
    flags: BestArgs,
    #[command(flatten)]
    aim: ObjectiveArgs,
}

impl NamedPlayer {
    fn plain(name: PlayerName) -> Self {
        let (flags, aim) = Default::default();
        Self { name, flags, aim }
    }

    /// Whether each of the flags that `game` gives for such a player is as it is here.
    pub fn agrees_with(&self, game: &GameArgs) -> bool {
        let (own, given) = (&self.aim, &game.aim);
        let has_same_aim = (given.objective.as_deref())
            .is_none_or(|name| name == own.objective.as_deref().unwrap_or("win"))
            && (own.minimise || !given.minimise);
        let aims = matches!(self.name, PlayerName::Search | PlayerName::Best);
        !aims || has_same_aim && [self.flags, BestArgs::default()].contains(&game.best)
    }

    /// Reads what [`GameArgs::name_of`] writes.
    pub fn read(name: &str) -> Option<Self> {
        Self::try_parse_from(name.split(' ')).ok()
    }
}

/// The players of a record, by the name of each side. The quest's usual player stands in for a side
/// with no name, against which the best player expects the best.
pub fn players_named(names: [Option<&str>; 2], scenario: &Scenario) -> anyhow::Result<Player> {
    let (quest, mut best_flags) = (scenario.quest(), BestArgs::default());
    let mut player = |side: Side| {
        let usual = || NamedPlayer::plain(PlayerName::usual(quest, side));
        let named = names[side as usize].map(|name| {
            NamedPlayer::read(name)
                .with_context(|| format!("this gridquest has no player `{name}`"))
        });
        let NamedPlayer { name, flags, aim } = named.transpose()?.unwrap_or_else(usual);
        if name == PlayerName::Best {
            best_flags = flags;
        }
        name.player(scenario, &aim.objective_in(quest)?, &flags)
    };
    let (first, second) = (player(Side::Player)?, player(Side::Opponent)?);
    let solve = |players: &Player| {
        solve_players(players, scenario, &best_flags, None, &Progress::default())
    };
    match names[Side::Opponent as usize] {
        _ if !quest.has_opponent() => solve(&first),
        Some(_) => solve(&first.against(&second)),
        // Set against itself, the best player expects the best.
        None => Ok(solve(&first.against(&first))?.against(&second)),
    }
}

/// `players`, with the best player solved, behind a progress bar, on each side that it steers.
pub fn solve_players(
    players: &Player,
    scenario: &Scenario,
    flags: &BestArgs,
    threads: Option<NonZero<usize>>,
    progress: &Progress,
) -> anyhow::Result<Player> {
    if !players.has_best() {
        return Ok(players.clone());
    }
    let solver = Solver::new(scenario)
        .states(flags.most_states())
        .progress(progress);
    let solver = flags.within.into_iter().fold(solver, Solver::within);
    let solver = threads.into_iter().fold(solver, Solver::threads);
    Ok(with_bar_of("states", progress, || {
        solver.solve_for(players)
    })??)
}
