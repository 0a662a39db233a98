//! Brings creatures on to the board.

use super::engine::Engine;
use crate::game::chance::{Chance, Key};
use crate::game::event::{Event, Observer};
use crate::game::fault::Cause;
use crate::game::order::Arrival;
use crate::game::rules::code::Spawn;
use crate::game::rules::context::Step;
use crate::game::state::Creature;
use crate::grid::Spot;
use crate::quest::limits;
use crate::quest::model::{KindId, NOBODY, Slot};

impl<C: Chance, O: Observer> Engine<'_, C, O> {
    /// Brings on the reinforcement at this place in the plan, as near its square as there is room.
    pub(super) fn reinforce(&mut self, index: usize, Arrival { kind, spot, .. }: Arrival) -> Step {
        let key = Key::ORDERS.child(index as u64);
        self.begin_act(key);
        let (map, obstacles) = (&self.rules.map, self.program.masks.kinds[kind].obstacles);
        let is_open = |&spot: &Spot| !self.board.cells[spot].has(obstacles);
        let nearest_open = || {
            let reserve = self.rules.reinforcements.iter().find(|r| r.kind == kind)?;
            let open = map.squares(reserve.at).iter().copied().filter(is_open);
            open.min_by_key(|&other| map.layout.distance(spot, other))
        };
        let Some(spot) = Some(spot).filter(is_open).or_else(nearest_open) else {
            return Ok(());
        };
        (self.appear(kind, spot, key))
            .map_err(|_| self.context.blame(&self.rules.kind(kind).source))
    }

    /// The draws that follow belong to this creature's `turn`.
    #[inline(always)]
    pub fn begin_turn_of(&mut self, creature: &Creature) {
        self.begin_act(creature.key);
        if creature.may_be_new(self.world().turn) {
            self.is_newcomers_act = true;
            if self.has_just_rolled_stats(creature) {
                self.open_stream(creature.key.again(1));
            }
        }
    }

    /// Whether this is a reinforcement whose stats were drawn in this turn.
    fn has_just_rolled_stats(&self, creature: &Creature) -> bool {
        let is_it = |(index, arrival): (u64, &Arrival)| {
            arrival.turn == self.world().turn && Key::ORDERS.child(index) == creature.key
        };
        self.program.kinds[creature.kind].rolls_stats && (0..).zip(&self.arrivals).any(is_it)
    }

    #[inline(never)]
    pub(super) fn spawn(&mut self, spawn: &Spawn) -> Step {
        let kind = spawn.kinds[self.reader().pick("kind", spawn.kinds.len())];
        let obstacles = self.program.masks.kinds[kind].obstacles;
        let spot = self
            .reader()
            .with_squares(&spawn.place, NOBODY, |reader, spots| {
                let cells = &reader.board.cells;
                reader.pick_spot(spots, |spot| !cells[spot].has(obstacles))
            })?;
        let Some(spot) = spot else {
            return Ok(());
        };
        self.lineage = self.lineage.in_turn(self.world().turn);
        let key = match self.is_newcomers_act {
            true => self.unused_key(self.lineage),
            false => self.lineage,
        };
        self.appear(kind, spot, key)
    }

    /// One that acts in the turn of its birth names its children as its siblings were named.
    #[cold]
    fn unused_key(&self, wanted: Key) -> Key {
        let creatures = self.world().roster.all();
        let mut keys = std::iter::once(wanted).chain((1..).map(|nth| wanted.again(nth)));
        let unused = keys.find(|&key| creatures.iter().all(|c| c.key != key || !c.alive));
        unused.unwrap_or(wanted)
    }

    pub(super) fn appear(&mut self, kind: KindId, spot: Spot, key: Key) -> Step {
        let slot = (self.add(kind, spot, key))
            .ok_or_else(|| self.context.fail(Cause::TooManyCreatures))?;
        self.report(|reader| Event::Appeared {
            who: reader.identity(slot),
            at: reader.program.layout.square(spot),
        });
        let stats = &self.program.kinds[kind].starting_stats;
        if stats.is_empty() {
            return Ok(());
        }
        self.interrupt(|this| {
            this.context.begin_script(slot, NOBODY);
            for &(stat, start, range) in stats {
                let value = range.clamp(this.reader().evaluate(start)?);
                *this.board.world.roster.stats.get_mut(slot, stat) = value;
            }
            Ok(())
        })
    }

    /// Adds a creature with only its fixed stats, unless there are too many.
    #[inline(always)]
    pub fn add(&mut self, id: KindId, spot: Spot, key: Key) -> Option<Slot> {
        if self.world().roster.headcount() >= limits::CREATURES {
            return None;
        }
        let (kind, land) = (&self.program.kinds[id], (self.rules, &self.program.masks));
        self.note_change(kind.affects_endings);
        let creature = Creature::new(id, spot, key, self.world().turn);
        Some(
            self.board
                .add(land, creature, kind.unique, &kind.fixed_stats),
        )
    }
}
