//! Builds the Bevy app, and holds all that needs a window: screens, views, input and the interface.

mod arranging;
pub mod bench;
mod bindings;
mod burrow;
#[cfg(debug_assertions)]
mod debug_names;
mod engine;
mod exports;
mod guide;
#[cfg(not(target_arch = "wasm32"))]
pub mod headless;
pub mod host;
mod input;
mod input_action;
mod leviathan;
mod modes;
mod saving;
#[cfg(not(target_arch = "wasm32"))]
pub mod scenes;
mod screen;
mod sea;
mod settings;
mod sheets;
mod sound;
mod stage;
#[cfg(test)]
mod tests;
mod title;
mod ui;
mod world_rules;

use bevy::app::PluginGroupBuilder;
use bevy::prelude::*;

pub use screen::Screen;

use crate::content::house::HouseRules;
use crate::rules::Seed;
use crate::save::{HouseFile, MemoryStorage, SaveStore, SharedStore, Storage, WorldRules};
use modes::{Pacing, Pilot, Spectating};

/// What the game starts with: seed, first screen, house rules, save storage and modes.
pub struct Launch {
    pub seed: Seed,
    pub screen: Screen,
    pub house: Option<HouseRules>,
    pub storage: Box<dyn Storage>,
    pub system: host::SystemPreferences,
    /// Whether time in Act II moves only while an input is held.
    pub lockstep: bool,
    /// Whether each burrow leads on to the next by itself.
    pub ambient: bool,
    pub autopilot: bool,
}

impl Launch {
    /// Default options, with in-memory storage, so that nothing is saved until other storage is given.
    pub fn new(seed: Seed, screen: Screen) -> Self {
        let (storage, system) = (Box::new(MemoryStorage::default()), default());
        Self { seed, screen, house: None, storage, system, lockstep: false, ambient: false, autopilot: false }
    }
}

/// The system sets of `Update`, in the order in which they run.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Frame {
    /// Acts on what the player asked for, and moves time on.
    Advance,
    /// Decides where the camera looks.
    Aim,
    /// Paints what is in view, and fills the interface.
    Paint,
    /// Hands it all to the renderer.
    Present,
}

/// Runs the game in a window, with the platform's audio and save storage, until it exits.
pub fn play(launch: Launch) -> AppExit {
    let mut app = app(Launch { storage: host::storage(), system: host::system_preferences(), ..launch });
    let store = app.world().resource::<SharedStore>().clone();
    host::save_on_leaving(&mut app, store);
    app.insert_resource(host::open_the_speakers()).run()
}

/// Builds the windowed app without running it or opening an audio device.
pub fn app(launch: Launch) -> App {
    app_with(engine::windowed(), launch)
}

/// Builds the app on the given engine plugins, adding the game's resources, states and plugins.
fn app_with(engine: PluginGroupBuilder, launch: Launch) -> App {
    let mut app = App::new();
    app.add_plugins(engine)
        .configure_sets(Update, (Frame::Advance, Frame::Aim, Frame::Paint, Frame::Present).chain())
        .insert_resource(SharedStore::new(SaveStore::open(launch.storage)))
        .insert_resource(settings::Settings::defaults_for(launch.system.reduced_motion))
        .add_message::<host::FileGiven>()
        .init_resource::<host::Covered>()
        .add_plugins(saving::plugin);
    let settings = app.world().resource::<settings::Settings>();
    let lockstep = launch.lockstep || settings.lockstep;
    let rules = WorldRules { house: launch.house.as_ref().and_then(HouseFile::new), difficulty: settings.difficulty };
    let layout = input::KeyboardLayout::guess(&launch.system, &settings.keyboard);
    app.insert_resource(layout)
        .insert_resource(rules.rulebook().expect("these rules have been read before"))
        .insert_resource(world_rules::ChosenHouseRules(rules.house.clone()))
        .insert_resource(rules)
        .insert_resource(screen::WorldSeed(launch.seed))
        .insert_state(if lockstep { Pacing::Lockstep } else { Pacing::RealTime })
        .insert_state(if launch.autopilot { Pilot::Autopilot } else { Pilot::Player })
        .insert_state(if launch.ambient { Spectating::Ambient } else { Spectating::ByHand })
        .insert_state(launch.screen)
        .add_plugins((screen::plugin, modes::plugin, input::plugin, stage::plugin, ui::plugin, sound::plugin))
        .add_plugins((title::plugin, sheets::plugin, world_rules::plugin, exports::plugin, guide::plugin))
        .add_plugins((host::plugin, burrow::plugin, sea::plugin, leviathan::plugin));
    #[cfg(debug_assertions)]
    app.add_plugins(debug_names::plugin);
    app
}
