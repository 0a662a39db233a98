//! Fills the tables of simple moves.
//!
//! A table is filled by asking the movement itself, on an empty board, what it does on each square
//! for each first draw. Where that is not enough to know, the move is made in full from the same
//! draw, so the game is the same with tables as without.

use super::probe::Probe;
use super::{ByKind, Habits, Landing, Stride};
use crate::game::crowd::Cell;
use crate::grid::{Direction, Spot};
use crate::movement::{Bearing, Takes};
use crate::quest::model::*;

/// The entries of all of a quest's tables, at four bytes each. Moves past this, or past so many
/// tables, go without.
const MOST_LANDINGS: usize = 1 << 25;
const MOST_TABLES: usize = 256;
/// A move with more ways to go on one square than this goes without.
const WIDEST: usize = 64;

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

/// The tables of one quest, as they are built.
pub(super) struct Tables<'a> {
    rules: &'a Rules,
    habits: &'a ByKind<Habits>,
    /// The longest list of legs in the quest.
    most_legs: usize,
    known: Vec<(Recipe, Stride)>,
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
        let table = match self.known.iter().find(|(known, _)| *known == recipe) {
            Some((_, table)) => table.clone(),
            None => {
                let table = self.fill(&recipe)?;
                self.known.push((recipe, table.clone()));
                table
            }
        };
        let habits = &self.habits[kind];
        let obstacles = if order.share {
            Cell::WALL
        } else {
            habits.obstacles
        };
        Some(Stride {
            is_watched: self.rules.endings_read.moves.has(kind),
            obstacles,
            wary_of: obstacles | habits.company,
            presence: habits.presence,
            ..table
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

    fn fill(&self, recipe: &Recipe) -> Option<Stride> {
        let (map, corner) = (&self.rules.map, self.rules.map.layout.spot_at(0, 0));
        let mut sample = Probe::new(map, &recipe.order, corner, Direction::North, 0);
        sample.landing();
        let picks = sample.picks.unwrap_or(1);
        let (per_facing, width) = (recipe.legs * picks, recipe.legs * picks * recipe.facings);
        let size = width * map.terrain.height() * map.terrain.width();
        let never_knows = sample.is_unsure && sample.picks.is_none();
        // A leg and a draw share one place in the index, so a table can have only one of them.
        let needs_both = recipe.legs > 1 && picks > 1;
        if never_knows || needs_both || width > WIDEST || !self.has_room_for(size) {
            return None;
        }
        let mut landings = vec![Landing::default(); size];
        for from in (map.layout.spots()).filter(|&spot| !map.blocks(map.terrain[spot])) {
            let row = &mut landings[from.0 as usize * width..][..width];
            for (facing, landings) in Direction::ALL.into_iter().zip(row.chunks_mut(per_facing)) {
                for (index, landing) in landings.iter_mut().enumerate() {
                    let mut probe = Probe::new(map, &recipe.order, from, facing, index % picks);
                    probe.leg = (index / picks) as u8;
                    *landing = match probe.landing() {
                        _ if probe.picks != sample.picks => Landing::default(),
                        Some(to) => Landing::new(to, probe.leg, recipe.is_eventful(map, from, to)),
                        None if probe.draws_again => Landing::DRAW_AGAIN,
                        None => Landing::default(),
                    };
                }
            }
        }
        Some(Stride {
            landings: landings.into(),
            width,
            per_facing: if recipe.facings > 1 {
                per_facing as u8
            } else {
                0
            },
            picks: sample.picks.unwrap_or(0) as u64,
            ..Stride::default()
        })
    }

    fn has_room_for(&self, landings: usize) -> bool {
        let sizes = self.known.iter().map(|(_, table)| table.landings.len());
        self.known.len() < MOST_TABLES && sizes.sum::<usize>() + landings <= MOST_LANDINGS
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
