//! The model's state: the field, the arrivals and the meetings.

use std::any::Any;
use std::ops::Range;

use krabmaga::engine::fields::dense_object_grid_2d::DenseGrid2D;
use krabmaga::engine::fields::field::Field;
use krabmaga::engine::location::Int2D;
use krabmaga::engine::schedule::Schedule;
use krabmaga::engine::state::State;
use krabmaga::rand::{Rng, SeedableRng};
use krabmaga::rand_pcg::Pcg64Mcg;

use crate::creature::{Creature, Kind, Mover};

pub const ROWS: i32 = 5;
pub const COLS: i32 = 25;
pub const ENTRANCE: Range<i32> = 1..4;
const SPAWN_CHANCE: f64 = 0.6;
const FIGHTER_STRENGTHS: [(i32, i32); 3] = [(6, 8), (8, 11), (4, 5)];

/// How a game ends.
#[derive(Clone, Copy)]
pub enum Ending {
    TimmyWins,
    HaroldWins,
    BothDie,
}

/// One game at a time, in memory that the next reuses.
pub struct Hollow {
    /// In their order of moving, the heroes first.
    pub creatures: Vec<Creature>,
    /// Each move must see the one before it, so only the field's write buffer is used.
    field: DenseGrid2D<usize>,
    pub rng: Pcg64Mcg,
    pub ending: Option<Ending>,
}

impl Hollow {
    pub fn new(seed: u64) -> Self {
        Self {
            creatures: Vec::new(),
            field: DenseGrid2D::new(COLS, ROWS),
            rng: Pcg64Mcg::seed_from_u64(seed),
            ending: None,
        }
    }

    fn add(&mut self, kind: Kind, (y, x): (i32, i32), stats: [i32; 3], schedule: &mut Schedule) {
        let [health, strength, armour] = stats;
        let (index, at) = (self.creatures.len(), Int2D { x, y });
        self.creatures.push(Creature {
            kind,
            at,
            health,
            strength,
            armour,
        });
        self.field.set_object_location(index, &at);
        schedule.schedule_repeating(Box::new(Mover(index)), schedule.step as f32, index as i32);
    }

    pub fn remove(&mut self, index: usize) {
        let creature = &mut self.creatures[index];
        creature.health = 0;
        self.field.remove_object_location(index, &creature.at);
    }

    pub fn walk(&mut self, mover: usize, to: Int2D) {
        let from = std::mem::replace(&mut self.creatures[mover].at, to);
        let mut others = self.field.get_objects_unbuffered(&to).unwrap_or_default();
        self.field.remove_object_location(mover, &from);
        self.field.set_object_location(mover, &to);
        others.sort_unstable();
        for other in others {
            if self.creatures[mover].health > 0 {
                self.meet(mover.min(other), mover.max(other));
            }
        }
    }

    fn meet(&mut self, earlier: usize, later: usize) {
        let (hero, foe) = (self.creatures[earlier], self.creatures[later]);
        match (hero.kind, foe.kind) {
            (Kind::Hero { .. }, Kind::Dragon { .. }) => self.remove(earlier),
            (Kind::Hero { .. }, Kind::Fighter) => {
                self.strike(earlier, foe.strength);
                self.strike(later, hero.strength);
            }
            _ => return,
        }
        if self.creatures[..2].iter().all(|hero| hero.health <= 0) {
            self.ending = Some(Ending::BothDie);
        }
    }

    fn strike(&mut self, victim: usize, strength: i32) {
        let creature = &mut self.creatures[victim];
        creature.health -= (strength - creature.armour).max(0);
        if creature.health <= 0 {
            self.remove(victim);
        }
    }
}

impl State for Hollow {
    fn init(&mut self, schedule: &mut Schedule) {
        self.reset();
        let timmy_row = self.rng.random_range(0..ROWS);
        let harold_row = (timmy_row + self.rng.random_range(1..ROWS)) % ROWS;
        let [timmy, harold] =
            [Ending::TimmyWins, Ending::HaroldWins].map(|victory| Kind::Hero { victory });
        let dragon = Kind::Dragon { heading: -1 };
        self.add(timmy, (timmy_row, 0), [15, 3, 3], schedule);
        self.add(harold, (harold_row, 0), [15, 5, 1], schedule);
        self.add(dragon, (2, COLS - 1), [10, 0, 0], schedule);
    }

    fn reset(&mut self) {
        self.creatures.clear();
        self.field.lazy_update();
        self.ending = None;
    }

    fn before_step(&mut self, schedule: &mut Schedule) {
        if self.rng.random_bool(SPAWN_CHANCE) {
            let (least, most) = FIGHTER_STRENGTHS[self.rng.random_range(0..3)];
            let strength = self.rng.random_range(least..=most);
            let row = self.rng.random_range(ENTRANCE);
            self.add(Kind::Fighter, (row, COLS - 1), [5, strength, 0], schedule);
        }
    }

    fn update(&mut self, _step: u64) {}

    fn end_condition(&mut self, _: &mut Schedule) -> bool {
        self.ending.is_some()
    }

    fn as_any(&self) -> &dyn Any {
        self
    }

    fn as_any_mut(&mut self) -> &mut dyn Any {
        self
    }

    fn as_state(&self) -> &dyn State {
        self
    }

    fn as_state_mut(&mut self) -> &mut dyn State {
        self
    }
}
