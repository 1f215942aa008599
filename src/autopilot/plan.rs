//! Chooses the autopilot's goal, and turns it into input.

use bevy::prelude::*;

use super::lookouts::{lookout_points, unsurveyed_lookouts};
use super::navigation::first_passage;
use super::perception::{PilotSenses, PilotView, SeenFoe, Stranger};
use super::{Autopilot, GoalReason, PilotGoal};
use crate::action::input::{ActorAction, ActorInput};
use crate::action::items::loot::{Loot, LootKind};
use crate::action::items::looting;
use crate::action::stats::Stats;
use crate::content::{AirQuality, AttackStyle, DoorKind, OrganKind, Stat};
use crate::leviathan::bequest::{BargainPrice, BargainReward, Emigrant};
use crate::leviathan::organs::egg_cavity::Yolk;
use crate::leviathan::organs::gills::seconds_to_flood;
use crate::leviathan::organs::heart::seconds_to_pulse;

/// Seconds for which the autopilot pursues one target before it gives up on it.
const GIVE_UP_SECONDS: f32 = 40.0;
/// Seconds into the dive after which the autopilot heads for the exit.
const LEAVE_AFTER_SECONDS: f32 = 13.0 * 60.0;

/// Chooses the autopilot's goal afresh, and gives up on one that it has pursued for too long.
pub fn update_goal(pilot: &mut Autopilot, view: &PilotView, senses: &PilotSenses) {
    let aim = choose_goal(pilot, view, senses);
    if aim != pilot.aim {
        (pilot.aim, pilot.trying_since) = (aim, view.now);
    } else if let PilotGoal::Loot(thing) | PilotGoal::Greet(thing) | PilotGoal::Fight(thing) = aim
        && view.now.since(pilot.trying_since) > GIVE_UP_SECONDS
    {
        pilot.forgone.insert(thing);
    } else if matches!(aim, PilotGoal::Survey(_)) && view.now.since(pilot.trying_since) > GIVE_UP_SECONDS / 2.0 {
        pilot.surveyed.entry(view.site.id).or_default().extend(lookout_points(view.site).map(|(stretch, _)| stretch));
    }
}

