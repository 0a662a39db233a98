//! The arguments that shape the best player and the searching one.

use clap::Args;
use gridquest::Effort;

use super::values::{MOST_TURNS, whole};
use crate::stderr::tell;

/// How hard they try, on either side.
#[derive(Args, Clone, Copy)]
pub struct BestArgs {
    /// With --player best: count only what happens by the end of turn N
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole(1, MOST_TURNS))]
    within: Option<u32>,
    /// With --player best: how many states to explore [default: 2000000]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole(1, Effort::MOST_STATES))]
    states: Option<u64>,
    /// With --player search: the steps of work for each choice [default: 5000000]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole(1, Effort::MOST_SEARCH))]
    search_effort: Option<u64>,
}

impl BestArgs {
    pub fn effort(&self) -> Effort {
        let mut effort = Effort::default();
        (effort.within, effort.states) = (self.within, self.states);
        effort.search = self.search_effort;
        effort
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
