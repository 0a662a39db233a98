//! Dragon's Hollow without ninjas, written by hand: what a programmer would do without an engine.

use std::ops::Range;

use fastrand::Rng;

const ROWS: Range<i32> = 0..5;
const ENTRANCE: Range<i32> = 1..4;
const CAVE_COL: i32 = 25;
const SPAWN_CHANCE: f64 = 0.6;
const FIGHTER_STRENGTHS: [(i32, i32); 3] = [(6, 8), (8, 11), (4, 5)];

/// The games that Timmy won, that Harold won, and that were lost.
pub fn play(runs: u64, seed: u64) -> [u64; 3] {
    let mut hollow = Hollow {
        rng: Rng::with_seed(seed),
        creatures: Vec::new(),
        dragon_heading: 0,
    };
    let mut counts = [0; 3];
    for _ in 0..runs {
        counts[hollow.play() as usize] += 1;
    }
    counts
}

/// How a game ends.
enum Ending {
    TimmyWins,
    HaroldWins,
    BothDie,
}

/// Dorcs, borcs and porcs differ only in strength, so all are `Fighter`.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Timmy,
    Harold,
    Dragon,
    Fighter,
}

/// Anyone on the board.
#[derive(Clone, Copy)]
struct Creature {
    kind: Kind,
    row: i32,
    col: i32,
    health: i32,
    strength: i32,
    armour: i32,
}

impl Creature {
    fn is_alive(&self) -> bool {
        self.health > 0
    }

    fn is_hero(&self) -> bool {
        matches!(self.kind, Kind::Timmy | Kind::Harold)
    }

    fn take_blow(&mut self, strength: i32) {
        self.health -= (strength - self.armour).max(0);
    }
}

/// One game at a time, in memory that the next reuses.
struct Hollow {
    rng: Rng,
    /// In their order of moving, the heroes first.
    creatures: Vec<Creature>,
    dragon_heading: i32,
}

impl Hollow {
    fn play(&mut self) -> Ending {
        self.set_up();
        loop {
            if let Some(ending) = self.turn() {
                return ending;
            }
        }
    }

    fn set_up(&mut self) {
        let timmy_row = self.rng.i32(ROWS);
        let harold_row = (timmy_row + self.rng.i32(1..ROWS.end)) % ROWS.end;
        self.creatures.clear();
        self.add(Kind::Timmy, (timmy_row, 0), [15, 3, 3]);
        self.add(Kind::Harold, (harold_row, 0), [15, 5, 1]);
        self.add(Kind::Dragon, (2, CAVE_COL - 1), [10, 0, 0]);
        self.dragon_heading = -1;
    }

    fn add(&mut self, kind: Kind, (row, col): (i32, i32), [health, strength, armour]: [i32; 3]) {
        self.creatures.push(Creature {
            kind,
            row,
            col,
            health,
            strength,
            armour,
        });
    }

    fn turn(&mut self) -> Option<Ending> {
        if self.rng.f64() < SPAWN_CHANCE {
            let (least, most) = FIGHTER_STRENGTHS[self.rng.usize(..3)];
            let (strength, row) = (self.rng.i32(least..=most), self.rng.i32(ENTRANCE));
            self.add(Kind::Fighter, (row, CAVE_COL - 1), [5, strength, 0]);
        }
        for mover in 0..self.creatures.len() {
            if !self.creatures[mover].is_alive() || !self.step(mover) {
                continue;
            }
            self.meet_everyone_there(mover);
            let creature = &mut self.creatures[mover];
            match (creature.kind, creature.col) {
                (Kind::Timmy, CAVE_COL) => return Some(Ending::TimmyWins),
                (Kind::Harold, CAVE_COL) => return Some(Ending::HaroldWins),
                (Kind::Fighter, 0) => creature.health = 0,
                _ => {}
            }
        }
        self.creatures.retain(Creature::is_alive);
        (!self.creatures[0].is_hero()).then_some(Ending::BothDie)
    }

    /// Whether it changed square.
    fn step(&mut self, mover: usize) -> bool {
        let creature = &mut self.creatures[mover];
        if creature.kind == Kind::Dragon {
            if !ENTRANCE.contains(&(creature.row + self.dragon_heading)) {
                self.dragon_heading = -self.dragon_heading;
            }
            creature.row += self.dragon_heading;
            return true;
        }
        let col = creature.col + if creature.is_hero() { 1 } else { -1 };
        let rows = if col == CAVE_COL { ENTRANCE } else { ROWS };
        let aim = creature.row + self.rng.i32(-1..=1);
        let row = if rows.contains(&aim) {
            aim
        } else {
            creature.row
        };
        if !rows.contains(&row) {
            return false;
        }
        (creature.row, creature.col) = (row, col);
        true
    }

    fn meet_everyone_there(&mut self, mover: usize) {
        let Creature { row, col, .. } = self.creatures[mover];
        for other in 0..self.creatures.len() {
            let there = &self.creatures[other];
            if there.col == col && there.row == row && other != mover {
                self.meet(mover.min(other), mover.max(other));
            }
        }
    }

    fn meet(&mut self, earlier: usize, later: usize) {
        let (hero, foe) = (self.creatures[earlier], self.creatures[later]);
        if !(hero.is_hero() && hero.is_alive() && foe.is_alive()) {
            return;
        }
        match foe.kind {
            Kind::Dragon => self.creatures[earlier].health = 0,
            Kind::Fighter => {
                self.creatures[earlier].take_blow(foe.strength);
                self.creatures[later].take_blow(hero.strength);
            }
            Kind::Timmy | Kind::Harold => {}
        }
    }
}
