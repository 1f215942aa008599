//! Sets up the screenshot scenes of a feature and of the swim up.

use bevy::prelude::*;

use crate::action::clock::Clock;
use crate::action::components::{InSite, Position};
use crate::content::{OrganKind, Rulebook, SiteKind};
use crate::game::scene_setup::heist::{stand_near, take_relics};
use crate::game::scene_setup::{player_entity_mut, teleport_player_to};
use crate::leviathan::alarm::level::Alarm;
use crate::leviathan::ascent::Ascent;
use crate::leviathan::features::cache::Cache;
use crate::leviathan::swim::Swimming;

/// Moves the player near the feature of the first Bowels, or stays put if there is none.
pub(super) fn near_feature(world: &mut World) {
    let (bowels, ..) = teleport_player_to(world, SiteKind::Organ(OrganKind::Bowels));
    let mut caches = world.query_filtered::<(&Position, &InSite), With<Cache>>();
    if let Some(place) = caches.iter(world).find(|(_, inside)| inside.0 == bowels).map(|(at, inside)| (*at, *inside)) {
        stand_near(world, place, 8.0);
    }
}

/// Puts the player on the swim up with all three relics, and returns the seconds until a bite is half marked.
pub(super) fn on_ascent(world: &mut World) -> f32 {
    take_relics(world, Alarm::CONVULSIONS, default());

    player_entity_mut(world).remove::<InSite>().insert(Swimming { depth: 70.0, ..Swimming::from_depth(150.0) });
    let bubbles = vec![Vec2::new(-14.0, 8.0), Vec2::new(15.0, 48.0)];
    let due = Clock::default().after(world.resource::<Rulebook>().alarm.ascent.warning);
    world.insert_resource(Ascent { bubbles, bite: Some((0.0, due)) });
    0.8
}
