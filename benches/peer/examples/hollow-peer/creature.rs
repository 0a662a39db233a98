//! The creatures, and the agent that moves each.

use krabmaga::engine::agent::Agent;
use krabmaga::engine::location::Int2D;
use krabmaga::engine::state::State;
use krabmaga::rand::Rng;

use crate::hollow::{COLS, ENTRANCE, Ending, Hollow, ROWS};

/// What a creature is, with what only that kind needs.
#[derive(Clone, Copy)]
pub enum Kind {
    Hero { victory: Ending },
    Dragon { heading: i32 },
    Fighter,
}

/// A creature. Others change it, so it lives in the state and not in its agent.
#[derive(Clone, Copy)]
pub struct Creature {
    pub kind: Kind,
    pub at: Int2D,
    pub health: i32,
    pub strength: i32,
    pub armour: i32,
}

/// Takes the turns of the creature with this index.
#[derive(Clone)]
pub struct Mover(pub usize);

fn hollow_of(state: &mut dyn State) -> &mut Hollow {
    let state = state.as_any_mut();
    state.downcast_mut().expect("the state is a Hollow")
}

impl Agent for Mover {
    fn step(&mut self, state: &mut dyn State) {
        let hollow = hollow_of(state);
        let Creature {
            kind, at, health, ..
        } = hollow.creatures[self.0];
        if health <= 0 || hollow.ending.is_some() {
            return;
        }
        match kind {
            Kind::Hero { victory } => {
                let to = aim(hollow, at, 1);
                if to.x == COLS {
                    hollow.ending = Some(victory);
                } else if to != at {
                    hollow.walk(self.0, to);
                }
            }
            Kind::Dragon { mut heading } => {
                if !ENTRANCE.contains(&(at.y + heading)) {
                    heading = -heading;
                    hollow.creatures[self.0].kind = Kind::Dragon { heading };
                }
                let y = at.y + heading;
                hollow.walk(self.0, Int2D { y, ..at });
            }
            Kind::Fighter => {
                let to = aim(hollow, at, -1);
                hollow.walk(self.0, to);
                if to.x == 0 {
                    hollow.remove(self.0);
                }
            }
        }
    }

    fn is_stopped(&mut self, state: &mut dyn State) -> bool {
        hollow_of(state).creatures[self.0].health <= 0
    }
}

/// One column on, and up, level or down at random; failing that level; failing that, `from`.
fn aim(hollow: &mut Hollow, from: Int2D, heading: i32) -> Int2D {
    let x = from.x + heading;
    let rows = if x == COLS { ENTRANCE } else { 0..ROWS };
    let tries = [from.y + hollow.rng.random_range(-1..=1), from.y];
    let row = tries.into_iter().find(|y| rows.contains(y));
    row.map_or(from, |y| Int2D { x, y })
}
