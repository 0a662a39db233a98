//! Tables of where simple moves land, for games that nobody watches.
//!
//! A table is filled by asking the movement itself, on an empty board, what it does on each square
//! for each first draw. It answers only for a move that sets nothing off. Any other is made in full
//! from the same draw, so the game is the same with tables as without.

use super::Habits;
use super::probe::Probe;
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

/// Where a move ends, and the creature's leg after it. Nowhere means that the table cannot tell.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::game) struct Landing(u32);

impl Landing {
    fn new(spot: Spot, leg: u8) -> Self {
        Self(spot.0 << 8 | u32::from(leg))
    }

    #[inline(always)]
    pub fn spot(self) -> Spot {
        Spot(self.0 >> 8)
    }

    #[inline(always)]
    pub fn leg(self) -> u8 {
        self.0 as u8
    }
}

/// One move of one kind.
#[derive(Clone, Copy, Debug)]
pub(in crate::game) struct Stride {
    /// Where its table starts among the landings.
    start: u32,
    /// The landings for each square: one for each leg, direction faced and draw.
    width: u32,
    /// What the draw picks among, which is 1 if there is none.
    pub picks: u32,
    pub draws: bool,
    /// The landings for each direction faced, or 0 if facing makes no difference.
    per_facing: u8,
    /// Whether an ending may depend on any move that it makes.
    pub is_watched: bool,
    /// The parts of a cell that make a landing there more than a move.
    pub wary_of: Cell,
    pub presence: Cell,
}

/// The stride that never has an answer.
impl Default for Stride {
    fn default() -> Self {
        Self {
            start: 0,
            width: 0,
            picks: 1,
            draws: false,
            per_facing: 0,
            is_watched: false,
            wary_of: Cell::WALL,
            presence: Cell::EMPTY,
        }
    }
}

impl Stride {
    pub fn has_table(&self) -> bool {
        self.width > 0
    }

    /// A creature that cannot patrol is always on leg 0.
    #[inline(always)]
    pub fn index(&self, from: Spot, leg: u8, pick: u64) -> usize {
        (self.start + from.0 * self.width + u32::from(leg)) as usize + pick as usize
    }

    /// What to add to an index for the direction that the player chose.
    #[inline(always)]
    pub fn facing_offset(&self, facing: Direction) -> usize {
        facing as usize * usize::from(self.per_facing)
    }
}

/// What a table depends on. Kinds that move alike share one.
#[derive(PartialEq)]
struct Recipe {
    order: Move,
    /// The zones whose entering sets off a rule.
    triggers: Vec<Zone>,
    /// The zones whose entering or leaving may end the game.
    borders: Vec<Zone>,
    /// How many legs the creature may be on.
    legs: usize,
    /// How many directions it may face.
    facings: usize,
}

/// The tables of one quest, as they are built.
pub(super) struct Strides<'a> {
    rules: &'a Rules,
    habits: &'a [Habits],
    /// The longest list of legs in the quest.
    most_legs: usize,
    landings: Vec<Landing>,
    known: Vec<(Recipe, Stride)>,
}

impl<'a> Strides<'a> {
    pub fn new(rules: &'a Rules, habits: &'a [Habits]) -> Self {
        Self {
            rules,
            habits,
            most_legs: rules
                .scripts()
                .map(|script| most_legs(&script.effects))
                .max()
                .unwrap_or(1),
            // The default stride reads here, on any leg.
            landings: vec![Landing::default(); 1 << u8::BITS],
            known: Vec::new(),
        }
    }

    pub fn into_landings(self) -> Vec<Landing> {
        self.landings
    }

    /// The stride for `order`, unless it depends on more than the square, the leg and one draw.
    /// `me` is the kind of `self`, where there can be only one.
    pub fn tabulate(&mut self, order: &Move, me: Option<KindId>) -> Option<Stride> {
        let kind = match order.who {
            Who::Fixed(slot) => self.rules.unique_kind(slot),
            Who::Local(SELF) => me?,
            _ => return None,
        };
        let recipe = self.recipe(order, kind)?;
        let table = match self.known.iter().find(|(known, _)| *known == recipe) {
            Some(&(_, table)) => table,
            None => self.build(recipe)?,
        };
        let habits = &self.habits[usize::from(kind)];
        let obstacles = if order.share {
            Cell::WALL
        } else {
            habits.obstacles
        };
        Some(Stride {
            is_watched: self.rules.endings_read.moves.has(kind),
            wary_of: obstacles | habits.company,
            presence: habits.presence,
            ..table
        })
    }

