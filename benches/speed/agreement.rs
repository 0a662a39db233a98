//! Whether two programs play the same game. If they do not, their speeds cannot be compared.

use anyhow::{Result, ensure};

/// Chance alone exceeds this about once in 16,000 comparisons.
const MOST_STANDARD_ERRORS: f64 = 4.0;

/// How far apart two means are, in standard errors, given the variance of one game.
pub fn gap(means: [f64; 2], variance: f64, runs: [u64; 2]) -> f64 {
    let difference = (means[0] - means[1]).abs();
    // What always happens, or never, has no variance to divide by.
    if difference == 0.0 {
        return 0.0;
    }
    difference / (variance / runs[0] as f64 + variance / runs[1] as f64).sqrt()
}

/// The same for the shares of the games in which something happened.
pub fn share_gap(counts: [u64; 2], runs: [u64; 2]) -> f64 {
    let pooled = (counts[0] + counts[1]) as f64 / (runs[0] + runs[1]) as f64;
    let shares = [0, 1].map(|side| counts[side] as f64 / runs[side] as f64);
    gap(shares, pooled * (1.0 - pooled), runs)
}

pub fn check(what: &str, gap: f64) -> Result<()> {
    ensure!(
        gap <= MOST_STANDARD_ERRORS,
        "{what} differ by {gap:.1} standard errors, so these are not the same game"
    );
    Ok(())
}
