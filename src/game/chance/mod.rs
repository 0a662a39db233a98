//! The one door through which chance enters a game.

mod enumerated;
mod keyed;

pub(crate) use enumerated::Enumerator;
pub(crate) use keyed::{Draws, Foresight, Key, Keyed};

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

    /// A way to know the first draws of this turn's acts, if they can be known.
    #[inline]
    fn foresight(&self) -> Option<Foresight> {
        None
    }

    /// The index that `among(count, ..)` would try at this attempt, from 0, if that is known now.
    /// The first is also what `below(count)` would give. A `count` of 0 is no draw, and gives 0.
    #[inline]
    fn peek(&self, _attempt: usize, _count: u64) -> Option<u64> {
        None
    }

    /// Uses up the draw that was peeked at.
    fn skip(&mut self) {}

    /// True `top` times in `bottom`.
    #[inline]
    fn happens(&mut self, top: u64, bottom: u64) -> bool {
        self.below(bottom) < top
    }

    /// The total of `count` dice.
    #[inline]
    fn dice(&mut self, count: u32, sides: u32) -> u32 {
        (0..count)
            .map(|_| self.below(sides.into()) as u32 + 1)
            .sum()
    }

    /// One of the indexes below `count` that `accept` passes, evenly.
    /// If it has to look at them all, it adds that to `work`.
    fn among(
        &mut self,
        count: usize,
        accept: impl FnMut(usize) -> bool,
        work: &mut u64,
    ) -> Option<usize> {
        count_and_pick(self, count, accept, work)
    }
}

#[inline(never)]
fn count_and_pick(
    chance: &mut (impl Chance + ?Sized),
    count: usize,
    mut accept: impl FnMut(usize) -> bool,
    work: &mut u64,
) -> Option<usize> {
    *work += count as u64;
    let accepted = (0..count).filter(|&index| accept(index)).count();
    if accepted == 0 {
        return None;
    }
    let pick = chance.below(accepted as u64) as usize;
    (0..count).filter(|&index| accept(index)).nth(pick)
}

/// Stands in where the loader has made sure that nothing is rolled.
pub(crate) struct NoChance;

impl Chance for NoChance {
    fn below(&mut self, _: u64) -> u64 {
        debug_assert!(false, "looking at a game must not roll dice");
        0
    }
}
