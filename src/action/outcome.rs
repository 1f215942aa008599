//! How a run ends.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::content::{Rulebook, Species};
use crate::rules::id::define_id;

/// Once this exists, the rules stop.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Escaped,
    Died(Cause),
}

define_id! {
    /// What did some damage: a creature, by its key in the bestiary, or a hazard.
    Cause
}

impl Cause {
    pub const DROWNED: Self = Self("drowned");
    pub const DROWNED_AT_SEA: Self = Self("drowned_at_sea");
    pub const POISON: Self = Self("poison");
    /// Any sailor's blow.
    pub const HARPOON: Self = Self("harpoon");

    pub fn creature(species: Species) -> Self {
        Self(species.0)
    }

    /// The creature that it is, if it is one.
    pub fn species(self, rulebook: &Rulebook) -> Option<Species> {
        Some(Species(self.0)).filter(|species| rulebook.bestiary.contains_key(species))
    }
}
