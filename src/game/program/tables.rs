//! Fills the atlas, with a table for each simple move.
//!
//! A table is filled by asking the movement itself, on an empty board, what it does on each square
//! for each first draw. Where that is not enough to know, the move is made in full from the same
//! draw, so the game is the same with tables as without.

use super::probe::Probe;
use super::{Atlas, ByKind, Gait, Habits, Landing, Stride};
use crate::game::chance::Foresight;
use crate::grid::{Direction, Spot};
use crate::movement::{Bearing, Takes};
use crate::quest::model::*;

/// The landings that are worked out for one quest. Moves past this, or past so many tables, go
/// without.
const MOST_LANDINGS: usize = 1 << 25;
const MOST_TABLES: usize = 256;
/// A move with more ways to go on one square than this goes without.
const WIDEST: usize = Landing::MOST_LEGS;
const _: () = assert!(WIDEST as u64 <= Foresight::MOST);

/// What a table depends on. Kinds that move alike share one.
#[derive(PartialEq)]
struct Recipe {
    order: Move,
    /// The zones whose entering sets off a rule. `None` is the whole map.
    triggers: Vec<Option<Zone>>,
    /// The zones whose entering or leaving may end the game.
    borders: Vec<Zone>,
    /// How many legs the creature may be on.
    legs: usize,
    /// How many directions it may face.
    facings: usize,
}

/// One move's columns in the atlas.
struct Table {
    recipe: Recipe,
    column: usize,
    /// What its first draw picks among, if it makes one.
    picks: Option<usize>,
}

/// The tables of one quest, as they are asked for.
pub(super) struct Tables<'a> {
    rules: &'a Rules,
    habits: &'a ByKind<Habits>,
    /// The longest list of legs in the quest.
    most_legs: usize,
    known: Vec<Table>,
}

impl<'a> Tables<'a> {
    pub fn new(rules: &'a Rules, habits: &'a ByKind<Habits>) -> Self {
        Self {
            rules,
            habits,
            most_legs: most_legs_in(rules),
            known: Vec::new(),
        }
    }

    /// The stride for a move of `self` that depends only on the square, the leg and one draw.
    /// `me` is the kind of `self`, where there can be only one.
    pub fn stride(&mut self, order: &Move, me: Option<KindId>) -> Option<Stride> {
        let kind = me?;
        let is_self = match order.who {
            Who::Fixed(slot) => self.rules.kind(kind).unique == Some(slot),
            ref other => *other == Who::Local(SELF),
        };
        if !is_self || !self.rules.writes.terrains.is_empty() {
            return None;
        }
        let recipe = self.recipe(order, kind);
        let index = self.known.iter().position(|table| table.recipe == recipe);
        let index = index.or_else(|| self.add(recipe))?;
        let (table, habits) = (&self.known[index], &self.habits[kind]);
        let obstacles = habits.obstacles_to(order);
        Some(Stride {
            order: order.clone(),
            gait: Gait {
                column: table.column as u32,
                column_without_draw: match table.picks {
                    None => table.column as u32,
                    Some(_) => Gait::NO_COLUMN,
                },
                picks: table.picks.unwrap_or(0) as u64,
                wary_of: obstacles | habits.company,
                presence: habits.presence,
            },
            per_facing: match table.recipe.facings {
                1 => 0,
                _ => table.per_facing() as u32,
            },
            is_watched: self.rules.endings_read.moves.has(kind),
            obstacles,
        })
    }

    /// The landings of every stride that has been given out.
    pub fn into_atlas(self) -> Atlas {
        if self.known.is_empty() {
            return Atlas::default();
        }
        let map = &self.rules.map;
        let open = (map.layout.spots()).filter(|&spot| !map.blocks(map.terrain[spot]));
        Atlas::new(&map.layout, self.width(), open, |from, row| {
            (self.known.iter()).for_each(|table| table.add_landings(map, from, row));
        })
    }

