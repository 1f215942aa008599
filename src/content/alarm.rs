//! The types that `alarm.toml` is read into: what the beast does as its relics are taken.
//!
//! Distances are in tiles and times in seconds, unless a name says otherwise.

use serde::Deserialize;

use super::features::HazardId;
use super::leviathan::Encounter;
use crate::rules::{Roll, RollTable};

/// How the beast answers the theft of each relic.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AlarmRules {
    /// The time between taking a relic and the beast's answer.
    pub warning: f32,
    /// The waves of defences for one, two and three relics.
    pub levels_of_defence: [DefenceRules; 3],
    pub flood: SeaFloodRules,
    pub convulsions: ConvulsionRules,
    pub ascent: AscentRules,
}

/// How often the beast's defences come, and what they are.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DefenceRules {
    /// The time between waves.
    pub interval: f32,
    /// No wave comes while this many are hunting.
    pub most_hunting: usize,
    pub waves: RollTable<Encounter>,
}

/// How the sea spreads through the beast, and the pockets of air that it leaves.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SeaFloodRules {
    /// How many relics let the sea in.
    pub flood_after: u32,
    /// The time that the water takes to fill an organ, and to pass on to the next.
    pub interval: f32,
    /// No floor is a longer walk than this from a pocket.
    pub pocket_spacing: f32,
    pub pocket_radius: f32,
    /// The breath that a pocket gives back each round.
    pub pocket_breath: u32,
}

/// What the third relic sets off inside the beast.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ConvulsionRules {
    /// The time between convulsions.
    pub every: f32,
    pub hazard: HazardId,
    /// What comes after the party from behind.
    pub chaser: Encounter,
    /// What waits at the wall of the Gills.
    pub at_the_wall: Encounter,
}

/// The swim to the surface: the bubbles on the way, and the beast that follows.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AscentRules {
    /// The feet between the bubbles that rise from the wound.
    pub bubble_feet: f32,
    /// The breath that a bubble gives back.
    pub bubble_breath: u32,
    /// The time between the beast's bites.
    pub every: f32,
    /// The time for which a bite is marked.
    pub warning: f32,
    pub damage: Roll,
}
