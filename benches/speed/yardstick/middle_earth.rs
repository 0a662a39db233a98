//! The bundled `middle-earth` with its script, written plainly by hand.

use super::common::{Board, any, cheapest};
use super::{Tally, tally};

const MAP: [&str; 16] = [
    "^^^^^^^^^^^^^^^^^^^^^",
    "^H......^^..........^",
    "^.......^^..........^",
    "^...................^",
    "^.......^^..........^",
    "^......^^^..........^",
    "^.......G...........^",
    "^......^^^..........^",
    "^......^^...........^",
    "^......^^.....^.^^^^^",
    "^.............^.....^",
    "^.............^.N:::^",
    "^...^^^^^^^.....:D::^",
    "^.............^.::::^",
    "^.............^.::::^",
    "^^^^^^^^^^^^^^^^^^^^^",
];

pub fn play(runs: u64, seed: u64) -> Tally {
    let board = Board::new(&MAP, true);
    let (walks, apart) = (board.walks(b"^D"), board.distances());
    let [shire, lair, tower, doom] = b"HGND".map(|glyph| board.find(glyph)[0]);
    let ground = [board.find(b':'), vec![tower]].concat();
    let open = |at: usize| {
        board
            .around(at)
            .filter(|&to| !matches!(board.glyphs[to], b'^' | b'D'))
    };
    tally(runs, seed, |rng| {
        let (mut frodo, mut gollum, mut nazgul) = (shire, lair, tower);
        let (mut frodo_health, mut gollum_health, mut captive) = (20, 20, false);
        for turn in 1..=1000 {
            captive = captive && rng.below(10) >= 3;
            if !captive {
                gollum = any(open(gollum).filter(|&to| to != frodo && to != nazgul), rng)
                    .unwrap_or(gollum);
            }
            if apart[nazgul][frodo] == 1 {
                frodo_health -= rng.dice(1, 10);
            } else if apart[nazgul][gollum] == 1 {
                gollum_health -= rng.dice(1, 10);
            } else {
                nazgul = any(
                    ground
                        .iter()
                        .copied()
                        .filter(|&to| to != frodo && to != gollum),
                    rng,
                )
                .unwrap();
            }
            if frodo_health <= 0 || gollum_health <= 0 {
                return (false, turn);
            }
            if !captive && apart[frodo][gollum] == 1 {
                captive = true;
            } else {
                let moves = || open(frodo).filter(|&to| to != nazgul && (captive || to != gollum));
                let toward =
                    |goal: usize| cheapest(moves(), walks[goal][frodo], |to| walks[goal][to]);
                if let Some(to) = captive
                    .then(|| toward(doom))
                    .flatten()
                    .or_else(|| toward(gollum))
                {
                    gollum = if captive { frodo } else { gollum };
                    frodo = to;
                }
            }
            if captive && apart[frodo][doom] == 1 {
                return (true, turn);
            }
        }
        (false, 1000)
    })
}
