//! Act II's painters: organs, their fixtures, loot and creatures, and the sea outside.

pub mod ascent;
pub mod beast;
pub mod bestiary;
pub mod caches;
pub mod chart;
pub mod chase;
mod costumes;
pub mod doors;
pub mod endings;
pub mod fixtures;
mod floors;
pub mod hazards;
pub mod loot;
pub mod marks;
pub mod patches;
mod plate;
mod pools;
mod ribs;
pub mod sailor;
pub mod sea;
mod ship;
pub mod spills;
pub mod telegraph;
pub mod terrain;
pub mod terrain_draft;
pub mod terrain_layers;
pub mod weapons;
pub mod webs;
pub mod wreck_interior;

use bevy::math::Rect;

/// Pixels in a tile of the Leviathan.
pub const TILE: f32 = 9.0;

/// Converts an area from tiles to pixels.
pub fn in_pixels(area: Rect) -> Rect {
    Rect { min: area.min * TILE, max: area.max * TILE }
}
