//! The actions that are on offer to the creature whose choice it is.

use super::{Reader, capitalised};
use crate::game::chance::Chance;
use crate::game::event::Observer;
use crate::grid::Direction;
use crate::quest::model::*;

/// One action, aimed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(8))]
pub(crate) struct Choice {
    /// Nobody, unless the action has a target.
    pub target: Slot,
    action: u16,
    /// North, unless the action has a direction.
    facing: Direction,
    has_direction: bool,
}

impl Choice {
    fn new(variant: Variant, target: Slot) -> Self {
        let (facing, has_direction) = match variant.aim {
            Aim::Toward(direction) => (direction, true),
            _ => (Direction::North, false),
        };
        let action = variant.action as u16;
        Self {
            target,
            action,
            facing,
            has_direction,
        }
    }

    /// The one choice that `variant` stands for, unless it aims at each of many.
    pub fn only(variant: Variant) -> Option<Self> {
        match variant.aim {
            Aim::Nothing | Aim::Toward(_) => Some(Self::new(variant, NOBODY)),
            Aim::At(slot) => Some(Self::new(variant, slot)),
            Aim::AtEach(_) => None,
        }
    }

    /// The action's place in the file.
    #[inline]
    pub fn action(self) -> usize {
        self.action.into()
    }

    #[inline]
    pub fn direction(self) -> Option<Direction> {
        self.has_direction.then_some(self.facing)
    }
}

impl<C: Chance, O: Observer> Reader<'_, C, O> {
    /// Gives `self`, `other` and `ahead` their meanings for `choice`.
    #[inline]
    pub fn aim(&mut self, choice: Choice) {
        let frame = &mut self.context.frame;
        frame.begin(self.world.chooser, choice.target);
        frame.facing = choice.facing;
    }

    #[inline(always)]
    pub fn is_offered(&mut self, choice: Choice) -> bool {
        let (target, world) = (choice.target, self.world);
        if target != NOBODY && (target == world.chooser || !world.roster[target].alive) {
            return false;
        }
        self.aim(choice);
        let (condition, _) = &self.program.actions[choice.action()];
        let offered = self.holds(condition, |_| {});
        self.context.blame(&condition.source);
        offered
    }

    /// Adds the choices that `variant` stands for, whether or not they are on offer.
    #[inline]
    pub fn add_choices(&mut self, variant: Variant, choices: &mut Vec<Choice>) {
        let Aim::AtEach(kind) = variant.aim else {
            return choices.extend(Choice::only(variant));
        };
        let members = Group::of(KindSet::only(kind));
        self.for_each_member(&members, |_, target| {
            choices.push(Choice::new(variant, target))
        });
    }

    /// The choices of `variants` that are on offer.
    pub fn offers(&mut self, variants: &[Variant]) -> Vec<Choice> {
        let mut choices = Vec::new();
        for &variant in variants {
            self.add_choices(variant, &mut choices);
        }
        choices.retain(|&choice| self.is_offered(choice));
        choices
    }

    #[inline]
    pub fn has_offers(&mut self) -> bool {
        self.rules.controls.always_has_offer || self.lend().find_any_offer()
    }

    fn find_any_offer(&mut self) -> bool {
        let mut choices = std::mem::take(&mut self.context.scratch.choices);
        let found = self.rules.controls.variants.iter().any(|&variant| {
            choices.clear();
            self.add_choices(variant, &mut choices);
            choices.iter().any(|&choice| self.is_offered(choice))
        });
        self.context.scratch.choices = choices;
        found
    }

    /// Whether `slot` is the creature, or in the group, that `targets` names.
    pub fn is_among(&mut self, slot: Slot, targets: &Targets) -> bool {
        match targets {
            Targets::One(who) => self.who(who) == slot,
            Targets::Any(group) => {
                group.kinds.has(self.world.roster[slot].kind) && self.passes(group, slot)
            }
        }
    }

    /// Such as `north`, `attack troll` or `attack goblin#2`.
    pub fn choice_name(&self, choice: Choice) -> String {
        let aim = match choice.direction() {
            Some(direction) => direction.name().into(),
            None if choice.target == NOBODY => String::new(),
            None => self.identity(choice.target).to_string(),
        };
        let name = &self.rules.controls.actions[choice.action()].name;
        format!("{name} {aim}").trim().into()
    }

    /// Why nothing called `name` is on offer, as a sentence.
    pub fn refusal(&mut self, name: &str) -> String {
        let controls = &self.rules.controls;
        let unnumbered = name.split('#').next().unwrap_or(name);
        let is_whole = |variant: &Variant| controls.actions[variant.action].name == name;
        let is_named = |v: &Variant| is_whole(v) || self.rules.variant_name(*v) == unnumbered;
        let named: Vec<Variant> = controls.variants.iter().copied().filter(is_named).collect();
        let Some(&variant) = named.first().filter(|_| !name.is_empty()) else {
            return format!("There is no action `{name}`.");
        };
        let is_vague = is_whole(&variant) || unnumbered == name;
        if is_vague && !self.offers(&named).is_empty() {
            return format!("`{name}` must say where, or at whom.");
        }
        let action = &controls.actions[variant.action];
        self.aim(Choice::new(variant, NOBODY));
        match variant.aim {
            _ if !action.refusal.is_empty() => Some(self.text(&action.refusal)),
            Aim::Toward(way) if !is_whole(&variant) => self
                .obstacle_ahead()
                .map(|obstacle| format!("You cannot go {way}: {obstacle} is in the way.")),
            _ => None,
        }
        .unwrap_or_else(|| format!("{} is not possible now.", capitalised(name)))
    }

    fn obstacle_ahead(&mut self) -> Option<String> {
        let ahead = self.point(&Point::Ahead);
        let terrain = &self.rules.map.terrains[usize::from(self.world.ground.terrain[ahead])];
        if terrain.blocks {
            return Some(terrain.name.clone());
        }
        let roster = &self.world.roster;
        let occupant = roster.living().find(|&slot| roster[slot].spot == ahead)?;
        Some(self.identity(occupant).name())
    }
}
