//! Helpers that the tests of every module share.

pub mod catalogue;

use proptest::test_runner::{Config, RngSeed};

/// Configures a property test to run so many cases from a fixed seed, so that a failure comes again on any machine.
pub fn proptest_cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..Config::default() }
}

/// Checks that `hits` of `tries` is within four standard errors of `odds`.
#[track_caller]
pub fn assert_odds(what: &str, hits: usize, tries: usize, odds: f64) {
    let share = hits as f64 / tries as f64;
    let slack = 4.0 * (odds * (1.0 - odds) / tries as f64).sqrt();
    assert!((share - odds).abs() <= slack, "{what}: {share:.4} of {tries}, against {odds:.4}");
}
