//! The ways to advance a game: by one act, to the next pause, by one choice, or to its end.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::Observer;
use super::act::{Engine, Pace};
use super::chance::{Chance, Keyed};
use super::read::{Choice, Reader};

/// Chooses for the player, from what a rule could see.
pub(crate) trait Chooser {
    /// `luck` is the player's own. Some action is on offer, so only a fault gives `None`.
    fn choose<C: Chance, O: Observer>(
        &mut self,
        view: &mut Reader<'_, C, O>,
        luck: &mut Keyed,
    ) -> Option<Choice>;
}

impl<O: Observer> Engine<'_, Keyed, O> {
    /// The choice is worth nothing if the game has halted.
    #[inline(always)]
    pub(super) fn consult(&mut self, chooser: &mut impl Chooser) -> Option<Choice> {
        let mut luck = self.context.chance;
        let key = self.world.roster[self.world.chooser].key.choosing();
        luck.begin_act(key);
        self.context.observer.note_stream(self.world.turn, key.0);
        chooser.choose(&mut self.reader(), &mut luck)
    }
}

fn go_on_if(condition: bool) -> ControlFlow<()> {
    if condition { Continue(()) } else { Break(()) }
}

/// Lets one thing through at most, and holds back whatever comes after it.
#[derive(Clone, Copy)]
pub(super) enum Only {
    Act,
    Choice(Choice),
    Nothing,
}

impl<C, O> Pace<C, O> for Only {
    const RUNS_THROUGH: bool = false;

    fn act(&mut self) -> ControlFlow<()> {
        go_on_if(matches!(std::mem::replace(self, Self::Nothing), Self::Act))
    }

    fn choose(&mut self, _: &mut Engine<'_, C, O>) -> Option<Choice> {
        match std::mem::replace(self, Self::Nothing) {
            Self::Choice(choice) => Some(choice),
            _ => None,
        }
    }
}

/// Stops at a choice, and between turns unless that is where it starts.
pub(super) struct UntilPause {
    pub may_begin_turn: bool,
}

impl<C, O> Pace<C, O> for UntilPause {
    fn begin_turn(&mut self) -> ControlFlow<()> {
        go_on_if(std::mem::take(&mut self.may_begin_turn))
    }
}

/// Lets a chooser play to the end, unless `stop` is set between turns.
pub(super) struct ToTheEnd<'c, T> {
    pub chooser: &'c mut T,
    pub stop: &'c AtomicBool,
}

impl<O: Observer, T: Chooser> Pace<Keyed, O> for ToTheEnd<'_, T> {
    const PLAYS_OUT: bool = true;

    #[inline(always)]
    fn begin_turn(&mut self) -> ControlFlow<()> {
        go_on_if(!self.stop.load(Relaxed))
    }

    #[inline(always)]
    fn choose(&mut self, engine: &mut Engine<'_, Keyed, O>) -> Option<Choice> {
        engine.consult(self.chooser)
    }
}
