//! Compares output with the golden files in `tests/catalogue`.
//!
//! After a change that is meant, run the tests with `UPDATE_CATALOGUE=1`.

use std::path::Path;

/// The seeds whose worlds are kept in the golden files.
pub const SEEDS: [&str; 5] = ["1", "7", "42", "42~27.1", "silkmaw"];

/// Asserts that `made` matches a golden file, which is rewritten first if `UPDATE_CATALOGUE` is set.
#[track_caller]
pub fn assert_matches_golden_file(file: &str, made: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/catalogue").join(file);
    if std::env::var_os("UPDATE_CATALOGUE").is_some() {
        std::fs::write(&path, made).unwrap();
    }
    let kept = std::fs::read_to_string(&path).unwrap();
    for (number, (kept, made)) in (1..).zip(kept.lines().zip(made.lines())) {
        assert_eq!(kept, made, "line {number} of {file}; if this is meant, set UPDATE_CATALOGUE=1");
    }
    assert_eq!(kept.lines().count(), made.lines().count(), "lines in {file}");
}
