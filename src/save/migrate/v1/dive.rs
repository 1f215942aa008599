//! Converts the parts of a dive whose shape has changed since format 1.

use bevy::prelude::*;

use super::columns::{V1Snapshot, field_mut, missing_error};
use crate::content::Rulebook;
use crate::rules::packing::{self, DecodeError, Packed, Value};
use crate::rules::snapshot::unpack_rows;

/// An unpacked column: each entity with its untyped value.
type ColumnRows = Vec<(Entity, Value)>;

/// Rewrites a dive's columns, under their old names.
pub fn convert(dive: &mut V1Snapshot, rulebook: &Rulebook) -> Result<(), DecodeError> {
    give_carried_loot_entities(dive)?;
    // The stirring and the silk trail are no longer in the game, and the autopilot starts afresh.
    dive.columns.retain(|name, _| !["Restless", "Silk", "Autopilot"].contains(&name.as_str()));
    for name in ["Loot", "Claim", "Summons", "Swallowed", "Parley"] {
        edit_column(dive, name, |rows| rows.iter_mut().for_each(|(_, value)| convert_loot(value, rulebook)))?;
    }
    edit_column(dive, "Hazard", |rows| rows.iter_mut().for_each(|(_, hazard)| add_hazard_traits(hazard)))
}

/// Changes a column's rows. A column that is missing has none.
fn edit_column(dive: &mut V1Snapshot, name: &str, change: impl FnOnce(&mut ColumnRows)) -> Result<(), DecodeError> {
    let mut rows = dive.columns.get(name).map(unpack_rows).transpose()?.unwrap_or_default();
    change(&mut rows);
    dive.columns.insert(name.into(), Packed::new(&rows));
    Ok(())
}

/// Gives each piece of carried loot an entity of its own.
/// In format 1 each sailor had a `Haul`. The explorer's held a list of loot, and the fields that are now two resources.
fn give_carried_loot_entities(dive: &mut V1Snapshot) -> Result<(), DecodeError> {
    let (explorer, _) = unpack_rows(dive.column("Explorer")?)?.pop().ok_or(missing_error("Explorer"))?;
    let hauls = unpack_rows(dive.column("Haul")?)?;
    let (_, mut haul) = hauls.into_iter().find(|(sailor, _)| *sailor == explorer).ok_or(missing_error("Haul"))?;
    let carried: Vec<Value> = packing::from_value(field_mut(&mut haul, "carried")?)?;
    for resource in ["Haul", "Looting"] {
        dive.columns.insert(resource.into(), Packed::new(&[(explorer, &haul)]));
    }

    let mut entities: Vec<Entity> = dive.column("OfTheLeviathan")?.unpack()?;
    // These only tell the entities apart within the file, so any that no game could have reached will do.
    let items: Vec<Entity> = (u32::MAX / 2..).filter_map(Entity::from_raw_u32).take(carried.len()).collect();
    entities.extend(&items);
    dive.columns.insert("OfTheLeviathan".into(), Packed::new(&entities));
    let id = |entity: &Entity| Value::from(entity.to_bits());
    edit_column(dive, "Loot", |rows| rows.extend(items.iter().copied().zip(carried)))?;
    edit_column(dive, "CarriedBy", |rows| rows.extend(items.iter().map(|&item| (item, id(&explorer)))))?;
    edit_column(dive, "Torches", |rows| {
        let torches =
            rows.extract_if(.., |(bearer, _)| *bearer == explorer).filter_map(|(_, list)| list.into_array().ok());
        let all: Vec<Value> = torches.flatten().chain(items.iter().map(id)).collect();
        rows.extend((!all.is_empty()).then(|| (explorer, all.into())));
    })
}

/// Converts each piece of loot in `value`. Its `arm` becomes an id, and searched remains and flotsam become treasure.
fn convert_loot(value: &mut Value, rulebook: &Rulebook) {
    if let Ok(arm) = field_mut(value, "arm")
        && let Ok(row) = packing::from_value::<usize>(arm)
    {
        *arm = rulebook.spoils.arms.get(row).map_or(Value::Null, |arm| arm.id.0.into());
    }
    if field_mut(value, "gold").is_ok()
        && let Ok(kind) = field_mut(value, "kind")
    {
        *kind = field_mut(kind, "Treasure").map_or("trade_goods".into(), |treasure| treasure.clone());
    }
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| convert_loot(item, rulebook)),
        Value::Map(fields) => fields.iter_mut().for_each(|(_, inner)| convert_loot(inner, rulebook)),
        _ => {}
    }
}

/// Adds the `traits` field to a hazard. In format 1, what a hazard did went by its cause.
fn add_hazard_traits(hazard: &mut Value) {
    // Falling wreckage is no longer in the game.
    if let Some(cause) = field_mut(hazard, "cause").ok().filter(|cause| cause.as_text() == Some("debris")) {
        *cause = "convulsion".into();
    }
    let traits: &[&str] = match field_mut(hazard, "cause").ok().and_then(|cause| cause.as_text()) {
        Some("tongue") => &["spares_natives", "knocks_down"],
        Some("ichor") => &["spares_natives"],
        Some("trap") => &["poisons"],
        _ => &[],
    };
    let traits = Value::Map(traits.iter().map(|&name| (name.into(), true.into())).collect());
    hazard.as_map_mut().into_iter().for_each(|fields| fields.push(("traits".into(), traits.clone())));
}
