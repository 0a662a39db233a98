//! What a quest allows to be sent.

use std::ops::RangeInclusive;

use super::model::{Map, Zone};
use super::{Quest, Tile};
use crate::grid::Square;

/// A kind of creature that an [`Order`](crate::Order) can send.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reinforcement<'a> {
    /// The name of its kind, as rules and orders write it.
    pub kind: &'a str,
    /// What messages call it.
    pub name: &'a str,
    /// How it looks in colour.
    pub tile: Tile,
    /// How many of it a plan may send.
    pub most: usize,
    /// The turns in which it may come.
    pub turns: RangeInclusive<u32>,
    map: &'a Map,
    zone: Zone,
}

impl<'a> Reinforcement<'a> {
    /// The squares that it may be sent to, in reading order.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<'a> {
        let map = self.map;
        (map.open_squares(self.zone)).map(|spot| map.layout.square(spot))
    }
}

impl Quest {
    /// What can be sent, in the order of the file.
    ///
    /// ```
    /// use gridquest::{QuestFile, Square};
    ///
    /// let quest = QuestFile::bundled("dragons-hollow")?.load()?;
    /// let ninjas = &quest.reinforcements()[0];
    /// assert_eq!((ninjas.kind, ninjas.most), ("ninja", 3));
    /// assert_eq!(ninjas.squares().last(), Some(Square::new(4, 24)));
    /// # Ok::<(), gridquest::LoadError>(())
    /// ```
    pub fn reinforcements(&self) -> Vec<Reinforcement<'_>> {
        let rules = &self.rules;
        let reserves = rules.reinforcements.iter().map(|reserve| Reinforcement {
            kind: &rules.kind(reserve.kind).id,
            name: &rules.kind(reserve.kind).name,
            tile: rules.palette.kinds[usize::from(reserve.kind)],
            most: reserve.most,
            turns: reserve.turns.clone(),
            map: &rules.map,
            zone: reserve.at,
        });
        reserves.collect()
    }
}