    fn recipe(&self, order: &Move, kind: KindId) -> Recipe {
        let rules = self.rules;
        let concerns_it = |rule: &&Rule| rule.who.is_some_and(|who| who.has(kind));
        let triggers = rules.triggers.enter.iter().filter(concerns_it);
        let crossings = rules.endings_read.crossings.iter();
        let borders = crossings.filter(|(kinds, _)| kinds.has(kind));
        let patrols = rules.writes.patrolled.has(kind);
        let turns = order.movement.bearings().any(Bearing::is_relative);
        Recipe {
            order: Move {
                who: Who::Local(SELF),
                ..order.clone()
            },
            triggers: triggers.map(|rule| rule.zone).collect(),
            borders: borders.map(|(_, zone)| *zone).collect(),
            legs: if patrols { self.most_legs } else { 1 },
            facings: if turns { Direction::ALL.len() } else { 1 },
        }
    }

    /// Sets columns aside for a new table, if it can have any, and returns its index.
    fn add(&mut self, recipe: Recipe) -> Option<usize> {
        let (map, corner) = (&self.rules.map, self.rules.map.layout.spot_at(0, 0));
        let mut sample = Probe::new(map, &recipe.order, corner, Direction::North, 0);
        sample.landing();
        let (picks, column) = (sample.picks, self.width());
        let never_knows = sample.is_unsure && picks.is_none();
        // A leg and a draw share one place in the index, so a table can have only one of them.
        let needs_both = recipe.legs > 1 && picks.is_some_and(|picks| picks > 1);
        let table = Table {
            recipe,
            column,
            picks,
        };
        let landings = (column + table.width()) * map.layout.height * map.layout.width;
        let has_room = self.known.len() < MOST_TABLES && landings <= MOST_LANDINGS;
        if never_knows || needs_both || table.width() > WIDEST || !has_room {
            return None;
        }
        self.known.push(table);
        Some(self.known.len() - 1)
    }

    fn width(&self) -> usize {
        (self.known.last()).map_or(0, |last| last.column + last.width())
    }
}

impl Table {
    fn per_facing(&self) -> usize {
        self.recipe.legs * self.picks.unwrap_or(1)
    }

    fn width(&self) -> usize {
        self.per_facing() * self.recipe.facings
    }

    fn add_landings(&self, map: &Map, from: Spot, row: &mut Vec<Landing>) {
        let recipe = &self.recipe;
        for &facing in &Direction::ALL[..recipe.facings] {
            for leg in 0..recipe.legs {
                for pick in 0..self.picks.unwrap_or(1) {
                    let mut probe = Probe::new(map, &recipe.order, from, facing, pick);
                    probe.leg = leg as u8;
                    row.push(match probe.landing() {
                        _ if probe.picks != self.picks => Landing::UNKNOWN,
                        Some(to) => Landing::new(to, probe.leg, recipe.is_eventful(map, from, to)),
                        None if probe.draws_again => Landing::DRAW_AGAIN,
                        None => Landing::UNKNOWN,
                    });
                }
            }
        }
    }
}

impl Recipe {
    fn is_eventful(&self, map: &Map, from: Spot, to: Spot) -> bool {
        let covers = |zone: Zone, spot| map.covers(zone, spot, &map.terrain);
        let crosses = |&zone: &Zone| covers(zone, from) != covers(zone, to);
        let triggers = |zone: &Option<Zone>| zone.is_none_or(|zone| covers(zone, to));
        from != to && (self.triggers.iter().any(triggers) || self.borders.iter().any(crosses))
    }
}

/// The longest list of legs in a quest.
pub(in crate::game) fn most_legs_in(rules: &Rules) -> usize {
    let legs = rules.scripts().map(|script| most_legs(&script.effects));
    legs.max().unwrap_or(1)
}

fn most_legs(effects: &[Effect]) -> usize {
    let each = effects.iter().map(|effect| match effect {
        Effect::Move(order) if order.movement.takes() == Takes::Legs => {
            order.movement.bearings().count()
        }
        Effect::First(cases) => {
            let each = cases.iter().map(|case| most_legs(&case.effects));
            each.max().unwrap_or(1)
        }
        Effect::Each(_, body) | Effect::Times(_, body) => most_legs(body),
        _ => 1,
    });
    each.max().unwrap_or(1)
}
