//! Animates hunted animals and travellers, who walk up to the ambush and are caught or flee.

use bevy::prelude::*;

use super::BurrowViewSystems;
use super::ground::BurrowTerrain;
use super::playhead::{Playhead, PlayheadJumped};
use crate::art::burrow::ground_y;
use crate::art::burrow::prey::{self, PreyKind};
use crate::art::palette::{BONE, DANGER};
use crate::game::FrameSet;
use crate::game::render::{CanvasSprite, SpawnParticles, depth};
use crate::game::screen::ScreenScoped;
use crate::rules::despawn_all;

/// The prey's speed as it walks toward the ambush, in pixels a second.
const APPROACH_SPEED: f32 = 14.0;
/// The speed of prey that gets away, in pixels a second.
const ESCAPE_SPEED: f32 = 150.0;
/// The prey's speed as it backs away from the hunter, in pixels a second.
const STARTLED_SPEED: f32 = 30.0;
/// Seconds before the pounce at which the prey sees the hunter.
const STARTLE_SECONDS: f32 = 0.7;

/// The on-screen animal or travellers of one hunt.
#[derive(Component)]
#[require(ScreenScoped)]
pub struct PreyActor {
    pub kind: PreyKind,
    pub escapes: bool,
    /// The x at which it sees the hunter, in pixels.
    pub met_at: f32,
    /// 1 for right, -1 for left.
    pub facing: f32,
    /// Seconds until the hunter pounces; negative afterward.
    pub seconds: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, animate_prey.in_set(BurrowViewSystems).in_set(FrameSet::Paint))
        .add_observer(|_: On<PlayheadJumped>, mut commands: Commands| commands.queue(despawn_all::<PreyActor>));
}

/// Moves and paints each hunt's prey, and despawns it once it is caught or has escaped.
fn animate_prey(
    mut commands: Commands,
    mut quarries: Query<(Entity, &mut PreyActor)>,
    playhead: Res<Playhead>,
    ground: Res<BurrowTerrain>,
) {
    for (entity, mut quarry) in &mut quarries {
        quarry.seconds -= playhead.step;
        let PreyActor { kind, escapes, met_at, facing, seconds } = *quarry;
        let fled = if escapes { (0.25 - seconds).max(0.0) } else { 0.0 };
        let panic = (STARTLE_SECONDS - seconds).clamp(0.0, STARTLE_SECONDS);
        let x = met_at
            - facing
                * (APPROACH_SPEED * (seconds - STARTLE_SECONDS).max(0.0)
                    + STARTLED_SPEED * panic
                    + ESCAPE_SPEED * fled);
        if fled > 1.3 || !escapes && seconds <= 0.0 {
            let count = if escapes { 0.0 } else { 22.0 };
            commands.trigger(SpawnParticles::burst(
                Vec2::new(x, ground_y(x) - 9.0),
                [BONE[5], DANGER[1], BONE[4]],
                count,
            ));
            commands.entity(entity).despawn();
        } else {
            let (facing, gait) = (if panic > 0.0 { -facing } else { facing }, seconds * 8.0 + (panic + fled) * 30.0);
            let mut canvas = if kind == PreyKind::Traveller {
                prey::paint_travellers(&ground.look.land.cloaks, x, facing, gait)
            } else {
                prey::paint_animal(ground.look.land.quarry, x, facing, gait)
            };
            if panic > 0.0 {
                prey::paint_alarm_marks(&mut canvas, x);
            }
            // It is behind the hunter.
            commands.entity(entity).insert(CanvasSprite::new(canvas, depth::FLOOR + 40.0));
        }
    }
}
