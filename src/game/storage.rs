//! A game's position in the two forms that are stored: packed, and as a snapshot.

use super::play::{Game, Status};
use super::scenario::Scenario;
use super::state::{Packer, Snapshot, restore};

/// Everything that a rule can read in a game, and whose act is next.
///
/// Two games of one scenario with equal states have the same odds from there on, but for the turn
/// limit. Graves, luck and creatures' numbers are left out. So is the turn, unless a rule reads it
/// or reinforcements are still to come.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State(Box<[u8]>);

impl Game {
    /// The position now.
    pub fn state(&self) -> State {
        State(self.packed(&self.scenario.packer()).into())
    }

    pub(crate) fn packed(&self, packer: &Packer) -> Vec<u8> {
        let mut bytes = Vec::new();
        packer.pack(self.world(), &mut bytes);
        bytes
    }

    /// The state now, unless the game is between pauses or a fault has stopped it.
    pub(crate) fn snapshot(&self) -> Option<Snapshot> {
        let mut snapshot = Snapshot::of(self.scenario.rules(), self.world())?;
        snapshot.memory = self.memories.stored(self.scenario.rules());
        Some(snapshot)
    }

    /// The game of `scenario` that stands as `snapshot` says. The error says why there is none.
    pub(crate) fn restore(
        scenario: &Scenario,
        seed: u64,
        run: u64,
        snapshot: &Snapshot,
    ) -> Result<Self, String> {
        let (mut game, rules) = (Self::new(scenario, seed, run), scenario.rules());
        game.board.load(rules, &scenario.program.masks, |world| {
            restore(rules, scenario.turn_limit(), snapshot, world)
        })?;
        (game.memories).restore(rules, &snapshot.memory, snapshot.turn)?;
        game.scratch.endings_are_stale = true;
        if game.status() == Status::Choosing && game.actions().is_ok_and(|all| all.is_empty()) {
            return Err("the chooser has no action on offer".into());
        }
        Ok(game)
    }
}
