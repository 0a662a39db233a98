//! Answers questions about walks: which steps lead toward a goal, or away from it.

use super::detours::Detours;
use super::question::{Question, number};
use super::route_cache::{Name, RouteCache, SMALL_MAP};
use crate::grid::{Footing, Heading, Routes, Slope, Spot, Ways};
use crate::quest::model::{TerrainId, Zone};

/// Up to this many goals make few enough sets to remember each, or searches to combine.
const FEW_GOALS: usize = 10;

/// Where a walk leads: a square, a zone, or squares that are each listed once.
pub(crate) trait Goal: Copy {
    fn slope(self, walks: &mut Walks, question: Question<'_>) -> Slope;
}

/// The searches of one game after another.
#[derive(Debug, Default)]
pub(crate) struct Walks {
    cache: RouteCache,
    /// For goals that are unlikely to be asked for again.
    passing: Option<Routes>,
    nearest: Vec<Spot>,
    detours: Option<Box<Detours>>,
    /// The patches that have been searched, and the squares looked at, since each was last taken.
    pub patches: u64,
    pub looks: u64,
}

impl Walks {
    pub fn begin_game(&mut self) {
        self.cache.begin_game();
    }

    /// The steps that lead this way from a goal, the best first.
    #[inline(always)]
    pub fn ways(&mut self, question: Question<'_>, goal: impl Goal) -> Ways {
        // A creature never stands in a wall, but it may stand outside the bounds of a walk.
        if question.is_in_bounds(question.from) {
            goal.slope(self, question).ways(question.heading)
        } else {
            self.ways_from_outside(question, goal)
        }
    }

    /// The same for one who takes a detour where there is one.
    pub fn ways_by_detour(&mut self, question: Question<'_>, goals: &[Spot]) -> Ways {
        let new = || Box::new(Detours::new(&question.map.layout));
        let detour =
            (self.detours.get_or_insert_with(new)).ways(question, goals, &mut self.patches);
        detour.unwrap_or_else(|| self.ways(question, goals))
    }

    /// The length of the shortest walk to a goal, if there is one. It may set out from a wall.
    pub fn length(&mut self, question: Question<'_>, goal: impl Goal) -> Option<u32> {
        let mut steps_from = |from| goal.slope(self, Question { from, ..question }).steps();
        let length = steps_from(question.from);
        if length.is_some() || question.is_walkable(question.from) {
            return length;
        }
        let onward = question.steps().filter_map(|(_, spot)| steps_from(spot));
        onward.min().map(|steps| steps + 1)
    }

    /// There the walks from two neighbours may differ by any length.
    #[cold]
    fn ways_from_outside(&mut self, question: Question<'_>, goal: impl Goal) -> Ways {
        let mut steps_from = |from| goal.slope(self, Question { from, ..question }).steps();
        let is_there = steps_from(question.from).is_some();
        let mut lengths = [None; 8];
        for (length, (way, spot)) in lengths.iter_mut().zip(question.steps()) {
            *length = steps_from(spot).map(|steps| (way, steps));
        }
        let lengths = lengths.into_iter().flatten();
        match (question.heading, is_there) {
            (Heading::Toward | Heading::TowardOrAside, false) => Ways::cheapest_first(lengths),
            (Heading::Away, true) => Ways::cheapest_first(lengths.filter(|&(_, steps)| steps > 0)),
            _ => Ways::NONE,
        }
    }

    /// Looks outward from the asker for the nearest squares of `terrain`, and those one step farther.
    /// No other can be the nearest from a neighbour.
    #[inline(never)]
    fn slope_to_nearest(&mut self, question: Question<'_>, terrain: TerrainId) -> Slope {
        let Question {
            map, board, from, ..
        } = question;
        let start = |routes: &mut Routes| routes.start(&[from], question);
        let search = self.cache.find(map, question.name(from.0, 0), start);
        let mut nearest = std::mem::take(&mut self.nearest);
        nearest.clear();
        for steps in 0.. {
            let is_last = !nearest.is_empty();
            let Some(ring) = search.ring(steps, question) else {
                break;
            };
            for &spot in ring {
                if board.world.ground.terrain[spot] == terrain {
                    nearest.push(spot);
                }
            }
            self.looks += ring.len() as u64;
            // The steps that lead nearer all head for the very nearest.
            if is_last || (question.heading == Heading::Toward && !nearest.is_empty()) {
                break;
            }
        }
        let slope = nearest[..].slope(self, question);
        self.nearest = nearest;
        slope
    }

    #[inline(always)]
    fn remembered_slope(
        &mut self,
        question: Question<'_>,
        name: Name,
        start: impl FnOnce(&mut Routes),
    ) -> Slope {
        let search = self.cache.find(question.map, name, start);
        search.slope(
            &question.map.layout,
            question.from,
            &mut self.patches,
            question,
        )
    }
}

impl Goal for Spot {
    #[inline(always)]
    fn slope(self, walks: &mut Walks, question: Question<'_>) -> Slope {
        walks.remembered_slope(question, question.name(self.0, 0), move |routes| {
            routes.start(&[self], question)
        })
    }
}

impl Goal for &[Spot] {
    #[inline(never)]
    fn slope(self, walks: &mut Walks, question: Question<'_>) -> Slope {
        let layout = &question.map.layout;
        let most_combined = if layout.area() <= SMALL_MAP {
            FEW_GOALS
        } else {
            1
        };
        if self.len() <= most_combined {
            let each = self.iter().map(|goal| goal.slope(walks, question));
            return each.fold(Slope::CUT_OFF, Slope::or_nearer);
        }
        let routes = walks.passing.get_or_insert_with(|| Routes::new(layout));
        routes.start(self, question);
        walks.patches += u64::from(routes.reach(question.from, question));
        routes.slope(question.from, question)
    }
}

impl Goal for Zone {
    #[inline(always)]
    fn slope(self, walks: &mut Walks, question: Question<'_>) -> Slope {
        let (map, ground) = (question.map, &question.board.world.ground);
        if let Self::Terrain(terrain) = self
            && !ground.is_as_mapped(self)
        {
            let count = ground.count(terrain) as usize;
            if count == 0 {
                return Slope::CUT_OFF;
            }
            let is_widespread = count.max(map.squares(self).len()) > FEW_GOALS;
            if is_widespread
                && !map.blocks(terrain)
                && question
                    .bounds
                    .is_none_or(|bounds| bounds.allow_all_of(terrain))
                && question.is_walkable(question.from)
            {
                return walks.slope_to_nearest(question, terrain);
            }
        }
        let name = question.name(1 << 31 | u32::from(number(self)), ground.fingerprint(self));
        walks.remembered_slope(question, name, move |routes| {
            let mut goals = Vec::new();
            ground.add_squares(map, self, &mut goals);
            routes.start(&goals, question);
        })
    }
}
