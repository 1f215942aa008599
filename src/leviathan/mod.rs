//! Act II: inside the Whirling Straight Leviathan.
//!
//! [`Anatomy`] is rolled from the tables and carved into one [`Site`] for each organ. [`dive`] makes
//! entities of it all. From then on the rules tick in `FixedUpdate`, read only the explorer's
//! [`Intent`], and tell what they do as [`News`].

pub mod air;
mod anatomy;
pub mod autopilot;
pub mod blows;
pub mod carving;
mod clock;
pub mod conditions;
pub mod creatures;
pub mod crew;
mod dive;
pub mod doors;
pub mod experience;
#[cfg(test)]
mod fixture;
pub mod harpoon;
pub mod hazards;
mod intent;
pub mod loot;
pub mod movement;
mod news;
pub mod organs;
pub mod outcome;
pub mod placing;
pub mod prose;
pub mod record;
pub mod route;
pub mod sailor;
pub mod saved;
pub mod sea;
mod stirring;
pub mod stocking;
pub mod swim;
pub mod tale;
#[cfg(test)]
mod tests;
pub mod thread;
pub mod torches;
pub mod wandering;
pub mod zone;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub use anatomy::{Anatomy, OrganRoll, Passage};
pub use carving::Site;
pub use clock::{Clock, ROUND, TICK, TURN};
pub use dive::{OfTheLeviathan, dive, surface};
pub use intent::{Deed, Intent};
pub use news::News;

use crate::rules::{Dice, Rulebook};

pub const FEET_PER_TILE: f32 = 2.5;

/// The parts of a tick, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Step {
    /// The autopilot and the crew write their intents.
    Think,
    Decide,
    Move,
    Handle,
    Strike,
    Retaliate,
    Suffer,
    Endure,
    PassTime,
    Tell,
}

/// All of a tick. It runs from the dive until there is an outcome.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tick;

/// The dice of play, apart from those that made the beast.
#[derive(Resource, Deref, DerefMut, Serialize, Deserialize)]
struct Luck(Dice);

pub fn plugin(app: &mut App) {
    use Step::*;
    let underway = resource_exists::<Clock>.and_then(not(resource_exists::<outcome::Outcome>));
    app.init_resource::<Rulebook>()
        .add_message::<News>()
        .configure_sets(FixedUpdate, Tick.run_if(underway))
        .configure_sets(
            FixedUpdate,
            (Think, Decide, Move, Handle, Strike, Retaliate, Suffer, Endure, PassTime, Tell).chain().in_set(Tick),
        )
        .add_plugins((clock::plugin, intent::plugin, autopilot::plugin, record::plugin, thread::plugin))
        .add_plugins((
            sailor::plugin,
            crew::plugin,
            creatures::plugin,
            wandering::plugin,
            movement::plugin,
            doors::plugin,
        ))
        .add_plugins((harpoon::plugin, blows::plugin, conditions::plugin, experience::plugin, loot::plugin))
        .add_plugins((air::plugin, torches::plugin, hazards::plugin, organs::plugin, stirring::plugin, swim::plugin));
}
