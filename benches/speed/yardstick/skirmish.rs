//! The bundled `skirmish`, written plainly by hand.

use super::common::{Board, FAR, Rng, cheapest};
use super::{Tally, tally};

const MAP: [&str; 8] = [
    "OOOOOOOOOOOOOOOOOO",
    "O..........O.....O",
    "O.W..O...........O",
    "O..A..........O..O",
    "O.C.F...O........O",
    "O....O.......O...O",
    "O................O",
    "OOOOOOOOOOOOOOOOOO",
];

#[derive(Clone, Copy, Default)]
struct Creature {
    role: u8,
    at: usize,
    health: i32,
    most: i32,
    armour: i32,
    to_hit: i32,
    die: usize,
    bonus: i32,
    initiative: i32,
}

struct Fight<'a> {
    board: &'a Board,
    walks: &'a [Vec<u8>],
    apart: &'a [Vec<u8>],
    all: Vec<Creature>,
    taken: Vec<bool>,
    /// The living of the party, and the living goblins, as bits.
    sides: [u32; 2],
    fireballs: u32,
    heals: u32,
}

fn members(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let next = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        next
    })
}

impl Fight<'_> {
    fn distance(&self, a: usize, b: usize) -> u8 {
        self.apart[self.all[a].at][self.all[b].at]
    }
    fn nearest(&self, me: usize, side: usize) -> usize {
        cheapest(members(self.sides[side]), FAR, |it| self.distance(me, it)).unwrap()
    }
    fn weakest(&self, me: usize, side: usize, range: u8) -> Option<usize> {
        let near = members(self.sides[side]).filter(|&it| self.distance(me, it) <= range);
        cheapest(near, FAR, |it| self.all[it].health as u8)
    }
    fn step(&mut self, me: usize, walk: impl Fn(usize) -> u8) {
        let here = self.all[me].at;
        let open = || self.board.around(here).filter(|&to| !self.taken[to]);
        let steps = walk(here);
        let sidestep = || open().find(|&to| steps > 1 && walk(to) == steps);
        if let Some(to) = cheapest(open(), steps, &walk).or_else(sidestep) {
            (self.taken[here], self.taken[to], self.all[me].at) = (false, true, to);
        }
    }
    fn close_in(&mut self, me: usize, foe: usize, range: u8) {
        let walk = &self.walks[self.all[foe].at];
        for _ in 0..4 {
            if self.distance(me, foe) > range {
                self.step(me, |at| walk[at]);
            }
        }
    }
    fn hurt(&mut self, victim: usize, damage: i32) {
        self.all[victim].health -= damage;
        if self.all[victim].health <= 0 {
            self.taken[self.all[victim].at] = false;
            self.sides = self.sides.map(|side| side & !(1 << victim));
        }
    }
    fn attack(&mut self, me: usize, foe: usize, rng: &mut Rng) {
        let (roll, me) = (rng.dice(1, 20), self.all[me]);
        if roll == 20 || roll + me.to_hit >= self.all[foe].armour {
            let damage = rng.dice(1, me.die) + me.bonus;
            self.hurt(foe, if roll == 20 { 2 * damage } else { damage });
        }
    }
    fn charge(&mut self, me: usize, side: usize, rng: &mut Rng) {
        let foe = self.nearest(me, side);
        self.close_in(me, foe, 1);
        if self.distance(me, foe) == 1 {
            self.attack(me, foe, rng);
        }
    }
    fn archer(&mut self, me: usize, rng: &mut Rng) {
        for _ in 0..4 {
            if self.distance(me, self.nearest(me, 1)) > 8 {
                let goals: Vec<_> = members(self.sides[1])
                    .map(|it| &self.walks[self.all[it].at])
                    .collect();
                self.step(me, |at| goals.iter().map(|walk| walk[at]).min().unwrap());
            }
        }
        if let Some(foe) = self.weakest(me, 1, 8) {
            self.attack(me, foe, rng);
        }
    }
    fn wizard(&mut self, me: usize, rng: &mut Rng) {
        let beside =
            |it, side: usize| members(self.sides[side]).any(|other| self.distance(it, other) == 1);
        let crowded = members(self.sides[1])
            .filter(|&it| self.fireballs > 0 && beside(it, 1) && !beside(it, 0));
        let foe = self.nearest(me, 1);
        if let Some(mark) = cheapest(crowded, 11, |it| self.distance(me, it)) {
            self.fireballs -= 1;
            let blast = rng.dice(3, 6);
            for it in members(self.sides[1]) {
                if self.distance(it, mark) <= 1 {
                    self.hurt(
                        it,
                        if rng.dice(1, 20) + 2 >= 13 {
                            blast / 2
                        } else {
                            blast
                        },
                    );
                }
            }
        } else if self.distance(me, foe) <= 6 {
            self.attack(me, foe, rng);
        } else {
            self.close_in(me, foe, 6);
        }
    }
    fn cleric(&mut self, me: usize, rng: &mut Rng) {
        let patient = self.weakest(me, 0, 6).unwrap();
        let patient = &mut self.all[patient];
        if self.heals > 0 && patient.health <= 7 {
            self.heals -= 1;
            patient.health = patient.most.min(patient.health + rng.dice(2, 4) + 3);
        } else {
            self.charge(me, 1, rng);
        }
    }
    fn play(&mut self, party: &[Creature], rng: &mut Rng) -> (bool, u32) {
        for (taken, glyph) in self.taken.iter_mut().zip(&self.board.glyphs) {
            *taken = *glyph != b'.';
        }
        self.all.clear();
        self.all.extend(party);
        while self.all.len() < 13 {
            let at = (1 + rng.below(6)) * self.board.width + 13 + rng.below(4);
            if !std::mem::replace(&mut self.taken[at], true) {
                self.all.push(creature(b'g', at, 9, 13, 4, 6, 2));
            }
        }
        self.all
            .iter_mut()
            .for_each(|it| it.initiative = rng.dice(1, 20));
        self.all.sort_by_key(|it| -it.initiative);
        (self.sides, self.fireballs, self.heals) = ([0; 2], 1, 2);
        for (index, it) in self.all.iter().enumerate() {
            self.sides[usize::from(it.role == b'g')] |= 1 << index;
        }
        for turn in 1..=1000 {
            for me in 0..self.all.len() {
                match self.all[me].role {
                    _ if self.all[me].health <= 0 => continue,
                    b'g' => self.charge(me, 0, rng),
                    b'F' => self.charge(me, 1, rng),
                    b'A' => self.archer(me, rng),
                    b'W' => self.wizard(me, rng),
                    _ => self.cleric(me, rng),
                }
                if self.sides.contains(&0) {
                    return (self.sides[1] == 0, turn);
                }
            }
        }
        (false, 1000)
    }
}

fn creature(
    role: u8,
    at: usize,
    health: i32,
    armour: i32,
    to_hit: i32,
    die: usize,
    bonus: i32,
) -> Creature {
    Creature {
        role,
        at,
        health,
        most: health,
        armour,
        to_hit,
        die,
        bonus,
        initiative: 0,
    }
}

pub fn play(runs: u64, seed: u64) -> Tally {
    let board = Board::new(&MAP, true);
    let party = [
        (b'F', 24, 16, 5, 8, 3),
        (b'A', 16, 14, 6, 6, 3),
        (b'W', 12, 12, 4, 8, 0),
        (b'C', 18, 15, 4, 6, 2),
    ]
    .map(|(role, health, armour, to_hit, die, bonus)| {
        creature(
            role,
            board.find(role)[0],
            health,
            armour,
            to_hit,
            die,
            bonus,
        )
    });
    let (walks, apart) = (board.walks(b"O"), board.distances());
    let taken = vec![false; board.glyphs.len()];
    let mut fight = Fight {
        board: &board,
        walks: &walks,
        apart: &apart,
        all: Vec::new(),
        taken,
        sides: [0; 2],
        fireballs: 0,
        heals: 0,
    };
    tally(runs, seed, |rng| fight.play(&party, rng))
}
