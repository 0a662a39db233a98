//! The one door through which chance enters a game.

mod enumerated;
mod keyed;
mod merging;
mod pick;
mod pools;

use crate::quest::model::{Fraction, Pool};

pub(crate) use enumerated::Enumerator;
pub(crate) use keyed::{Draws, Key, Keyed, Preview};
pub(crate) use merging::{Rounded, Scope};

/// Makes every random choice of a game: each a finite pick with whole-number weights.
///
/// The provided methods define the distributions. An implementation may replace one only by a
/// cheaper way to the same distribution.
pub(crate) trait Chance {
    /// The draws that follow belong to this turn.
    fn begin_turn(&mut self, _turn: u32) {}

    /// The draws that follow belong to this creature or rule.
    fn begin_act(&mut self, _actor: Key) {}

    /// One of `0..count`, evenly. `count` is at least 1.
    fn below(&mut self, count: u64) -> u64;

    /// True `top` times in `bottom`.
    #[inline]
    fn happens(&mut self, top: u64, bottom: u64) -> bool {
        self.below(bottom) < top
    }

    /// An index of `weights`, each as likely as its weight. Their total is at least 1.
    fn weighted(&mut self, weights: &[u64]) -> usize {
        let (pick, mut total) = (self.below(weights.iter().sum()), 0);
        let reaches = |&weight: &u64| {
            total += weight;
            total > pick
        };
        weights.iter().position(reaches).unwrap_or_default()
    }

    /// The total of `count` dice.
    #[inline]
    fn dice(&mut self, count: u32, sides: u32) -> u32 {
        (0..count)
            .map(|_| self.below(sides.into()) as u32 + 1)
            .sum()
    }

    /// How many of `count` dice show one of the `good` among their `sides`.
    fn successes(&mut self, count: u32, good: u32, sides: u32) -> u32 {
        let succeeds = |_: &u32| self.happens(good.into(), sides.into());
        (0..count).filter(succeeds).count() as u32
    }

    /// The total of the kept ones of `count` dice, whose sides count from 1.
    fn pool(&mut self, count: u32, pool: Pool) -> u64 {
        pools::total_kept(count, pool, || pools::roll(self, pool))
    }

    /// What `accept` makes of one of the indexes below `count`, evenly among those that it takes.
    /// If it has to look at them all, it adds that to `work`.
    fn among<T>(
        &mut self,
        count: usize,
        accept: impl Fn(usize) -> Option<T>,
        work: &mut u64,
    ) -> Option<T> {
        count_and_pick(self, count, accept, work)
    }

    // Only enumerated chance has a use for the rest, and they cost a sampled game nothing.

    #[inline(always)]
    fn note_reward(&mut self, _amount: Fraction) {}

    /// A script starts to run inside the one that is returned.
    #[inline(always)]
    fn begin_script(&mut self) -> Scope {
        Scope::default()
    }

    #[inline(always)]
    fn end_script(&mut self, _outer: Scope) {}

    /// Whether the branch is to be [set aside](Self::set_aside) at the place that it has reached.
    #[inline(always)]
    fn may_meet_others(&mut self) -> bool {
        false
    }

    /// `key` holds all that the running script can have changed. The act must be broken off.
    fn set_aside(&mut self, _key: Vec<i64>) {}
}

#[inline(never)]
fn count_and_pick<T>(
    chance: &mut (impl Chance + ?Sized),
    count: usize,
    accept: impl Fn(usize) -> Option<T>,
    work: &mut u64,
) -> Option<T> {
    *work += count as u64;
    let accepted = (0..count).filter_map(&accept).count();
    if accepted == 0 {
        return None;
    }
    let pick = chance.below(accepted as u64) as usize;
    (0..count).filter_map(accept).nth(pick)
}
