//! Fighting: attack rolls, conditions, hazards, the harpoon and experience.

pub mod attack_roll;
pub mod conditions;
pub mod experience;
pub mod harpoon;
pub mod hazards;
pub mod message;
pub mod spills;
pub mod statuses;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<message::CombatMessage>().add_plugins((
        harpoon::plugin,
        attack_roll::plugin,
        conditions::plugin,
        experience::plugin,
        hazards::plugin,
    ));
}
