//! The Bowels' hazard: ichor that spurts from the roof.

use super::shelter::Sheltered;
use crate::action::ai::creature::Sleeping;
use crate::action::clock::Clock;
use crate::action::combat::hazards::{FloorHazard, HazardTraits};
use crate::action::components::{GameplayRng, InSite, Player, Position, Velocity};
use crate::action::outcome::DamageSource;
use crate::action::site::Site;
use crate::content::Rulebook;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// Marks a Bowels, where ichor falls from the roof.
#[derive(Component, Serialize, Deserialize)]
pub struct Ichor;

/// Spawns up to three ichor hazards a round, near where an explorer in the Bowels is heading.
/// Sleepers and guardians have bedded down where none falls.
pub fn spawn_ichor_hazards(
    explorer: Single<(&Position, &Velocity, &InSite), (With<Player>, Without<Sheltered>)>,
    mut commands: Commands,
    bowels: Query<&Site, With<Ichor>>,
    beds: Query<(&Sleeping, &Position, &InSite)>,
    mut luck: ResMut<GameplayRng>,
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let ((position, stride, &inside), rules) = (*explorer, rulebook.play.organs.ichor);
    let Ok(site) = bowels.get(inside.0) else { return };
    for (least, most) in [(0.0, 7.0), (5.0, 10.0), (8.0, 14.0)] {
        let at =
            position.0 + stride.0.clamp_length_max(6.0) * rules.warning + luck.direction() * luck.between(least, most);
        let is_by_a_bed =
            beds.iter().any(|(bed, centre, place)| *place == inside && centre.distance(at) < bed.radius + rules.radius);
        if !is_by_a_bed && site.clearance(at) > 0.5 && site.room.contains(at) {
            commands.spawn((
                FloorHazard::new(DamageSource::ICHOR, rules, *clock)
                    .with_traits(HazardTraits { spares_natives: true, ..default() }),
                Position(at),
                inside,
            ));
        }
    }
}
