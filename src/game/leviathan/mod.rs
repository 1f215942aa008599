//! Draws Act II, the dive into the Leviathan, and starts and ends it.

mod ambience;
mod autopilot;
mod camera;
mod chronicle;
mod controls;
mod current_site;
mod drawn;
mod easel;
mod effects;
mod ending;
mod figures;
mod hud;
mod map;
mod notices;
mod pace;
mod perils;
mod prompt;
mod prompts;
mod props;
mod scenery;
mod sounds;
mod standing;
mod strangers;
mod threads;
mod torchlight;
mod view_switch;

use bevy::prelude::*;

use super::Screen;
use super::world_rules::build_the_rulebook;
use crate::action::clock::TICK;
use crate::burrow::Age;
use crate::campaign::{self, Historian, WorldSpec};
use crate::leviathan::bequest::Bequest;
use crate::leviathan::dive::surface;
use crate::leviathan::sea::Boarding;
use crate::save::{LoadedGame, SavedChronicle};

/// System set that runs while the Leviathan screen is shown.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct InView;

/// What this world's burrow passes on to Act II: its bequest, and its verdict and chronicle.
#[derive(Resource)]
pub struct Inherited {
    pub bequest: Bequest,
    /// Its verdict and its chronicle, for the hall.
    pub told: Option<(String, SavedChronicle)>,
}

impl Inherited {
    /// Collects the legacy from a `World` that holds a finished burrow.
    fn of(burrow: &World) -> Self {
        let (age, annals) = (burrow.resource::<Age>(), burrow.resource());
        let told = age.ending.map(|ending| (ending.verdict().into(), campaign::chronicle(age, annals)));
        Self { bequest: campaign::bequeath(age, annals, burrow.resource()), told }
    }

    /// Inserts the legacy of the burrow that the player has just watched.
    pub fn from_what_was_watched(world: &mut World) {
        world.insert_resource(Self::of(world));
    }

    /// Simulates the seed's burrow headlessly and inserts its legacy, for when Act I was skipped.
    pub fn from_the_seed(mut commands: Commands, spec: Res<WorldSpec>) {
        commands.insert_resource(Self::of(Historian::thorough().play(&spec)));
    }

    /// Run condition: there is no legacy yet, and no saved game is being resumed.
    pub fn is_wanted(inherited: Option<Res<Self>>, resuming: Option<Res<LoadedGame>>) -> bool {
        inherited.is_none() && resuming.is_none()
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(crate::campaign::autoplay::plugin)
        .insert_resource(Time::<Fixed>::from_seconds(TICK.into()))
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
        .add_plugins((view_switch::plugin, easel::plugin, sounds::plugin, ambience::plugin))
        .add_systems(OnEnter(Screen::Title), forget_the_burrow)
        .add_systems(
            OnEnter(Screen::Leviathan),
            (build_the_rulebook, Inherited::from_the_seed.run_if(Inherited::is_wanted), dive).chain(),
        )
        .add_systems(OnExit(Screen::Leviathan), (surface, forget_the_burrow));
}

fn forget_the_burrow(mut commands: Commands) {
    commands.remove_resource::<Inherited>();
}

/// Restores the saved dive if one was loaded, or else starts a new one from the burrow's legacy.
fn dive(world: &mut World) {
    if let Some(LoadedGame::Leviathan { snapshot }) = world.remove_resource() {
        surface(world);
        snapshot.restore(world, &crate::campaign::autoplay::columns()).expect("it has been checked");

        return;
    }
    let spec = world.resource::<WorldSpec>().clone();
    let boarding = world.remove_resource().unwrap_or_else(|| Boarding::skipping(&spec.seed, world.resource()));
    spec.dive(world, world.resource::<Inherited>().bequest.clone(), boarding);
}
