//! The arguments of `--player best`, and the solving that they ask for.

use std::fmt;
use std::num::NonZero;

use clap::Parser;
use gridquest::{Player, Progress, Scenario, SolveError, Solver};

use super::values::{MOST_TURNS, whole};
use crate::progress::with_bar_of;
use crate::stderr::tell;

const NAME: &str = "best";
const MOST_STATES: u64 = 1_000_000_000;

/// How the best player is found. It displays as it is named in a command or a record.
#[derive(Parser, Clone, Copy, Default, PartialEq)]
#[command(about = None, long_about = None)]
pub struct BestArgs {
    /// With --player best: play to win by the end of turn N
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole(1, MOST_TURNS))]
    pub within: Option<u32>,
    /// With --player best: how many states to explore [default: 2000000]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole(1, MOST_STATES))]
    pub states: Option<u64>,
}

impl fmt::Display for BestArgs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAME)?;
        self.within
            .iter()
            .try_for_each(|turns| write!(f, " --within {turns}"))?;
        self.states
            .iter()
            .try_for_each(|states| write!(f, " --states {states}"))
    }
}

impl BestArgs {
    /// Reads what it displays as.
    pub fn from_name(name: &str) -> Option<Self> {
        let words = name.split(' ');
        Self::try_parse_from(words.clone())
            .ok()
            .filter(|_| words.take(1).eq([NAME]))
    }

    pub fn most_states(&self) -> u64 {
        self.states.unwrap_or(Solver::DEFAULT_POLICY_STATES)
    }

    /// Says so if games go on past the deadline, since their wins are counted like any other.
    pub fn note_later_wins(&self, turn_limit: u32) {
        if let Some(turns) = self.within.filter(|&turns| turns < turn_limit) {
            tell(format_args!(
                "note: the player aims to win by turn {turns}, but later wins, up to turn \
                 {turn_limit}, are counted too; add --max-turns {turns} to leave them out"
            ));
        }
    }

    /// The best player before any solving, which plays as the script does.
    pub fn unsolved(scenario: &Scenario) -> Result<Player, SolveError> {
        Ok(Player::Best(Solver::new(scenario).states(0).policy()?.0))
    }

    /// Solves `scenario`, behind a progress bar.
    pub fn solve(
        &self,
        scenario: &Scenario,
        threads: Option<NonZero<usize>>,
        progress: &Progress,
    ) -> anyhow::Result<Player> {
        let solver = Solver::new(scenario)
            .states(self.most_states())
            .progress(progress);
        let solver = self.within.into_iter().fold(solver, Solver::within);
        let solver = threads.into_iter().fold(solver, Solver::threads);
        let (policy, _) = with_bar_of("states", progress, || solver.policy())??;
        Ok(Player::Best(policy))
    }
}
