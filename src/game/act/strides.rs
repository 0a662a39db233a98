//! Makes simple moves from the atlas, when nobody watches.

use super::Engine;
use super::effects::EFFECT_EFFORT;
use crate::game::chance::{Chance, Foresight};
use crate::game::crowd::{Cells, Traffic};
use crate::game::event::Observer;
use crate::game::program::{Atlas, Landing, Pages, Stride};
use crate::game::roster::Creature;
use crate::game::world::World;
use crate::grid::{Direction, Layout, Spot};
use crate::quest::model::{SELF, Slot};

/// A large crowd outgrows the cache, so memory is asked for this many places before it is needed.
const LOOK_AHEAD: usize = 8;

impl<C: Chance, O: Observer> Engine<'_, C, O> {
    /// Makes one move of a script's `self`, if nothing comes of it. Or else nothing has changed,
    /// and the error is what [`Self::finish_stride`] needs.
    #[inline(always)]
    pub(super) fn stride(&mut self, stride: &Stride) -> Result<(), Landing> {
        let (world, context, atlas) = (
            &mut self.world,
            &mut self.context,
            self.program.atlas.pages(),
        );
        if context.observer.is_listening() {
            return Err(Landing::UNKNOWN);
        }
        let (slot, gait) = (context.frame.get(SELF), &stride.gait);
        let (creature, tracker) = world.roster.track(slot);
        let (from, column) = (
            creature.spot,
            stride.column(context.frame.facing, creature.leg),
        );
        let attempt = |attempt| {
            let pick = context.chance.peek(attempt, gait.picks)?;
            atlas.landing(from, column + pick as u32)
        };
        let mut landing = attempt(0)
            .filter(|_| creature.alive)
            .ok_or(Landing::UNKNOWN)?;
        if landing.draws_again() {
            let next = (1..).map_while(attempt).find(|next| !next.draws_again());
            landing = next.ok_or(Landing::UNKNOWN)?;
        }
        let mut traffic = world.cells.traffic(atlas.spots());
        creature.spot = traffic
            .try_move(from, landing.quiet_spot(), gait)
            .ok_or(landing)?;
        creature.leg = landing.leg();
        tracker.follow(creature.spot);
        if gait.picks > 0 {
            context.chance.skip();
        }
        world.endings.note_move(stride.is_watched);
        Ok(())
    }

    /// Makes a move of `self` that was not quiet: to its landing if that holds, or else in full.
    #[inline(never)]
    pub(super) fn finish_stride(&mut self, stride: &Stride, landing: Landing) {
        let is_open = |&to: &Spot| !self.world.cells.at(to).has(stride.obstacles);
        let Some(to) = landing.spot().filter(is_open) else {
            return self.make_move(&stride.order);
        };
        if stride.gait.picks > 0 {
            self.context.chance.skip();
        }
        let slot = self.context.frame.get(SELF);
        self.world.roster[slot].leg = landing.leg();
        self.arrive_in_script(slot, to, stride.is_watched || landing.is_eventful());
    }

    /// Takes a creature's turn if that is one move whose landing holds, whatever comes of it.
    #[inline(never)]
    pub(super) fn take_eventful_stride(&mut self, slot: Slot, foresight: Foresight) -> Option<()> {
        let creature = &mut self.world.roster[slot];
        let Creature {
            key,
            kind,
            spot: from,
            gait,
            ..
        } = *creature;
        let offset = match gait.picks {
            0 => creature.leg.into(),
            picks => foresight.first_pick(key, picks)?,
        };
        let landing = self
            .program
            .atlas
            .pages()
            .landing(from, gait.column + offset)?;
        let is_open = |&to: &Spot| {
            !self
                .world
                .cells
                .at(to)
                .has(self.program.habits[kind].obstacles)
        };
        let to = landing.spot().filter(is_open)?;
        creature.leg = landing.leg();
        self.draw_as(key);
        if gait.picks > 0 {
            self.context.chance.skip();
        }
        if to != from {
            let company = self.put(slot, to, landing.is_eventful());
            self.on_arrival(slot, kind, to, company);
            self.context.blame(&self.program.turns[kind].source);
        }
        self.context.scratch.effort += EFFECT_EFFORT;
        Some(())
    }

    /// Takes the turns of those from this place in the order on, for as long as each is one quiet
    /// move, and returns the place of the first that is not.
    #[inline(always)]
    pub(super) fn stride_on(&mut self, place: usize, foresight: Foresight) -> usize {
        let World {
            roster,
            cells,
            acting,
            ..
        } = &mut self.world;
        let Some(line) = roster.line(place..*acting) else {
            return self.stride_on_jumbled(place, foresight);
        };
        let mut parade = Parade::new(&self.program.atlas, cells, foresight);
        let mut line = line.iter_mut();
        // This loop is much of the time that many games take.
        while let Some(creature) = line.next() {
            if parade.send_on(creature).is_none() && creature.alive {
                return *acting - line.len() - 1;
            }
        }
        *acting
    }

    #[inline(never)]
    fn stride_on_jumbled(&mut self, place: usize, foresight: Foresight) -> usize {
        let World {
            roster,
            cells,
            acting,
            ..
        } = &mut self.world;
        let mut parade = Parade::new(&self.program.atlas, cells, foresight);
        for place in place..*acting {
            if let Some(&later) = roster.order.get(place + LOOK_AHEAD) {
                parade.prefetch(roster[later].spot, &self.rules.map.layout);
                roster.prefetch(later);
            }
            let (creature, tracker) = roster.track(roster.order[place]);
            if parade.send_on(creature).is_none() {
                return place;
            }
            tracker.follow(creature.spot);
        }
        *acting
    }
}

/// Moves one creature after another, each by its own gait.
struct Parade<'a> {
    atlas: Pages<'a>,
    foresight: Foresight,
    traffic: Traffic<'a>,
}

impl<'a> Parade<'a> {
    #[inline(always)]
    fn new(atlas: &'a Atlas, cells: &'a mut Cells, foresight: Foresight) -> Self {
        let atlas = atlas.pages();
        let traffic = cells.traffic(atlas.spots());
        Self {
            atlas,
            foresight,
            traffic,
        }
    }

    /// Asks for the memory that a move from `spot` may need.
    #[inline(always)]
    fn prefetch(&self, spot: Spot, layout: &Layout) {
        self.atlas.prefetch(spot);
        self.traffic.prefetch(spot);
        self.traffic.prefetch(layout.step(spot, Direction::North));
        self.traffic.prefetch(layout.step(spot, Direction::South));
    }

    /// Makes its move if that is quiet. The dead are nowhere, for which the atlas has no answer.
    #[inline(always)]
    fn send_on(&mut self, creature: &mut Creature) -> Option<()> {
        let (gait, from) = (&creature.gait, creature.spot);
        if let Some(pick) = self.foresight.first_pick(creature.key, gait.picks) {
            let landing = self.atlas.landing(from, gait.column + pick)?;
            creature.spot = self.traffic.try_move(from, landing.plain_spot(), gait)?;
        } else if gait.picks == 0 {
            let landing = self
                .atlas
                .landing(from, gait.column + u32::from(creature.leg))?;
            creature.spot = self.traffic.try_move(from, landing.quiet_spot(), gait)?;
            creature.leg = landing.leg();
        } else {
            return None;
        }
        Some(())
    }
}
