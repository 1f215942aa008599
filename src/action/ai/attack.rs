//! Creatures' attacks. Each is marked on the floor first, tracks its target, locks, and can be sidestepped or dodged.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::creature::{Creature, Fleeing, MemberOf, NextAttack, Peaceful, Pursuit, WindUp};
use super::pursuit::steer_creatures;
use crate::action::breath::Exertion;
use crate::action::clock::{Clock, ROUND};
use crate::action::combat::attack_roll::AttackLanded;
use crate::action::combat::conditions::{Latched, Prone};
use crate::action::combat::experience::Experience;
use crate::action::combat::message::CombatMessage;
use crate::action::combat::statuses::Snared;
use crate::action::components::{
    Ally, Body, Dodge, Dormant, Facing, InSite, Knockback, Player, Position, SiteContents,
};
use crate::action::effect_events::CheckEffects;
use crate::action::health::{Damage, Health};
use crate::action::hit_zone::HitZone;
use crate::action::outcome::DamageSource;
use crate::action::sailor::Sailor;
use crate::action::schedule::TickSet;
use crate::action::site::Site;
use crate::content::{AttackStyle, CreatureDef, EffectTrigger, FightingDef, Habit, Rulebook};

impl WindUp {
    /// Points the attack at `quarry`, and rebuilds its hit zones for the creature's attack style.
    fn aim_at(&mut self, fighting: FightingDef, line: &CreatureDef, from: Vec2, quarry: Vec2) {
        let (reach, width) = (fighting.reach, fighting.width);
        self.aim = (quarry - from).clamp_length_max(reach);
        let heading = self.aim.normalize_or(Vec2::X);
        self.zones = match fighting.style {
            AttackStyle::None => Vec::new(),
            AttackStyle::Lane => vec![HitZone::Lane { from, heading, reach, width }],
            AttackStyle::Sweep => vec![HitZone::Sweep { from, heading, reach, angle: width }],
            AttackStyle::Burst => vec![HitZone::Spot { centre: from, radius: reach }],
            AttackStyle::Spot | AttackStyle::Leap => {
                vec![HitZone::Spot { centre: from + self.aim, radius: width / 2.0 }]
            }
            AttackStyle::Arms => {
                let (arms, root) = (line.attacks.unwrap_or(1), fighting.radius);
                let headings = (0..arms).map(|arm| Vec2::from_angle(arm as f32 / arms as f32 * TAU).rotate(heading));
                headings
                    .map(|heading| HitZone::Lane { from: from + heading * root, heading, reach: reach - root, width })
                    .collect()
            }
        };
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        (
            (choose_attack, track_targets, start_wind_ups).chain().after(steer_creatures).in_set(TickSet::Decide),
            land_creature_attacks.in_set(TickSet::Retaliate),
        ),
    )
    .add_observer(drain_experience);
}

/// Picks the next attack of each creature that has phases, by its remaining health and the attacks it has made.
fn choose_attack(
    mut creatures: Query<(&mut Creature, &Health), (Without<Dormant>, Without<WindUp>)>,
    rulebook: Res<Rulebook>,
) {
    for (mut creature, health) in &mut creatures {
        let line = &rulebook.bestiary[&creature.species];
        if !line.phases.is_empty() {
            let attack = line.phase_attack(health.now as f32 / health.max as f32, creature.attacks_made);
            creature.fighting = attack.map_or(line.fighting, |id| line.fighting.with_attack(rulebook.attacks[&id]));
        }
    }
}

/// Re-aims each attack that is winding up at its target, until its aim locks.
fn track_targets(
    mut attackers: Query<(&Creature, &mut WindUp, &mut Facing, &Position, &InSite)>,
    quarries: Query<(&Position, &InSite)>,
    clock: Res<Clock>,
    rulebook: Res<Rulebook>,
) {
    for (creature, mut wind_up, mut facing, position, inside) in &mut attackers {
        if let Ok((quarry, place)) = quarries.get(wind_up.target)
            && place == inside
            && *clock < wind_up.locks
        {
            wind_up.aim_at(creature.fighting, &rulebook.bestiary[&creature.species], position.0, quarry.0);
            facing.0 = wind_up.aim.normalize_or(facing.0);
        }
    }
}

