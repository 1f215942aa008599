//! A* pathfinding and path following within one site, round its walls, fixtures and pool.

use bevy::prelude::*;
use pathfinding::prelude::astar;
use serde::{Deserialize, Serialize};

use super::clock::Clock;
use super::site::{Door, Site};
use crate::rules::geometry::{cell_of, centre_of};

/// Seconds after which a path is searched for again.
const REPATH_SECONDS: f32 = 2.0;
/// The offsets from a tile to its eight neighbours.
const NEIGHBOUR_OFFSETS: [(i32, i32); 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];

/// Steers a body toward a goal within its site, and caches the path there.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct PathFollower {
    /// The waypoints still to be walked, last first.
    path: Vec<Vec2>,
    /// The goal of the cached path, and when it was found.
    plan: Option<(Vec2, Clock)>,
    /// Whether it keeps out of pools.
    pub is_wary: bool,
    /// The passage that it means to go through.
    pub passage: Option<usize>,
    /// Circles that it goes round if it can, each a centre and a radius. One that holds its goal does not count.
    #[serde(default)]
    pub avoided: Vec<(Vec2, f32)>,
}

impl PathFollower {
    /// A path follower that keeps out of pools.
    pub fn avoiding_pools() -> Self {
        Self { is_wary: true, ..default() }
    }

    /// Discards the cached plan and the door that was being approached.
    pub fn reset(&mut self) {
        (self.plan, self.passage) = (None, None);
    }

    /// The unit direction to walk now to reach `goal`: straight if the way is clear, or else along an A* path.
    pub fn steer_toward(&mut self, site: &Site, at: Vec2, goal: Vec2, now: Clock) -> Vec2 {
        self.passage = None;
        if self.is_line_walkable(site, at, goal) {
            self.plan = None;
            return (goal - at).normalize_or_zero();
        }
        if self.plan.is_none_or(|(old, made)| old.distance(goal) > 2.5 || now.since(made) > REPATH_SECONDS) {
            (self.path, self.plan) = (self.find_path(site, at, goal), Some((goal, now)));
        }
        while let [.., after, next] = self.path[..]
            && (at.distance(next) < 0.7 || at.distance(after) < 4.0 && self.is_line_walkable(site, at, after))
        {
            self.path.pop();
        }
        let next = if self.path.len() > 1 { self.path[self.path.len() - 1] } else { goal };
        (next - at).normalize_or_zero()
    }

    /// The direction to walk now to reach a door and push through it. Records its passage as the one to take.
    pub fn steer_through_door(&mut self, site: &Site, at: Vec2, door: &Door, now: Clock) -> Vec2 {
        let step = door.at + door.inward * 1.4;
        let way = if at.distance(step) < 1.0 { -door.inward } else { self.steer_toward(site, at, step, now) };
        self.passage = Some(door.passage);
        way
    }

    /// The signed distance in tiles from a point to the nearest circle that is avoided on the way to `goal`.
    fn distance_to_avoided(&self, point: Vec2, goal: Vec2) -> f32 {
        let in_the_way = self.avoided.iter().filter(|(centre, radius)| centre.distance(goal) > *radius);
        in_the_way.map(|(centre, radius)| centre.distance(point) - radius).fold(f32::MAX, f32::min)
    }

    /// Whether a body can walk straight between two points, clear of walls and, if it is wary, of the pool.
    fn is_line_walkable(&self, site: &Site, from: Vec2, to: Vec2) -> bool {
        let (heading, length) = (to - from).normalize_and_length();
        let minds_the_pool = self.is_wary && site.pool.is_some();
        let mut travelled = 0.6;
        while travelled < length - 0.3 {
            let point = from + heading * travelled;
            let shore = if minds_the_pool { site.shore_distance(point) } else { f32::MAX };
            let room = site.clearance(point).min(shore).min(self.distance_to_avoided(point, to)) - 0.55;
            if room < 0.0 {
                return false;
            }
            travelled += room.max(0.5);
        }
        true
    }

    /// Finds an A* path over the site's tiles, last waypoint first. It is empty if there is no way.
    fn find_path(&self, site: &Site, from: Vec2, to: Vec2) -> Vec<Vec2> {
        let goal = cell_of(to);
        let steps = |&at: &IVec2| {
            NEIGHBOUR_OFFSETS.into_iter().map(IVec2::from).filter_map(move |step| {
                let tile = site.tiles.get(at + step)?;
                let is_wet =
                    self.is_wary && tile.pool < 0.8 || self.distance_to_avoided(centre_of(at + step), to) < 0.8;
                let cost = if step.length_squared() == 1 { 10 } else { 14 } + 6 * u32::from(tile.solid > -1.3);
                (tile.solid < -0.65).then_some((at + step, cost + 150 * u32::from(is_wet)))
            })
        };
        let estimate = |&at: &IVec2| {
            let apart = (at - goal).abs().as_uvec2();
            10 * apart.max_element() + 4 * apart.min_element()
        };
        let path = astar(&cell_of(from), steps, estimate, |&at| at.chebyshev_distance(goal) <= 1);
        path.map_or(Vec::new(), |(path, _)| path.into_iter().rev().map(centre_of).collect())
    }
}
