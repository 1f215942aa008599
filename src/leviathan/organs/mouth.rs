//! The Mouth's tongue lurches at those who are near it.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::action::clock::Clock;
use crate::action::combat::hazards::{Hazard, HazardTraits};
use crate::action::components::{Airborne, Body, Dormant, Holds, Inside, Luck, Native, Position, Stride};
use crate::action::level::Site;
use crate::action::outcome::Cause;
use crate::content::Rulebook;

/// How many tiles from its edge the tongue can strike.
const NEAR: f32 = 1.5;

/// Marks the Mouth while its tongue can strike.
#[derive(Component, Serialize, Deserialize)]
pub struct Tongue;

/// Once a round, may spawn a knock-down hazard on a body near the tongue.
pub fn lurch(
    mouth: Single<(Entity, &Site, &Holds), With<Tongue>>,
    mut commands: Commands,
    bodies: Query<(&Body, &Position, &Stride), (Without<Dormant>, Without<Native>, Without<Airborne>)>,
    mut luck: ResMut<Luck>,
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let ((mouth, site, holds), rules) = (*mouth, &rulebook.play.organs);
    let near = bodies.iter_many(holds.iter()).filter(|(_, at, _)| site.shore_distance(at.0) < NEAR);
    if let Some((_, at, stride)) = near.min_by_key(|(body, ..)| body.number)
        && luck.chance(rules.tongue_moves)
    {
        commands.spawn((
            Hazard::new(Cause::TONGUE, rules.tongue, *clock).with(HazardTraits {
                spares_natives: true,
                knocks_down: true,
                ..default()
            }),
            Position(at.0 + stride.0 * 0.5),
            Inside(mouth),
        ));
    }
}
