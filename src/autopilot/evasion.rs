//! Gets the autopilot out of the way of attacks and hazards: on foot if there is time, and otherwise by a dodge.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::Autopilot;
use super::view::{PilotView, Threat};
use crate::action::input::{ActorAction, ActorInput};
use crate::content::OrganKind;
use crate::leviathan::organs::egg_cavity::Yolk;

/// How many evenly spaced directions are tried when looking for a way out of danger.
const ESCAPE_DIRECTIONS: u32 = 12;
/// The distance in tiles that the autopilot tries to keep from a threatened zone.
const SAFETY_MARGIN: f32 = 0.75;

/// Overrides the planned walk to avoid threats, fires and scalding pools, and presses Dodge if a hit is about to land.
pub fn evade(pilot: &mut Autopilot, view: &PilotView, intent: &mut ActorInput) {
    let (site, at) = (view.site, view.at);
    let is_scalding = site.is_organ(OrganKind::Stomach) || view.yolk.is_some_and(|yolk| yolk != Yolk::Still);
    let to_heat = |place: Vec2| {
        view.fires
            .iter()
            .map(|fire| fire.distance(place))
            .fold(if is_scalding { site.shore_distance(place) } else { f32::MAX }, f32::min)
    };
    let scalds = |place: Vec2| to_heat(place) < 0.3;
    let pace = if site.is_organ(OrganKind::Veins) {
        2.0
    } else if site.is_organ(OrganKind::Lungs) {
        2.8
    } else if view.is_flooded {
        3.7
    } else {
        4.8
    };
    let after = |walk: Vec2, tiles: f32| {
        at + walk * if walk == Vec2::ZERO { 0.0 } else { site.raycast(at, walk.normalize(), tiles + 0.6) - 0.6 }
    };
    let lands_in = |threat: &Threat| threat.due.since(view.now);
    let peril = |walk: Vec2| {
        let blows = view.threats.iter().map(|threat| {
            (SAFETY_MARGIN - threat.zone.distance(after(walk, pace * lands_in(threat)))).clamp(0.0, 3.0)
                / (0.3 + lands_in(threat))
        });
        blows.sum::<f32>() + 6.0 * f32::from(scalds(after(walk, 1.2)))
    };
    let ways =
        || (0..ESCAPE_DIRECTIONS).map(|bearing| Vec2::from_angle(bearing as f32 / ESCAPE_DIRECTIONS as f32 * TAU));
    let best = |cost: &dyn Fn(Vec2) -> f32| {
        ways().chain([Vec2::ZERO]).map(|way| (cost(way), way)).min_by(|a, b| a.0.total_cmp(&b.0))
    };

    let wanted = intent.walk;
    // Like a person, it changes its mind about its feet a few times a second, and not every tick.
    let is_deciding = pilot.planned.is_some_and(|(at, _)| at == view.now) || pilot.sidestep.is_none();
    if view.threats.is_empty() || is_deciding || scalds(after(pilot.sidestep.unwrap_or(wanted), 1.2)) {
        let shore = |walk: Vec2| if scalds(at) { -to_heat(at + walk) } else { 0.0 };
        let way = || best(&|walk| peril(walk) + 0.05 * walk.distance(wanted) + shore(walk)).map(|(_, way)| way);
        pilot.sidestep = if peril(wanted) > 0.0 { way() } else { None };
    }
    let walk = pilot.sidestep.unwrap_or(wanted);
    intent.walk = walk;

    let is_caught = view.threats.iter().any(|threat| {
        lands_in(threat) < pilot.timing
            && (threat.follows || threat.zone.overlaps_circle(after(walk, pace * lands_in(threat)), 0.5))
    });
    if pilot.skills.dodges
        && view.now >= view.dodge.ready
        && (is_caught || view.is_burning && view.threats.is_empty() || view.holder.is_some() && !view.has_the_harpoon)
    {
        let distance = view.rulebook.play.explorer.dodge.distance;
        let landing = |way: Vec2| {
            let place = after(way, distance);
            let is_wet = |place: Vec2| {
                scalds(place) || view.yolk.is_some() && view.has_light && site.shore_distance(place) < 0.3
            };
            let blows: f32 =
                view.threats.iter().map(|threat| (SAFETY_MARGIN - threat.zone.distance(place)).max(0.0)).sum();
            blows
                + 9.0 * f32::from(is_wet(place) || is_wet(place.midpoint(at)) || way == Vec2::ZERO)
                + 0.2 * way.distance(walk)
        };
        intent.walk = best(&landing).map_or(walk, |(_, way)| way);
        intent.press(ActorAction::Dodge);
    }
    // It aims for the middle of the dodge, and like a person is out by 70 ms or so either way.
    if view.threats.is_empty() || view.dodge.is_underway(view.now) {
        let error = pilot.nerves.between(-0.085, 0.085) + pilot.nerves.between(-0.085, 0.085);
        pilot.timing = view.rulebook.play.explorer.dodge.seconds / 2.0 + error;
    }
}
