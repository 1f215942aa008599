//! The shape of `spoils.toml`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::effects::Enchantment;
use crate::rules::Roll;
use crate::rules::id::{Registry, define_id};

define_id! {
    /// The key of an entry in `spoils.curses`.
    Curse
}

define_id! {
    /// The `id` of a row of `spoils.arms`.
    ArmId
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spoils {
    pub arms: Vec<Arm>,
    pub curses: Registry<Curse, Enchantment>,
    /// Numbers that the curses refer to by name. They are filled in before this is read.
    #[serde(rename = "curse_figures")]
    _figures: BTreeMap<String, f32>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arm {
    pub id: ArmId,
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

/// Gives each row of `arms` that has no `id` one made from its number.
pub(super) fn number_the_arms(spoils: &mut toml::Value) {
    let rows = spoils.get_mut("arms").and_then(toml::Value::as_array_mut).into_iter().flatten();
    for (number, row) in (1..).zip(rows.filter_map(toml::Value::as_table_mut)) {
        row.entry("id").or_insert(format!("arm_{number}").into());
    }
}
