//! The shape of `spoils.toml`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::rules::Roll;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spoils {
    pub arms: Vec<Arm>,
    pub curses: BTreeMap<Curse, Legend>,
    pub curse_figures: CurseFigures,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CurseFigures {
    pub anchor_weight: u32,
    pub anchor_speed: f32,
    pub drowned_man: f32,
    pub beacon: f32,
    pub blood_price: u32,
    pub red_thirst: u32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arm {
    pub name: String,
    pub means: String,
    pub weapon: Option<Weapon>,
    pub armour: Option<Armour>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub damage: Roll,
    pub reach: f32,
    pub width: f32,
    pub recovery: f32,
    pub shove: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Armour {
    pub def: i32,
    /// Multiplies a dodge's distance.
    pub dodge: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Curse {
    Anchor,
    DrownedMan,
    Beacon,
    Snuffer,
    BloodPrice,
    RedThirst,
}

/// What a curse or a power is called, and what it does.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Legend {
    pub name: String,
    pub means: String,
}
