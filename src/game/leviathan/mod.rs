//! Draws Act II, the dive into the Leviathan, and starts and ends it.

mod ability_bar;
mod ability_bursts;
mod ambience;
mod ascent_sprites;
mod autopilot;
mod body_states;
mod body_visual;
mod camera;
mod chronicle;
mod controls;
mod current_site;
mod door_arrows;
mod door_signs;
mod effects;
mod ending;
mod feature_sprites;
mod figures;
mod guardian_bar;
mod hazard_sprites;
mod heist_notices;
mod heist_prompts;
mod hud;
mod map;
mod notices;
mod npc_prompts;
mod perk_dialog;
mod prompt;
mod prompt_label;
mod prompts;
mod props;
mod scenery;
mod sight;
mod sounds;
mod status_list;
mod terrain_cache;
mod time_scale;
mod torchlight;
mod view_switch;
mod web_sprites;

pub use map::RouteGoal;

use bevy::prelude::*;

use super::Screen;
use super::world_rules::build_rulebook;
use crate::action::clock::TICK;
use crate::burrow::BurrowState;
use crate::campaign::{self, HeadlessBurrow, WorldSpec};
use crate::leviathan::bequest::Bequest;
use crate::leviathan::dive::clear_dive;
use crate::leviathan::sea::DiveParty;
use crate::save::{LoadedGame, SavedChronicle, WorldRules};

/// System set that runs while the Leviathan screen is shown.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct DiveViewSystems;

/// What this world's burrow passes on to Act II: its bequest, and its verdict and chronicle.
#[derive(Resource)]
pub struct BurrowLegacy {
    pub bequest: Bequest,
    /// Its verdict and its chronicle, for the hall.
    pub told: Option<(String, SavedChronicle)>,
}

impl BurrowLegacy {
    /// Collects the legacy from a `World` that holds a finished burrow.
    fn from_burrow(burrow: &World) -> Self {
        let (age, annals) = (burrow.resource::<BurrowState>(), burrow.resource());
        let told = age.ending.map(|ending| (ending.description().into(), campaign::chronicle_by_date(age, annals)));
        Self { bequest: campaign::build_bequest(age, annals, burrow.resource()), told }
    }

    /// Inserts the legacy of the burrow that the player has just watched.
    pub fn insert_from_watched_burrow(world: &mut World) {
        world.insert_resource(Self::from_burrow(world));
    }

    /// Simulates the seed's burrow headlessly and inserts its legacy, for when Act I was skipped.
    pub fn insert_from_seed(mut commands: Commands, spec: Res<WorldSpec>) {
        commands.insert_resource(Self::from_burrow(HeadlessBurrow::with_map().play(&spec)));
    }

    /// Run condition: there is no legacy yet, and no saved game is being resumed.
    pub fn is_needed(inherited: Option<Res<Self>>, resuming: Option<Res<LoadedGame>>) -> bool {
        inherited.is_none() && resuming.is_none()
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(crate::campaign::autoplay::plugin)
        .insert_resource(Time::<Fixed>::from_seconds(TICK.into()))
        .configure_sets(Update, DiveViewSystems.run_if(in_state(Screen::Leviathan)))
        .add_plugins((
            controls::plugin,
            time_scale::plugin,
            camera::plugin,
            scenery::plugin,
            torchlight::plugin,
            figures::plugin,
            props::plugin,
        ))
        .add_plugins((effects::plugin, hud::plugin, map::plugin, prompts::plugin, notices::plugin, ending::plugin))
        .add_plugins((
            autopilot::plugin,
            hazard_sprites::plugin,
            status_list::plugin,
            chronicle::plugin,
            web_sprites::plugin,
            sight::plugin,
            feature_sprites::plugin,
            door_arrows::plugin,
            door_signs::plugin,
            guardian_bar::plugin,
            ascent_sprites::plugin,
        ))
        .add_plugins((
            view_switch::plugin,
            terrain_cache::plugin,
            sounds::plugin,
            ambience::plugin,
            ability_bar::plugin,
            ability_bursts::plugin,
            perk_dialog::plugin,
        ))
        .add_systems(OnEnter(Screen::Title), remove_burrow_legacy)
        .add_systems(
            OnEnter(Screen::Leviathan),
            (build_rulebook, BurrowLegacy::insert_from_seed.run_if(BurrowLegacy::is_needed), load_or_start_dive)
                .chain(),
        )
        .add_systems(OnExit(Screen::Leviathan), (clear_dive, remove_burrow_legacy));
}

fn remove_burrow_legacy(mut commands: Commands) {
    commands.remove_resource::<BurrowLegacy>();
}

/// Restores the saved dive if one was loaded, or else starts a new one from the burrow's legacy.
fn load_or_start_dive(world: &mut World) {
    if let Some(LoadedGame::Leviathan { snapshot }) = world.remove_resource() {
        clear_dive(world);
        snapshot.restore(world, &crate::campaign::autoplay::snapshot_columns()).expect("it has been checked");

        return;
    }
    let spec = world.resource::<WorldSpec>().clone();
    let boarding =
        world.remove_resource().unwrap_or_else(|| DiveParty::from_skipped_chase(&spec.seed, world.resource()));
    spec.start_dive(world, world.resource::<BurrowLegacy>().bequest.clone(), boarding);
    world.resource::<WorldRules>().voyage.clone().into_iter().for_each(|voyage| voyage.outfit(world));
}
