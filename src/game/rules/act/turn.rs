//! The order of a game: which act comes next, and where it stops.

use std::mem::take;

use super::engine::Engine;
use super::pace::Pace;
use crate::game::chance::{Chance, Key};
use crate::game::event::{Event, Observer};
use crate::game::fault::Cause;
use crate::game::rules::choice::Choice;
use crate::game::rules::code::Label;
use crate::game::rules::context::{Halt, Step};
use crate::game::rules::program::Action;
use crate::game::state::{Phase, World};
use crate::quest::limits;
use crate::quest::model::{NOBODY, Slot};

/// A game can pause and go on between any two acts. The world is told its place only when it pauses.
impl<C: Chance, O: Observer> Engine<'_, C, O> {
    /// Plays on until `pace` holds the game back, or it is over.
    #[inline]
    pub fn proceed<P: Pace<C, O>>(&mut self, pace: &mut P) {
        if self.world().phase != Phase::Over {
            _ = self.play_on(pace);
            self.settle();
        }
    }

    #[inline(always)]
    fn play_on<P: Pace<C, O>>(&mut self, pace: &mut P) -> Step {
        self.set_up(pace)?;
        while !P::PLAYS_OUT || self.world().phase != Phase::TurnStart {
            self.resume_turn(pace)?;
        }
        self.play_out(pace)
    }

    #[inline(never)]
    fn play_out(&mut self, pace: &mut impl Pace<C, O>) -> Step {
        loop {
            self.turn((Phase::TurnStart, 0), pace)?;
        }
    }

    #[inline(never)]
    fn resume_turn(&mut self, pace: &mut impl Pace<C, O>) -> Step {
        self.turn((self.world().phase, self.world().index), pace)?;
        self.board.world.go_to(Phase::TurnStart);
        Ok(())
    }

    /// Pauses the game at this place if its pace has said so.
    #[inline(always)]
    pub(super) fn pause_at(&mut self, phase: Phase, index: usize, pace: Step) -> Step {
        pace.inspect_err(|_| (self.board.world.phase, self.board.world.index) = (phase, index))
    }

    /// Plays a turn from this place in it.
    #[inline(always)]
    fn turn(&mut self, (phase, mut index): (Phase, usize), pace: &mut impl Pace<C, O>) -> Step {
        if phase == Phase::TurnStart {
            self.pause_at(Phase::TurnStart, 0, pace.begin_turn())?;
            self.pause_at(Phase::TurnStart, 0, pace.act())?;
            self.start_turn()?;
        }
        if phase <= Phase::TurnRules {
            self.timed_rules(Phase::TurnRules, take(&mut index), pace)?;
            if let Some(stat) = self.rules.order_by {
                self.put_in_order(stat);
            }
            self.board.world.acting = self.world().roster.order.len();
        }
        if phase == Phase::Choice {
            self.choose(index, pace)?;
            index += 1;
        }
        if phase <= Phase::Choice {
            self.creatures(take(&mut index), pace)?;
        }
        self.timed_rules(Phase::TurnEnd, index, pace)?;
        self.close_turn()
    }

    #[inline(always)]
    fn start_turn(&mut self) -> Step {
        self.board.world.turn += 1;
        let turn = self.world().turn;
        self.context.chance.begin_turn(turn);
        self.context.scratch.work.begin_turn();
        self.context.spend(0)?;
        self.report(|_| Event::TurnBegan { turn });
        if turn > self.last_busy_start {
            return Ok(());
        }
        self.bring_reinforcements()?;
        self.note_change(self.program.endings_read.turn);
        self.check_endings()
    }

    #[inline(never)]
    fn bring_reinforcements(&mut self) -> Step {
        for index in 0..self.arrivals.len() {
            if self.arrivals[index].turn == self.world().turn {
                self.reinforce(index, self.arrivals[index])?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn timed_rules(
        &mut self,
        phase: Phase,
        first: usize,
        pace: &mut impl Pace<C, O>,
    ) -> Step {
        for (index, rule) in (first..).zip(&self.program.timed_rules(phase)[first..]) {
            self.pause_at(phase, index, pace.act())?;
            if !pace.take_act(self, phase, index) {
                self.on_time(rule)?;
            }
            if phase != Phase::StartRules {
                self.check_endings()?;
            }
        }
        Ok(())
    }

    /// Lets the creatures act, from this place in the order on.
    #[inline(always)]
    fn creatures<P: Pace<C, O>>(&mut self, mut index: usize, pace: &mut P) -> Step {
        loop {
            index = pace.take_turns(self, index)?;
            if index >= self.world().acting {
                return Ok(());
            }
            match P::TAKES_TURNS {
                true => self.act_apart(index, pace)?,
                false => self.act(index, pace)?,
            }
            index += 1;
        }
    }

    /// Out of line, so as to leave the registers to a pace that takes most turns itself.
    #[inline(never)]
    fn act_apart(&mut self, index: usize, pace: &mut impl Pace<C, O>) -> Step {
        self.act(index, pace)
    }

    /// Lets the creature at this place take its turn, and then any action that it has.
    #[inline(always)]
    fn act(&mut self, index: usize, pace: &mut impl Pace<C, O>) -> Step {
        if self.take_turn(index, pace)? {
            self.choose(index, pace)?;
        }
        Ok(())
    }

    /// Runs the `turn` of the creature at this place, and tells whether it then has a choice.
    #[inline(always)]
    fn take_turn(&mut self, index: usize, pace: &mut impl Pace<C, O>) -> Step<bool> {
        let slot = self.world().roster.order[index];
        let creature = self.world().roster[slot];
        if !creature.alive {
            return Ok(false);
        }
        self.pause_at(Phase::Creatures, index, pace.act())?;
        self.begin_turn_of(&creature);
        let kind = &self.program.kinds[creature.kind];
        self.context.begin_script(slot, NOBODY);
        self.context.mortal = slot;
        self.run_script(&kind.turn)?;
        self.check_endings()?;
        if !kind.is_steered {
            return Ok(false);
        }
        self.board.world.actions_taken = 0;
        self.can_choose(slot)
    }

    #[inline(always)]
    fn can_choose(&mut self, slot: Slot) -> Step<bool> {
        self.board.world.chooser = slot;
        Ok(self.world().roster[slot].alive && self.reader().has_offers()?)
    }

    /// Lets the player choose for the creature at this place, and does what is chosen, until its
    /// turn is over.
    #[inline(always)]
    fn choose(&mut self, index: usize, pace: &mut impl Pace<C, O>) -> Step {
        // Whoever chooses may look at the world.
        (self.board.world.phase, self.board.world.index) = (Phase::Choice, index);
        loop {
            let choice = pace.choose(self).ok_or(Halt)?;
            self.context.unless_broken_off()?;
            self.take_action(choice)?;
            self.check_endings()?;
            let action = &self.program.actions[choice.action()];
            if action.ends_turn == Label::YES || !self.chooses_again(choice, action)? {
                return Ok(());
            }
        }
    }

    #[inline(never)]
    fn chooses_again(&mut self, choice: Choice, action: &Action) -> Step<bool> {
        let slot = self.world().chooser;
        self.reader().aim(choice);
        if !self.world().roster[slot].alive
            || self.reader().holds(action.ends_turn)?
            || !self.can_choose(slot)?
        {
            return Ok(false);
        }
        self.board.world.actions_taken += 1;
        if self.world().actions_taken >= limits::ACTIONS {
            self.context.fail(Cause::TooManyActions);
            return Err(self.context.blame(&action.script.source));
        }
        Ok(true)
    }

    #[inline(always)]
    fn take_action(&mut self, choice: Choice) -> Step {
        let slot = self.world().chooser;
        if self.reader().has_observer() {
            let action = &self.reader().choice_name(choice);
            let who = self.board.world.identity(self.rules, slot);
            self.reader().tell(Event::Chose { who, action });
        }
        self.begin_act((self.world()).action_key(self.world().roster[slot].key.acting()));
        self.reader().aim(choice);
        self.context.mortal = slot;
        self.board.world.last_choice = self.world().turn;
        self.run_script(&self.program.actions[choice.action()].script)
    }

    /// Runs a cheat while a choice is awaited. The choice still is, if it still can be made.
    /// So many `earlier` cheats have rolled under its key.
    pub fn cheat(&mut self, index: usize, earlier: u64) -> Step {
        let key = Key::CHEATS.child(self.world().roster.all_born());
        self.begin_act(key);
        if earlier > 0 {
            self.open_stream(key.again(earlier));
        }
        self.context.begin_script(NOBODY, NOBODY);
        self.run_script(&self.program.cheats[index])?;
        self.check_endings()?;
        if !self.can_choose(self.world().chooser)? {
            let world = &mut self.board.world;
            (world.phase, world.index) = (Phase::Creatures, world.index + 1);
        }
        Ok(())
    }

    /// Whether chance may have a part in the next act.
    pub fn next_act_may_draw(&self) -> bool {
        let World {
            phase,
            index,
            turn,
            roster,
            ..
        } = self.world();
        match *phase {
            Phase::TurnStart | Phase::TurnRules if self.draws_order() => true,
            Phase::TurnStart => self.arrivals.iter().any(|next| next.turn > *turn),
            Phase::StartRules | Phase::TurnRules | Phase::TurnEnd => {
                self.program.timed_rules(*phase)[*index].script.may_draw
            }
            Phase::Creatures => {
                self.program.kinds[roster[roster.order[*index]].kind]
                    .turn
                    .may_draw
            }
            Phase::Counters | Phase::Cast | Phase::Choice | Phase::Over => true,
        }
    }

    /// Ends a turn, or the setting up, which counts as turn 0.
    #[inline(always)]
    pub(super) fn close_turn(&mut self) -> Step {
        if self.world().roster.has_gaps() {
            self.board.close_gaps();
        }
        let World {
            turn, last_choice, ..
        } = *self.world();
        if turn >= self.fewest_turns && turn >= self.limit.last_turn(last_choice) {
            return Err(self.end(self.rules.endings.len()));
        }
        Ok(())
    }
}
