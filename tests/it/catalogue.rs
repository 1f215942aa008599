//! Compares the JSON of a few seeds with `tests/catalogue`, so that any change to generation shows in a diff.

use crate::stdout_of;

#[path = "../../src/testing/catalogue.rs"]
mod golden;

#[test]
fn the_catalogued_worlds_are_unchanged() {
    for command in ["burrow", "leviathan"] {
        let worlds = golden::SEEDS.map(|seed| stdout_of(&[command, "--seed", seed]));
        golden::assert_matches_golden_file(&format!("{command}.jsonl"), &worlds.concat());
    }
}
