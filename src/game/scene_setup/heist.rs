//! Puts the player before a guardian or in the flood.

use bevy::prelude::*;

use super::{player_entity_mut, spot_in_sight_of, teleport_player_to};
use crate::action::ai::creature::MemberOf;
use crate::action::ai::pursuit::WakeGroup;
use crate::action::air_supply::AirPocket;
use crate::action::breath::Breath;
use crate::action::clock::Clock;
use crate::action::components::{Body, InSite, Party, Position};
use crate::action::items::inventory::CarriedBy;
use crate::action::items::loot::Loot;
use crate::action::site::Site;
use crate::content::{GuardianId, OrganKind, SiteKind};
use crate::leviathan::alarm::flood::Flood;
use crate::leviathan::alarm::level::{Alarm, AlarmAnswered};
use crate::leviathan::favourite::Companion;
use crate::leviathan::guardians::guardian::Guardian;

/// Moves the player to about `tiles` from a point in a site.
pub fn stand_near(world: &mut World, (there, inside): (Position, InSite), tiles: f32) {
    let at = spot_in_sight_of(world.get(inside.0).expect("it is in a site"), there.0, tiles);
    player_entity_mut(world).insert((Position(at), inside));
}

/// Moves the player near the shade or the first other guardian, wakes it if `is_fighting`, and returns the seconds to let that play.
pub fn near_guardian(world: &mut World, is_the_shade: bool, is_fighting: bool) -> f32 {
    let mut guardians = world.query::<(&Body, &MemberOf, &Guardian)>();
    let wanted = guardians.iter(world).filter(|(.., it)| (it.id == GuardianId::SHADE) == is_the_shade);
    let Some((_, &MemberOf(group), _)) = wanted.min_by_key(|(body, ..)| body.number) else { return 0.8 };
    let (&at, &inside) = world.entity(group).components::<(&Position, &InSite)>();
    stand_near(world, (at, inside), if is_fighting { 4.0 } else { 10.5 });
    let beside = Position(player_entity_mut(world).get::<Position>().map_or(at.0, |player| player.0 - Vec2::X));
    for favourite in Vec::from_iter(world.query_filtered::<Entity, With<Companion>>().iter(world)) {
        world.entity_mut(favourite).insert((beside, inside));
    }
    if is_fighting {
        world.trigger(WakeGroup(group));
    }
    0.8
}

/// Hands the player so many relics, as though the beast had already answered them.
pub fn take_relics(world: &mut World, count: u32, theft: (usize, Vec2)) {
    let player = player_entity_mut(world).id();
    let relics: Vec<Entity> =
        world.query::<(Entity, &Loot)>().iter(world).filter(|(_, loot)| loot.is_sought).map(|it| it.0).collect();
    for relic in relics.into_iter().take(count as usize) {
        world.entity_mut(relic).remove::<(Position, InSite)>().insert(CarriedBy(player));
    }
    world.insert_resource(Alarm { level: count, answered: count, theft, has_flooded: true, ..default() });
    world.resource_mut::<Party>().air_skins = 1;
}

/// Floods the Bile Path, with the player short of breath in the Stomach. Returns the seconds to let that play.
pub fn in_flood(world: &mut World, relics: u32) -> f32 {
    let (stomach, site, _) = teleport_player_to(world, SiteKind::Organ(OrganKind::Stomach));
    let mut pockets = world.query_filtered::<(&Position, &InSite), With<AirPocket>>();
    let pockets = pockets.iter(world).filter(|(_, inside)| inside.0 == stomach).map(|(at, _)| at.0);
    let pocket = pockets.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
    let at = spot_in_sight_of(&site, pocket, 5.5);
    player_entity_mut(world).insert(Position(at));
    player_entity_mut(world).entry::<Breath>().and_modify(|mut breath| breath.left = 5.min(breath.con));
    take_relics(world, relics, (site.id, spot_in_sight_of(&site, at, 10.0)));

    world.trigger(AlarmAnswered(relics));
    let (start, now) = (Clock::default(), Clock::default().after(60.5));
    world.insert_resource(now);
    let organs: Vec<(Entity, f32)> = world
        .query::<(Entity, &Site)>()
        .iter(world)
        .filter(|(_, it)| it.cabins.is_empty())
        .map(|(organ, it)| (organ, it.on_chart.x))
        .collect();
    for (organ, x) in organs {
        let rises_at = start.after(((x - site.on_chart.x) * 150.0).max(0.0));
        world.entity_mut(organ).insert(Flood { rises_at, full_at: rises_at.after(14.0), drains_at: None });
    }
    0.6
}
