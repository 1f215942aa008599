//! Chooses the autopilot's goal.

use bevy::prelude::*;

use super::air::{WalkCache, pocket_to_stop_in};
use super::builds::is_worth_swapping;
use super::heist::{Robbery, choose_robbery, is_worth_opening};
use super::lookouts::{lookout_points, unsurveyed_lookouts};
use super::navigation::first_passage;
use super::perception::PilotSenses;
use super::view::{PilotView, SeenFoe, Stranger};
use super::{Autopilot, GoalReason, PilotGoal};
use crate::action::items::loot::Loot;
use crate::action::site::Site;
use crate::action::stats::Stats;
use crate::content::{AirQuality, AttackStyle, DoorKind, OrganKind, Stat};
use crate::leviathan::alarm::level::Alarm;
use crate::leviathan::bequest::{BargainPrice, BargainReward, Emigrant};
use crate::leviathan::features::cache::Cache;
use crate::leviathan::organs::heart::seconds_to_pulse;

/// Seconds for which the autopilot pursues one target before it gives up on it.
const GIVE_UP_SECONDS: f32 = 40.0;
/// Seconds into the dive after which the autopilot gives up on any relic that it cannot get.
const LEAVE_AFTER_SECONDS: f32 = 20.0 * 60.0;

/// Chooses the autopilot's goal afresh, and gives up on one that it has pursued for too long.
pub fn update_goal(pilot: &mut Autopilot, view: &PilotView, senses: &PilotSenses, walks: &mut WalkCache) {
    let aim = choose_goal(pilot, view, senses);
    let aim = pocket_to_stop_in(pilot, view, senses, aim, walks)
        .filter(|_| view.holder.is_none())
        .map_or(aim, PilotGoal::Breathe);
    if aim != pilot.aim {
        // What it has turned away from, it does not turn back for.
        if let (PilotGoal::Loot(thing), PilotGoal::Go(..) | PilotGoal::Survey(_))
        | (
            PilotGoal::Open(thing) | PilotGoal::Greet(thing),
            PilotGoal::Go(..) | PilotGoal::Survey(_) | PilotGoal::Loot(_) | PilotGoal::CutOut,
        ) = (pilot.aim, aim)
        {
            pilot.forgone.insert(thing);
        }
        (pilot.aim, pilot.trying_since) = (aim, view.now);
    } else if let PilotGoal::Loot(thing) | PilotGoal::Greet(thing) | PilotGoal::Fight(thing) | PilotGoal::Open(thing) =
        aim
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
    let relic = next_relic_site(senses);
    pilot.is_leaving = relic.is_none() || view.now.seconds() > LEAVE_AFTER_SECONDS;
    let is_chased = view.alarm >= Alarm::CONVULSIONS;
    let go = |pilot: &Autopilot, reason: GoalReason| {
        first_passage(pilot, view, senses, reason, relic).map(|passage| PilotGoal::Go(passage, reason))
    };

    if let Some(holder) = view.holder {
        return PilotGoal::Fight(holder);
    }
    if let Some(goal) = choose_fight(pilot, view, relic.is_some_and(|site| site.id == view.site.id)) {
        return goal;
    }

    let distance = |place: Vec2| place.distance(view.at);
    // With a foe at its heels, it has no time for anything but the relic.
    let is_chased =
        is_chased || view.foes.iter().any(|foe| foe.is_awake && foe.gap < 14.0 && !pilot.forgone.contains(&foe.entity));
    let is_worth_it = |&&(entity, loot, at): &&(Entity, Loot, Vec2)| {
        if loot.is_sought {
            return relic.is_some_and(|site| site.id == view.site.id) && !pilot.is_leaving;
        }
        let guards: u32 = view.foes.iter().filter(|foe| foe.at.distance(at) < 12.0).map(|foe| foe.creature.hd).sum();
        let has_the_air = !is_under || !pilot.skills.minds_its_air || view.breath.left >= 9;
        let is_bearable = loot
            .curse
            .map(|curse| Stats::from_enchantment(&view.rulebook.spoils.curses[&curse]))
            .is_none_or(|cursed| {
                cursed.get(Stat::BreathCost) <= 1.0
                    && cursed.get(Stat::WalkSpeed) >= 1.0
                    && cursed.has(Stat::Healing)
                    && !cursed.has(Stat::Conspicuous)
            });
        let is_safe = vigour > guards as f32 * 2.0 && (!view.pulses || vigour > 25.0);
        !pilot.forgone.contains(&entity)
            && !loot.is_found
            && loot.arm.is_none_or(|arm| is_worth_swapping(view, arm))
            && has_the_air
            && is_bearable
            && is_safe
            && !is_chased
            && (!view.is_flooded || distance(at) < 7.0)
            && view
                .sleepers
                .iter()
                .all(|it| it.at.distance(at) > it.sleeping.radius || it.guardian.is_none() && vigour > 20.0)
    };
    let prize = view.loot.iter().filter(is_worth_it).min_by_key(|(_, loot, at)| (loot.is_sought, distance(*at) as u32));
    let is_tempting = |&&(entity, cache, at): &&(Entity, Cache, Vec2)| {
        let has_the_air = !is_under || !pilot.skills.minds_its_air || view.breath.left >= 8 && distance(at) < 5.0;
        let is_watched = choose_robbery(view, at).is_some_and(|(_, robbery)| robbery != Robbery::Walk);
        !pilot.forgone.contains(&entity) && !is_chased && has_the_air && !is_watched && is_worth_opening(view, &cache)
    };
    let can_help = |&&(entity, _, stranger): &&(Entity, Vec2, Stranger)| {
        let is_worth_meeting = match stranger {
            Stranger::Castaway => true,
            Stranger::Ningen => view.sailor.bandages > 0 && !pilot.is_leaving,
            Stranger::Emigrant(emigrant, can_pay) => can_pay && would_pay(pilot, view, emigrant),
        };
        is_worth_meeting && !pilot.forgone.contains(&entity) && !is_under && !is_chased && !view.is_flooded
    };
    if let Some(&(stranger, ..)) = view.strangers.iter().find(can_help) {
        return PilotGoal::Greet(stranger);
    }
    let hatch = view.site.doors.iter().find(|door| {
        door.kind == DoorKind::Hatch && view.site.cabins.is_empty() && !pilot.surveyed.contains_key(&door.to)
    });
    if let Some(&(cache, ..)) = view.caches.iter().find(is_tempting) {
        return PilotGoal::Open(cache);
    }

    // It keeps to the lookout that it has chosen, since the way there may pass nearer to another.
    let lookout = unsurveyed_lookouts(pilot, view.site)
        .min_by_key(|at| (pilot.aim != PilotGoal::Survey(*at), distance(*at) as u32));
    let is_curious = !is_under && !is_chased && !view.is_flooded && !view.pulses && !pilot.is_leaving;
    if let Some(&(entity, loot, at)) = prize {
        let must_fight = loot.is_sought && matches!(choose_robbery(view, at), Some((_, Robbery::Fight)));
        return if must_fight && view.pulses { PilotGoal::StopHeart } else { PilotGoal::Loot(entity) };
    }
    let is_the_place = relic.is_some_and(|site| site.id == view.site.id) && !pilot.is_leaving;
    if let Some(lookout) = lookout.filter(|_| is_curious || is_the_place) {
        return PilotGoal::Survey(lookout);
    }
    if let Some(hatch) = hatch.filter(|_| is_curious && view.alarm == 0 && vigour > 28.0) {
        return PilotGoal::Go(hatch.passage, GoalReason::Explore);
    }
    if is_the_place {
        // It has missed the relic, so it looks again.
        pilot.surveyed.remove(&view.site.id);
    }
    let is_resting = pilot.aim == PilotGoal::Wait(GoalReason::Heal);
    let is_hurt = view.health.now * 10 < view.health.max * if is_resting { 6 } else { 4 };
    if is_hurt
        && view.breath.air == AirQuality::Good
        && view.stats.has(Stat::Healing)
        && view.alarm == 0
        && view.now.seconds() < LEAVE_AFTER_SECONDS / 2.0
    {
        return PilotGoal::Wait(GoalReason::Heal);
    }

    let onward = match view.exit_wall {
        Some(_) if pilot.is_leaving => Some(PilotGoal::CutOut),
        _ if pilot.is_leaving => go(pilot, GoalReason::Leave),
        _ => go(pilot, GoalReason::Seek),
    };
    let aim = onward.or_else(|| go(pilot, GoalReason::Explore)).or_else(|| go(pilot, GoalReason::Breathe));
    let aim = aim.unwrap_or(PilotGoal::Survey(lookout.unwrap_or(Vec2::ZERO)));
    reason_to_wait(pilot, view, senses, aim).map_or(aim, PilotGoal::Wait)
}

