//! What makes one sailor play unlike another: skills and relics' uses, perks, and the effects of them all.

pub mod abilities;
pub mod effects;
pub mod message;
pub mod perks;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<message::BuildMessage>().add_plugins((effects::plugin, abilities::plugin, perks::plugin));
}
