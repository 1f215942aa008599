//! The Mouth's tongue lurches at those who are near it.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::action::clock::Clock;
use crate::action::combat::hazards::{FloorHazard, HazardTraits};
use crate::action::components::{
    Body, Dormant, Flying, GameplayRng, HomeSite, InSite, Position, SiteContents, Velocity,
};
use crate::action::outcome::DamageSource;
use crate::action::site::Site;
use crate::content::Rulebook;

/// How many tiles from its edge the tongue can strike.
const TONGUE_REACH: f32 = 1.5;

/// Marks the Mouth while its tongue can strike.
#[derive(Component, Serialize, Deserialize)]
pub struct Tongue;

/// Once a round, may spawn a knock-down hazard on a body near the tongue.
pub fn roll_tongue_strike(
    mouth: Single<(Entity, &Site, &SiteContents), With<Tongue>>,
    mut commands: Commands,
    bodies: Query<(&Body, &Position, &Velocity), (Without<Dormant>, Without<HomeSite>, Without<Flying>)>,
    mut luck: ResMut<GameplayRng>,
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let ((mouth, site, holds), rules) = (*mouth, &rulebook.play.organs);
    let near = bodies.iter_many(holds.iter()).filter(|(_, at, _)| site.shore_distance(at.0) < TONGUE_REACH);
    if let Some((_, at, stride)) = near.min_by_key(|(body, ..)| body.number)
        && luck.chance(rules.tongue_moves)
    {
        commands.spawn((
            FloorHazard::new(DamageSource::TONGUE, rules.tongue, *clock).with_traits(HazardTraits {
                spares_natives: true,
                knocks_down: true,
                ..default()
            }),
            Position(at.0 + stride.0 * 0.5),
            InSite(mouth),
        ));
    }
}
