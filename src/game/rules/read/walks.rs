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
impl<'r, C: Chance, O: Observer> Reader<'r, C, O> {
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

    /// The same for a walk that takes a detour where there is one.
    #[inline(never)]
    pub(in crate::game::rules) fn ways_by_detour(
        &mut self,
        (from, subject): (Spot, Slot),
        heading: Heading,
        place: &Place,
        bounds: Option<&Bounds>,
    ) -> Step<Ways> {
        let question = self.question(from, heading, bounds);
        let ways = self.with_squares(place, subject, |this, goals| {
            this.context.count(goals.all.len() as u64);
            (this.context.scratch.walks).ways_by_detour(question, goals.all)
        })?;
        self.pay_for_search().map(|()| ways)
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
        let question = self.question(from, heading, bounds);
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
        self.pay_for_search().map(|()| answer)
    }

    #[inline(always)]
    fn question<'q>(&self, from: Spot, heading: Heading, bounds: Option<&'q Bounds>) -> Question<'q>
    where
        'r: 'q,
    {
        Question {
            map: &self.rules().map,
            board: self.board,
            from,
            bounds,
            heading,
        }
    }

    #[inline(always)]
    fn pay_for_search(&mut self) -> Step {
        let walks = &mut self.context.scratch.walks;
        let work = Cost::PATCH * take(&mut walks.patches) + take(&mut walks.looks);
        self.context.spend(Cost::WALK + work)
    }
}
