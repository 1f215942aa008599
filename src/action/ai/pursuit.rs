//! Wakes creatures when the player comes near, and steers them toward sailors. Some follow through doors.

use bevy::prelude::*;

use super::creature::{
    Creature, CreatureGroup, CreatureMessage, Fleeing, GroupMembers, MemberOf, NextAttack, Peaceful, Pursuit, Sleeping,
    WindUp,
};
use crate::action::clock::Clock;
use crate::action::combat::conditions::Latched;
use crate::action::combat::statuses::Unseen;
use crate::action::components::{Ally, Body, Dormant, Facing, InSite, Player, Position, SiteContents, Velocity};
use crate::action::doors::{PlayerTrail, door_toward_player};
use crate::action::effect_events::CheckEffects;
use crate::action::health::Damage;
use crate::action::items::torches::CarriedTorches;
use crate::action::movement::walking_speed;
use crate::action::pathing::PathFollower;
use crate::action::sailor::Sailor;
use crate::action::schedule::TickSet;
use crate::action::site::Site;
use crate::action::stats::Stats;
use crate::content::{AttackStyle, EffectTrigger, Habit, Rulebook, Stat};

/// Marks a site in which a creature that has lost its target does not go [`Dormant`] again.
#[derive(Component)]
pub struct KeepsCreaturesAwake;

/// Triggered on a group of creatures to wake all its members.
#[derive(EntityEvent)]
pub struct WakeGroup(pub Entity);

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, (notice_player, steer_creatures).chain().in_set(TickSet::Decide))
        .add_observer(wake_group)
        .add_observer(start_fight_on_damage);
}

/// Wakes the group of each dormant creature that sees the player within range. A light doubles the usual range.
fn notice_player(
    explorer: Single<(&Position, &InSite, &Stats), (With<Player>, Without<Unseen>)>,
    mut commands: Commands,
    waiting: Query<(&Creature, &Position, &MemberOf), With<Dormant>>,
    sleeping: Query<(), With<Sleeping>>,
    torches: CarriedTorches,
    sites: Query<(&Site, &SiteContents)>,
    rulebook: Res<Rulebook>,
) {
    let (quarry, inside, stats) = *explorer;
    let Ok((site, holds)) = sites.get(inside.0) else { return };
    let rules = &rulebook.play.blows;
    let is_lit = stats.has(Stat::Conspicuous) || torches.iter().any(|torch| torch.is_lit);
    let showing = stats.get(Stat::NoticeRange) * if is_lit { 1.0 } else { 0.5 };
    for (creature, position, member) in
        waiting.iter_many(holds.iter()).filter(|(.., member)| !sleeping.contains(member.0))
    {
        let lurks = rulebook.bestiary[&creature.species].has_habit(Habit::Lurks);
        let range = if lurks { rules.lurkers_notice } else { rules.notice * showing };
        if position.distance(quarry.0) < range && site.can_see(position.0, quarry.0) {
            commands.trigger(WakeGroup(member.0));
        }
    }
}

/// Ends a group's sleep, and removes [`Dormant`] from every member.
fn wake_group(roused: On<WakeGroup>, mut commands: Commands, groups: Query<&GroupMembers>) {
    commands.entity(roused.0).try_remove::<(Sleeping, Position, InSite)>();
    for member in groups.relationship_sources(roused.0) {
        commands.entity(member).try_remove::<Dormant>();
    }
}

/// Wakes a damaged creature's group. The first hit by or on a group starts a fight, and ends its being [`Peaceful`].
fn start_fight_on_damage(
    harm: On<Damage>,
    mut commands: Commands,
    members: Query<&MemberOf, Without<Ally>>,
    (mut groups, explorer): (Query<(&mut CreatureGroup, &GroupMembers)>, Single<Entity, With<Player>>),
    mut news: MessageWriter<CreatureMessage>,
) {
    if let Ok(member) = members.get(harm.entity) {
        commands.trigger(WakeGroup(member.0));
    }
    if harm.hit.is_none() && !harm.cause.is_sailors_doing() {
        return;
    }
    for member in members.iter_many([harm.entity].into_iter().chain(harm.hit.map(|hit| hit.attacker))) {
        let Ok((mut group, all)) = groups.get_mut(member.0) else { continue };
        if !std::mem::replace(&mut group.has_fought, true) {
            news.write(CreatureMessage::FightBegan);
            all.iter().for_each(|each| _ = commands.entity(each).try_remove::<Peaceful>());
            commands.trigger(CheckEffects {
                on: EffectTrigger::FightBegins,
                bearer: *explorer,
                subject: Some(member.0),
            });
        }
    }
}

