//! Paints Act I: the sky, the rock, the rooms and tunnels in it, and what lives in them.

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

/// Art pixels along one side of a tile of the burrow map.
pub const TILE: f32 = 4.0;
/// The mean y of the ground's surface, in pixels.
const HORIZON: f32 = SURFACE * TILE;

/// The y of the ground's gently rolling surface at `x`, in pixels.
pub fn ground(x: f32) -> f32 {
    HORIZON + 2.2 * (x / 47.0).sin() + 1.4 * (x / 19.0 + 1.0).sin()
}

/// Converts a rectangle from map tiles to pixels.
pub fn in_pixels(area: Rect) -> Rect {
    Rect { min: area.min * TILE, max: area.max * TILE }
}
