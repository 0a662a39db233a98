//! What can be worked out about each kind once.

use super::ByKind;
use crate::game::crowd::Cell;
use crate::quest::limits;
use crate::quest::model::{KindSet, Move, Rules};

/// How one kind bears on the squares that it enters.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::game) struct Habits {
    /// What a member adds to the cell of its square.
    pub presence: Cell,
    /// The parts of a cell that keep it out.
    pub obstacles: Cell,
    /// The parts of a cell that count those whom it may meet.
    pub company: Cell,
    /// The kinds with which it has a rule for meeting.
    pub partners: KindSet,
    /// Whether an ending may depend on where it stands.
    pub is_watched: bool,
    /// Whether an ending may depend on its coming and going.
    pub life_is_watched: bool,
}

impl Habits {
    /// The parts of a cell that keep it out when it makes this move.
    #[inline]
    pub fn obstacles_to(&self, order: &Move) -> Cell {
        if order.share {
            Cell::WALL
        } else {
            self.obstacles
        }
    }

    pub(super) fn of_all(rules: &Rules) -> ByKind<Self> {
        let mut habits = [Habits::default(); limits::KINDS];
        for rule in &rules.triggers.meet {
            let (who, with) = (rule.who.unwrap_or_default(), rule.with.unwrap_or_default());
            for (kinds, partners) in [(who, with), (with, who)] {
                for kind in kinds.iter() {
                    habits[usize::from(kind)].partners |= partners;
                }
            }
        }
        // Kinds with the same partners are alike to every mover, so they share a count.
        let mut classes = Vec::new();
        let mut lanes = Vec::new();
        for (id, (kind, habits)) in (0..).zip(rules.kinds.iter().zip(&mut habits)) {
            if !classes.contains(&habits.partners) {
                classes.push(habits.partners);
            }
            let class = classes
                .iter()
                .take_while(|&&c| c != habits.partners)
                .count();
            lanes.push(class % Cell::LANES);
            habits.presence = Cell::presence(class % Cell::LANES, kind.solid);
            habits.obstacles = Cell::obstacles(kind.solid);
            let reads = &rules.endings_read;
            habits.life_is_watched = reads.lives.has(id);
            habits.is_watched =
                reads.moves.has(id) || reads.crossings.iter().any(|(kinds, _)| kinds.has(id));
        }
        for habits in &mut habits {
            let partners = habits.partners.iter();
            habits.company = Cell::lanes(partners.map(|kind| lanes[usize::from(kind)]));
        }
        ByKind::new(rules, |kind| habits[usize::from(kind)])
    }
}
