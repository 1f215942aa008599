//! A Leviathan as one JSON object.

use serde::Serialize;

use crate::leviathan::Anatomy;
use crate::rules::{Rulebook, Seed};

#[derive(Serialize)]
pub struct Report {
    seed: String,
    #[serde(flatten)]
    anatomy: Anatomy,
}

impl Report {
    /// Carving cannot change a roll, so it is skipped.
    pub fn new(seed: &Seed, rulebook: &Rulebook) -> Self {
        Self { seed: seed.to_string(), anatomy: Anatomy::roll(seed, rulebook) }
    }
}
