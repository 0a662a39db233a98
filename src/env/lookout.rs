//! What each side sees now, in any game of a batch. A learner keeps its own memory.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use super::frame::{Cells, Frame};
use crate::game::World;
use crate::game::sight::Eyes;
use crate::grid::{Layout, Spot};
use crate::quest::Quest;
use crate::quest::model::{Side, TerrainId, Zone};

/// The size of the table of known fields of view: 1 MiB.
const WORDS: usize = 1 << 17;

/// Answers for the sides whose sight is limited. The others see everything.
pub(super) struct Lookout {
    quest: Quest,
    eyes: [Option<Eyes>; 2],
    /// The opaque terrains, whose squares are all that a line of sight depends on.
    opaque: Vec<TerrainId>,
    /// Each entry is a fingerprint of the eyes, the frame and those squares, and then a bit for each
    /// cell. A new one takes the place of an old. Two share a fingerprint with a chance of 1 in 2⁶⁴.
    fields: Vec<u64>,
}

/// The cells of a frame that are in sight.
#[derive(Clone, Copy)]
pub(super) struct Field<'a>(&'a [u64]);

impl Field<'_> {
    #[inline(always)]
    pub fn has(self, cell: usize) -> bool {
        self.0[cell / 64] >> (cell % 64) & 1 == 1
    }
}

impl Cells for (Frame, Field<'_>) {
    #[inline(always)]
    fn each(&self, layout: &Layout, mut visit: impl FnMut(usize, Spot)) {
        let (frame, Field(words)) = *self;
        for (word, mut left) in words.iter().copied().enumerate() {
            while left != 0 {
                let cell = 64 * word + left.trailing_zeros() as usize;
                visit(cell, frame.spot(layout, cell));
                left &= left - 1;
            }
        }
    }
}

impl Lookout {
    pub fn new(quest: &Quest) -> Self {
        let terrains = (0..).zip(&quest.rules.map.terrains);
        Self {
            quest: quest.clone(),
            eyes: Side::BOTH.map(|side| Eyes::new(&quest.rules, side)),
            opaque: (terrains.filter_map(|(id, terrain)| terrain.opaque.then_some(id))).collect(),
            fields: Vec::new(),
        }
    }

    pub fn is_needed(&self) -> bool {
        self.quest.limits_sight()
    }

    /// Tells whether `side` sees a square.
    #[inline(always)]
    pub fn sight<'s>(&'s mut self, side: Side, world: &'s World) -> impl Fn(Spot) -> bool + 's {
        let (rules, mut eyes) = (&*self.quest.rules, self.eyes[side as usize].as_mut());
        eyes.iter_mut().for_each(|eyes| eyes.place(rules, world));
        move |spot| (eyes.as_ref()).is_none_or(|eyes| eyes.sees(&rules.map, world, spot))
    }

    /// What `side` sees of a frame, if its sight is limited. All frames must be of one size.
    #[inline(always)]
    pub fn field(&mut self, side: Side, world: &World, frame: &Frame) -> Option<Field<'_>> {
        let (rules, eyes) = (&*self.quest.rules, self.eyes[side as usize].as_mut()?);
        eyes.place(rules, world);
        let extents = (self.opaque.iter()).map(|&id| world.ground.fingerprint(Zone::Terrain(id)));
        let obstacles = extents.fold(0, |all, one| all ^ one);
        let key =
            FixedState::default().hash_one((obstacles, frame.corner, frame.up, side, eyes.all()));

        let length = 1 + (frame.height * frame.width).div_ceil(64);
        let entries = (WORDS / length.next_power_of_two()).max(1);
        self.fields.resize(entries * length, 0);
        let entry = &mut self.fields[((key >> 32) as usize & (entries - 1)) * length..][..length];
        if std::mem::replace(&mut entry[0], key) != key {
            entry[1..].fill(0);
            frame.each(&rules.map.layout, |cell, spot| {
                entry[1 + cell / 64] |=
                    u64::from(eyes.sees(&rules.map, world, spot)) << (cell % 64);
            });
        }
        Some(Field(&entry[1..]))
    }
}
