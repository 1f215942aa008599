//! The types that `features.toml` is read into: set pieces that offer a reward for a risk.
//!
//! Distances are in tiles and times in seconds.

use super::leviathan::{Encounter, OrganKind};
use crate::rules::id::define_id;
use crate::rules::{Chance, Roll};
use serde::{Deserialize, Serialize};

define_id! {
    /// The key of an entry in `features`.
    FeatureId
}

define_id! {
    /// Names one of the pictures of a cache in `art`.
    PropId
}

/// A set piece: a cache of rewards, the way that it opens, and the risks round it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FeatureDef {
    pub name: String,
    /// A line of description, for the player and the referee.
    pub story: String,
    /// The kinds of organ that it can be in. With none, it is never drawn.
    pub organs: Vec<OrganKind>,
    /// Whether it is a stall, which stands in the first organ of each of those kinds beside the drawn feature.
    #[serde(default)]
    pub is_a_stall: bool,
    pub prop: PropId,
    pub opens: Opening,
    pub rewards: Vec<Reward>,
    /// The patch of floor that it lies in.
    pub patch: Option<PatchDef>,
    pub vents: Option<VentsDef>,
    /// The creatures that sleep round it.
    pub sleepers: Option<Encounter>,
    /// What happens when it opens.
    #[serde(default)]
    pub springs: Vec<Spring>,
}

impl FeatureDef {
    /// The creatures that sleep round it or come when it opens.
    pub fn encounters(&self) -> impl Iterator<Item = Encounter> {
        let ambushes = self.springs.iter().filter_map(|it| if let Spring::Ambush(it) = it { Some(*it) } else { None });
        self.sleepers.into_iter().chain(ambushes)
    }
}

/// What it takes to open a cache.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Opening {
    /// So many seconds of standing at it, which need not be all at once.
    Work(f32),
    /// So much damage.
    Cut(u32),
    Price(Price),
}

/// Something that the player can give up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Price {
    Gold(u32),
    /// Hit points, but never the last.
    Blood(u32),
    Torches(u32),
    Bandages(u32),
    /// Full air skins.
    AirSkins(u32),
    /// Rounds of breath, for good.
    Lungs(u32),
}

/// Something that the player can be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reward {
    Gold(u32),
    Bandages(u32),
    Torches(u32),
    AirSkins(u32),
    /// Hit points given back.
    Heal(u32),
    /// Hit points added for good.
    Vigour(u32),
    /// Rounds of breath added for good.
    Lungs(u32),
    /// A random weapon or armour, which is left on the floor.
    Arms,
    /// The whole map.
    Map,
    /// The party goes straight to the Throat.
    ShortCut,
}

/// A round patch of floor that acts on whoever is in it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PatchDef {
    pub kind: PatchKind,
    pub radius: f32,
}

/// What a patch of floor does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PatchKind {
    /// Deep water, which has no air.
    Sump,
    /// A sump that pulls toward its middle.
    Undertow,
    /// It hurts to breathe, and any flame makes it explode.
    Gas,
    /// It slows a walk.
    Mire,
    Acid,
}

/// Hazards that go off in turn, on a cache and round it.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VentsDef {
    pub hazard: HazardId,
    /// How many there are. The first is on the cache.
    pub spouts: u32,
    /// Seconds between two eruptions of the same vent.
    pub every: f32,
}

/// A consequence of opening a cache.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Spring {
    /// The organ has no air for so many seconds.
    Flood(f32),
    /// Creatures appear round the cache.
    Ambush(Encounter),
    /// A hazard goes off under the player.
    Blast(HazardId),
    /// Wandering monsters come.
    Noise,
}

define_id! {
    /// The key of an entry in `hazards`.
    HazardId
}

/// A marked hazard that features, nerves and guardians can set off.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HazardDef {
    /// What it is called, as in "a spurt of ichor".
    pub name: String,
    pub kind: HazardKind,
    pub damage: Roll,
    pub radius: f32,
    pub warning: f32,
}

/// How a hazard looks and sounds, and what a death by it is put down to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HazardKind {
    Ichor,
    Flame,
    Acid,
    /// The flesh clenches.
    Convulsion,
    /// Needles, which poison whoever fails a save.
    Trap,
    /// A jet of sea or mucus, which knocks down.
    Jet,
}

/// The tuning that all features share.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FeatureRules {
    /// The chance that an organ's feature is one of those written for few kinds of organ.
    pub local: Chance,
    /// The gold that weighs a pound.
    pub gold_per_pound: u32,
    /// Multiplies the speed in a mire.
    pub mire_speed: f32,
    /// The speed at which an undertow pulls.
    pub undertow_speed: f32,
    /// The damage a round of breathing gas.
    pub gas: Roll,
    /// The damage a round of a patch of acid.
    pub acid: Roll,
    /// What gas does when it is lit.
    pub gas_blast: HazardId,
}
