//! The places from which the autopilot surveys a site.

use super::Autopilot;
use crate::action::site::Site;
use crate::rules::geometry::cells;
use bevy::prelude::*;

/// The distance in tiles between the points from which a site is surveyed.
const LOOKOUT_SPACING: f32 = 8.0;
/// A lookout counts as seen from within this many tiles.
pub const LOOKOUT_RANGE: f32 = 15.0;

/// The points that the autopilot must see to have seen a whole site, each with its number.
pub fn lookout_points(site: &Site) -> impl Iterator<Item = (i32, Vec2)> {
    let most = (site.room.half_size() / LOOKOUT_SPACING).as_ivec2();
    let grid =
        cells(IRect { min: -most, max: most + 1 }).map(|cell| site.room.center() + cell.as_vec2() * LOOKOUT_SPACING);
    // One that falls just inside a wall is moved out, so that a narrow lobe has its own.
    (0..)
        .zip(grid.map(|at| if site.clearance(at) > -3.0 { site.push_out_of_walls(at, 1.2) } else { at }))
        .filter(|(_, at)| site.clearance(*at) > 1.0 && !site.is_in_pool(*at))
}

/// The lookout points of a site that the autopilot has not yet seen.
pub fn unsurveyed_lookouts<'a>(pilot: &'a Autopilot, site: &'a Site) -> impl Iterator<Item = Vec2> + 'a {
    let seen = pilot.surveyed.get(&site.id);
    lookout_points(site)
        .filter(move |(number, _)| seen.is_none_or(|seen| !seen.contains(number)))
        .map(|(_, place)| place)
}
