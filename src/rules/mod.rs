//! What both acts are played with: dice, seeds, the rulebook's tables and the tile grid.

pub mod book;
mod chance;
mod dice;
mod difficulty;
pub mod entropy;
pub mod geometry;
mod grid;
pub mod house;
pub mod make;
pub mod names;
pub mod packing;
mod roll;
mod seed;
pub mod snapshot;
mod table;
pub mod words;

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;

pub use book::Rulebook;
pub use chance::Chance;
pub use dice::Dice;
pub use difficulty::Difficulty;
pub use grid::{Distances, Grid};
pub use make::Make;
pub use roll::{HitDice, Roll};
pub use seed::Seed;
pub use table::Table;

/// Adds a schedule of rules. They are chained so that dice fall in order, and threads would only cost time.
pub fn add_rule_schedule(app: &mut App, label: impl ScheduleLabel) {
    app.edit_schedule(label, |schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
    });
}

/// Despawns everything that carries `M`, to make way for another world.
pub fn despawn_all<M: Component>(world: &mut World) {
    let doomed: Vec<Entity> = world.query_filtered::<Entity, With<M>>().iter(world).collect();
    for entity in doomed {
        // It may have gone already, with its owner.
        let _ = world.try_despawn(entity);
    }
}