/// Sets each awake creature's target, velocity and facing: to chase, circle, flee or follow through a door.
/// One that has been without a target for too long goes dormant.
pub fn steer_creatures(
    explorer: Single<Option<&InSite>, With<Player>>,
    mut commands: Commands,
    mut creatures: Query<
        (
            (Entity, &Creature, &Body, &Position, &InSite, &NextAttack),
            (Option<&WindUp>, Has<Latched>, Has<Fleeing>, Has<Peaceful>),
            (&mut Pursuit, &mut Velocity, &mut Facing, &mut PathFollower),
        ),
        (Without<Dormant>, Without<Ally>),
    >,
    sailors: Query<(Entity, &Position, &InSite), (With<Sailor>, Without<Dormant>, Without<Unseen>)>,
    sites: Query<(&Site, Option<&PlayerTrail>, Has<KeepsCreaturesAwake>)>,
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let sought = explorer.and_then(|inside| sites.get(inside.0).ok()).map(|(site, ..)| site.id);
    for (
        (entity, creature, body, &Position(at), inside, next_attack),
        state,
        (mut hunt, mut stride, mut facing, mut route),
    ) in &mut creatures
    {
        let (wind_up, is_latched, is_fleeing, is_peaceful) = state;
        let (line, fighting) = (&rulebook.bestiary[&creature.species], creature.fighting);
        let Ok((site, trail, keeps_awake)) = sites.get(inside.0) else { continue };
        stride.0 = Vec2::ZERO;
        let present = sailors.iter().filter(|(.., place)| *place == inside);
        let nearest = present.min_by(|a, b| a.1.distance(at).total_cmp(&b.1.distance(at)));
        hunt.quarry = nearest.map(|(quarry, ..)| quarry);
        let Some((_, &Position(quarry), _)) = nearest else {
            let lost_for = clock.since(*hunt.lost_since.get_or_insert(*clock));
            let pursues = (line.has_habit(Habit::Pursues) || is_peaceful) && !is_fleeing;
            if lost_for > rulebook.play.blows.gives_up && !keeps_awake {
                hunt.lost_since = None;
                commands.entity(entity).insert(Dormant);
            } else if let Some(door) = sought.and_then(|to| door_toward_player(site, trail, to)).filter(|_| pursues) {
                facing.0 = route.steer_through_door(site, at, door, *clock).normalize_or(facing.0);
                stride.0 = facing.0 * walking_speed(line.mv);
            }
            continue;
        };
        (hunt.lost_since, route.passage) = (None, None);
        if wind_up.is_some_and(|wind_up| *clock >= wind_up.locks)
            || *clock < hunt.stalled_until
            || fighting.style == AttackStyle::None
        {
            continue;
        }
        let (toward, distance) = (quarry - at).normalize_and_length();
        let circling = toward.perp() * fighting.circling * if body.number % 2 == 0 { 1.0 } else { -1.0 };
        let heading = if wind_up.is_some() {
            // Backing away is no escape, though a dodge or a step aside is.
            toward * rulebook.play.blows.closes * (distance - fighting.reach * 0.5).clamp(0.0, 1.0)
        } else if is_fleeing {
            (circling - toward) * f32::from(distance < rulebook.play.blows.notice)
        } else if is_latched {
            toward * (distance - 2.0).clamp(0.0, 1.0)
        } else if !site.can_see(at, quarry) || distance > fighting.reach + 3.0 {
            route.steer_toward(site, at, quarry, *clock)
        } else if is_peaceful {
            toward * (distance - 3.5).clamp(0.0, 1.0)
        } else {
            // Those who must wait their turn hang back, and circle.
            let stand_off = fighting.reach * (fighting.stand_off + if *clock < next_attack.0 { 0.3 } else { 0.0 });
            circling + toward * (distance - stand_off).clamp(-0.5, 1.0)
        };
        stride.0 = heading.clamp_length_max(1.0) * walking_speed(line.mv);
        facing.0 = if is_fleeing { -toward } else { toward }.normalize_or(facing.0);
    }
}
