//! States along a replay, from which it can set out again.

use std::collections::BTreeMap;

use crate::game::Snapshot;

/// With more than this, every other one is dropped.
const MOST: usize = 64;
const FIRST_STRIDE: usize = 16;

/// A bounded number of states, evenly spread. None holds a copy of the map.
#[derive(Clone, Debug)]
pub(super) struct Keyframes {
    states: BTreeMap<usize, Snapshot>,
    stride: usize,
}

impl Keyframes {
    pub fn new() -> Self {
        Self {
            states: BTreeMap::new(),
            stride: FIRST_STRIDE,
        }
    }

    /// Keeps the state at `position`, if one is due there.
    pub fn offer(&mut self, position: usize, state: Snapshot) {
        if position.is_multiple_of(self.stride) {
            self.states.insert(position, state);
        }
        while self.states.len() > MOST {
            self.stride *= 2;
            self.states.retain(|at, _| at.is_multiple_of(self.stride));
        }
    }

    /// The last that is not past `position`. Position 0 needs no state.
    pub fn latest(&self, position: usize) -> (usize, Option<&Snapshot>) {
        let latest = self.states.range(..=position).next_back();
        latest.map_or((0, None), |(&at, state)| (at, Some(state)))
    }
}
