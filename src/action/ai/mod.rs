//! What creatures and the crew decide to do. A creature's definition switches these behaviours on.

pub mod attack;
pub mod creature;
pub mod crew;
mod death;
mod holds;
pub mod morale;
pub mod spawn;
pub mod stalking;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<creature::CreatureMessage>().add_plugins((
        crew::plugin,
        stalking::plugin,
        attack::plugin,
        holds::plugin,
        morale::plugin,
        death::plugin,
    ));
}
