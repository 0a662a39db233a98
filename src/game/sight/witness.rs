//! Keeps each side's memory up to date as a game goes, and tells what it perceives of each event.

use super::memory::{Memories, Memory};
use crate::game::event::{Event, Identity, Observer, Scene, is_in_deck};
use crate::game::state::World;
use crate::grid::{Spot, Square};
use crate::quest::model::{Counter, NOBODY, Rules, Side, Slot};

/// Stands between an engine and its observer.
pub(crate) struct Witness<'a> {
    pub rules: &'a Rules,
    pub memories: &'a mut Memories,
    pub observer: &'a mut dyn Observer,
}

impl Witness<'_> {
    /// Each side looks round. It does so at every pause, and whenever one of its own moves or turns.
    pub fn look(&mut self, world: &World) {
        let subjects = [NOBODY; 2];
        for side in Side::BOTH {
            if let Some(mut onlooker) = self.onlooker(side, Scene { world, subjects }) {
                onlooker.look();
            }
        }
    }

    fn onlooker<'s>(&'s mut self, side: Side, scene: Scene<'s>) -> Option<Onlooker<'s>> {
        let memory = self.memories.of_mut(side)?;
        memory.eyes.place(self.rules, scene.world);
        Some(Onlooker {
            rules: self.rules,
            scene,
            side,
            memory,
            observer: self.observer,
        })
    }

    /// Whether `event` is kept from a side, wherever it happens.
    fn is_secret(&self, side: Side, event: Event<'_>) -> bool {
        match event {
            Event::Changed {
                who: None, name, ..
            } => {
                let mut counters = self.rules.counters.iter();
                counters
                    .any(|counter| counter.name == name && is_kept_from(self.rules, side, counter))
            }
            _ => event.is_secret(),
        }
    }
}

impl Observer for Witness<'_> {
    fn observe(&mut self, event: Event<'_>) {
        self.observer.observe(event);
    }

    fn observe_in(&mut self, event: Event<'_>, scene: Scene<'_>) {
        self.observe(event);
        for side in Side::BOTH {
            if self.is_secret(side, event) {
                continue;
            }
            match self.onlooker(side, scene) {
                Some(mut onlooker) => onlooker.perceive(event),
                None => self.observer.observe_as(side, event),
            }
        }
    }

    fn note_stream(&mut self, turn: u32, key: u64) {
        self.observer.note_stream(turn, key);
    }
}

/// A side with limited sight, at the moment of one event.
struct Onlooker<'a> {
    rules: &'a Rules,
    scene: Scene<'a>,
    side: Side,
    memory: &'a mut Memory,
    observer: &'a mut dyn Observer,
}

