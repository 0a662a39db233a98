//! Sampled chance, in which a draw depends only on its place in a run.
//!
//! Each turn of a run has a key, and so has each actor. Both are well mixed beforehand, so an act's
//! first draw need only be their product (multiply-shift hashing; Dietzfelbinger and others, 1997).
//! Its later draws follow by a linear congruential step. The low bits of both are poor, and a pick
//! reads the high ones. Users quote seeds, so none of this may change.

use super::{Chance, count_and_pick};

const GOLDEN_GAMMA: u64 = 0x9E37_79B9_7F4A_7C15;

/// From Steele and Vigna's tables of spectrally good multipliers (2021).
const MULTIPLIER: u64 = 0xD134_2543_DE82_EF95;

/// How often `among` draws blindly before it looks at every index.
const ATTEMPTS: usize = 16;

/// What starts a stream for each of those attempts, and for the look. The first changes nothing.
const BRANCHES: [u64; ATTEMPTS + 1] = {
    let (mut factors, mut index) = ([1; ATTEMPTS + 1], 1);
    while index <= ATTEMPTS {
        factors[index] = Key::BRANCHES.child(index as u64).0 | 1;
        index += 1;
    }
    factors
};

/// The output function of Wang Yi's wyrand, which mixes a counter with one multiplication.
#[inline(always)]
fn wyrand(counter: u64) -> u64 {
    let product = u128::from(counter) * u128::from(counter ^ 0x8BB8_4B93_962E_ACC9);
    (product >> 64) as u64 ^ product as u64
}

/// A draw as a fraction of `count`: its whole part, and the rest. By Lemire's method the whole part
/// is free of bias if the rest is at least `count`.
#[inline(always)]
fn scale(draw: u64, count: u64) -> (u64, u64) {
    let scaled = u128::from(draw) * u128::from(count);
    ((scaled >> 64) as u64, scaled as u64)
}

/// SplitMix64's output function: a bijection that mixes every bit into every other.
#[inline]
const fn mix(mut z: u64) -> u64 {
    z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ (z >> 31)
}

/// Names whoever draws. It never depends on who else is in the game, so plans share their luck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Key(pub(in crate::game) u64);

impl Key {
    pub const COUNTERS: Self = Self(0).child(0);
    pub const CAST: Self = Self(0).child(1);
    pub const RULES: Self = Self(0).child(2);
    pub const ORDERS: Self = Self(0).child(3);
    pub const CHEATS: Self = Self(0).child(4);
    const BRANCHES: Self = Self(0).child(5);
    const REPEATS: Self = Self(0).child(6);
    pub const TIES: Self = Self(0).child(7);

    /// The key of something numbered within what this key names.
    #[inline]
    pub const fn child(self, index: u64) -> Self {
        let step = GOLDEN_GAMMA.wrapping_mul(index.wrapping_add(1));
        Self(mix(self.0.wrapping_add(step)))
    }

    /// Like [`Key::child`], but cheaper: the key of this run's or this actor's part in a turn.
    #[inline(always)]
    pub fn in_turn(self, turn: u32) -> Self {
        Self(wyrand(
            self.0.wrapping_add(GOLDEN_GAMMA.wrapping_mul(turn.into())),
        ))
    }

    /// The key of what two keys name together.
    #[inline]
    pub const fn with(self, other: Self) -> Self {
        self.child(other.0)
    }

    /// The key that stands in for this one when that is in use, for the `nth` time from 1.
    pub const fn again(self, nth: u64) -> Self {
        Self::REPEATS.with(self).child(nth)
    }

    /// The key under which a creature's chosen action draws.
    #[inline]
    pub const fn acting(self) -> Self {
        Self(self.0 ^ 0xA076_1D64_78BD_642F)
    }

    /// The key under which the player who steers a creature draws.
    #[inline]
    pub const fn choosing(self) -> Self {
        Self(self.0 ^ 0xE703_7ED1_A0B4_28DB)
    }
}

/// Knows the first draw of each act of one turn.
#[derive(Clone, Copy)]
pub(crate) struct Preview(Key);

impl Preview {
    pub const MOST: u64 = 255;

    #[inline(always)]
    pub fn draws(self, actor: Key) -> Draws {
        Draws::new(self.0, actor)
    }

    /// What `below(count)` will give `actor`, unless it may draw again. A `count` of 0 gives none,
    /// and it is at most [`Self::MOST`], which is quicker to compare with.
    #[inline(always)]
    pub fn first_pick(self, actor: Key, count: u64) -> Option<u32> {
        let (pick, rest) = scale(self.draws(actor).0, count);
        (rest >= Self::MOST).then_some(pick as u32)
    }
}

