//! The types that `thread.toml` is read into: the relics and emigrants that pass from the burrow to the Leviathan.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::effects::Enchantment;
use crate::rules::Roll;
use crate::rules::id::{Registry, define_id};

define_id! {
    /// The key of an entry in `thread.powers`.
    PowerId
}

/// The rules for what the burrow leaves in the Leviathan: relics, their powers, and emigrants.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LegacyRules {
    pub relics: RelicRules,
    pub powers: Registry<PowerId, Enchantment>,
    /// Numbers that the powers refer to by name. They are filled in before this is read.
    #[serde(rename = "figures")]
    _figures: BTreeMap<String, f32>,
    pub emigrants: EmigrantRules,
}

/// What the three relics are worth.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RelicRules {
    pub gold: u32,
    /// What each adds to the ending's grade.
    pub worth: u32,
}

/// The number, strength and gold of the spiders who emigrate to the Leviathan.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EmigrantRules {
    pub most: usize,
    /// How many sisters she must have eaten for each extra hit die.
    pub sisters_per_hd: u32,
    pub most_hd: u32,
    /// The gold that one who wants gold asks for.
    pub price: u32,
    /// The gold that she has put by.
    pub hoard: Roll,
    /// How many bandages her silk leaves, after it heals the explorer.
    pub bandages: u32,
}
