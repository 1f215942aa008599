//! Tints the stage, and fills in the output shader's settings for each frame.

use bevy::prelude::*;

use super::StageCamera;
use super::output_pass::Presentation;
use crate::art::palette::{DITHER_LEVELS, DUSK, INK, Rgb};
use crate::game::settings::Settings;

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

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ScreenTint>().add_systems(PostUpdate, update_presentation);
}

/// Copies the view and the tint into the shader's settings, and fades any flash.
fn update_presentation(
    mut presentation: ResMut<Presentation>,
    mut tint: ResMut<ScreenTint>,
    (camera, time, settings): (Res<StageCamera>, Res<Time<Real>>, Res<Settings>),
) {
    *presentation = Presentation {
        frame: camera.view().min.extend(camera.scale()).extend(DITHER_LEVELS as f32),
        // A fade from the dark is no flash.
        veil: tint.veil * f32::from(settings.flashes || tint.veil.truncate() == INK),
        vignette: tint.vignette,
        panels: LinearRgba::from(Srgba::from_vec3(DUSK[1])).to_vec4(),
        uncovered: camera.uncovered,
    };
    tint.veil.w = (tint.veil.w - 3.0 * time.delta_secs().min(0.1)).max(0.0);
}
