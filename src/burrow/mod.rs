//! Act I: the Age of Spiders, and the ages before and after it.
//!
//! Spiders, rooms and larders are entities, and each season is a schedule. The rules tell what they
//! do as [`Happening`]s, which the [`Annals`] keep for the chronicle, the screen and the reports.

mod abridged;
mod age;
pub mod annals;
pub mod chronicle;
mod crowning;
mod ending;
mod fall;
mod fight;
#[cfg(test)]
mod fixture;
mod founding;
mod happening;
mod larder;
pub mod lore;
pub mod page;
mod room;
pub mod ruin;
pub mod saved;
mod spider;
mod spring;
mod summer;
#[cfg(test)]
mod tests;
pub mod upheaval;
mod winter;

use bevy::prelude::*;

pub use age::{Age, Date, Era, Season, play_on};
pub use annals::Annals;
pub use ending::Ending;
pub use founding::found;
pub use happening::{Fight, Fighter, Happening, Quarrel, Who};
pub use larder::TreasureId;
pub use room::{RoomId, RoomKind};
pub use spider::{Spider, SpiderId};

use crate::rules::{Rulebook, Seed};

/// The rules of the age. Add [`page::plugin`] too, for its rooms to be dug somewhere.
pub fn plugin(app: &mut App) {
    app.init_resource::<Rulebook>().add_plugins((
        age::plugin,
        spring::plugin,
        summer::plugin,
        fall::plugin,
        winter::plugin,
        fight::plugin,
        crowning::plugin,
        ruin::plugin,
        annals::plugin,
    ));
}

/// Marks every entity of the burrow, so that the next founding can clear it away.
#[derive(Component, Default)]
pub struct OfTheBurrow;

/// Plays a world from its dawn to the last year of its monsters. With no page, it stops at the disaster.
pub fn play_history(world: &mut World, seed: &Seed) {
    found(world, seed);
    while !world.resource::<Age>().is_over {
        play_on(world);
    }
}
