//! What one side sees at one moment.

use crate::game::state::World;
use crate::grid::{Direction, Spot};
use crate::quest::model::{KindSet, Map, Rules, Side, Sight, Slot};

/// Where the creatures of a side stand and face. Between them they see what any of them sees.
#[derive(Clone, Debug)]
pub(crate) struct Eyes {
    kinds: KindSet,
    sight: Sight,
    eyes: Vec<(Spot, Option<Direction>)>,
}

impl Eyes {
    /// Those of a side whose sight is limited. They see nothing until they are [placed](Self::place).
    pub fn new(rules: &Rules, side: Side) -> Option<Self> {
        let team = rules.controls.side(side);
        Some(Self {
            kinds: team.kinds,
            sight: team.sight?,
            eyes: Vec::new(),
        })
    }

    /// One that is dying still has its square, and so sees what kills it.
    #[inline(never)]
    pub fn place(&mut self, rules: &Rules, world: &World) {
        let roster = &world.roster;
        let has_eyes = |&slot: &Slot| self.kinds.has(roster[slot].kind);
        let slots = roster.order.iter().copied().filter(has_eyes);
        let eyes = slots.map(|slot| (roster[slot].spot, world.facing(rules, slot)));
        self.eyes.clear();
        (self.eyes).extend(eyes.filter(|(spot, _)| spot.is_somewhere()));
    }

    pub fn all(&self) -> &[(Spot, Option<Direction>)] {
        &self.eyes
    }

    pub fn owns(&self, world: &World, slot: Slot) -> bool {
        self.kinds.has(world.roster[slot].kind)
    }

    #[inline(never)]
    pub fn sees(&self, map: &Map, world: &World, spot: Spot) -> bool {
        let is_seen_by = |&(eye, facing): &(Spot, _)| {
            self.covers(map, eye, facing, spot) && world.ground.sees(map, eye, spot)
        };
        spot.is_somewhere() && self.eyes.iter().any(is_seen_by)
    }

    /// A side always knows of its own.
    pub fn sees_creature(&self, map: &Map, world: &World, slot: Slot) -> bool {
        self.owns(world, slot) || self.sees(map, world, world.roster[slot].spot)
    }

    /// Every square in sight, once for each eye that sees it.
    pub fn squares(&self, map: &Map, world: &World) -> impl Iterator<Item = Spot> {
        let (layout, range) = (&map.layout, self.sight.range);
        let near = move |middle: i32, all: usize| {
            (middle - range).max(0)..=(middle + range).min(all as i32 - 1)
        };
        self.eyes.iter().flat_map(move |&(eye, facing)| {
            let (row, col) = layout.row_and_col(eye);
            let in_row =
                move |row| near(col, layout.width).map(move |col| layout.spot_at(row, col));
            let spots = near(row, layout.height).flat_map(in_row);
            spots.filter(move |&spot| {
                self.covers(map, eye, facing, spot) && world.ground.sees(map, eye, spot)
            })
        })
    }

    /// Whether `spot` is within the range and the arc. One with no facing looks all round.
    fn covers(&self, map: &Map, eye: Spot, facing: Option<Direction>, spot: Spot) -> bool {
        let offset = map.layout.offset(eye, spot);
        facing.is_none_or(|facing| facing.has_in_arc(self.sight.arc, offset))
            && map.layout.steps_between(eye, spot) <= self.sight.range
    }
}
