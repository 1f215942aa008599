//! Builds the Bevy app, and holds all that needs a window: screens, views, input and the interface.

mod audio;
pub mod bench;
mod bindings;
mod burrow;
mod core_pipeline;
#[cfg(debug_assertions)]
mod debug_names;
mod descriptions;
mod engine;
mod exports;
mod guide;
#[cfg(not(target_arch = "wasm32"))]
pub mod headless;
mod input;
mod input_action;
mod keepsakes;
mod leviathan;
mod menu_stack;
mod menus;
mod modes;
pub mod platform;
mod render;
mod saving;
mod scene_setup;
#[cfg(not(target_arch = "wasm32"))]
pub mod scenes;
mod screen;
mod sea;
mod settings;
#[cfg(test)]
mod tests;
mod title;
mod ui;
mod world_rules;

use bevy::app::PluginGroupBuilder;
use bevy::prelude::*;

pub use screen::Screen;

use crate::content::house_rules::HouseRules;
use crate::rules::Seed;
use crate::save::{MemoryStorage, SaveStore, SavedHouseRules, SharedStore, Storage, WorldRules};
use modes::{Pilot, SpectateMode, TimeMode};

/// What the game starts with: seed, first screen, house rules, save storage and modes.
pub struct LaunchOptions {
    pub seed: Seed,
    pub screen: Screen,
    pub house: Option<HouseRules>,
    pub storage: Box<dyn Storage>,
    pub system: platform::SystemPreferences,
    /// Whether time in Act II moves only while an input is held.
    pub lockstep: bool,
    /// Whether each burrow leads on to the next by itself.
    pub ambient: bool,
    pub autopilot: bool,
}

impl LaunchOptions {
    /// Default options, with in-memory storage, so that nothing is saved until other storage is given.
    pub fn new(seed: Seed, screen: Screen) -> Self {
        let (storage, system) = (Box::new(MemoryStorage::default()), default());
        Self { seed, screen, house: None, storage, system, lockstep: false, ambient: false, autopilot: false }
    }
}

/// The system sets of `Update`, in the order in which they run.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum FrameSet {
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
pub fn run_game(launch: LaunchOptions) -> AppExit {
    let mut app = build_app(LaunchOptions {
        storage: platform::default_storage(),
        system: platform::system_preferences(),
        ..launch
    });
    let store = app.world().resource::<SharedStore>().clone();
    platform::save_on_exit(&mut app, store);
    app.insert_resource(platform::open_audio_output()).run()
}

/// Builds the windowed app without running it or opening an audio device.
pub fn build_app(launch: LaunchOptions) -> App {
    build_app_with(engine::windowed_plugins(), launch)
}

/// Builds the app on the given engine plugins, adding the game's resources, states and plugins.
fn build_app_with(engine: PluginGroupBuilder, launch: LaunchOptions) -> App {
    let mut app = App::new();
    app.add_plugins(engine)
        .configure_sets(Update, (FrameSet::Advance, FrameSet::Aim, FrameSet::Paint, FrameSet::Present).chain())
        .insert_resource(SharedStore::new(SaveStore::open(launch.storage)))
        .insert_resource(settings::Settings::defaults_for(launch.system.reduced_motion))
        .add_message::<platform::FileReceived>()
        .init_resource::<platform::CanvasCovered>()
        .add_plugins(saving::plugin);
    let settings = app.world().resource::<settings::Settings>();
    let lockstep = launch.lockstep || settings.lockstep;
    let rules = WorldRules {
        house: launch.house.as_ref().and_then(SavedHouseRules::new),
        difficulty: settings.difficulty,
        vows: settings.vows.clone(),
        ..default()
    };
    let layout = input::KeyboardLayout::guess(&launch.system, &settings.keyboard);
    app.insert_resource(layout)
        .insert_resource(rules.rulebook().expect("these rules have been read before"))
        .insert_resource(world_rules::ChosenHouseRules(rules.house.clone()))
        .insert_resource(rules)
        .insert_resource(screen::WorldSeed(launch.seed))
        .insert_state(if lockstep { TimeMode::Lockstep } else { TimeMode::RealTime })
        .insert_state(if launch.autopilot { Pilot::Autopilot } else { Pilot::Player })
        .insert_state(if launch.ambient { SpectateMode::Ambient } else { SpectateMode::ByHand })
        .insert_state(launch.screen)
        .add_plugins((screen::plugin, modes::plugin, input::plugin, render::plugin, ui::plugin, audio::plugin))
        .add_plugins((title::plugin, menus::plugin, world_rules::plugin, exports::plugin, guide::plugin))
        .add_plugins((platform::plugin, burrow::plugin, sea::plugin, leviathan::plugin, keepsakes::plugin));
    #[cfg(debug_assertions)]
    app.add_plugins(debug_names::plugin);
    engine::run_schedules_on_one_thread(&mut app);
    app
}
