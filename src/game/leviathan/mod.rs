//! Act II on the screen.

mod autopilot;
mod camera;
mod chronicle;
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
mod strangers;
mod threads;
mod torchlight;

use bevy::prelude::*;

pub use autopilot::Piloted;
pub use pace::Lockstep;

use super::Screen;
use super::screen::WorldSeed;
use crate::legacy::Historian;
use crate::leviathan::thread::Bequest;
use crate::leviathan::{self, sea::Boarding};
use crate::rules::Rulebook;

/// Everything that runs while the Leviathan is in view.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct InView;

/// What this seed's burrow left, until the dive.
#[derive(Resource)]
pub struct Inherited(pub Bequest);

impl Inherited {
    /// It is played afresh, so it is the same whether or not it was watched.
    pub fn from_the_burrow(mut commands: Commands, seed: Res<WorldSeed>, rulebook: Res<Rulebook>) {
        commands.insert_resource(Self(Historian::thorough(&rulebook).bequest(&seed)));
    }
}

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
        .add_plugins((autopilot::plugin, perils::plugin, standing::plugin, chronicle::plugin, threads::plugin))
        .add_systems(
            OnEnter(Screen::Leviathan),
            (Inherited::from_the_burrow.run_if(not(resource_exists::<Inherited>)), dive).chain(),
        )
        .add_systems(OnExit(Screen::Leviathan), leviathan::surface);
}

fn dive(world: &mut World) {
    let seed = world.resource::<WorldSeed>().0.clone();
    let boarding = world.remove_resource().unwrap_or_else(|| Boarding::skipping(&seed, world.resource()));
    let Inherited(bequest) = world.remove_resource().expect("the burrow has been played");
    leviathan::dive(world, &seed, bequest, boarding);
}
