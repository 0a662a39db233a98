//! Brings creatures on to the board.

use super::Engine;
use crate::game::chance::{Chance, Key};
use crate::game::event::{Event, Observer};
use crate::game::fault::Cause;
use crate::game::program::{Birth, Spawn, Start};
use crate::game::scenario::Arrival;
use crate::grid::Spot;
use crate::quest::limits;
use crate::quest::model::{KindId, NOBODY, Place, Slot};

impl<C: Chance, O: Observer> Engine<'_, C, O> {
    /// Brings on the reinforcement at this place in the plan, as near its square as there is room.
    pub(super) fn reinforce(&mut self, index: usize, Arrival { kind, spot, .. }: Arrival) {
        let key = Key::ORDERS.child(index as u64);
        self.draw_as(key);
        self.context.frame.begin(NOBODY, NOBODY);
        let (map, obstacles) = (&self.rules.map, self.program.habits[kind].obstacles);
        let is_open = |&spot: &Spot| !self.world.cells.at(spot).has(obstacles);
        let nearest_open = || {
            let reserve = self.rules.reinforcements.iter().find(|r| r.kind == kind)?;
            let open = map.squares(reserve.at).iter().copied().filter(is_open);
            open.min_by_key(|&other| map.layout.distance(spot, other))
        };
        if let Some(spot) = Some(spot).filter(is_open).or_else(nearest_open) {
            self.appear(kind, spot, key);
        }
        self.context.blame(&self.rules.kind(kind).source);
    }

    /// Scripts share this one copy, which keeps their loop small.
    #[inline(never)]
    pub(super) fn spawn_in_script(&mut self, spawn: &Spawn) {
        self.spawn(spawn);
    }

    #[inline(always)]
    pub(super) fn spawn(&mut self, spawn: &Spawn) {
        let kind = spawn.kinds[self.reader().pick("kind", spawn.kinds.len())];
        let obstacles = self.program.habits[kind].obstacles;
        let squares = &spawn.fixed_squares;
        match self.reader().try_open_square(squares, obstacles) {
            Some(spot) => self.beget(kind, spot),
            None => self.spawn_with_care(kind, &spawn.place),
        }
    }

    #[inline(never)]
    fn spawn_with_care(&mut self, kind: KindId, place: &Place) {
        let obstacles = self.program.habits[kind].obstacles;
        if let Some(spot) = self.reader().pick_open_square(place, obstacles) {
            self.beget(kind, spot);
        }
    }

    #[inline(always)]
    fn beget(&mut self, kind: KindId, spot: Spot) {
        self.context.lineage = self.context.lineage.in_turn(self.world.turn);
        self.appear(kind, spot, self.context.lineage);
    }

    #[inline(always)]
    pub(super) fn appear(&mut self, kind: KindId, spot: Spot, key: Key) {
        if self.context.halted {
            return;
        }
        let birth = &self.program.births[kind];
        let in_line = self.world.roster.add_to_line(birth, spot, key);
        let Some(slot) = in_line.or_else(|| self.add_anywhere(birth, spot, key)) else {
            return;
        };
        let habits = &self.program.habits[kind];
        self.world.cells.add(spot, habits.presence);
        self.world.endings.note(habits.life_is_watched);
        self.report(|reader| Event::Appeared {
            who: reader.identity(slot),
            at: reader.rules.map.layout.square(spot),
        });
        for (stat, start) in &birth.drawn {
            let value = match *start {
                Start::Between { least, count, .. } if !self.is_watched() => {
                    least.wrapping_add(self.context.chance.below(count) as i32)
                }
                _ => self.starting_value(slot, start),
            };
            *self.world.roster.stats.get_mut(slot, *stat) = value;
        }
    }

    #[inline(never)]
    fn add_anywhere(&mut self, birth: &Birth, spot: Spot, key: Key) -> Option<Slot> {
        if self.world.roster.headcount() >= limits::CREATURES {
            self.context.fail(Cause::TooManyCreatures);
            return None;
        }
        let (roster, layout) = (&mut self.world.roster, &self.rules.map.layout);
        Some(roster.add(layout, birth, spot, key))
    }

    #[cold]
    #[inline(never)]
    fn starting_value(&mut self, slot: Slot, start: &Start) -> i32 {
        let outer = self.context.frame.save();
        self.context.frame.begin(slot, NOBODY);
        let value = match *start {
            Start::Between { least, most, .. } => self.reader().roll_between(least, most),
            Start::Other(ref number, range) => range.clamp(self.number(number)),
        };
        self.context.frame.restore(&outer);
        self.context
            .blame(&self.rules.kind(self.world.roster[slot].kind).source);
        value
    }
}
