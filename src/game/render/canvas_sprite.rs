//! Shows a painted canvas on the stage as a sprite, at the canvas's own bounds.

use bevy::prelude::*;
use bevy::sprite::Anchor;

use super::{art_to_translation, stage_image};
use crate::art::Canvas;
use crate::game::FrameSet;
use crate::game::screen::ScreenScoped;

/// Shows a canvas as a sprite on the stage, at the canvas's own bounds. Insert it again to repaint.
#[derive(Component)]
#[require(Sprite, Anchor::TOP_LEFT, ScreenScoped)]
pub struct CanvasSprite {
    pub canvas: Canvas,
    pub depth: f32,
    /// Multiplies its colours: under 1 for gloom, and over it for a flash.
    pub light: f32,
}

impl CanvasSprite {
    /// A sprite of the canvas at that `z`, at normal brightness.
    pub fn new(canvas: Canvas, depth: f32) -> Self {
        Self { canvas, depth, light: 1.0 }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, upload_canvas_sprites.in_set(FrameSet::Present));
}

/// Copies each changed [`CanvasSprite`] into its sprite's image, size, brightness and transform.
fn upload_canvas_sprites(
    mut pictures: Query<(&CanvasSprite, &mut Sprite, &mut Transform), Changed<CanvasSprite>>,
    mut images: ResMut<Assets<Image>>,
) {
    for (picture, mut sprite, mut transform) in &mut pictures {
        if sprite.image == Handle::default() {
            sprite.image = images.reserve_handle();
        }
        images.insert(&sprite.image, stage_image(&picture.canvas)).expect("the sprite holds the handle");
        let bounds = picture.canvas.bounds().as_rect();
        sprite.custom_size = Some(bounds.size());
        sprite.color = LinearRgba::from_vec3(Vec3::splat(picture.light)).into();
        transform.translation = art_to_translation(bounds.min, picture.depth);
    }
}
