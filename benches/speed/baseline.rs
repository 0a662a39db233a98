//! Dragon's Hollow without ninjas, written by hand: what a programmer would do without an engine.

use std::ops::Range;

use fastrand::Rng;

const ROWS: Range<i8> = 0..5;
const ENTRANCE: Range<i8> = 1..4;
const CAVE_COL: i8 = 25;
const SPAWN_CHANCE: f64 = 0.6;
const FIGHTER_STRENGTHS: [(i8, i8); 3] = [(6, 8), (8, 11), (4, 5)];

/// The games that Timmy won, that Harold won, and that were lost.
///
/// The plain program looks through everyone after each move. One that `IS_TUNED` keeps a table of
/// who may be on each square, and looks only if that says so.
pub fn play<const IS_TUNED: bool>(runs: u64, seed: u64) -> [u64; 3] {
    let mut hollow = Hollow::<IS_TUNED> {
        rng: Rng::with_seed(seed),
        creatures: Vec::new(),
        dragon_heading: 0,
        visits: Default::default(),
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
    row: i8,
    col: i8,
    health: i8,
    strength: i8,
    armour: i8,
}

impl Creature {
    fn is_alive(&self) -> bool {
        self.health > 0
    }

    fn is_hero(&self) -> bool {
        matches!(self.kind, Kind::Timmy | Kind::Harold)
    }

    fn take_blow(&mut self, strength: i8) {
        self.health -= (strength - self.armour).max(0);
    }
}

/// One game at a time, in memory that the next reuses.
struct Hollow<const IS_TUNED: bool> {
    rng: Rng,
    /// In their order of moving, the heroes first.
    creatures: Vec<Creature>,
    dragon_heading: i8,
    /// For each square, whether a foe and whether a hero has been there in this turn.
    visits: [[[bool; 2]; CAVE_COL as usize + 1]; ROWS.end as usize],
}

impl<const IS_TUNED: bool> Hollow<IS_TUNED> {
    fn play(&mut self) -> Ending {
        self.set_up();
        loop {
            if let Some(ending) = self.turn() {
                return ending;
            }
        }
    }

    fn set_up(&mut self) {
        let timmy_row = self.rng.i8(ROWS);
        let harold_row = (timmy_row + self.rng.i8(1..ROWS.end)) % ROWS.end;
        self.creatures.clear();
        self.add(Kind::Timmy, (timmy_row, 0), [15, 3, 3]);
        self.add(Kind::Harold, (harold_row, 0), [15, 5, 1]);
        self.add(Kind::Dragon, (2, CAVE_COL - 1), [10, 0, 0]);
        self.dragon_heading = -1;
    }

    fn add(&mut self, kind: Kind, (row, col): (i8, i8), [health, strength, armour]: [i8; 3]) {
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
            let (strength, row) = (self.rng.i8(least..=most), self.rng.i8(ENTRANCE));
            self.add(Kind::Fighter, (row, CAVE_COL - 1), [5, strength, 0]);
        }
        if IS_TUNED {
            self.visits = Default::default();
            (0..self.creatures.len()).for_each(|index| _ = self.visit(index));
        }
        for mover in 0..self.creatures.len() {
            if !self.creatures[mover].is_alive() || !self.step(mover) {
                continue;
            }
            if !IS_TUNED || self.visit(mover) {
                self.meet_everyone_there(mover);
            }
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
        let aim = creature.row + self.rng.i8(-1..=1);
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

    /// Notes where a creature stands, and tells whether one of the other side may be there.
    fn visit(&mut self, index: usize) -> bool {
        let creature = &self.creatures[index];
        let sides = &mut self.visits[creature.row as usize][creature.col as usize];
        sides[usize::from(creature.is_hero())] = true;
        sides[usize::from(!creature.is_hero())]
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