    fn recipe(&self, order: &Move, kind: KindId) -> Option<Recipe> {
        let rules = self.rules;
        if !rules.writes.terrains.is_empty() || self.known.len() >= MOST_TABLES {
            return None;
        }
        let triggers = rules.triggers.enter.iter();
        let triggers = triggers.filter(|rule| rule.who.is_some_and(|who| who.has(kind)));
        let borders = rules
            .endings_read
            .crossings
            .iter()
            .filter(|(kinds, _)| kinds.has(kind));
        let mut bearings = order.movement.bearings();
        Some(Recipe {
            order: Move {
                who: Who::Local(SELF),
                ..order.clone()
            },
            triggers: triggers.map(|rule| rule.zone).collect::<Option<_>>()?,
            borders: borders.map(|(_, zone)| *zone).collect(),
            legs: if rules.writes.patrolled.has(kind) {
                self.most_legs
            } else {
                1
            },
            facings: if bearings.any(Bearing::is_relative) {
                Direction::ALL.len()
            } else {
                1
            },
        })
    }

    fn build(&mut self, recipe: Recipe) -> Option<Stride> {
        let map = &self.rules.map;
        let corner = map.layout.spot_at(0, 0);
        let mut sample = Probe::new(map, &recipe.order, corner, Direction::North, 0);
        sample.landing();
        let picks = sample.picks.unwrap_or(1);
        let width = recipe.legs * recipe.facings * picks;
        let start = self.landings.len();
        let end = start + width * map.terrain.height() * map.terrain.width();
        let never_knows = sample.is_unsure && sample.picks.is_none();
        // A leg and a draw share one place in the index, so a table can have only one of them.
        if never_knows || (recipe.legs > 1 && picks > 1) || width > WIDEST || end > MOST_LANDINGS {
            return None;
        }
        let per_facing = width / recipe.facings;
        self.landings.resize(end, Landing::default());
        for from in map
            .layout
            .spots()
            .filter(|&spot| !map.blocks(map.terrain[spot]))
        {
            let row = &mut self.landings[start + from.0 as usize * width..][..width];
            for (facing, landings) in Direction::ALL.into_iter().zip(row.chunks_mut(per_facing)) {
                for (index, landing) in landings.iter_mut().enumerate() {
                    let mut probe = Probe::new(map, &recipe.order, from, facing, index % picks);
                    probe.leg = (index / picks) as u8;
                    let to = probe.landing().filter(|_| probe.picks == sample.picks);
                    if let Some(to) = to.filter(|&to| recipe.is_uneventful(map, from, to)) {
                        *landing = Landing::new(to, probe.leg);
                    }
                }
            }
        }
        let table = Stride {
            start: start as u32,
            width: width as u32,
            picks: picks as u32,
            draws: sample.picks.is_some(),
            per_facing: if recipe.facings > 1 {
                per_facing as u8
            } else {
                0
            },
            ..Stride::default()
        };
        self.known.push((recipe, table));
        Some(table)
    }
}

impl Recipe {
    fn is_uneventful(&self, map: &Map, from: Spot, to: Spot) -> bool {
        let covers = |zone: &Zone, spot| map.covers(*zone, spot, &map.terrain);
        let crosses = |zone| covers(zone, from) != covers(zone, to);
        let triggers = |zone| covers(zone, to);
        from == to || !(self.triggers.iter().any(triggers) || self.borders.iter().any(crosses))
    }
}

fn most_legs(effects: &[Effect]) -> usize {
    let each = effects.iter().map(|effect| match effect {
        Effect::Move(order) if order.movement.takes() == Takes::Legs => {
            order.movement.bearings().count()
        }
        Effect::First(cases) => cases
            .iter()
            .map(|case| most_legs(&case.effects))
            .max()
            .unwrap_or(1),
        Effect::Each(_, body) | Effect::Times(_, body) => most_legs(body),
        _ => 1,
    });
    each.max().unwrap_or(1)
}
