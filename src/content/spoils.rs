//! The types that `spoils.toml` is read into: the weapons, armour and curses that come with treasure.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::effects::Enchantment;
use crate::rules::Roll;
use crate::rules::id::{Registry, define_id};

define_id! {
    /// The key of an entry in `spoils.curses`.
    CurseId
}

define_id! {
    /// The `id` of a row of `spoils.arms`.
    ArmId
}

/// The weapons, armour and curses that can come with treasure.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpoilsRules {
    pub arms: Vec<ArmDef>,
    pub curses: Registry<CurseId, Enchantment>,
    /// Numbers that the curses refer to by name. They are filled in before this is read.
    #[serde(rename = "curse_figures")]
    _figures: BTreeMap<String, f32>,
}

/// A weapon or a piece of armour that can be found.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ArmDef {
    pub id: ArmId,
    pub name: String,
    /// What it does, in words for the player.
    pub means: String,
    pub weapon: Option<Weapon>,
    pub armour: Option<Armour>,
}

/// The stats of a melee weapon. Distances are in tiles.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub damage: Roll,
    pub reach: f32,
    pub width: f32,
    /// The seconds between attacks.
    pub recovery: f32,
    /// How far it knocks its target back.
    pub shove: f32,
}

/// What a piece of armour does to Defence and to dodging.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Armour {
    pub def: i32,
    /// Multiplies a dodge's distance.
    pub dodge: f32,
}

/// Gives each row of `arms` that has no `id` one made from its number.
pub(super) fn assign_default_arm_ids(spoils: &mut toml::Value) {
    let rows = spoils.get_mut("arms").and_then(toml::Value::as_array_mut).into_iter().flatten();
    for (number, row) in (1..).zip(rows.filter_map(toml::Value::as_table_mut)) {
        row.entry("id").or_insert(format!("arm_{number}").into());
    }
}
