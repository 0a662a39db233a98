//! Takes the turns of creatures that only make one simple move, when nobody watches.

use std::mem::replace;
use std::ops::ControlFlow::{self, Continue};

use super::Engine;
use super::effects::EFFECT_EFFORT;
use crate::game::chance::{Chance, Foresight};
use crate::game::crowd::{Cells, Traffic};
use crate::game::event::Observer;
use crate::game::program::{Atlas, Landing, Pages};
use crate::game::roster::Creature;
use crate::grid::{Direction, Layout, Spot};

/// A large crowd outgrows the cache, so memory is asked for this many places before it is needed.
const LOOK_AHEAD: usize = 8;

impl<C: Chance, O: Observer> Engine<'_, C, O> {
    /// Takes the turns of those from this place in the order on, for as long as the atlas knows
    /// them. It goes on with the place of the first that needs its script. It is only for a game
    /// that `may_parade`.
    #[inline(always)]
    pub(super) fn parade(&mut self, mut place: usize) -> ControlFlow<(), usize> {
        while let Some(foresight) = self.context.chance.foresight() {
            place = self.move_quietly(place, foresight);
            if place == self.world.acting || self.move_eventfully(place).is_none() {
                break;
            }
            self.check_endings()?;
            place += 1;
        }
        Continue(place)
    }

    /// Makes moves from this place on, and returns that of the first which is not quiet.
    #[inline(always)]
    fn move_quietly(&mut self, place: usize, foresight: Foresight) -> usize {
        let world = &mut self.world;
        let Some(line) = world.roster.line(place..world.acting) else {
            return self.move_jumbled_quietly(place, foresight);
        };
        let mut parade = Parade::new(&self.program.atlas, &mut world.cells, foresight);
        let mut line = line.iter_mut();
        // This loop is a third of the time that some games take.
        while let Some(creature) = line.next() {
            if parade.send_on(creature, &mut self.refused).is_none() && creature.alive {
                return world.acting - line.len() - 1;
            }
        }
        world.acting
    }

    #[inline(never)]
    fn move_jumbled_quietly(&mut self, first: usize, foresight: Foresight) -> usize {
        let (roster, cells) = (&mut self.world.roster, &mut self.world.cells);
        let mut parade = Parade::new(&self.program.atlas, cells, foresight);
        for place in first..self.world.acting {
            if let Some(&later) = roster.order.get(place + LOOK_AHEAD) {
                parade.prefetch(roster[later].spot, &self.rules.map.layout);
                roster.prefetch(later);
            }
            let (creature, tracker) = roster.track(roster.order[place]);
            if parade.send_on(creature, &mut self.refused).is_none() {
                return place;
            }
            tracker.follow(creature.spot);
        }
        self.world.acting
    }

    /// Makes the move of the one at `place` and runs its rules, if the atlas knows where it ends.
    #[inline(always)]
    fn move_eventfully(&mut self, place: usize) -> Option<()> {
        let landing = replace(&mut self.refused, Landing::UNKNOWN);
        let (program, slot) = (self.program, self.world.roster.order[place]);
        let creature = &mut self.world.roster[slot];
        let Creature {
            key, kind, gait, ..
        } = *creature;
        let is_open = |&to: &Spot| !self.world.cells.at(to).has(program.habits[kind].obstacles);
        let (from, to) = (creature.spot, landing.spot().filter(is_open)?);
        creature.leg = landing.leg();
        if to != from {
            let company = self.put(slot, to, landing.is_eventful());
            self.draw_as(key);
            if gait.picks > 0 {
                self.context.chance.skip();
            }
            self.on_arrival(slot, kind, to, company);
            self.context.blame(&program.turns[kind].source);
        }
        self.context.scratch.effort += EFFECT_EFFORT;
        Some(())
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

    /// Makes its move if that is quiet. Or else, if the atlas had a landing, that is `refused`.
    /// The dead are nowhere, from where none is known.
    #[inline(always)]
    fn send_on(&mut self, creature: &mut Creature, refused: &mut Landing) -> Option<()> {
        let (gait, from) = (&creature.gait, creature.spot);
        let mut go = |landing, to| {
            let moved = self.traffic.try_move(from, to, gait);
            if moved.is_none() {
                *refused = landing;
            }
            moved
        };
        if let Some(pick) = self.foresight.first_pick(creature.key, gait.picks) {
            let landing = self.atlas.landing(from, gait.column + pick)?;
            creature.spot = go(landing, landing.plain_spot())?;
        } else {
            let column = gait.column_without_draw + u32::from(creature.leg);
            let landing = self.atlas.landing(from, column)?;
            creature.spot = go(landing, landing.quiet_spot())?;
            creature.leg = landing.leg();
        }
        Some(())
    }
}
