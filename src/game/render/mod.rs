//! The stage: a small image that the world is drawn on, one art pixel to a pixel, and then enlarged.
//!
//! Colours on it are kept as they are written in the palette, with no conversion to linear light,
//! so that the painters, the shaders and the dithering all agree.

mod camera;
mod canvas_sprite;
mod frame_budget;
mod output_pass;
mod paint_job;
mod particles;
mod presentation;
pub mod terrain;

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

pub use camera::{StageCamera, StageViewport};
pub use canvas_sprite::CanvasSprite;
pub use frame_budget::FrameBudget;
pub use paint_job::{PaintJob, ProgressiveCanvas};
pub use particles::SpawnParticles;
pub use presentation::ScreenTint;

use crate::art::Canvas;

/// The `z` coordinates of the stage's layers. Bodies that sort by their feet lie between `FLOOR` and `AIR`.
pub mod depth {
    /// The `z` of the rearmost terrain layer.
    pub const TERRAIN: f32 = -500.0;
    /// The `z` of things that lie on the ground, behind every body.
    pub const FLOOR: f32 = -400.0;
    /// The `z` of things in the air, in front of every body.
    pub const AIR: f32 = 400.0;
    /// The `z` of the edges of warnings, which no creature hides.
    pub const WARNING_EDGE: f32 = AIR + 0.3;
    /// The `z` of the player, whom nothing in a fight hides.
    pub const PLAYER: f32 = AIR + 0.6;

    /// The `z` of a body whose feet are at `y` art pixels, so that lower bodies are drawn in front.
    pub fn standing_at(y: f32) -> f32 {
        y / 10.0
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        frame_budget::plugin,
        output_pass::plugin,
        camera::plugin,
        presentation::plugin,
        canvas_sprite::plugin,
        terrain::plugin,
        particles::plugin,
    ));
}

/// Makes a 2D `Image` from raw pixel bytes.
fn image_from_bytes(size: UVec2, bytes: Vec<u8>, format: TextureFormat) -> Image {
    let size = Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
    Image::new(size, TextureDimension::D2, bytes, format, RenderAssetUsages::default())
}

/// Converts a canvas to an `Image` for the stage, with no sRGB decoding.
pub fn stage_image(canvas: &Canvas) -> Image {
    image_from_bytes(canvas.bounds().size().as_uvec2(), canvas.bytes().to_vec(), TextureFormat::Rgba8Unorm)
}

/// Converts a canvas to an sRGB `Image` for the interface.
pub fn ui_image(canvas: &Canvas) -> Image {
    image_from_bytes(canvas.bounds().size().as_uvec2(), canvas.bytes().to_vec(), TextureFormat::Rgba8UnormSrgb)
}

/// Converts a point in art pixels (`y` down) and a depth to a Bevy translation (`y` up).
fn art_to_translation(point: Vec2, depth: f32) -> Vec3 {
    Vec3::new(point.x, -point.y, depth)
}

/// Puts a shader from `assets/shaders` into the binary, under a fixed handle.
macro_rules! embed_shader {
    ($app:expr, $handle:expr, $file:literal) => {
        let source = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/shaders/", $file));
        let mut shaders = $app.world_mut().resource_mut::<Assets<Shader>>();
        shaders.insert(&$handle, Shader::from_wgsl(source, $file)).expect("a fixed handle is always valid");
    };
}
pub(super) use embed_shader;
