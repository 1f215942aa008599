//! Compares the JSON of a few seeds with `tests/catalogue`, so that any change to generation shows in a diff.

use crate::printed;

#[path = "../../src/testing/catalogue.rs"]
mod kept;

#[test]
fn the_catalogued_worlds_are_unchanged() {
    for command in ["burrow", "leviathan"] {
        let worlds = kept::SEEDS.map(|seed| printed(&[command, "--seed", seed]));
        kept::assert_catalogued(&format!("{command}.jsonl"), &worlds.concat());
    }
}
