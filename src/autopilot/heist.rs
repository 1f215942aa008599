//! How the autopilot weighs a feature, and how it gets past sleepers and guardians.

use std::f32::consts::TAU;

use super::view::{PilotView, SeenSleepers};
use super::{Autopilot, PilotGoal};
use crate::action::ai::sleep::seconds_to_listening;
use crate::action::input::{ActorAction, ActorInput};
use crate::content::{Encounter, GuardianId, Opening, PatchKind, Price, Reward, Spring};
use crate::leviathan::alarm::level::Alarm;
use crate::leviathan::features::cache::Cache;
use bevy::prelude::*;

/// What the autopilot counts a bandage or an air skin as, in hit points.
const SUPPLY_WORTH: f32 = 5.5;
/// The gold that it counts as one hit point.
const GOLD_PER_POINT: f32 = 60.0;

/// How the autopilot means to get a relic from its waiting guardian.
#[derive(Clone, Copy, PartialEq)]
pub enum Robbery {
    /// It is paying no heed.
    Walk,
    Pay,
    Creep,
    Lure,
    Fight,
}

/// What giving something up costs, in hit points.
fn price_in_points(price: Price) -> f32 {
    match price {
        Price::Gold(gold) => gold as f32 / GOLD_PER_POINT / 2.0,
        Price::Blood(points) => points as f32,
        Price::Torches(count) => count as f32,
        Price::Bandages(count) | Price::AirSkins(count) => count as f32 * SUPPLY_WORTH,
        Price::Lungs(rounds) => 6.0 * rounds as f32,
    }
}

/// Whether a cache's rewards outweigh its risks, and the autopilot could bear those going badly.
pub fn is_worth_opening(view: &PilotView, cache: &Cache) -> bool {
    let (rulebook, def) = (view.rulebook, &view.rulebook.features[&cache.feature]);
    let worth = def.rewards.iter().map(|reward| match *reward {
        Reward::Gold(gold) => gold as f32 / GOLD_PER_POINT,
        Reward::Bandages(count) | Reward::AirSkins(count) => count as f32 * SUPPLY_WORTH,
        Reward::Torches(count) => 0.4 * count as f32,
        Reward::Heal(points) => points.min(view.health.max - view.health.now) as f32,
        Reward::Vigour(points) => 1.4 * points as f32,
        Reward::Lungs(rounds) => 3.0 * rounds as f32,
        Reward::Arms => 3.0,
        Reward::Map => 3.0 * f32::from(!view.is_charted),
        Reward::ShortCut => 0.0,
    });
    let might = |Encounter { species, count }: Encounter| {
        count.max_total() as f32 * (rulebook.bestiary[&species].hd.dice.max_total() as f32).max(0.4)
    };
    let springs = def.springs.iter().map(|spring| match *spring {
        Spring::Flood(_) | Spring::Blast(_) => 1.5,
        Spring::Ambush(encounter) => might(encounter),
        Spring::Noise => 3.5,
    });
    let patch = def.patch.map_or(0.0, |patch| match patch.kind {
        PatchKind::Gas => 3.0,
        PatchKind::Acid => 4.5,
        _ => 1.0,
    });
    let price = match def.opens {
        Opening::Price(price) if !view.affordable.contains(&price) => return false,
        Opening::Price(price) => price_in_points(price),
        _ => 0.0,
    };
    let sleepers = def.sleepers.filter(|_| !view.sleepers.is_empty()).map_or(0.0, |it| 0.4 * might(it));
    let haste = 3.0 * f32::from(view.is_flooded) + 4.0 * f32::from(view.pulses);
    let risk = springs.sum::<f32>() + patch + price + sleepers + haste + 2.0 * f32::from(def.vents.is_some());
    worth.sum::<f32>() > risk && view.health.now as f32 > risk + 5.0 * f32::from(risk > 1.0)
}

/// The waiting guardian whose circle holds this point, and the best way past it.
pub fn choose_robbery(view: &PilotView, at: Vec2) -> Option<(SeenSleepers, Robbery)> {
    let watch = *view.sleepers.iter().find(|it| it.guardian.is_some() && it.at.distance(at) < it.sleeping.radius)?;
    let id = watch.guardian?.0.id;
    let def = &view.rulebook.guardians[&id];
    let price = def.price.filter(|price| view.affordable.contains(price)).map(price_in_points);
    let robbery = match price {
        _ if watch.sleeping.is_distracted => Robbery::Walk,
        _ if id == GuardianId::SHADE && !view.knows_lives => Robbery::Fight,
        Some(points) if points < 3.0 => Robbery::Pay,
        _ if def.sleeps || def.blind => Robbery::Creep,
        _ if def.lure.is_some() && view.has_a_dry_torch => Robbery::Lure,
        Some(_) => Robbery::Pay,
        None => Robbery::Fight,
    };
    Some((watch, robbery))
}

