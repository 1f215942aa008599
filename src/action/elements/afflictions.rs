//! Carries out the effects that wound, hold, move or hide a body, and runs out what they leave on it.

use bevy::prelude::*;

use crate::action::ai::creature::{Creature, WindUp};
use crate::action::breath::Breath;
use crate::action::clock::{Clock, TICK};
use crate::action::combat::conditions::{Latched, Poisoned, Prone};
use crate::action::combat::statuses::{Bleeding, Burning, Lulled, Snared, Unseen, Wary};
use crate::action::components::{Body, Immobile, InSite, Knockback, MovementModifiers, Player, Position};
use crate::action::effect_events::{CheckEffects, RunEffect};
use crate::action::health::{Damage, Ward};
use crate::action::outcome::DamageSource;
use crate::action::sailor::Sailor;
use crate::action::schedule::TickSet;
use crate::action::site::Site;
use crate::action::stats::Stats;
use crate::content::{EffectAction, EffectTrigger, Rulebook, Stat};

/// A body that is thrown at least this many tiles further than the wall allows is hurt by it.
const SLAM_TILES: f32 = 1.0;

/// The distance in tiles from the sailor's reach at which a pull stops.
const PULL_GAP: f32 = 2.0;

pub fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        (hold_the_snared.in_set(TickSet::Modify), (bleed, expire_statuses).chain().in_set(TickSet::Endure)),
    )
    .add_observer(afflict_foe)
    .add_observer(protect_friend)
    .add_observer(react_to_blow)
    .add_observer(slam_into_wall);
}

/// Triggered when a sailor throws a creature, with the displacement in tiles.
#[derive(EntityEvent)]
pub struct Thrown {
    pub entity: Entity,
    pub by: Vec2,
}

/// Carries out an effect on a foe. A larger one is held for less time, and moved less far.
fn afflict_foe(
    effect: On<RunEffect>,
    mut commands: Commands,
    mut foes: Query<(&Body, &Position, &mut Knockback, Option<&Wary>, Option<&Bleeding>)>,
    (positions, clock, rulebook): (Query<&Position>, Res<Clock>, Res<Rulebook>),
) {
    let RunEffect { action, amount, target, bearer, .. } = *effect;
    if action == EffectAction::Wound {
        return commands.trigger(Damage::from_hazard(target, amount as u32, DamageSource::HARPOON));
    }
    let Ok((body, at, mut knockback, wary, bleeding)) = foes.get_mut(target) else { return };
    let (bulk, wary) = (body.radius.max(1.0), wary.copied().unwrap_or_default());
    let until = clock.after(amount / bulk);
    let wary_until = until.after(rulebook.play.elements.wary_for);
    let (away, distance) = positions.get(bearer).map_or(Vec2::X, |from| at.0 - from.0).normalize_and_length();
    let mut foe = commands.entity(target);
    match action {
        EffectAction::Bleed => {
            let open = bleeding.copied().unwrap_or(Bleeding { until: *clock, last_at: at.0, owed: 0.0 });
            foe.try_insert(Bleeding { until: open.until.max(clock.after(amount)), ..open });
        }
        EffectAction::Snare if *clock >= wary.of_snares => {
            _ = foe.try_insert((Snared(until), Wary { of_snares: wary_until, ..wary }))
        }
        EffectAction::Stun if *clock >= wary.of_stuns => {
            foe.try_insert((Prone { until }, Wary { of_stuns: wary_until, ..wary }))
                .try_remove::<(WindUp, Latched, Lulled)>();
        }
        EffectAction::Lull => _ = foe.try_insert((Prone { until }, Lulled)).try_remove::<(WindUp, Latched)>(),
        EffectAction::Poison if amount >= 1.0 => _ = foe.try_insert(Poisoned { rounds: amount as u32 }),
        EffectAction::Pull => {
            knockback.0 -= away * (distance - body.radius - PULL_GAP).clamp(0.0, amount) / (bulk * bulk)
        }
        EffectAction::Shove => {
            let by = away * amount / (bulk * bulk);
            knockback.0 += by;
            commands.trigger(Thrown { entity: target, by });
        }
        _ => {}
    }
}

/// Carries out the effects that ward, hide or give breath to a sailor.
fn protect_friend(
    effect: On<RunEffect>,
    mut commands: Commands,
    mut friends: Query<(&mut Breath, Option<&Ward>)>,
    clock: Res<Clock>,
) {
    let Ok((mut breath, ward)) = friends.get_mut(effect.target) else { return };
    let (mut friend, points) = (commands.entity(effect.target), effect.amount as u32);
    match effect.action {
        EffectAction::Breathe => (breath.left, breath.is_drowning) = (breath.con.min(breath.left + points), false),
        EffectAction::Ward => _ = friend.try_insert(Ward(ward.map_or(points, |ward| ward.0.max(points)))),
        EffectAction::Vanish => _ = friend.try_insert(Unseen(clock.after(effect.amount))),
        _ => {}
    }
}

