//! Scripts and conditions as flat graphs.
//!
//! Walking a tree costs a call for each `and`, `not` and `first`. Here those are only edges, and the
//! commonest tests are single nodes that need no further look at an expression.

use super::Stride;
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

/// A chance that a script starts with, and without which it does nothing.
#[derive(Clone, Copy, Debug)]
pub(in crate::game) struct Gate {
    pub top: u64,
    pub bottom: u64,
    /// Where the script goes on if it comes up.
    pub beyond: Label,
}

impl Flow {
    pub(super) fn gate(&self) -> Option<Gate> {
        match *self.node(self.start)? {
            Node {
                op: Op::FixedChance(top, bottom),
                yes: beyond,
                no: YES,
            } => Some(Gate {
                top,
                bottom,
                beyond,
            }),
            _ => None,
        }
    }

    /// Whether it plainly draws nothing itself.
    pub fn seems_certain(&self) -> bool {
        let is_plain = |formula: &Formula| {
            let mut numbers = formula
                .steps
                .iter()
                .map(|(_, number)| number)
                .chain([&formula.first]);
            numbers.all(|n| matches!(n, Number::Const(_) | Number::Counter(_) | Number::Stat(..)))
        };
        self.nodes.iter().all(|node| match &node.op {
            Op::Check(_) | Op::Say(_) | Op::End(_) => true,
            Op::Stride(parts) => parts.0.picks <= 1,
            Op::SetStat(change) => is_plain(&change.value),
            Op::SetCounter(_, _, value) => is_plain(value),
            _ => false,
        })
    }

    /// The stride, if the script is that and no more.
    pub(super) fn sole_stride(&self) -> Option<&Stride> {
        let only = self.node(self.start).filter(|_| self.nodes.len() == 1)?;
        match &only.op {
            Op::Stride(parts) => Some(&parts.0),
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
    Stride(Box<(Stride, Move)>),
    Chance(Box<Likelihood>),
    Move(Box<Move>),
    Let(Local, Box<Binding>),
    SetStat(Box<StatChange>),
    SetLocal(Local, Option<Operator>, Box<Formula>),
    SetCounter(u16, Option<Operator>, Box<Formula>),
    Say(Box<Message>),
    Spawn(Box<(Vec<KindId>, Place)>),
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

/// An assignment to a stat.
#[derive(Debug)]
pub(in crate::game) struct StatChange {
    pub who: Who,
    pub stat: StatId,
    pub operator: Option<Operator>,
    pub value: Formula,
    pub is_health: bool,
    /// Whether an ending may depend on the stat.
    pub is_watched: bool,
}

/// Arithmetic as a chain: a first number, and what is done to it in turn.
#[derive(Debug)]
pub(in crate::game) struct Formula {
    pub first: Number,
    pub steps: Vec<(Operator, Number)>,
}

impl From<&Number> for Formula {
    fn from(number: &Number) -> Self {
        use Operator::{Add, Gap, Max, Min, Multiply};
        let Number::Arithmetic(operator, operands) = number else {
            let (first, steps) = (number.clone(), Vec::new());
            return Self { first, steps };
        };
        // A constant rolls no dice and has no faults, so it may as well be read last.
        let (head, last) = match (operator, &**operands) {
            (Add | Multiply | Min | Max | Gap, [constant @ Number::Const(_), b]) => (b, constant),
            (_, [a, b]) => (a, b),
        };
        let mut formula = Self::from(head);
        formula.steps.push((*operator, last.clone()));
        formula
    }
}
