//! A position, packed so that it can be compared.

use super::Game;
use super::world::Phase;

/// Everything that a rule can read in a game, and whose act is next.
///
/// Two games of one scenario with equal states have the same odds from there on, but for the turn
/// limit. Graves, luck and creatures' numbers are left out. So is the turn, unless a rule reads it
/// or reinforcements are still to come.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State(Box<[i32]>);

impl Game {
    /// The position now.
    pub fn state(&self) -> State {
        let (rules, world) = (self.scenario.rules(), &self.world);
        let roster = &world.roster;
        let living_before = |end| {
            roster.order[..end]
                .iter()
                .filter(|&&s| roster[s].alive)
                .count()
        };
        let (index, acting) = match world.phase {
            Phase::Creatures | Phase::Choice => {
                (living_before(world.index), living_before(world.acting))
            }
            _ => (world.index, 0),
        };
        let awaits_help = self.scenario.arrivals().iter().any(|a| a.turn > world.turn);
        let turn = if rules.reads_turn || awaits_help {
            world.turn as i32
        } else {
            -1
        };
        let ending = world.ending.map_or(-1, |ending| ending as i32);
        let mut words = vec![
            world.phase as i32,
            index as i32,
            acting as i32,
            turn,
            ending,
        ];
        words.extend(&world.counters);
        words.push(world.ground.changed.len() as i32);
        for &spot in &world.ground.changed {
            words.extend([spot.0 as i32, world.ground.terrain[spot].into()]);
        }
        // A named creature's stats can still be read when it is dead.
        let named = rules.kinds.iter().filter_map(|kind| kind.unique);
        for slot in roster
            .living()
            .chain(named.filter(|&slot| !roster[slot].alive))
        {
            let creature = &roster[slot];
            words.extend([
                creature.kind.into(),
                creature.spot.0 as i32,
                creature.leg.into(),
            ]);
            let stats = rules.kind(creature.kind).stats.iter();
            words.extend(stats.map(|(stat, _)| roster.stat(slot, *stat)));
        }
        State(words.into())
    }
}
