//! Animates hunted deer and travellers, who walk up to the ambush and are caught or flee.

use bevy::prelude::*;

use super::InView;
use super::playhead::{Cut, Playhead};
use crate::art::burrow::ground;
use crate::art::burrow::quarry::{self, Load};
use crate::art::palette::{BONE, DANGER};
use crate::game::Frame;
use crate::game::screen::OnScreen;
use crate::game::stage::{Picture, Spray, depth};
use crate::rules::despawn_all;

/// The prey's speed as it walks toward the ambush, in pixels a second.
const STROLL: f32 = 14.0;
/// The speed of prey that gets away, in pixels a second.
const BOLT: f32 = 150.0;
/// The prey's speed as it backs away from the hunter, in pixels a second.
const STUMBLE: f32 = 30.0;
/// Seconds before the pounce at which the prey sees the hunter.
const ALARM: f32 = 0.7;

/// The on-screen deer or travellers of one hunt.
#[derive(Component)]
#[require(OnScreen)]
pub struct Quarry {
    pub kind: Load,
    pub escapes: bool,
    /// The x at which it sees the hunter, in pixels.
    pub met_at: f32,
    /// 1 for right, -1 for left.
    pub facing: f32,
    /// Seconds until the hunter pounces; negative afterward.
    pub seconds: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, stroll.in_set(InView).in_set(Frame::Paint))
        .add_observer(|_: On<Cut>, mut commands: Commands| commands.queue(despawn_all::<Quarry>));
}

/// Moves and paints each hunt's prey, and despawns it once it is caught or has escaped.
fn stroll(mut commands: Commands, mut quarries: Query<(Entity, &mut Quarry)>, playhead: Res<Playhead>) {
    for (entity, mut quarry) in &mut quarries {
        quarry.seconds -= playhead.step;
        let Quarry { kind, escapes, met_at, facing, seconds } = *quarry;
        let fled = if escapes { (0.25 - seconds).max(0.0) } else { 0.0 };
        let panic = (ALARM - seconds).clamp(0.0, ALARM);
        let x = met_at - facing * (STROLL * (seconds - ALARM).max(0.0) + STUMBLE * panic + BOLT * fled);
        if fled > 1.3 || !escapes && seconds <= 0.0 {
            let count = if escapes { 0.0 } else { 22.0 };
            commands.trigger(Spray::burst(Vec2::new(x, ground(x) - 9.0), [BONE[5], DANGER[1], BONE[4]], count));
            commands.entity(entity).despawn();
        } else {
            let paint = if kind == Load::Traveller { quarry::travellers } else { quarry::deer };
            let mut canvas =
                paint(x, if panic > 0.0 { -facing } else { facing }, seconds * 8.0 + (panic + fled) * 30.0);
            if panic > 0.0 {
                quarry::startle(&mut canvas, x);
            }
            // It is behind the hunter.
            commands.entity(entity).insert(Picture::new(canvas, depth::FLOOR + 40.0));
        }
    }
}
