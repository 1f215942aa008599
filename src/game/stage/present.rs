//! Shows the stage in the window, enlarged and dithered into the palette.

use bevy::asset::uuid_handle;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, TextureFormat};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{Material2d, Material2dPlugin};

use super::{Lens, embed_shader, image_of};
use crate::art::palette::{self, INK, LEVELS, Rgb};
use crate::game::Frame;
use crate::game::settings::Settings;

const SHADER: Handle<Shader> = uuid_handle!("5d1c7a52-0b8e-4c58-9a41-6f3e2b7d90c1");
const WINDOW_LAYER: RenderLayers = RenderLayers::layer(1);

/// Washes of colour over the whole stage.
#[derive(Resource, Default)]
pub struct Mood {
    /// It clears by itself.
    veil: Vec4,
    /// A colour round the edges, and its strength.
    pub vignette: Vec4,
}

impl Mood {
    pub fn flash(&mut self, colour: Rgb, strength: f32) {
        self.veil = colour.extend(strength);
    }

    pub fn fade_in(&mut self) {
        self.flash(INK, 1.0);
    }
}

#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
struct Presentation {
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

impl Material2d for Presentation {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}

pub(super) fn plugin(app: &mut App) {
    embed_shader!(app, SHADER, "present.wgsl");
    app.add_plugins(Material2dPlugin::<Presentation>::default())
        .init_resource::<Mood>()
        .add_systems(Startup, hang_the_screen)
        .add_systems(Update, present.in_set(Frame::Present));
}

fn hang_the_screen(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<Presentation>>,
    mut images: ResMut<Assets<Image>>,
    lens: Res<Lens>,
) {
    let lookup = image_of(UVec2::new(2 * LEVELS, LEVELS * LEVELS), palette::lookup(), TextureFormat::Rgba8UnormSrgb);
    let material = materials.add(Presentation { stage: lens.image.clone(), lookup: images.add(lookup), ..default() });
    // The shader goes by window pixels, so the quad need only be larger than any window.
    commands.spawn((Mesh2d(meshes.add(Rectangle::from_length(16_384.0))), MeshMaterial2d(material), WINDOW_LAYER));
    commands.spawn((Camera2d, Msaa::Off, IsDefaultUiCamera, WINDOW_LAYER));
}

fn present(
    screen: Single<&MeshMaterial2d<Presentation>>,
    mut materials: ResMut<Assets<Presentation>>,
    mut mood: ResMut<Mood>,
    (lens, time, settings): (Res<Lens>, Res<Time<Real>>, Res<Settings>),
) {
    let Some(mut material) = materials.get_mut(screen.id()) else { return };
    material.frame = lens.view().min.extend(lens.scale()).extend(LEVELS as f32);
    // A fade from the dark is no flash.
    material.veil = mood.veil * f32::from(settings.flashes || mood.veil.truncate() == INK);
    material.vignette = mood.vignette;
    mood.veil.w = (mood.veil.w - 3.0 * time.delta_secs().min(0.1)).max(0.0);
}
