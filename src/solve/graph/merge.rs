//! Merges nodes that go on in the very same way, so that a sweep visits only one of them.
//!
//! Where a creature jumps to a random square, say, the square that it left makes no difference.
//! Once those nodes are one, the nodes that lead to them may prove alike in their turn.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::{Edge, Graph, Id, Node};
use crate::odds::Progress;

/// About the steps that one pass of merging takes, for each node.
const STEPS_PER_NODE: u64 = 50;

impl Graph {
    /// The node that stands for this one.
    #[inline]
    pub fn representative(&self, mut id: Id) -> Id {
        while self.representatives[id as usize] != id {
            id = self.representatives[id as usize];
        }
        id
    }

    /// The explored nodes that stand for themselves, in the order of a sweep: the latest found
    /// first, since most steps lead to later ones. Their edges lead only to such nodes and to leaves.
    pub fn sweep_order(&self) -> impl Iterator<Item = Id> {
        self.swept.iter().rev().copied()
    }

    /// The edges that a sweep follows.
    pub fn sweep_size(&self) -> u64 {
        self.swept
            .iter()
            .map(|&id| u64::from(self.nodes[id as usize].edges))
            .sum()
    }

    /// Tells `merged` of each node that is given a representative, and of that representative. After a stop,
    /// edges may still lead to such nodes, until a later call is finished.
    pub async fn merge_alike(&mut self, mut merged: impl FnMut(Id, Id), progress: &Progress) {
        while !progress.is_stopped() {
            progress
                .reserve(STEPS_PER_NODE * self.swept.len() as u64)
                .await;
            self.swept.sort();
            let before = self.swept.len();
            self.merge_once(&mut merged, progress);
            if self.swept.len() == before {
                return;
            } else if self.swept.len() > before / 10 * 9 {
                break;
            }
        }
        for place in progress.until_stopped(0..self.swept.len()) {
            self.redirect(self.swept[place]);
        }
    }

    fn merge_once(&mut self, merged: &mut impl FnMut(Id, Id), progress: &Progress) {
        let mut swept = std::mem::take(&mut self.swept);
        let mut unlike = HashTable::with_capacity(swept.len());
        for &id in progress.until_stopped(swept.iter().rev()) {
            self.redirect(id);
            let hash = |&id: &Id| FixedState::default().hash_one(self.likeness(id));
            match unlike.entry(
                hash(&id),
                |&other| self.likeness(other) == self.likeness(id),
                hash,
            ) {
                Entry::Vacant(place) => _ = place.insert(id),
                Entry::Occupied(twin) => {
                    merged(id, *twin.get());
                    self.representatives[id as usize] = *twin.get();
                }
            }
        }
        swept.retain(|&id| self.representatives[id as usize] == id);
        self.swept = swept;
    }

    fn likeness(&self, id: Id) -> (u32, &[Edge]) {
        (self.nodes[id as usize].picker, self.edges(id as usize))
    }

    /// Points a node's edges at the nodes that now stand for their ends.
    #[inline]
    pub fn redirect(&mut self, id: Id) {
        #[cfg(test)]
        crate::odds::audit::count(crate::odds::audit::Work::Node);
        let Node {
            first_edge, edges, ..
        } = self.nodes[id as usize];
        for place in first_edge as usize..(first_edge + edges) as usize {
            let edge = self.edges[place];
            self.edges[place] = edge.leading_to(self.representative(edge.to() as Id));
        }
    }
}
