//! Act I: the Age of Spiders.
//!
//! Spiders, rooms and larders are entities, and each season is a schedule. The rules tell what they
//! do as [`Happening`]s, which the [`Annals`] keep for the chronicle, the screen and the reports.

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
pub mod page;
mod room;
mod spider;
mod spring;
mod summer;
#[cfg(test)]
mod tests;
mod winter;

use bevy::prelude::*;

pub use age::{Age, Date, Season, play_season};
pub use annals::Annals;
pub use ending::Ending;
pub use founding::found;
pub use happening::{Fight, Fighter, Happening, Quarrel, Who};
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
        annals::plugin,
    ));
}

/// Marks every entity of the burrow, so that the next founding can clear it away.
#[derive(Component, Default)]
struct OfTheBurrow;

/// Founds a burrow and plays its age to the end.
pub fn play_age(world: &mut World, seed: &Seed) {
    found(world, seed);
    while world.resource::<Age>().ending.is_none() {
        play_season(world);
    }
}
