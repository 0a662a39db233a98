//! The ways to advance a game: by one act, to the next pause, by one choice, or to its end.

use super::chance::Keyed;
use super::event::Observer;
use super::fast::Fast;
use super::lookahead::Chooser;
use super::rules::{Choice, Engine, Halt, Pace, Step};
use super::state::Phase;

impl<O: Observer> Engine<'_, Keyed, O> {
    /// Lets `chooser` play on to the end, with short cuts if there are any.
    #[inline(always)]
    pub(super) fn play_to_the_end(
        &mut self,
        chooser: &mut impl Chooser,
        fast: Option<&mut Fast<'_>>,
    ) {
        match fast {
            Some(fast) if !self.context.observer.is_listening() => {
                fast.begin_game();
                self.proceed(&mut ToTheEndFast { chooser, fast });
            }
            _ => self.proceed(&mut ToTheEnd { chooser }),
        }
    }
}

fn go_on_if(condition: bool) -> Step {
    if condition { Ok(()) } else { Err(Halt) }
}

/// Lets one thing through at most, and holds back whatever comes after it.
#[derive(Clone, Copy)]
pub(super) enum Only {
    Act,
    Choice(Choice),
    Nothing,
}

impl<C, O> Pace<C, O> for Only {
    fn act(&mut self) -> Step {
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
    fn begin_turn(&mut self) -> Step {
        go_on_if(std::mem::take(&mut self.may_begin_turn))
    }
}

/// Lets a chooser play to the end.
struct ToTheEnd<'c, T> {
    chooser: &'c mut T,
}

impl<O: Observer, T: Chooser> Pace<Keyed, O> for ToTheEnd<'_, T> {
    const PLAYS_OUT: bool = true;

    #[inline(always)]
    fn choose(&mut self, engine: &mut Engine<'_, Keyed, O>) -> Option<Choice> {
        engine.consult(self.chooser)
    }
}

/// The same with short cuts. It is a type of its own, so that quests with none do not ask for them.
struct ToTheEndFast<'c, 'f, T> {
    chooser: &'c mut T,
    fast: &'c mut Fast<'f>,
}

impl<O: Observer, T: Chooser> Pace<Keyed, O> for ToTheEndFast<'_, '_, T> {
    const PLAYS_OUT: bool = true;
    const TAKES_TURNS: bool = true;

    #[inline(always)]
    fn choose(&mut self, engine: &mut Engine<'_, Keyed, O>) -> Option<Choice> {
        engine.consult(self.chooser)
    }

    #[inline(always)]
    fn take_turns(&mut self, engine: &mut Engine<'_, Keyed, O>, place: usize) -> Step<usize> {
        self.fast.take_turns(engine, place)
    }

    #[inline(always)]
    fn take_act(&mut self, engine: &mut Engine<'_, Keyed, O>, phase: Phase, index: usize) -> bool {
        self.fast.take_act(engine, phase, index)
    }
}
