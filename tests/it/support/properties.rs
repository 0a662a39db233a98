//! Settings for property tests.

use proptest::test_runner::{Config, RngSeed};

/// The same `cases` on every run, and no files left behind. `PROPTEST_CASES` and
/// `PROPTEST_RNG_SEED` ask for a longer or another search.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
