//! Changes the reinforcements of a game that has begun.

use std::sync::Arc;

use super::{Record, Replay, Setup};
use crate::game::{Order, OrderError};

impl Record {
    /// The same game with these orders in place of its own. It keeps the steps before the first
    /// turn that the change bears on, and so goes on as if it had had the orders from the start.
    ///
    /// ```
    /// use gridquest::{Order, QuestFile, Recording, Setup, Square};
    ///
    /// let mut alone = Recording::new(Setup::new(QuestFile::bundled("dragons-hollow")?, 1))?;
    /// while alone.game().turn() < 10 {
    ///     alone.advance(&mut ())?;
    /// }
    /// let helped = alone.record().with_orders(&[Order::new(4, Square::new(0, 8))])?;
    /// assert_eq!(Recording::resume(helped).game().turn(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_orders(&self, orders: &[Order]) -> Result<Self, OrderError> {
        let scenario = self.scenario.clone().with_orders(orders)?;
        // An order's luck goes by its place in the plan, so all after the first change count too.
        let (old, new) = (self.scenario.orders(), scenario.orders());
        let same = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
        let changed = old[same..].iter().chain(&new[same..]);
        let first_turn = changed.map(|order| order.turn).min().unwrap_or(u32::MAX);
        let kept = self.cut_to(self.steps.partition_point(|step| step.turn < first_turn));
        let setup = Setup {
            orders: new,
            ..kept.setup
        };
        Ok(Self {
            setup,
            scenario,
            ..kept
        })
    }

    /// Its first `steps` steps, or fewer if a replay goes astray before then.
    fn cut_to(&self, steps: usize) -> Self {
        let mut cut = self.clone();
        if steps < self.steps() {
            let mut replay = Replay::new(self.clone());
            replay.go_to(steps, &mut ()).ok();
            let reached = Some(&replay).filter(|replay| replay.position() <= steps);
            cut.steps.truncate(reached.map_or(0, Replay::position));
            cut.state = reached.and_then(|replay| replay.game().snapshot().map(Arc::new));
        }
        cut
    }
}
