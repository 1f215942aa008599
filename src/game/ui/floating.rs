//! Words and numbers that float up from a place in the world, and are gone.

use bevy::prelude::*;

use super::{Pin, placed, shadow, text};
use crate::art::palette::Rgb;
use crate::game::Frame;

/// Marks text that rises from a place in the world, and holds the seconds until it is despawned.
#[derive(Component)]
pub struct Floating(f32);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, float.in_set(Frame::Paint));
}

/// Builds text that rises from above `at`, in art pixels, and soon disappears.
pub fn floating(words: String, size: f32, rgb: Rgb, at: Vec2) -> impl Bundle {
    (
        Floating(0.9),
        Pin { at: at - Vec2::Y * 30.0, rank: None },
        placed([None; 4], default()),
        text(words, size, rgb),
        shadow(),
    )
}

/// Moves each floating text upward, and despawns it when its time is up.
fn float(mut commands: Commands, mut floaters: Query<(Entity, &mut Floating, &mut Pin)>, time: Res<Time>) {
    for (entity, mut floating, mut pin) in &mut floaters {
        floating.0 -= time.delta_secs();
        pin.at.y -= 30.0 * floating.0 * time.delta_secs();
        if floating.0 <= 0.0 {
            commands.entity(entity).despawn();
        }
    }
}
