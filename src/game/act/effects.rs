//! Runs the effects of a script.

use super::Engine;
use crate::game::chance::Chance;
use crate::game::crowd::Cell;
use crate::game::event::{Event, Observer};
use crate::game::program::{Check, Flow, Op};
use crate::quest::model::*;

/// An effect takes about as long as this many simple moves.
const EFFECT_EFFORT: u64 = 12;

/// Whether a script did anything after which there may be a fault or a death to deal with.
#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Quiet,
    Eventful,
}

impl<C: Chance, O: Observer> Engine<'_, C, O> {
    /// Runs a script in the frame that is set up, then the rules for those that it killed.
    #[inline(always)]
    pub(super) fn run_script(&mut self, flow: &Flow, source: &Source) {
        if self.run(flow) == Outcome::Eventful {
            self.context.blame(source);
            if !self.context.scratch.dying.is_empty() {
                self.bury_the_dead();
            }
        }
    }

    #[inline]
    fn is_cut_short(&self) -> bool {
        let mortal = self.context.frame.mortal;
        self.context.halted || (mortal != NOBODY && !self.world.roster[mortal].alive)
    }

    /// The quick nodes are done here, in the caller's own loop, and the others by a call.
    #[inline(always)]
    fn run(&mut self, flow: &Flow) -> Outcome {
        let (mut label, mut outcome) = (flow.start, Outcome::Quiet);
        while let Some(node) = flow.node(label) {
            let answer = match &node.op {
                Op::Check(check) if !matches!(check, Check::Other(_)) => self.reader().check(check),
                Op::FixedChance(top, bottom) => self.reader().comes_up(*top, *bottom),
                Op::Stride(stride, order) if self.try_stride(stride, &order.who) => true,
                op => {
                    outcome = Outcome::Eventful;
                    let answer = self.apply(op);
                    if self.is_cut_short() {
                        break;
                    }
                    answer
                }
            };
            label = if answer { node.yes } else { node.no };
        }
        outcome
    }

    /// Returns the answer, if the node asks a question.
    #[inline(always)]
    fn apply(&mut self, op: &Op) -> bool {
        self.context.scratch.effort += EFFECT_EFFORT;
        match op {
            Op::Check(check) => return self.reader().check(check),
            Op::FixedChance(top, bottom) => return self.reader().comes_up(*top, *bottom),
            Op::Chance(likelihood) => return self.reader().happens(likelihood),
            Op::Stride(_, order) | Op::Move(order) => self.make_move(order),
            Op::Let(local, value) => self.bind(*local, value),
            Op::Assign(parts) => self.assign(&parts.0, parts.1, &parts.2),
            Op::Say(message) => self.say(message),
            Op::Spawn(kinds, place) => self.spawn(kinds, place),
            Op::Remove(who) => self.remove(who),
            Op::Change(place, terrain) => self.change(place, *terrain),
            Op::End(ending) => self.end(*ending),
            Op::Each(group, body) => self.each(group, body),
            Op::Times(parts) => self.times(&parts.0, &parts.1),
        }
        true
    }

    pub(super) fn end(&mut self, ending: usize) {
        self.world.ending = Some(ending);
        self.context.halted = true;
    }

    /// The members are those at the start. One that has died since is passed over.
    #[inline(never)]
    fn each(&mut self, group: &Group, body: &Flow) {
        let members = self.reader().push_members(group);
        for index in members.clone() {
            let member = self.context.scratch.slots[index];
            if self.world.roster[member].alive && !self.is_cut_short() {
                self.context.frame.set(group.it, member);
                self.run(body);
            }
        }
        self.context.scratch.slots.truncate(members.start);
    }

    #[inline(never)]
    fn times(&mut self, times: &Number, body: &Flow) {
        let times = self.number(times).max(0);
        self.context.spend(times as usize);
        for _ in 0..times {
            if self.is_cut_short() {
                return;
            }
            self.run(body);
        }
    }

    #[inline(never)]
    fn bind(&mut self, local: Local, value: &Binding) {
        let value = match value {
            Binding::Number(number) => self.number(number) as u32,
            Binding::Creature(who) => self.reader().who(who),
            Binding::Square(point) => self.reader().point(point).0,
        };
        self.context.frame.set(local, value);
    }

    #[inline(never)]
    fn assign(&mut self, target: &Target, operator: Option<Operator>, value: &Number) {
        match *target {
            Target::Stat(ref who, stat) => {
                let slot = self.reader().who(who);
                let value = self.number(value);
                if self.world.roster[slot].alive {
                    let wanted = self.combine(self.world.roster.stat(slot, stat), operator, value);
                    self.set_stat(slot, stat, wanted, operator == Some(Operator::Subtract));
                }
            }
            Target::Local(local) => {
                let value = self.number(value);
                let wanted = self.combine(self.context.frame.get(local) as i32, operator, value);
                self.context.frame.set(local, wanted as u32);
            }
            Target::Counter(counter) => {
                let (counter, value) = (usize::from(counter), self.number(value));
                let from = self.world.counters[counter];
                let range = self.rules.counters[counter].variable.range;
                let to = range.clamp(self.combine(from, operator, value));
                if to != from && !self.context.halted {
                    self.world.counters[counter] = to;
                    self.world.endings_are_stale |= self.rules.endings_read.counters;
                    self.report(|reader| {
                        let name = &reader.rules.counters[counter].name;
                        Event::Changed {
                            who: None,
                            name,
                            from,
                            to,
                        }
                    });
                }
            }
        }
    }

    #[inline]
    fn combine(&mut self, old: i32, operator: Option<Operator>, value: i32) -> i32 {
        operator.map_or(value, |operator| {
            self.reader().calculate(operator, old, value)
        })
    }

    #[inline]
    fn say(&mut self, message: &Message) {
        if self.is_watched() {
            let text = &self.reader().text(message);
            self.context.observer.observe(Event::Said { text });
        }
    }

    /// A square with a creature on it never becomes one that blocks.
    #[inline(never)]
    fn change(&mut self, place: &Place, terrain: TerrainId) {
        let map = &self.rules.map;
        let squares = self.reader().list_squares(place, NOBODY);
        for &spot in &squares {
            let would_entomb = map.blocks(terrain) && self.world.cells[spot].has(Cell::CREATURES);
            if self.world.ground.terrain[spot] == terrain || would_entomb {
                continue;
            }
            self.world.lay(map, spot, terrain);
            self.world.endings_are_stale |= self.rules.endings_read.terrain;
            self.context.scratch.routes.terrain_changed();
            self.report(|reader| Event::TerrainChanged {
                at: map.layout.square(spot),
                into: &reader.rules.map.terrains[usize::from(terrain)].id,
            });
        }
        self.context.scratch.spare_squares.push(squares);
    }
}
