//! The types that `spoils.toml` is read into: the weapons, armour and curses that come with treasure.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::effects::Enchantment;
use super::{Effect, StatModifier};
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
    #[serde(default)]
    pub means: String,
    pub weapon: Option<Weapon>,
    pub armour: Option<Armour>,
    #[serde(default)]
    pub modifiers: Vec<StatModifier>,
    #[serde(default)]
    pub effects: Vec<Effect>,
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
    #[serde(default)]
    pub shape: WeaponShape,
    /// The most targets that one blow hits, if that differs from the harpoon's.
    pub most_struck: Option<usize>,
    /// How far a blow carries the sailor forward.
    #[serde(default)]
    pub lunge: f32,
    /// How far a blow throws the sailor back.
    #[serde(default)]
    pub recoil: f32,
}

/// The shape of the floor that a weapon's blow covers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WeaponShape {
    /// A straight strip ahead.
    #[default]
    Lane,
    /// An arc ahead, whose `width` is its angle in radians.
    Sweep,
    /// A circle round the sailor.
    Ring,
    /// A narrow sweep that is fired, and not swung.
    Shot,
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

impl ArmDef {
    /// Whether a sailor cannot use both this and `other`: two pieces of armour, or two weapons.
    pub fn replaces(&self, other: &Self) -> bool {
        self.armour.is_some() == other.armour.is_some()
    }
}
