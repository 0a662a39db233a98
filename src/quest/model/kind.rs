//! Kinds of creature, and the numbers that they carry.

use std::ops::{BitAnd, BitOr, BitOrAssign};

use super::{Number, Script, Source};

/// A kind's place in the file.
pub(crate) type KindId = u8;
/// A stat's place among all the stat names of a quest.
pub(crate) type StatId = u8;

/// Where a creature's data is kept while it is in the game.
pub(crate) type Slot = u32;
/// The slot of the creature that is not there, such as the nearest of an empty group.
pub(crate) const NOBODY: Slot = 0;

/// Some of a quest's kinds, one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct KindSet(u64);

impl KindSet {
    pub const NONE: Self = Self(0);

    pub fn only(kind: KindId) -> Self {
        Self(1 << kind)
    }

    #[inline]
    pub fn has(self, kind: KindId) -> bool {
        self.0.wrapping_shr(kind.into()) & 1 == 1
    }

    pub fn without(self, kind: KindId) -> Self {
        Self(self.0 & !Self::only(kind).0)
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The kinds in file order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = KindId> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            (left != 0).then(|| {
                let kind = left.trailing_zeros() as KindId;
                left &= left - 1;
                kind
            })
        })
    }

    /// The kind, if there is exactly one.
    pub fn single(self) -> Option<KindId> {
        self.iter().next().filter(|_| self.0.is_power_of_two())
    }
}

impl BitOr for KindSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for KindSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOrAssign for KindSet {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl FromIterator<KindId> for KindSet {
    fn from_iter<I: IntoIterator<Item = KindId>>(kinds: I) -> Self {
        kinds
            .into_iter()
            .fold(Self::NONE, |set, kind| set | Self::only(kind))
    }
}

/// What all creatures of one kind share.
#[derive(Debug, Default)]
pub(crate) struct Kind {
    /// The name that rules and the command line use.
    pub id: String,
    /// The name that messages use.
    pub name: String,
    /// The character that is drawn for it.
    pub glyph: char,
    pub grave: Option<char>,
    /// Whether it keeps other solid creatures off its square.
    pub solid: bool,
    /// The stat that holds the way that it faces, as a place in the compass of the map.
    pub facing: Option<StatId>,
    /// The slot of its only member, if there can never be a second.
    pub unique: Option<Slot>,
    /// How many start on the board, if that is rolled. The cast then has the most that can.
    pub rolled_count: Option<Number>,
    /// The stats that each member stores, in the order in which they are rolled.
    pub stats: Vec<(StatId, Variable)>,
    /// The range of each stat, by [`StatId`].
    pub ranges: Vec<Range>,
    /// The stats that the status line shows.
    pub shown: Vec<StatId>,
    pub turn: Script,
    /// Blamed for a fault in placing a member or working out its stats.
    pub source: Source,
}

impl Kind {
    pub fn variable(&self, stat: StatId) -> Option<&Variable> {
        let (_, variable) = self.stats.iter().find(|(id, _)| *id == stat)?;
        Some(variable)
    }
}

/// A stat or counter as it is declared.
#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub start: Number,
    pub range: Range,
    /// What to show for each value from 0 up, in place of the number.
    pub words: Vec<String>,
}

/// The values that a stat or counter can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Range {
    pub min: i32,
    pub max: i32,
}

impl Default for Range {
    fn default() -> Self {
        Self::ANY
    }
}

impl Range {
    pub const ANY: Self = Self {
        min: i32::MIN,
        max: i32::MAX,
    };

    #[inline]
    pub fn clamp(self, value: i32) -> i32 {
        value.max(self.min).min(self.max)
    }

    #[inline]
    pub fn has(self, value: i32) -> bool {
        (self.min..=self.max).contains(&value)
    }
}
