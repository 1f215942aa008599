//! Paints Act I: the sky, the rock, the rooms and tunnels in it, and what lives in them.

pub mod ageing;
mod buried;
pub mod castle;
pub mod caves;
pub mod chambers;
mod deserted_lair;
mod eyes;
mod fluff;
mod folk;
mod forest;
mod fossils;
mod grottoes;
pub mod halls;
mod haunt_chamber;
pub mod hollow;
pub mod hollow_layer;
pub mod look;
mod loom;
mod midden;
pub mod monsters;
mod omens;
pub mod one_shot_effects;
mod ores;
mod ornament;
pub mod population_graph;
pub mod prey;
pub mod rock;
pub mod scenery;
mod silk;
pub mod sky;
mod skyline;
pub mod spider;
pub mod spider_pose;
pub mod style;
pub mod territory;
pub mod tokens_and_traces;
mod trees;
mod tunnel_props;
mod veins;
mod web_of_worlds;

use bevy::prelude::*;

use crate::burrow::map::SURFACE_Y;

/// Art pixels along one side of a tile of the burrow map.
pub const TILE: f32 = 4.0;
/// The mean y of the ground's surface, in pixels.
const HORIZON: f32 = SURFACE_Y * TILE;

/// The y of the ground's gently rolling surface at `x`, in pixels.
pub fn ground_y(x: f32) -> f32 {
    HORIZON + 2.2 * (x / 47.0).sin() + 1.4 * (x / 19.0 + 1.0).sin()
}

/// Returns [`ground_y`] as a lookup by column of pixels across `bounds`, for painters that need it at every pixel.
fn ground_y_lookup(bounds: IRect) -> impl Fn(f32) -> f32 {
    let columns: Vec<f32> = (bounds.min.x..bounds.max.x).map(|x| ground_y(x as f32 + 0.5)).collect();
    move |x| columns[(x - bounds.min.x as f32) as usize]
}

/// The top of a horizontal band for each thing to be scattered in `area`, at one to every `area_each` square pixels.
/// The bands run down from the area's top, so one that grows downward keeps what it had.
fn scatter_bands(area: Rect, band_height: f32, area_each: f32) -> impl Iterator<Item = f32> {
    let tops = (0..).map(move |band| area.min.y + band_height * band as f32).take_while(move |top| *top < area.max.y);
    tops.flat_map(move |top| std::iter::repeat_n(top, (area.width() * band_height / area_each) as usize))
}

/// Converts a rectangle from map tiles to pixels.
pub fn tiles_to_pixels(area: Rect) -> Rect {
    Rect { min: area.min * TILE, max: area.max * TILE }
}
