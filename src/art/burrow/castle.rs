//! Paints the castle on the surface, and its farms.

use bevy::prelude::*;

use super::ground_y;
use super::halls::block;
use crate::art::Canvas;
use crate::art::palette::{BONE, DANGER, EARTH, INK, WATER};
use crate::art::shapes::{Blob, place_points};

/// Paints the keep standing at `foot`, with a flag that flies by `time` in seconds.
pub(super) fn paint_keep(canvas: &mut Canvas, foot: Vec2, time: f32) {
    let foot = foot.floor();
    for (across, half, height) in [(0.0, 13.0, 15.0), (-13.0, 4.0, 23.0), (13.0, 4.0, 23.0), (0.0, 5.0, 31.0)] {
        let top = foot + Vec2::new(across, -height);
        for merlon in (0..=(half / 2.0) as u32).map(|nth| top + Vec2::X * (4.0 * nth as f32 - half)) {
            block(canvas, Rect::from_center_size(merlon - Vec2::Y, Vec2::new(2.0, 4.0)), &BONE[4..5]);
        }
        block(canvas, Rect::from_corners(top - Vec2::X * half, foot + Vec2::new(across + half, 2.0)), &BONE[2..]);
        canvas.fill_rect(Rect::from_center_size(top + Vec2::Y * 6.0, Vec2::new(2.0, 4.0)), EARTH[7]);
    }
    canvas.blob(Blob::new(foot - Vec2::Y * 2.0, 3.4, 6.0), &[INK]);
    let mast = foot - Vec2::Y * 43.0;
    canvas.line(mast, mast + Vec2::Y * 10.0, BONE[5], 1.0);
    canvas.polygon(
        &place_points(mast, Vec2::ONE, [(1.0, 0.0), (10.0, 2.5 + 1.5 * (time * 5.0).sin()), (1.0, 5.0)]),
        |_| DANGER[1],
    );
}

/// Paints a cottage and its field at `x`.
pub fn paint_farm(x: f32) -> Canvas {
    let foot = Vec2::new(x, ground_y(x)).floor();
    let mut canvas = Canvas::around(foot - Vec2::Y * 8.0, IVec2::new(18, 14));
    for stalk in (3..15).map(|across| foot + Vec2::X * across as f32) {
        canvas.line(stalk, stalk - Vec2::Y * (4.0 + stalk.x % 2.0 * 2.0), EARTH[6 + stalk.x as usize % 2], 1.0);
    }
    block(&mut canvas, Rect::from_corners(foot - Vec2::new(11.0, 8.0), foot + Vec2::new(1.0, 1.0)), &BONE[4..]);
    canvas.polygon(&place_points(foot, Vec2::ONE, [(-14.0, -7.0), (-5.0, -16.0), (4.0, -7.0)]), |point| {
        EARTH[4 + point.y as usize % 2]
    });
    canvas.fill_rect(Rect::from_corners(foot - Vec2::new(7.0, 5.0), foot - Vec2::X * 4.0), WATER[2]);
    canvas.outline(INK);
    canvas
}
