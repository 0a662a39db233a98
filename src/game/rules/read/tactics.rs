//! Goes through the choices that a line of the player's script would take, the best first.

use super::reader::Reader;
use crate::game::chance::Chance;
use crate::game::event::Observer;
use crate::game::rules::choice::Choice;
use crate::game::rules::code::Walk;
use crate::game::rules::context::Step;
use crate::grid::Ways;
use crate::quest::model::{NOBODY, Variant};

const NO_ACTION: i32 = -1;

impl<C: Chance, O: Observer> Reader<'_, C, O> {
    /// The choice of the first line of the script that has one.
    #[inline(always)]
    pub fn scripted_choice(&mut self) -> Option<Choice> {
        self.context.begin_script(self.world().chooser, NOBODY);
        let has_chosen = self.holds(self.program.player_script) == Ok(true);
        has_chosen.then_some(self.context.aim)
    }

    /// Lists those that `variants` stand for, and tells whether there are any.
    #[inline(never)]
    pub(super) fn list_choices(&mut self, variants: &[Variant]) -> bool {
        self.context.scratch.listed.clear();
        self.find_choice(variants, |this, choice| {
            let is_possible = this.has_fit_target(choice);
            this.context
                .scratch
                .listed
                .extend(is_possible.then_some(choice));
            false
        });
        self.context.count(variants.len() as u64);
        self.context.tried = 0;
        !self.context.scratch.listed.is_empty()
    }

    /// Aims at the next that is listed, and gives its action.
    #[inline(always)]
    pub(super) fn aim_at_next(&mut self) -> i32 {
        let Some(&choice) = self.context.scratch.listed.get(self.context.tried) else {
            return NO_ACTION;
        };
        self.context.tried += 1;
        self.aim(choice);
        choice.action() as i32
    }

    /// The same for the best step of a walk.
    #[inline(never)]
    pub(super) fn aim_at_first_step(&mut self, walk: &Walk) -> Step<i32> {
        let me = self.world().chooser;
        let from = (self.world().roster[me].spot, me);
        let ways = self.ways(from, walk.heading, &walk.place, &walk.bounds)?;
        Ok(self.aim_at_step(walk, ways, 0))
    }

    #[inline(never)]
    pub(super) fn aim_at_next_step(&mut self, walk: &Walk) -> i32 {
        self.aim_at_step(walk, self.context.ways, self.context.tried)
    }

    /// Those of the first rank of `ways` have been `tried` so far.
    #[inline(always)]
    fn aim_at_step(&mut self, walk: &Walk, mut ways: Ways, mut tried: usize) -> i32 {
        while ways != Ways::NONE {
            let first = walk.steps.first_among(ways, tried);
            if let Some((first, choice)) = first {
                (self.context.ways, self.context.tried) = (ways, first + 1);
                self.aim(choice);
                return choice.action() as i32;
            }
            (ways, tried) = (ways.lower_ranks(), 0);
        }
        NO_ACTION
    }
}
