//! The parts of Bevy that the game uses. They are listed, since a disabled plugin would still be in the download.

use bevy::app::{NoopPluginGroup, PanicHandlerPlugin, PluginGroupBuilder};
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::{
    a11y, camera, diagnostic, input, input_focus, mesh, sprite, sprite_render, state, text, time, ui, ui_render, winit,
};

use super::core_pipeline::Core2dOnlyPlugin;

/// The Bevy plugins that the game uses, except for the window system and gamepads.
pub(super) fn windowless_plugins() -> PluginGroupBuilder {
    let window = Window {
        title: "Silkmaw".into(),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints { min_width: 320.0, min_height: 180.0, ..default() },
        canvas: Some("#game".into()),
        fit_canvas_to_parent: true,
        ..default()
    };
    PluginGroupBuilder::start::<NoopPluginGroup>()
        .add(PanicHandlerPlugin)
        .add(TaskPoolPlugin::default())
        .add(diagnostic::FrameCountPlugin)
        .add(time::TimePlugin)
        .add(TransformPlugin)
        .add(input::InputPlugin)
        .add(input_focus::InputFocusPlugin)
        .add(WindowPlugin { primary_window: Some(window), ..default() })
        .add(a11y::AccessibilityPlugin)
        .add(AssetPlugin::default())
        // There are only a few shaders, and a frame without one of them would be a wrong picture.
        .add(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .add(ImagePlugin::default_nearest())
        .add(mesh::MeshPlugin)
        .add(camera::CameraPlugin)
        .add(Core2dOnlyPlugin)
        .add(sprite::SpritePlugin)
        .add(sprite_render::SpriteRenderPlugin)
        .add(text::TextPlugin)
        .add(ui::UiPlugin)
        .add(ui_render::UiRenderPlugin)
        .add(state::app::StatesPlugin)
        .add_group(DefaultPickingPlugins)
}

/// [`windowless_plugins`] plus winit and gamepads, and on the desktop logging and pipelined rendering.
pub(super) fn windowed_plugins() -> PluginGroupBuilder {
    let engine = windowless_plugins().add_before::<RenderPlugin>(winit::WinitPlugin::default()).add(GilrsPlugin);
    #[cfg(not(target_arch = "wasm32"))]
    let engine = engine
        .add_after::<PanicHandlerPlugin>(bevy::log::LogPlugin { level: bevy::log::Level::ERROR, ..default() })
        .add_after::<camera::CameraPlugin>(bevy::render::pipelined_rendering::PipelinedRenderingPlugin);
    engine
}

/// Makes every schedule run its systems on one thread. They are so small that sharing them out costs more than it saves.
pub(super) fn run_schedules_on_one_thread(app: &mut App) {
    for sub_app in app.sub_apps_mut().iter_mut() {
        for (_, schedule) in sub_app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
    }
}
