//! The shape of one chamber of the Spiderling Haunt: a nest, and blind crawlways that hook round it.

use bevy::prelude::*;

use super::TILE;
use crate::burrow::map::HAUNT_GRID_STEP;
use crate::rules::Dice;
use crate::rules::geometry::path_distance;

/// The least and greatest radius of a nest, in pixels.
const NEST_RADII: [f32; 2] = [7.9, 10.2];
/// The radius of a crawlway, in pixels.
const CRAWLWAY_RADIUS: f32 = 4.0;

/// The shape of one chamber of the Haunt: a round nest and its dead-end crawlways.
pub struct HauntChamber {
    /// The nest's centre, in pixels.
    pub nest: Vec2,
    radius: f32,
    crawlways: [[Vec2; 4]; 2],
}

impl HauntChamber {
    /// Generates the shape for a room, seeded by its position, so that it is always the same.
    pub fn new(room: Rect) -> Self {
        let middle = room.center();
        // 4096 packs x and y into one seed.
        let mut dice = Dice::new(middle.as_uvec2().dot(UVec2::new(1, 4096)).into());
        let turn = *dice.pick(&[-1.0, 1.0]);
        let crawlways = [-1.0, 1.0].map(|side| {
            let corner = Vec2::new(1.0, turn) * side * HAUNT_GRID_STEP * TILE;
            let end = corner.with_x(corner.x * dice.pick(&[0.4, 1.9]));
            let reach = f32::from(side == turn && dice.d(4) > 1);
            [Vec2::ZERO, corner * Vec2::new(1.3, 0.05), corner * Vec2::new(1.3, 1.0), end]
                .map(|point| middle + point * reach)
        });
        Self {
            nest: middle + dice.direction() * Vec2::new(4.0, 3.6),
            radius: dice.between(NEST_RADII[0], NEST_RADII[1]),
            crawlways,
        }
    }

    /// A point's signed distance from the chamber's wall, in pixels. It is negative inside.
    pub fn wall_distance(&self, point: Vec2) -> f32 {
        let crawlways = self.crawlways.iter().map(|path| path_distance(point, path) - CRAWLWAY_RADIUS);
        crawlways.fold(((point - self.nest) * Vec2::new(0.92, 1.2)).length() - self.radius, f32::min)
    }

    /// A point on the way through the chamber, from the end of one crawlway at -1 to the end of the other at 1.
    pub fn point_along(&self, part: f32) -> Vec2 {
        let (path, legs) = (self.crawlways[usize::from(part > 0.0)], part.abs().min(0.999) * 3.0);
        path[legs as usize].lerp(path[legs as usize + 1], legs.fract())
    }
}
