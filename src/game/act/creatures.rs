//! A creature's life: it appears, its stats change, and it dies or leaves.

use super::Engine;
use crate::game::chance::{Chance, Key};
use crate::game::crowd::Cell;
use crate::game::event::{Event, Observer};
use crate::game::fault::Cause;
use crate::game::program::{Birth, Debut, Spawn, Start, StatChange};
use crate::game::roster::Creature;
use crate::game::scenario::Arrival;
use crate::grid::Spot;
use crate::quest::limits;
use crate::quest::model::*;

impl<C: Chance, O: Observer> Engine<'_, C, O> {
    /// Places one creature of the opening board, on a square of its own if there is one.
    pub(super) fn enter_cast(&mut self, &Debut { kind, key, ref at }: &Debut) {
        self.draw_as(key);
        self.context.frame.begin(NOBODY, NOBODY);
        let (obstacles, taken) = (
            self.program.habits[kind].obstacles,
            &self.rules.fixed_starts,
        );
        let spot = self.reader().with_squares(at, NOBODY, |reader, squares| {
            let cells = &reader.world.cells;
            let is_spare = |spot| taken.binary_search(&spot).is_err();
            let is_empty = |spot: Spot| !cells.at(spot).has(Cell::ANYTHING) && is_spare(spot);
            let is_open = |spot: Spot| !cells.at(spot).has(obstacles);
            (reader.pick_square(squares.len(), |index| squares[index], is_empty))
                .or_else(|| reader.pick_square(squares.len(), |index| squares[index], is_open))
        });
        match spot {
            Some(_) if self.context.halted => {}
            Some(spot) => self.appear(kind, spot, key),
            None => _ = self.context.fail(Cause::NoRoom),
        }
        self.context.blame(&self.rules.kind(kind).source);
    }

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
        if let Some(spot) = Some(spot).filter(is_open).or_else(nearest_open)
            && !self.context.halted
        {
            self.appear(kind, spot, key);
        }
        self.context.blame(&self.rules.kind(kind).source);
    }

    #[inline(never)]
    pub(super) fn spawn_in_script(&mut self, spawn: &Spawn) {
        self.spawn(spawn);
    }

    #[inline(always)]
    pub(super) fn spawn(&mut self, spawn: &Spawn) {
        let kind = spawn.kinds[self.reader().pick("kind", spawn.kinds.len())];
        let obstacles = self.program.habits[kind].obstacles;
        match self
            .reader()
            .try_open_square(&spawn.fixed_squares, obstacles)
        {
            Some(spot) => self.beget(kind, spot),
            None => self.spawn_with_care(kind, &spawn.place),
        }
    }

    #[inline(never)]
    fn spawn_with_care(&mut self, kind: KindId, place: &Place) {
        let obstacles = self.program.habits[kind].obstacles;
        if let Some(spot) = self.reader().pick_open_square(place, obstacles)
            && !self.context.halted
        {
            self.beget(kind, spot);
        }
    }

    #[inline(always)]
    fn beget(&mut self, kind: KindId, spot: Spot) {
        self.context.lineage = self.context.lineage.in_turn(self.world.turn);
        self.appear(kind, spot, self.context.lineage);
    }

    #[inline(always)]
    fn appear(&mut self, kind: KindId, spot: Spot, key: Key) {
        let birth = &self.program.births[kind];
        let slot = match self.world.roster.add_to_line(birth, spot, key) {
            Some(slot) => slot,
            None => match self.add_anywhere(birth, spot, key) {
                Some(slot) => slot,
                None => return,
            },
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
        }
        let (roster, layout) = (&mut self.world.roster, &self.rules.map.layout);
        (!self.context.halted).then(|| roster.add(layout, birth, spot, key))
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

    #[inline(never)]
    pub(super) fn change_stat(&mut self, change: &StatChange) {
        let slot = self.reader().who(&change.who);
        let value = self.formula(&change.value);
        let Creature { kind, alive, .. } = self.world.roster[slot];
        if !alive || self.context.halted {
            return;
        }
        let stat = self.world.roster.stats.get_mut(slot, change.stat);
        let (from, operator) = (*stat, change.operator);
        let Some(wanted) = self.context.combine(from, operator, value) else {
            return;
        };
        let to = change.ranges[kind].clamp(wanted);
        *stat = to;
        self.world.endings.note(change.is_watched);
        // Subtracting makes it a blow even if no health is lost.
        let is_blow = wanted < from || (wanted == from && operator == Some(Operator::Subtract));
        if change.is_health && is_blow {
            self.report(|reader| Event::Struck {
                who: reader.identity(slot),
                by: reader.somebody(reader.context.frame.culprit(slot)),
                damage: from.abs_diff(wanted),
                health: to,
            });
        } else if to != from {
            self.report(|reader| Event::Changed {
                who: Some(reader.identity(slot)),
                name: &reader.rules.stat_names[usize::from(change.stat)],
                from,
                to,
            });
        }
        if to == 0 && change.is_health && is_blow {
            self.kill(slot);
        }
    }

    #[inline(never)]
    fn kill(&mut self, victim: Slot) {
        self.take_off(victim);
        let culprit = self.context.frame.culprit(victim);
        self.context.scratch.dying.push((victim, culprit));
    }

    #[inline(always)]
    fn take_off(&mut self, slot: Slot) {
        let Creature { kind, spot, .. } = self.world.roster[slot];
        let habits = &self.program.habits[kind];
        self.world.cells.remove(spot, habits.presence);
        self.world.endings.note(habits.life_is_watched);
        self.world.roster.take_off(slot);
    }

    #[inline(never)]
    pub(super) fn remove(&mut self, who: &Who) {
        let slot = self.reader().who(who);
        if !self.world.roster[slot].alive || self.context.halted {
            return;
        }
        self.report(|reader| Event::Left {
            who: reader.identity(slot),
            at: reader
                .rules
                .map
                .layout
                .square(reader.world.roster[slot].spot),
        });
        self.take_off(slot);
        self.world.roster.forget_square(slot);
    }

    /// Tells of each death and runs its rules, in the order of dying. The deaths that those rules
    /// cause join the end of the queue.
    #[inline(never)]
    pub(super) fn bury_the_dead(&mut self) {
        if std::mem::replace(&mut self.is_burying, true) {
            return;
        }
        let mut buried = 0;
        while let Some(&(slot, killer)) = self.context.scratch.dying.get(buried) {
            let Creature { kind, spot, .. } = self.world.roster[slot];
            self.report(|reader| Event::Died {
                who: reader.identity(slot),
                by: reader.somebody(killer),
                at: reader.rules.map.layout.square(spot),
            });
            if let Some(glyph) = self.rules.kind(kind).grave {
                self.world.dig_grave(spot, glyph);
            }
            self.on_death(slot, killer);
            self.world.roster.forget_square(slot);
            buried += 1;
        }
        self.context.scratch.dying.clear();
        self.is_burying = false;
    }
}
