//! The real-time rules: moving, breathing, fighting and carrying. They know the level only as sites joined by doors.
//!
//! They tick in `FixedUpdate`, read each sailor's [`input::ActorInput`], and tell what they do in messages.
//! Plugins on top of them, such as `leviathan`'s, act by writing components and observing events.

pub mod ai;
pub mod air_supply;
pub mod breath;
pub mod builds;
pub mod clock;
pub mod combat;
pub mod components;
pub mod doors;
pub mod effect_events;
pub mod elements;
pub mod health;
pub mod hit_zone;
pub mod input;
pub mod items;
pub mod movement;
pub mod outcome;
pub mod pathing;
pub mod sailor;
pub mod schedule;
pub mod site;
pub mod stats;
pub mod walk_distances;

use bevy::prelude::*;

use crate::content::Rulebook;

/// Adds the rules. They run while there is a [`clock::Clock`] and no [`outcome::DiveOutcome`] or choice of perks.
pub fn plugin(app: &mut App) {
    let is_underway = resource_exists::<clock::Clock>
        .and_then(not(resource_exists::<outcome::DiveOutcome>))
        .and_then(not(resource_exists::<builds::perks::PerkChoice>));
    app.init_resource::<Rulebook>()
        .configure_sets(FixedUpdate, schedule::ActionSystems.run_if(is_underway))
        .add_plugins((schedule::plugin, clock::plugin, input::plugin, movement::plugin, doors::plugin, health::plugin))
        .add_plugins((
            breath::plugin,
            air_supply::plugin,
            combat::plugin,
            elements::plugin,
            sailor::plugin,
            items::plugin,
            ai::plugin,
            builds::plugin,
        ));
}
