//! The part of Bevy's `CorePipelinePlugin` that the game uses.
//!
//! The rest is for 3D, tonemapping and upscaling. It would lengthen the download, and the wait for the first frame.

use bevy::asset::uuid_handle;
use bevy::core_pipeline::core_2d::Core2dPlugin;
use bevy::core_pipeline::schedule::camera_driver;
use bevy::core_pipeline::tonemapping::{Tonemapping, TonemappingLuts};
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::extract_component::ExtractComponentPlugin;
use bevy::render::renderer::{PendingCommandBuffers, RenderGraph, RenderGraphSystems, RenderQueue};

use super::render::embed_shader;

/// The handle of `no_tonemapping.wgsl`.
const NO_TONEMAPPING: Handle<Shader> = uuid_handle!("8a0f6c1e-37b4-4d92-b5c8-21e9d4a7f360");

/// Sets up the 2D render phases, and runs each camera's schedule. A camera must write its own output.
pub(super) struct Core2dOnlyPlugin;

impl Plugin for Core2dOnlyPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((Core2dPlugin, ExtractComponentPlugin::<Tonemapping>::default()));

        embed_shader!(app, NO_TONEMAPPING, "no_tonemapping.wgsl");
        // Sprites bind the tonemapping tables, and take a blank for one that never loads.
        let none = app.world().resource::<Assets<Image>>().reserve_handle();
        let tables = TonemappingLuts { blender_filmic: none.clone(), agx: none.clone(), tony_mc_mapface: none };

        let Some(render_app) = app.get_sub_app_mut(RenderApp) else { return };
        render_app.insert_resource(tables).add_systems(
            RenderGraph,
            (camera_driver.in_set(RenderGraphSystems::Render), submit_commands.in_set(RenderGraphSystems::Submit)),
        );
    }
}

/// Sends the frame's render commands to the GPU.
fn submit_commands(mut pending: ResMut<PendingCommandBuffers>, queue: Res<RenderQueue>) {
    queue.submit(pending.take());
}
