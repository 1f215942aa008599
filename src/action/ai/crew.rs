//! The crew's AI: once found, they follow, fight and carry. One takes over as the player if the player dies.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::creature::{Creature, Fleeing, Peaceful, WindUp};
use crate::action::clock::Clock;
use crate::action::combat::harpoon::Harpoon;
use crate::action::combat::hazards::FloorHazard;
use crate::action::components::{Ally, Body, Dormant, Facing, InSite, Party, Player, Position, SiteContents, Velocity};
use crate::action::doors::{PlayerTrail, door_toward_player};
use crate::action::health::{Died, Health};
use crate::action::input::{ActorAction, ActorInput};
use crate::action::items::inventory::{CarriedBy, Inventory};
use crate::action::items::looting::Looting;
use crate::action::items::torches::Doused;
use crate::action::movement::walking_speed;
use crate::action::outcome::DiveOutcome;
use crate::action::pathing::PathFollower;
use crate::action::sailor::Sailor;
use crate::action::schedule::TickSet;
use crate::action::site::Site;
use crate::content::{AttackStyle, Rulebook};

/// Marks a sailor or creature that follows the player. A sailor who has not been found is [`Dormant`] instead.
#[derive(Component, Serialize, Deserialize)]
pub struct Follower;

/// Marks the body that a dead sailor leaves on the floor.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub struct SailorCorpse;

/// Reports that one of the crew has been found, has died, or has become the player.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum CrewMessage {
    CrewFound { name: String },
    CrewLost { name: String },
    WentOnAs { name: String },
}

pub fn plugin(app: &mut App) {
    app.add_message::<CrewMessage>()
        .add_systems(FixedUpdate, (recruit_nearby_crew, follow_player, fight_as_crew).chain().in_set(TickSet::Think))
        .add_observer(on_sailor_death);
}

/// Turns lost sailors near the player into followers, and counts the crew at hand to share the load.
fn recruit_nearby_crew(
    explorer: Single<(&Position, Option<&InSite>), With<Player>>,
    mut party: ResMut<Party>,
    mut commands: Commands,
    crew: Query<(Entity, &Sailor, &Position, Option<&InSite>, Has<Dormant>), Without<Player>>,
    (mut news, rulebook): (MessageWriter<CrewMessage>, Res<Rulebook>),
) {
    let (position, inside) = explorer.into_inner();
    party.helpers = 0;
    for (entity, sailor, at, _, is_lost) in crew.iter().filter(|(.., place, _)| *place == inside) {
        party.helpers += u32::from(!is_lost);
        if is_lost && at.distance(position.0) < rulebook.play.crew.hail {
            commands.entity(entity).remove::<Dormant>().insert(Follower);
            news.write(CrewMessage::CrewFound { name: sailor.name.clone() });
        }
    }
}

/// Steers each follower after the player, through doors if need be.
fn follow_player(
    explorer: Single<(&Position, &InSite), With<Player>>,
    mut followers: Query<
        (&Body, &Position, &InSite, &mut PathFollower, &mut Velocity, &mut Facing, AnyOf<(&mut ActorInput, &Creature)>),
        With<Follower>,
    >,
    sites: Query<(&Site, Option<&PlayerTrail>)>,
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let (&Position(leader), ahead) = *explorer;
    for (body, &Position(at), inside, mut route, mut stride, mut facing, (intent, creature)) in &mut followers {
        let Ok([(site, trail), (sought, _)]) = sites.get_many([inside.0, ahead.0]) else { continue };
        let walk = if inside == ahead {
            // Each keeps a distance of their own, so that they string out.
            let lag = at.distance(leader) - 2.4 - 0.7 * (body.number % 3) as f32;
            route.steer_toward(site, at, leader, *clock)
                * if site.can_see(at, leader) { lag.clamp(0.0, 1.0) } else { 1.0 }
        } else {
            door_toward_player(site, trail, sought.id)
                .map_or(Vec2::ZERO, |door| route.steer_through_door(site, at, door, *clock))
        };
        if let Some(mut intent) = intent {
            (intent.walk, intent.aim) = (walk, None);
        } else if let Some(creature) = creature {
            stride.0 = walk * walking_speed(rulebook.bestiary[&creature.species].mv);
            facing.0 = walk.normalize_or(facing.0);
        }
    }
}

