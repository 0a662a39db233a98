//! The order of a game: which act comes next, and when it ends.

use super::Engine;
use crate::game::Ending;
use crate::game::chance::{Chance, Key};
use crate::game::event::{Event, Observer};
use crate::game::read::Choice;
use crate::game::scenario::Scenario;
use crate::game::world::Phase;
use crate::quest::model::NOBODY;

impl<C: Chance, O: Observer> Engine<'_, C, O> {
    /// Does the next act. There is none while a choice is awaited, or once the game is over.
    #[inline]
    pub fn act(&mut self) {
        let (triggers, index) = (&self.rules.triggers, self.world.index);
        match self.world.phase {
            Phase::Counters => self.set_counters(),
            Phase::Cast => self.enter_cast(&self.rules.cast[index]),
            Phase::StartRules => self.on_time(&triggers.start[index]),
            Phase::Dawn => self.dawn(),
            Phase::TurnRules => self.on_time(&triggers.turn[index]),
            Phase::Creatures => {
                if self.creature_turn() {
                    self.world.phase = Phase::Choice;
                    return;
                }
            }
            Phase::Dusk => self.on_time(&triggers.turn_end[index]),
            Phase::Choice | Phase::Over => return,
        }
        self.finish_act();
    }

    /// Acts until a choice is awaited, a turn is over, or the game is.
    #[inline]
    pub fn advance(&mut self) {
        loop {
            self.act();
            if matches!(self.world.phase, Phase::Dawn | Phase::Choice | Phase::Over) {
                return;
            }
        }
    }

    /// Takes an action that is on offer.
    #[inline]
    pub fn perform(&mut self, choice: Choice) {
        let slot = self.world.current();
        if self.is_watched() {
            let action = &self.reader().choice_name(choice);
            let who = self.world.identity(self.rules, slot);
            self.context.observer.observe(Event::Chose { who, action });
        }
        self.draw_as(self.world.roster[slot].key.acting());
        self.reader().aim(choice);
        self.context.frame.mortal = slot;
        self.run_script(&self.rules.controls.actions[choice.variant.action].script);
        self.world.last_choice_turn = self.world.turn;
        self.pass();
    }

    /// Goes on from a choice without taking any action.
    #[inline]
    pub fn pass(&mut self) {
        self.world.phase = Phase::Creatures;
        self.finish_act();
    }

    /// Runs a cheat while a choice is awaited. The choice still is, if it still can be made.
    pub fn cheat(&mut self, index: usize) {
        self.draw_as(Key::CHEATS.child(self.world.roster.all_born()));
        self.context.frame.begin(NOBODY, NOBODY);
        self.run_script(&self.rules.controls.cheats[index].script);
        if !self.can_choose() {
            self.pass();
        }
    }

    fn set_counters(&mut self) {
        self.draw_as(Key::COUNTERS);
        self.context.frame.begin(NOBODY, NOBODY);
        for (index, counter) in self.rules.counters.iter().enumerate() {
            let start = self.number(&counter.variable.start);
            self.world.counters[index] = counter.variable.range.clamp(start);
            self.context.blame(&counter.source);
        }
    }

    #[inline]
    fn dawn(&mut self) {
        self.world.turn += 1;
        let turn = self.world.turn;
        self.context.chance.begin_turn(turn);
        self.context.scratch.work = 0;
        self.world.endings_are_stale |= self.rules.endings_read.turn;
        self.report(|_| Event::TurnBegan { turn });
        for (index, arrival) in self.scenario.arrivals.iter().enumerate() {
            if arrival.turn == turn {
                self.reinforce(index, *arrival);
            }
        }
    }

    /// Runs the turn of the next creature, and says whether the player must now choose for it.
    #[inline]
    fn creature_turn(&mut self) -> bool {
        let slot = self.world.current();
        let (kind, key) = (self.world.roster[slot].kind, self.world.roster[slot].key);
        self.draw_as(key);
        self.context.frame.begin(slot, NOBODY);
        self.context.frame.mortal = slot;
        self.run_script(&self.rules.kind(kind).turn);
        self.rules.controls.kinds.has(kind) && self.can_choose()
    }

    #[inline]
    fn can_choose(&mut self) -> bool {
        self.check_endings();
        if self.context.halted || !self.world.roster[self.world.current()].alive {
            return false;
        }
        self.reader().has_offers() && !self.context.halted
    }

    #[inline(always)]
    fn finish_act(&mut self) {
        if self.world.turn > 0 {
            self.check_endings();
        }
        self.world.index += 1;
        if !self.context.halted {
            self.find_next_act();
        }
        if self.context.halted {
            self.end_game();
        }
    }

    /// Moves on past whatever has nothing left to do.
    #[inline(always)]
    fn find_next_act(&mut self) {
        let triggers = &self.rules.triggers;
        loop {
            let world = &mut *self.world;
            let (acts, next) = match world.phase {
                Phase::Counters => (1, Phase::Cast),
                Phase::Cast => (self.rules.cast.len(), Phase::StartRules),
                Phase::StartRules => (triggers.start.len(), Phase::Dawn),
                Phase::Dawn => (1, Phase::TurnRules),
                Phase::TurnRules => (triggers.turn.len(), Phase::Creatures),
                Phase::Creatures => {
                    while world.index < world.acting && !world.roster[world.current()].alive {
                        world.index += 1;
                    }
                    (world.acting, Phase::Dusk)
                }
                Phase::Dusk => (triggers.turn_end.len(), Phase::Dawn),
                Phase::Choice | Phase::Over => return,
            };
            if world.index < acts {
                return;
            }
            world.go_to(next);
            match next {
                Phase::Dawn => return self.close_turn(),
                Phase::Creatures => self.call_the_roll(),
                _ => {}
            }
        }
    }

    #[inline]
    fn call_the_roll(&mut self) {
        if let Some(stat) = self.rules.order_by {
            self.world.roster.sort_by_stat(stat);
        }
        self.world.acting = self.world.roster.order.len();
    }

    /// Ends a turn, or the setting up, which counts as turn 0.
    #[inline]
    fn close_turn(&mut self) {
        const LAST_TURN: u32 = i32::MAX as u32;
        self.world.roster.close_gaps();
        if self.world.turn == 0 {
            self.world.endings_are_stale = true;
            self.check_endings();
        }
        let idle_limit = self.world.last_choice_turn + Scenario::DEFAULT_MAX_TURNS;
        let limit = self.scenario.max_turns.unwrap_or(idle_limit).min(LAST_TURN);
        if self.world.turn >= limit && !self.context.halted {
            self.world.ending = Some(self.rules.endings.len());
            self.context.halted = true;
        }
    }

    #[inline(always)]
    fn check_endings(&mut self) {
        if self.world.endings_are_stale && !self.context.halted {
            self.find_ending();
        }
    }

    fn find_ending(&mut self) {
        self.world.endings_are_stale = false;
        for (index, ending) in self.rules.endings.iter().enumerate() {
            let holds = self.test(&ending.when);
            if holds || self.context.halted {
                self.context.blame(&ending.source);
                self.world.ending = Some(index);
                self.context.halted = true;
                return;
            }
        }
    }

    #[inline(never)]
    fn end_game(&mut self) {
        self.world.go_to(Phase::Over);
        if self.context.trouble.is_some() {
            self.world.ending = None;
        }
        if let Some(index) = self.world.ending {
            self.report(|reader| Event::Ended {
                ending: Ending::new(reader.rules, index),
            });
        }
    }
}
