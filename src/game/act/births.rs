//! Brings creatures on to the board.

use super::Engine;
use crate::game::chance::{Chance, Key};
use crate::game::event::{Event, Observer};
use crate::game::fault::Cause;
use crate::game::program::{Birth, Spawn};
use crate::game::scenario::Arrival;
use crate::grid::Spot;
use crate::quest::limits;
use crate::quest::model::{KindId, NOBODY, Slot};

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

    #[inline(never)]
    pub(super) fn spawn(&mut self, spawn: &Spawn) {
        let kind = spawn.kinds[self.reader().pick("kind", spawn.kinds.len())];
        let obstacles = self.program.habits[kind].obstacles;
        if let Some(spot) = self.reader().pick_open_square(&spawn.place, obstacles) {
            self.context.lineage = self.context.lineage.in_turn(self.world.turn);
            // One that acts in the turn of its birth names its children as its siblings were named.
            let (wanted, roster) = (self.context.lineage, &self.world.roster);
            let mut keys = std::iter::once(wanted).chain((1..).map(|nth| wanted.again(nth)));
            let unused = keys.find(|&key| roster.living().all(|slot| roster[slot].key != key));
            self.appear(kind, spot, unused.unwrap_or(wanted));
        }
    }

    pub(super) fn appear(&mut self, kind: KindId, spot: Spot, key: Key) {
        if self.world.roster.headcount() >= limits::CREATURES && !self.context.halted {
            self.context.fail(Cause::TooManyCreatures);
        }
        if self.context.halted {
            return;
        }
        let (birth, layout) = (&self.program.births[kind], &self.rules.map.layout);
        let slot = self.world.roster.add(layout, birth, spot, key);
        let habits = &self.program.habits[kind];
        self.world.cells.add(spot, habits.presence);
        self.world.endings.note(habits.life_is_watched);
        self.report(|reader| Event::Appeared {
            who: reader.identity(slot),
            at: reader.rules.map.layout.square(spot),
        });
        if !birth.drawn.is_empty() {
            self.draw_stats(slot, birth);
        }
    }

    #[inline(never)]
    fn draw_stats(&mut self, slot: Slot, birth: &Birth) {
        let outer = self.context.frame.save();
        for (stat, start, range) in &birth.drawn {
            self.context.frame.begin(slot, NOBODY);
            *self.world.roster.stats.get_mut(slot, *stat) = range.clamp(self.number(start));
        }
        self.context.frame.restore(&outer);
        self.context.blame(&self.rules.kind(birth.kind).source);
    }
}
