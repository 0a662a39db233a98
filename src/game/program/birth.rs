//! A kind's starting stats, sorted by how much work they take.

use crate::game::roster::StatRow;
use crate::quest::model::{KindId, Number, Range, Rules, Slot, StatId};

/// How a new creature of one kind gets its stats.
#[derive(Debug, Default)]
pub(in crate::game) struct Birth {
    pub kind: KindId,
    /// The slot of its only member, if there can never be a second.
    pub slot: Option<Slot>,
    /// Every stat that is the same each time, and 0 for the others.
    pub fixed: StatRow,
    /// The others, in the order in which they are worked out, each with its range.
    pub drawn: Vec<(StatId, Start, Range)>,
}

/// A starting value that is not the same each time.
#[derive(Debug)]
#[repr(u8)]
pub(in crate::game) enum Start {
    Between(i32, i32),
    Other(Number),
}

impl Start {
    fn new(number: &Number) -> Self {
        if let Number::Between(ends) = number
            && let [Number::Const(least), Number::Const(most)] = **ends
        {
            return Self::Between(least, most);
        }
        Self::Other(number.clone())
    }
}

impl Birth {
    pub(super) fn new(rules: &Rules, kind: KindId) -> Self {
        let mut fixed = vec![0; rules.stat_names.len()];
        let mut drawn = Vec::new();
        for (stat, variable) in &rules.kind(kind).stats {
            let mut range = variable.range;
            if Some(*stat) == rules.health {
                range.min = range.min.max(1);
            }
            let start = match &variable.start {
                Number::Const(value) => {
                    fixed[usize::from(*stat)] = *value;
                    continue;
                }
                number => Start::new(number),
            };
            drawn.push((*stat, start, range));
        }
        let fixed = StatRow::new(&fixed);
        let slot = rules.kind(kind).unique;
        Self {
            kind,
            slot,
            fixed,
            drawn,
        }
    }
}
