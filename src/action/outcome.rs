//! How a run ends, and the ids of the things that do damage.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::content::{CreatureId, Rulebook};
use crate::rules::id::define_id;

/// How the dive ended: by escape or by death. Once this resource exists, the rules stop.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DiveOutcome {
    Escaped,
    Died(DamageSource),
}

define_id! {
    /// What did some damage: a creature, by its key in the bestiary, or a hazard.
    DamageSource
}

impl DamageSource {
    /// Drowning inside a site.
    pub const DROWNED: Self = Self("drowned");
    /// Drowning outside every site, in the open sea.
    pub const DROWNED_AT_SEA: Self = Self("drowned_at_sea");
    /// The damage that poison does each round.
    pub const POISON: Self = Self("poison");
    /// Any sailor's attack, whatever the weapon.
    pub const HARPOON: Self = Self("harpoon");

    /// The damage of being on fire.
    pub const BURNING: Self = Self("burning");
    /// The damage of an open wound.
    pub const BLEEDING: Self = Self("bleeding");
    /// A keg's blast.
    pub const KEG: Self = Self("keg");
    /// Being thrown against a wall.
    pub const SLAM: Self = Self("slam");

    /// Whether only a sailor could have caused it.
    pub fn is_sailors_doing(self) -> bool {
        matches!(self, Self::HARPOON | Self::BURNING | Self::BLEEDING | Self::KEG | Self::SLAM)
    }

    /// The damage source for a kind of creature.
    pub fn creature(species: CreatureId) -> Self {
        Self(species.0)
    }

    /// The kind of creature that did the damage, or none if it was not a creature.
    pub fn species(self, rulebook: &Rulebook) -> Option<CreatureId> {
        Some(CreatureId(self.0)).filter(|species| rulebook.bestiary.contains_key(species))
    }
}
