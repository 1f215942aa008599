//! Paints terrain and bodies into plain images, with no GPU.
//!
//! Everything here is measured in art pixels, with `y` down. Painters mix colours freely; the
//! [`palette::dither_table`] table then dithers the finished picture into the palette.

pub mod burrow;
mod canvas;
pub mod icons;
pub mod leviathan;
mod named_colours;
mod noise;
pub mod palette;
pub mod print;
pub mod relics;
mod shapes;
mod trinkets;

use bevy::math::{IRect, IVec2};
use bevy::tasks::futures_lite::future::yield_now;

pub use canvas::{Canvas, Detail};

/// Smoothstep of `value`: 0 at `from` and 1 at `to`. `to` may be the smaller.
#[inline]
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let part = ((value - from) / (to - from)).clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

/// 1 if `condition` holds and 0 if not, for shading by arithmetic.
#[inline]
fn one_if(condition: bool) -> f32 {
    f32::from(condition)
}

/// Yields if `pixel` is the first of its row, so that a slow painter's work can be spread over frames.
async fn yield_at_row_start(pixel: IVec2, bounds: IRect) {
    if pixel.x == bounds.min.x {
        yield_now().await;
    }
}
