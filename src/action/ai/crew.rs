//! The crew's AI: once found, they follow, fight and carry. One takes over as the player if the player dies.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::creature::{Creature, Fleeing, Peaceful, WindUp};
use crate::action::breath::Breath;
use crate::action::clock::Clock;
use crate::action::combat::harpoon::Harpoon;
use crate::action::combat::hazards::FloorHazard;
use crate::action::combat::spills::{Spill, SpillKind};
use crate::action::components::{
    Ally, Body, BodyCounter, Dormant, Facing, Follower, GameplayRng, InSite, Party, Player, Position, SiteContents,
    Velocity,
};
use crate::action::doors::{PlayerTrail, door_toward_player};
use crate::action::effect_events::{CheckEffects, RunEffect};
use crate::action::health::{Died, Health};
use crate::action::hit_zone::HitZone;
use crate::action::input::{ActorAction, ActorInput};
use crate::action::items::inventory::{CarriedBy, Inventory};
use crate::action::items::looting::Looting;
use crate::action::items::torches::Doused;
use crate::action::movement::walking_speed;
use crate::action::outcome::DiveOutcome;
use crate::action::pathing::PathFollower;
use crate::action::sailor::Sailor;
use crate::action::schedule::{PlayerInputSystems, TickSet};
use crate::action::site::Site;
use crate::action::stats::Stats;
use crate::content::{AttackStyle, EffectAction, EffectTrigger, Rulebook, Stat};

/// Marks a follower who has been told to wait where they are.
#[derive(Component, Serialize, Deserialize)]
pub struct Waiting;

/// Marks the body that a dead sailor leaves on the floor.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub struct SailorCorpse;

/// Reports that one of the crew has been found, has died, or has become the player.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum CrewMessage {
    CrewFound {
        name: String,
    },
    CrewLost {
        name: String,
    },
    WentOnAs {
        name: String,
    },
    /// The followers have been told to wait, or to come.
    Ordered {
        to_wait: bool,
    },
}

