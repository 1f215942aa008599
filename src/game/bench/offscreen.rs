//! Draws into an image at 60 frames a second, for a machine that has a GPU and no display.

use std::time::Duration;

use bevy::app::ScheduleRunnerPlugin;
use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy::render::render_resource::{PollType, TextureFormat};
use bevy::render::renderer::RenderDevice;

use crate::game::{LaunchOptions, build_app_with, engine};

/// Builds the game with no window, rendering to an image.
pub fn app(launch: LaunchOptions) -> App {
    let mut app = build_app_with(engine::windowless_plugins(), launch);
    app.add_plugins(plugin);
    app
}

pub(super) fn plugin(app: &mut App) {
    // A display would hold each frame until the last was drawn.
    let wait_for_the_gpu = |device: Res<RenderDevice>| _ = device.poll(PollType::wait_indefinitely());
    app.add_plugins(ScheduleRunnerPlugin::run_loop(Duration::from_secs(1) / 60))
        .add_systems(PostStartup, redirect_cameras_to_images)
        .add_systems(Last, wait_for_the_gpu);
}

/// Points each camera that targets the window at a 1280 by 720 image instead.
fn redirect_cameras_to_images(mut targets: Query<&mut RenderTarget>, mut images: ResMut<Assets<Image>>) {
    for mut target in targets.iter_mut().filter(|target| matches!(**target, RenderTarget::Window(_))) {
        *target = images.add(Image::new_target_texture(1280, 720, TextureFormat::Rgba8UnormSrgb, None)).into();
    }
}
