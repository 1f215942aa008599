//! The types that `guardians.toml` is read into: the named creatures that keep the three relics.

use std::collections::BTreeMap;

use super::creatures::CreatureId;
use super::features::{HazardId, Price, Reward};
use super::leviathan::{Encounter, OrganKind};
use super::places::SiteKind;
use crate::rules::Roll;
use crate::rules::id::define_id;
use serde::Deserialize;

define_id! {
    /// The key of an entry in `guardians`.
    GuardianId
}

impl GuardianId {
    /// The guardian of the most renowned relic, whose entry each world fills in from its own history.
    pub const SHADE: Self = Self("shade");
}

/// A relic's guardian: its creature, its music, the ways to rob it, and how its fight goes.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GuardianDef {
    pub name: String,
    /// What it says or does before a fight.
    pub story: String,
    /// Its entry in the bestiary, which has its stat line and attacks.
    pub species: CreatureId,
    /// The kinds of organ that it prefers.
    pub organs: Vec<OrganKind>,
    /// The key of its theme in `assets/sound/music.toml`.
    pub music: String,
    /// Whether it can be crept past. One that does not sleep attacks anyone who comes near.
    #[serde(default)]
    pub sleeps: bool,
    /// Whether it pays no heed to one who has no lit torch.
    #[serde(default)]
    pub blind: bool,
    /// The seconds for which a thrown torch holds its attention, if one does.
    pub lure: Option<f32>,
    /// What it takes for the relic, if it can be bought.
    pub price: Option<Price>,
    /// What killing it gives.
    pub rewards: Vec<Reward>,
    /// The stages of its fight, in order.
    pub stages: Vec<GuardianStage>,
}

/// One stage of a guardian's fight.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GuardianStage {
    /// The share of its hit points, from 0 to 1, at which the stage begins.
    pub below: f32,
    /// What the player is told as it begins.
    pub story: String,
    pub summons: Option<Encounter>,
    /// The seconds between its setting off its organ's nerves under the player, if it does.
    pub stirs: Option<f32>,
}

/// The nerves in a guardian's organ. Striking one sets off the organ's own hazard round it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NerveRules {
    /// How many there are in each guardian's organ.
    pub spouts: u32,
    /// The seconds before a nerve can be struck again.
    pub recovery: f32,
    /// The damage that a guardian takes from a struck nerve, besides the hazard's.
    pub damage: Roll,
    /// The seconds for which that stuns it.
    pub stun: f32,
    /// The hazard of an organ that is not listed.
    pub hazard: HazardId,
    /// The hazard of each kind of organ that has its own.
    pub by_organ: BTreeMap<OrganKind, HazardId>,
}

impl NerveRules {
    /// The hazard that the nerves of this kind of site set off.
    pub fn hazard_in(&self, place: SiteKind) -> HazardId {
        let SiteKind::Organ(organ) = place else { return self.hazard };
        self.by_organ.get(&organ).copied().unwrap_or(self.hazard)
    }
}
