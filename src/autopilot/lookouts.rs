//! The places from which the autopilot surveys a site.

use bevy::prelude::*;

use super::Autopilot;
use crate::action::site::Site;

/// The distance in tiles between the points from which a site is surveyed.
pub const LOOKOUT_SPACING: f32 = 12.0;

/// The points that the autopilot must visit to see a whole site, each with its number.
pub fn lookout_points(site: &Site) -> impl Iterator<Item = (i32, Vec2)> {
    let most = ((site.room.half_size().x - 4.0).max(0.0) / LOOKOUT_SPACING) as i32;
    let along = (-most..=most)
        .filter(|_| site.cabins.is_empty())
        .map(|stretch| (stretch, Vec2::X * stretch as f32 * LOOKOUT_SPACING));
    along.chain((0..).zip(site.cabins.iter().map(|cabin| cabin.center() - Vec2::X * 4.0)))
}

/// The lookout points of a site that the autopilot has not yet seen.
pub fn unsurveyed_lookouts<'a>(pilot: &'a Autopilot, site: &'a Site) -> impl Iterator<Item = Vec2> + 'a {
    let seen = pilot.surveyed.get(&site.id);
    lookout_points(site)
        .filter(move |(stretch, _)| seen.is_none_or(|seen| !seen.contains(stretch)))
        .map(|(_, place)| place)
}