/// The draws that one act has left. It holds the next.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Draws(u64);

impl Draws {
    #[inline(always)]
    fn new(turn: Key, actor: Key) -> Self {
        Self(turn.0.wrapping_mul(actor.0))
    }

    #[inline(always)]
    fn next(&mut self) -> u64 {
        let draw = self.0;
        self.0 = draw.wrapping_mul(MULTIPLIER).wrapping_add(1);
        draw
    }

    /// A stream that sets out from here. Branch 0 is this one.
    #[inline(always)]
    fn branch(self, index: usize) -> Self {
        Self(self.0.wrapping_mul(BRANCHES[index]))
    }

    /// Lemire's unbiased method (2019). It is monotone in the draw, so a chance that came up at
    /// one setting also comes up at any higher one.
    #[inline(always)]
    pub fn below(&mut self, count: u64) -> u64 {
        let start = *self;
        self.below_at_once(count).unwrap_or_else(|| {
            let pick;
            (pick, *self) = start.redraw_if_biased(count);
            pick
        })
    }

    /// The same, unless it may draw again.
    #[inline(always)]
    fn below_at_once(&mut self, count: u64) -> Option<u64> {
        let (pick, rest) = scale(self.next(), count);
        (rest >= count).then_some(pick)
    }

    /// What it gives in any case, and the draws that are left. They are a copy, so that a stream
    /// can live in registers.
    #[cold]
    fn redraw_if_biased(mut self, count: u64) -> (u64, Self) {
        let biased_below = count.wrapping_neg() % count;
        loop {
            let (pick, rest) = scale(self.next(), count);
            if rest >= biased_below {
                return (pick, self);
            }
        }
    }

    /// The one of `options` that [`Chance::among`] tries first.
    #[inline(always)]
    pub fn first_attempt<'a, T>(&mut self, options: &'a [T]) -> Option<&'a T> {
        options.get(self.below_at_once(options.len() as u64)? as usize)
    }
}

/// The chance of one run of one seed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Keyed {
    run: Key,
    turn: Key,
    draws: Draws,
}

impl Keyed {
    pub fn new(seed: u64, run: u64) -> Self {
        let run = Key(0).child(seed).child(run);
        Self {
            run,
            turn: run.in_turn(0),
            draws: Draws(run.0),
        }
    }

    /// The first draws of this turn's acts.
    #[inline(always)]
    pub fn preview(&self) -> Preview {
        Preview(self.turn)
    }

    /// Uses up a draw that is known already.
    #[inline(always)]
    pub fn skip(&mut self) {
        self.draws.next();
    }

    /// What `among` gives from this place in the stream, if its first attempt fails.
    #[inline(never)]
    fn among_again<T>(
        self,
        count: usize,
        accept: impl Fn(usize) -> Option<T>,
        work: &mut u64,
    ) -> Option<T> {
        if count <= 1 {
            return (0..count).find_map(accept);
        }
        let mut attempts = (0..)
            .map_while(|attempt| self.peek(attempt, count as u64))
            .skip(1);
        let found = attempts.find_map(|index| accept(index as usize));
        found.or_else(|| {
            let draws = self.draws.branch(ATTEMPTS);
            count_and_pick(&mut Self { draws, ..self }, count, accept, work)
        })
    }

    /// The index that `among(count, ..)` would try at this attempt, from 0, if that is known now.
    /// The first is also what `below(count)` would give.
    #[inline(always)]
    fn peek(&self, attempt: usize, count: u64) -> Option<u64> {
        (attempt < ATTEMPTS).then(|| self.draws.branch(attempt).below_at_once(count))?
    }
}

impl Chance for Keyed {
    #[inline]
    fn begin_turn(&mut self, turn: u32) {
        self.turn = self.run.in_turn(turn);
    }

    #[inline]
    fn begin_act(&mut self, actor: Key) {
        self.draws = Draws::new(self.turn, actor);
    }

    #[inline(always)]
    fn below(&mut self, count: u64) -> u64 {
        self.draws.below(count)
    }

