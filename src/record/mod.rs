//! Saved games and replays. Knows how a game is written down, but not where it is kept.

mod check;
mod error;
mod format;
mod keyframes;
mod orders;
mod recording;
mod replay;
mod setup;

use std::sync::Arc;

use crate::game::{Game, Hex, Pause, Scenario, Snapshot};

pub use error::RecordError;
pub use format::RecordSummary;
pub use recording::Recording;
pub use replay::{Astray, Replay};
pub use setup::Setup;

/// A game as it is saved: its [`Setup`], every step so far, and its latest state.
///
/// A *step* is an action, a cheat or neither, and then play up to the next pause: the board is set
/// up, a turn is over, a choice is awaited, or the game has ended. A record displays as the text
/// that [`Record::from_bytes`] reads, now and in every later version.
///
/// ```
/// use gridquest::{QuestFile, Record, Recording, Replay, Setup, Status};
///
/// let mut recording = Recording::new(Setup::new(QuestFile::bundled("middle-earth")?, 42))?;
/// while recording.advance(&mut ())? != Status::Choosing {}
/// recording.choose("wait", &mut ())?;
/// recording.advance(&mut ())?;
/// let text = recording.record().to_string();
///
/// let record = Record::from_bytes(text.as_bytes())?;
/// let resumed = Recording::resume(record.clone());
/// assert_eq!(resumed.game().board(), recording.game().board());
///
/// let mut replay = Replay::new(record);
/// while !replay.is_at_end() {
///     replay.forward(&mut ())?;
/// }
/// assert_eq!(replay.game().board(), recording.game().board());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    setup: Setup,
    scenario: Scenario,
    steps: Vec<Step>,
    /// The state after the last step, if there is one.
    state: Option<Arc<Snapshot>>,
}

/// The way from one pause to the next.
#[derive(Clone, Debug)]
struct Step {
    /// The stored state that it set out from, if the game was resumed here.
    resumed: Option<Arc<Snapshot>>,
    input: Option<Input>,
    /// The turn of the pause that it leads to.
    turn: u32,
    /// The check value of the state there.
    check: Hex,
}

/// What the player did, by name.
#[derive(Clone, Debug)]
enum Input {
    Action(String),
    Cheat(String),
}

impl Record {
    /// Which game it is.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The setup's quest, loaded, with its orders and turn limit.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// How many steps it holds.
    pub fn steps(&self) -> usize {
        self.steps.len()
    }

    /// The turn that it has reached.
    pub fn turn(&self) -> u32 {
        self.steps.last().map_or(0, |step| step.turn)
    }

    /// Whether the game has reached an ending.
    pub fn is_finished(&self) -> bool {
        let pause = self.state.as_ref().map(|state| &state.pause);
        matches!(pause, Some(Pause::Ending { .. }))
    }

    /// Whether a replay may show what limited sight kept from the sides, since the game is over.
    pub fn reveals_all(&self) -> bool {
        self.is_finished() && self.scenario.quest().limits_sight()
    }

    /// Whether the latest state has the last step's check value. If not, the text was changed.
    pub fn is_as_written(&self) -> bool {
        self.state.as_deref().map(check::of) == self.steps.last().map(|step| step.check)
    }

    /// Whether a cheat has been used in the turn that this many steps lead to.
    fn has_cheated_in_turn(&self, position: usize) -> bool {
        let turns = self.steps[..position].chunk_by(|a, b| a.turn == b.turn);
        let mut turn = turns.rev().take(1).flatten();
        turn.any(|step| matches!(step.input, Some(Input::Cheat(_))))
    }

    /// The state that is stored for the pause after this many steps, if one is.
    fn state_at(&self, position: usize) -> Option<&Arc<Snapshot>> {
        match self.steps.get(position) {
            Some(step) => step.resumed.as_ref(),
            None => self.state.as_ref(),
        }
    }

    /// The game in `state`, or before it is set up. The error says why the state is impossible.
    fn restore(&self, state: Option<&Snapshot>) -> Result<Game, String> {
        let Setup { seed, run, .. } = self.setup;
        match state {
            Some(state) => Game::restore(&self.scenario, seed, run, state),
            None => Ok(Game::new(&self.scenario, seed, run)),
        }
    }

    /// The same, for a state that is known to be possible.
    fn game_in(&self, state: Option<&Snapshot>) -> Game {
        let game = self.restore(state);
        game.expect("a state is either taken from a game, or checked as it is read")
    }
}
