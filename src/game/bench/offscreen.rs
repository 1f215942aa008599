//! Draws into an image as fast as it can, for a machine that has a GPU and no display.

use bevy::app::ScheduleRunnerPlugin;
use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::{PollType, TextureFormat};
use bevy::render::renderer::RenderDevice;
use bevy::render::{Render, RenderApp, RenderSystems};

use crate::game::{LaunchOptions, build_app_with, engine};

/// Builds the game with no window, rendering to an image of `size` pixels.
pub fn app(launch: LaunchOptions, size: UVec2) -> App {
    let mut app = build_app_with(engine::windowless_plugins(), launch);
    app.add_plugins(plugin(size));
    app
}

/// Runs frames without a pause, and draws what would go to the window into an image of `size` pixels.
pub(super) fn plugin(size: UVec2) -> impl Plugin {
    move |app: &mut App| {
        // A display would hold each frame until the last was drawn.
        let wait_for_the_gpu = |device: Res<RenderDevice>| _ = device.poll(PollType::wait_indefinitely());
        let resize = move |mut window: Single<&mut Window>| window.resolution.set_physical_resolution(size.x, size.y);
        app.add_plugins((ScheduleRunnerPlugin::default(), PipelinedRenderingPlugin))
            .add_systems(PostStartup, (resize, redirect_cameras_to_images).chain())
            .sub_app_mut(RenderApp)
            .add_systems(Render, wait_for_the_gpu.in_set(RenderSystems::Cleanup));
    }
}

/// Points each camera that targets the window at an image of the window's size instead.
fn redirect_cameras_to_images(
    mut targets: Query<&mut RenderTarget>,
    mut images: ResMut<Assets<Image>>,
    window: Single<&Window>,
) {
    let size = window.physical_size();
    for mut target in targets.iter_mut().filter(|target| matches!(**target, RenderTarget::Window(_))) {
        *target = images.add(Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None)).into();
    }
}
