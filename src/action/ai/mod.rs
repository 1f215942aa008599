//! What creatures and the crew decide to do. A creature's definition switches these behaviours on.

pub mod attack;
pub mod creature;
pub mod crew;
mod death;
mod grapple;
pub mod morale;
pub mod pursuit;
pub mod sleep;
pub mod spawn;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<creature::CreatureMessage>().add_plugins((
        crew::plugin,
        pursuit::plugin,
        attack::plugin,
        grapple::plugin,
        morale::plugin,
        death::plugin,
        sleep::plugin,
    ));
}
