//! Runs the effects of a script.

use super::Engine;
use crate::game::chance::Chance;
use crate::game::crowd::Cell;
use crate::game::event::{Event, Observer};
use crate::game::program::{Check, Flow, Formula, Op, Sum};
use crate::quest::model::*;

/// An effect takes about as long as this many simple moves.
pub(super) const EFFECT_EFFORT: u64 = 12;

/// Whether a script did anything after which there may be a fault or a death to deal with.
#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Quiet,
    Eventful,
}

impl<C: Chance, O: Observer> Engine<'_, C, O> {
    /// Runs a script in the frame that is set up, then the rules for those that it killed.
    #[inline(always)]
    pub(super) fn run_script(&mut self, flow: &Flow) {
        if self.run(flow) == Outcome::Eventful {
            self.context.blame(&flow.source);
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
            label = node.yes;
            let mut follow = |answer: bool| {
                if !answer {
                    label = node.no;
                }
            };
            match &node.op {
                Op::Check(check) => {
                    follow(self.reader().check(check));
                    if !matches!(check, Check::Other(_)) {
                        continue;
                    }
                }
                Op::FixedChance(top, bottom) => {
                    follow(self.reader().comes_up(*top, *bottom));
                    continue;
                }
                Op::Stride(stride) => match self.stride(stride) {
                    Ok(()) => continue,
                    Err(landing) => self.finish_stride(stride, landing),
                },
                Op::Chance(likelihood) => follow(self.reader().happens(likelihood)),
                Op::Move(order) => self.make_move(order),
                Op::Let(local, value) => self.bind(*local, value),
                Op::SetStat(change) => self.change_stat(change),
                Op::SetLocal(local, operator, value) => self.set_local(*local, *operator, value),
                Op::SetCounter(counter, operator, value) => {
                    self.set_counter(usize::from(*counter), *operator, value);
                }
                Op::Say(message) => self.say(message),
                Op::Spawn(spawn) => self.spawn(spawn),
                Op::Remove(who) => self.remove(who),
                Op::Change(terrain, place) => self.change(place, *terrain),
                Op::End(ending) => self.end(*ending),
                Op::Each(parts) => self.each(&parts.0, &parts.1),
                Op::Times(parts) => self.times(&parts.0, &parts.1),
            }
            outcome = Outcome::Eventful;
            self.context.scratch.effort += EFFECT_EFFORT;
            if self.is_cut_short() {
                break;
            }
        }
        outcome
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
    fn set_local(&mut self, local: Local, operator: Option<Operator>, value: &Formula) {
        let value = self.formula(value);
        let old = self.context.frame.get(local) as i32;
        if let Some(wanted) = self.context.combine(old, operator, value) {
            self.context.frame.set(local, wanted as u32);
        }
    }

    #[inline(never)]
    fn set_counter(&mut self, counter: usize, operator: Option<Operator>, value: &Formula) {
        let value = self.formula(value);
        let from = self.world.counters[counter];
        let range = self.rules.counters[counter].variable.range;
        let to = range.clamp(self.context.combine(from, operator, value).unwrap_or(from));
        if to == from || self.context.halted {
            return;
        }
        self.world.counters[counter] = to;
        self.world.endings.note(self.rules.endings_read.counters);
        self.report(|reader| Event::Changed {
            who: None,
            name: &reader.rules.counters[counter].name,
            from,
            to,
        });
    }

    #[inline(always)]
    pub(super) fn formula(&mut self, formula: &Formula) -> i32 {
        let value = |sum: &Sum| sum.value(&self.world.roster.stats, &self.context.frame);
        (formula.sum.as_ref().and_then(value)).unwrap_or_else(|| self.number(&formula.number))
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
            let would_entomb =
                map.blocks(terrain) && self.world.cells.at(spot).has(Cell::CREATURES);
            if self.world.ground.terrain[spot] == terrain || would_entomb {
                continue;
            }
            self.world.lay(map, spot, terrain);
            self.world.endings.note(self.rules.endings_read.terrain);
            self.context.scratch.routes.terrain_changed();
            self.report(|reader| Event::TerrainChanged {
                at: map.layout.square(spot),
                into: &reader.rules.map.terrains[usize::from(terrain)].id,
            });
        }
        self.context.scratch.spare_squares.push(squares);
    }
}
