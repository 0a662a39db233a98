//! The bundled `dragons-hollow`, written plainly by hand.

use std::hint::black_box;

use super::Tally;
use super::common::Rng;
use crate::timing::timed;

/// In the order in which `game` numbers them.
pub const ENDINGS: [&str; 3] = ["timmy-wins", "harold-wins", "both-die"];

const TIMMY: u8 = 0;
const HAROLD: u8 = 1;
const DRAGON: u8 = 2;
const FIGHTER: u8 = 3;
const NINJA: u8 = 4;
/// The kinds that each kind fights, as bits.
const FOES: [u8; 5] = [0b01100, 0b01100, 0b10011, 0b10011, 0b01100];

/// A ninja's turn, row and column.
type Order = (u32, i8, i8);

fn below(rng: &mut Rng, n: usize) -> i8 {
    rng.below(n) as i8
}

#[derive(Clone, Copy)]
struct Creature {
    kind: u8,
    row: i8,
    col: i8,
    health: i8,
    strength: i8,
    armour: i8,
}

fn creature(kind: u8, row: i8, col: i8, health: i8, strength: i8, armour: i8) -> Creature {
    Creature {
        kind,
        row,
        col,
        health,
        strength,
        armour,
    }
}

fn blow(from: Creature, to: Creature) -> i8 {
    match (from.kind, to.kind) {
        (DRAGON, _) => to.health,
        (TIMMY | HAROLD, DRAGON) => 0,
        _ => (from.strength - to.armour).max(0),
    }
}

/// Plays one game, and gives its place in `ENDINGS`.
fn game(rng: &mut Rng, plan: &[Order], all: &mut Vec<Creature>) -> usize {
    let first = below(rng, 5);
    let second = (first + 1 + below(rng, 4)) % 5;
    all.clear();
    all.extend([
        creature(TIMMY, first, 0, 15, 3, 3),
        creature(HAROLD, second, 0, 15, 5, 1),
        creature(DRAGON, 2, 24, 10, 0, 0),
    ]);
    // Which kinds may stand on each square: a filter that saves most scans.
    let mut seen = [[0u8; 32]; 5];
    for turn in 1u32.. {
        all.extend(
            plan.iter()
                .filter(|o| o.0 == turn)
                .map(|o| creature(NINJA, o.1, o.2, 10, 5, 2)),
        );
        if below(rng, 5) < 3 {
            let (low, span) = [(6, 3), (8, 4), (4, 2)][below(rng, 3) as usize];
            all.push(creature(
                FIGHTER,
                1 + below(rng, 3),
                24,
                5,
                low + below(rng, span),
                0,
            ));
        }
        seen.fill([0; 32]);
        for c in all.iter() {
            seen[c.row as usize][c.col as usize] |= 1 << c.kind;
        }
        let mut deaths = false;
        for i in 0..all.len() {
            let mut me = all[i];
            if me.health <= 0 {
                continue;
            }
            match me.kind {
                FIGHTER => {
                    me.row = (me.row + below(rng, 3) - 1).clamp(0, 4);
                    me.col -= 1;
                }
                DRAGON => me.row = [2, 1, 2, 3][turn as usize % 4],
                NINJA => {
                    let foes = all
                        .iter()
                        .filter(|c| c.health > 0 && FOES[4] >> c.kind & 1 == 1);
                    let Some(foe) =
                        foes.min_by_key(|c| (c.row - me.row).abs().max((c.col - me.col).abs()))
                    else {
                        continue;
                    };
                    if (foe.row, foe.col) == (me.row, me.col) {
                        continue;
                    }
                    me.row += (foe.row - me.row).signum();
                    me.col += (foe.col - me.col).signum();
                }
                _ => {
                    let row = (me.row + below(rng, 3) - 1).clamp(0, 4);
                    if me.col == 24 {
                        if (1..=3).contains(&row) || (1..=3).contains(&me.row) {
                            return me.kind as usize;
                        }
                        continue;
                    }
                    (me.row, me.col) = (row, me.col + 1);
                }
            }
            let square = &mut seen[me.row as usize][me.col as usize];
            *square |= 1 << me.kind;
            if *square & FOES[me.kind as usize] != 0 {
                for (j, other) in all.iter_mut().enumerate() {
                    let met = j != i
                        && (other.row, other.col) == (me.row, me.col)
                        && FOES[me.kind as usize] >> other.kind & 1 == 1;
                    if met && other.health > 0 && me.health > 0 {
                        let (dealt, taken) = (blow(me, *other), blow(*other, me));
                        other.health -= dealt;
                        me.health -= taken;
                        deaths = true;
                    }
                }
            }
            if me.kind == FIGHTER && me.col == 0 {
                (me.health, deaths) = (0, true);
            }
            all[i] = me;
        }
        if deaths {
            all.retain(|c| c.health > 0);
            if all.first().is_none_or(|c| c.kind > HAROLD) {
                return 2;
            }
        }
    }
    unreachable!()
}

pub fn play(runs: u64, seed: u64) -> Tally {
    // Hidden, or the compiler would drop the rules for ninjas, which gridquest has to keep.
    let plan: &[Order] = black_box(&[]);
    let (mut counts, mut all) = ([0; 3], Vec::new());
    let ((), time) = timed(|| {
        for run in 0..runs {
            counts[game(&mut Rng::new(seed, run), plan, &mut all)] += 1;
        }
    });
    Tally {
        wins: counts[0] + counts[1],
        endings: Some(counts),
        turns: None,
        time,
    }
}
