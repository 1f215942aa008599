//! Plans the autopilot's breath under water: which pocket to stop in, and the swim up.

use super::perception::PilotSenses;
use super::view::{PilotView, SwimView};
use super::{Autopilot, PilotGoal};
use crate::action::clock::ROUND;
use crate::action::input::{ActorAction, ActorInput};
use crate::action::movement::walking_speed;
use crate::action::site::Site;
use crate::action::walk_distances::WalkDistances;
use crate::content::{AirQuality, DoorKind, Stat};
use crate::leviathan::alarm::level::Alarm;
use crate::leviathan::ascent::BITE_REACH;
use crate::leviathan::swim::SWIM_HALF_WIDTH;
use crate::rules::geometry::{cell_of, centre_of};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

/// The rounds of breath that it likes to have in hand.
const MARGIN: f32 = 1.5;
/// The breath that it wants to start the swim up with, which is enough to reach the first bubble.
const SWIM_RESERVE: f32 = 4.5;
/// The share of its full speed that it expects to make, what with corners and dodging.
const PROGRESS: f32 = 0.85;

/// The walks from points of the current site, which are slow to measure.
#[derive(Default)]
pub struct WalkCache {
    /// The `look` of the site, which no other site of any dive shares.
    site: u64,
    walks: HashMap<IVec2, WalkDistances>,
}

impl WalkCache {
    /// The length in tiles of the walk between a point that is asked about often, and any other.
    fn between(&mut self, site: &Site, landmark: Vec2, other: Vec2) -> f32 {
        if std::mem::replace(&mut self.site, site.look) != site.look {
            self.walks.clear();
        }
        let from = cell_of(site.push_out_of_walls(centre_of(cell_of(landmark)), 0.9));
        self.walks.entry(from).or_insert_with(|| WalkDistances::new(site, &[centre_of(from)])).to(other).min(999.0)
    }
}