/// Starts a [`WindUp`] for each ready creature whose target is in reach and in sight. Only so many share a target.
fn start_wind_ups(
    mut commands: Commands,
    ready: Query<
        (Entity, &Creature, &Body, &Position, &InSite, &MemberOf, &Pursuit),
        (
            Without<Dormant>,
            Without<WindUp>,
            Without<Latched>,
            Without<Fleeing>,
            Without<Peaceful>,
            Without<Ally>,
            Without<Prone>,
        ),
    >,
    winding_up: Query<&WindUp>,
    mut next_attacks: Query<&mut NextAttack>,
    (positions, sites): (Query<&Position>, Query<&Site>),
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    let rules = &rulebook.play.blows;
    let mut targets: Vec<Entity> = winding_up.iter().map(|wind_up| wind_up.target).collect();
    for (entity, creature, _, position, inside, member, hunt) in
        ready.iter().sort_by_key::<&Body, _>(|body| body.number)
    {
        let (line, fighting) = (&rulebook.bestiary[&creature.species], creature.fighting);
        let Some((target, quarry)) = hunt.quarry.and_then(|target| Some((target, positions.get(target).ok()?.0)))
        else {
            continue;
        };
        let Ok(mut next) = next_attacks.get_mut(if line.swarms { member.0 } else { entity }) else { continue };
        if *clock >= next.0.max(hunt.stalled_until)
            && position.distance(quarry) < fighting.reach * rules.strikes_from
            && targets.iter().filter(|each| **each == target).count() < rules.winding_up_at_once
            && sites.get(inside.0).is_ok_and(|site| site.can_see(position.0, quarry))
        {
            let at_a_time = if fighting.style == AttackStyle::Arms { 1 } else { line.attacks.unwrap_or(1) };
            next.0 = clock.after(ROUND / at_a_time as f32);
            let (locks, due) = (clock.after(fighting.wind_up - rules.aim_locks), clock.after(fighting.wind_up));
            let mut wind_up = WindUp { target, aim: Vec2::ZERO, zones: Vec::new(), began: *clock, locks, due };
            wind_up.aim_at(fighting, line, position.0, quarry);
            commands.entity(entity).insert(wind_up);
            targets.push(target);
        }
    }
}

/// Ends each wind-up that is due: hits whoever is in its zones and not dodging, and lunges the attacker forward.
fn land_creature_attacks(
    mut commands: Commands,
    mut attackers: Query<(Entity, &mut Creature, &Body, &WindUp, &Position, &InSite, &mut Knockback, &mut Pursuit)>,
    bodies: Query<(Entity, &Body, &Position, Option<&Dodge>, Has<Sailor>, Has<Player>), Without<Dormant>>,
    snared: Query<(), With<Snared>>,
    sites: Query<(&Site, &SiteContents)>,
    mut news: MessageWriter<CombatMessage>,
    (clock, rulebook): (Res<Clock>, Res<Rulebook>),
) {
    for (attacker, mut creature, _, wind_up, position, inside, mut shove, mut hunt) in
        attackers.iter_mut().sort_by_key::<&Body, _>(|body| body.number)
    {
        let Some((site, holds)) = sites.get(inside.0).ok().filter(|_| *clock >= wind_up.due) else { continue };
        let (line, fighting) = (&rulebook.bestiary[&creature.species], creature.fighting);
        let (heading, distance) = wind_up.aim.normalize_and_length();
        let passes_through = line.has_habit(Habit::Tramples) || line.has_habit(Habit::Flies);
        let mut lunge = if fighting.style == AttackStyle::Leap { distance } else { fighting.lunge };
        commands.entity(attacker).try_remove::<WindUp>();
        commands.trigger(Exertion(attacker));
        commands.trigger(Exertion(wind_up.target));
        let mut present: Vec<_> = bodies.iter_many(holds.iter()).filter(|(other, ..)| *other != attacker).collect();
        present.sort_by_key(|(_, body, ..)| body.number);
        for (target, body, at, dodge, is_a_sailor, is_explorer) in present {
            let is_exposed = (is_a_sailor || line.has_habit(Habit::Tramples)) && site.can_see(position.0, at.0);
            for _ in wind_up.zones.iter().filter(|zone| is_exposed && zone.overlaps_circle(at.0, body.radius * 0.6)) {
                if dodge.is_some_and(|dodge| dodge.is_underway(*clock)) {
                    news.write_batch(is_explorer.then_some(CombatMessage::Dodged { at: at.0 }));
                    commands.trigger(CheckEffects {
                        on: EffectTrigger::NearMiss,
                        bearer: target,
                        subject: Some(attacker),
                    });
                    continue;
                }
                if !passes_through {
                    lunge = lunge.min(position.distance(at.0) - fighting.radius - body.radius).max(0.0);
                }
                let shove = (at.0 - position.0).normalize_or_zero() * rulebook.play.blows.knock_back;
                let (bonus, cause) = (creature.hd as i32, DamageSource::creature(creature.species));
                commands.trigger(AttackLanded {
                    attacker,
                    target,
                    bonus,
                    damage: fighting.damage.unwrap_or(line.damage),
                    shove,
                    cause,
                });
            }
        }
        shove.0 += heading * lunge * f32::from(!snared.contains(attacker));
        creature.attacks_made += 1;
        hunt.stalled_until = clock.after(fighting.stall);
    }
}

/// Takes experience from the player on a solid hit by a creature that drains it.
fn drain_experience(
    harm: On<Damage>,
    explorers: Query<(), With<Player>>,
    mut experience: ResMut<Experience>,
    mut news: MessageWriter<CombatMessage>,
    rulebook: Res<Rulebook>,
) {
    if let Some(species) = harm.cause.species(&rulebook)
        && harm.hit.is_some_and(|hit| hit.is_solid)
        && explorers.contains(harm.entity)
    {
        let xp = rulebook.bestiary[&species].xp_drain.min(experience.xp);
        experience.xp -= xp;
        news.write_batch((xp > 0).then_some(CombatMessage::Drained { xp }));
    }
}
