//! Turns the autopilot's goal into walking, aiming and button presses.

use super::heist::{self, Robbery};
use super::view::{PilotView, SeenFoe, Stranger};
use super::{Autopilot, PilotGoal};
use crate::action::air_supply::would_use_air_skin;
use crate::action::input::{ActorAction, ActorInput};
use crate::action::items::looting;
use crate::content::{AttackStyle, Opening, OrganKind, Stat};
use crate::leviathan::features::cache::CACHE_REACH;
use crate::leviathan::organs::egg_cavity::Yolk;
use crate::leviathan::organs::gills::seconds_to_flood;
use bevy::prelude::*;

/// Writes the walking, aiming and button presses that pursue the current goal.
pub fn act_on_goal(pilot: &mut Autopilot, view: &PilotView, intent: &mut ActorInput) {
    let (site, at, now) = (view.site, view.at, view.now);
    let weapon = view.stats.weapon(view.rulebook);
    let hazardous = view.patches.iter().map(|(patch, at)| (*at, patch.radius));
    pilot.route.avoided = hazardous
        .chain(view.sleepers.iter().filter(|it| !it.sleeping.is_distracted).map(|it| (it.at, it.sleeping.radius)))
        .collect();
    let relic = view.loot.iter().find(|(each, loot, _)| pilot.aim == PilotGoal::Loot(*each) && loot.is_sought);
    if relic.is_some_and(|&(.., place)| heist::deal_with_guardian(pilot, view, place, intent)) {
        return attack_and_use_items(pilot, view, intent);
    }
    let mut approach = |goal: Vec2, within: f32| {
        if goal.distance(at) > within || !site.can_see(at, goal) {
            pilot.route.steer_toward(site, at, goal, now)
        } else {
            Vec2::ZERO
        }
    };
    match pilot.aim {
        PilotGoal::Survey(lookout) => intent.walk = approach(site.push_out_of_walls(lookout + Vec2::Y * 0.1, 1.0), 0.3),
        PilotGoal::Fight(entity) => {
            if let Some(foe) = view.foes.iter().find(|foe| foe.entity == entity) {
                let fighting = foe.creature.fighting;
                // What is slow and bristles is best harpooned from out of its reach.
                let stands_off = matches!(fighting.style, AttackStyle::Burst)
                    || site.is_in_pool(foe.at) && site.is_organ(OrganKind::Stomach);
                let gap = if stands_off { fighting.reach + 1.5 } else { weapon.reach - 0.5 };
                intent.walk = if foe.gap < gap - 1.2 {
                    (at - foe.at).normalize_or_zero()
                } else {
                    approach(foe.at, gap + fighting.radius)
                };
                if foe.is_claiming && view.health.now * 2 < view.health.max {
                    return intent.press(ActorAction::Loot);
                }
            }
        }
        PilotGoal::Loot(entity) => {
            if let Some(&(.., place)) = view.loot.iter().find(|loot| loot.0 == entity) {
                let is_at_hand = view.looting.at_hand == Some(entity) && place.distance(at) < looting::LOOT_REACH - 0.9;
                if is_at_hand || view.looting.since.is_some() {
                    intent.press(ActorAction::Loot);
                } else {
                    intent.walk = approach(place, 0.2);
                }
            }
        }
        PilotGoal::Open(entity) => {
            if let Some(&(_, cache, place)) = view.caches.iter().find(|cache| cache.0 == entity) {
                let is_near = place.distance(at) < CACHE_REACH - 0.3 && view.looting.at_hand.is_none();
                intent.walk = if is_near && site.can_see(at, place) { Vec2::ZERO } else { approach(place, 0.3) };
                intent.aim = Dir2::new(place - at).ok().filter(|_| is_near);
                match view.rulebook.features[&cache.feature].opens {
                    _ if !is_near => {}
                    Opening::Work(_) => intent.press(ActorAction::Loot),
                    Opening::Cut(_) => intent.press(ActorAction::Thrust),
                    Opening::Price(_) => intent.press(ActorAction::Bargain),
                }
            }
        }
        PilotGoal::Breathe(pocket) => intent.walk = approach(pocket, 1.2),
        PilotGoal::StopHeart => {
            // The Heart hangs in the middle, and is over three tiles across.
            let is_in_reach = at.length() < weapon.reach + 2.6;
            if is_in_reach {
                intent.aim = Dir2::new(-at).ok();
                intent.press(ActorAction::Thrust);
            } else {
                intent.walk = approach(at.normalize() * 4.2, 0.2);
            }
        }
        PilotGoal::Greet(entity) => {
            if let Some(&(_, place, stranger)) = view.strangers.iter().find(|stranger| stranger.0 == entity) {
                intent.walk = approach(place, 4.0);
                intent.press(if matches!(stranger, Stranger::Emigrant(..)) {
                    ActorAction::Bargain
                } else {
                    ActorAction::Loot
                });
            }
        }
        PilotGoal::Go(passage, _) => {
            let door = site.doors.iter().find(|door| door.passage == passage);
            intent.walk = door.map_or(Vec2::ZERO, |door| pilot.route.steer_through_door(site, at, door, now));
        }
        PilotGoal::CutOut => {
            if let Some((wall, place)) = view.exit_wall {
                let is_flooding = seconds_to_flood(now, view.rulebook.play.organs.flood) == 0.0;
                intent.walk = approach(place + wall.inward * if wall.is_open { 1.2 } else { 3.2 }, 0.6);
                intent.aim = Dir2::new(place - at).ok();
                if !wall.is_open && place.distance(at) < 4.6 {
                    intent.press(ActorAction::Thrust);
                } else if wall.is_open
                    && place.distance(at) < 2.6
                    && (!is_flooding || !pilot.skills.minds_its_air || view.is_flooded)
                {
                    intent.walk = -wall.inward;
                }
            }
        }
        PilotGoal::Wait(_) | PilotGoal::Swim => {}
    }
    heist::tread_carefully(pilot, view, intent);
    attack_and_use_items(pilot, view, intent);
}

