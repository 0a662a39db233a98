//! Walks that depend on where creatures stand, and so are searched for afresh.

use super::cell::Cell;
use super::question::Question;
use crate::grid::{Footing, Heading, Layout, Routes, Spot, Ways};

/// The ground of a question, less the squares of solid creatures other than the asker.
#[derive(Clone, Copy)]
struct RoundCreatures<'a>(Question<'a>);

impl Footing for RoundCreatures<'_> {
    fn is_walkable(&self, spot: Spot) -> bool {
        let is_taken = self.0.board.cells[spot].has(Cell::obstacles(true)) && spot != self.0.from;
        !is_taken && self.0.is_walkable(spot)
    }

    fn blocks(&self, spot: Spot) -> bool {
        self.0.blocks(spot)
    }
}

/// The memory for such searches.
#[derive(Debug)]
pub(super) struct Detours {
    own: Routes,
    threat: Routes,
    ring: Vec<Spot>,
    refuges: Vec<Spot>,
}

impl Detours {
    pub fn new(layout: &Layout) -> Self {
        Self {
            own: Routes::new(layout),
            threat: Routes::new(layout),
            ring: Vec::new(),
            refuges: Vec::new(),
        }
    }

    /// The first steps of the detour to or from `goals`, if there is one. It adds to `patches` those
    /// that it searches.
    pub fn ways(
        &mut self,
        question: Question<'_>,
        goals: &[Spot],
        patches: &mut u64,
    ) -> Option<Ways> {
        let goals = match question.heading {
            Heading::Toward | Heading::TowardOrAside => goals,
            Heading::Away => {
                self.find_refuges(question, goals, patches)?;
                &self.refuges
            }
        };
        let footing = RoundCreatures(question);
        self.own.start(goals, footing);
        *patches += u64::from(self.own.reach(question.from, footing));
        let slope = self.own.slope(question.from, footing);
        slope.steps().map(|_| slope.ways(Heading::Toward))
    }

    /// Of the squares that the asker can reach sooner than any threat, finds those to which the
    /// threats have the longest walk, and of those the nearest. There are none if it is on one.
    fn find_refuges(
        &mut self,
        question: Question<'_>,
        threats: &[Spot],
        patches: &mut u64,
    ) -> Option<()> {
        let (from, footing) = (question.from, RoundCreatures(question));
        self.refuges.clear();
        self.threat.start(threats, question);
        let mut searched = self.threat.reach(from, question);
        *patches += u64::from(searched);
        // Each square is rated by the threats' walk to it, and then by how near it is.
        let mut best = (self.threat.steps_from(from)?, 0);
        self.own.start(&[from], footing);
        for steps in 1.. {
            self.ring.clear();
            self.own.add_ring(steps as usize, &mut self.ring, footing);
            let mut is_ahead = false;
            for &spot in &self.ring {
                let needed = self.threat.reach(spot, question);
                *patches += 1 + u64::from(needed.saturating_sub(searched));
                searched = searched.max(needed);
                let Some(lead) = self
                    .threat
                    .steps_from(spot)
                    .filter(|&theirs| theirs > steps)
                else {
                    continue;
                };
                is_ahead = true;
                if lead > best.0 {
                    best = (lead, steps);
                    self.refuges.clear();
                }
                self.refuges
                    .extend(Some(spot).filter(|_| (lead, steps) == best));
            }
            if !is_ahead {
                break;
            }
        }
        (!self.refuges.is_empty()).then_some(())
    }
}
