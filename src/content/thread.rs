//! The shape of `thread.toml`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::effects::Enchantment;
use crate::rules::Roll;
use crate::rules::id::{Registry, define_id};

define_id! {
    /// The key of an entry in `thread.powers`.
    Power
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ThreadRules {
    pub relics: RelicRules,
    pub powers: Registry<Power, Enchantment>,
    /// Numbers that the powers refer to by name. They are filled in before this is read.
    #[serde(rename = "figures")]
    _figures: BTreeMap<String, f32>,
    pub emigrants: EmigrantRules,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RelicRules {
    pub gold: u32,
    pub worth: u32,
    pub silk_reaches: usize,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EmigrantRules {
    pub most: usize,
    pub sisters_per_hd: u32,
    pub most_hd: u32,
    pub price: u32,
    pub hoard: Roll,
    pub bandages: u32,
}