impl Onlooker<'_> {
    fn perceive(&mut self, mut event: Event<'_>) {
        let is_told = match &mut event {
            Event::TurnBegan { .. } | Event::Paid { .. } | Event::Ended { .. } => true,
            Event::Changed { who: None, .. } => true,
            Event::Said { .. } => self.hears(),
            Event::Rolled { .. } | Event::Sighted { .. } | Event::Vanished { .. } => false,
            // Nothing is seen of a board that is still being set up.
            _ if self.scene.world.turn == 0 => false,
            Event::Appeared { who, .. } => self.sees_arrive(*who),
            Event::Moved { who, from, .. } => self.sees_move(*who, *from),
            Event::Changed { who: Some(who), .. } => self.notices(*who),
            Event::Chose { who, action } => {
                *action = self.without_unseen_target(action);
                self.notices(*who)
            }
            Event::Struck { who, by, .. } => {
                *by = by.filter(|&by| self.notices(by));
                self.notices(*who)
            }
            Event::Died { who, by, .. } => {
                *by = by.filter(|&by| self.notices(by));
                self.sees_go(*who)
            }
            Event::Left { who, .. } => self.sees_go(*who),
            Event::TerrainChanged { at, .. } => self.sees_change(*at),
        };
        if is_told {
            self.observer.observe_as(self.side, event);
            self.look_if_moved(event);
        }
    }

    fn look_if_moved(&mut self, event: Event<'_>) {
        if let Event::Moved { who, .. }
        | Event::Changed {
            who: Some(who),
            name: "facing",
            ..
        } = event
            && self.memory.eyes.owns(self.scene.world, self.slot(who))
        {
            self.look();
        }
    }

    fn look(&mut self) {
        for slot in self.memory.look(self.rules, self.scene.world) {
            self.announce(slot, self.scene.world.roster[slot].spot, true);
        }
    }

    /// Words are heard unless they are about creatures, none of which is in sight.
    fn hears(&self) -> bool {
        let mut subjects = self.scene.subjects.into_iter().filter(|&s| s != NOBODY);
        subjects.clone().next().is_none() || subjects.any(|slot| self.sees_creature(slot))
    }

    /// Whether a creature is in sight. If that is news, it is told first.
    fn notices(&mut self, who: Identity<'_>) -> bool {
        let (world, slot) = (self.scene.world, self.slot(who));
        let (spot, is_seen) = (world.roster[slot].spot, self.sees_creature(slot));
        if is_seen && !self.memory.expects(world, slot, spot) {
            self.announce(slot, spot, true);
        }
        self.note_if(is_seen, slot, spot)
    }

    fn sees_arrive(&mut self, who: Identity<'_>) -> bool {
        let slot = self.slot(who);
        let spot = self.scene.world.roster[slot].spot;
        self.note_if(self.sees_creature(slot), slot, spot)
    }

    /// A move is seen only if both of its ends are.
    fn sees_move(&mut self, who: Identity<'_>, from: Square) -> bool {
        let (world, slot) = (self.scene.world, self.slot(who));
        let (from, to) = (self.rules.map.layout.spot(from), world.roster[slot].spot);
        if self.memory.eyes.owns(world, slot) {
            return true;
        }
        let (sees_start, sees_end) = (self.sees(from), self.sees(to));
        if sees_start && !self.memory.expects(world, slot, from) {
            self.announce(slot, from, true);
        }
        if sees_start != sees_end {
            self.announce(slot, if sees_end { to } else { from }, sees_end);
        }
        self.note_if(sees_start, slot, from) & self.note_if(sees_end, slot, to)
    }

    fn sees_go(&mut self, who: Identity<'_>) -> bool {
        let slot = self.slot(who);
        let is_seen = self.sees_creature(slot);
        if is_seen {
            self.memory.forget(self.scene.world, slot);
        }
        is_seen
    }

    fn sees_change(&mut self, at: Square) -> bool {
        let spot = self.rules.map.layout.spot(at);
        let is_seen = self.sees(spot);
        if is_seen {
            self.memory.terrain[spot] = Some(self.scene.world.ground.terrain[spot]);
        }
        is_seen
    }

    fn without_unseen_target<'n>(&self, action: &'n str) -> &'n str {
        let (world, (base, aim)) = (
            self.scene.world,
            action.rsplit_once(' ').unwrap_or_default(),
        );
        let is_aim = |&slot: &Slot| world.identity(self.rules, slot).is_written(aim);
        match world.roster.living().find(is_aim) {
            Some(target) if !self.sees_creature(target) => base,
            _ => action,
        }
    }

    fn note_if(&mut self, is_seen: bool, slot: Slot, spot: Spot) -> bool {
        if is_seen && !self.memory.eyes.owns(self.scene.world, slot) {
            self.memory.note(self.rules, self.scene.world, slot, spot);
        }
        is_seen
    }

    /// Tells that another's creature comes into sight, or goes out of it. A disguise holds.
    fn announce(&mut self, slot: Slot, spot: Spot, comes: bool) {
        let (rules, world) = (self.rules, self.scene.world);
        let (who, at) = (world.identity(rules, slot), rules.map.layout.square(spot));
        if world.tile(rules, slot).is_creature && !self.memory.eyes.owns(world, slot) {
            let event = match comes {
                true => Event::Sighted { who, at },
                false => Event::Vanished { who, at },
            };
            self.observer.observe_as(self.side, event);
        }
    }

    fn sees(&self, spot: Spot) -> bool {
        (self.memory.eyes).sees(&self.rules.map, self.scene.world, spot)
    }

    fn sees_creature(&self, slot: Slot) -> bool {
        slot != NOBODY && (self.memory.eyes).sees_creature(&self.rules.map, self.scene.world, slot)
    }

    fn slot(&self, who: Identity<'_>) -> Slot {
        let (kind, all) = (
            who.place_among(&self.rules.kinds),
            self.scene.world.roster.all(),
        );
        let found =
            (all.iter()).position(|c| usize::from(c.kind) == kind && c.number == who.number);
        found.map_or(NOBODY, |slot| slot as Slot)
    }
}

/// No side knows how a deck stands. One with limited sight
/// knows only the counters that are shown.
pub(crate) fn is_kept_from(rules: &Rules, side: Side, counter: &Counter) -> bool {
    let is_limited = rules.controls.side(side).sight.is_some();
    counter.shown.is_none() && (is_limited || is_in_deck(&counter.name))
}
