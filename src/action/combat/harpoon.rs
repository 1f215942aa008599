//! Sailors' attacks: thrusting the weapon in hand, and throwing the harpoon and reeling it back.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::attack_roll::{AttackLanded, Defence};
use super::conditions::Prone;
use super::experience::Experience;
use crate::action::breath::Exertion;
use crate::action::clock::{Clock, TICK};
use crate::action::components::{Ally, Body, Facing, InSite, Knockback, Player, Position, SiteContents};
use crate::action::effect_events::CheckEffects;
use crate::action::hit_zone::HitZone;
use crate::action::input::{ActorAction, ActorInput};
use crate::action::outcome::DamageSource;
use crate::action::schedule::TickSet;
use crate::action::site::Site;
use crate::action::stats::Stats;
use crate::content::{EffectTrigger, Rulebook, Weapon, WeaponShape};

/// The state of a sailor's harpoon: in hand, in flight, or being reeled back.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Harpoon {
    /// In hand, with the time and direction of its last thrust.
    Held(Option<(Clock, Vec2)>),
    /// Thrown, with `range` tiles still to go.
    Flying {
        at: Vec2,
        heading: Vec2,
        range: f32,
    },
    Reeling {
        at: Vec2,
    },
}

impl Default for Harpoon {
    fn default() -> Self {
        Self::Held(None)
    }
}

impl Harpoon {
    /// Ends the delay after a thrust, so that the sailor can attack again at once.
    pub fn cancel_recovery(&mut self) {
        if let Self::Held(last) = self {
            *last = None;
        }
    }
}

/// The radius, in tiles, of something that can be struck and is not a [`Body`].
#[derive(Component)]
pub struct TargetRadius(pub f32);

impl Weapon {
    /// The floor that a blow covers, when it is struck from a point along a heading.
    pub fn zone(&self, from: Vec2, heading: Vec2) -> HitZone {
        let Self { reach, width, .. } = *self;
        match self.shape {
            WeaponShape::Lane => HitZone::Lane { from, heading, reach, width },
            WeaponShape::Sweep | WeaponShape::Shot => HitZone::Sweep { from, heading, reach, angle: width },
            WeaponShape::Ring => HitZone::Spot { centre: from, radius: reach },
        }
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, update_harpoons.in_set(TickSet::Strike)).add_observer(reset_harpoon_on_leaving_site);
}

/// Puts a sailor's harpoon back in their hand when they leave a site.
fn reset_harpoon_on_leaving_site(left: On<Discard, InSite>, mut harpoons: Query<&mut Harpoon>) {
    if let Ok(mut harpoon) = harpoons.get_mut(left.entity) {
        *harpoon = Harpoon::default();
    }
}

/// Thrusts or throws each sailor's weapon as their input asks, moves thrown harpoons, and triggers their hits.
fn update_harpoons(
    mut sailors: Query<(
        Entity,
        &Body,
        &mut Harpoon,
        &mut ActorInput,
        (&Stats, &Position, &Facing, &InSite),
        &mut Knockback,
        Has<Player>,
        Has<Prone>,
    )>,
    mut commands: Commands,
    targets: Query<
        (Entity, &Position, AnyOf<(&Body, &TargetRadius)>),
        (With<Defence>, Without<ActorInput>, Without<Ally>),
    >,
    sites: Query<(&Site, &SiteContents)>,
    (clock, experience, rulebook): (Res<Clock>, Res<Experience>, Res<Rulebook>),
) {
    let rules = &rulebook.play.harpoon;
    for (
        attacker,
        _,
        mut harpoon,
        mut intent,
        (stats, &Position(hand), &Facing(facing), inside),
        mut knockback,
        is_explorer,
        is_prone,
    ) in sailors.iter_mut().sort_by_key::<&Body, _>(|body| body.number)
    {
        let Ok((site, holds)) = sites.get(inside.0) else { continue };
        let bonus = rulebook.play.explorer.attack_bonus + if is_explorer { experience.level as i32 } else { 0 };
        // Strikes the nearest `most` in a weapon's zone, and returns the first.
        let mut strike = |from: Vec2, heading: Vec2, weapon: Weapon, most: usize| {
            let zone = weapon.zone(from, heading);
            let mut struck: Vec<_> = (targets.iter_many(holds.iter()))
                .map(|(target, at, (body, fixed))| {
                    let radius = body.map(|body| body.radius).or(fixed.map(|fixed| fixed.0));
                    (target, at.0, radius.unwrap_or_default(), body.is_some())
                })
                .filter(|&(_, at, radius, _)| {
                    zone.overlaps_circle(at, radius) && site.can_see(from, at.move_towards(from, radius + 0.3))
                })
                .collect();
            struck.sort_by(|a, b| a.1.distance(from).total_cmp(&b.1.distance(from)));
            for &(target, at, _, is_alive) in struck.iter().take(most) {
                let (damage, shove) = (
                    weapon.damage,
                    if weapon.shape == WeaponShape::Lane { heading } else { (at - from).normalize_or(heading) }
                        * weapon.shove,
                );
                commands.trigger(AttackLanded { attacker, target, bonus, damage, shove, cause: DamageSource::HARPOON });
                if is_alive {
                    commands.trigger(Exertion(attacker));
                }
            }
            struck.first().map(|(target, ..)| *target)
        };
        let weapon = stats.weapon(&rulebook);
        match *harpoon {
            Harpoon::Held(last) if is_prone || last.is_some_and(|(at, _)| clock.since(at) < weapon.recovery) => {}
            Harpoon::Held(_) if intent.consume_press(ActorAction::Thrust) => {
                strike(hand, facing, weapon, weapon.most_struck.unwrap_or(rules.most_struck));
                knockback.0 += facing * (weapon.lunge - weapon.recoil);
                *harpoon = Harpoon::Held(Some((*clock, facing)));
            }
            Harpoon::Held(_) if intent.consume_press(ActorAction::Throw) => {
                *harpoon = Harpoon::Flying { at: hand, heading: facing, range: rules.throw_range };
            }
            Harpoon::Held(_) => {}
            Harpoon::Flying { at, heading, range } => {
                let step = rules.throw_speed * TICK;
                let next = at + heading * step;
                let struck = strike(at, heading, Weapon { reach: step + 1.0, width: 1.0, ..rules.thrust }, 1);
                if struck.is_some() {
                    commands.trigger(CheckEffects { on: EffectTrigger::ThrownHit, bearer: attacker, subject: struck });
                }
                let has_stopped = struck.is_some() || range <= step || site.clearance(next) < 0.0;
                *harpoon = if has_stopped {
                    Harpoon::Reeling { at: next }
                } else {
                    Harpoon::Flying { at: next, heading, range: range - step }
                };
            }
            Harpoon::Reeling { at } => {
                let at = at.move_towards(hand, rules.reel_speed * TICK);
                // Taking it in hand again costs what a thrust does, so that throws are no quicker at arm's length.
                *harpoon = if at == hand { Harpoon::Held(Some((*clock, Vec2::ZERO))) } else { Harpoon::Reeling { at } };
            }
        }
    }
}
