//! The plans that a quest allows, and the ways to get from one to another.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::game::chance::{Chance, Keyed};
use crate::game::{Arrival, Scenario};
use crate::grid::{Layout, Spot};
use crate::odds::Progress;
use crate::quest::model::KindId;

/// The orders that the search chooses, by turn.
pub(super) type Draft = Arc<[Arrival]>;

/// One kind that may still be sent.
pub(super) struct Supply {
    pub kind: KindId,
    pub left: usize,
    pub turns: RangeInclusive<u32>,
    /// In reading order.
    pub squares: Vec<Spot>,
}

/// Every order that may be added to those that a scenario has.
pub(super) struct Options<'a> {
    layout: &'a Layout,
    pub supplies: Vec<Supply>,
}

impl<'a> Options<'a> {
    /// Turns after `horizon` are left out, unless a kind can come in no others.
    pub fn new(scenario: &'a Scenario, horizon: u32) -> Self {
        let rules = scenario.rules();
        let supplies = rules.reinforcements.iter().map(|reserve| {
            let sent = scenario
                .arrivals()
                .iter()
                .filter(|a| a.kind == reserve.kind);
            let (first, last) = reserve.turns.clone().into_inner();
            Supply {
                kind: reserve.kind,
                left: reserve.most - sent.count(),
                turns: first..=horizon.clamp(first, last),
                squares: rules.map.open_squares(reserve.at).collect(),
            }
        });
        Self {
            layout: &rules.map.layout,
            supplies: supplies
                .filter(|s| s.left > 0 && !s.squares.is_empty())
                .collect(),
        }
    }

    /// How many orders a plan can have.
    pub fn most(&self) -> usize {
        self.supplies.iter().map(|supply| supply.left).sum()
    }

    pub fn supply_of(&self, kind: KindId) -> &Supply {
        let supply = self.supplies.iter().find(|supply| supply.kind == kind);
        supply.expect("every order of a draft comes from a supply")
    }

    fn has_room(&self, orders: &[Arrival], kind: KindId) -> bool {
        orders.iter().filter(|order| order.kind == kind).count() < self.supply_of(kind).left
    }

    /// Every plan of `count` orders, unless there are more than `most` or the work is stopped.
    pub fn all(&self, count: usize, most: usize, progress: &Progress) -> Option<Vec<Draft>> {
        let mut drafts = vec![Vec::new()];
        for _ in 0..count {
            let longer = drafts.iter().flat_map(|orders| self.extensions(orders));
            drafts = Vec::from_iter(progress.until_stopped(longer.take(most + 1)));
            if drafts.len() > most || progress.is_stopped() {
                return None;
            }
        }
        Some(drafts.into_iter().map(Draft::from).collect())
    }

    /// `orders` with each order that can follow them. Those of one turn can come in any sequence.
    fn extensions(&self, orders: &[Arrival]) -> impl Iterator<Item = Vec<Arrival>> {
        let earliest = orders.last().map_or(0, |order| order.turn);
        let supplies = self
            .supplies
            .iter()
            .filter(|s| self.has_room(orders, s.kind));
        supplies.flat_map(
            move |Supply {
                      kind,
                      turns,
                      squares,
                      ..
                  }| {
                (earliest.max(*turns.start())..=*turns.end()).flat_map(move |turn| {
                    let order = move |&spot| Arrival {
                        turn,
                        spot,
                        kind: *kind,
                    };
                    squares
                        .iter()
                        .map(move |spot| [orders, &[order(spot)]].concat())
                })
            },
        )
    }

    /// Any plan of `count` orders. Some have theirs close together, since help may work only so.
    pub fn random(&self, count: usize, luck: &mut Keyed) -> Draft {
        let mut orders: Vec<Arrival> = Vec::new();
        while orders.len() < count {
            let order = match orders.last() {
                Some(&last) if self.has_room(&orders, last.kind) && luck.happens(1, 3) => {
                    self.nudged(last, luck)
                }
                _ => self.random_order(&orders, luck),
            };
            orders.push(order);
        }
        by_turn(orders)
    }

    /// `parent` with one of its orders changed, or several together, or one taken from `partner`.
    pub fn varied(&self, parent: &Draft, partner: &Draft, luck: &mut Keyed) -> Draft {
        let mut orders = parent.to_vec();
        let place = luck.below(orders.len() as u64) as usize;
        let old = orders.remove(place);
        let supply = self.supply_of(old.kind);
        let new = match luck.below(10) {
            0..=2 => self.random_order(&orders, luck),
            3 => Arrival {
                turn: supply.random_turn(luck),
                ..old
            },
            4 => Arrival {
                spot: *one_of(&supply.squares, luck),
                ..old
            },
            5 | 6 => self.nudged(old, luck),
            7 => {
                let borrowed = *one_of(partner, luck);
                if self.has_room(&orders, borrowed.kind) {
                    borrowed
                } else {
                    old
                }
            }
            8 => {
                for order in &mut orders {
                    *order = self.nudged(*order, luck);
                }
                self.nudged(old, luck)
            }
            _ => {
                // Two orders that only work as a pair can be found only as a pair.
                let new = self.random_order(&orders, luck);
                let other = luck.below(orders.len().max(1) as u64) as usize;
                if let Some(other) = orders.get_mut(other).filter(|o| o.kind == new.kind) {
                    *other = self.nudged(new, luck);
                }
                new
            }
        };
        orders.insert(place, new);
        by_turn(orders)
    }

    fn random_order(&self, others: &[Arrival], luck: &mut Keyed) -> Arrival {
        let supplies = self
            .supplies
            .iter()
            .filter(|s| self.has_room(others, s.kind));
        let supply = *one_of(&Vec::from_iter(supplies), luck);
        Arrival {
            turn: supply.random_turn(luck),
            spot: *one_of(&supply.squares, luck),
            kind: supply.kind,
        }
    }

    /// An order for about the same turn and square. Small changes are likelier than large.
    fn nudged(&self, order: Arrival, luck: &mut Keyed) -> Arrival {
        let supply = self.supply_of(order.kind);
        let mut shift = |span: usize| {
            let reach = 1 << luck.below(u64::from((span / 8).max(2).ilog2()) + 1);
            luck.below(2 * reach + 1) as i32 - reach as i32
        };
        let (first, last) = supply.turns.clone().into_inner();
        let turn = order
            .turn
            .saturating_add_signed(shift((last - first) as usize));
        let (row, col) = self.layout.row_and_col(order.spot);
        let aim = (
            row + shift(self.layout.height),
            col + shift(self.layout.width),
        );
        let miss = |&spot: &Spot| {
            let (row, col) = self.layout.row_and_col(spot);
            (row - aim.0).abs() + (col - aim.1).abs()
        };
        let exact = Some(self.layout.spot_at(aim.0, aim.1));
        let spot = (exact.filter(|spot| supply.squares.binary_search(spot).is_ok()))
            .or_else(|| supply.squares.iter().copied().min_by_key(miss));
        Arrival {
            turn: turn.clamp(first, last),
            spot: spot.unwrap_or(order.spot),
            ..order
        }
    }
}

impl Supply {
    fn random_turn(&self, luck: &mut Keyed) -> u32 {
        let (first, last) = self.turns.clone().into_inner();
        first + luck.below(u64::from(last - first) + 1) as u32
    }
}

fn one_of<'t, T>(things: &'t [T], luck: &mut Keyed) -> &'t T {
    &things[luck.below(things.len() as u64) as usize]
}

fn by_turn(mut orders: Vec<Arrival>) -> Draft {
    orders.sort_by_key(|order| order.turn);
    orders.into()
}