/// The pocket that the autopilot should breathe in before it goes on with `goal`, if it should.
pub fn pocket_to_stop_in(
    pilot: &mut Autopilot,
    view: &PilotView,
    senses: &PilotSenses,
    goal: PilotGoal,
    walks: &mut WalkCache,
) -> Option<Vec2> {
    if !view.is_flooded || !pilot.skills.minds_its_air {
        return None;
    }
    let (site, at, rules) = (view.site, view.at, view.rulebook);
    let burden = 1.0 + view.stats.weight_per_sailor(view.party.helpers) / rules.play.explorer.halving_weight;
    let speed = walking_speed(rules.play.explorer.mv)
        * view.stats.get(Stat::WalkSpeed)
        * if view.stats.has(Stat::Waterproof) { 1.0 } else { rules.play.air.waterlogged_speed }
        / burden;
    let cost = view.stats.get(Stat::BreathCost);
    let breath_for = |tiles: f32| tiles / (speed * PROGRESS * ROUND) * cost;
    // It keeps its skins for the chase, when it cannot afford to stop.
    let is_pressed = view.alarm >= Alarm::CONVULSIONS;
    let full = view.breath.con as f32;
    let left = view.breath.left as f32 + f32::from(is_pressed) * view.party.air_skins as f32 * full;

    // Where it is going, and the breath that it needs on getting there. With none, it must come back to a pocket.
    let position = |entity: Entity| {
        let loot = view.loot.iter().map(|(each, _, at)| (*each, *at));
        let others =
            view.caches.iter().map(|(each, _, at)| (*each, *at)).chain(view.strangers.iter().map(|it| (it.0, it.1)));
        loot.chain(others).find(|(each, _)| *each == entity).map(|(_, at)| at)
    };
    let (destination, beyond) = match goal {
        PilotGoal::Go(passage, _) => {
            let door = site.doors.iter().find(|door| door.passage == passage)?;
            let beyond = match door.kind {
                DoorKind::Vein { .. } => full,
                _ if senses.is_flooded_within(door.to, 8.0) => breath_for(rules.alarm.flood.pocket_spacing),
                _ => 0.0,
            };
            (Some(door.arrival_point()), Some(beyond))
        }
        PilotGoal::CutOut => {
            let (wall, place) = view.exit_wall?;
            (Some(place + wall.inward * 2.0), wall.is_open.then_some(SWIM_RESERVE))
        }
        PilotGoal::Loot(entity) | PilotGoal::Open(entity) => (position(entity), None),
        PilotGoal::Survey(lookout) => (Some(lookout), None),
        _ => (None, None),
    };
    let mut pockets: Vec<(Vec2, f32, f32)> = Vec::new();
    for &pocket in &view.pockets {
        let onward = destination.map_or(0.0, |to| breath_for(walks.between(site, pocket, to)));
        pockets.push((pocket, breath_for(walks.between(site, pocket, at)), onward));
    }
    let &(nearest, to_nearest, _) = pockets.iter().min_by(|a, b| a.1.total_cmp(&b.1))?;
    let back_to_air = pockets.iter().map(|it| it.2).fold(f32::MAX, f32::min);
    let needed = MARGIN
        + match destination {
            Some(to) => breath_for(walks.between(site, to, at)) + beyond.unwrap_or(back_to_air + 1.5 * cost),
            None => to_nearest + cost,
        };
    // Of the pockets in reach, it prefers the one that is most on its way.
    let in_reach =
        pockets.iter().filter(|it| it.1 + 0.5 <= left && (beyond.is_none() || Some(it.0) != pilot.last_pocket));
    let on_the_way = in_reach.min_by(|a, b| (a.1 + 1.5 * a.2).total_cmp(&(b.1 + 1.5 * b.2))).copied();

    if nearest.distance(at) < rules.alarm.flood.pocket_radius && view.breath.air != AirQuality::None {
        let enough = if is_pressed { needed + 1.0 } else { needed.max(full - 2.0) }.min(full);
        let is_fighting_here = matches!(goal, PilotGoal::Fight(_)) && left < full;
        if left < enough || is_fighting_here {
            return Some(nearest);
        }
        pilot.last_pocket = Some(nearest);
    }
    let from_last = pockets.iter().find(|it| Some(it.0) == pilot.last_pocket).map_or(f32::MAX, |it| it.2);
    let is_committed = pilot.aim == PilotGoal::Breathe(nearest) && view.breath.air == AirQuality::None;
    match on_the_way {
        _ if is_committed && left < needed + 2.0 => Some(nearest),
        _ if left >= needed => None,
        Some((pocket, _, onward)) if Some(pocket) != pilot.last_pocket && (onward < from_last || beyond.is_none()) => {
            Some(pocket)
        }
        // It has had all the air that there is on the way, and turns back only if it would not get through.
        _ if pilot.last_pocket.is_some()
            && (left > to_nearest + MARGIN + 0.5 || beyond.is_some() && left + 3.0 >= needed.min(full)) =>
        {
            None
        }
        _ => Some(nearest),
    }
}

/// Writes the input for the swim up: steers from bites and for bubbles, and spends skins and loot to have the breath.
pub fn swim_up(pilot: &Autopilot, view: &SwimView, input: &mut ActorInput) {
    let (across, minds_its_air) = (view.swimming.across, pilot.skills.minds_its_air);
    let wanted = view.bubble.filter(|_| minds_its_air).unwrap_or(0.0);
    let sidestroke = match view.bite {
        Some(bite) if (across - bite).abs() < BITE_REACH + 1.0 => {
            let sides = [-1.0, 1.0]
                .map(|side| bite + side * (BITE_REACH + 1.5))
                .into_iter()
                .filter(|it| it.abs() < SWIM_HALF_WIDTH);
            let detour = |to: &f32| (to - across).abs() + 0.3 * (to - wanted).abs();
            sides.min_by(|a, b| detour(a).total_cmp(&detour(b))).map_or(0.0, |to| (to - across).signum())
        }
        Some(bite) if (wanted - across) * (bite - across) > 0.0 && (across - bite).abs() < BITE_REACH + 1.5 => 0.0,
        _ => (wanted - across).clamp(-1.0, 1.0),
    };
    input.walk = Vec2::new(sidestroke, -1.0);
    let in_hand = view.breath.left + view.air_skins * view.breath.con + view.health.now / 12;
    if minds_its_air && view.breath_needed + 1.0 > in_hand as f32 {
        input.press(ActorAction::Drop);
    }
    let is_hurt =
        view.health.max - view.health.now >= 8 && (view.air_skins == 0 || view.breath.left * 2 > view.breath.con);
    if minds_its_air && view.breath.left == 0 && view.air_skins > 0 || is_hurt {
        input.press(ActorAction::Bandage);
    }
}
