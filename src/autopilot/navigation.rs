//! Plans the autopilot's route between organs, by the doors that it has seen and within the breath that it has.

use bevy::prelude::*;
use pathfinding::prelude::dijkstra;

use super::perception::PilotSenses;
use super::view::PilotView;
use super::{Autopilot, GoalReason};
use crate::action::site::{Door, Site};
use crate::content::{AirQuality, DoorKind, OrganKind, Rulebook, Stat};
use crate::rules::geometry::path_distance;

/// Rounds that a junction of veins takes to cross.
const JUNCTION_ROUNDS: u32 = 2;
/// The route cost of one round of drowning, in seconds.
const DROWNING_COST: u32 = 150;
/// The route cost of crossing a Heart, in seconds.
const HEART_CROSSING_COST: u32 = 25;

/// Rounds that it allows between a vein and the nearest air of a flooded organ.
const POCKET_ROUNDS: u32 = 3;
/// The seconds that it expects to take over one unit of the map, by ways that it does not know.
const SECONDS_ACROSS_THE_MAP: f32 = 120.0;

/// A node of the route search: a site, the rounds without air spent reaching it, and the first and last passages.
type RouteNode = (usize, u32, Option<usize>, Option<usize>);

/// Rounds that it takes to crawl along a door's vein, or 0 if the door is not a vein.
fn rounds_to_crawl(door: &Door, rulebook: &Rulebook) -> u32 {
    let DoorKind::Vein { feet } = door.kind else { return 0 };
    let rules = &rulebook.play.organs;
    (feet as f32 / (rules.crawl_feet_per_round + f32::from(door.is_one_way) * rules.current_feet_per_round)).ceil()
        as u32
}

/// The first passage of the cheapest route to a site that serves `reason`.
/// Toward a `relic` whose way is not known, it takes the unknown organ that the map puts nearest to it.
pub fn first_passage(
    pilot: &Autopilot,
    view: &PilotView,
    senses: &PilotSenses,
    reason: GoalReason,
    relic: Option<&Site>,
) -> Option<usize> {
    let is_charted = view.is_charted;
    let mut known: Vec<Option<(&Site, bool)>> = vec![None; senses.sites.iter().len()];
    for (site, ..) in senses.sites.iter().filter(|(site, _, visited, ..)| {
        visited.is_some() || site.id == view.site.id || is_charted && site.cabins.is_empty()
    }) {
        known[site.id] = Some((site, senses.pulses.is_dangerous(site.id)));
    }
    let is_under = view.site.is_organ(OrganKind::Veins);
    let gasps = view.stats.get(Stat::BreathCost);
    let lungs = if pilot.skills.minds_its_air { (view.breath.con as f32 / gasps) as u32 } else { 999 };
    let spent = if is_under { ((view.breath.con - view.breath.left) as f32 / gasps).ceil() as u32 } else { 0 };
    let gills =
        senses.sites.iter().map(|(site, ..)| site).filter(|site| site.exit_wall.is_some()).min_by_key(|site| site.id);
    let target = match reason {
        GoalReason::Seek => relic,
        GoalReason::Leave => gills,
        _ => None,
    };
    let on_chart =
        |id: usize| senses.sites.iter().find(|(site, ..)| site.id == id).map_or(Vec2::ZERO, |(site, ..)| site.on_chart);
    let is_flooded = |id: usize| pilot.skills.minds_its_air && senses.is_flooded_within(id, 10.0);

    let onward = |&(id, held, first, last): &RouteNode| {
        let doors =
            known[id].into_iter().flat_map(|(site, pulses)| site.doors.iter().map(move |door| (site, pulses, door)));
        // A wreck is a dead end, and worth going into only to look round.
        let seen = doors.filter(|(site, _, door)| {
            door.is_passable
                && (door.kind != DoorKind::Hatch || !site.cabins.is_empty() || reason == GoalReason::Explore)
        });
        let legs = seen.filter_map(|(site, pulses, door)| {
            let (is_in_veins, beyond) = (site.is_organ(OrganKind::Veins), known[door.to].map(|(site, _)| site));
            let mut rounds = rounds_to_crawl(door, view.rulebook);
            if is_in_veins && first.is_none() {
                // Part of the way may be behind it already, or all of another vein ahead.
                let pace = 4.0 + 8.0 * f32::from(door.is_one_way);
                let (to_door, to_mouth) = (view.at.distance(door.at), view.at.distance(door.approach[0]));
                let is_in_it =
                    to_door < door.at.distance(door.approach[0]) && path_distance(view.at, &door.approach) < 2.0;
                rounds = if is_in_it { (to_door / pace).ceil() as u32 } else { rounds + (to_mouth / 4.0) as u32 };
                if view.site.current_at(view.at) != Vec2::ZERO
                    && !is_in_it
                    && view.site.current_at(view.at).dot(view.at) > 0.0
                {
                    return None;
                }
            } else if is_in_veins {
                rounds += JUNCTION_ROUNDS;
            }
            // Down a vein that it does not know, it keeps enough to come back, or to go on by a middling one.
            let reserve = if beyond.is_none() && rounds > 0 && !is_in_veins {
                JUNCTION_ROUNDS + rounds_to_crawl(door, view.rulebook).clamp(2, 4)
            } else {
                0
            };
            // A flooded organ at either end of a vein has its air some way from the door.
            rounds += POCKET_ROUNDS * u32::from(rounds > 0 && is_flooded(if is_in_veins { door.to } else { id }));
            let short = (held + rounds + reserve).saturating_sub(lungs);
            let guess =
                target.filter(|_| beyond.is_none()).map_or(0.0, |target| on_chart(door.to).distance(target.on_chart));
            let from = site.doors.iter().find(|entry| Some(entry.passage) == last).map_or(view.at, |entry| entry.at);
            let pace = if is_flooded(id) { 3.0 } else { 6.0 };
            let seconds = 2 + (from.distance(door.at) / pace + guess * SECONDS_ACROSS_THE_MAP) as u32 + 3 * rounds;
            let cost = seconds + DROWNING_COST * short + HEART_CROSSING_COST * u32::from(pulses && first.is_some());
            let held =
                if beyond.is_some_and(|site| site.is_organ(OrganKind::Veins)) { (held + rounds).min(40) } else { 0 };
            Some(((door.to, held, first.or(Some(door.passage)), Some(door.passage)), cost))
        });
        legs.collect::<Vec<_>>()
    };
    let is_the_goal = |&(id, _, first, _): &RouteNode| {
        first.is_some()
            && match (known[id], reason) {
                (None, _) => matches!(reason, GoalReason::Explore | GoalReason::Seek | GoalReason::Leave),
                (_, GoalReason::Seek) => relic.is_some_and(|relic| relic.id == id),
                (Some((site, _)), GoalReason::Leave) => site.exit_wall.is_some(),

                (Some((site, _)), GoalReason::Breathe) => senses.air_of(site) != AirQuality::None,
                (Some((site, _)), _) => {
                    id != view.site.id
                        && super::lookouts::unsurveyed_lookouts(pilot, site).next().is_some()
                        && !site.is_organ(OrganKind::Veins)
                        && !(view.stats.has(Stat::Scouting) && senses.has_foes_but_no_treasure(site))
                }
            }
    };
    let (legs, _) = dijkstra(&(view.site.id, spent, None, None), onward, is_the_goal)?;
    legs.last()?.2
}
