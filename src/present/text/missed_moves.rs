//! Notices when a move does not go where it was aimed, which the board alone leaves a puzzle.

use crate::{Direction, Event, capitalised};

/// The plain move that has been chosen, until its outcome is known.
#[derive(Clone, Debug, Default)]
pub struct MissedMoves(Option<Aim>);

/// Who is moving, and which way.
#[derive(Clone, Debug)]
struct Aim {
    id: String,
    name: String,
    way: Direction,
}

impl MissedMoves {
    /// A sentence, if `event` shows that the move did not go as aimed.
    pub fn observe(&mut self, event: Event<'_>) -> Option<String> {
        match event {
            Event::Chose { who, action, .. } => {
                let (id, name) = (who.to_string(), who.name());
                self.0 = Direction::from_name(action).map(|way| Aim { id, name, way });
                None
            }
            Event::Moved { who, from, to, .. } => {
                let aim = self.0.take_if(|aim| aim.id == who.to_string())?;
                let mut ways = Direction::ALL.into_iter();
                let went = ways.find(|&way| from.step(way) == Some(to))?;
                (went != aim.way).then(|| aim.but(&format!("goes {went}")))
            }
            // It went out of sight.
            Event::Vanished { .. } => {
                self.0 = None;
                None
            }
            // The quest has its own account of what the move came to, such as a blow.
            Event::Said { .. } | Event::Struck { .. } | Event::TerrainChanged { .. } => {
                self.0 = None;
                None
            }
            _ => None,
        }
    }

    /// A sentence, if the step is over and the move never came.
    pub fn finish(&mut self) -> Option<String> {
        Some(self.0.take()?.but("stays put"))
    }
}

impl Aim {
    fn but(&self, outcome: &str) -> String {
        capitalised(&format!("{} aims {}, but {outcome}.", self.name, self.way))
    }
}
