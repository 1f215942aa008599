//! Fighting: attack rolls, conditions, hazards, the harpoon and experience.

pub mod blows;
pub mod conditions;
pub mod experience;
pub mod harpoon;
pub mod hazards;
pub mod message;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<message::CombatMessage>().add_plugins((
        harpoon::plugin,
        blows::plugin,
        conditions::plugin,
        experience::plugin,
        hazards::plugin,
    ));
}
