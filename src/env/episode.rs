//! One game of a batch, and what each step of it comes to.

use crate::game::{Choice, Fault, Scenario, Stepper};
use crate::player::{Pilot, Player};
use crate::quest::Side;

/// What came of one action in one game. See [`Batch::step`](super::Batch::step) for an example.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// What the quest has paid since the last step, or 1 for a win in a quest that pays nothing. It
    /// is the first side's, unless the batch steps only the second, which is paid the opposite.
    pub reward: f64,
    /// Whether the game has reached one of the quest's endings.
    pub terminated: bool,
    /// Whether the turn limit, or a fault, has ended it instead.
    pub truncated: bool,
    /// Whether the action was not on offer, so that the first that was has been taken.
    pub replaced: bool,
}

/// The side that is left to a built-in player, and a pair in which that has this side.
pub(super) type Rival = (Side, Player);

/// One game, and what has been told of it.
pub(super) struct Episode<'a> {
    pub game: Stepper<'a>,
    is_told_of_end: bool,
}

impl<'a> Episode<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        Self {
            game: Stepper::new(scenario),
            is_told_of_end: false,
        }
    }

    pub fn forget_end(&mut self) {
        self.is_told_of_end = false;
    }

    #[inline(always)]
    pub fn report(&mut self, scenario: &Scenario, pays: bool, replaced: bool) -> Step {
        let mut step = Step {
            replaced,
            ..Step::default()
        };
        if pays {
            step.reward = self.game.collect_reward();
        }
        if !self.game.is_choosing() {
            let (rules, world) = (scenario.rules(), self.game.world());
            step.terminated = world
                .ending
                .is_some_and(|ending| ending < rules.endings.len());
            step.truncated = !step.terminated;
            if !std::mem::replace(&mut self.is_told_of_end, true) {
                // With all else collected, this is what a win pays.
                step.reward += world.total_reward(rules, scenario.discount());
            }
        }
        step
    }
}

/// Makes a choice, and plays on to the next that is not a rival's.
#[inline(always)]
pub(super) fn play(
    game: &mut Stepper<'_>,
    choice: Option<Choice>,
    rival: Option<&Rival>,
) -> Result<(), Fault> {
    game.take(choice)?;
    rival.map_or(Ok(()), |rival| answer(game, rival))
}

#[inline(never)]
pub(super) fn answer(game: &mut Stepper<'_>, (side, player): &Rival) -> Result<(), Fault> {
    let mut pilot = Pilot::new(player);
    while game.side() == Some(*side) {
        let choice = game.consult(&mut pilot)?;
        game.take(choice)?;
    }
    Ok(())
}
