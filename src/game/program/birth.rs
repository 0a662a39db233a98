//! How creatures begin: their stats, sorted by how much work they take, and the opening board.

use std::sync::Arc;

use super::Gait;
use crate::game::chance::Key;
use crate::game::roster::StatRow;
use crate::quest::model::{KindId, Number, Place, Range, Rules, Slot, StatId};

/// How a new creature of one kind gets its stats.
#[derive(Debug, Default)]
pub(in crate::game) struct Birth {
    pub kind: KindId,
    /// The slot of its only member, if there can never be a second.
    pub slot: Option<Slot>,
    /// Its turn, if that is one simple move and no more.
    pub gait: Gait,
    /// Every stat that is the same each time, and 0 for the others.
    pub fixed: StatRow,
    /// The others, in the order in which they are worked out.
    pub drawn: Vec<(StatId, Start)>,
}

/// A starting value that is not the same each time.
#[derive(Debug)]
#[repr(u8)]
pub(in crate::game) enum Start {
    /// Any of `count` numbers, all of which the stat can hold.
    Between {
        least: i32,
        most: i32,
        count: u64,
    },
    Other(Box<Number>, Range),
}

impl Start {
    fn new(number: &Number, range: Range) -> Self {
        if let Number::Between(ends) = number
            && let [Number::Const(least), Number::Const(most)] = **ends
            && least <= most
            && range.has(least)
            && range.has(most)
        {
            let count = u64::from(most.abs_diff(least)) + 1;
            return Self::Between { least, most, count };
        }
        Self::Other(Box::new(number.clone()), range)
    }
}

impl Birth {
    pub(super) fn new(rules: &Rules, kind: KindId, gait: Gait) -> Self {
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
                number => Start::new(number, range),
            };
            drawn.push((*stat, start));
        }
        let fixed = StatRow::new(&fixed);
        let slot = rules.kind(kind).unique;
        Self {
            kind,
            slot,
            gait,
            fixed,
            drawn,
        }
    }
}

/// One creature of the opening board.
#[derive(Debug)]
pub(in crate::game) struct Debut {
    pub kind: KindId,
    pub key: Key,
    pub at: Arc<Place>,
}

impl Debut {
    pub(super) fn of_all(rules: &Rules) -> Vec<Self> {
        let mut born = vec![0; rules.kinds.len()];
        let debuts = rules.cast.iter().map(|entrance| {
            let (kind, at) = (entrance.kind, Arc::clone(&entrance.at));
            let earlier = &mut born[usize::from(kind)];
            let key = Key::CAST.child(u64::from(kind) << 32 | *earlier);
            *earlier += 1;
            Self { kind, key, at }
        });
        debuts.collect()
    }
}
