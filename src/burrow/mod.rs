//! Act I: the Age of Spiders, and the ages before and after it.
//!
//! Spiders, rooms and larders are entities, and each age is a plugin. Every age reports through [`HistoryEvent`]s.
//! The map draws them, and the [`History`] keeps them for the chronicle, the screen and the reports.

pub mod ages;
pub mod chronicle;
#[cfg(test)]
mod fixture;
pub mod forecast;
pub mod history;
pub mod lore;
pub mod map;
pub mod model;
#[cfg(test)]
mod omen_tests;
pub mod patronage;
pub mod saved;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

pub use ages::{play_next_chapter, start_burrow_history};
pub use history::record::History;
pub use model::calendar::{BurrowState, Date, Era, Season, SpiderAgeEnding};
pub use model::history_event::{FightReason, Fighter, HistoryEvent, SpiderFight};
pub use model::larder::TreasureId;
pub use model::patron_event::{Omen, PatronEvent};
pub use model::room::{RoomId, RoomKind};
pub use model::spider::{Spider, SpiderId, SpiderRef};

use crate::content::Rulebook;

/// Adds the rules of every age. Add [`map::plugin`] too, for its rooms to be dug somewhere.
pub fn plugin(app: &mut App) {
    app.init_resource::<Rulebook>().add_plugins((history::record::plugin, patronage::plugin, ages::plugin));
}

/// Plays a world that has been founded to the last year of its monsters. With no map, it stops at the disaster.
pub fn play_remaining_chapters(world: &mut World) {
    while !world.resource::<BurrowState>().is_over {
        play_next_chapter(world);
    }
}

/// Founds a world and plays it to its end.
#[cfg(test)]
pub fn play_whole_history(world: &mut World, seed: &crate::rules::Seed) {
    start_burrow_history(world, seed);
    play_remaining_chapters(world);
}
