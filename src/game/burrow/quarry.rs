//! Deer and travellers, who stroll up to where a hunter will be.

use bevy::prelude::*;

use super::InView;
use super::playhead::{Cut, Playhead};
use crate::art::burrow::{ground, quarry};
use crate::art::palette::BONE;
use crate::game::Frame;
use crate::game::screen::OnScreen;
use crate::game::stage::{Picture, Spray, depth};
use crate::rules::book::Hunt;

/// Pixels a second.
const PACE: f32 = 16.0;

#[derive(Component)]
#[require(OnScreen)]
pub struct Quarry {
    pub catch: Hunt,
    pub caught_at: f32,
    pub facing: f32,
    /// Until it is caught.
    pub seconds: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, stroll.in_set(InView).in_set(Frame::Paint))
        .add_observer(|_: On<Cut>, mut commands: Commands| commands.queue(crate::rules::despawn_all::<Quarry>));
}

fn stroll(mut commands: Commands, mut quarries: Query<(Entity, &mut Quarry)>, playhead: Res<Playhead>) {
    for (entity, mut quarry) in &mut quarries {
        quarry.seconds -= playhead.step;
        let x = quarry.caught_at - quarry.facing * PACE * quarry.seconds;
        if quarry.seconds <= 0.0 {
            commands.trigger(Spray::burst(Vec2::new(x, ground(x) - 9.0), [BONE[5], BONE[5], BONE[4]], 22.0));
            commands.entity(entity).despawn();
        } else {
            let paint = if matches!(quarry.catch, Hunt::Travellers(_)) { quarry::travellers } else { quarry::deer };
            commands.entity(entity).insert(Picture::new(paint(x, quarry.facing, quarry.seconds * 8.0), depth::FLOOR));
        }
    }
}
