//! The part of a game that has been explored: states, and the steps between them.

mod components;
mod fork;
mod merge;

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::fast::FixedState;
use hashbrown::HashTable;

use crate::odds::Progress;
use crate::quest::Side;

pub(super) use fork::{Edge, Fork, Lottery, Pay, Picker, rounding};

/// A node's place in the graph.
pub(super) type Id = u32;

/// The endings, named by what they are worth. A loss is `ZERO` unless it is set apart from a draw.
pub(super) const ZERO: Id = 0;
pub(super) const ONE: Id = 1;
pub(super) const BEATEN: Id = 2;
pub(super) const ENDINGS: Id = 3;

/// A node's edges, and the place of what picks among them.
#[derive(Clone, Copy, Default)]
struct Node {
    first_edge: u32,
    edges: u32,
    picker: u32,
}

impl Node {
    /// In place of `picker`.
    const TOO_WIDE: u32 = u32::MAX;
}

/// A node is an ending, a state, or the chance node that an action leads to, which has no state.
pub(super) struct Graph {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// The two sides, and then the lotteries. Few are different, so each is kept once.
    pickers: Vec<Picker>,
    known_lotteries: HashMap<Box<[u64]>, u32>,
    lottery_bytes: usize,
    /// The packed states end to end, and where each node's starts.
    states: Vec<u8>,
    state_starts: Vec<u32>,
    by_state: HashTable<Id>,
    /// For each node: itself, or one that was found to be just like it.
    representatives: Vec<Id>,
    swept: Vec<Id>,
    key: Vec<u64>,
}

fn hash(state: &[u8]) -> u64 {
    FixedState::default().hash_one(state)
}

fn state_of<'s>(states: &'s [u8], starts: &[u32], id: Id) -> &'s [u8] {
    &states[starts[id as usize] as usize..starts[id as usize + 1] as usize]
}

impl Graph {
    pub fn new() -> Self {
        Self {
            nodes: vec![Node::default(); ENDINGS as usize],
            edges: Vec::new(),
            pickers: Side::BOTH.map(Picker::Side).into(),
            known_lotteries: HashMap::default(),
            lottery_bytes: 0,
            states: Vec::new(),
            state_starts: vec![0; ENDINGS as usize + 1],
            by_state: HashTable::new(),
            representatives: Vec::from_iter(0..ENDINGS),
            swept: Vec::new(),
            key: Vec::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The memory that it holds, with room for its table to grow once more if it is nearly full.
    pub fn bytes(&self) -> usize {
        let table = self.by_state.allocation_size();
        let will_grow = self.by_state.len() > self.by_state.capacity() / 16 * 15;
        let lists = size_of_val(&self.nodes[..])
            + 2 * size_of_val(&self.state_starts[..])
            + 3 * size_of_val(&self.swept[..])
            + size_of_val(&self.edges[..]);
        lists + self.states.len() + self.lottery_bytes + table * if will_grow { 3 } else { 1 }
    }

    /// Whether its places are about to outgrow their 32 bits.
    pub fn is_full(&self) -> bool {
        let longest = [
            self.nodes.len() << Edge::FLAG_BITS,
            self.edges.len(),
            self.states.len(),
        ];
        longest
            .into_iter()
            .any(|length| length > (u32::MAX / 4 * 3) as usize)
    }

    #[inline(always)]
    pub fn fork(&self, id: usize) -> Fork<'_> {
        match self.edges(id) {
            [] => Fork::Leaf,
            edges => Fork::new(self.picker(id), edges),
        }
    }

    #[inline(always)]
    pub fn edges(&self, id: usize) -> &[Edge] {
        #[cfg(test)]
        crate::odds::audit::count(crate::odds::audit::Work::Node);
        let node = self.nodes[id];
        &self.edges[node.first_edge as usize..][..node.edges as usize]
    }

    /// That of a node which has been explored.
    #[inline(always)]
    pub fn picker(&self, id: usize) -> &Picker {
        &self.pickers[self.nodes[id].picker as usize]
    }

    /// Whether it is a state that is still to be explored.
    #[inline]
    pub fn is_open(&self, id: Id) -> bool {
        let node = self.nodes[id as usize];
        id >= ENDINGS && node.edges == 0 && node.picker != Node::TOO_WIDE
    }

    pub fn state(&self, id: Id) -> &[u8] {
        state_of(&self.states, &self.state_starts, id)
    }

    /// The node that stands for a state.
    #[inline]
    pub fn find(&self, state: &[u8]) -> Option<Id> {
        let id = self
            .by_state
            .find(hash(state), |&id| self.state(id) == state)?;
        Some(self.representative(*id))
    }

    /// Doubles a large table of states that is nearly full. Left to grow by itself, it would take
    /// seconds in which no stop is heeded.
    pub fn make_room(&mut self, progress: &Progress) {
        const LARGE: usize = 1 << 20;
        let capacity = self.by_state.capacity();
        if self.by_state.len() < LARGE.max(capacity / 32 * 31) {
            return;
        }
        let mut larger = HashTable::with_capacity(2 * capacity);
        let rehash = |&id: &Id| hash(self.state(id));
        for id in progress.until_stopped(0..self.len() as Id) {
            if !self.state(id).is_empty() {
                larger.insert_unique(rehash(&id), id, rehash);
            }
        }
        if !progress.is_stopped() {
            self.by_state = larger;
        }
    }

    /// Adds a state that is not there yet.
    pub fn add_state(&mut self, state: &[u8]) -> Id {
        self.states.extend_from_slice(state);
        let id = self.add_node();
        let rehash = |&id: &Id| hash(state_of(&self.states, &self.state_starts, id));
        self.by_state.insert_unique(hash(state), id, rehash);
        id
    }

    pub fn add_node(&mut self) -> Id {
        self.nodes.push(Node::default());
        self.representatives.push(self.representatives.len() as Id);
        self.state_starts.push(self.states.len() as u32);
        self.nodes.len() as Id - 1
    }

    pub fn set_choice(&mut self, id: Id, side: Side, edges: &[Edge]) {
        self.set(id, edges.iter().copied(), side as u32);
    }

    pub fn set_lottery(&mut self, id: Id, branches: &[(Edge, f64)], lottery: &Lottery) {
        lottery.write_key(&mut self.key);
        let known = self.known_lotteries.get(&self.key[..]).copied();
        let picker = known.unwrap_or_else(|| {
            let place = self.pickers.len() as u32;
            self.pickers.push(Picker::Chance(lottery.clone()));
            self.known_lotteries.insert(self.key[..].into(), place);
            self.lottery_bytes += 2 * (size_of::<Picker>() + size_of_val(&self.key[..]));
            place
        });
        self.set(id, branches.iter().map(|&(edge, _)| edge), picker);
    }

    /// Leaves a state unexplored for good.
    pub fn set_too_wide(&mut self, id: Id) {
        self.nodes[id as usize].picker = Node::TOO_WIDE;
    }

    fn set(&mut self, id: Id, edges: impl ExactSizeIterator<Item = Edge>, picker: u32) {
        self.nodes[id as usize] = Node {
            first_edge: self.edges.len() as u32,
            edges: edges.len() as u32,
            picker,
        };
        self.edges.extend(edges);
        self.swept.push(id);
    }
}
