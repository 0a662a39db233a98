//! Every way that a game can have gone so far, so that a rule's odds are tested exactly.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Debug;

use gridquest::{Branch, Fault, Game, Scenario, Status};

use crate::support::{Exact, chance_of, ratio};

/// Games, each with its chance. The chances add up to 1.
#[derive(Clone)]
pub struct Worlds(Vec<(Game, Exact)>);

impl Worlds {
    /// Every opening board.
    pub fn opening(scenario: &Scenario) -> Self {
        Self(vec![(Game::new(scenario, 0, 0), ratio(1, 1))]).advance()
    }

    /// As [`Game::advance`]: on to the end of the turn, or to the player's choice.
    pub fn advance(&self) -> Self {
        let mut worlds = Vec::new();
        for (game, chance) in &self.0 {
            settle(game.branches(), chance, &mut worlds);
        }
        Self(worlds)
    }

    /// Takes this action, and finishes the turn.
    #[track_caller]
    pub fn choose(&self, action: &str) -> Self {
        let mut worlds = Vec::new();
        for (game, chance) in &self.0 {
            settle(game.branches_of(action).unwrap(), chance, &mut worlds);
        }
        Self(worlds)
    }

    /// Scripts chance: keeps only the games in which `holds`.
    #[track_caller]
    pub fn given(&self, holds: impl Fn(&Game) -> bool) -> Self {
        let total = self.chance(&holds);
        assert!(total > ratio(0, 1), "the condition never holds");
        let kept = self.0.iter().filter(|(game, _)| holds(game));
        Self(kept.map(|(game, p)| (game.clone(), p / &total)).collect())
    }

    /// Keeps one game for each state and turn.
    pub fn merged(self) -> Self {
        let mut worlds = HashMap::new();
        for (game, chance) in self.0 {
            let entry = worlds.entry((game.state(), game.turn()));
            entry.or_insert((game, ratio(0, 1))).1 += chance;
        }
        Self(worlds.into_values().collect())
    }

    pub fn chance(&self, holds: impl Fn(&Game) -> bool) -> Exact {
        self.odds(holds).remove(&true).unwrap_or_default()
    }

    /// The chance of each thing that `see` can find.
    pub fn odds<T: Ord>(&self, see: impl Fn(&Game) -> T) -> BTreeMap<T, Exact> {
        let mut odds = BTreeMap::new();
        for (game, chance) in &self.0 {
            *odds.entry(see(game)).or_default() += chance;
        }
        odds
    }

    /// What `see` finds, which must be the same in every game.
    #[track_caller]
    pub fn surely<T: Ord + Debug>(&self, see: impl Fn(&Game) -> T) -> T {
        let mut seen: Vec<T> = self.odds(see).into_keys().collect();
        assert_eq!(seen.len(), 1, "it can be any of {seen:?}");
        seen.remove(0)
    }
}

/// Follows each branch until its game comes to rest.
fn settle(
    branches: impl Iterator<Item = Result<Branch, Fault>>,
    so_far: &Exact,
    worlds: &mut Vec<(Game, Exact)>,
) {
    for branch in branches.map(Result::unwrap) {
        let chance = so_far * chance_of(&branch);
        match branch.game.status() {
            Status::Acting => settle(branch.game.branches(), &chance, worlds),
            _ => worlds.push((branch.game, chance)),
        }
    }
}

/// Odds in proportion to these weights.
pub fn weighted<T: Ord>(weights: impl IntoIterator<Item = (T, u64)>) -> BTreeMap<T, Exact> {
    let weights = Vec::from_iter(weights);
    let total = weights.iter().map(|(_, weight)| weight).sum();
    let odds = weights.into_iter().map(|(t, w)| (t, ratio(w, total)));
    odds.collect()
}

pub fn evenly<T: Ord>(choices: impl IntoIterator<Item = T>) -> BTreeMap<T, Exact> {
    weighted(choices.into_iter().map(|choice| (choice, 1)))
}
