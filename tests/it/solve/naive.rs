//! The solver against a plain computation that shares none of its code but the rules.

use std::collections::HashMap;

use gridquest::{Branch, Game, Objective, Scenario, Side, Status, Verdict};
use proptest::prelude::*;

use super::{assert_holds, assert_pins, solver};
use crate::support::{RandomQuest, Size, seeded};

const MOST_POSITIONS: usize = 1_500;
const MOST_BRANCHES: usize = 200;

/// Where each branch leads, its chance, and what it adds to the objective.
type Lottery = Vec<(usize, f64, f64)>;

/// Every position of a game, one act apart, each with a lottery for each action or for its act.
struct Positions {
    lotteries: Vec<Vec<Lottery>>,
    is_opponents: Vec<bool>,
}

fn figure(game: &Game, objective: &str) -> f64 {
    match objective {
        "reward" => game.reward(),
        "turns" => game.turn().into(),
        _ => (game
            .ending()
            .is_some_and(|ending| ending.verdict == Verdict::Win))
        .into(),
    }
}

impl Positions {
    /// `None` if there are too many. Positions are told apart by all that can be seen of them too.
    fn of(scenario: &Scenario, objective: &str, counts_turns: bool) -> Option<Self> {
        let key = |game: &Game| {
            let stats = Vec::from_iter(game.creatures().into_iter().map(|c| (c.square, c.stats)));
            let seen = format!("{stats:?} {:?}", game.counters());
            (game.state(), seen, counts_turns.then(|| game.turn()))
        };
        let mut games = vec![Game::new(scenario, 0, 0)];
        let mut places = HashMap::from([(key(&games[0]), 0)]);
        let (mut lotteries, mut is_opponents) = (Vec::new(), Vec::new());
        while let Some(game) = games.get(lotteries.len()).cloned() {
            let mut enter = |branch: Branch| {
                let (chance, next) = (branch.probability(), games.len());
                let gain = figure(&branch.game, objective) - figure(&game, objective);
                let place = *places.entry(key(&branch.game)).or_insert(next);
                games.extend((place == next).then_some(branch.game));
                (place, chance, gain)
            };
            let options = branches(&game)?.into_iter();
            lotteries.push(
                options
                    .map(|all| all.into_iter().map(&mut enter).collect())
                    .collect(),
            );
            is_opponents.push(game.side() == Some(Side::Opponent));
            if games.len() > MOST_POSITIONS {
                return None;
            }
        }
        Some(Self {
            lotteries,
            is_opponents,
        })
    }

    /// By value iteration until nothing changes at all, or `None` if that takes too long.
    fn value(&self) -> Option<f64> {
        let mut values = vec![0.0; self.lotteries.len()];
        for _ in 0..20_000 {
            let before = values.clone();
            for (place, options) in self.lotteries.iter().enumerate().rev() {
                let mean = |lottery: &Lottery| {
                    lottery
                        .iter()
                        .map(|&(to, p, gain)| p * (gain + values[to]))
                        .sum()
                };
                let best = if self.is_opponents[place] {
                    f64::min
                } else {
                    f64::max
                };
                values[place] = options.iter().map(mean).reduce(best).unwrap_or(0.0);
            }
            if (values.iter().zip(before)).all(|(now, before)| (now - before).abs() < 1e-15) {
                return Some(values[0]);
            }
        }
        None
    }
}

fn branches(game: &Game) -> Option<Vec<Vec<Branch>>> {
    fn all(
        branches: impl Iterator<Item = Result<Branch, gridquest::Fault>>,
    ) -> Option<Vec<Branch>> {
        let all = Vec::from_iter(branches.take(MOST_BRANCHES).map(Result::unwrap));
        (all.len() < MOST_BRANCHES).then_some(all)
    }
    match game.status() {
        Status::Over => Some(Vec::new()),
        Status::Choosing => {
            let actions = game.actions().unwrap().into_iter();
            actions
                .map(|action| all(game.branches_of(&action.name).unwrap()))
                .collect()
        }
        _ => Some(vec![all(game.branches())?]),
    }
}

