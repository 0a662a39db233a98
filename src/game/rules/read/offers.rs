//! The actions that are on offer to the creature whose choice it is.

use super::messages::capitalised;
use super::reader::Reader;
use crate::game::chance::Chance;
use crate::game::event::Observer;
use crate::game::rules::choice::Choice;
use crate::game::rules::context::Step;
use crate::quest::model::{Aim, KindSet, NOBODY, Variant};

/// After a fault nothing is on offer, and the context holds the fault.
impl<C: Chance, O: Observer> Reader<'_, C, O> {
    /// Gives `self`, `other` and `ahead` their meanings for `choice`.
    #[inline(always)]
    pub(in crate::game::rules) fn aim(&mut self, choice: Choice) {
        self.context
            .begin_script(self.world().chooser, choice.target());
        self.context.aim = choice;
    }

    #[inline(always)]
    pub(super) fn has_fit_target(&self, choice: Choice) -> bool {
        let (target, world) = (choice.target(), self.world());
        target == NOBODY || (target != world.chooser && world.roster[target].alive)
    }

    #[inline(always)]
    pub(super) fn aim_if_possible(&mut self, choice: Choice) -> bool {
        self.aim(choice);
        self.has_fit_target(choice)
    }

    #[inline(always)]
    pub fn is_offered(&mut self, choice: Choice) -> bool {
        self.context.count(1);
        self.aim_if_possible(choice)
            && self.holds(self.program.actions[choice.action()].when) == Ok(true)
    }

    /// The first of the choices that `variants` stand for that `accept` passes, on offer or not.
    #[inline(always)]
    pub fn find_choice(
        &mut self,
        variants: &[Variant],
        mut accept: impl FnMut(&mut Self, Choice) -> bool,
    ) -> Option<Choice> {
        let board = self.board;
        variants.iter().find_map(|&variant| match variant.aim {
            Aim::AtEach(kind) => (board.members(KindSet::only(kind)))
                .map(|target| Choice::new(variant, target))
                .find(|&choice| accept(self, choice)),
            _ => Choice::only(variant).filter(|&choice| accept(self, choice)),
        })
    }

    /// The choices of `variants` that are on offer.
    pub fn offers(&mut self, variants: &[Variant]) -> Vec<Choice> {
        let mut offers = Vec::new();
        self.find_choice(variants, |this, choice| {
            offers.extend(this.is_offered(choice).then_some(choice));
            false
        });
        offers
    }

    #[inline(always)]
    pub(in crate::game::rules) fn has_offers(&mut self) -> Step<bool> {
        match self.rules().controls.always_has_offer {
            true => Ok(true),
            false => self.lend().find_any_offer(),
        }
    }

    #[inline(never)]
    fn find_any_offer(&mut self) -> Step<bool> {
        let found = self.find_choice(&self.rules().controls.variants, Self::is_offered);
        self.context.unless_broken_off().map(|()| found.is_some())
    }

    /// Such as `north`, `attack troll` or `attack goblin#2`.
    pub fn choice_name(&self, choice: Choice) -> String {
        let aim = match choice.direction() {
            Some(direction) => direction.name().into(),
            None if choice.target() == NOBODY => String::new(),
            None => self.identity(choice.target()).to_string(),
        };
        let name = &self.rules().controls.actions[choice.action()].name;
        format!("{name} {aim}").trim().into()
    }

    /// Why nothing called `name` is on offer, as a sentence.
    pub fn refusal(&mut self, name: &str) -> String {
        let (rules, controls) = (self.rules(), &self.rules().controls);
        let unnumbered = name.split('#').next().unwrap_or(name);
        let is_whole = |variant: &Variant| controls.actions[variant.action].name == name;
        let is_named = |v: &Variant| is_whole(v) || rules.variant_name(*v) == unnumbered;
        let named: Vec<Variant> = controls.variants.iter().copied().filter(is_named).collect();
        let Some(&variant) = named.first().filter(|_| !name.is_empty()) else {
            return format!("There is no action `{name}`.");
        };
        let is_vague = is_whole(&variant) || unnumbered == name;
        if is_vague && !self.offers(&named).is_empty() {
            return format!("`{name}` must say where, or at whom.");
        }
        let refusal = &self.program.actions[variant.action].refusal;
        self.aim(Choice::new(variant, NOBODY));
        match variant.aim {
            _ if !refusal.is_empty() => Some(self.text(refusal)),
            Aim::Toward(way) if !is_whole(&variant) => self
                .obstacle_ahead()
                .map(|obstacle| format!("You cannot go {way}: {obstacle} is in the way.")),
            _ => None,
        }
        .unwrap_or_else(|| format!("{} is not possible now.", capitalised(name)))
    }

    fn obstacle_ahead(&mut self) -> Option<String> {
        let (ahead, world) = (self.ahead(), self.world());
        let terrain = &self.rules().map.terrains[usize::from(world.ground.terrain[ahead])];
        if terrain.blocks {
            return Some(terrain.name.clone());
        }
        let roster = &world.roster;
        let occupant = roster.living().find(|&slot| roster[slot].spot == ahead)?;
        Some(self.identity(occupant).name())
    }
}
