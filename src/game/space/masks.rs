//! Which parts of a cell each kind and each terrain sets, and which matter to a move.

use std::ops::{Index, IndexMut};

use super::cell::Cell;
use crate::grid::{Grid, Spot};
use crate::quest::model::{KindId, KindSet, Map, Reads, Rules, TerrainId, Trigger, Zone};

/// One value for each possible `KindId`, so that finding it needs no test.
#[derive(Debug)]
pub(crate) struct ByKind<T>([T; 1 << KindId::BITS]);

impl<T: Default> ByKind<T> {
    pub fn new(rules: &Rules, mut make: impl FnMut(KindId) -> T) -> Self {
        Self(std::array::from_fn(|index| {
            match index < rules.kinds.len() {
                true => make(index as KindId),
                false => T::default(),
            }
        }))
    }
}

impl<T> Index<KindId> for ByKind<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, kind: KindId) -> &T {
        &self.0[usize::from(kind)]
    }
}

impl<T> IndexMut<KindId> for ByKind<T> {
    fn index_mut(&mut self, kind: KindId) -> &mut T {
        &mut self.0[usize::from(kind)]
    }
}

/// How one kind bears on the squares that it enters.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct KindMasks {
    /// What a member adds to the cell of its square.
    pub presence: Cell,
    /// The parts of a cell that keep it out.
    pub obstacles: Cell,
    /// The parts that count those whom it may meet.
    pub company: Cell,
    /// The marks of the squares where it may set off an `enter` rule.
    pub triggers: Cell,
    /// The marks of the squares whose entering or leaving may end the game.
    pub endings: Cell,
    /// The kinds with which it has a rule for meeting.
    pub partners: KindSet,
}

impl KindMasks {
    /// The parts of a cell that keep it out on a move that may, or may not, `share` a square.
    #[inline(always)]
    pub fn obstacles_when(&self, share: bool) -> Cell {
        if share { Cell::WALL } else { self.obstacles }
    }
}

/// The masks of every kind, and the marks of every square.
#[derive(Debug)]
pub(crate) struct Masks {
    pub kinds: ByKind<KindMasks>,
    terrains: Vec<Cell>,
    /// The marks that a square has whatever its terrain.
    squares: Grid<u8>,
}

impl Masks {
    /// `endings` is what the endings read.
    pub fn new(rules: &Rules, endings: &Reads) -> Self {
        let map = &rules.map;
        let wall = |blocks| if blocks { Cell::WALL } else { Cell::EMPTY };
        let mut masks = Self {
            kinds: ByKind::new(rules, |_| KindMasks::default()),
            terrains: map.terrains.iter().map(|t| wall(t.blocks)).collect(),
            squares: map.layout.grid(Cell::ANYWHERE.to_marks()),
        };
        masks.share_out_lanes(rules);
        let mut marked = Vec::new();
        for rule in rules.set_off_by(Trigger::Enter) {
            let mark = rule.zone.map_or(Cell::ANYWHERE, |_| Cell::TRIGGER);
            (rule.who.unwrap_or_default().iter())
                .for_each(|kind| masks.kinds[kind].triggers |= mark);
            if let Some(zone) = rule.zone.filter(|zone| !marked.contains(zone)) {
                masks.mark_zone(map, zone, mark);
                marked.push(zone);
            }
        }
        masks.mark_endings(rules, endings);
        masks
    }

    /// The cell of `spot` with this terrain, and nobody on it.
    #[inline]
    pub fn empty_cell(&self, spot: Spot, terrain: TerrainId) -> Cell {
        self.terrains[usize::from(terrain)] | Cell::from_marks(self.squares[spot])
    }

    /// Kinds with the same partners are alike to every mover, so they share a count.
    fn share_out_lanes(&mut self, rules: &Rules) {
        for rule in rules.set_off_by(Trigger::Meet) {
            let (who, with) = (rule.who.unwrap_or_default(), rule.with.unwrap_or_default());
            for (kinds, partners) in [(who, with), (with, who)] {
                (kinds.iter()).for_each(|kind| self.kinds[kind].partners |= partners);
            }
        }
        let mut classes = Vec::new();
        let lanes = ByKind::new(rules, |kind| {
            let partners = self.kinds[kind].partners;
            if !classes.contains(&partners) {
                classes.push(partners);
            }
            classes.iter().take_while(|&&c| c != partners).count() % Cell::LANES
        });
        for (id, kind) in (0..).zip(&rules.kinds) {
            let masks = &mut self.kinds[id];
            masks.presence = Cell::presence(lanes[id], kind.solid);
            masks.obstacles = Cell::obstacles(kind.solid);
            masks.company = Cell::lanes(masks.partners.iter().map(|kind| lanes[kind]));
        }
    }

    fn mark_endings(&mut self, rules: &Rules, endings: &Reads) {
        let map = &rules.map;
        self.heed(endings.moves, Cell::ANYWHERE);
        for (&zone, &kinds) in &endings.at {
            self.mark_zone(map, zone, Cell::ENDING);
            self.heed(kinds, Cell::ENDING);
        }
        for (&zone, &kinds) in &endings.beside {
            let can_spread =
                matches!(zone, Zone::Terrain(id) if rules.writes.terrains.contains(&id));
            let around = (map.squares(zone).iter()).flat_map(|&spot| map.layout.neighbours(spot));
            around.for_each(|spot| self.squares[spot] |= Cell::ENDING.to_marks());
            self.heed(
                kinds,
                if can_spread {
                    Cell::ANYWHERE
                } else {
                    Cell::ENDING
                },
            );
        }
    }

    fn heed(&mut self, kinds: KindSet, mark: Cell) {
        (kinds.iter()).for_each(|kind| self.kinds[kind].endings |= mark);
    }

    fn mark_zone(&mut self, map: &Map, zone: Zone, mark: Cell) {
        match zone {
            Zone::Terrain(terrain) => self.terrains[usize::from(terrain)] |= mark,
            Zone::Region(_) => {
                (map.squares(zone).iter()).for_each(|&spot| self.squares[spot] |= mark.to_marks());
            }
        }
    }
}