/// Returns the naive answer, if the quest is small enough to have one.
fn compare(scenario: &Scenario, objective: &str, within: Option<u32>) -> Option<f64> {
    let limited = scenario
        .clone()
        .with_max_turns(Some(within.unwrap_or(u32::MAX)));
    let answer = Positions::of(&limited, objective, within.is_some())?.value()?;
    let solver = solver(scenario, within).objective(Objective::new(objective));
    for states in [1, 5, 40] {
        assert_holds(&solver.clone().states(states).run().unwrap(), answer, 1e-9);
    }
    assert_pins(&solver.run().unwrap(), answer, 1e-9);
    Some(answer)
}

#[test]
fn the_bounds_hold_the_naive_answer_on_small_random_quests() {
    let uncertain = std::cell::Cell::new([0, 0]);
    proptest!(seeded(400), |(quest in RandomQuest::any(Size::Tiny), turns in 1..4_u32)| {
        let answers = [None, Some(turns)].map(|within| compare(&quest.scenario(), "win", within));
        let news = answers.map(|answer| u32::from(answer.is_some_and(|a| a > 0.001 && a < 0.999)));
        uncertain.set([0, 1].map(|which| uncertain.get()[which] + news[which]));
    });
    assert!(
        uncertain.get().iter().all(|&count| count >= 5),
        "{uncertain:?}"
    );
}

#[test]
fn so_they_do_for_rewards_and_turns() {
    let telling = std::cell::Cell::new(0);
    proptest!(seeded(200), |(quest in RandomQuest::any(Size::Tiny), turns in 1..4_u32)| {
        let scenario = quest.scenario().with_discount([1.0, 0.75][turns as usize % 2]).unwrap();
        compare(&scenario, "turns", Some(turns));
        let reward = compare(&scenario, "reward", Some(turns));
        let is_telling = scenario.quest().has_rewards() && reward.is_some_and(|r| r != 0.0);
        telling.set(telling.get() + u32::from(is_telling));
    });
    assert!(telling.get() >= 10, "{telling:?}");
}

/// A game of a few rooms, in which each action leads from each room to others, or to an ending.
/// Loops that the player can stay in, and rooms with no way to win, are common.
fn rooms() -> impl Strategy<Value = String> {
    let outcome = prop_oneof![
        6 => (0..5).prop_map(|room| format!("do = 'at = {room}'")),
        1 => Just("end = 'won'".into()),
        1 => Just("end = 'lost'".into()),
    ];
    let lottery = (outcome.clone(), 0..=4, outcome).prop_map(|(lucky, quarters, unlucky)| {
        format!("first = [{{ chance = '{quarters}/4', {lucky} }}, {{ {unlucky} }}]")
    });
    prop::collection::vec(lottery, 10).prop_map(|lotteries| {
        let action = |(index, lottery)| {
            format!(
                "{{ name = 'way {index}', if = 'at == {}', do.{lottery} }},\n",
                index % 5
            )
        };
        let actions = String::from_iter(lotteries.iter().enumerate().map(action));
        format!("player.who = 'hero'\nactions = [{actions}]")
    })
}

#[test]
fn the_bounds_hold_the_naive_answer_in_random_rooms() {
    let uncertain = std::cell::Cell::new(0);
    proptest!(seeded(300), |(rooms in rooms(), turns in 1..12_u32)| {
        let scenario = super::traps::tiny(&rooms);
        compare(&scenario, "win", Some(turns)).unwrap();
        let answer = compare(&scenario, "win", None).unwrap();
        uncertain.set(uncertain.get() + u32::from(answer > 0.001 && answer < 0.999));
    });
    assert!(uncertain.get() >= 20, "{uncertain:?}");
}
