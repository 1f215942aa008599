//! The Throat's wind.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::action::clock::{Clock, TICK};
use crate::action::components::{Dormant, Knockback, Position, SiteContents};
use crate::action::site::Site;
use crate::content::{Rulebook, WindRules};
use crate::leviathan::prose::TauntTopic;

/// Marks the Throat. Holds the taunt topics used so far, and when the beast last spoke.
#[derive(Component, Default, Serialize, Deserialize)]
pub struct Throat(pub Vec<TauntTopic>, pub Option<Clock>);

/// Marks the Throat while gusts of breath blow through it.
#[derive(Component, Serialize, Deserialize)]
#[require(Throat)]
pub struct Wind;

/// Seconds until the next gust, or 0 while it blows; and which way it blows, since the beast breathes in and out.
pub fn next_gust(clock: Clock, wind: WindRules) -> (f32, Vec2) {
    let calm = clock.seconds_until_active(wind.rounds, wind.every);
    (calm, if (clock.rounds() / wind.every).is_multiple_of(2) { Vec2::X } else { Vec2::NEG_X })
}

/// Pushes the bodies in the Throat's main room while a gust blows.
pub fn apply_wind(
    throat: Single<(&Site, &SiteContents), With<Wind>>,
    mut bodies: Query<(&Position, &mut Knockback), Without<Dormant>>,
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let ((site, holds), wind) = (*throat, rulebook.play.organs.wind);
    let (calm, way) = next_gust(*clock, wind);
    let mut exposed = bodies.iter_many_mut(holds.iter().filter(|_| calm == 0.0));
    while let Some((at, mut shove)) = exposed.fetch_next() {
        shove.0 += way * wind.speed * TICK * f32::from(site.room.contains(at.0));
    }
}
