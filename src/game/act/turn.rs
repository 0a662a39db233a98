//! The order of a game: which act comes next, and when it ends.

use std::ops::ControlFlow::{self, Break, Continue};

use super::Engine;
use crate::game::Ending;
use crate::game::chance::{Chance, Key};
use crate::game::event::{Event, Observer};
use crate::game::program::{Check, Reaction};
use crate::game::read::Choice;
use crate::game::roster::Creature;
use crate::game::world::{Phase, Watch};
use crate::quest::model::{NOBODY, Slot};

/// `Break` when the game must stop where it is: it is over, or its [`Pace`] says so.
type Onward = ControlFlow<()>;

/// Says how far a game goes at one time. It is asked just before each thing that it may hold back.
pub(in crate::game) trait Pace<C, O> {
    /// Whether it never holds back an act in the middle of a turn.
    const RUNS_THROUGH: bool = true;

    #[inline(always)]
    fn act(&mut self) -> Onward {
        Continue(())
    }

    fn begin_turn(&mut self) -> Onward {
        Continue(())
    }

    /// The choice that is awaited. Only a fault gives `None`.
    fn choose(&mut self, _engine: &mut Engine<'_, C, O>) -> ControlFlow<(), Option<Choice>> {
        Break(())
    }
}

/// Each phase picks up at `world.index`, so a game can stop and go on between any two acts.
impl<C: Chance, O: Observer> Engine<'_, C, O> {
    /// Plays on until `pace` holds the game back, or it is over.
    #[inline]
    pub(in crate::game) fn proceed(&mut self, pace: &mut impl Pace<C, O>) {
        if self.world.phase == Phase::Over {
            return;
        }
        if !self.context.halted && self.set_up(pace).is_continue() {
            while self.turn(pace).is_continue() {}
        }
        if self.context.halted {
            self.end_game();
        }
    }

    #[inline(always)]
    fn set_up(&mut self, pace: &mut impl Pace<C, O>) -> Onward {
        if self.world.phase == Phase::Counters {
            pace.act()?;
            self.set_counters();
            self.unless_halted()?;
            self.world.go_to(Phase::Cast);
        }
        if self.world.phase == Phase::Cast {
            while let Some(entrance) = self.rules.cast.get(self.world.index) {
                pace.act()?;
                self.enter_cast(entrance);
                self.world.index += 1;
                self.unless_halted()?;
            }
            self.world.go_to(Phase::StartRules);
        }
        if self.world.phase == Phase::StartRules {
            self.timed_rules(&self.program.reactions.start, pace)?;
            // Endings are first checked now, when the opening board is complete.
            self.world.endings.note(true);
            self.check_endings()?;
            self.close_turn()?;
        }
        Continue(())
    }

    #[inline(always)]
    fn turn(&mut self, pace: &mut impl Pace<C, O>) -> Onward {
        if self.world.phase == Phase::Dawn {
            pace.begin_turn()?;
            pace.act()?;
            self.dawn();
            self.check_endings()?;
            self.world.go_to(Phase::TurnRules);
        }
        if self.world.phase == Phase::TurnRules {
            self.timed_rules(&self.program.reactions.turn, pace)?;
            if let Some(stat) = self.rules.order_by {
                self.world.roster.sort_by_stat(stat);
            }
            self.world.acting = self.world.roster.order.len();
            self.world.go_to(Phase::Creatures);
        }
        if self.world.phase != Phase::Dusk {
            self.creatures(pace)?;
            self.world.go_to(Phase::Dusk);
        }
        self.timed_rules(&self.program.reactions.turn_end, pace)?;
        self.close_turn()
    }

    #[inline(always)]
    fn timed_rules(&mut self, rules: &[Reaction], pace: &mut impl Pace<C, O>) -> Onward {
        while let Some(rule) = rules.get(self.world.index) {
            pace.act()?;
            self.on_time(rule);
            self.world.index += 1;
            if self.world.turn > 0 {
                self.check_endings()?;
            }
            self.unless_halted()?;
        }
        Continue(())
    }

    #[inline(always)]
    fn creatures<P: Pace<C, O>>(&mut self, pace: &mut P) -> Onward {
        let may_stride = P::RUNS_THROUGH && self.program.has_striders;
        let mut is_choosing = self.world.phase == Phase::Choice;
        loop {
            if is_choosing {
                self.world.phase = Phase::Choice;
                if let Some(choice) = pace.choose(self)? {
                    self.perform(choice);
                }
                self.pass();
                self.check_endings()?;
            }
            loop {
                if may_stride {
                    self.stride_on();
                }
                if self.world.index >= self.world.acting {
                    return Continue(());
                }
                is_choosing = self.take_turn(pace)?;
                if is_choosing {
                    break;
                }
                self.world.index += 1;
            }
        }
    }

    /// Runs the `turn` of the creature that is next, and tells whether it then has a choice.
    #[inline(always)]
    fn take_turn(&mut self, pace: &mut impl Pace<C, O>) -> ControlFlow<(), bool> {
        let slot = self.world.roster.order[self.world.index];
        let Creature {
            kind, key, alive, ..
        } = self.world.roster[slot];
        if !alive {
            return Continue(false);
        }
        pace.act()?;
        self.draw_as(key);
        self.context.frame.begin(slot, NOBODY);
        self.context.frame.mortal = slot;
        self.run_script(&self.program.turns[kind]);
        self.check_endings()?;
        Continue(self.rules.controls.kinds.has(kind) && self.can_choose(slot)?)
    }

    #[inline(always)]
    fn can_choose(&mut self, slot: Slot) -> ControlFlow<(), bool> {
        self.world.chooser = slot;
        let can = self.world.roster[slot].alive && self.reader().has_offers();
        self.unless_halted()?;
        Continue(can)
    }

    #[inline(always)]
    fn perform(&mut self, choice: Choice) {
        let (slot, index) = (self.world.chooser, choice.action());
        if self.is_watched() {
            let action = &self.reader().choice_name(choice);
            let who = self.world.identity(self.rules, slot);
            self.context.observer.observe(Event::Chose { who, action });
        }
        self.draw_as(self.world.roster[slot].key.acting());
        self.reader().aim(choice);
        self.context.frame.mortal = slot;
        self.run_script(&self.program.actions[index].1);
        self.world.last_choice = self.world.turn;
    }

    /// Goes on from a choice to the next creature.
    #[inline(always)]
    fn pass(&mut self) {
        self.world.phase = Phase::Creatures;
        self.world.index += 1;
    }

    /// Runs a cheat while a choice is awaited. The choice still is, if it still can be made.
    pub(in crate::game) fn cheat(&mut self, index: usize) {
        self.draw_as(Key::CHEATS.child(self.world.roster.all_born()));
        self.context.frame.begin(NOBODY, NOBODY);
        self.run_script(&self.program.cheats[index]);
        if self.check_endings().is_continue()
            && self.can_choose(self.world.chooser) == Continue(false)
        {
            self.pass();
        }
    }

    /// A guess at whether chance has a part in the next act.
    pub(in crate::game) fn next_act_may_branch(&self) -> bool {
        let (world, reactions) = (&self.world, &self.program.reactions);
        let flow = match world.phase {
            Phase::Dawn => return world.turn < self.last_arrival,
            Phase::StartRules => &reactions.start[world.index].flow,
            Phase::TurnRules => &reactions.turn[world.index].flow,
            Phase::Dusk => &reactions.turn_end[world.index].flow,
            Phase::Creatures => {
                &self.program.turns[world.roster[world.roster.order[world.index]].kind]
            }
            _ => return true,
        };
        !flow.seems_certain()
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

    #[inline(always)]
    fn dawn(&mut self) {
        self.world.turn += 1;
        let turn = self.world.turn;
        self.context.chance.begin_turn(turn);
        let scratch = &mut self.context.scratch;
        scratch.effort += std::mem::take(&mut scratch.work) + self.world.acting as u64;
        self.world.endings.note(self.rules.endings_read.turn);
        self.report(|_| Event::TurnBegan { turn });
        if turn <= self.last_arrival {
            self.bring_reinforcements();
        }
    }

    #[inline(never)]
    fn bring_reinforcements(&mut self) {
        for index in 0..self.arrivals.len() {
            if self.arrivals[index].turn == self.world.turn {
                self.reinforce(index, self.arrivals[index]);
            }
        }
    }

    /// Ends a turn, or the setting up, which counts as turn 0.
    #[inline(always)]
    fn close_turn(&mut self) -> Onward {
        self.world.roster.close_gaps();
        self.world.go_to(Phase::Dawn);
        if self
            .scenario
            .is_out_of_turns(self.world.turn, self.world.last_choice)
        {
            self.end(self.rules.endings.len());
            return Break(());
        }
        Continue(())
    }

    #[inline(always)]
    fn unless_halted(&self) -> Onward {
        if self.context.halted {
            Break(())
        } else {
            Continue(())
        }
    }

    #[inline(always)]
    fn check_endings(&mut self) -> Onward {
        if self.world.endings.are_stale {
            self.find_ending();
        }
        self.unless_halted()
    }

    #[inline(never)]
    fn find_ending(&mut self) {
        let mut read_squares = false;
        for (index, condition) in self.program.endings.iter().enumerate() {
            let note = |check: &Check| read_squares |= check.may_read_squares();
            if self.context.halted {
                return;
            } else if self.reader().holds(condition, note) {
                self.end(index);
            }
            self.context.blame(&condition.source);
        }
        self.world.endings = Watch::checked(read_squares);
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
