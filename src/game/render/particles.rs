//! Particles that fly and fade: blood, sparks, dust, leaves and bubbles.

use bevy::prelude::*;
use bevy::sprite::Anchor;

use super::{art_to_translation, depth};
use crate::art::palette::Rgb;
use crate::game::FrameSet;
use crate::game::screen::ScreenScoped;
use crate::game::settings::Settings;
use crate::rules::Dice;

/// An event that spawns a group of particles.
#[derive(Event, Clone, Copy)]
pub struct SpawnParticles {
    /// The area, in art pixels, in which they start.
    pub from: Rect,
    pub colours: [Rgb; 3],
    /// How many to spawn. A fraction is the chance of one more.
    pub count: f32,
    /// The velocity that they all share, in pixels a second.
    pub drift: Vec2,
    /// The most speed added to each in a random direction, in pixels a second.
    pub scatter: f32,
    /// Downward acceleration, in pixels a second squared.
    pub gravity: f32,
    /// Their typical lifetime.
    pub seconds: f32,
}

impl SpawnParticles {
    /// A quick burst of particles that scatter from a point and fall.
    pub fn burst(at: Vec2, colours: [Rgb; 3], count: f32) -> Self {
        let from = Rect::from_center_size(at, Vec2::splat(4.0));
        Self { from, colours, count, drift: Vec2::NEG_Y * 25.0, scatter: 70.0, gravity: 220.0, seconds: 0.5 }
    }

    /// Slow particles that drift in the air, with no gravity.
    pub fn floating(from: Rect, colours: [Rgb; 3], count: f32, drift: Vec2) -> Self {
        Self { from, colours, count, drift, scatter: 5.0, gravity: 0.0, seconds: 2.2 }
    }
}

/// One particle: its position and motion in art pixels, and the seconds that it has left.
#[derive(Component)]
#[require(ScreenScoped, Anchor::TOP_LEFT)]
struct Particle {
    at: Vec2,
    velocity: Vec2,
    gravity: f32,
    seconds: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(spawn_particles).add_systems(Update, update_particles.in_set(FrameSet::Present));
}

/// Spawns the particles of a [`SpawnParticles`], or a quarter of them at low detail.
fn spawn_particles(
    spray: On<SpawnParticles>,
    mut commands: Commands,
    settings: Res<Settings>,
    mut dice: Local<Option<Dice>>,
) {
    let dice = dice.get_or_insert_with(|| Dice::new(0));
    for _ in 0..(spray.count * if settings.is_low { 0.25 } else { 1.0 } + dice.between(0.0, 1.0)) as u32 {
        let at = spray.from.min + spray.from.size() * Vec2::new(dice.between(0.0, 1.0), dice.between(0.0, 1.0));
        let velocity = spray.drift + dice.direction() * dice.between(0.2, 1.0) * spray.scatter;
        let size = Vec2::new(dice.d(2) as f32, if spray.gravity > 0.0 { dice.d(2) as f32 } else { 1.0 });
        commands.spawn((
            Particle { at, velocity, gravity: spray.gravity, seconds: spray.seconds * dice.between(0.5, 1.2) },
            Sprite::from_color(LinearRgba::from_vec3(*dice.pick(&spray.colours)), size),
            Transform::from_translation(art_to_translation(at.round(), depth::AIR)),
        ));
    }
}

/// Moves and fades each particle, and despawns it when its time is up.
fn update_particles(
    mut commands: Commands,
    mut motes: Query<(Entity, &mut Particle, &mut Transform, &mut Sprite)>,
    time: Res<Time>,
) {
    let step = time.delta_secs();
    for (entity, mut mote, mut transform, mut sprite) in &mut motes {
        let Particle { at, velocity, gravity, seconds } = &mut *mote;
        velocity.y += *gravity * step;
        *at += *velocity * step;
        *seconds -= step;
        transform.translation = art_to_translation(at.round(), depth::AIR);
        sprite.color.set_alpha((*seconds * 5.0).clamp(0.0, 1.0));
        if *seconds <= 0.0 {
            commands.entity(entity).despawn();
        }
    }
}
