//! Wakes creatures when the player comes near, and steers them toward sailors. Some follow through doors.

use bevy::prelude::*;

use super::creature::{
    Creature, CreatureMessage, Fleeing, Group, Hunt, MemberOf, Members, NextAttack, Peaceful, WindUp,
};
use crate::action::clock::Clock;
use crate::action::combat::conditions::Latched;
use crate::action::components::{Body, Dormant, Explorer, Facing, Friend, Holds, Inside, Position, Stride};
use crate::action::doors::{Trail, way_on};
use crate::action::health::Harm;
use crate::action::items::effects::CheckEffects;
use crate::action::items::torches::Carried;
use crate::action::level::Site;
use crate::action::movement::walking_speed;
use crate::action::route::Route;
use crate::action::sailor::Sailor;
use crate::action::schedule::Step;
use crate::action::stats::Stats;
use crate::content::{EffectTrigger, Habit, Rulebook, Stat, Style};

/// Marks a site in which a creature that has lost its target does not go [`Dormant`] again.
#[derive(Component)]
pub struct KeepsAwake;

/// Triggered on a group of creatures to wake all its members.
#[derive(EntityEvent)]
struct Roused(Entity);

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, (notice, stalk).chain().in_set(Step::Decide))
        .add_observer(rouse)
        .add_observer(come_to_blows);
}

/// Wakes the group of each dormant creature that sees the player within range. A light doubles the usual range.
fn notice(
    explorer: Single<(&Position, &Inside, &Stats), With<Explorer>>,
    mut commands: Commands,
    waiting: Query<(&Creature, &Position, &MemberOf), With<Dormant>>,
    torches: Carried,
    sites: Query<(&Site, &Holds)>,
    rulebook: Res<Rulebook>,
) {
    let (quarry, inside, stats) = *explorer;
    let Ok((site, holds)) = sites.get(inside.0) else { return };
    let rules = &rulebook.play.blows;
    let is_lit = stats.has(Stat::Conspicuous) || torches.iter().any(|torch| torch.is_lit);
    let showing = stats.get(Stat::NoticeRange) * if is_lit { 1.0 } else { 0.5 };
    for (creature, position, member) in waiting.iter_many(holds.iter()) {
        let lurks = rulebook.bestiary[&creature.species].has(Habit::Lurks);
        let range = if lurks { rules.lurkers_notice } else { rules.notice * showing };
        if position.distance(quarry.0) < range && site.can_see(position.0, quarry.0) {
            commands.trigger(Roused(member.0));
        }
    }
}

/// Removes [`Dormant`] from every member of a group.
fn rouse(roused: On<Roused>, mut commands: Commands, groups: Query<&Members>) {
    for member in groups.relationship_sources(roused.0) {
        commands.entity(member).try_remove::<Dormant>();
    }
}

/// Wakes a damaged creature's group. The first hit by or on a group starts a fight, and ends its being [`Peaceful`].
fn come_to_blows(
    harm: On<Harm>,
    mut commands: Commands,
    members: Query<&MemberOf, Without<Friend>>,
    (mut groups, explorer): (Query<(&mut Group, &Members)>, Single<Entity, With<Explorer>>),
    mut news: MessageWriter<CreatureMessage>,
) {
    if let Ok(member) = members.get(harm.entity) {
        commands.trigger(Roused(member.0));
    }
    let Some(hit) = harm.hit else { return };
    for member in members.iter_many([harm.entity, hit.attacker]) {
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
pub fn stalk(
    explorer: Single<Option<&Inside>, With<Explorer>>,
    mut commands: Commands,
    mut creatures: Query<
        (
            (Entity, &Creature, &Body, &Position, &Inside, &NextAttack),
            (Option<&WindUp>, Has<Latched>, Has<Fleeing>, Has<Peaceful>),
            (&mut Hunt, &mut Stride, &mut Facing, &mut Route),
        ),
        (Without<Dormant>, Without<Friend>),
    >,
    sailors: Query<(Entity, &Position, &Inside), (With<Sailor>, Without<Dormant>)>,
    sites: Query<(&Site, Option<&Trail>, Has<KeepsAwake>)>,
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
            let pursues = (line.has(Habit::Pursues) || is_peaceful) && !is_fleeing;
            if lost_for > rulebook.play.blows.gives_up && !keeps_awake {
                hunt.lost_since = None;
                commands.entity(entity).insert(Dormant);
            } else if let Some(door) = sought.and_then(|to| way_on(site, trail, to)).filter(|_| pursues) {
                facing.0 = route.through(site, at, door, *clock).normalize_or(facing.0);
                stride.0 = facing.0 * walking_speed(line.mv);
            }
            continue;
        };
        (hunt.lost_since, route.passage) = (None, None);
        if wind_up.is_some_and(|wind_up| *clock >= wind_up.locks)
            || *clock < hunt.stalled_until
            || fighting.style == Style::None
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
            route.toward(site, at, quarry, *clock)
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