/// Sets off the effects of a solid blow, for both sides. Any blow wakes its target and shows its attacker.
fn react_to_blow(
    damage: On<Damage>,
    mut commands: Commands,
    (player, sailors): (Single<(Entity, &Stats), With<Player>>, Query<(), With<Sailor>>),
    (creatures, lulled): (Query<&Body, With<Creature>>, Query<(), With<Lulled>>),
) {
    let (Some(hit), target, (player, stats)) = (damage.hit, damage.entity, *player) else { return };
    if hit.is_solid && sailors.contains(target) {
        commands.trigger(CheckEffects { on: EffectTrigger::Wounded, bearer: target, subject: Some(hit.attacker) });
    }
    let Some(body) = creatures.get(target).ok().filter(|_| sailors.contains(hit.attacker)) else { return };
    if hit.is_solid {
        commands.trigger(Thrown { entity: target, by: hit.shove / body.radius.max(1.0).powi(2) });
        let is_shared = hit.attacker != player && stats.has(Stat::SharedBlows);
        for bearer in [hit.attacker].into_iter().chain(is_shared.then_some(player)) {
            commands.trigger(CheckEffects { on: EffectTrigger::Hit, bearer, subject: Some(target) });
        }
    }
    if lulled.contains(target) {
        commands.entity(target).try_remove::<(Lulled, Prone)>();
    }
    commands.entity(hit.attacker).try_remove::<Unseen>();
}

/// Damages a creature that is thrown further than there is room for.
fn slam_into_wall(
    thrown: On<Thrown>,
    mut commands: Commands,
    bodies: Query<(&Body, &Position, &InSite), Without<Immobile>>,
    (sites, rulebook): (Query<&Site>, Res<Rulebook>),
) {
    let (heading, distance) = thrown.by.normalize_and_length();
    if let Ok((body, at, inside)) = bodies.get(thrown.entity)
        && let Ok(site) = sites.get(inside.0)
        && distance > SLAM_TILES
        && site.raycast(at.0, heading, distance + body.radius) < distance + body.radius - SLAM_TILES
    {
        commands.trigger(Damage::from_hazard(thrown.entity, rulebook.play.elements.slam, DamageSource::SLAM));
    }
}

/// Limits the speed of snared bodies to 0.
fn hold_the_snared(mut bodies: Query<&mut MovementModifiers, With<Snared>>) {
    bodies.iter_mut().for_each(|mut modifiers| modifiers.limit_to(0.0));
}

/// Damages each bleeding body for the time that has passed and the way that it has gone.
fn bleed(
    mut commands: Commands,
    mut bodies: Query<(Entity, &Body, &mut Bleeding, &Position)>,
    rulebook: Res<Rulebook>,
) {
    let rules = rulebook.play.elements;
    for (entity, _, mut bleeding, at) in bodies.iter_mut().sort_by_key::<&Body, _>(|body| body.number) {
        // Going through a door is one step.
        let moved = std::mem::replace(&mut bleeding.last_at, at.0).distance(at.0).min(1.0);
        bleeding.owed += moved / rules.bleed_tiles + TICK / rules.bleed_seconds;
        if bleeding.owed >= 1.0 {
            bleeding.owed -= 1.0;
            commands.trigger(Damage::from_hazard(entity, 1, DamageSource::BLEEDING));
        }
    }
}

/// Removes each state whose time is up.
fn expire_statuses(
    mut commands: Commands,
    bodies: Query<(Entity, AnyOf<(&Burning, &Bleeding, &Snared, &Unseen, &Lulled)>, Has<Prone>)>,
    clock: Res<Clock>,
) {
    for (entity, (burning, bleeding, snared, unseen, lulled), is_prone) in &bodies {
        let mut body = commands.entity(entity);
        if burning.is_some_and(|it| *clock >= it.0) {
            body.try_remove::<Burning>();
        }
        if bleeding.is_some_and(|it| *clock >= it.until) {
            body.try_remove::<Bleeding>();
        }
        if snared.is_some_and(|it| *clock >= it.0) {
            body.try_remove::<Snared>();
        }
        if unseen.is_some_and(|it| *clock >= it.0) {
            body.try_remove::<Unseen>();
        }
        if lulled.is_some() && !is_prone {
            body.try_remove::<Lulled>();
        }
    }
}
