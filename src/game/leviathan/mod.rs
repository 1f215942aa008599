//! Act II on the screen.

mod autopilot;
mod camera;
mod controls;
mod effects;
mod ending;
mod figures;
mod hud;
mod map;
pub(super) mod notices;
mod pace;
mod perils;
mod prompts;
mod props;
mod scenery;
mod standing;
mod torchlight;

use bevy::prelude::*;

pub use autopilot::Piloted;
pub use pace::Lockstep;

use super::Screen;
use super::screen::WorldSeed;
use crate::leviathan::{self, sea::Boarding};

/// Everything that runs while the Leviathan is in view.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct InView;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(leviathan::plugin)
        .insert_resource(Time::<Fixed>::from_seconds(leviathan::TICK.into()))
        .configure_sets(Update, InView.run_if(in_state(Screen::Leviathan)))
        .add_plugins((
            controls::plugin,
            pace::plugin,
            camera::plugin,
            scenery::plugin,
            torchlight::plugin,
            figures::plugin,
            props::plugin,
        ))
        .add_plugins((effects::plugin, hud::plugin, map::plugin, prompts::plugin, notices::plugin, ending::plugin))
        .add_plugins((autopilot::plugin, perils::plugin, standing::plugin))
        .add_systems(OnEnter(Screen::Leviathan), dive)
        .add_systems(OnExit(Screen::Leviathan), leviathan::surface);
}

fn dive(world: &mut World) {
    let seed = world.resource::<WorldSeed>().0.clone();
    let boarding = world.remove_resource().unwrap_or_else(|| Boarding::skipping(&seed, world.resource()));
    leviathan::dive(world, &seed, boarding);
}
