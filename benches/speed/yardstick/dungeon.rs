//! The bundled `dungeon` with its script, written plainly by hand.

use super::common::{Board, FAR, Rng, any, cheapest};
use super::{Tally, tally};

const MAP: [&str; 9] = [
    "###################",
    "#<....#.......#$.$#",
    "#.....#..###..#...#",
    "#..#..^..#k#..+...#",
    "#..#..#..#.#..#.^.#",
    "#..#..#.......#$.$#",
    "####.##..W..^.#####",
    "#.............#####",
    "###################",
];

pub fn play(runs: u64, seed: u64) -> Tally {
    let board = Board::new(&MAP, true);
    let apart = board.distances();
    // Each is indexed by whether the door is open.
    let walks = [board.walks(b"#+"), board.walks(b"#")];
    let safe_walks = [board.walks(b"#+^"), board.walks(b"#^")];
    let wraith_walks = [board.walks(b"#+<"), board.walks(b"#<")];
    let [stairs, key, door, haunt] = b"<k+W".map(|glyph| board.find(glyph)[0]);
    let (runes, hoard) = (board.find(b'^'), board.find(b'$'));
    tally(runs, seed, |rng| {
        let (mut thief, mut wraith, mut loot) = (stairs, haunt, hoard.clone());
        let (mut torch, mut banked, mut carrying) = (140, 0, 0);
        let (mut key_lies, mut unlocked) = (true, false);
        let feed = |wraith: &mut usize, torch: &mut i32, thief: usize, rng: &mut Rng| loop {
            *torch -= rng.dice(3, 6);
            let to = runes[rng.below(runes.len())];
            if std::mem::replace(wraith, to) == to || to != thief {
                break;
            }
        };
        for turn in 1..=1000 {
            let side = usize::from(unlocked);
            let open = |at: usize| {
                let glyphs = &board.glyphs;
                board
                    .around(at)
                    .filter(move |&to| glyphs[to] != b'#' && (side == 1 || to != door))
            };
            if !key_lies && !unlocked && apart[thief][door] == 1 {
                unlocked = true;
            } else {
                let toward = |goals: &[usize], walks: &[Vec<Vec<u8>>; 2]| {
                    let walk = |at: usize| {
                        goals
                            .iter()
                            .map(|&goal| walks[side][goal][at])
                            .min()
                            .unwrap_or(FAR)
                    };
                    cheapest(open(thief), walk(thief), walk)
                };
                let to = ((carrying == 2 && torch > 20)
                    .then(|| toward(&[stairs], &safe_walks))
                    .flatten())
                .or_else(|| (carrying == 2).then(|| toward(&[stairs], &walks))?)
                .or_else(|| key_lies.then(|| toward(&[key], &walks))?)
                .or_else(|| (!unlocked).then(|| toward(&[door], &walks))?)
                .or_else(|| (carrying > 0).then(|| toward(&loot, &safe_walks))?)
                .or_else(|| toward(&loot, &walks))
                .or_else(|| toward(&[stairs], &walks))
                .or_else(|| any(open(thief).chain([thief]), rng));
                if let Some(to) = to.filter(|&to| to != thief) {
                    thief = to;
                    if thief == wraith {
                        feed(&mut wraith, &mut torch, thief, rng);
                    }
                    key_lies &= thief != key;
                    if let Some(index) = loot.iter().position(|&at| at == thief && carrying < 2) {
                        loot.swap_remove(index);
                        carrying += 1;
                    } else if thief == stairs {
                        banked += std::mem::take(&mut carrying);
                    } else if board.glyphs[thief] == b'^' && rng.below(3) == 0 {
                        (thief, carrying) = (stairs, 0);
                    }
                }
            }
            if banked >= 3 || banked + carrying + loot.len() < 3 || torch <= 0 {
                return (banked >= 3, turn);
            }
            let side = usize::from(unlocked);
            let ways = || {
                board.around(wraith).filter(|&to| {
                    board.glyphs[to] != b'#' && to != stairs && (unlocked || to != door)
                })
            };
            let to = if apart[wraith][thief] <= 3 && rng.below(2) == 0 {
                let walk = &wraith_walks[side][thief];
                let sidestep = || {
                    ways().find(|&to| {
                        walk[wraith] > 1 && walk[wraith] != FAR && walk[to] == walk[wraith]
                    })
                };
                cheapest(ways(), walk[wraith], |to| walk[to]).or_else(sidestep)
            } else {
                any(ways(), rng)
            };
            if let Some(to) = to {
                wraith = to;
                if wraith == thief {
                    feed(&mut wraith, &mut torch, thief, rng);
                }
            }
            torch -= 1;
            if torch <= 0 {
                return (false, turn);
            }
        }
        (false, 1000)
    })
}
