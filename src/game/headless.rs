//! Runs the game with no window or GPU, a frame at a time: for `silkmaw listen`, and for tests of its screens.

use std::time::Duration;

use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::render::sync_world::SyncWorldPlugin;
use bevy::time::TimeUpdateStrategy;

use super::LaunchOptions;
use super::platform::AudioOutput;

/// The fixed frame rate of the headless app's clock.
pub const FRAMES_PER_SECOND: u32 = 20;

/// Builds the game with no window or GPU. Each `update` advances time by one fixed frame.
pub(super) fn build_headless_app(launch: LaunchOptions) -> App {
    let no_gpu = WgpuSettings { backends: None, ..default() };
    let renderer = RenderPlugin { render_creation: no_gpu.into(), ..default() };
    // Despawning needs it, and the renderer adds it only when there is a GPU.
    let engine = super::engine::windowless_plugins().set(renderer).add(SyncWorldPlugin);
    let mut app = super::build_app_with(engine, launch);
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / FRAMES_PER_SECOND));
    app.finish();
    app.cleanup();
    app
}

/// Runs the game headless and yields its audio without end, as stereo samples at `rate` Hz.
pub fn record_audio(launch: LaunchOptions, rate: u32) -> impl Iterator<Item = [f32; 2]> {
    let (mut app, speakers) = (build_headless_app(launch), AudioOutput::new(rate));
    app.insert_resource(speakers.clone());
    (0_u64..).map(move |sample| {
        if sample % u64::from(rate / FRAMES_PER_SECOND) == 0 {
            app.update();
        }
        speakers.mixer().next_frame()
    })
}
