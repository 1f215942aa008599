//! Act II: the Whirling Straight Leviathan, as plugins on top of `action`.
//!
//! [`Anatomy`] is rolled from the tables and carved into one site for each organ. [`dive::start_dive`] spawns it all.

pub mod alarm;
pub mod anatomy;
pub mod ascent;
pub mod bequest;
pub mod carving;
pub mod combos;
mod damage_sources;
pub mod dive;
pub mod emigrants;
pub mod exploration;
pub mod favourite;
pub mod features;
#[cfg(test)]
mod fixture;
pub mod guardians;
pub mod lesson;
pub mod lesson_step;
pub mod mercy;
pub mod messages;
pub mod mimic;
pub mod ningen;
pub mod organs;
pub mod outfitting;
pub mod placed_bequest;
pub mod placing;
pub mod prose;
pub mod route;
pub mod run_stats;
pub mod save_columns;
pub mod sea;
mod spawner;
pub mod stocking;
pub mod summary;
pub mod swim;
#[cfg(test)]
mod tests;
pub mod trade;
pub mod wandering;

use bevy::prelude::*;

pub use anatomy::Anatomy;

/// Adds all the rules of a dive, those of `action` too.
pub fn plugin(app: &mut App) {
    app.add_plugins((crate::action::plugin, messages::plugin, run_stats::plugin, exploration::plugin, organs::plugin))
        .add_plugins((emigrants::plugin, mimic::plugin, ningen::plugin, wandering::plugin, combos::plugin))
        .add_plugins((
            features::plugin,
            guardians::plugin,
            alarm::plugin,
            favourite::plugin,
            mercy::plugin,
            lesson::plugin,
            swim::plugin,
            ascent::plugin,
        ));
}
