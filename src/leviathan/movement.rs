//! Bodies: where they are, and how they move, jostle and slide along walls.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::air::{Breath, Waterlogged};
use super::conditions::Prone;
use super::creatures::{Dormant, HeldBy};
use super::route::Route;
use super::sailor::Dodge;
use super::{Clock, FEET_PER_TILE, OfTheLeviathan, ROUND, Site, Step, TICK};
use crate::rules::Rulebook;
use crate::rules::book::OrganKind;

/// In tiles, from the middle of the site that it is [`Inside`].
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut, Serialize, Deserialize)]
#[require(OfTheLeviathan)]
pub struct Position(pub Vec2);

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[relationship(relationship_target = Holds)]
pub struct Inside(pub Entity);

#[derive(Component, Debug, Default, Serialize, Deserialize)]
#[relationship_target(relationship = Inside)]
pub struct Holds(Vec<Entity>);

#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
#[require(Stride, Shove, Facing, Route)]
pub struct Body {
    pub radius: f32,
    /// Bodies act in this order, so that the same seed gives the same run.
    pub number: u32,
}

impl Body {
    /// Flesh gives way, so that the largest creature goes wherever a sailor can.
    pub fn girth(&self) -> f32 {
        self.radius.min(0.9)
    }
}

/// Gives out the bodies' numbers.
#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Census(u32);

impl Census {
    pub fn body(&mut self, radius: f32) -> Body {
        self.0 += 1;
        Body { radius, number: self.0 }
    }
}

/// The velocity that a body makes for itself, in tiles a second.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Stride(pub Vec2);

/// Distance still to be covered from a blow, a lunge or the wind.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Shove(pub Vec2);

#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Facing(pub Vec2);

impl Default for Facing {
    fn default() -> Self {
        Self(Vec2::X)
    }
}

/// The organ that a creature was stocked in, which does it no harm.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub struct Native(#[entities] pub Entity);

/// Clear of whatever lies on the floor.
#[derive(Component, Serialize, Deserialize)]
pub struct Airborne;

/// Nothing moves it.
#[derive(Component, Serialize, Deserialize)]
pub struct Rooted;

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
    app.add_systems(FixedUpdate, (hamper, jostle, move_bodies).chain().in_set(Step::Move));
}

/// Slows each stride by what is underfoot, and by what has hold of it.
fn hamper(
    mut bodies: Query<
        (
            &mut Stride,
            &Position,
            &Inside,
            Option<&Native>,
            Option<&Dodge>,
            (Has<Breath>, Has<Waterlogged>, Has<Prone>, Has<HeldBy>),
        ),
        (Without<Dormant>, Without<Airborne>),
    >,
    sites: Query<&Site>,
    clock: Res<Clock>,
    rulebook: Res<Rulebook>,
) {
    let rules = &rulebook.play;
    for (mut stride, position, inside, native, dodge, (breathes, is_waterlogged, is_prone, is_held)) in &mut bodies {
        let Ok(site) = sites.get(inside.0) else { continue };
        let is_sticky = site.is(OrganKind::Lungs) || site.is(OrganKind::Bowels) && site.is_in_the_pool(position.0);
        if is_prone || is_held {
            stride.0 = Vec2::ZERO;
        } else if site.is(OrganKind::Veins) && breathes {
            // A dodge still twists out of a blow, but there is no room to leap.
            stride.0 = stride.0.clamp_length_max(tiles_per_second(rules.organs.crawl_feet_per_round));
        } else if dodge.is_none_or(|dodge| !dodge.is_underway(*clock)) {
            let is_stuck = is_sticky && native.is_none_or(|native| native.0 != inside.0);
            stride.0 *= if is_stuck { rules.organs.mucus_speed } else { 1.0 };
            stride.0 *= if is_waterlogged { rules.air.waterlogged_speed } else { 1.0 };
        }
    }
}

/// What is rooted has no part in it, so that an emigrant in her web never blocks the way.
fn jostle(
    mut bodies: Query<
        (&Body, &Position, &Inside, &mut Shove, Option<&Dodge>),
        (Without<Dormant>, Without<Airborne>, Without<Rooted>),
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
            let overlap = body.radius + other.radius - apart.length();
            if overlap > 0.0 {
                let push = apart.normalize_or(Vec2::X) * overlap * 0.3 / (body.radius + other.radius);
                // Sailors slip past each other, so that crew never block a vein.
                let firmness = if dodge.is_some() && other_dodge.is_some() { 0.06 } else { 1.0 };
                shove.0 += push * other.radius * firmness;
                other_shove.0 -= push * body.radius * firmness;
            }
        }
    }
}

pub(super) fn move_bodies(
    mut bodies: Query<(&Body, &Stride, &mut Shove, &Inside, &mut Position), (Without<Dormant>, Without<Rooted>)>,
    sites: Query<&Site>,
    rulebook: Res<Rulebook>,
) {
    let current = tiles_per_second(rulebook.play.organs.current_feet_per_round);
    for (body, stride, mut shove, inside, mut position) in &mut bodies {
        let Ok(site) = sites.get(inside.0) else { continue };
        let shoved = (shove.0 * SHOVE_PER_TICK).clamp_length_max(LONGEST_STEP);
        shove.0 -= shoved;
        let step = ((stride.0 + site.current(position.0) * current) * TICK + shoved).clamp_length_max(LONGEST_STEP);
        position.0 = site.settle(position.0 + step, body.girth());
    }
}
