//! Sleeping creatures, which the player can creep past. Light and ill-timed movement wake them.

use bevy::prelude::*;

use super::creature::Sleeping;
use super::pursuit::WakeGroup;
use crate::action::clock::{Clock, TICK};
use crate::action::combat::harpoon::Harpoon;
use crate::action::combat::statuses::Unseen;
use crate::action::components::{InSite, Player, Position, Velocity};
use crate::action::items::torches::CarriedTorches;
use crate::action::schedule::TickSet;
use crate::action::site::Site;
use crate::action::stats::Stats;
use crate::content::{Rulebook, SleepRules, Stat};

/// Seconds until sleepers next listen, or 0 while they do.
pub fn seconds_to_listening(clock: Clock, rules: &SleepRules) -> f32 {
    (rules.every - rules.listens - clock.seconds_into_period(rules.every)).max(0.0)
}

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, disturb_sleepers.in_set(TickSet::Endure));
}

/// Raises the disturbance of sleepers that the player is near, lowers that of the rest, and wakes those at 1.
fn disturb_sleepers(
    player: Single<(&Position, &Velocity, &Harpoon, &Stats, &InSite), (With<Player>, Without<Unseen>)>,
    mut commands: Commands,
    mut groups: Query<(Entity, &mut Sleeping, &Position, &InSite)>,
    (torches, sites): (CarriedTorches, Query<&Site>),
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let ((at, velocity, harpoon, stats, inside), rules) = (*player, &rulebook.play.sleep);
    let Ok(site) = sites.get(inside.0) else { return };
    let is_lit = stats.has(Stat::Conspicuous) || torches.iter().any(|torch| torch.is_lit);
    let has_struck = matches!(harpoon, Harpoon::Held(Some((last, _))) if clock.since(*last) < 0.3);
    let is_heard = (velocity.0 != Vec2::ZERO || has_struck) && seconds_to_listening(*clock, rules) == 0.0;
    let loudness =
        stats.get(Stat::Noise) * if is_lit { rules.torch } else { 1.0 } * if is_heard { rules.noise } else { 1.0 };
    for (group, mut sleeping, centre, place) in &mut groups {
        let is_near = place == inside && centre.distance(at.0) < sleeping.radius && site.is_in_sight(centre.0, at.0);
        if is_near && !sleeping.is_distracted {
            let rate = if sleeping.is_watchful { 1.0 / rules.watchful_patience } else { loudness / rules.patience };
            sleeping.disturbance += rate * TICK;
            if sleeping.disturbance >= 1.0 {
                commands.trigger(WakeGroup(group));
            }
        } else if sleeping.disturbance > 0.0 {
            sleeping.disturbance = (sleeping.disturbance - TICK / rules.settles).max(0.0);
        }
    }
}