    /// A few blind attempts nearly always succeed, and spare a look at every index. However many
    /// it takes, it uses one place in the stream, so later draws keep theirs.
    #[inline(always)]
    fn among<T>(
        &mut self,
        count: usize,
        accept: impl Fn(usize) -> Option<T>,
        work: &mut u64,
    ) -> Option<T> {
        let start = *self;
        self.skip();
        let first = start.peek(0, count as u64);
        if let Some(found) = first
            .filter(|_| count > 0)
            .and_then(|index| accept(index as usize))
        {
            return Some(found);
        }
        start.among_again(count, accept, work)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_splitmix64() {
        let published = [
            6457827717110365317,
            3203168211198807973,
            9817491932198370423,
        ];
        assert_eq!(
            [0, 1, 2].map(|index| Key(1_234_567).child(index).0),
            published
        );
    }

    #[test]
    fn keys_in_a_turn_are_wyrand() {
        // The values are those of an independent implementation, in the fastrand crate.
        let counter = |steps: u64| 42_u64.wrapping_add(steps.wrapping_mul(0x2D35_8DCC_AA6C_78A5));
        let published = [
            14587678697106979209,
            9105053682160394182,
            14839644324764355487,
        ];
        assert_eq!([1, 2, 3].map(|steps| wyrand(counter(steps))), published);
    }

    #[test]
    fn draws_are_a_product_and_then_congruential() {
        // Worked out with whole numbers of any size, modulo 2^64.
        let mut draws = Draws::new(Key(0x0123_4567_89AB_CDEF), Key(0xFEDC_BA98_7654_3211));
        assert_eq!(
            [(); 3].map(|()| draws.next()),
            [2547381487788710623, 166191885333435596, 5542072430927843005]
        );
    }

    /// Pearson's statistic for three picks among 6, from each of many turns. Its mean is 215 if
    /// they are independent, and it passes 300 about once in 10,000 times.
    fn clumping(mut three_picks: impl FnMut(&mut Keyed) -> [u64; 3]) -> f64 {
        const EACH: u32 = 200;
        let mut counts = [0_u32; 216];
        for index in 0..216 * EACH {
            let mut stream = Keyed::new(7, (index / 30).into());
            stream.begin_turn(index % 30);
            let [a, b, c] = three_picks(&mut stream);
            counts[(36 * a + 6 * b + c) as usize] += 1;
        }
        let excess = counts.map(|count| f64::from(count.abs_diff(EACH).pow(2)));
        excess.iter().sum::<f64>() / f64::from(EACH)
    }

    #[test]
    fn draws_are_independent_across_actors_acts_and_attempts() {
        let me = Key::CAST.child(0);
        let first_of = |actors: [Key; 3]| {
            clumping(|stream| {
                actors.map(|actor| {
                    stream.begin_act(actor);
                    stream.below(6)
                })
            })
        };
        let statistics = [
            first_of([0, 1, 2].map(|index| Key::CAST.child(index))),
            first_of([1, 2, 3].map(|turn| me.in_turn(turn))),
            first_of([me, me.acting(), me.choosing()]),
            clumping(|stream| {
                stream.begin_act(me);
                [(); 3].map(|()| stream.below(6))
            }),
            clumping(|stream| {
                stream.begin_act(me);
                [0, 1, 2].map(|attempt| stream.peek(attempt, 6).unwrap())
            }),
        ];
        assert!(statistics.iter().all(|&s| s < 300.0), "{statistics:?}");
    }

    #[test]
    fn peeking_tells_the_draw_without_making_it() {
        let (mut stream, actor) = (Keyed::new(3, 4), Key::CAST);
        let first = stream.preview().first_pick(actor, 1000);
        stream.begin_act(actor);
        assert_eq!(first.map(u64::from), Some(stream.below(1000)));
        assert_eq!(stream.peek(0, 1000), Some(stream.below(1000)));
    }

    #[test]
    fn a_range_near_the_word_size_is_not_biased() {
        // Without redrawing, multiples of 3 would get half of the draws, not a third.
        let mut stream = Keyed::new(1, 0);
        let draws = (0..30_000).map(|_| stream.below(3 << 62));
        let multiples = draws.filter(|draw| draw % 3 == 0).count();
        assert!((9_600..10_400).contains(&multiples), "{multiples}");
    }

    #[test]
    fn among_is_even_when_few_are_accepted() {
        let mut stream = Keyed::new(2, 0);
        let mut counts = [0; 3];
        for _ in 0..30_000 {
            counts[stream
                .among(60, |index| (index % 20 == 0).then_some(index), &mut 0)
                .unwrap()
                / 20] += 1;
        }
        assert!(
            counts.iter().all(|n| (9_600..10_400).contains(n)),
            "{counts:?}"
        );
        assert_eq!(stream.among(60, |_| None::<()>, &mut 0), None);
    }
}
