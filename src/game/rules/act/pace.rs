//! What the loop of turns asks of whoever drives it.

use super::engine::Engine;
use crate::game::rules::choice::Choice;
use crate::game::rules::context::Step;
use crate::game::state::Phase;

/// Says how far a game goes at one time. It is asked just before each thing that it may hold back.
///
/// One that holds back no act may also do some itself, by a short cut to the very same result.
pub(crate) trait Pace<C, O> {
    /// Whether it plays many turns at a time, and so earns a loop that takes each from its start.
    const PLAYS_OUT: bool = false;
    /// Whether it has a [`Self::take_turns`] of its own.
    const TAKES_TURNS: bool = false;

    #[inline(always)]
    fn act(&mut self) -> Step {
        Ok(())
    }

    #[inline(always)]
    fn begin_turn(&mut self) -> Step {
        Ok(())
    }

    /// The choice that is awaited. Without one the game halts.
    fn choose(&mut self, _engine: &mut Engine<'_, C, O>) -> Option<Choice> {
        None
    }

    /// Takes the turns of any creatures from this place in the order on, and returns the next place.
    #[inline(always)]
    fn take_turns(&mut self, _engine: &mut Engine<'_, C, O>, place: usize) -> Step<usize> {
        Ok(place)
    }

    /// Does the entrance or the rule at this place in a phase, or returns false.
    #[inline(always)]
    fn take_act(&mut self, _engine: &mut Engine<'_, C, O>, _: Phase, _index: usize) -> bool {
        false
    }
}
