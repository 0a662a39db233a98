//! How creatures begin: their stats, sorted by how much work they take, and the opening board.

use std::sync::Arc;

use super::{Egg, Eggs, Gait};
use crate::game::chance::Key;
use crate::game::roster::{CROWD, StatRow};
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
    /// The others, in the order in which they are worked out, each with the range that it can hold.
    pub drawn: Vec<(StatId, Number, Range)>,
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
            match &variable.start {
                Number::Const(value) => fixed[usize::from(*stat)] = *value,
                start => drawn.push((*stat, start.clone(), range)),
            }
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
    /// Only those who may stand in a line have one.
    pub egg: Option<Box<Egg>>,
}

impl Debut {
    pub(super) fn of_all(rules: &Rules, eggs: &Eggs<'_>) -> Vec<Self> {
        let mut born = vec![0; rules.kinds.len()];
        let debuts = rules.cast.iter().enumerate().map(|(index, entrance)| {
            let (kind, at) = (entrance.kind, Arc::clone(&entrance.at));
            let earlier = &mut born[usize::from(kind)];
            let key = Key::CAST.child(u64::from(kind) << 32 | *earlier);
            *earlier += 1;
            let egg = (index < CROWD)
                .then(|| eggs.egg(kind).map(Box::new))
                .flatten();
            Self { kind, key, at, egg }
        });
        debuts.collect()
    }
}
