//! Features: one set piece in each organ, put together from a cache, a patch of floor, vents and sleepers.

pub mod cache;
pub mod patch;
pub mod placing;
#[cfg(test)]
mod tests;
pub mod text;
pub mod vents;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((cache::plugin, patch::plugin, vents::plugin));
}
