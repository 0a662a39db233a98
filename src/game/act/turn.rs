//! The order of a game: which act comes next, and where it stops.

use std::mem::take;
use std::ops::ControlFlow::{self, Break, Continue};

use super::Engine;
use crate::game::chance::{Chance, Key};
use crate::game::event::{Event, Observer};
use crate::game::read::Choice;
use crate::game::roster::Creature;
use crate::game::world::{Phase, World};
use crate::quest::model::{NOBODY, Slot};

/// `Break` when the game must stop where it is: it is over, or its [`Pace`] says so.
pub(super) type Onward = ControlFlow<()>;

/// Says how far a game goes at one time. It is asked just before each thing that it may hold back.
pub(in crate::game) trait Pace<C, O> {
    /// Whether it never holds back an act in the middle of a turn.
    const RUNS_THROUGH: bool = true;
    /// Whether it plays many turns at a time, and so earns a loop that takes each from its start.
    const PLAYS_OUT: bool = false;

    #[inline(always)]
    fn act(&mut self) -> Onward {
        Continue(())
    }

    fn begin_turn(&mut self) -> Onward {
        Continue(())
    }

    /// The choice that is awaited. Without one the game stops.
    fn choose(&mut self, _engine: &mut Engine<'_, C, O>) -> Option<Choice> {
        None
    }
}

