//! Act I's pictures: the sky, the rock, the hollows in it, and what lives in them.

pub mod caves;
pub mod chambers;
mod eyes;
pub mod flourishes;
mod fluff;
mod forest;
mod fossils;
pub mod graph;
pub mod hollow;
pub mod hollows;
pub mod leavings;
mod loom;
mod mere;
mod midden;
pub mod monsters;
mod ores;
mod passage;
pub mod quarry;
pub mod rock;
mod seams;
mod silk;
pub mod sky;
pub mod spider;
pub mod spider_pose;
mod squatters;
mod warren;
mod weather;
mod web_of_worlds;
pub mod wonders;

use bevy::prelude::*;

use crate::burrow::map::SURFACE;

/// Pixels in a tile of the page.
pub const TILE: f32 = 4.0;
const HORIZON: f32 = SURFACE * TILE;

/// The height of the ground.
pub fn ground(x: f32) -> f32 {
    HORIZON + 2.2 * (x / 47.0).sin() + 1.4 * (x / 19.0 + 1.0).sin()
}

/// An area of the page, in pixels.
pub fn in_pixels(area: Rect) -> Rect {
    Rect { min: area.min * TILE, max: area.max * TILE }
}
