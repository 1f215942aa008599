//! Keeps the settings, codex and cabin in step with the store, key by key, so that two windows can both change them.

use bevy::ecs::component::Mutable;
use bevy::prelude::*;

use crate::game::settings::Settings;
use crate::save::{Cabin, Codex, LwwMap, MapEntries, SharedStore, StoredAsEntries};

/// The systems that sync the settings and the codex with the save store.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PreferenceSyncSystems;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Codex>().init_resource::<Cabin>().add_plugins((
        sync_with_store::<Settings>,
        sync_with_store::<Codex>,
        sync_with_store::<Cabin>,
    ));
}

/// A plugin that loads resource `R` from the store, then each frame stores its changes and loads other windows'.
fn sync_with_store<R: Resource<Mutability = Mutable> + StoredAsEntries>(app: &mut App) {
    let mut stored: LwwMap = app.world().resource::<SharedStore>().lock().map(R::FILE).clone();
    let mut value = app.world_mut().resource_mut::<R>();
    value.load(&stored);
    let mut known: MapEntries = value.to_entries();
    let sync = move |mut value: ResMut<R>, shared: Res<SharedStore>| {
        let store = if value.is_changed() { Some(shared.lock()) } else { shared.try_lock() };
        let Some(mut store) = store else { return };
        let map = store.map(R::FILE);
        let is_changed_elsewhere = *map != stored;
        if value.is_changed() {
            map.record_changes(&known, &value.to_entries());
        }
        if is_changed_elsewhere {
            value.take_on(map);
        }
        if value.is_changed() {
            (stored, known) = (map.clone(), value.to_entries());
        }
    };
    app.add_systems(Last, sync.in_set(PreferenceSyncSystems));
}