pub fn plugin(app: &mut App) {
    app.add_message::<CrewMessage>()
        .add_systems(
            FixedUpdate,
            (recruit_nearby_crew, order_followers.after(PlayerInputSystems), follow_player, fight_as_crew)
                .chain()
                .in_set(TickSet::Think),
        )
        .add_observer(recruit_by_effect)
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
        (
            &Body,
            &Position,
            &InSite,
            &mut PathFollower,
            &mut Velocity,
            &mut Facing,
            AnyOf<(&mut ActorInput, &Creature)>,
            Has<Waiting>,
        ),
        With<Follower>,
    >,
    sites: Query<(&Site, Option<&PlayerTrail>)>,
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let (&Position(leader), ahead) = *explorer;
    for (body, &Position(at), inside, mut route, mut stride, mut facing, (intent, creature), is_waiting) in
        &mut followers
    {
        let Ok([(site, trail), (sought, _)]) = sites.get_many([inside.0, ahead.0]) else { continue };
        let walk = if is_waiting {
            Vec2::ZERO
        } else if inside == ahead {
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

/// Makes the crew attack near foes, use their skills, bandage themselves and step out of marked zones. They never dodge.
pub fn fight_as_crew(
    explorer: Single<(&Position, &InSite, &Stats), With<Player>>,
    mut crew: Query<
        (&Position, &InSite, (&Sailor, &Health, &Breath, &Stats, &Harpoon), &mut ActorInput, Has<Waiting>),
        With<Follower>,
    >,
    spills: Query<(&Spill, &Position)>,
    foes: Query<
        (&Creature, &Position, Option<&WindUp>),
        (Without<Dormant>, Without<Peaceful>, Without<Ally>, Without<Fleeing>),
    >,
    (hazards, sites): (Query<(&FloorHazard, &Position)>, Query<(&Site, &SiteContents)>),
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let (leader, ahead, leaders_stats) = *explorer;
    for (&Position(at), inside, (sailor, health, breath, stats, harpoon), mut intent, is_waiting) in &mut crew {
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
            let (reach, toward) = (stats.weapon(&rulebook).reach, (foe - at).normalize_or_zero());
            intent.aim = Dir2::new(toward).ok();
            // A follower is as much slower than the player with any weapon as with the harpoon.
            let slowness = rulebook.play.crew.strikes_every / rulebook.play.harpoon.thrust.recovery;
            let strikes_every = stats.weapon(&rulebook).recovery * slowness * leaders_stats.get(Stat::CrewRecovery);
            let is_rested = !matches!(harpoon, Harpoon::Held(Some((last, _))) if clock.since(*last) < strikes_every);
            let skill = &rulebook.trades[&sailor.trade].skill;
            let is_clear = foe.distance(leader.0).min(gap) > skill.danger_radius() * 1.5;
            if skill.reach().is_some_and(|reach| gap < reach) && is_clear && breath.left > skill.costs + 3 {
                intent.press(ActorAction::Skill);
            }
            if gap < reach && is_rested {
                intent.press(ActorAction::Thrust);
            }
            if inside == ahead
                && !is_waiting
                && leader.distance(foe) < rulebook.play.crew.leash
                && !site.is_in_pool(at + toward * 1.5)
            {
                intent.walk = toward * (gap - reach + 0.6).clamp(0.0, 1.0);
            }
        }
        let blows = foes.iter_many(holds.iter()).filter_map(|(.., wind_up)| wind_up);
        let blows = blows.flat_map(|wind_up| wind_up.zones.iter().map(|zone| (*zone, wind_up.began)));
        let spots = hazards.iter_many(holds.iter()).map(|(hazard, centre)| (hazard.zone(centre.0), hazard.began));
        let fires = spills.iter_many(holds.iter()).filter(|(spill, _)| spill.kind == SpillKind::Fire);
        let fires =
            fires.map(|(spill, centre)| (HitZone::Spot { centre: centre.0, radius: spill.radius }, Clock::default()));
        if let Some((zone, _)) = blows
            .chain(spots)
            .chain(fires)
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
    (mut looting, player): (ResMut<Looting>, Single<Entity, With<Player>>),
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
            .remove::<(Follower, Waiting)>()
            .insert((Player, ActorInput::default()))
            .insert_if(Doused, || is_doused);
        news.write(CrewMessage::CrewLost { name: sailor.name.clone() });
        news.write(CrewMessage::WentOnAs { name: name.clone() });
    } else {
        news.write(CrewMessage::CrewLost { name: sailor.name.clone() });
        commands.trigger(CheckEffects { on: EffectTrigger::CrewLost, bearer: *player, subject: None });
    }
    commands.entity(slain.entity).despawn();
    if let Some(&inside) = inside {
        commands.spawn((SailorCorpse, position, inside));
    }
}

/// When the player gives an order, calls every follower if any is waiting, or else tells those at hand to wait.
fn order_followers(
    player: Single<(&mut ActorInput, &InSite), With<Player>>,
    mut commands: Commands,
    followers: Query<(Entity, &InSite, Has<Waiting>), With<Follower>>,
    mut messages: MessageWriter<CrewMessage>,
) {
    let (mut input, inside) = player.into_inner();
    if input.consume_press(ActorAction::Order) && !followers.is_empty() {
        let to_wait = followers.iter().all(|(.., is_waiting)| !is_waiting);
        for (follower, place, _) in &followers {
            commands.entity(follower).remove::<Waiting>().insert_if(Waiting, || to_wait && place == inside);
        }
        messages.write(CrewMessage::Ordered { to_wait });
    }
}

/// Carries out the effect that adds a follower, of a random trade.
fn recruit_by_effect(
    effect: On<RunEffect>,
    mut commands: Commands,
    places: Query<(&Position, &InSite)>,
    (mut luck, mut bodies, rulebook): (ResMut<GameplayRng>, ResMut<BodyCounter>, Res<Rulebook>),
    mut messages: MessageWriter<CrewMessage>,
) {
    if effect.action == EffectAction::Recruit
        && let Ok((&at, &inside)) = places.get(effect.target)
    {
        let trade = *luck.pick(&Vec::from_iter(rulebook.trades.keys().copied()));
        let sailor = Sailor { bandages: 1, ..Sailor::roll(rulebook.play.crew.hit_points, &rulebook, &mut luck) }
            .with_trade(trade, &rulebook);
        messages.write(CrewMessage::CrewFound { name: sailor.name.clone() });
        commands.spawn((sailor.into_bundle(&mut bodies, &rulebook), Follower, at, inside));
    }
}
