//! Saves and restores one act's entities and resources, so that it goes on exactly as it would have.

use std::borrow::Cow;
use std::collections::BTreeMap;

use bevy::ecs::change_detection::Tick;
use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::ecs::relationship::RelationshipHookMode;
use bevy::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::packing::{self, DecodeError, Packed, Value};

/// The saved state of an act: every value of each saved type, by its column's name.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Snapshot(pub BTreeMap<Cow<'static, str>, Packed>);

/// Takes snapshots of one world, and packs again only the columns that have changed since the last.
#[derive(Default)]
pub struct SnapshotRecorder {
    latest: Snapshot,
    /// The change tick of the last snapshot.
    taken: Option<Tick>,
    /// The entities that were in each column at the last snapshot.
    members: BTreeMap<&'static str, Vec<Entity>>,
}

/// Saves and loads one component or resource type in a snapshot. Its name is part of the save format.
pub struct SnapshotColumn {
    name: &'static str,
    #[cfg_attr(not(test), expect(dead_code, reason = "the tests see by it that nothing is left out"))]
    pub type_id: std::any::TypeId,
    save: fn(&mut World, &'static str, &mut SnapshotRecorder),
    load: fn(&mut World, &Packed, &mut RestoreState) -> Result<(), DecodeError>,
}

/// The state of a restore that is under way: maps the save's entities to the newly spawned ones.
#[derive(Default)]
struct RestoreState {
    entities: EntityHashMap<Entity>,
    /// For each column, the entities that have its component, and a function that removes it from any other.
    holders: Vec<(EntityHashSet, fn(&mut EntityWorldMut))>,
}

/// Maps an entity that is referred to, but had been despawned, to the placeholder.
impl EntityMapper for RestoreState {
    fn get_mapped(&mut self, saved: Entity) -> Entity {
        self.entities.get(&saved).copied().unwrap_or(Entity::PLACEHOLDER)
    }

    fn set_mapped(&mut self, saved: Entity, now: Entity) {
        self.entities.insert(saved, now);
    }
}

impl SnapshotColumn {
    /// Makes the column for the marker that all of an act's entities have. It must come first, as it spawns them.
    pub fn marker<T: Component + Default>(name: &'static str) -> Self {
        Self {
            name,
            type_id: std::any::TypeId::of::<T>(),
            save: |world, name, recorder| {
                let all: Vec<Entity> = world.query_filtered::<Entity, With<T>>().iter(world).collect();
                recorder.store(name, Packed::new(&all));
            },
            load: |world, packed, loading| {
                for saved in packed.unpack::<Vec<Entity>>()? {
                    loading.set_mapped(saved, world.spawn(T::default()).id());
                }
                Ok(())
            },
        }
    }

    /// Makes the column that saves the component `T`.
    pub fn component<T: Component + Serialize + DeserializeOwned>(name: &'static str) -> Self {
        Self { name, type_id: std::any::TypeId::of::<T>(), save: save_column::<T>, load: load_components::<T> }
    }

    /// Makes the column that saves the resource `T`.
    pub fn resource<T: Resource + Serialize + DeserializeOwned>(name: &'static str) -> Self {
        let load = |world: &mut World, packed: &Packed, loading: &mut RestoreState| {
            for (_, value) in unpack_rows(packed)? {
                let mut value: T = packing::from_value(&value)?;
                T::map_entities(&mut value, loading);
                world.insert_resource(value);
            }
            Ok(())
        };
        Self { name, type_id: std::any::TypeId::of::<T>(), save: save_column::<T>, load }
    }
}

/// Packs every `T` into the recorder, unless none has been changed, added or removed since the last snapshot.
fn save_column<T: Component + Serialize>(world: &mut World, name: &'static str, recorder: &mut SnapshotRecorder) {
    let (now, mut query) = (world.read_change_tick(), world.query::<(Entity, Ref<T>)>());
    let (mut values, mut has_changed) = (Vec::new(), false);
    for (entity, value) in query.iter(world) {
        has_changed |= recorder.taken.is_none_or(|taken| value.last_changed().is_newer_than(taken, now));
        values.push((entity, value.into_inner()));
    }
    let members = values.iter().map(|(entity, _)| *entity).collect();
    if recorder.update_members(name, members) || has_changed {
        recorder.store(name, Packed::new(&values));
    }
}

/// Unpacks a column into its entities, each with its untyped value.
pub fn unpack_rows(column: &Packed) -> Result<Vec<(Entity, Value)>, DecodeError> {
    column.unpack()
}

/// Inserts a column's saved components on the restored entities.
fn load_components<T: Component + DeserializeOwned>(
    world: &mut World,
    packed: &Packed,
    loading: &mut RestoreState,
) -> Result<(), DecodeError> {
    let mut holders = EntityHashSet::new();
    for (saved, value) in unpack_rows(packed)? {
        let mut value: T = packing::from_value(&value)?;
        T::map_entities(&mut value, loading);
        let mut entity =
            world.get_entity_mut(loading.get_mapped(saved)).map_err(|_| DecodeError::new("a stray entity"))?;
        // Both sides of a relationship are saved, which keeps their order.
        holders.insert(entity.insert_with_relationship_hook_mode(value, RelationshipHookMode::Skip).id());
    }
    loading.holders.push((holders, |entity| _ = entity.remove::<T>()));
    Ok(())
}

impl SnapshotRecorder {
    /// Takes a snapshot of these columns of the world.
    pub fn take(&mut self, world: &mut World, columns: &[SnapshotColumn]) -> Snapshot {
        for column in columns {
            (column.save)(world, column.name, self);
        }
        self.taken = Some(world.increment_change_tick());
        self.latest.clone()
    }

    /// Records which entities are in a column, and returns whether that has changed.
    fn update_members(&mut self, name: &'static str, members: Vec<Entity>) -> bool {
        self.members.insert(name, members).is_none_or(|before| before != self.members[name])
    }

    /// Stores a packed column. The old one is kept if it is the same, since it may have been compressed already.
    fn store(&mut self, name: &'static str, column: Packed) {
        if self.latest.0.get(name) != Some(&column) {
            self.latest.0.insert(name.into(), column);
        }
    }
}

impl Snapshot {
    /// Spawns the saved entities and inserts the saved resources, in a world that has none of these columns' values.
    pub fn restore(&self, world: &mut World, columns: &[SnapshotColumn]) -> Result<(), DecodeError> {
        if let Some(name) = self.0.keys().find(|name| columns.iter().all(|column| column.name != **name)) {
            return Err(DecodeError::new(format!("{name} is unknown")));
        }
        let mut loading = RestoreState::default();
        for column in columns {
            if let Some(packed) = self.0.get(column.name) {
                (column.load)(world, packed, &mut loading)?;
            }
        }
        // A required component comes back by itself, even where the rules had taken it away.
        for (holders, remove) in &loading.holders {
            for entity in loading.entities.values().filter(|entity| !holders.contains(*entity)) {
                remove(&mut world.entity_mut(*entity));
            }
        }
        world.flush();
        Ok(())
    }
}
