//! Places the pockets of air that a flood leaves, so that no floor is too far from one.

use bevy::prelude::*;

use crate::action::site::Site;
use crate::action::walk_distances::WalkDistances;

/// The most pockets in one organ, however close together house rules ask for them.
const MOST_POCKETS: usize = 24;

/// Where an organ's pockets of air lie. No tile is a longer walk than `spacing` tiles from the nearest.
pub fn pocket_positions(site: &Site, spacing: f32) -> Vec<Vec2> {
    let mut pockets: Vec<Vec2> = Vec::new();
    // The first is by the wall of a Gills, or else in the middle.
    let first = site.exit_wall.map_or(Vec2::ZERO, |(at, inward)| at + inward * 7.0);
    let mut furthest = site.push_out_of_walls(first, 1.0);
    loop {
        // Of the spots that serve the furthest floor, it takes a roomy one that is apart from the rest.
        let wanted = if pockets.is_empty() { 0.0 } else { 0.5 * spacing };
        let merit = |&(at, walk): &(Vec2, f32)| {
            let room = site.clearance(at).min(site.shore_distance(at));
            let apart = pockets.iter().map(|other| other.distance(at)).fold(0.6 * spacing, f32::min);
            12.0 * room.min(2.4) + room.min(4.0) + apart - (walk - wanted).abs()
        };
        let from_there = WalkDistances::new(site, &[furthest]);
        let near = from_there.iter().filter(|(_, walk)| *walk < spacing - 1.0);
        let best = near.map(|spot| (spot.0, merit(&spot))).max_by(|a, b| a.1.total_cmp(&b.1));
        pockets.push(best.map_or(furthest, |(at, _)| at));
        let from_pockets = WalkDistances::new(site, &pockets);
        let dry = from_pockets.iter().filter(|(at, _)| !site.is_in_pool(*at));
        match dry.max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((at, walk)) if walk > spacing && !pockets.contains(&at) && pockets.len() < MOST_POCKETS => {
                furthest = at
            }
            _ => return pockets,
        }
    }
}
