//! The part of a game that has been explored: states, and the steps between them.

mod merge;

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::fast::FixedState;
use hashbrown::HashTable;

use crate::odds::Progress;

/// A node's place in the graph.
pub(super) type Id = u32;

pub(super) const LOST: Id = 0;
pub(super) const WON: Id = 1;

/// A step to a node, and whether a turn begins on the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Edge(u32);

impl Edge {
    pub fn new(to: Id, begins_turn: bool) -> Self {
        Self(to << 1 | u32::from(begins_turn))
    }

    #[inline(always)]
    pub fn to(self) -> usize {
        (self.0 >> 1) as usize
    }

    #[inline(always)]
    pub fn begins_turn(self) -> bool {
        self.0 & 1 == 1
    }
}

/// What is known of how a node goes on.
#[derive(Clone, Copy)]
pub(super) enum Fork<'g> {
    /// It is an ending, or has not been explored.
    Leaf,
    /// One edge for each action on offer, in their order.
    Choice(&'g [Edge]),
    Chance(&'g [Edge], &'g [f64]),
}

/// A node's edges, and where their chances are.
#[derive(Clone, Copy, Default)]
struct Node {
    first_edge: u32,
    edges: u32,
    chances: u32,
}

impl Node {
    /// In place of `chances`.
    const CHOICE: u32 = u32::MAX;
    const TOO_WIDE: u32 = u32::MAX - 1;
}

/// A node is an ending, a state, or the chance node that an action leads to, which has no state.
pub(super) struct Graph {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// The lists of chances end to end. Few are different, so each is kept once.
    chances: Vec<f64>,
    known_chances: HashMap<Box<[u64]>, u32>,
    /// The packed states end to end, and where each node's starts.
    states: Vec<u8>,
    state_starts: Vec<u32>,
    by_state: HashTable<Id>,
    /// For each node: itself, or one that was found to be just like it.
    representatives: Vec<Id>,
    swept: Vec<Id>,
    /// The most that rounding can have changed a distribution's mean, as a part of it.
    pub rounding: f64,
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
            nodes: vec![Node::default(); 2],
            edges: Vec::new(),
            chances: Vec::new(),
            known_chances: HashMap::default(),
            states: Vec::new(),
            state_starts: vec![0; 3],
            by_state: HashTable::new(),
            representatives: vec![LOST, WON],
            swept: Vec::new(),
            rounding: 0.0,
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
        lists
            + self.states.len()
            + 3 * size_of_val(&self.chances[..])
            + table * if will_grow { 3 } else { 1 }
    }

    /// Whether its places are about to outgrow their 32 bits.
    pub fn is_full(&self) -> bool {
        let longest = [
            2 * self.nodes.len(),
            self.edges.len(),
            self.states.len(),
            self.chances.len(),
        ];
        longest
            .into_iter()
            .any(|length| length > (u32::MAX / 4 * 3) as usize)
    }

    #[inline(always)]
    pub fn fork(&self, id: usize) -> Fork<'_> {
        #[cfg(test)]
        crate::odds::audit::count(crate::odds::audit::Work::Node);
        let node = self.nodes[id];
        let edges = &self.edges[node.first_edge as usize..][..node.edges as usize];
        match node.chances {
            _ if edges.is_empty() => Fork::Leaf,
            Node::CHOICE => Fork::Choice(edges),
            start => Fork::Chance(edges, &self.chances[start as usize..][..edges.len()]),
        }
    }

    pub fn edges(&self, id: usize) -> &[Edge] {
        match self.fork(id) {
            Fork::Leaf => &[],
            Fork::Choice(edges) | Fork::Chance(edges, _) => edges,
        }
    }

    /// Whether it is a state that is still to be explored.
    #[inline]
    pub fn is_open(&self, id: Id) -> bool {
        let node = self.nodes[id as usize];
        id > WON && node.edges == 0 && node.chances != Node::TOO_WIDE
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

    pub fn set_choice(&mut self, id: Id, edges: &[Edge]) {
        self.set(id, edges.iter().copied(), Node::CHOICE);
    }

    pub fn set_distribution(&mut self, id: Id, branches: &[(Edge, f64)], bits: &mut Vec<u64>) {
        bits.clear();
        bits.extend(branches.iter().map(|(_, chance)| chance.to_bits()));
        let start = self
            .known_chances
            .get(&bits[..])
            .copied()
            .unwrap_or_else(|| {
                let start = self.chances.len() as u32;
                self.chances
                    .extend(branches.iter().map(|(_, chance)| chance));
                self.known_chances.insert(bits[..].into(), start);
                start
            });
        self.set(id, branches.iter().map(|&(edge, _)| edge), start);
    }

    /// Leaves a state unexplored for good.
    pub fn set_too_wide(&mut self, id: Id) {
        self.nodes[id as usize].chances = Node::TOO_WIDE;
    }

    fn set(&mut self, id: Id, edges: impl ExactSizeIterator<Item = Edge>, chances: u32) {
        self.nodes[id as usize] = Node {
            first_edge: self.edges.len() as u32,
            edges: edges.len() as u32,
            chances,
        };
        self.edges.extend(edges);
        self.swept.push(id);
    }
}
