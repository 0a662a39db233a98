//! Brings on a creature in one go, when nobody watches.
//!
//! It succeeds if each first draw will do and the newcomer simply joins the line. Or else nothing
//! has changed, and the act is done in full from the same draws.

use super::Engine;
use super::effects::EFFECT_EFFORT;
use crate::game::chance::{Chance, Draws, Key};
use crate::game::event::Observer;
use crate::game::program::{Debut, Egg, Hatchery};
use crate::game::world::World;
use crate::grid::Spot;

impl<C: Chance, O: Observer> Engine<'_, C, O> {
    /// Runs a rule, and tells whether a creature came.
    #[inline(always)]
    pub(super) fn try_hatchery(&mut self, hatchery: &Hatchery, rule: Key) -> Option<bool> {
        let mut draws = self.unwatched_draws(rule)?;
        if let Some((top, bottom)) = hatchery.chance
            && draws.below(bottom)? >= top
        {
            return Some(false);
        }
        self.try_spawn(hatchery, rule, draws).map(|()| true)
    }

    #[inline(never)]
    fn try_spawn(&mut self, hatchery: &Hatchery, rule: Key, mut draws: Draws) -> Option<()> {
        let egg = draws.one_of(&hatchery.eggs)?;
        let spot = *draws.one_of(self.rules.map.fixed_squares(&hatchery.place)?)?;
        if self.world.cells.at(spot).has(egg.habits.obstacles) {
            return None;
        }
        let key = rule.in_turn(self.world.turn);
        hatch(&mut self.world, egg, spot, key, draws)?;
        self.context.scratch.effort += EFFECT_EFFORT;
        Some(())
    }

    /// Places one creature of the opening board.
    #[inline(always)]
    pub(super) fn try_debut(&mut self, debut: &Debut) -> Option<()> {
        // No rule has run yet, so the terrain is as the map has it.
        let (egg, squares) = (
            debut.egg.as_deref()?,
            self.rules.map.fixed_squares(&debut.at)?,
        );
        let mut draws = self.unwatched_draws(debut.key)?;
        let spot = *draws.one_of(squares)?;
        if !self.world.is_vacant(self.rules, spot, squares.len()) {
            return None;
        }
        hatch(&mut self.world, egg, spot, debut.key, draws)
    }

    #[inline(always)]
    fn unwatched_draws(&self, actor: Key) -> Option<Draws> {
        let foresight = self.context.chance.foresight()?;
        (!self.context.observer.is_listening()).then(|| foresight.draws(actor))
    }
}

#[inline(always)]
fn hatch(world: &mut World, egg: &Egg, spot: Spot, key: Key, mut draws: Draws) -> Option<()> {
    (world.roster).add_to_line(egg, spot, key, |count| draws.below(count))?;
    world.cells.add(spot, egg.habits.presence);
    world.endings.note(egg.habits.life_is_watched);
    Some(())
}
