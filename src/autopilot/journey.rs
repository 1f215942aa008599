//! Plans the autopilot's route between organs, by the doors that it has seen and within the breath that it has.

use bevy::prelude::*;
use pathfinding::prelude::dijkstra;

use super::senses::{Senses, View};
use super::{Autopilot, Reason};
use crate::action::level::{Door, Site};
use crate::content::{Air, DoorKind, OrganKind, Rulebook, Stat};
use crate::rules::geometry::path_distance;

/// Rounds that a junction of veins takes to cross.
const JUNCTION: u32 = 2;
/// The route cost of one round of drowning, in seconds.
const DROWNING: u32 = 150;
/// The route cost of crossing a Heart, in seconds.
const PULSE: u32 = 25;

/// A node of the route search: a site, the rounds without air spent reaching it, and the first and last passages.
type Leg = (usize, u32, Option<usize>, Option<usize>);

/// Rounds that it takes to crawl along a door's vein, or 0 if the door is not a vein.
fn rounds_in(door: &Door, rulebook: &Rulebook) -> u32 {
    let DoorKind::Vein { feet } = door.kind else { return 0 };
    let rules = &rulebook.play.organs;
    (feet as f32 / (rules.crawl_feet_per_round + f32::from(door.is_one_way) * rules.current_feet_per_round)).ceil()
        as u32
}

/// The first passage of the cheapest route to a site that serves `reason`, if any route is worth the risk.
pub fn first_passage(pilot: &Autopilot, view: &View, senses: &Senses, reason: Reason) -> Option<usize> {
    let is_charted = view.is_charted;
    let mut known: Vec<Option<(&Site, bool)>> = vec![None; senses.sites.iter().len()];
    for (site, ..) in senses.sites.iter().filter(|(site, _, visited, ..)| {
        visited.is_some() || site.id == view.site.id || is_charted && site.cabins.is_empty()
    }) {
        known[site.id] = Some((site, senses.pulses.threaten(site.id)));
    }
    let is_under = view.site.is(OrganKind::Veins);
    let gasps = view.stats.get(Stat::BreathCost);
    let lungs = if pilot.skills.minds_its_air { (view.breath.con as f32 / gasps) as u32 } else { 999 };
    let spent = if is_under { ((view.breath.con - view.breath.left) as f32 / gasps).ceil() as u32 } else { 0 };
    let is_desperate = matches!(reason, Reason::Leave | Reason::Breathe);

    let onward = |&(id, held, first, last): &Leg| {
        let doors =
            known[id].into_iter().flat_map(|(site, pulses)| site.doors.iter().map(move |door| (site, pulses, door)));
        let is_known =
            |door: &Door| is_charted || pilot.doors.contains(&(id, door.passage)) || view.silk == Some(door.passage);
        let is_wanted = |door: &Door| reason != Reason::Seek || first.is_none() && view.silk == Some(door.passage);
        let seen = doors.filter(|(_, _, door)| door.is_passable && is_known(door) && is_wanted(door));
        let legs = seen.filter_map(|(site, pulses, door)| {
            let (is_in_veins, beyond) = (site.is(OrganKind::Veins), known[door.to].map(|(site, _)| site));
            let mut rounds = rounds_in(door, view.rulebook);
            if is_in_veins && first.is_none() {
                // Part of the way may be behind it already, or all of another vein ahead.
                let pace = 4.0 + 8.0 * f32::from(door.is_one_way);
                let (to_door, to_mouth) = (view.at.distance(door.at), view.at.distance(door.approach[0]));
                let is_in_it =
                    to_door < door.at.distance(door.approach[0]) && path_distance(view.at, &door.approach) < 2.0;
                rounds = if is_in_it { (to_door / pace).ceil() as u32 } else { rounds + (to_mouth / 4.0) as u32 };
                if view.site.current(view.at) != Vec2::ZERO
                    && !is_in_it
                    && view.site.current(view.at).dot(view.at) > 0.0
                {
                    return None;
                }
            } else if is_in_veins {
                rounds += JUNCTION;
            }
            // Down a vein that it does not know, it keeps enough to come back, or to go on by a middling one.
            let reserve = if beyond.is_none() && rounds > 0 && !is_in_veins {
                JUNCTION + rounds_in(door, view.rulebook).clamp(2, 4)
            } else {
                0
            };
            let short = (held + rounds + reserve).saturating_sub(lungs);
            let from = site.doors.iter().find(|entry| Some(entry.passage) == last).map_or(view.at, |entry| entry.at);
            let seconds = 2 + (from.distance(door.at) / 6.0) as u32 + 3 * rounds;
            let cost = seconds + DROWNING * short + PULSE * u32::from(pulses && first.is_some());
            let held = if beyond.is_some_and(|site| site.is(OrganKind::Veins)) { (held + rounds).min(40) } else { 0 };
            (is_desperate || short <= view.health.now / 12)
                .then_some(((door.to, held, first.or(Some(door.passage)), Some(door.passage)), cost))
        });
        legs.collect::<Vec<_>>()
    };
    let is_the_goal = |&(id, _, first, _): &Leg| {
        first.is_some()
            && match (known[id], reason) {
                (None, _) => matches!(reason, Reason::Explore | Reason::Seek),
                (Some((site, _)), Reason::Leave) => site.exit_wall.is_some(),
                (Some((site, _)), Reason::Heal) => senses.air_of(site) == Air::Good,
                (Some((site, pulses)), Reason::Breathe | Reason::Flee) => {
                    senses.air_of(site) != Air::None && !(pulses && reason == Reason::Flee)
                }
                (Some((site, _)), _) => {
                    id != view.site.id
                        && super::lookouts::unsurveyed(pilot, site).next().is_some()
                        && !site.is(OrganKind::Veins)
                        && !(view.stats.has(Stat::Scouting) && senses.is_not_worth_it(site))
                }
            }
    };
    let (legs, _) = dijkstra(&(view.site.id, spent, None, None), onward, is_the_goal)?;
    legs.last()?.2
}
