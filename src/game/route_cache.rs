//! Remembers walks that have been measured, since many steps head for the same goal.

use foldhash::HashMap;

use super::ground::Ground;
use crate::grid::{Routes, Spot};
use crate::quest::model::{Bounds, Map, Zone};

/// The squares of all remembered routes together, which holds their memory to about 8 MB.
const CAPACITY: usize = 1 << 20;
/// On a large map, this many are kept all the same.
const FEWEST_KEPT: usize = 4;

/// What a remembered walk leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Goal {
    Square(Spot),
    Zone(Zone),
}

/// Routes by goal. It never changes an answer, only how soon that comes.
#[derive(Debug, Default)]
pub(crate) struct RouteCache {
    routes: Vec<Routes>,
    /// Each one's place in `routes`, and the edition of the terrain that it was measured on.
    known: HashMap<(Goal, Bounds, bool), (usize, u64)>,
    /// Counts changes of terrain.
    edition: u64,
    unremembered: Option<Routes>,
}

impl RouteCache {
    pub fn terrain_changed(&mut self) {
        self.edition += 1;
    }

    /// The walks to `goal` that keep within `bounds`.
    pub(super) fn toward_goal(
        &mut self,
        (map, ground): (&Map, &Ground),
        goal: Goal,
        bounds: Bounds,
    ) -> &Routes {
        let goal_zone = match goal {
            Goal::Zone(zone) => Some(zone),
            Goal::Square(_) => None,
        };
        let mut zones = [goal_zone, bounds.within, bounds.avoid]
            .into_iter()
            .flatten();
        // Routes over the map as it was drawn hold for every game.
        let lasting = !ground.has_changed_walls() && zones.all(|zone| ground.is_as_mapped(zone));
        let edition = if lasting { 0 } else { self.edition };
        let key = (goal, bounds, lasting);
        let index = match self.known.get(&key) {
            Some(&(index, measured)) if measured == edition => return &self.routes[index],
            Some(&(index, _)) => index,
            None => self.vacant_index(map),
        };
        self.known.insert(key, (index, edition));
        let mut changed = Vec::new();
        let goals = match &goal {
            Goal::Square(spot) => std::slice::from_ref(spot),
            &Goal::Zone(Zone::Terrain(terrain)) if !lasting => {
                ground.add_squares(map, terrain, &mut changed);
                &changed
            }
            &Goal::Zone(zone) => map.squares(zone),
        };
        measure(&mut self.routes[index], (map, ground), goals, bounds);
        &self.routes[index]
    }

    fn vacant_index(&mut self, map: &Map) -> usize {
        let area = map.terrain.height() * map.terrain.width();
        if self.known.len() >= (CAPACITY / area).max(FEWEST_KEPT) {
            self.known.clear();
        }
        if self.known.len() == self.routes.len() {
            self.routes.push(Routes::new(&map.layout));
        }
        self.known.len()
    }

    /// The walks to squares that are unlikely to be asked for again, and the work that took.
    pub(super) fn toward_squares(
        &mut self,
        (map, ground): (&Map, &Ground),
        goals: &[Spot],
        bounds: Bounds,
    ) -> (&Routes, usize) {
        let routes = (self.unremembered).get_or_insert_with(|| Routes::new(&map.layout));
        let work = measure(routes, (map, ground), goals, bounds);
        (routes, work)
    }
}

fn measure(routes: &mut Routes, land: (&Map, &Ground), goals: &[Spot], bounds: Bounds) -> usize {
    let (map, ground) = land;
    routes.measure(&map.layout, goals, |spot| {
        !map.blocks(ground.terrain[spot]) && bounds.allow(map, &ground.terrain, spot)
    })
}