/// Makes the crew attack near foes, bandage themselves and step out of marked zones. They never dodge.
pub fn fight_as_crew(
    explorer: Single<(&Position, &InSite), With<Player>>,
    mut crew: Query<(&Position, &InSite, &Health, &Harpoon, &mut ActorInput), With<Follower>>,
    foes: Query<
        (&Creature, &Position, Option<&WindUp>),
        (Without<Dormant>, Without<Peaceful>, Without<Ally>, Without<Fleeing>),
    >,
    (hazards, sites): (Query<(&FloorHazard, &Position)>, Query<(&Site, &SiteContents)>),
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let (leader, ahead) = *explorer;
    for (&Position(at), inside, health, harpoon, mut intent) in &mut crew {
        let Ok((site, holds)) = sites.get(inside.0) else { continue };
        if health.now * 2 <= health.max {
            intent.press(ActorAction::Bandage);
        }
        let in_sight = foes
            .iter_many(holds.iter())
            .filter(|(foe, place, _)| foe.fighting.style != AttackStyle::None && site.can_see(at, place.0));
        let gaps = in_sight.map(|(foe, place, _)| (place.distance(at) - foe.fighting.radius, place.0));
        if let Some((gap, foe)) =
            gaps.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|(gap, _)| *gap < rulebook.play.crew.leash)
        {
            let (reach, toward) = (rulebook.play.harpoon.thrust.reach, (foe - at).normalize_or_zero());
            intent.aim = Dir2::new(toward).ok();
            let is_rested = !matches!(harpoon, Harpoon::Held(Some((last, _))) if clock.since(*last) < rulebook.play.crew.strikes_every);
            if gap < reach && is_rested {
                intent.press(ActorAction::Thrust);
            }
            if inside == ahead && leader.distance(foe) < rulebook.play.crew.leash && !site.is_in_pool(at + toward * 1.5)
            {
                intent.walk = toward * (gap - reach + 0.6).clamp(0.0, 1.0);
            }
        }
        let blows = foes.iter_many(holds.iter()).filter_map(|(.., wind_up)| wind_up);
        let blows = blows.flat_map(|wind_up| wind_up.zones.iter().map(|zone| (*zone, wind_up.began)));
        let spots = hazards.iter_many(holds.iter()).map(|(hazard, centre)| (hazard.zone(centre.0), hazard.began));
        if let Some((zone, _)) = blows
            .chain(spots)
            .find(|(zone, began)| clock.since(*began) > rulebook.play.crew.slowness && zone.overlaps_circle(at, 1.0))
        {
            let slope = |step: Vec2| zone.distance(at + step * 0.2 + 0.05) - zone.distance(at - step * 0.2 + 0.05);
            intent.walk = Vec2::new(slope(Vec2::X), slope(Vec2::Y)).normalize_or(Vec2::Y);
        }
    }
}

/// Replaces a dead sailor with a corpse. If it was the player, control and items pass to the healthiest of the crew
/// at hand; with none, the dive ends.
fn on_sailor_death(
    slain: On<Died>,
    mut commands: Commands,
    sailors: Query<(&Sailor, &Position, Option<&InSite>, Option<&Inventory>, Has<Player>, Has<Doused>)>,
    heirs: Query<(Entity, &Sailor, &Health, &Body, Option<&InSite>), With<Follower>>,
    mut looting: ResMut<Looting>,
    mut news: MessageWriter<CrewMessage>,
) {
    let Ok((sailor, &position, inside, inventory, is_explorer, is_doused)) = sailors.get(slain.entity) else { return };
    if is_explorer {
        let at_hand = heirs.iter().filter(|(_, _, health, _, place)| *place == inside && health.now > 0);
        let Some((heir, Sailor { name, .. }, ..)) =
            at_hand.max_by_key(|(_, _, health, body, _)| (health.now, body.number))
        else {
            return commands.insert_resource(DiveOutcome::Died(slain.cause));
        };
        looting.since = None;
        for item in inventory.into_iter().flat_map(RelationshipTarget::iter) {
            commands.entity(item).insert(CarriedBy(heir));
        }
        commands.entity(slain.entity).remove::<Player>();
        commands
            .entity(heir)
            .remove::<Follower>()
            .insert((Player, ActorInput::default()))
            .insert_if(Doused, || is_doused);
        news.write(CrewMessage::CrewLost { name: sailor.name.clone() });
        news.write(CrewMessage::WentOnAs { name: name.clone() });
    } else {
        news.write(CrewMessage::CrewLost { name: sailor.name.clone() });
    }
    commands.entity(slain.entity).despawn();
    if let Some(&inside) = inside {
        commands.spawn((SailorCorpse, position, inside));
    }
}
