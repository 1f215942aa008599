//! Parts of the interface that are built afresh when what they show has changed.

use bevy::ecs::relationship::RelatedSpawnerCommands;
use bevy::prelude::*;

/// Remembers the `T` that a UI node's children were built from, so that they are rebuilt only when it changes.
#[derive(Component)]
pub struct BuiltFrom<T: Send + Sync + 'static>(Option<T>);

impl<T: Send + Sync> Default for BuiltFrom<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: PartialEq + Send + Sync> BuiltFrom<T> {
    /// Replaces the children of `node`, unless they show `value` already.
    pub fn rebuild_if_changed(
        &mut self,
        mut node: EntityCommands,
        value: T,
        build: impl FnOnce(&mut RelatedSpawnerCommands<ChildOf>, &T),
    ) {
        if self.0.as_ref() != Some(&value) {
            node.despawn_children().with_children(|parent| build(parent, &value));
            self.0 = Some(value);
        }
    }
}
