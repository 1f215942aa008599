//! Paints what is met on the swim up: bubbles, and the jaws of the beast that follows.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::art::canvas::Canvas;
use crate::art::palette::{BONE, DUSK, EARTH, FLESH, INK, WATER, ramp_lerp};
use crate::art::shapes::{Blob, bezier};

/// Paints a great wobbling bubble, centred on a position in pixels.
pub fn paint_bubble(at: Vec2, time: f32) -> Canvas {
    let mut canvas = Canvas::around(at, IVec2::splat(26));
    let wobble = 1.5 * (time * 4.0 + at.y).sin();
    let bubble = Blob::new(at, 19.0 + wobble, 16.0 - wobble);
    canvas.translucent_blob(bubble, WATER[6], 0.35, false);
    let rim: Vec<Vec2> = (0..=24).map(|step| at + Vec2::from_angle(step as f32 / 24.0 * TAU) * bubble.radii).collect();
    canvas.tapered_path(&rim, [1.0; 2], &[WATER[6]]);
    canvas.blob(Blob::new(at - 8.0, 4.0, 2.0).toward(Vec2::from_angle(-0.7)), &[EARTH[8]]);
    canvas
}

/// Paints the beast's head from the side, coming up with its snout at `snout`. `gape` goes from 0 (shut) to 1.
pub fn paint_jaws(snout: Vec2, gape: f32, time: f32) -> Canvas {
    let mut canvas = Canvas::around(snout + Vec2::Y * 125.0, IVec2::new(112, 135));
    let (hide, hinge) = ([INK, DUSK[1], DUSK[2], DUSK[4], WATER[3]], snout + Vec2::Y * 84.0);
    let neck =
        bezier(hinge + Vec2::Y * 30.0, hinge + Vec2::new(18.0 * (time * 2.0).sin(), 100.0), hinge + Vec2::Y * 220.0, 4);
    canvas.tapered_path(&neck, [50.0, 44.0], &hide);
    let tips = [-1.0, 1.0].map(|side| snout + Vec2::new(side * (13.0 + 32.0 * gape), 12.0));
    canvas.polygon(&[hinge + Vec2::Y * 24.0, tips[0] + Vec2::Y * 10.0, tips[1] + Vec2::Y * 10.0], |point| {
        ramp_lerp(&FLESH[..5], (hinge.y - point.y) / 70.0)
    });
    for (side, tip) in [-1.0, 1.0].into_iter().zip(tips) {
        let root = hinge + Vec2::X * side * 32.0;
        for tooth in 0..5 {
            let part = 0.05 + 0.16 * tooth as f32;
            let gum = tip.lerp(root, part) - Vec2::X * side * (6.0 + 14.0 * part);
            let point = gum - Vec2::new(side * 13.0, 3.0);
            canvas.tapered_line(gum, point, [5.6, 4.6], &[INK]);
            canvas.tapered_line(gum, point, [4.6, 3.6], &BONE[2..]);
        }
        canvas.tapered_line(root, tip, [25.0, 9.0], &hide);
        let eye = root + Vec2::new(side * 13.0, 6.0);
        canvas.outlined_blob(Blob::new(eye, 7.0, 9.0), &EARTH[5..8], INK);
        canvas.blob(Blob::new(eye - Vec2::Y * 2.0, 1.6, 6.0), &[INK]);
    }
    canvas.outline(WATER[4]);
    canvas
}
