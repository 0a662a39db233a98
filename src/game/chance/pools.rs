//! Dice that are more than added up: rolling them, and counting their ways.

use tinyvec::TinyVec;

use super::Chance;
use crate::quest::model::Pool;

/// How many sums the counting of one pool may take.
const MOST_WORK: u64 = 20_000_000;

/// The total of the kept ones of `count` dice, each of which `roll` gives.
pub(super) fn total_kept(count: u32, pool: Pool, mut roll: impl FnMut() -> u32) -> u64 {
    let mut dice: TinyVec<[u32; 16]> = (0..count).map(|_| roll()).collect();
    dice.sort_unstable();
    let kept = pool
        .kept(count)
        .map(|place| u64::from(dice[place as usize]));
    kept.sum()
}

/// One die, with its explosions.
pub(super) fn roll(chance: &mut (impl Chance + ?Sized), pool: Pool) -> u32 {
    let mut total = 0;
    for _ in 0..pool.most_rolls() {
        let side = chance.below(pool.sides.into()) as u32 + 1;
        total += side;
        if side < pool.sides {
            break;
        }
    }
    total
}

/// The ways for `count` dice to give each total from 0 up, unless they are too many to count.
pub(super) fn ways(count: u32, pool: Pool) -> Option<Vec<u64>> {
    u64::from(pool.sides).checked_pow(pool.most_rolls().checked_mul(count)?)?;
    let (faces, kept) = (pool.sides * pool.most_rolls(), pool.kept(count));
    let totals = kept.len() * faces as usize + 1;
    let pairs = u64::from(count + 1).pow(2) / 2;
    Some(
        pairs
            .checked_mul(faces.into())?
            .checked_mul(totals as u64)?,
    )
    .filter(|&w| w <= MOST_WORK)?;
    // The faces are dealt from the lowest up, so the dice come in sorted order.
    // `so_far[n][t]` is the ways for n of them to have a face yet, with t kept.
    let mut so_far = vec![vec![0_u128; totals]; count as usize + 1];
    so_far[0][0] = 1;
    for face in 1..=faces {
        let weight = u128::from(ways_of_face(face, pool));
        for dealt in (0..count).rev() {
            let (before, mut factor) = (so_far[dealt as usize].clone(), 1);
            for more in 1..=count - dealt {
                factor = factor * u128::from(count - dealt - more + 1) / u128::from(more) * weight;
                let counted = (dealt..dealt + more).filter(|place| kept.contains(place));
                let after = &mut so_far[(dealt + more) as usize][counted.count() * face as usize..];
                (after.iter_mut().zip(&before))
                    .for_each(|(ways, earlier)| *ways += earlier * factor);
            }
        }
    }
    Some(so_far.pop()?.into_iter().map(|ways| ways as u64).collect())
}

/// The ways for each number of `count` dice to show one of the `good` among their `sides`.
pub(super) fn ways_to_succeed(count: u32, good: u32, sides: u32) -> Vec<u64> {
    (0..count).fold(vec![1], |fewer, _| {
        let failed = fewer.iter().map(|ways| ways * u64::from(sides - good));
        let succeeded = fewer.iter().map(|ways| ways * u64::from(good));
        let both = failed.chain([0]).zip([0].into_iter().chain(succeeded));
        both.map(|(failed, succeeded)| failed + succeeded).collect()
    })
}

/// The ways for one die to give `face`, out of all the ways that its most rolls can fall.
fn ways_of_face(face: u32, pool: Pool) -> u64 {
    let (rolls, most) = (face.div_ceil(pool.sides), pool.most_rolls());
    let would_explode = face.is_multiple_of(pool.sides) && rolls < most;
    u64::from(!would_explode) * u64::from(pool.sides).pow(most - rolls)
}
