//! Building blocks that both acts use: dice, seeds, ids, roll tables, snapshots and the tile grid.

pub mod assets;
mod chance;
mod dice;

pub mod entropy;
pub mod geometry;
mod grid;
pub mod id;
pub mod names;
pub mod packing;
pub mod roll;
mod seed;
pub mod snapshot;
pub mod table;
pub mod words;

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;

pub use chance::Chance;
pub use dice::Dice;

pub use grid::{FloatCell, Grid};

pub use roll::{HitDice, Roll};
pub use seed::{Seed, SeedMark};
pub use table::RollTable;

/// Adds a single-threaded schedule for game rules. They are chained so that dice fall in order, and threads would
/// only cost time.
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
