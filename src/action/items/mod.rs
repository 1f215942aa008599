//! Things that can be carried: loot and torches, and what they change in their bearer.

pub mod enchantments;
pub mod inventory;
pub mod loot;
pub mod looting;
pub mod torches;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((enchantments::plugin, looting::plugin, torches::plugin));
}
