//! All that needs a window: screens, views, input and the interface.

mod burrow;
mod exports;
#[cfg_attr(target_arch = "wasm32", path = "files/browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "files/desktop.rs")]
mod files;
mod house_rules;
mod input;
mod leviathan;
#[cfg(not(target_arch = "wasm32"))]
pub mod scenes;
mod screen;
mod sea;
mod stage;
mod title;
mod ui;

use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;

pub use screen::Screen;

use crate::rules::{Rulebook, Seed};

/// How the game is opened.
pub struct Launch {
    pub seed: Seed,
    pub screen: Screen,
    pub lockstep: bool,
    pub ambient: bool,
    pub autopilot: bool,
}

impl Launch {
    pub fn new(seed: Seed, screen: Screen) -> Self {
        Self { seed, screen, lockstep: false, ambient: false, autopilot: false }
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

pub fn app(launch: Launch, rulebook: &Rulebook) -> App {
    let window = Window {
        title: "Silkmaw".into(),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints { min_width: 320.0, min_height: 180.0, ..default() },
        canvas: Some("#game".into()),
        fit_canvas_to_parent: true,
        ..default()
    };
    let mut app = App::new();
    app.add_plugins(
        DefaultPlugins
            .set(WindowPlugin { primary_window: Some(window), ..default() })
            .set(ImagePlugin::default_nearest())
            // There are only a few shaders, and a frame without one of them would be a wrong picture.
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .set(LogPlugin { level: bevy::log::Level::ERROR, ..default() }),
    )
    .configure_sets(Update, (Frame::Advance, Frame::Aim, Frame::Paint, Frame::Present).chain())
    .insert_resource(rulebook.clone())
    .insert_resource(screen::WorldSeed(launch.seed))
    .insert_resource(leviathan::Lockstep(launch.lockstep))
    .insert_resource(leviathan::Piloted(launch.autopilot))
    .insert_resource(burrow::Ambient(launch.ambient))
    .insert_state(launch.screen)
    .add_plugins((
        screen::plugin,
        input::plugin,
        stage::plugin,
        ui::plugin,
        title::plugin,
        house_rules::plugin,
        exports::plugin,
        burrow::plugin,
        sea::plugin,
        leviathan::plugin,
    ));
    app
}