/// Whatever the goal, attacks foes in range, uses bandages, and throws, douses or lights the torch.
fn attack_and_use_items(pilot: &mut Autopilot, view: &PilotView, intent: &mut ActorInput) {
    let reach = view.stats.weapon(view.rulebook).reach;
    let is_fighting = matches!(pilot.aim, PilotGoal::Fight(_) | PilotGoal::Breathe(_));
    let in_sight = |foe: &&SeenFoe| view.site.can_see(view.at, foe.at);
    let holder = view.foes.iter().find(|foe| Some(foe.entity) == view.holder);
    let target = holder.or_else(|| view.foes.iter().filter(|foe| foe.is_awake || foe.gap < reach).find(in_sight));
    if let Some(nerve) = heist::nerve_to_strike(view).filter(|_| view.has_the_harpoon && view.holder.is_none()) {
        intent.aim = Dir2::new(nerve - view.at).ok();
        intent.press(ActorAction::Throw);
    } else if let Some(foe) =
        target.filter(|foe| view.has_the_harpoon && (foe.gap < reach || is_fighting && (5.0..13.0).contains(&foe.gap)))
    {
        let is_a_throw = foe.gap >= reach;
        let lead = foe.stride * f32::from(is_a_throw) * foe.gap / view.rulebook.play.harpoon.throw_speed;
        let tremor = Vec2::from_angle(pilot.nerves.between(-0.09, 0.09));
        intent.aim = Dir2::new(tremor.rotate(foe.at + lead - view.at)).ok();
        intent.press(if is_a_throw { ActorAction::Throw } else { ActorAction::Thrust });
    }
    if view.yolk == Some(Yolk::Still)
        && view.has_light
        && view.site.shore_distance(view.at) > 1.0
        && let Some(foe) = view.foes.iter().find(|foe| view.site.shore_distance(foe.at) < -2.0 && foe.gap < 9.0)
    {
        intent.aim = Dir2::new(foe.at - view.at).ok();
        intent.press(ActorAction::ThrowTorch);
    }
    let needs_dressing = view.health.max - view.health.now >= 8 || view.is_poisoned && view.health.now < 8;
    let needs_air = pilot.skills.minds_its_air && view.breath.left == 0;
    let presses =
        if would_use_air_skin(&view.breath, &view.party) { needs_air || view.health.now < 6 } else { needs_dressing };
    if presses {
        intent.press(ActorAction::Bandage);
    }
    let is_luring = view.loot.iter().any(|&(each, _, place)| {
        pilot.aim == PilotGoal::Loot(each) && matches!(heist::choose_robbery(view, place), Some((_, Robbery::Lure)))
    });
    let wants_the_dark = view.is_flaring
        || !is_luring
            && (view.site.is_organ(OrganKind::Lungs) || view.stats.has(Stat::Lamp) || heist::needs_the_dark(view));
    if wants_the_dark != view.is_doused && pilot.planned.is_some_and(|(at, _)| at == view.now) {
        intent.press(ActorAction::Torch);
    }
}
