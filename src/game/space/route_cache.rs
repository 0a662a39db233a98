//! Remembers searches, since many steps head for the same goal.

use hashbrown::HashTable;

use crate::grid::{Footing, Layout, Routes, Slope, Spot};
use crate::quest::model::Map;

/// The spots of all remembered searches together, which holds their memory to some tens of MB.
const CAPACITY: usize = 1 << 21;
/// On a large map, this many are kept all the same.
const FEWEST_KEPT: usize = 4;
/// On a map of up to this many squares, there is room to remember a search for each.
pub(super) const SMALL_MAP: usize = 1024;

const RECENT: usize = 1 << 12;

/// All that a search depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Name(pub u64, pub u64);

impl Name {
    /// Names that differ only in their goal, on a small map, differ in these.
    #[inline(always)]
    fn low_bits(self) -> usize {
        (self.0 ^ self.1 ^ (self.0 >> 32).wrapping_mul(0x9E37_79B9) >> 16) as usize % RECENT
    }

    /// Its second part is well mixed already.
    fn hash(self) -> u64 {
        let product = u128::from(self.0 ^ self.1) * 0x9E37_79B9_7F4A_7C15;
        (product >> 64) as u64 ^ product as u64
    }
}

/// A remembered search.
#[derive(Debug)]
pub(super) struct Search {
    name: Name,
    routes: Routes,
    /// On a small map, the answer for each square that has asked, and the patches that it needed.
    answers: Vec<Option<(Slope, u32)>>,
    /// The squares that have been listed, the nearest first, and where each distance starts.
    rings: Vec<Spot>,
    ring_starts: Vec<u32>,
    /// The game that last used it, and how many of its patches that game has needed.
    game: u64,
    needed: u32,
}

impl Search {
    /// The squares that are so many `steps` from its goal, if there are any. The nearer ones must
    /// have been asked for.
    #[inline(always)]
    pub fn ring(&mut self, steps: usize, footing: impl Footing + Copy) -> Option<&[Spot]> {
        if self.ring_starts.len() <= steps + 1 {
            self.list_next_ring(footing)?;
        }
        Some(&self.rings[self.ring_starts[steps] as usize..self.ring_starts[steps + 1] as usize])
    }

    #[cold]
    fn list_next_ring(&mut self, footing: impl Footing + Copy) -> Option<()> {
        let is_more = self
            .routes
            .add_ring(self.ring_starts.len() - 1, &mut self.rings, footing);
        is_more.then(|| self.ring_starts.push(self.rings.len() as u32))
    }

    /// Adds to `work` the patches that this game has not needed before.
    #[inline(always)]
    pub fn slope(
        &mut self,
        layout: &Layout,
        from: Spot,
        work: &mut u64,
        footing: impl Footing + Copy,
    ) -> Slope {
        let (slope, needed) = match self.answers.get(from.0 as usize) {
            Some(&Some(answer)) => answer,
            _ => self.answer(layout, from, footing),
        };
        *work += u64::from(needed.saturating_sub(self.needed));
        self.needed = self.needed.max(needed);
        slope
    }

    #[cold]
    fn answer(
        &mut self,
        layout: &Layout,
        from: Spot,
        footing: impl Footing + Copy,
    ) -> (Slope, u32) {
        let needed = self.routes.reach(from, footing);
        let answer = (self.routes.slope(from, footing), needed);
        if layout.area() <= SMALL_MAP {
            self.answers
                .resize(self.answers.len().max(from.0 as usize + 1), None);
            self.answers[from.0 as usize] = Some(answer);
        }
        answer
    }
}

/// The searches of one game after another.
///
/// Their work is counted as if each game began with none: a patch counts once for each search that
/// needs it, whether or not an earlier game has been there.
#[derive(Debug, Default)]
pub(super) struct RouteCache {
    /// Those that are remembered, and then spare ones.
    searches: Vec<Search>,
    places: HashTable<u32>,
    /// By the low bits of its name, the place of the search that was last found. It may be wrong.
    recent: Vec<u32>,
    game: u64,
}

impl RouteCache {
    pub fn begin_game(&mut self) {
        self.game += 1;
    }

    /// The search of this name. If it is new, `start` gives it its goals.
    #[inline(always)]
    pub fn find(&mut self, map: &Map, name: Name, start: impl FnOnce(&mut Routes)) -> &mut Search {
        let guess = self
            .recent
            .get(name.low_bits())
            .map_or(usize::MAX, |&place| place as usize);
        let place = match self.searches.get(guess) {
            Some(search) if search.name == name => guess,
            _ => self.look_up(map, name, start),
        };
        let search = &mut self.searches[place];
        let is_in_use = std::mem::replace(&mut search.game, self.game) == self.game;
        search.needed *= u32::from(is_in_use);
        search
    }

    #[cold]
    fn look_up(&mut self, map: &Map, name: Name, start: impl FnOnce(&mut Routes)) -> usize {
        let is_it = |&place: &u32| self.searches[place as usize].name == name;
        let known = self
            .places
            .find(name.hash(), is_it)
            .map(|&place| place as usize);
        let place = known.unwrap_or_else(|| self.add(map, name, start));
        self.recent.resize(RECENT, 0);
        self.recent[name.low_bits()] = place as u32;
        place
    }

    fn add(&mut self, map: &Map, name: Name, start: impl FnOnce(&mut Routes)) -> usize {
        if self.places.len() >= (CAPACITY / map.terrain.values().len()).max(FEWEST_KEPT) {
            self.forget();
        }
        let place = self.places.len();
        if place == self.searches.len() {
            self.searches.push(Search {
                name,
                routes: Routes::new(&map.layout),
                answers: Vec::new(),
                rings: Vec::new(),
                ring_starts: vec![0],
                game: 0,
                needed: 0,
            });
        }
        let search = &mut self.searches[place];
        start(&mut search.routes);
        search.answers.clear();
        search.rings.clear();
        search.ring_starts.truncate(1);
        (search.name, search.needed) = (name, 0);
        self.enter(place);
        place
    }

    fn enter(&mut self, place: usize) {
        let hash = |&place: &u32| self.searches[place as usize].name.hash();
        self.places
            .insert_unique(hash(&(place as u32)), place as u32, hash);
    }

    /// Makes room by dropping the searches that this game has not used, or else all. So what a
    /// game has to search again never depends on the games before it.
    fn forget(&mut self) {
        let known = &mut self.searches[..self.places.len()];
        known.sort_by_key(|search| search.game != self.game);
        let used = known.partition_point(|search| search.game == self.game);
        let kept = if used < known.len() { used } else { 0 };
        self.places.clear();
        self.recent.clear();
        (0..kept).for_each(|place| self.enter(place));
    }
}