/// Pays or lures a guardian from the edge of its circle. Returns whether the autopilot is still busy with that.
pub fn deal_with_guardian(pilot: &mut Autopilot, view: &PilotView, relic: Vec2, input: &mut ActorInput) -> bool {
    let Some((watch, robbery @ (Robbery::Pay | Robbery::Lure))) = choose_robbery(view, relic) else { return false };
    let (site, at, post) = (view.site, view.at, watch.guardian.map_or(relic, |(_, at)| at));
    if at.distance(watch.at) > watch.sleeping.radius + 1.5 || !site.is_in_sight(watch.at, at) {
        input.walk = pilot.route.steer_toward(site, at, watch.at, view.now);
    } else if robbery == Robbery::Pay {
        input.press(ActorAction::Bargain);
    } else if view.has_light {
        let landing =
            |way: Vec2| at + way * (site.raycast(at, way, view.rulebook.play.explorer.torch_throw + 0.8) - 0.8);
        let merit = |way: &Vec2| {
            let there = landing(*way);
            let is_bait = site.is_in_sight(post, there) && there.distance(post) < 16.0 && !site.is_in_pool(there);
            100.0 * f32::from(is_bait && there.distance(at) > 3.0) + there.distance(relic)
        };
        let ways = (0..16).map(|bearing| Vec2::from_angle(bearing as f32 / 16.0 * TAU));
        input.aim = ways.max_by(|a, b| merit(a).total_cmp(&merit(b))).and_then(|way| Dir2::new(way).ok());
        // One torch at a time, since the first is still in the air.
        if view.now.is_period_start(1.0) {
            input.press(ActorAction::ThrowTorch);
        }
    }
    true
}

/// Keeps still while sleepers listen, and backs off from them or out of deep water before it is too late.
pub fn tread_carefully(pilot: &mut Autopilot, view: &PilotView, input: &mut ActorInput) {
    let near = |margin: f32| {
        let heeding = view.sleepers.iter().filter(|it| !it.sleeping.is_watchful && !it.sleeping.is_distracted);
        heeding.filter(move |it| it.at.distance(view.at) < it.sleeping.radius + margin)
    };
    let is_in_deep_water = |margin: f32| {
        let mut deep =
            view.patches.iter().filter(|(patch, _)| matches!(patch.kind, PatchKind::Sump | PatchKind::Undertow));
        deep.any(|(patch, centre)| centre.distance(view.at) < patch.radius + margin)
    };
    if near(0.8).next().is_none() && !is_in_deep_water(0.8) {
        pilot.safe_spot = view.at;
    }
    let is_at_work = matches!(pilot.aim, PilotGoal::Open(_) | PilotGoal::Loot(_)) && !view.is_flooded;
    let disturbance = near(2.0).map(|it| it.sleeping.disturbance).fold(0.0, f32::max);
    let is_short = |breath: u32| pilot.skills.minds_its_air && is_in_deep_water(2.0) && view.breath.left < breath;
    pilot.is_backing_off = is_at_work
        && if pilot.is_backing_off {
            disturbance > 0.1 || is_short(view.breath.con)
        } else {
            disturbance > 0.78 && view.looting.since.is_none() && matches!(pilot.aim, PilotGoal::Open(_)) || is_short(3)
        };
    if pilot.is_backing_off {
        let is_there = view.at.distance(pilot.safe_spot) < 0.3;
        input.walk =
            if is_there { Vec2::ZERO } else { pilot.route.steer_toward(view.site, view.at, pilot.safe_spot, view.now) };
    }
    let is_pressed =
        view.foes.iter().any(|foe| foe.is_awake) || view.breath.left < 3 || view.alarm >= Alarm::CONVULSIONS;
    if near(0.3).next().is_some() && seconds_to_listening(view.now, &view.rulebook.play.sleep) < 0.05 && !is_pressed {
        input.walk = Vec2::ZERO;
    }
}

/// Whether a lit torch would wake something or set off gas, here or a few steps on.
pub fn needs_the_dark(view: &PilotView) -> bool {
    let mut gas = view.patches.iter().filter(|(patch, _)| patch.kind == PatchKind::Gas);
    let is_blind = |it: &SeenSleepers| {
        it.guardian.is_some_and(|(guardian, _)| view.knows_lives && view.rulebook.guardians[&guardian.id].blind)
    };
    let mut sleepers = view.sleepers.iter().filter(|it| !it.sleeping.is_watchful || is_blind(it));
    gas.any(|(patch, at)| at.distance(view.at) < patch.radius + 4.0)
        || sleepers.any(|it| it.at.distance(view.at) < it.sleeping.radius + 3.0)
}

/// A nerve that would catch an awake guardian and not the autopilot, and that a throw would reach.
pub fn nerve_to_strike(view: &PilotView) -> Option<Vec2> {
    let blast = view.rulebook.hazards[&view.rulebook.play.nerves.hazard_in(view.site.place)].radius;
    let guardian = view.foes.iter().find(|foe| foe.is_a_guardian && foe.is_awake)?;
    view.nerves.iter().copied().find(|&nerve| {
        nerve.distance(guardian.at) < blast + guardian.creature.fighting.radius - 1.0
            && (blast - 1.0..view.rulebook.play.harpoon.throw_range).contains(&nerve.distance(view.at))
            && view.site.can_see(view.at, nerve)
    })
}
