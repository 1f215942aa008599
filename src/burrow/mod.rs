//! Act I: the Age of Spiders, and the ages before and after it.
//!
//! Spiders, rooms and larders are entities, and each age is a plugin. Every age reports through [`HistoryEvent`]s.
//! The map draws them, and the [`History`] keeps them for the chronicle, the screen and the reports.

pub mod ages;
pub mod chronicle;
#[cfg(test)]
mod fixture;
pub mod history;
pub mod lore;
pub mod map;
pub mod model;
pub mod saved;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

pub use ages::{found, play_on};
pub use history::annals::Annals;
pub use model::calendar::{Age, Date, Ending, Era, Season};
pub use model::happening::{Fight, Fighter, Happening, Quarrel};
pub use model::larder::TreasureId;
pub use model::room::{RoomId, RoomKind};
pub use model::spider::{Spider, SpiderId, Who};

use crate::content::Rulebook;

/// Adds the rules of every age. Add [`map::plugin`] too, for its rooms to be dug somewhere.
pub fn plugin(app: &mut App) {
    app.init_resource::<Rulebook>().add_plugins((history::annals::plugin, ages::plugin));
}

/// Plays a world that has been founded to the last year of its monsters. With no map, it stops at the disaster.
pub fn play_to_the_end(world: &mut World) {
    while !world.resource::<Age>().is_over {
        play_on(world);
    }
}

/// Founds a world and plays it to its end.
#[cfg(test)]
pub fn play_history(world: &mut World, seed: &crate::rules::Seed) {
    found(world, seed);
    play_to_the_end(world);
}
