//! Paints the Bone Loom, with a cloth on it and its shuttle moving.

use bevy::prelude::*;

use super::style::BurrowStyle;
use crate::art::Canvas;
use crate::art::palette::{BONE, EARTH, INK};
use crate::art::shapes::{Blob, bezier};
use crate::rules::Dice;

/// Paints the loom in `area`, with its shuttle placed by `time` in seconds.
pub(super) fn paint(canvas: &mut Canvas, area: Rect, style: &BurrowStyle, time: f32, dice: &mut Dice) {
    let (middle, floor) = (area.center(), area.max.y - 2.0);
    // The y of the top beam, and of the cloth's woven edge.
    let (beam, fell) = (middle.y - 14.0, middle.y + 3.0);

    canvas.translucent_blob(Blob::new(middle + Vec2::Y * 7.0, 30.0, 22.0), style.tunnels[6], 0.75, true);
    for warp in -3..=3 {
        let x = middle.x + 4.6 * warp as f32;
        canvas.line(Vec2::new(x, beam), Vec2::new(x, floor - 9.0), BONE[5], 1.0);
        canvas.blob(Blob::round(Vec2::new(x + 0.5, floor - 8.0 - (warp % 2) as f32 * 2.0), 1.3), &BONE[2..5]);
    }
    let (cloth, repeat) = ([style.gilding[7], style.queen[5], style.queen[3], style.web[6]], *dice.pick(&[10.0, 15.0]));
    canvas.fill_with(Rect::new(middle.x - 16.0, beam, middle.x + 15.0, fell - 1.0), |point| {
        let within = (point - middle.with_y(beam)).rem_euclid(Vec2::splat(repeat)) - repeat / 2.0;
        Some(cloth[(within.abs().element_sum() / 2.0) as usize % cloth.len()])
    });
    for side in [-1.0, 1.0] {
        let [foot, bow, head] = [(19.0, floor - 2.0), (29.0, middle.y), (18.0, beam - 6.0)]
            .map(|(across, y)| Vec2::new(middle.x + side * across, y));
        let post = bezier(foot, bow, head, 8);
        canvas.tapered_path(&post, [3.8, 2.0], &[INK]);
        canvas.tapered_path(&post, [2.8, 1.0], &BONE[2..]);
        for (joint, size) in [(post[0], 3.6), (post[4], 3.0), (head, 2.4)] {
            canvas.outlined_blob(Blob::new(joint, size + 0.6, size - 0.6), &BONE[3..], INK);
        }
    }
    let ends = [-21.0, 21.0].map(|across| Vec2::new(middle.x + across, beam));
    canvas.tapered_line(ends[0], ends[1], [2.6; 2], &[INK]);
    canvas.tapered_line(ends[0], ends[1], [1.6; 2], &BONE[3..]);
    canvas.skull(Vec2::new(middle.x, beam - 2.0));
    canvas.bone(Vec2::new(middle.x + 14.0 * (time * 2.2).sin(), fell + 1.0), Vec2::X * 4.0, EARTH[8]);
}
