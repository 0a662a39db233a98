//! Sampled chance, in which a draw depends only on its place in a run.
//!
//! Each act reads a stream of its own from wyrand, Wang Yi's counter-based generator. The counter
//! starts from the seed, the run, the turn and the actor, mixed by SplitMix64 (Steele, Lea and
//! Flood, 2014). Users quote seeds, so none of this may change.

use super::{Chance, count_and_pick};

const GOLDEN_GAMMA: u64 = 0x9E37_79B9_7F4A_7C15;

const WYRAND_STEP: u64 = 0x2D35_8DCC_AA6C_78A5;

/// How often `among` draws blindly before it looks at every index.
const ATTEMPTS: usize = 16;

/// Wyrand's output function, which takes one multiplication.
#[inline(always)]
fn wyrand(counter: u64) -> u64 {
    let product = u128::from(counter) * u128::from(counter ^ 0x8BB8_4B93_962E_ACC9);
    (product >> 64) as u64 ^ product as u64
}

/// The draw after `counter`, as a fraction of `count`: its whole part, and the rest. By Lemire's
/// method the whole part is free of bias if the rest is at least `count`.
#[inline(always)]
fn scale(counter: u64, count: u64) -> (u64, u64) {
    let scaled = u128::from(wyrand(counter.wrapping_add(WYRAND_STEP))) * u128::from(count);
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
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Key(pub(in crate::game) u64);

impl Key {
    pub const COUNTERS: Self = Self(0).child(0);
    pub const CAST: Self = Self(0).child(1);
    pub const RULES: Self = Self(0).child(2);
    pub const ORDERS: Self = Self(0).child(3);
    pub const CHEATS: Self = Self(0).child(4);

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
pub(crate) struct Foresight(Key);

impl Foresight {
    /// What `below(count)` will give `actor`, unless it may draw again. A `count` of 0 gives none.
    #[inline(always)]
    pub fn first_pick(self, actor: Key, count: u64) -> Option<u32> {
        let (pick, rest) = scale(self.0.0.wrapping_add(actor.0), count);
        (rest > count).then_some(pick as u32)
    }
}

/// The chance of one run of one seed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Keyed {
    run: Key,
    turn: Key,
    counter: u64,
}

impl Keyed {
    pub fn new(seed: u64, run: u64) -> Self {
        let run = Key(0).child(seed).child(run);
        Self {
            run,
            turn: run.in_turn(0),
            counter: 0,
        }
    }

    #[inline]
    fn next(&mut self) -> u64 {
        self.skip();
        wyrand(self.counter)
    }

    /// A stream that sets out from here. Branch 0 is this one.
    #[inline(always)]
    fn branch(self, index: usize) -> Self {
        let counter = self
            .counter
            .wrapping_add(GOLDEN_GAMMA.wrapping_mul(index as u64));
        Self { counter, ..self }
    }

    /// The pick, and the counter after it. It takes a copy, so that a stream can live in registers.
    #[cold]
    fn redraw_if_biased(mut self, mut scaled: u128, count: u64) -> (u64, u64) {
        let biased_below = count.wrapping_neg() % count;
        while (scaled as u64) < biased_below {
            scaled = u128::from(self.next()) * u128::from(count);
        }
        ((scaled >> 64) as u64, self.counter)
    }
}

impl Chance for Keyed {
    #[inline]
    fn begin_turn(&mut self, turn: u32) {
        self.turn = self.run.in_turn(turn);
    }

    #[inline]
    fn begin_act(&mut self, actor: Key) {
        self.counter = self.turn.0.wrapping_add(actor.0);
    }

    /// Lemire's unbiased method (2019). It is monotone in the draw, so a chance that came up at
    /// one setting also comes up at any higher one.
    #[inline(always)]
    fn below(&mut self, count: u64) -> u64 {
        let scaled = u128::from(self.next()) * u128::from(count);
        if (scaled as u64) < count {
            let pick;
            (pick, self.counter) = self.redraw_if_biased(scaled, count);
            return pick;
        }
        (scaled >> 64) as u64
    }

    #[inline(always)]
    fn foresight(&self) -> Option<Foresight> {
        Some(Foresight(self.turn))
    }

    #[inline(always)]
    fn skip(&mut self) {
        self.counter = self.counter.wrapping_add(WYRAND_STEP);
    }

    #[inline(always)]
    fn peek(&self, attempt: usize, count: u64) -> Option<u64> {
        let (pick, rest) = scale(self.branch(attempt).counter, count);
        (rest >= count && attempt < ATTEMPTS).then_some(pick)
    }

    /// A few blind attempts nearly always succeed, and spare a look at every index. However many
    /// it takes, it uses one place in the stream, so later draws keep theirs.
    #[inline(always)]
    fn among(
        &mut self,
        count: usize,
        mut accept: impl FnMut(usize) -> bool,
        work: &mut u64,
    ) -> Option<usize> {
        let start = *self;
        self.skip();
        if count == 1 {
            return Some(0).filter(|&only| accept(only));
        }
        let attempts = (0..).map_while(|attempt| start.peek(attempt, count as u64));
        let found = attempts
            .map(|index| index as usize)
            .find(|&index| index < count && accept(index));
        found.or_else(|| count_and_pick(&mut start.branch(ATTEMPTS), count, accept, work))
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
    fn draws_are_wyrand() {
        // The values are those of an independent implementation, in the fastrand crate.
        let mut stream = Keyed::new(0, 0);
        stream.counter = 42;
        assert_eq!(
            [(); 3].map(|()| stream.next()),
            [
                14587678697106979209,
                9105053682160394182,
                14839644324764355487
            ]
        );
    }

    #[test]
    fn peeking_tells_the_draw_without_making_it() {
        let (mut stream, actor) = (Keyed::new(3, 4), Key::CAST);
        let first = stream.foresight().unwrap().first_pick(actor, 1000);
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
            counts[stream.among(60, |index| index % 20 == 0, &mut 0).unwrap() / 20] += 1;
        }
        assert!(
            counts.iter().all(|n| (9_600..10_400).contains(n)),
            "{counts:?}"
        );
        assert_eq!(stream.among(60, |_| false, &mut 0), None);
    }
}
