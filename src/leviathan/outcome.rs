//! How a run ends.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::rules::Rulebook;
use crate::rules::book::Species;

/// Once this exists, the rules stop.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Escaped,
    Died(Cause),
}

/// What did some harm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Drowned,
    DrownedAtSea,
    Acid,
    Tongue,
    Ichor,
    Flame,
    Yolk,
    Pulse,
    Debris,
    Trap,
    Poison,
    /// Any sailor's blow.
    Harpoon,
    #[serde(untagged)]
    Creature(Species),
}

impl Cause {
    pub fn name(self, rulebook: &Rulebook) -> &str {
        match self {
            Self::Drowned | Self::DrownedAtSea => "drowning",
            Self::Acid => "acid",
            Self::Tongue => "the tongue",
            Self::Ichor => "ichor",
            Self::Flame => "a gout of flame",
            Self::Yolk => "burning yolk",
            Self::Pulse => "the Heart’s pulse",
            Self::Debris => "falling wreckage",
            Self::Trap => "a trap",
            Self::Poison => "poison",
            Self::Harpoon => "a harpoon",
            Self::Creature(species) => &rulebook.bestiary[&species].name,
        }
    }
}
