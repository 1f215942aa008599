//! Opens a site's wall at each door, so that on a map the door leads somewhere.

use bevy::prelude::*;

use crate::action::site::{DistanceTile, Door, Site};
use crate::rules::Grid;
use crate::rules::geometry::{cells_covering, centre_of, segment_distance};

/// How far beyond its door the middle of a landing lies, in tiles.
const LANDING_DISTANCE: f32 = 4.4;
const LANDING_RADIUS: f32 = 2.3;
/// Half the width of the way from a door to its landing, in tiles.
const GAP_RADIUS: f32 = 1.25;
/// How far from a landing the distances to it are kept, in tiles.
const REACH: f32 = 10.0;

/// The middle of the landing beyond a door.
pub(super) fn landing(door: &Door) -> Vec2 {
    door.at - door.inward * LANDING_DISTANCE
}

/// Whether a door is a hole in a wreck that stands on the site's floor, and so is not in its wall.
pub(super) fn is_in_a_hull(site: &Site, door: &Door) -> bool {
    site.tiles.sample(door.at - door.inward * 1.5, |tile| tile.flesh) < 0.0
}

/// A copy of a site with a landing beyond each door. A hole in a hull has only a niche.
pub(super) fn with_landings(site: &Site) -> Site {
    let bounds = site.tiles.bounds().inflate(REACH as i32);
    let far = DistanceTile { flesh: REACH, solid: REACH, pool: REACH, current: Vec2::ZERO };
    let mut tiles = Grid::from_fn(bounds, |at| site.tiles.get(at).copied().unwrap_or(far));
    for door in &site.doors {
        let end = if is_in_a_hull(site, door) { door.at - door.inward * 0.8 } else { landing(door) };
        let radius = if end == landing(door) { LANDING_RADIUS } else { GAP_RADIUS };
        tiles.edit(cells_covering(Rect::from_corners(door.at, end).inflate(REACH)), |at, tile| {
            let gap = segment_distance(centre_of(at), door.at + door.inward, end) - GAP_RADIUS;
            let distance = gap.min(centre_of(at).distance(end) - radius);
            (tile.flesh, tile.solid) = (tile.flesh.min(distance), tile.solid.min(distance));
        });
    }
    Site { tiles, ..site.clone() }
}
