//! Breaks long lulls in a dive: flotsam washes in, once for each organ, or the beast shudders and debris falls.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::messages::OrganMessage;
use super::organs::shelter::Sheltered;
use super::record::Record;
use crate::action::clock::{Clock, Round, Upkeep};
use crate::action::combat::hazards::Hazard;
use crate::action::components::{Explorer, Inside, Luck, Position, Stride};
use crate::action::items::loot::{Loot, LootKind};
use crate::action::level::Site;
use crate::action::outcome::Cause;
use crate::content::{OrganKind, Rulebook};

/// Enables flotsam and falling debris in a site during lulls. Holds whether its flotsam has already come.
#[derive(Component, Default, Serialize, Deserialize)]
pub struct Restless(bool);

pub fn plugin(app: &mut App) {
    app.add_systems(Round, stir.in_set(Upkeep::Last));
}

/// After a lull, spawns flotsam or falling debris ahead of the explorer.
fn stir(
    explorer: Single<(&Position, &Stride, &Inside), (With<Explorer>, Without<Sheltered>)>,
    mut commands: Commands,
    mut sites: Query<(&Site, &mut Restless)>,
    (mut luck, mut news): (ResMut<Luck>, MessageWriter<OrganMessage>),
    (record, clock, rulebook): (Res<Record>, Res<Clock>, Res<Rulebook>),
) {
    let (position, stride, &inside) = *explorer;
    let rules = rulebook.play.stirring;
    let Ok((site, mut restless)) = sites.get_mut(inside.0) else { return };
    // A vein has no room to step aside in.
    if clock.since(record.last_incident) < rules.after || site.is(OrganKind::Veins) {
        return;
    }
    let heading = stride.0.normalize_or(Vec2::Y);
    let ahead =
        |heading: Vec2, tiles: f32| site.settle(position.0 + heading * site.sight(position.0, heading, tiles), 1.2);
    if !restless.0 && site.shore_distance(ahead(heading, 8.0)) > 1.0 && luck.d(2) == 1 {
        restless.0 = true;
        commands.spawn((Loot::scraps(LootKind::Flotsam, &rulebook, &mut luck), Position(ahead(heading, 8.0)), inside));
        news.write(OrganMessage::Flotsam);
        return;
    }
    let aimed = ahead(heading, stride.0.length() * rules.debris.warning);
    for at in [aimed, ahead(luck.direction(), 5.0), ahead(luck.direction(), 8.0)] {
        commands.spawn((Hazard::new(Cause::DEBRIS, rules.debris, *clock), Position(at), inside));
    }
    news.write(OrganMessage::Shudder);
}
