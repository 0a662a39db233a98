//! The numbered rules of Dragon's Hollow.

mod board;
mod endings;
mod meetings;
mod rescue;
mod turn;

use gridquest::{Game, Order, Scenario, Square};

use super::look::Place;
use super::worlds::Worlds;
use crate::support::{bundled, edited, load};

const QUEST: &str = "dragons-hollow";

/// Orders written as (turn, row, column).
pub fn orders(plan: &[(u32, usize, usize)]) -> Vec<Order> {
    let order = |&(turn, row, col)| Order::new(turn, Square::new(row, col));
    plan.iter().map(order).collect()
}

/// The quest as it is bundled, with these settings and this plan.
pub fn hollow(settings: &[&str], plan: &[(u32, usize, usize)]) -> Scenario {
    let scenario = Scenario::new(&bundled(QUEST, settings));
    scenario.with_orders(&orders(plan)).unwrap()
}

/// A Hollow that opens with `cast` in place, and in which no fighter appears unless asked for.
///
/// A hero who is not placed starts in a corner on the left. Whoever else is placed moves after
/// the Dragon, in the order dorc, borc, porc, ninja.
fn staged(cast: &[(&str, Place)], settings: &[&str]) -> Scenario {
    let start = |kind| {
        let (_, (row, col)) = cast.iter().find(|(placed, _)| *placed == kind)?;
        Some(format!("start = [{row}, {col}]"))
    };
    let mut edits = vec![("spawn_chance = 0.6".into(), "spawn_chance = 0".into())];
    for (hero, armour, corner) in [("timmy", 3, "[0, 0]"), ("harold", 1, "[4, 0]")] {
        let start = start(hero).unwrap_or(format!("start = {corner}"));
        let stats = format!("armour = {armour} }}");
        let old = format!("{stats}\nstart = \"left_edge\"");
        edits.push((old, format!("{stats}\n{start}")));
    }
    for kind in ["dorc", "borc", "porc", "ninja"] {
        let heading = format!("[creatures.{kind}]");
        edits.extend(start(kind).map(|start| (heading.clone(), format!("{heading}\n{start}"))));
    }
    let edits = Vec::from_iter(edits.iter().map(|(old, new)| (old.as_str(), new.as_str())));
    Scenario::new(&load(&edited(QUEST, &edits), settings))
}

/// Every way that the first turn of a [`staged`] Hollow can go.
fn first_turn(cast: &[(&str, Place)], settings: &[&str]) -> Worlds {
    Worlds::opening(&staged(cast, settings)).advance()
}

/// One run, with its board set up.
fn opened(scenario: &Scenario, run: u64) -> Game {
    let mut game = Game::new(scenario, 1, run);
    game.advance(&mut ()).unwrap();
    game
}
