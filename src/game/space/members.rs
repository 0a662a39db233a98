//! The living of each kind, as bits over their places in the order.

use crate::game::state::{Creature, Roster};
use crate::quest::model::KindSet;

const WORD: usize = u64::BITS as usize;

/// Finds the members of some kinds in a crowd, in order, without a look at anyone else.
#[derive(Clone, Debug)]
pub(super) struct Members {
    /// For each stretch of 64 places, a word for each kind.
    words: Vec<u64>,
    kinds: usize,
}

impl Members {
    pub fn new(kinds: usize) -> Self {
        Self {
            words: Vec::new(),
            kinds,
        }
    }

    #[inline]
    pub fn insert(&mut self, creature: &Creature) {
        let (stretch, bit) = self.locate(creature);
        if self.words.len() <= stretch {
            self.words.resize(stretch + self.kinds, 0);
        }
        self.words[stretch + usize::from(creature.kind)] |= bit;
    }

    pub fn remove(&mut self, creature: &Creature) {
        let (stretch, bit) = self.locate(creature);
        self.words[stretch + usize::from(creature.kind)] &= !bit;
    }

    /// Where the words of its stretch start, and its bit in them.
    #[inline]
    fn locate(&self, creature: &Creature) -> (usize, u64) {
        let place = usize::from(creature.place);
        (place / WORD * self.kinds, 1 << (place % WORD))
    }

    /// Starts again, from an order that has changed.
    pub fn refill(&mut self, roster: &Roster) {
        self.words.clear();
        let living = roster.all().iter().filter(|creature| creature.alive);
        living.for_each(|creature| self.insert(creature));
    }

    /// The first place from this one on that has a member of `kinds`.
    #[inline(never)]
    pub fn next_place(&self, kinds: KindSet, from: usize) -> Option<usize> {
        let stretches = (self.words.chunks_exact(self.kinds).enumerate()).skip(from / WORD);
        let mut passed = from % WORD;
        for (stretch, words) in stretches {
            let bits = kinds
                .iter()
                .fold(0, |bits, kind| bits | words[usize::from(kind)]);
            let bits = bits & u64::MAX << std::mem::take(&mut passed);
            if bits != 0 {
                return Some(stretch * WORD + bits.trailing_zeros() as usize);
            }
        }
        None
    }
}
