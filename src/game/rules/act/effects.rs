//! Runs the effects of a script.

use super::engine::Engine;
use crate::game::chance::Chance;
use crate::game::event::{Event, Observer};
use crate::game::rules::code::{Amount, CounterChange, Effect, Label, Phrase, Place, Register};
use crate::game::rules::context::{Halt, Step};
use crate::game::rules::program::Script;
use crate::game::rules::read::Site;
use crate::game::rules::work::Cost;
use crate::game::space::Cell;
use crate::grid::Spot;
use crate::quest::model::{NOBODY, TerrainId, decimal};

impl<C: Chance, O: Observer> Engine<'_, C, O> {
    /// Runs a script in the frame that is set up, then the rules for those that it killed.
    #[inline(always)]
    pub(super) fn run_script(&mut self, script: &Script) -> Step {
        if script.start == Label::END {
            self.context.count(Cost::SCRIPT);
            return Ok(());
        }
        self.run_and_bury(script)
    }

    #[inline(never)]
    fn run_and_bury(&mut self, script: &Script) -> Step {
        let ran = self.context.spend(Cost::SCRIPT);
        match ran.and_then(
            #[inline(always)]
            |()| self.run(script.start),
        ) {
            Ok(has_acted) if self.context.scratch.dying.is_empty() || !has_acted => Ok(()),
            Ok(_) => self.bury_the_dead(Ok(())),
            Err(Halt) => {
                let halt = self.context.blame(&script.source);
                self.bury_the_dead(Err(halt))
            }
        }
    }

    /// Runs code, and tells whether it had any effect.
    #[inline(always)]
    fn run(&mut self, mut label: Label) -> Step<bool> {
        let (code, mut has_acted) = (&self.program.code, false);
        let outer = self.context.chance.begin_script();
        while let Some(effect) = self.reader().run(code, &mut label)? {
            self.perform(effect)?;
            self.context.count(Cost::EFFECT);
            has_acted = true;
            if label == Label::END || self.is_cut_short() {
                break;
            }
            self.reader().meet_others(Site::Effect(label))?;
        }
        self.context.chance.end_script(outer);
        Ok(has_acted)
    }

    #[inline(always)]
    fn is_cut_short(&self) -> bool {
        let mortal = self.context.mortal;
        mortal != NOBODY && !self.world().roster[mortal].alive
    }

    #[inline(always)]
    fn perform(&mut self, effect: &Effect) -> Step {
        match effect {
            Effect::PlainMove(order) => self.make_move::<true>(order),
            Effect::Move(order) => self.make_move::<false>(order),
            Effect::SetStat(change) => self.set_stat(change),
            Effect::SetHealth(change, culprit) => self.set_health(change, *culprit),
            Effect::SetCounter(change) => self.set_counter(change),
            Effect::Say(message) => self.say(message),
            Effect::Spawn(spawn) => self.spawn(spawn),
            Effect::Remove(who) => self.remove(self.context.slot(*who)),
            Effect::Change(place, terrain) => self.change(place, *terrain),
            Effect::End(ending) => Err(self.end(*ending)),
            Effect::Reward(amount) => self.pay(amount),
            Effect::Draw(to, deck) => self.draw(*to, *deck),
            Effect::Shuffle(deck) => self.shuffle(*deck),
            Effect::Each {
                count,
                it,
                body,
                are_squares,
            } => self.each(self.context.registers[*count], *it, *body, *are_squares),
            Effect::Nothing => Ok(()),
        }
    }

    /// The members are those at the start. One that has died since is passed over.
    #[inline(never)]
    fn each(&mut self, count: i32, it: Register, body: Label, are_squares: bool) -> Step {
        let end = self.context.scratch.slots.len();
        let members = end - count as usize..end;
        for index in members.clone() {
            let member = self.context.scratch.slots[index];
            if (are_squares || self.world().roster[member].alive) && !self.is_cut_short() {
                self.context.registers[it] = member as i32;
                self.context.spend(0)?;
                self.run_body(body)?;
            }
        }
        self.context.scratch.slots.truncate(members.start);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn run_body(&mut self, body: Label) -> Step {
        self.run(body)?;
        self.reader().meet_others(Site::Member(body))
    }

    #[inline(always)]
    fn set_counter(&mut self, change: &CounterChange) -> Step {
        let (context, counter) = (
            &mut self.context,
            &mut self.board.world.counters[change.counter],
        );
        let wanted = context.combine(*counter, change.operator, context.registers[change.value])?;
        let to = change.range.clamp(wanted);
        let from = std::mem::replace(counter, to);
        self.note_change(change.affects_endings & (to != from));
        if to != from {
            self.report(|reader| Event::Changed {
                who: None,
                name: &reader.rules().counters[change.counter].name,
                from,
                to,
            });
        }
        Ok(())
    }

    #[inline(never)]
    fn pay(&mut self, amount: &Amount) -> Step {
        let exactly = self.reader().evaluate_exactly(amount)?;
        self.context.chance.note_reward(exactly);
        let amount = decimal(exactly);
        self.board.world.reward += self.world().discounted(amount, self.discount);
        self.report(|_| Event::Paid { amount });
        Ok(())
    }

    #[inline(always)]
    fn say(&mut self, message: &[Phrase]) -> Step {
        if self.reader().has_observer() {
            let text = &self.reader().text(message);
            self.reader().tell(Event::Said { text });
        }
        Ok(())
    }

    #[inline(never)]
    fn change(&mut self, place: &Place, terrain: TerrainId) -> Step {
        if let Place::Point(start, point) = *place {
            let spot = self.reader().find(start, point)?;
            if spot.is_somewhere() {
                self.change_square(spot, terrain);
            }
            return Ok(());
        }
        let squares = self.reader().list_squares(place, NOBODY)?;
        squares
            .iter()
            .for_each(|&spot| self.change_square(spot, terrain));
        self.context.scratch.spare_squares.push(squares);
        Ok(())
    }

    /// A square with a creature on it never becomes one that blocks.
    #[inline]
    fn change_square(&mut self, spot: Spot, terrain: TerrainId) {
        let map = &self.rules.map;
        let would_entomb = map.blocks(terrain) && self.board.cells[spot].has(Cell::CREATURES);
        if self.world().ground.terrain[spot] == terrain || would_entomb {
            return;
        }
        self.board.lay((map, &self.program.masks), spot, terrain);
        self.note_change(self.program.endings_read.terrain);
        self.report(|reader| Event::TerrainChanged {
            at: map.layout.square(spot),
            into: &reader.rules().map.terrains[usize::from(terrain)].id,
        });
    }
}
