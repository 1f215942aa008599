//! Shows the stage in the window, enlarged and dithered into the palette.

use bevy::asset::uuid_handle;
use bevy::camera::visibility::RenderLayers;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, CompareFunction, RenderPipelineDescriptor, SpecializedMeshPipelineError, TextureFormat,
};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{Material2d, Material2dKey, Material2dPlugin};
use bevy::ui::UiSystems;

use super::{StageCamera, art_to_translation, embed_shader, image_from_bytes};
use crate::art::palette::{self, DITHER_LEVELS, INK, Rgb};
use crate::game::FrameSet;
use crate::game::settings::Settings;

/// The handle of `present.wgsl`, which enlarges and dithers the stage.
const SHADER: Handle<Shader> = uuid_handle!("5d1c7a52-0b8e-4c58-9a41-6f3e2b7d90c1");
/// The render layer of the upscale quad and of the camera that draws to the window.
const WINDOW_LAYER: RenderLayers = RenderLayers::layer(1);

/// The side of the upscale quad, in logical pixels. The shader uses window pixels, so it need only exceed any window.
const QUAD_SIZE: f32 = 16_384.0;

/// Marks a UI node at the top left to which the stage is confined. The rest of the window is the panels' colour.
/// Without a GPU, that is faster than drawing panels over the stage.
#[derive(Component)]
pub struct StageViewport;

/// Colour effects over the whole stage: a flash or fade, and a vignette.
#[derive(Resource, Default)]
pub struct ScreenTint {
    /// The colour and strength of the flash or fade. It clears by itself.
    veil: Vec4,
    /// A colour round the edges, and its strength.
    pub vignette: Vec4,
}

impl ScreenTint {
    /// Covers the stage with a colour, at a strength from 0 to 1, which then quickly fades.
    pub fn flash(&mut self, colour: Rgb, strength: f32) {
        self.veil = colour.extend(strength);
    }

    /// Fades the stage in from black.
    pub fn fade_in(&mut self) {
        self.flash(INK, 1.0);
    }
}

/// The material that enlarges the stage's image, tints it and dithers it into the palette.
#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
struct UpscaleMaterial {
    /// The view's top left in art pixels, the scale, and the palette lookup's levels.
    #[uniform(0)]
    frame: Vec4,
    #[uniform(0)]
    veil: Vec4,
    #[uniform(0)]
    vignette: Vec4,
    #[texture(1)]
    stage: Handle<Image>,
    #[texture(2)]
    lookup: Handle<Image>,
}

impl Material2d for UpscaleMaterial {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    /// Turns off depth testing and writing. The quad is alone in its pass, so they would only cost time.
    fn specialize(
        pipeline: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        if let Some(depth) = &mut pipeline.depth_stencil {
            (depth.depth_write_enabled, depth.depth_compare) = (Some(false), Some(CompareFunction::Always));
        }
        Ok(())
    }
}

pub(super) fn plugin(app: &mut App) {
    embed_shader!(app, SHADER, "present.wgsl");
    app.add_plugins(Material2dPlugin::<UpscaleMaterial>::default())
        .init_resource::<ScreenTint>()
        .add_systems(Startup, spawn_upscale_quad)
        .add_systems(Update, update_upscale_material.in_set(FrameSet::Present))
        .add_systems(PostUpdate, fit_quad_to_viewport.after(UiSystems::Layout).before(TransformSystems::Propagate));
}

/// Spawns the quad that shows the enlarged stage, and the camera that draws it and the UI to the window.
fn spawn_upscale_quad(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<UpscaleMaterial>>,
    mut images: ResMut<Assets<Image>>,
    lens: Res<StageCamera>,
) {
    let lookup = image_from_bytes(
        UVec2::new(2 * DITHER_LEVELS, DITHER_LEVELS * DITHER_LEVELS),
        palette::dither_table(),
        TextureFormat::Rgba8UnormSrgb,
    );
    let material =
        materials.add(UpscaleMaterial { stage: lens.image.clone(), lookup: images.add(lookup), ..default() });
    commands.spawn((Mesh2d(meshes.add(Rectangle::from_length(QUAD_SIZE))), MeshMaterial2d(material), WINDOW_LAYER));
    let camera = Camera { clear_color: Color::from(Srgba::from_vec3(palette::DUSK[1])).into(), ..default() };
    commands.spawn((Camera2d, camera, Msaa::Off, IsDefaultUiCamera, WINDOW_LAYER));
}

/// Moves the upscale quad so that it covers only the [`StageViewport`], or the whole window if there is none.
fn fit_quad_to_viewport(
    mut screen: Single<&mut Transform, With<MeshMaterial2d<UpscaleMaterial>>>,
    proscenium: Option<Single<&ComputedNode, With<StageViewport>>>,
    window: Single<&Window>,
) {
    let middle = |opening: Vec2| opening / window.scale_factor() - (window.size() + QUAD_SIZE) / 2.0;
    // It has no size while the interface is hidden.
    let opening = proscenium.filter(|node| !node.is_empty()).map(|node| node.size);
    screen.translation = art_to_translation(opening.map_or(Vec2::ZERO, middle), 0.0);
}

/// Copies the view and the tint into the upscale material, and fades any flash.
fn update_upscale_material(
    screen: Single<&MeshMaterial2d<UpscaleMaterial>>,
    mut materials: ResMut<Assets<UpscaleMaterial>>,
    mut mood: ResMut<ScreenTint>,
    (lens, time, settings): (Res<StageCamera>, Res<Time<Real>>, Res<Settings>),
) {
    let Some(mut material) = materials.get_mut(screen.id()) else { return };
    material.frame = lens.view().min.extend(lens.scale()).extend(DITHER_LEVELS as f32);
    // A fade from the dark is no flash.
    material.veil = mood.veil * f32::from(settings.flashes || mood.veil.truncate() == INK);
    material.vignette = mood.vignette;
    mood.veil.w = (mood.veil.w - 3.0 * time.delta_secs().min(0.1)).max(0.0);
}
