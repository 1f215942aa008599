//! All that needs a window: screens, views, input and the interface.

mod arranging;
pub mod bench;
mod burrow;
mod engine;
mod exports;
mod guide;
#[cfg(not(target_arch = "wasm32"))]
pub mod headless;
#[cfg_attr(target_arch = "wasm32", path = "host/browser/mod.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "host/desktop/mod.rs")]
pub mod host;
mod house_rules;
mod input;
mod keeping;
mod leviathan;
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

use bevy::app::PluginGroupBuilder;

use bevy::prelude::*;

pub use screen::Screen;

use crate::rules::Seed;
use crate::rules::house::HouseRules;
use crate::save::shelf::Memory;
use crate::save::{Keeper, Shelf, WorldRules};

/// How the game is opened.
pub struct Launch {
    pub seed: Seed,
    pub screen: Screen,
    pub house: Option<HouseRules>,
    pub shelf: Box<dyn Shelf>,
    pub lockstep: bool,
    pub ambient: bool,
    pub autopilot: bool,
}

impl Launch {
    /// It leaves no trace, until it is given another shelf.
    pub fn new(seed: Seed, screen: Screen) -> Self {
        let shelf = Box::new(Memory::default());
        Self { seed, screen, house: None, shelf, lockstep: false, ambient: false, autopilot: false }
    }
}

/// The parts of a frame, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Frame {
    /// Acts on what the player asked for, and moves time on.
    Advance,
    /// Decides where the lens looks.
    Aim,
    /// Paints what is in view, and fills the interface.
    Paint,
    /// Hands it all to the renderer.
    Present,
}

/// The game as a player has it, with sound and saves.
pub fn play(launch: Launch) -> AppExit {
    app(Launch { shelf: host::shelf(), ..launch }).insert_resource(host::open_the_speakers()).run()
}

pub fn app(launch: Launch) -> App {
    app_with(engine::windowed(), launch)
}

fn app_with(engine: PluginGroupBuilder, launch: Launch) -> App {
    let mut app = App::new();
    app.add_plugins(engine)
        .configure_sets(Update, (Frame::Advance, Frame::Aim, Frame::Paint, Frame::Present).chain())
        .insert_resource(Keeper::new(launch.shelf))
        .add_plugins(keeping::plugin);
    let settings = app.world().resource::<settings::Settings>();
    let lockstep = launch.lockstep || settings.lockstep;
    let (rules, rulebook) = WorldRules::new(launch.house.as_ref(), settings.difficulty);
    app.insert_resource(rulebook)
        .insert_resource(rules)
        .insert_resource(house_rules::House(launch.house))
        .insert_resource(screen::WorldSeed(launch.seed))
        .insert_resource(leviathan::Lockstep(lockstep))
        .insert_resource(leviathan::Piloted(launch.autopilot))
        .insert_resource(burrow::Ambient(launch.ambient))
        .insert_state(launch.screen)
        .add_plugins((screen::plugin, settings::plugin, input::plugin, stage::plugin, ui::plugin, sound::plugin))
        .add_plugins((title::plugin, sheets::plugin, house_rules::plugin, exports::plugin, guide::plugin))
        .add_plugins((host::plugin, burrow::plugin, sea::plugin, leviathan::plugin));
    app
}
