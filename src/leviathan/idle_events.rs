//! Breaks long lulls in a dive: flotsam washes in, once for each organ, or the beast shudders and debris falls.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::messages::OrganMessage;
use super::organs::shelter::Sheltered;
use super::run_stats::RunStats;
use crate::action::clock::{Clock, EveryRound, RoundSet};
use crate::action::combat::hazards::FloorHazard;
use crate::action::components::{GameplayRng, InSite, Player, Position, Velocity};
use crate::action::items::loot::{Loot, LootKind};
use crate::action::outcome::DamageSource;
use crate::action::site::Site;
use crate::content::{OrganKind, Rulebook};

/// Enables flotsam and falling debris in a site during lulls. Holds whether its flotsam has already come.
#[derive(Component, Default, Serialize, Deserialize)]
pub struct IdleEvents(bool);

pub fn plugin(app: &mut App) {
    app.add_systems(EveryRound, spawn_idle_event.in_set(RoundSet::Last));
}

/// After a lull, spawns flotsam or falling debris ahead of the explorer.
fn spawn_idle_event(
    explorer: Single<(&Position, &Velocity, &InSite), (With<Player>, Without<Sheltered>)>,
    mut commands: Commands,
    mut sites: Query<(&Site, &mut IdleEvents)>,
    (mut luck, mut news): (ResMut<GameplayRng>, MessageWriter<OrganMessage>),
    (record, clock, rulebook): (Res<RunStats>, Res<Clock>, Res<Rulebook>),
) {
    let (position, stride, &inside) = *explorer;
    let rules = rulebook.play.stirring;
    let Ok((site, mut restless)) = sites.get_mut(inside.0) else { return };
    // A vein has no room to step aside in.
    if clock.since(record.last_incident) < rules.after || site.is_organ(OrganKind::Veins) {
        return;
    }
    let heading = stride.0.normalize_or(Vec2::Y);
    let ahead = |heading: Vec2, tiles: f32| {
        site.push_out_of_walls(position.0 + heading * site.raycast(position.0, heading, tiles), 1.2)
    };
    if !restless.0 && site.shore_distance(ahead(heading, 8.0)) > 1.0 && luck.d(2) == 1 {
        restless.0 = true;
        commands.spawn((
            Loot::roll_scraps(LootKind::Flotsam, &rulebook, &mut luck),
            Position(ahead(heading, 8.0)),
            inside,
        ));
        news.write(OrganMessage::Flotsam);
        return;
    }
    let aimed = ahead(heading, stride.0.length() * rules.debris.warning);
    for at in [aimed, ahead(luck.direction(), 5.0), ahead(luck.direction(), 8.0)] {
        commands.spawn((FloorHazard::new(DamageSource::DEBRIS, rules.debris, *clock), Position(at), inside));
    }
    news.write(OrganMessage::Shudder);
}
