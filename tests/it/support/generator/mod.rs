//! Random quests that load and never fault, and that between them use every word of the language.
//!
//! All declare the same names, so any effect or expression fits any of them.

mod board;
mod effects;
mod expressions;
mod maps;
mod play;
mod tables;

use std::fmt;

use fastrand::Rng;
use gridquest::{Order, Scenario, Square};
use proptest::prelude::*;
use serde_json::{Value, json};

use super::{lay_over, quest, write_toml};

/// How much a random quest holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// Six squares, a few creatures and two turns: small enough to walk every branch.
    Tiny,
    /// Up to a dozen creatures.
    Small,
    /// Enough creatures that the engine finds them by where they stand.
    Crowd,
}

/// A quest, with a turn limit and a plan that suit it.
#[derive(Clone)]
pub struct RandomQuest {
    pub file: Value,
    turns: u32,
    orders: Vec<Order>,
}

impl RandomQuest {
    pub fn new(seed: u64, size: Size) -> Self {
        let mut author = Author::new(seed, size);
        let mut file = json!({ "format": 1, "title": format!("{size:?} {seed}") });
        for part in [
            author.board(),
            author.cast(),
            author.tables(),
            author.play(),
        ] {
            lay_over(&mut file, part);
        }
        author.vary_map(&mut file);
        let turns = author.by_size([2, 12, 5]) as u32;
        let mut orders = Vec::new();
        if size != Size::Tiny && author.one_in(3) {
            let col = author.rng.usize(..author.width);
            orders.push(Order::new(author.rng.u32(1..=3), Square::new(0, col)));
        }
        Self {
            file,
            turns,
            orders,
        }
    }

    /// A nearby seed is no simpler a quest, so a failure is not shrunk.
    pub fn any(size: Size) -> impl Strategy<Value = Self> {
        let seeds = any::<u64>().no_shrink();
        seeds.prop_map(move |seed| Self::new(seed, size))
    }

    pub fn text(&self) -> String {
        write_toml(&self.file)
    }

    pub fn scenario(&self) -> Scenario {
        let scenario = Scenario::new(&quest(&self.text())).with_max_turns(Some(self.turns));
        scenario.with_orders(&self.orders).unwrap()
    }
}

/// A failure prints a file that can be saved and played.
impl fmt::Debug for RandomQuest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (turns, orders) = (self.turns, &self.orders);
        write!(f, "\n# {turns} turns, {orders:?}\n{}\n", self.text())
    }
}

/// The choices that hold for the whole of one quest.
struct Author {
    rng: Rng,
    size: Size,
    height: usize,
    width: usize,
    diagonals: bool,
    /// A `change` takes squares out of the engine's table of moves, so most quests have none.
    changes_terrain: bool,
    /// Whether every creature has a facing.
    has_facing: bool,
    /// Whether any effect may be a reward.
    pays: bool,
    /// How many `let` names have been made up.
    lets: usize,
}

impl Author {
    fn new(seed: u64, size: Size) -> Self {
        let mut rng = Rng::with_seed(seed);
        let (height, width) = match size {
            Size::Tiny => (2, 3),
            Size::Small => (rng.usize(3..7), rng.usize(5..9)),
            Size::Crowd => (rng.usize(10..14), rng.usize(12..20)),
        };
        Self {
            size,
            height,
            width,
            diagonals: rng.bool(),
            changes_terrain: rng.u8(..4) == 0,
            has_facing: rng.u8(..3) == 0,
            pays: rng.bool(),
            lets: 0,
            rng,
        }
    }

    fn by_size(&self, tiny_small_crowd: [usize; 3]) -> usize {
        tiny_small_crowd[self.size as usize]
    }

    fn is_tiny(&self) -> bool {
        self.size == Size::Tiny
    }

    fn one_in(&mut self, times: usize) -> bool {
        self.rng.usize(..times) == 0
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    /// From one to `most` of what `make` makes.
    fn several<T>(&mut self, most: usize, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.rng.usize(1..=most)).map(|_| make(self)).collect()
    }

    /// Sets `key` one time in `times`.
    fn maybe<T: Into<Value>>(
        &mut self,
        times: usize,
        table: &mut Value,
        key: &str,
        make: impl FnOnce(&mut Self) -> T,
    ) {
        if self.one_in(times) {
            table[key] = make(self).into();
        }
    }
}
