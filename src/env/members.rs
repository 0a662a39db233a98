//! Gives the members of a kind the fixed places that actions and observations refer to.

use super::lookout::Lookout;
use crate::game::{Scenario, World};
use crate::grid::Layout;
use crate::quest::model::{KindId, KindSet, Rules, Side, Slot};

/// Ranks the members of a kind that are in sight: the chooser, then the nearest to it, then by order
/// of acting.
pub(super) struct Members {
    pub lookout: Lookout,
    layout: Layout,
    /// For each kind, how many have a place.
    places: Vec<usize>,
    /// The kinds that can gain members in a game.
    growing: KindSet,
    /// The last ranking, as each member's distance, place in the order, and slot.
    ranked: Vec<(i32, usize, Slot)>,
}

impl Members {
    /// No kind has more than `most` places.
    pub fn new(scenario: &Scenario, most: usize) -> Self {
        let rules = scenario.rules();
        let sent = scenario.arrivals().iter().map(|arrival| arrival.kind);
        let growing = rules.writes.spawned | sent.collect();
        let places = |kind| match growing.has(kind) {
            true => most,
            false => most.min(starting(rules, kind)),
        };
        Self {
            lookout: Lookout::new(scenario.quest()),
            layout: rules.map.layout.clone(),
            places: rules.all_kinds().iter().map(places).collect(),
            growing,
            ranked: Vec::new(),
        }
    }

    pub fn places(&self, kind: KindId) -> usize {
        self.places[usize::from(kind)]
    }

    pub fn can_grow(&self, kind: KindId) -> bool {
        self.growing.has(kind)
    }

    /// Those of `kind` that have a place, from the first.
    pub fn rank(
        &mut self,
        world: &World,
        (side, chooser): (Side, Slot),
        kind: KindId,
    ) -> impl Iterator<Item = Slot> {
        let (roster, places) = (&world.roster, self.places(kind));
        let distance = |slot| match slot == chooser {
            true => -1,
            false => self
                .layout
                .distance(roster[chooser].spot, roster[slot].spot),
        };
        let sees = self.lookout.sight(side, world);
        let is_member = |&slot: &Slot| roster[slot].kind == kind && sees(roster[slot].spot);
        let members = roster.living().filter(is_member);
        let ranks = (members.enumerate()).map(|(order, slot)| (distance(slot), order, slot));
        self.ranked.clear();
        self.ranked.extend(ranks);
        if self.ranked.len() > places {
            self.ranked.select_nth_unstable(places);
            self.ranked.truncate(places);
        }
        self.ranked.sort_unstable();
        self.ranked.iter().map(|&(.., slot)| slot)
    }
}

/// How many of `kind` are on the opening board.
pub(super) fn starting(rules: &Rules, kind: KindId) -> usize {
    rules.cast.iter().filter(|one| one.kind == kind).count()
}
