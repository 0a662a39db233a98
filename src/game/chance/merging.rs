//! Merges the branches of an act that meet again, so that a pool of dice costs only its totals.
//!
//! A branch that has had many ways to go is set aside at the next place where it may meet others,
//! under a key that holds all that its script has changed. Those with equal keys become one, with
//! the sum of their chances, and that one is later replayed and followed further.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use foldhash::HashMap;

use super::pick::Pick;

/// With fewer ways than this so far, merging would cost more than it saves.
const FEWEST_WAYS: u64 = 256;

/// One running of a script. Branches that share it have the same scripts waiting further out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scope {
    /// The picks that came before it.
    pub(super) picks: usize,
    /// The scripts that began before it.
    pub(super) scripts: u32,
}

/// A chance as a float, and how many times it has been rounded.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rounded {
    pub chance: f64,
    pub roundings: usize,
}

/// Where some branches met, and how one of them got there.
#[derive(Debug)]
pub(super) struct Meeting {
    pub trail: Vec<Pick>,
    pub reach: Rounded,
    /// Which of the places on its way it is, from 1.
    place: u32,
    scope: Scope,
}

/// The branches that are set aside, and where the one in hand has got to.
#[derive(Debug)]
pub(super) struct Merging {
    /// Where the branches in hand go on from.
    pub origin: Meeting,
    pub scope: Scope,
    pub scripts: u32,
    places: u32,
    pub is_set_aside: bool,
    /// The oldest goes on first, so that the others have had time to arrive.
    queue: VecDeque<Arc<[i64]>>,
    waiting: HashMap<Arc<[i64]>, Meeting>,
    /// About the memory of those that wait.
    pub bytes: usize,
}

impl Meeting {
    const START: Self = Self {
        trail: Vec::new(),
        reach: Rounded {
            chance: 1.0,
            roundings: 0,
        },
        place: 0,
        scope: Scope {
            picks: 0,
            scripts: 0,
        },
    };

    fn bytes(&self, key: &[i64]) -> usize {
        size_of::<Self>() + size_of_val(&self.trail[..]) + size_of_val(key)
    }
}

impl Default for Merging {
    fn default() -> Self {
        Self {
            origin: Meeting::START,
            scope: Scope::default(),
            scripts: 0,
            places: 0,
            is_set_aside: false,
            queue: VecDeque::new(),
            waiting: HashMap::default(),
            bytes: 0,
        }
    }
}

impl Merging {
    pub fn restart(&mut self) {
        self.origin = Meeting::START;
        self.begin_branch();
        if !self.queue.is_empty() {
            (self.queue, self.waiting, self.bytes) = Default::default();
        }
    }

    #[inline]
    pub fn begin_branch(&mut self) {
        (self.scope, self.scripts, self.places, self.is_set_aside) = Default::default();
    }

    /// Whether the branch with this `trail` so far is to be set aside at the place it has reached.
    #[inline]
    pub fn reach_a_place(&mut self, trail: &[Pick]) -> bool {
        self.places += 1;
        let (origin, in_scope) = (&self.origin, &trail[self.scope.picks..]);
        let ways = || (in_scope.iter()).fold(1_u64, |all, pick| all.saturating_mul(pick.options));
        in_scope.len() > 1
            && self.places > origin.place
            && (trail.len() > origin.trail.len() || self.scope != origin.scope)
            && ways() >= FEWEST_WAYS
    }

    pub fn set_aside(&mut self, mut key: Vec<i64>, trail: &[Pick], reach: Rounded) {
        self.is_set_aside = true;
        key.extend(trail[..self.scope.picks].iter().map(|p| p.chosen as i64));
        key.extend([self.scope.picks as i64, self.scope.scripts.into()]);
        match self.waiting.entry(key.into()) {
            Entry::Occupied(met) => {
                let all = &mut met.into_mut().reach;
                all.chance += reach.chance;
                all.roundings = all.roundings.max(reach.roundings) + 1;
            }
            Entry::Vacant(first) => {
                let meeting = Meeting {
                    trail: trail.into(),
                    reach,
                    place: self.places,
                    scope: self.scope,
                };
                self.bytes += meeting.bytes(first.key());
                self.queue.push_back(Arc::clone(first.key()));
                first.insert(meeting);
            }
        }
    }

    /// Makes the next meeting the origin. False if none waits.
    pub fn take_up_the_next(&mut self) -> bool {
        let next = self.queue.pop_front();
        let Some((key, meeting)) = next.and_then(|key| self.waiting.remove_entry(&key)) else {
            return false;
        };
        self.bytes -= meeting.bytes(&key);
        self.origin = meeting;
        true
    }
}