/// Picks the most urgent goal: to fight or flee, greet, loot, survey, rest, or else travel on or leave.
fn choose_goal(pilot: &mut Autopilot, view: &PilotView, senses: &PilotSenses) -> PilotGoal {
    let vigour = (view.health.now + 5 * view.sailor.bandages) as f32;
    let is_under = view.site.is_organ(OrganKind::Veins);
    pilot.is_leaving |= view.now.seconds() > LEAVE_AFTER_SECONDS || vigour < 9.0 && view.gold > 0;
    let go = |pilot: &Autopilot, reason: GoalReason| {
        first_passage(pilot, view, senses, reason).map(|passage| PilotGoal::Go(passage, reason))
    };

    let is_near = |foe: &&SeenFoe| {
        let range = if foe.creature.fighting.style == AttackStyle::Spot { 13.0 } else { 11.0 };
        foe.is_awake && foe.gap < range && !pilot.forgone.contains(&foe.entity) && view.site.can_see(view.at, foe.at)
    };
    if let Some(holder) = view.holder {
        return PilotGoal::Fight(holder);
    }
    if let Some(foe) = view.foes.iter().find(is_near).filter(|_| !is_under && !view.pulses) {
        let might: u32 = view.foes.iter().filter(|foe| foe.is_awake).map(|foe| foe.creature.hd).sum();
        let can_outrun =
            view.foes.iter().all(|foe| !foe.is_awake || view.rulebook.bestiary[&foe.creature.species].mv < 10);
        let escape = (pilot.is_leaving && can_outrun && view.exit_wall.is_none()).then(|| go(pilot, GoalReason::Leave));
        let is_outmatched = vigour < might as f32 * 1.5 && can_outrun;
        return escape
            .flatten()
            .or_else(|| is_outmatched.then(|| go(pilot, GoalReason::Flee))?)
            .unwrap_or(PilotGoal::Fight(foe.entity));
    }

    let distance = |place: Vec2| place.distance(view.at);
    let is_worth_it = |&&(entity, loot, at): &&(Entity, Loot, Vec2)| {
        let is_a_treasure = matches!(loot.kind, LootKind::Treasure(_));
        let guards: u32 = view.foes.iter().filter(|foe| foe.at.distance(at) < 12.0).map(|foe| foe.creature.hd).sum();
        let has_the_air = !is_under || !pilot.skills.minds_its_air || is_a_treasure && view.breath.left >= 9;
        let is_bearable = loot
            .curse
            .map(|curse| Stats::from_enchantment(&view.rulebook.spoils.curses[&curse]))
            .is_none_or(|cursed| {
                cursed.get(Stat::BreathCost) <= 1.0 && cursed.get(Stat::WalkSpeed) >= 1.0 && cursed.has(Stat::Healing)
            });
        let is_safe = vigour > guards as f32 * 2.0
            && (!view.pulses || is_a_treasure && vigour > if loot.is_sought { 14.0 } else { 25.0 });
        !pilot.forgone.contains(&entity)
            && (!loot.is_found || loot.is_sought)
            && has_the_air
            && is_bearable
            && is_safe
            && (!pilot.is_leaving || loot.is_sought || distance(at) < 7.0)
    };
    let prize = view.loot.iter().filter(is_worth_it).min_by(|a, b| distance(a.2).total_cmp(&distance(b.2)));
    let can_help = |&&(entity, _, stranger): &&(Entity, Vec2, Stranger)| {
        let is_worth_meeting = match stranger {
            Stranger::Castaway => true,
            Stranger::Ningen => view.sailor.bandages > 0 && !pilot.is_leaving,
            Stranger::Emigrant(emigrant, can_pay) => can_pay && would_pay(pilot, view, emigrant),
        };
        is_worth_meeting && !pilot.forgone.contains(&entity) && !is_under
    };
    if let Some(&(stranger, ..)) = view.strangers.iter().find(can_help) {
        return PilotGoal::Greet(stranger);
    }
    if let Some(&(loot, ..)) = prize {
        return PilotGoal::Loot(loot);
    }
    let is_a_stranger_here =
        !view.site.doors.iter().any(|door| pilot.doors.contains(&(view.site.id, door.passage)) && door.is_passable);
    let lookout = unsurveyed_lookouts(pilot, view.site).min_by(|a, b| distance(*a).total_cmp(&distance(*b)));
    let is_curious =
        || !is_under && (!pilot.is_leaving || view.exit_wall.is_none() && go(pilot, GoalReason::Leave).is_none());
    if let Some(lookout) = lookout.filter(|_| is_a_stranger_here || is_curious()) {
        return PilotGoal::Survey(lookout);
    }
    let is_resting = pilot.aim == PilotGoal::Wait(GoalReason::Heal);
    let is_hurt = view.health.now * 10 < view.health.max * if is_resting { 6 } else { 4 };
    if is_hurt
        && view.breath.air == AirQuality::Good
        && view.stats.has(Stat::Healing)
        && view.now.seconds() < LEAVE_AFTER_SECONDS
    {
        return PilotGoal::Wait(GoalReason::Heal);
    }

    let onward =
        if pilot.is_leaving { None } else { go(pilot, GoalReason::Seek).or_else(|| go(pilot, GoalReason::Explore)) };
    let aim = onward.or_else(|| {
        // Under blood, a way that is too long just now may do after a breath.
        let for_air = (is_under && !pilot.is_leaving).then(|| go(pilot, GoalReason::Breathe)).flatten();
        pilot.is_leaving |= for_air.is_none();
        let out = || if view.exit_wall.is_some() { Some(PilotGoal::CutOut) } else { go(pilot, GoalReason::Leave) };
        for_air.or_else(out).or_else(|| go(pilot, GoalReason::Explore)).or_else(|| go(pilot, GoalReason::Breathe))
    });
    let aim = aim.unwrap_or(PilotGoal::Survey(lookout.unwrap_or(Vec2::ZERO)));
    reason_to_wait(pilot, view, senses, aim).map_or(aim, PilotGoal::Wait)
}

