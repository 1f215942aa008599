//! The shape of `thread.toml`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Legend;
use crate::rules::Roll;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ThreadRules {
    pub relics: RelicRules,
    pub powers: BTreeMap<Power, Legend>,
    pub figures: PowerFigures,
    pub emigrants: EmigrantRules,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RelicRules {
    pub gold: u32,
    pub worth: u32,
    pub silk_reaches: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Power {
    Air,
    ColdLight,
    Lullaby,
    Sight,
    Unlocking,
    Buoyancy,
    SecondLife,
    Dread,
    Venom,
    Shroud,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PowerFigures {
    pub breath: f32,
    pub swim: f32,
    pub second_life: f32,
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
