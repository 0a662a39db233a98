//! Goes through the choices that a line of the player's script would take, the best first.

use super::reader::Reader;
use crate::game::chance::Chance;
use crate::game::event::Observer;
use crate::game::rules::choice::Choice;
use crate::game::rules::code::Walk;
use crate::game::rules::context::{Context, Step};
use crate::grid::Ways;
use crate::quest::model::{NOBODY, Variant};

impl<C: Chance, O: Observer> Reader<'_, C, O> {
    /// The choice of the first line of the script that has one.
    #[inline(always)]
    pub fn scripted_choice(&mut self) -> Option<Choice> {
        self.context.begin_script(self.world().chooser, NOBODY);
        let has_chosen = self.holds(self.program.player_script) == Ok(true);
        has_chosen.then_some(self.context.aim)
    }

    /// Aims at the first choice that `variants` stand for, if there is one.
    #[inline(never)]
    pub(super) fn aim_at_first(&mut self, variants: &[Variant]) -> bool {
        self.context.scratch.listed.clear();
        self.find_choice(variants, |this, choice| {
            let is_possible = this.has_fit_target(choice);
            (this.context.scratch.listed).extend(is_possible.then_some(choice));
            false
        });
        self.context
            .count((variants.len() + self.context.scratch.listed.len()) as u64);
        self.context.tried = 0;
        self.aim_at_next()
    }

    #[inline(never)]
    pub(super) fn aim_at_next(&mut self) -> bool {
        let next = self.context.scratch.listed.get(self.context.tried).copied();
        self.context.tried += 1;
        next.map(|choice| self.aim(choice)).is_some()
    }

    /// The same for the best step of a walk.
    #[inline(never)]
    pub(super) fn aim_at_first_step(&mut self, walk: &Walk) -> Step<bool> {
        let me = self.world().chooser;
        let from = (self.world().roster[me].spot, me);
        let ways = self.ways(from, walk.heading, &walk.place, walk.bounds.as_ref())?;
        Ok(self.aim_at_step(walk, ways, walk.steps.first_among(ways)))
    }

    #[inline(never)]
    pub(super) fn aim_at_first_step_of_detour(&mut self, walk: &Walk) -> Step<bool> {
        let me = self.world().chooser;
        let from = (self.world().roster[me].spot, me);
        let ways = self.ways_by_detour(from, walk.heading, &walk.place, walk.bounds.as_ref())?;
        Ok(self.aim_at_step(walk, ways, walk.steps.first_among(ways)))
    }

    #[inline(never)]
    pub(super) fn aim_at_next_step(&mut self, walk: &Walk) -> bool {
        let Context { ways, tried, .. } = *self.context;
        self.aim_at_step(walk, ways, walk.steps.next_among(ways, tried))
    }

    /// Aims at the step at `place`, or if there is none at the first of the lower ranks of `ways`.
    #[inline(always)]
    fn aim_at_step(&mut self, walk: &Walk, mut ways: Ways, mut place: usize) -> bool {
        while ways != Ways::NONE {
            if let Some(&choice) = walk.steps.choices.get(place) {
                (self.context.ways, self.context.tried) = (ways, place + 1);
                self.aim(choice);
                return true;
            }
            ways = ways.lower_ranks();
            place = walk.steps.first_among(ways);
        }
        false
    }
}
