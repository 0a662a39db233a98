//! Turns any objective into one sort of game: the player wants the highest total, and the opponent
//! the lowest.
//!
//! A chance is a total of 1 at the endings that count. A discount is a chance, at the start of each
//! turn, that the game ends there. To minimise is to turn every sign round.

use super::graph::{BEATEN, ENDINGS, Id, ONE, ZERO};
use super::sides::BySide;
use super::{SolveError, Solver};
use crate::game::{Explorer, Interval, Packer, Reply, Scenario, Successor, Transition};
use crate::odds::Progress;
use crate::quest::model::{Rules, Signs, Test, Usage};
use crate::quest::{Quantity, Side, Verdict};

/// How much worse than a draw a loss is, where two sides are to play for a win. Without it, an
/// opponent that has stopped the player from winning would not trouble to win itself.
const LOSS_PENALTY: f64 = 1.0 / (1 << 24) as f64;

/// What is being solved.
#[derive(Clone)]
pub(super) struct Goal {
    pub scenario: Scenario,
    pub packer: Packer,
    quantity: Quantity,
    reply: Reply,
    pub is_minimised: bool,
    /// The last turn that counts, unless there is none or the states themselves count the turns.
    pub deadline: Option<u32>,
    /// What each side secures from any state, however it plays.
    pub floors: BySide<f64>,
    /// Whether only endings pay, and each 1 at most.
    pub is_chance: bool,
    loss_penalty: f64,
}

impl Goal {
    /// With `guides_play`, a loss may count as a little worse than a draw.
    pub fn new(solver: &Solver, guides_play: bool) -> Result<Self, SolveError> {
        let (scenario, rules) = (&solver.scenario, solver.scenario.rules());
        let quantity = solver.objective.quantity(rules)?;
        let (is_minimised, reply) = (solver.objective.is_minimised(), solver.reply);
        let is_duel = scenario.quest().has_opponent() && reply == Reply::Best;
        let has_penalty = guides_play && is_duel && quantity == Quantity::Win;
        let loss_penalty = if has_penalty { LOSS_PENALTY } else { 0.0 };
        let last_turn = solver.within.filter(|_| needs_turn_limit(rules, quantity));
        let last_told_turn = match quantity {
            Quantity::Measure(index) if reads_turn(rules, index) => u32::MAX,
            // The first turn is not discounted, so it must not look like the others.
            Quantity::Reward if scenario.discount() < 1.0 => last_turn.unwrap_or(1),
            _ => last_turn.unwrap_or(0),
        };
        let [least, most] = range(rules, quantity);
        let mut floors = BySide::between(least - loss_penalty, most);
        if is_minimised {
            floors.0.reverse();
        }
        Ok(Self {
            scenario: (scenario.clone()).with_max_turns(last_turn.or(Some(u32::MAX))),
            packer: scenario.packer().telling_turns(last_told_turn),
            quantity,
            reply,
            is_minimised,
            deadline: solver.within.filter(|_| last_turn.is_none()),
            floors,
            is_chance: is_chance(rules, quantity),
            loss_penalty,
        })
    }

