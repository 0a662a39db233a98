//! The player who looks ahead by playing games on from the position.

mod trials;

use crate::game::chance::{Chance, Keyed};
use crate::game::{Choice, Memory, Observer, Position};
use crate::quest::Objective;

pub(crate) use trials::Trials;

/// The games that each action gets before any is dropped, and the most that it ever gets.
const FIRST_GAMES: usize = 8;
const MOST_GAMES: usize = 2048;
/// The effort is spent in so many parts, each on half as many actions as the last.
const STAGES: u64 = 4;
/// If so many games show no difference at all between the actions, it looks no further.
const GAMES_FOR_A_TIE: usize = 64;

/// How [`Player::Search`](crate::Player::Search) looks ahead.
///
/// At each choice it takes every action, and lets the scripts play on from there many times, on luck
/// that is not the game's. It leaves its own script's choice only for one that is clearly better.
///
/// ```
/// use gridquest::{Player, QuestFile, Scenario, Searcher, Simulation};
///
/// let scenario = Scenario::new(&QuestFile::bundled("starter")?.load()?);
/// let player = Player::Search(Searcher::default().effort(100_000));
/// assert!(Simulation::new(&scenario, 1).player(player).runs(20).run()?.win.share > 0.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Searcher {
    pub(crate) objective: Objective,
    pub(crate) effort: u64,
}

/// It plays for a win, with the default effort.
impl Default for Searcher {
    fn default() -> Self {
        Self {
            objective: Objective::default(),
            effort: Self::DEFAULT_EFFORT,
        }
    }
}

impl Searcher {
    /// The steps of work that a new one may spend on a choice.
    pub const DEFAULT_EFFORT: u64 = 5_000_000;

    /// Aims at this objective, or as the opponent at its opposite. A quest that lacks it gives a
    /// [`Fault`](crate::Fault).
    pub fn objective(self, objective: Objective) -> Self {
        Self { objective, ..self }
    }

    /// Spends about so many steps of work on each choice. A million take a few milliseconds. It is a
    /// count, so a seed gives the same games on any machine.
    pub fn effort(self, effort: u64) -> Self {
        Self { effort, ..self }
    }

    /// Its choice, unless it has neither a script nor the effort to play one game for each action.
    #[inline(never)]
    pub(super) fn choose<O: Observer>(
        &self,
        position: &mut Position<'_, '_, O>,
        luck: &mut Keyed,
        memory: &mut Memory,
    ) -> Option<Choice> {
        let mut trials = Trials::new(position, &self.objective, luck.below(u64::MAX))?;
        position.look_ahead(trials.horizon, memory, |lookahead| {
            let (mut games, mut stage) = (FIRST_GAMES, 1);
            while trials.contenders() > 1 && trials.play_up_to(games, lookahead, self.effort) {
                if games >= MOST_GAMES || games >= GAMES_FOR_A_TIE && trials.is_a_tie() {
                    break;
                }
                trials.drop_the_beaten();
                if lookahead.spent >= self.effort / STAGES * stage {
                    trials.drop_the_worse_half();
                    stage += 1;
                }
                games += games / 4;
            }
        });
        trials.best().map(|place| trials.offers[place])
    }
}
