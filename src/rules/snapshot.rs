//! A snapshot of one act's entities and resources, from which it goes on exactly as it would have.

use std::collections::BTreeMap;

use bevy::ecs::change_detection::Tick;
use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::ecs::relationship::RelationshipHookMode;
use bevy::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::packing::{self, Damage, Value};

/// Every value of each type, packed, by the type's name.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Snapshot {
    columns: BTreeMap<String, ByteBuf>,
    /// When it was last brought up to date, and who was in each column then.
    #[serde(skip)]
    taken: Option<Tick>,
    #[serde(skip)]
    members: BTreeMap<&'static str, Vec<Entity>>,
}

/// How one type is saved. Its name is part of the save format.
pub struct Column {
    name: &'static str,
    #[cfg_attr(not(test), expect(dead_code, reason = "the tests see by it that nothing is left out"))]
    pub type_id: std::any::TypeId,
    save: fn(&mut World, &'static str, &mut Snapshot),
    load: fn(&mut World, &[u8], &mut Loading) -> Result<(), Damage>,
}

/// Makes a [`Column`] of each type, in an array.
macro_rules! columns {
    ($kind:ident: $($name:ident),+ $(,)?) => {
        [$($crate::rules::snapshot::Column::$kind::<$name>(stringify!($name))),+]
    };
}
pub(crate) use columns;

/// The entities of the save, and those that stand for them now.
#[derive(Default)]
struct Loading {
    entities: EntityHashMap<Entity>,
    /// For each column, who has its component, and how to take it from anyone else.
    holders: Vec<(EntityHashSet, fn(&mut EntityWorldMut))>,
}

/// One that is only spoken of, having been despawned, stands for nothing.
impl EntityMapper for Loading {
    fn get_mapped(&mut self, saved: Entity) -> Entity {
        self.entities.get(&saved).copied().unwrap_or(Entity::PLACEHOLDER)
    }

    fn set_mapped(&mut self, saved: Entity, now: Entity) {
        self.entities.insert(saved, now);
    }
}

impl Column {
    /// The component that all of an act's entities have. It comes first, and spawns them.
    pub fn marker<T: Component + Default>(name: &'static str) -> Self {
        Self {
            name,
            type_id: std::any::TypeId::of::<T>(),
            save: |world, name, snapshot| {
                let all: Vec<Entity> = world.query_filtered::<Entity, With<T>>().iter(world).collect();
                snapshot.columns.insert(name.into(), packing::pack(&all).into());
            },
            load: |world, bytes, loading| {
                for saved in packing::unpack::<Vec<Entity>>(bytes)? {
                    loading.set_mapped(saved, world.spawn(T::default()).id());
                }
                Ok(())
            },
        }
    }

    pub fn component<T: Component + Serialize + DeserializeOwned>(name: &'static str) -> Self {
        Self { name, type_id: std::any::TypeId::of::<T>(), save: save::<T>, load: load_components::<T> }
    }

    pub fn resource<T: Resource + Serialize + DeserializeOwned>(name: &'static str) -> Self {
        let load = |world: &mut World, bytes: &[u8], loading: &mut Loading| {
            for (_, value) in rows(bytes)? {
                let mut value: T = packing::read(&value)?;
                T::map_entities(&mut value, loading);
                world.insert_resource(value);
            }
            Ok(())
        };
        Self { name, type_id: std::any::TypeId::of::<T>(), save: save::<T>, load }
    }
}

/// Most of a save is terrain that never changes, so a column is packed again only if it has.
fn save<T: Component + Serialize>(world: &mut World, name: &'static str, snapshot: &mut Snapshot) {
    let (now, mut query) = (world.read_change_tick(), world.query::<(Entity, Ref<T>)>());
    let (mut values, mut has_changed) = (Vec::new(), false);
    for (entity, value) in query.iter(world) {
        has_changed |= snapshot.taken.is_none_or(|taken| value.last_changed().is_newer_than(taken, now));
        values.push((entity, value.into_inner()));
    }
    let members: Vec<Entity> = values.iter().map(|(entity, _)| *entity).collect();
    if has_changed || snapshot.members.get(name) != Some(&members) {
        snapshot.columns.insert(name.into(), packing::pack(&values).into());
        snapshot.members.insert(name, members);
    }
}

fn rows(column: &[u8]) -> Result<Vec<(Entity, Value)>, Damage> {
    packing::unpack(column)
}

fn load_components<T: Component + DeserializeOwned>(
    world: &mut World,
    bytes: &[u8],
    loading: &mut Loading,
) -> Result<(), Damage> {
    let mut holders = EntityHashSet::new();
    for (saved, value) in rows(bytes)? {
        let mut value: T = packing::read(&value)?;
        T::map_entities(&mut value, loading);
        let mut entity = world.get_entity_mut(loading.get_mapped(saved)).map_err(|_| Damage::new("a stray entity"))?;
        // Both sides of a relationship are saved, which keeps their order.
        holders.insert(entity.insert_with_relationship_hook_mode(value, RelationshipHookMode::Skip).id());
    }
    loading.holders.push((holders, |entity| _ = entity.remove::<T>()));
    Ok(())
}

impl Snapshot {
    /// Brings it up to date with a world that it was last taken of, or takes it afresh.
    pub fn update(&mut self, world: &mut World, roster: &[Column]) {
        for column in roster {
            (column.save)(world, column.name, self);
        }
        self.taken = Some(world.increment_change_tick());
    }

    /// Puts it into a world that has none of the roster's entities or resources.
    pub fn restore(&self, world: &mut World, roster: &[Column]) -> Result<(), Damage> {
        if let Some(name) = self.columns.keys().find(|name| roster.iter().all(|column| column.name != *name)) {
            return Err(Damage::new(format!("{name} is unknown")));
        }
        let mut loading = Loading::default();
        for column in roster {
            if let Some(bytes) = self.columns.get(column.name) {
                (column.load)(world, bytes, &mut loading)?;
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
