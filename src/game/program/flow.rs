//! Scripts and conditions as flat graphs.
//!
//! Walking a tree costs a call for each `and`, `not` and `first`. Here those are only edges, and the
//! commonest tests are single nodes that need no further look at an expression.

use super::{Formula, StatChange, Stride};
use crate::game::context::Frame;
use crate::quest::model::*;

/// A node's place in its graph. Any place past the last node ends the walk.
pub(in crate::game) type Label = u32;

pub(super) const YES: Label = Label::MAX;
pub(super) const NO: Label = Label::MAX - 1;

/// One operation, and where to go on to. Whatever asks no question goes on to `yes`.
#[derive(Debug)]
pub(in crate::game) struct Node<T> {
    pub op: T,
    pub yes: Label,
    pub no: Label,
}

/// Nodes, the one to start at, and the part of the file that they come from.
#[derive(Debug)]
pub(in crate::game) struct Graph<T> {
    pub(super) nodes: Box<[Node<T>]>,
    pub start: Label,
    pub source: Source,
}

/// A script.
pub(in crate::game) type Flow = Graph<Op>;
/// An expression that is true or false.
pub(in crate::game) type Condition = Graph<Check>;

impl<T> Graph<T> {
    #[inline(always)]
    pub fn node(&self, label: Label) -> Option<&Node<T>> {
        self.nodes.get(label as usize)
    }
}

impl Condition {
    /// Whether a walk that ends at `label` has found the condition true.
    #[inline(always)]
    pub fn holds_at(label: Label) -> bool {
        label == YES
    }
}

/// The script that does nothing.
impl Default for Flow {
    fn default() -> Self {
        Self {
            nodes: Box::default(),
            start: YES,
            source: Source::default(),
        }
    }
}

impl Flow {
    /// Whether it plainly draws nothing itself.
    pub fn seems_certain(&self) -> bool {
        self.nodes.iter().all(|node| match &node.op {
            Op::Check(_) | Op::Say(_) | Op::End(_) => true,
            Op::Stride(stride) => stride.gait.picks <= 1,
            Op::SetStat(change) => change.value.is_plain(),
            Op::SetCounter(_, _, value) => value.is_plain(),
            _ => false,
        })
    }

    /// The stride, if the script is that and no more.
    pub(super) fn sole_stride(&self) -> Option<&Stride> {
        let only = self.node(self.start).filter(|_| self.nodes.len() == 1)?;
        match &only.op {
            Op::Stride(stride) => Some(stride),
            _ => None,
        }
    }
}

/// A question with no `and`, `or` or `not` in it.
#[derive(Debug)]
#[repr(u8)]
pub(in crate::game) enum Check {
    /// Whether a named creature's stat, at this place among all stats, is within a range.
    StatWithin(u32, Range),
    Alive(Slot),
    AnyAlive(KindSet),
    Beside(Named, Named),
    BesideAny(Named, KindSet),
    InZone(Slot, Zone),
    FreeAhead,
    Other(Box<Test>),
}

/// A creature that is known without a search: a unique one, or one that the rule has named.
#[derive(Clone, Copy, Debug)]
pub(in crate::game) struct Named {
    fixed: u8,
    local: Option<Local>,
}

impl Named {
    pub(super) fn new(who: &Who) -> Option<Self> {
        let (fixed, local) = match *who {
            Who::Fixed(slot) => (slot.try_into().ok()?, None),
            Who::Local(local) => (0, Some(local)),
            Who::Chosen(_) => return None,
        };
        Some(Self { fixed, local })
    }

    #[inline(always)]
    pub fn slot(self, frame: &Frame) -> Slot {
        self.local
            .map_or(self.fixed.into(), |local| frame.get(local))
    }
}

impl Check {
    #[inline(always)]
    pub fn may_read_squares(&self) -> bool {
        !matches!(
            self,
            Self::StatWithin(..) | Self::Alive(_) | Self::AnyAlive(_)
        )
    }
}

/// One step of a script. Most are an [`Effect`] of the same name.
#[derive(Debug)]
#[repr(u8)]
pub(in crate::game) enum Op {
    Check(Check),
    /// So many in so many.
    FixedChance(u64, u64),
    /// A move of `self`, with a table of where it lands.
    Stride(Box<Stride>),
    Chance(Box<Likelihood>),
    Move(Box<Move>),
    Let(Local, Box<Binding>),
    SetStat(Box<StatChange>),
    SetLocal(Local, Option<Operator>, Box<Formula>),
    SetCounter(u16, Option<Operator>, Box<Formula>),
    Say(Box<Message>),
    Spawn(Box<Spawn>),
    Remove(Who),
    Change(TerrainId, Box<Place>),
    End(usize),
    Each(Box<(Group, Flow)>),
    Times(Box<(Number, Flow)>),
}

/// What a node of either sort of graph can be.
pub(super) trait Step: From<Check> {
    fn stat_check(&self) -> Option<(u32, Range)>;
}

impl Step for Check {
    fn stat_check(&self) -> Option<(u32, Range)> {
        match *self {
            Self::StatWithin(place, range) => Some((place, range)),
            _ => None,
        }
    }
}

impl Step for Op {
    fn stat_check(&self) -> Option<(u32, Range)> {
        match self {
            Self::Check(check) => check.stat_check(),
            _ => None,
        }
    }
}

impl From<Check> for Op {
    fn from(check: Check) -> Self {
        Self::Check(check)
    }
}

impl From<&Likelihood> for Op {
    fn from(likelihood: &Likelihood) -> Self {
        match *likelihood {
            Likelihood::Fixed(top, bottom) => Self::FixedChance(top, bottom),
            _ => Self::Chance(Box::new(likelihood.clone())),
        }
    }
}

/// A creature of one of some kinds, at random.
#[derive(Debug)]
pub(in crate::game) struct Spawn {
    pub kinds: Box<[KindId]>,
    pub place: Place,
}
