//! The actions that are on offer to the creature whose choice it is.

use super::messages::capitalised;
use super::reader::Reader;
use crate::game::chance::Chance;
use crate::game::event::Observer;
use crate::game::rules::choice::Choice;
use crate::game::rules::context::Step;
use crate::grid::{Direction, Spot, Square};
use crate::quest::model::{Aim, KindSet, NOBODY, Side, Variant};

/// After a fault nothing is on offer, and the context holds the fault.
impl<C: Chance, O: Observer> Reader<'_, C, O> {
    /// The side whose choice it is.
    #[inline(always)]
    pub fn side(&self) -> Side {
        let world = self.world();
        self.rules()
            .controls
            .side_of(world.roster[world.chooser].kind)
    }

    /// Gives `self`, `other`, `ahead` and `there` their meanings for `choice`.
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
            Aim::AtSquare => {
                let squares = self.lend().squares_for(variant);
                let choices = squares.iter().map(|&spot| Choice::at_square(variant, spot));
                let found = { choices }.find(|&choice| accept(self, choice));
                self.context.scratch.spare_squares.push(squares);
                found
            }
            _ => Choice::only(variant).filter(|&choice| accept(self, choice)),
        })
    }

    /// The squares that an action can be aimed at, in a buffer.
    #[inline(never)]
    fn squares_for(&mut self, variant: Variant) -> Vec<Spot> {
        let (rule, action) = (
            &self.rules().controls.actions[variant.action],
            &self.program.actions[variant.action],
        );
        let chooser = self.world().chooser;
        let is_theirs = rule.kinds.has(self.world().roster[chooser].kind);
        let Some(place) = action.squares.as_ref().filter(|_| is_theirs) else {
            return Vec::new();
        };
        self.aim(Choice::new(variant, NOBODY));
        let listed = self.list_squares(place, chooser);
        (listed.map_err(|_| self.context.blame(&action.script.source))).unwrap_or_default()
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

    /// Such as `north`, `attack troll`, `attack goblin#2` or `fireball 3,4`.
    pub fn choice_name(&self, choice: Choice) -> String {
        let aim = match choice.direction() {
            Some(direction) => direction.name().into(),
            None if choice.spot().is_somewhere() => {
                let Square { row, col } = self.program.layout.square(choice.spot());
                format!("{row},{col}")
            }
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
        let before_square = name.rsplit_once(' ').map(|(base, _)| base);
        let is_whole = |variant: &Variant| controls.actions[variant.action].name == name;
        let has_square = |v: &Variant| {
            v.aim == Aim::AtSquare && before_square == Some(&controls.actions[v.action].name)
        };
        let is_named =
            |v: &Variant| is_whole(v) || has_square(v) || rules.variant_name(*v) == unnumbered;
        let mut named: Vec<Variant> = controls.variants.iter().copied().filter(is_named).collect();
        let chooser = self.world().chooser;
        let kind = self.world().roster[chooser].kind;
        if !named.is_empty() && !name.is_empty() {
            named.retain(|variant| controls.actions[variant.action].kinds.has(kind));
            if named.is_empty() {
                let who = capitalised(&self.identity(chooser).name());
                return format!("{who} has no action `{name}`.");
            }
        }
        let Some(&variant) = named.first().filter(|_| !name.is_empty()) else {
            return format!("There is no action `{name}`.");
        };
        let is_vague = is_whole(&variant) || (unnumbered == name && !has_square(&variant));
        if is_vague && !self.offers(&named).is_empty() {
            return format!("`{name}` must say where, or at whom.");
        }
        let refusal = &self.program.actions[variant.action].refusal;
        self.aim(Choice::new(variant, NOBODY));
        match variant.aim {
            _ if !refusal.is_empty() => Some(self.text(refusal)),
            Aim::Toward(way) if !is_whole(&variant) => self
                .obstacle_ahead(way)
                .map(|obstacle| format!("You cannot go {way}: {obstacle} is in the way.")),
            _ => None,
        }
        .unwrap_or_else(|| format!("{} is not possible now.", capitalised(name)))
    }

    fn obstacle_ahead(&self, way: Direction) -> Option<String> {
        let (here, ahead) = (self.here(), self.ahead(way));
        let (map, world) = (&self.rules().map, self.world());
        let blocker = |spot| {
            let terrain = &map.terrains[usize::from(world.ground.terrain[spot])];
            terrain.blocks.then(|| terrain.name.clone())
        };
        if let Some(name) = blocker(ahead) {
            return Some(name);
        }
        if !self.board.lets_step(&map.layout, here, ahead) {
            let is_walled = map.layout.stops_step(here, way, |_| false);
            let mut corners = way.straight_parts().into_iter().filter(|_| !is_walled);
            let corner = corners.find_map(|part| blocker(map.layout.step(here, part)));
            return Some(corner.unwrap_or_else(|| "a wall".into()));
        }
        let roster = &world.roster;
        let occupant = roster.living().find(|&slot| roster[slot].spot == ahead)?;
        Some(self.identity(occupant).name())
    }
}
