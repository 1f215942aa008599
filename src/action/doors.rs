//! Moves bodies through doors, from one site to the next.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::clock::Clock;
use super::components::{Body, Dormant, InSite, Knockback, Player, Position, Velocity};
use super::movement::move_bodies;
use super::pathing::PathFollower;
use super::schedule::TickSet;
use super::site::{Door, Site};

/// How near to a door's middle a body must be to go through, in tiles.
pub const DOOR_REACH: f32 = 1.9;
/// Seconds after pushing at a door before the same body can use a door again.
const DOOR_COOLDOWN_SECONDS: f32 = 0.4;

/// On a site: the passage by which the player last left it. Following these leads to the player.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub struct PlayerTrail(usize);

/// When a body last pushed at a door, for the cooldown.
#[derive(Component, Serialize, Deserialize)]
pub struct LastDoorUse(Clock);

/// The door to take from a site, to follow the player to the site with id `to`.
pub fn door_toward_player<'a>(site: &'a Site, trail: Option<&PlayerTrail>, to: usize) -> Option<&'a Door> {
    let open = || site.doors.iter().filter(|door| door.is_passable);
    let trodden = open().find(|door| trail.is_some_and(|trail| trail.0 == door.passage));
    trodden.filter(|door| door.to == to).or_else(|| open().find(|door| door.to == to)).or(trodden)
}

/// Reports that a door would not open, for display.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum DoorMessage {
    /// A one-way door has been pushed from its far side.
    Blocked,
}

pub fn plugin(app: &mut App) {
    app.add_message::<DoorMessage>()
        .add_systems(FixedUpdate, go_through_doors.after(move_bodies).in_set(TickSet::Move));
}

/// Moves each body that pushes at a passable door into the next site. All but the player must be heading for it.
pub fn go_through_doors(
    mut bodies: Query<
        (Entity, &Body, &InSite, &Position, &Velocity, &mut PathFollower, Option<&LastDoorUse>, Has<Player>),
        Without<Dormant>,
    >,
    mut commands: Commands,
    sites: Query<(Entity, &Site)>,
    mut news: MessageWriter<DoorMessage>,
    clock: Res<Clock>,
) {
    // In order, since arriving can roll dice.
    for (body, _, inside, position, stride, mut route, came_through, is_explorer) in
        bodies.iter_mut().sort_by_key::<&Body, _>(|body| body.number)
    {
        let Ok((_, site)) = sites.get(inside.0) else { continue };
        if !is_explorer && route.passage.is_none()
            || came_through.is_some_and(|last| clock.since(last.0) < DOOR_COOLDOWN_SECONDS)
        {
            continue;
        }
        let pushing = stride.0.normalize_or_zero() + 2.0 * site.current_at(position.0);
        let is_pushed = |door: &&Door| {
            (is_explorer || route.passage == Some(door.passage))
                && door.at.distance(position.0) < DOOR_REACH
                && pushing.dot(door.inward) < -0.3
        };
        let Some(door) = site.doors.iter().find(is_pushed) else { continue };
        commands.entity(body).insert(LastDoorUse(*clock));
        if !door.is_passable {
            news.write(DoorMessage::Blocked);
            continue;
        }
        let (next, beyond) = sites.iter().find(|(_, site)| site.id == door.to).expect("a passage has two ends");
        let far_side = beyond.doors.iter().find(|far| far.passage == door.passage).expect("a passage has two doors");
        route.reset();
        commands.entity(inside.0).insert_if(PlayerTrail(door.passage), || is_explorer);
        commands.entity(body).insert((
            Position(far_side.arrival_point()),
            InSite(next),
            Knockback(far_side.inward * 0.6),
        ));
    }
}