    pub fn explorer(&self, progress: &Progress) -> Explorer<'_> {
        let measure = match self.quantity {
            Quantity::Measure(index) => Some(index),
            _ => None,
        };
        let stop = progress.stop_flag();
        Explorer::new(&self.scenario, &self.packer, self.reply, measure, stop)
    }

    /// The side whose bound comes right by sweeps alone, if either's does.
    pub fn leader(&self) -> Side {
        match self.floors[Side::Player] >= self.floors[Side::Opponent] {
            true => Side::Player,
            false => Side::Opponent,
        }
    }

    /// Whether the objective itself is a chance, which a discounted win is not.
    pub fn is_probability(&self) -> bool {
        self.is_chance && (self.quantity != Quantity::Reward || self.scenario.discount() == 1.0)
    }

    /// The node of an ending.
    #[inline]
    pub fn ending(&self, index: usize) -> Id {
        let endings = &self.scenario.rules().endings;
        match (self.quantity, endings.get(index).map(|end| end.verdict)) {
            (Quantity::Outcome(wanted), _) if index == wanted => ONE,
            (Quantity::Win | Quantity::Reward, Some(Verdict::Win)) if self.is_chance => ONE,
            (_, Some(Verdict::Loss)) if self.loss_penalty > 0.0 => BEATEN,
            _ => ZERO,
        }
    }

    /// What the nodes of the endings are worth to the player.
    pub fn ending_values(&self) -> [f64; ENDINGS as usize] {
        let mut values = [0.0; ENDINGS as usize];
        (values[ONE as usize], values[BEATEN as usize]) = (1.0, -self.loss_penalty);
        values.map(|value| if self.is_minimised { -value } else { value })
    }

    /// The share of all that follows which still counts after `step`.
    #[inline]
    pub fn discount(&self, step: &Transition<'_>) -> f64 {
        match (self.quantity, step.new_turn) {
            (Quantity::Reward, Some(2..)) => self.scenario.discount(),
            _ => 1.0,
        }
    }

    /// What `step` pays the player before a turn begins on the way, and what it pays in all.
    pub fn pay(&self, step: &Transition<'_>) -> [Interval; 2] {
        let (nothing, begins_turn) = (Interval::default(), step.new_turn.is_some());
        let [early, late] = match (self.quantity, &step.successor) {
            (Quantity::Reward, _) => step.paid,
            (Quantity::Turns, _) => [nothing, Interval::exactly(begins_turn.into())],
            (_, &Successor::Ending(_, measure)) => [Interval::exactly(measure.into()), nothing],
            _ => [nothing; 2],
        };
        let both = [early, early + late.times(self.discount(step))];
        both.map(|pay| if self.is_minimised { -pay } else { pay })
    }

    /// What each side secures, if the objective itself is from `lower` to `upper`.
    pub fn secured(&self, lower: f64, upper: f64) -> BySide<f64> {
        match self.is_minimised {
            true => BySide::between(-upper, -lower),
            false => BySide::between(lower, upper),
        }
    }

    /// The lower and the upper bound on the objective itself, from what each side secures.
    pub fn figures(&self, mut secured: BySide<f64>) -> [f64; 2] {
        if self.is_minimised {
            secured.0.reverse();
        }
        let [lower, upper] = [secured[Side::Player], -secured[Side::Opponent]];
        let upper = (Interval::exactly(upper) + Interval::exactly(self.loss_penalty)).high;
        // They could cross only in a turn that nobody can end. Adding 0 turns -0 into 0.
        let figures = [lower + 0.0, upper.max(lower) + 0.0];
        figures.map(|end| {
            if self.is_chance {
                end.clamp(0.0, 1.0)
            } else {
                end
            }
        })
    }
}

fn is_chance(rules: &Rules, quantity: Quantity) -> bool {
    match quantity {
        Quantity::Win | Quantity::Outcome(_) => true,
        Quantity::Reward => !rules.writes.pays,
        Quantity::Turns | Quantity::Measure(_) => false,
    }
}

/// Backward induction needs turns without loops, and a game that pays nothing as it is cut off.
fn needs_turn_limit(rules: &Rules, quantity: Quantity) -> bool {
    let mut actions = rules.controls.actions.iter();
    actions.any(|action| action.ends_turn != Test::Const(true))
        || matches!(quantity, Quantity::Measure(_))
        || quantity == Quantity::Outcome(rules.endings.len())
}

fn reads_turn(rules: &Rules, measure: usize) -> bool {
    let value = &rules.measures[measure].value;
    Usage::of_number(rules, value).reads.turn
}

/// The least and the most that can still come from any state. A game that never ends adds 0.
fn range(rules: &Rules, quantity: Quantity) -> [f64; 2] {
    let signs = match quantity {
        Quantity::Turns => return [0.0, f64::INFINITY],
        Quantity::Reward if rules.writes.pays => rules.writes.reward_signs,
        Quantity::Measure(index) if !rules.measures[index].is_share => {
            Signs::of_number(rules, &rules.measures[index].value)
        }
        _ => return [0.0, 1.0],
    };
    let end = |is_open| if is_open { f64::INFINITY } else { 0.0 };
    [-end(signs.negative), end(signs.positive)]
}
