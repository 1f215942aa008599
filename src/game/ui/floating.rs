//! Words and numbers that float up from a place in the world, and are gone.

use bevy::prelude::*;

use super::{PinnedLabel, absolute, text, text_shadow};
use crate::art::palette::Rgb;
use crate::game::FrameSet;

/// Marks text that rises from a place in the world, and holds the seconds until it is despawned.
#[derive(Component)]
pub struct FloatingText(f32);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, update_floating_text.in_set(FrameSet::Paint));
}

/// Builds text that rises from above `at`, in art pixels, and soon disappears.
pub fn floating_text(words: String, size: f32, rgb: Rgb, at: Vec2) -> impl Bundle {
    (
        FloatingText(0.9),
        PinnedLabel { at: at - Vec2::Y * 30.0, rank: None },
        absolute([None; 4], default()),
        text(words, size, rgb),
        text_shadow(),
    )
}

/// Moves each floating text upward, and despawns it when its time is up.
fn update_floating_text(
    mut commands: Commands,
    mut floaters: Query<(Entity, &mut FloatingText, &mut PinnedLabel)>,
    time: Res<Time>,
) {
    for (entity, mut floating, mut pin) in &mut floaters {
        floating.0 -= time.delta_secs();
        pin.at.y -= 30.0 * floating.0 * time.delta_secs();
        if floating.0 <= 0.0 {
            commands.entity(entity).despawn();
        }
    }
}