/// A game can stop and go on between any two acts. The world is told its place only when it stops.
impl<C: Chance, O: Observer> Engine<'_, C, O> {
    /// Plays on until `pace` holds the game back, or it is over.
    #[inline]
    pub(in crate::game) fn proceed<P: Pace<C, O>>(&mut self, pace: &mut P) {
        if self.world.phase == Phase::Over {
            return;
        }
        if !self.context.halted {
            _ = self.play_on(pace);
        }
        if self.context.halted {
            self.end_game();
        }
    }

    #[inline(always)]
    fn play_on<P: Pace<C, O>>(&mut self, pace: &mut P) -> Onward {
        self.set_up(pace)?;
        while !P::PLAYS_OUT || self.world.phase != Phase::Dawn {
            self.resume_turn(pace)?;
        }
        match self.may_parade {
            true => self.play_out::<true>(pace),
            false => self.play_out::<false>(pace),
        }
    }

    /// This is where the time goes, so it is built twice: round the parade, or round the scripts.
    #[inline(never)]
    fn play_out<const PARADES: bool>(&mut self, pace: &mut impl Pace<C, O>) -> Onward {
        loop {
            self.turn::<PARADES>((Phase::Dawn, 0), pace)?;
        }
    }

    /// Stops the game at this place if `onward` says so.
    #[inline(always)]
    pub(super) fn stop_at(&mut self, phase: Phase, index: usize, onward: Onward) -> Onward {
        if onward.is_break() {
            (self.world.phase, self.world.index) = (phase, index);
        }
        onward
    }

    #[inline(never)]
    fn resume_turn(&mut self, pace: &mut impl Pace<C, O>) -> Onward {
        self.turn::<false>((self.world.phase, self.world.index), pace)?;
        self.world.go_to(Phase::Dawn);
        Continue(())
    }

    /// Plays a turn from this place in it, which is its start if it `PARADES`.
    #[inline(always)]
    fn turn<const PARADES: bool>(
        &mut self,
        (phase, mut index): (Phase, usize),
        pace: &mut impl Pace<C, O>,
    ) -> Onward {
        if phase == Phase::Dawn {
            self.stop_at(Phase::Dawn, 0, pace.begin_turn())?;
            self.stop_at(Phase::Dawn, 0, pace.act())?;
            self.dawn()?;
        }
        if phase <= Phase::TurnRules {
            self.timed_rules(Phase::TurnRules, take(&mut index), pace)?;
            if let Some(stat) = self.rules.order_by {
                self.world.roster.sort_by_stat(stat);
            }
            self.world.acting = self.world.roster.order.len();
        }
        if PARADES {
            let place = self.parade(0)?;
            if place < self.world.acting {
                self.creatures_after_parade(place, pace)?;
            }
        } else if phase <= Phase::Choice {
            self.creatures(take(&mut index), phase == Phase::Choice, pace)?;
        }
        if !self.program.reactions.timed(Phase::Dusk).is_empty() {
            self.dusk(index, pace)?;
        }
        self.close_turn()
    }

    /// Out of line, as is all that would crowd the registers of [`Self::play_out`].
    #[inline(never)]
    fn dusk(&mut self, first: usize, pace: &mut impl Pace<C, O>) -> Onward {
        self.timed_rules(Phase::Dusk, first, pace)
    }

    #[inline(always)]
    pub(super) fn timed_rules(
        &mut self,
        phase: Phase,
        first: usize,
        pace: &mut impl Pace<C, O>,
    ) -> Onward {
        for (index, rule) in (first..).zip(&self.program.reactions.timed(phase)[first..]) {
            self.stop_at(phase, index, pace.act())?;
            if !self.on_time(rule) {
                continue;
            }
            if phase != Phase::StartRules {
                self.check_endings()?;
            }
            self.unless_halted()?;
        }
        Continue(())
    }

    #[cold]
    #[inline(never)]
    fn creatures_after_parade(&mut self, first: usize, pace: &mut impl Pace<C, O>) -> Onward {
        self.creatures(first, false, pace)
    }

    /// Lets the creatures act, from this place in the order on.
    #[inline(always)]
    fn creatures<P: Pace<C, O>>(
        &mut self,
        mut index: usize,
        mut is_choosing: bool,
        pace: &mut P,
    ) -> Onward {
        loop {
            if is_choosing {
                // Whoever chooses may look at the world.
                (self.world.phase, self.world.index) = (Phase::Choice, index);
                let Some(choice) = pace.choose(self) else {
                    return Break(());
                };
                self.unless_halted()?;
                self.perform(choice);
                self.check_endings()?;
                index += 1;
            }
            loop {
                if P::RUNS_THROUGH && self.may_parade {
                    index = self.parade(index)?;
                }
                if index >= self.world.acting {
                    return Continue(());
                }
                is_choosing = self.take_turn(index, pace)?;
                if is_choosing {
                    break;
                }
                index += 1;
            }
        }
    }

    /// Runs the `turn` of the creature at this place, and tells whether it then has a choice.
    #[inline(always)]
    fn take_turn(&mut self, index: usize, pace: &mut impl Pace<C, O>) -> ControlFlow<(), bool> {
        let slot = self.world.roster.order[index];
        let Creature {
            kind, key, alive, ..
        } = self.world.roster[slot];
        if !alive {
            return Continue(false);
        }
        self.stop_at(Phase::Creatures, index, pace.act())?;
        self.context.lineage = key;
        // Its stats have just been drawn from the stream that its turn would read.
        let has_just_rolled = self.rolled_arrivals.contains(&(self.world.turn, key));
        self.open_stream(if has_just_rolled { key.again(1) } else { key });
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

    /// Runs a cheat while a choice is awaited. The choice still is, if it still can be made.
    /// So many `earlier` cheats have rolled under its key.
    pub(in crate::game) fn cheat(&mut self, index: usize, earlier: u64) {
        let key = Key::CHEATS.child(self.world.roster.all_born());
        self.context.lineage = key;
        self.open_stream(if earlier > 0 { key.again(earlier) } else { key });
        self.context.frame.begin(NOBODY, NOBODY);
        self.run_script(&self.program.cheats[index]);
        if self.check_endings().is_continue()
            && self.can_choose(self.world.chooser) == Continue(false)
        {
            (self.world.phase, self.world.index) = (Phase::Creatures, self.world.index + 1);
        }
    }

    /// A guess at whether chance has a part in the next act.
    pub(in crate::game) fn next_act_may_branch(&self) -> bool {
        let (world, reactions) = (&self.world, &self.program.reactions);
        let flow = match world.phase {
            Phase::Dawn => return self.arrivals.iter().any(|next| next.turn > world.turn),
            Phase::StartRules | Phase::TurnRules | Phase::Dusk => {
                &reactions.timed(world.phase)[world.index].flow
            }
            Phase::Creatures => {
                &self.program.turns[world.roster[world.roster.order[world.index]].kind]
            }
            _ => return true,
        };
        !flow.seems_certain()
    }

    #[inline(always)]
    fn dawn(&mut self) -> Onward {
        self.world.turn += 1;
        let turn = self.world.turn;
        self.context.chance.begin_turn(turn);
        let scratch = &mut self.context.scratch;
        scratch.effort += take(&mut scratch.work) + self.world.acting as u64;
        self.report(|_| Event::TurnBegan { turn });
        if turn > self.last_busy_dawn {
            return Continue(());
        }
        self.bring_reinforcements();
        self.world.endings.note(self.rules.endings_read.turn);
        self.check_endings()
    }

    #[cold]
    fn bring_reinforcements(&mut self) {
        for index in 0..self.arrivals.len() {
            if self.arrivals[index].turn == self.world.turn {
                self.reinforce(index, self.arrivals[index]);
            }
        }
    }

    /// Ends a turn, or the setting up, which counts as turn 0.
    #[inline(always)]
    pub(super) fn close_turn(&mut self) -> Onward {
        self.world.roster.close_gaps();
        let World {
            turn, last_choice, ..
        } = self.world;
        if turn >= self.fewest_turns && turn >= self.scenario.last_turn(last_choice) {
            self.end(self.rules.endings.len());
            return Break(());
        }
        Continue(())
    }
}
