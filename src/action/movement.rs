//! Moves bodies, pushes overlapping ones apart, and slides them along walls.

use bevy::prelude::*;

use super::clock::{Clock, ROUND, TICK};
use super::combat::statuses::Helpless;
use super::components::{
    Body, Dodge, Dormant, Flying, Immobile, InSite, Knockback, MovementModifiers, Position, Velocity,
};
use super::pathing::PathFollower;
use super::schedule::TickSet;
use super::site::{FEET_PER_TILE, Site};

/// Converts a tabletop MV (movement) score to tiles a second.
pub fn walking_speed(mv: u32) -> f32 {
    mv as f32 / 2.0
}

/// Converts a speed in feet a round to tiles a second.
pub fn tiles_per_second(feet_per_round: f32) -> f32 {
    feet_per_round / FEET_PER_TILE / ROUND
}

/// The fraction of the remaining knockback that is applied each tick.
const KNOCKBACK_SHARE_PER_TICK: f32 = 0.22;
/// The gap in tiles that creatures keep between them, so that each of a crowd can be seen.
pub const CROWD_SPACING: f32 = 0.8;

/// The most tiles that a body moves in one tick, so that nothing jumps through a column.
const MAX_STEP_TILES: f32 = 0.5;

pub fn plugin(app: &mut App) {
    app.register_required_components::<Body, PathFollower>()
        .add_systems(FixedUpdate, reset_movement_modifiers.in_set(TickSet::Think))
        .add_systems(
            FixedUpdate,
            (apply_movement_modifiers, separate_overlapping_bodies, move_bodies).chain().in_set(TickSet::Move),
        );
}

/// Resets every body's [`MovementModifiers`] at the start of a tick.
fn reset_movement_modifiers(mut bodies: Query<&mut MovementModifiers>) {
    bodies.iter_mut().for_each(|mut modifiers| *modifiers = default());
}

/// Scales or limits the velocity of each body that is on the ground, or has been brought down.
fn apply_movement_modifiers(
    mut bodies: Query<
        (&mut Velocity, &MovementModifiers, Option<&Dodge>),
        (With<InSite>, Without<Dormant>, Or<(Without<Flying>, Helpless)>),
    >,
    clock: Res<Clock>,
) {
    for (mut stride, modifiers, dodge) in &mut bodies {
        if let Some(limit) = modifiers.limit {
            stride.0 = if limit > 0.0 { stride.0.clamp_length_max(limit) } else { Vec2::ZERO };
        } else if dodge.is_none_or(|dodge| !dodge.is_underway(*clock)) {
            stride.0 *= modifiers.scale;
        }
    }
}

/// Pushes overlapping bodies apart. [`Immobile`] ones take no part, so that they never block the way.
fn separate_overlapping_bodies(
    mut bodies: Query<
        (&Body, &Position, &InSite, &mut Knockback, Option<&Dodge>),
        (Without<Dormant>, Without<Flying>, Without<Immobile>),
    >,
    clock: Res<Clock>,
) {
    let is_solid = |dodge: Option<&Dodge>| dodge.is_none_or(|dodge| !dodge.is_underway(*clock));
    let mut crowd: Vec<_> = bodies.iter_mut().filter(|body| is_solid(body.4)).collect();
    crowd.sort_by_key(|(body, ..)| body.number);
    for split in 1..crowd.len() {
        let (earlier, later) = crowd.split_at_mut(split);
        let (body, position, inside, shove, dodge) = &mut later[0];
        for (other, other_position, _, other_shove, other_dodge) in
            earlier.iter_mut().filter(|other| other.2 == *inside)
        {
            let apart = position.0 - other_position.0;
            let elbow_room = if dodge.is_none() && other_dodge.is_none() { CROWD_SPACING } else { 0.0 };
            let overlap = body.radius + other.radius + elbow_room - apart.length();
            if overlap > 0.0 {
                let push = apart.normalize_or(Vec2::X) * overlap * 0.3 / (body.radius + other.radius);
                // Sailors slip past each other, so that crew never block a narrow way.
                let firmness = if dodge.is_some() && other_dodge.is_some() { 0.06 } else { 1.0 };
                shove.0 += push * other.radius * firmness;
                other_shove.0 -= push * body.radius * firmness;
            }
        }
    }
}

/// Applies velocity, drift and knockback to each body's position, and pushes it out of walls.
pub fn move_bodies(
    mut bodies: Query<
        (&Body, &Velocity, &MovementModifiers, &mut Knockback, &InSite, &mut Position),
        (Without<Dormant>, Without<Immobile>),
    >,
    sites: Query<&Site>,
) {
    for (body, stride, modifiers, mut shove, inside, mut position) in &mut bodies {
        let Ok(site) = sites.get(inside.0) else { continue };
        let shoved = (shove.0 * KNOCKBACK_SHARE_PER_TICK).clamp_length_max(MAX_STEP_TILES);
        shove.0 -= shoved;
        let step = ((stride.0 + modifiers.drift) * TICK + shoved).clamp_length_max(MAX_STEP_TILES);
        position.0 = site.push_out_of_walls(position.0 + step, body.wall_collision_radius());
    }
}
