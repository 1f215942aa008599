//! Bodies: where they are, and how they move, jostle and slide along walls.

use bevy::prelude::*;

use super::{FEET_PER_TILE, OfTheLeviathan, ROUND, Site, Step, TICK};
use crate::rules::Rulebook;

/// In tiles, from the middle of the organ that it is [`Inside`].
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[require(OfTheLeviathan)]
pub struct Position(pub Vec2);

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[relationship(relationship_target = Holds)]
pub struct Inside(pub Entity);

#[derive(Component, Debug, Default)]
#[relationship_target(relationship = Inside)]
pub struct Holds(Vec<Entity>);

#[derive(Component, Clone, Copy, Debug)]
#[require(Stride, Shove, Facing)]
pub struct Body {
    pub radius: f32,
    /// Bodies act in this order, so that the same seed gives the same run.
    pub number: u32,
}

/// The velocity that a body makes for itself, in tiles a second.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Stride(pub Vec2);

/// Distance still to be covered from a blow or a lunge.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Shove(pub Vec2);

#[derive(Component, Clone, Copy, Debug)]
pub struct Facing(pub Vec2);

impl Default for Facing {
    fn default() -> Self {
        Self(Vec2::X)
    }
}

pub(super) fn walking_speed(mv: u32) -> f32 {
    mv as f32 / 2.0
}

pub(super) fn tiles_per_second(feet_per_round: f32) -> f32 {
    feet_per_round / FEET_PER_TILE / ROUND
}

/// The part of a shove that is spent each tick.
const SHOVE_PER_TICK: f32 = 0.22;
/// No step is longer, so that nothing jumps through a column.
const LONGEST_STEP: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, (jostle, move_bodies).chain().in_set(Step::Move));
}

fn jostle(mut bodies: Query<(&Body, &Position, &Inside, &mut Shove)>) {
    let mut crowd: Vec<_> = bodies.iter_mut().collect();
    crowd.sort_by_key(|(body, ..)| body.number);
    for split in 1..crowd.len() {
        let (earlier, later) = crowd.split_at_mut(split);
        let (body, position, inside, shove) = &mut later[0];
        for (other, other_position, _, other_shove) in earlier.iter_mut().filter(|other| other.2 == *inside) {
            let apart = position.0 - other_position.0;
            let overlap = body.radius + other.radius - apart.length();
            if overlap > 0.0 {
                let push = apart.normalize_or(Vec2::X) * overlap * 0.3 / (body.radius + other.radius);
                shove.0 += push * other.radius;
                other_shove.0 -= push * body.radius;
            }
        }
    }
}

pub(super) fn move_bodies(
    mut bodies: Query<(&Body, &Stride, &mut Shove, &Inside, &mut Position)>,
    sites: Query<&Site>,
    rulebook: Res<Rulebook>,
) {
    let current = tiles_per_second(rulebook.play.organs.current_feet_per_round);
    for (body, stride, mut shove, inside, mut position) in &mut bodies {
        let Ok(site) = sites.get(inside.0) else { continue };
        let shoved = (shove.0 * SHOVE_PER_TICK).clamp_length_max(LONGEST_STEP);
        shove.0 -= shoved;
        let step = ((stride.0 + site.current(position.0) * current) * TICK + shoved).clamp_length_max(LONGEST_STEP);
        position.0 = site.settle(position.0 + step, body.radius);
    }
}
