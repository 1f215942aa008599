//! What the player has met, and the hints that they have been given.

use std::collections::BTreeSet;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::rules::Make;
use crate::rules::book::{OrganKind, Species};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Met {
    Organ(OrganKind),
    Creature(Species),
    Relic(Make),
    /// By its key in `assets/prose/codex.toml`.
    Rule(String),
}

#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Codex {
    /// In the order met.
    pub met: Vec<Met>,
    /// By their keys in `assets/prose/hints.toml`.
    pub hinted: BTreeSet<String>,
}

impl Codex {
    pub const FILE: &str = "codex";
}
