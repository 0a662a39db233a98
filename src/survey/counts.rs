//! Counts of what happened, in memory that grows with neither runs nor turns.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::grid::{Layout, Square};
use crate::quest::model::{KindId, Rules};

/// The most spans of turns that are told apart.
const MOST_SPANS: u32 = 1024;
/// The most blocks of squares that are told apart.
const MOST_BLOCKS: usize = 128 * 128;

/// The side of the smallest blocks that are few enough on this map.
pub(super) fn block_side(layout: &Layout) -> usize {
    let blocks = |side| layout.height.div_ceil(side) * layout.width.div_ceil(side);
    (1..).find(|&side| blocks(side) <= MOST_BLOCKS).unwrap_or(1)
}

/// A block of squares, by its row and column among the blocks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Block(u16, u16);

impl Block {
    pub fn holding(square: Square, side: usize) -> Self {
        Self((square.row / side) as u16, (square.col / side) as u16)
    }

    pub fn place(self) -> Square {
        Square::new(self.0.into(), self.1.into())
    }
}

/// Something that is counted by where it happens.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Local {
    Appearance(KindId),
    Arrival(KindId),
    Death(KindId),
}

/// Something that is counted by when it happens.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Dated {
    Death { of: KindId, by: Option<KindId> },
    Ending(usize),
}

/// Whole-number counts, which come out the same in any order of merging.
///
/// Shards store them as they are, so a change to their fields needs a new format of shard.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Counts {
    pub runs: u64,
    #[serde(with = "sorted_pairs")]
    pub places: HashMap<(Local, Block), u64>,
    /// By span of turns.
    #[serde(with = "sorted_pairs")]
    pub times: HashMap<(Dated, u32), u64>,
    /// A span is two to this power of turns: the least that fits the latest turn.
    pub shift: u32,
}

impl Counts {
    pub fn note_place(&mut self, what: Local, block: Block) {
        *self.places.entry((what, block)).or_default() += 1;
    }

    pub fn note_time(&mut self, what: Dated, turn: u32) {
        while turn >> self.shift >= MOST_SPANS {
            self.widen_spans(self.shift + 1);
        }
        *self.times.entry((what, turn >> self.shift)).or_default() += 1;
    }

    /// Adds all that `other` holds, and leaves it empty.
    pub fn absorb(&mut self, other: &mut Self) {
        self.widen_spans(other.shift);
        let steps = self.shift - std::mem::take(&mut other.shift);
        for ((what, span), count) in other.times.drain() {
            *self.times.entry((what, span >> steps)).or_default() += count;
        }
        for (key, count) in other.places.drain() {
            *self.places.entry(key).or_default() += count;
        }
        self.runs += std::mem::take(&mut other.runs);
    }

    /// The sum of all its counts. While that fits in 64 bits, no sum of some of them overflows.
    pub fn total(&self) -> u128 {
        let counts = self.places.values().chain(self.times.values());
        counts.map(|&count| u128::from(count)).sum()
    }

    /// Whether they could be the counts of so many games. Their total must fit in 64 bits.
    pub fn is_possible(&self, rules: &Rules, runs: u64) -> bool {
        #[derive(Clone, Default)]
        struct Totals {
            appeared: u64,
            died_by_place: u64,
            died_by_time: u64,
        }
        let (layout, side) = (&rules.map.layout, block_side(&rules.map.layout));
        let (mut kinds, mut ended) = (vec![Totals::default(); rules.kinds.len()], 0);
        let is_kind = |kind: KindId| usize::from(kind) < rules.kinds.len();
        for (&(what, block), count) in &self.places {
            let (Local::Appearance(kind) | Local::Arrival(kind) | Local::Death(kind)) = what;
            let Square { row, col } = block.place();
            if !is_kind(kind) || row * side >= layout.height || col * side >= layout.width {
                return false;
            }
            match what {
                Local::Appearance(_) => kinds[usize::from(kind)].appeared += count,
                Local::Death(_) => kinds[usize::from(kind)].died_by_place += count,
                Local::Arrival(_) => {}
            }
        }
        for (&(what, span), count) in &self.times {
            match what {
                _ if span >= MOST_SPANS => return false,
                Dated::Ending(ending) if ending <= rules.endings.len() => ended += count,
                Dated::Death { of, by } if is_kind(of) && by.is_none_or(is_kind) => {
                    kinds[usize::from(of)].died_by_time += count;
                }
                _ => return false,
            }
        }
        let adds_up = |kind: &Totals| {
            kind.died_by_place == kind.died_by_time && kind.died_by_time <= kind.appeared
        };
        (self.runs, ended) == (runs, runs)
            && self.shift <= u32::BITS - MOST_SPANS.ilog2()
            && kinds.iter().all(adds_up)
    }

    fn widen_spans(&mut self, shift: u32) {
        if shift > self.shift {
            let steps = shift - std::mem::replace(&mut self.shift, shift);
            for ((what, span), count) in std::mem::take(&mut self.times) {
                *self.times.entry((what, span >> steps)).or_default() += count;
            }
        }
    }
}

/// Stores a map as a list in order of key, since JSON has only text for keys.
mod sorted_pairs {
    use std::collections::BTreeMap;
    use std::hash::Hash;

    use foldhash::HashMap;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<K: Ord + Serialize, S: Serializer>(
        map: &HashMap<K, u64>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        to.collect_seq(BTreeMap::from_iter(map))
    }

    pub fn deserialize<'de, K: Eq + Hash + Deserialize<'de>, D: Deserializer<'de>>(
        from: D,
    ) -> Result<HashMap<K, u64>, D::Error> {
        Vec::<(K, u64)>::deserialize(from).map(HashMap::from_iter)
    }
}