/// Whether the autopilot wants an emigrant's bargain.
/// It gives up a crewmate only to save itself, and does not go in deeper when it means to leave.
fn would_pay(pilot: &Autopilot, view: &PilotView, emigrant: &Emigrant) -> bool {
    let is_dying = view.health.now < 8 && view.sailor.bandages == 0;
    let is_of_use = match emigrant.gives {
        BargainReward::Directions => !view.is_charted,
        BargainReward::Silk => emigrant.wants != BargainPrice::Crewmate || is_dying,
        BargainReward::SafePassage => !pilot.is_leaving,
    };
    is_of_use
        && (emigrant.wants != BargainPrice::Crewmate || emigrant.gives == BargainReward::Silk)
        && !(pilot.skills.knows_lives && emigrant.betrayed.is_some())
}

/// Why the autopilot should pause before going through a door or out, if it should: for breath or a Heart's pulse.
fn reason_to_wait(pilot: &Autopilot, view: &PilotView, senses: &PilotSenses, aim: PilotGoal) -> Option<GoalReason> {
    let is_short = pilot.skills.minds_its_air
        && view.breath.left < view.breath.con
        && !view.site.is_organ(OrganKind::Veins)
        && !view.pulses;
    let PilotGoal::Go(passage, _) = aim else {
        return (aim == PilotGoal::CutOut && is_short && view.exit_wall.is_some_and(|(wall, _)| wall.is_open))
            .then_some(GoalReason::Breathe);
    };
    let door = view.site.doors.iter().find(|door| door.passage == passage && door.at.distance(view.at) < 4.5)?;
    let is_a_heart = senses.pulses.is_dangerous(door.to)
        && senses.sites.iter().any(|(site, _, visited, _)| site.id == door.to && visited.is_some());
    if matches!(door.kind, DoorKind::Vein { .. }) && is_short {
        Some(GoalReason::Breathe)
    } else {
        (is_a_heart
            && !view.pulses
            && view.breath.air != AirQuality::None
            && seconds_to_pulse(view.now, view.rulebook) < 4.8)
            .then_some(GoalReason::Pulse)
    }
}

/// Writes the walking, aiming and button presses that pursue the current goal.
pub fn act_on_goal(pilot: &mut Autopilot, view: &PilotView, intent: &mut ActorInput) {
    let (site, at, now) = (view.site, view.at, view.now);
    let weapon = view.stats.weapon(view.rulebook);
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
                } else if wall.is_open && place.distance(at) < 2.6 && !(is_flooding && pilot.skills.minds_its_air) {
                    intent.walk = -wall.inward;
                }
            }
        }
        PilotGoal::Wait(_) | PilotGoal::Swim => {}
    }
    attack_and_use_items(pilot, view, intent);
}

/// Whatever the goal, attacks foes in range, uses bandages, and throws, douses or lights the torch.
fn attack_and_use_items(pilot: &mut Autopilot, view: &PilotView, intent: &mut ActorInput) {
    let reach = view.stats.weapon(view.rulebook).reach;
    let is_fighting = matches!(pilot.aim, PilotGoal::Fight(_));
    let in_sight = |foe: &&SeenFoe| view.site.can_see(view.at, foe.at);
    let holder = view.foes.iter().find(|foe| Some(foe.entity) == view.holder);
    let target = holder.or_else(|| view.foes.iter().filter(|foe| foe.is_awake || foe.gap < reach).find(in_sight));
    if let Some(foe) =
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
    if view.health.max - view.health.now >= 8 || view.is_poisoned && view.health.now < 8 {
        intent.press(ActorAction::Bandage);
    }
    let wants_the_dark = view.is_flaring || view.site.is_organ(OrganKind::Lungs) || view.stats.has(Stat::Lamp);
    if wants_the_dark != view.is_doused && pilot.planned.is_some_and(|(at, _)| at == view.now) {
        intent.press(ActorAction::Torch);
    }
}
