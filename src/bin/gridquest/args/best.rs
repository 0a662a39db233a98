//! The arguments that shape the best player and the searching one.

use clap::Args;
use gridquest::{Player, Solver};

use super::values::{MOST_TURNS, whole};
use crate::stderr::tell;

const MOST_STATES: u64 = 1_000_000_000;
const MOST_EFFORT: u64 = 1_000_000_000_000;

/// How hard they try, on either side.
#[derive(Args, Clone, Copy, Default, PartialEq)]
pub struct BestArgs {
    /// With --player best: count only what happens by the end of turn N
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole(1, MOST_TURNS))]
    pub within: Option<u32>,
    /// With --player best: how many states to explore [default: 2000000]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole(1, MOST_STATES))]
    pub states: Option<u64>,
    /// With --player search: the steps of work for each choice [default: 5000000]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole(1, MOST_EFFORT))]
    pub search_effort: Option<u64>,
}

impl BestArgs {
    /// The flags, with their values, that give `player` again after its name. It is not a pair.
    pub fn words_for(&self, player: &Player) -> Vec<String> {
        let numbers = match player {
            Player::Best(_) => vec![
                ("--within", self.within.map(u64::from)),
                ("--states", self.states),
            ],
            Player::Search(_) => vec![("--search-effort", self.search_effort)],
            _ => Vec::new(),
        };
        let given = numbers
            .into_iter()
            .filter_map(|(flag, n)| Some(format!("{flag} {}", n?)));
        let mut words = Vec::from_iter(given);
        if let Some(objective) = player.objective() {
            words.extend((objective.name() != "win").then(|| format!("--objective {objective}")));
            words.extend(objective.is_minimised().then(|| "--minimise".into()));
        }
        words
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
}
