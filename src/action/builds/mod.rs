//! What makes one sailor play unlike another: skills and relics' uses, and the perks that levels give.

pub mod abilities;
pub mod message;
pub mod perks;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<message::BuildMessage>().add_plugins((abilities::plugin, perks::plugin));
}