/// The site of the relic to take next. The furthest from the Gills goes first, so that the chase is the shortest.
fn next_relic_site<'a>(senses: &'a PilotSenses) -> Option<&'a Site> {
    let gills = senses.sites.iter().filter(|(site, ..)| site.exit_wall.is_some()).min_by_key(|(site, ..)| site.id)?.0;
    let remoteness = |site: &&Site| site.on_chart.distance(gills.on_chart);
    senses.relic_sites().into_iter().max_by(|a, b| remoteness(a).total_cmp(&remoteness(b)))
}

/// The goal of fighting the nearest foe, guardians last, unless all can be left behind.
fn choose_fight(pilot: &Autopilot, view: &PilotView, has_business_here: bool) -> Option<PilotGoal> {
    // Nothing is worth stopping for with the wall in reach, or with the chaser near.
    let is_pressed = view.exit_wall.is_some()
        || view.foes.iter().any(|foe| foe.is_hunting && foe.creature.hd >= 5 && foe.gap < 16.0);
    if view.alarm >= Alarm::CONVULSIONS && is_pressed {
        return None;
    }
    let mv = |foe: &SeenFoe| view.rulebook.bestiary[&foe.creature.species].mv;
    let is_hurrying = view.alarm >= Alarm::CONVULSIONS || (view.is_flooded || view.pulses) && !has_business_here;
    let is_a_threat = |foe: &&SeenFoe| {
        let range = if foe.creature.fighting.style == AttackStyle::Spot { 13.0 } else { 11.0 };
        let is_left_behind = if foe.is_a_guardian && !foe.is_hunting {
            !has_business_here && mv(foe) < 10
        } else {
            is_hurrying && mv(foe) < 10
        };

        foe.is_awake
            && foe.gap < range
            && !is_left_behind
            && !pilot.forgone.contains(&foe.entity)
            && view.site.can_see(view.at, foe.at)
    };
    let foe = view.foes.iter().filter(is_a_threat).min_by_key(|foe| (foe.is_a_guardian, foe.gap as u32))?;

    (!view.site.is_organ(OrganKind::Veins)).then_some(PilotGoal::Fight(foe.entity))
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
        && !view.pulses
        && !view.is_flooded;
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
