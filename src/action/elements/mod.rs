//! What effects do to bodies and to the floor: afflictions, spills and the spread of fire.

pub mod afflictions;
pub mod fire;
pub mod spilling;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((afflictions::plugin, spilling::plugin, fire::plugin));
}
