//! Questions about the walks that lead to a place.

use std::mem::take;

use super::reader::Reader;
use crate::game::chance::Chance;
use crate::game::event::Observer;
use crate::game::rules::code::{Place, Point};
use crate::game::rules::context::Step;
use crate::game::rules::work::Cost;
use crate::game::space::{Goal, Question, Walks};
use crate::grid::{Heading, Layout, Spot, Ways};
use crate::quest::model::{Bounds, Slot};

/// What can be asked of the walks to any sort of goal.
trait Answer: Default {
    fn find(walks: &mut Walks, question: Question<'_>, goal: impl Goal) -> Self;
}

impl Answer for Ways {
    #[inline(always)]
    fn find(walks: &mut Walks, question: Question<'_>, goal: impl Goal) -> Self {
        walks.ways(question, goal)
    }
}

/// The length of the shortest.
impl Answer for Option<u32> {
    fn find(walks: &mut Walks, question: Question<'_>, goal: impl Goal) -> Self {
        walks.length(question, goal)
    }
}

/// Where a place is a group, the creature that asks is left out of it.
impl<C: Chance, O: Observer> Reader<'_, C, O> {
    /// The steps from a creature's square that lead this way from a place, on walks within `bounds`.
    #[inline(always)]
    pub(in crate::game::rules) fn ways(
        &mut self,
        from: (Spot, Slot),
        heading: Heading,
        place: &Place,
        bounds: Option<&Bounds>,
    ) -> Step<Ways> {
        self.ask(from, heading, place, bounds)
    }

    #[inline(never)]
    pub(super) fn walk_length(&mut self, from: Point, place: &Place) -> Step<i32> {
        let steps: Option<u32> = match self.locate(from) {
            (Spot::NOWHERE, _) => None,
            from => self.ask(from, Heading::Toward, place, None)?,
        };
        Ok(steps.map_or(Layout::FAR, |steps| steps as i32))
    }

    #[inline(always)]
    fn ask<A: Answer>(
        &mut self,
        (from, subject): (Spot, Slot),
        heading: Heading,
        place: &Place,
        bounds: Option<&Bounds>,
    ) -> Step<A> {
        let (map, board) = (&self.rules().map, self.board);
        let question = Question {
            map,
            board,
            from,
            bounds,
            heading,
        };
        let answer = match *place {
            Place::Zone(zone) => A::find(&mut self.context.scratch.walks, question, zone),
            Place::Point(start, point) => match self.find(start, point)? {
                Spot::NOWHERE => A::default(),
                goal => A::find(&mut self.context.scratch.walks, question, goal),
            },
            _ => {
                let goals = self.lend().list_squares(place, subject)?;
                let answer = A::find(&mut self.context.scratch.walks, question, &goals[..]);
                self.context.scratch.spare_squares.push(goals);
                answer
            }
        };
        let walks = &mut self.context.scratch.walks;
        let work = self.program.patch_cost * take(&mut walks.patches) + take(&mut walks.looks);
        self.context.spend(Cost::WALK + work)?;
        Ok(answer)
    }
}
