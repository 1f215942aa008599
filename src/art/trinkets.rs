//! Draws small props that appear in both acts: skulls, bones, sparkles, crowns and flames.

use bevy::prelude::*;

use super::Canvas;
use super::palette::{BONE, DANGER, DUSK, EARTH, FLESH, INK, Rgb, ramp_lerp};
use super::shapes::{Blob, place_points};

impl Canvas {
    /// Draws a small skull.
    pub(super) fn skull(&mut self, at: Vec2) {
        let at = at.floor() + 0.5;
        self.outlined_blob(Blob::new(at, 2.7, 2.4), &BONE[3..], DUSK[1]);
        self.line(at + Vec2::new(-1.0, 3.0), at + Vec2::new(1.0, 3.0), BONE[4], 1.0);
        self.dot(at - Vec2::X, INK);
        self.dot(at + Vec2::X, INK);
    }

    /// Draws a bone that reaches `half` each way from `at`.
    pub(super) fn bone(&mut self, at: Vec2, half: Vec2, colour: Rgb) {
        self.line(at - half + Vec2::Y, at + half + Vec2::Y, DUSK[1], 1.0);
        self.line(at - half, at + half, colour, 1.0);
        self.blob(Blob::round(at - half, 1.2), &[colour]);
        self.blob(Blob::round(at + half, 1.2), &[colour]);
    }

    /// Draws a glowing four-pointed star, with arms `size` pixels long.
    pub(super) fn sparkle(&mut self, at: Vec2, size: f32, colour: Rgb) {
        self.translucent_blob(Blob::round(at, size * 2.4), colour, 0.6, true);
        self.line(at - Vec2::X * size, at + Vec2::X * size, colour, 1.0);
        self.line(at - Vec2::Y * size, at + Vec2::Y * size, colour, 1.0);
        self.dot(at, EARTH[8]);
    }

    /// Draws a gold crown that stands on `base`.
    pub(super) fn crown(&mut self, base: Vec2, size: f32) {
        let shape = [(-5.0, 0.0), (-7.0, -9.0), (-3.0, -4.5), (0.0, -11.0), (3.0, -4.5), (7.0, -9.0), (5.0, 0.0)];
        let mut crown = Self::around(base, IVec2::splat((13.0 * size) as i32 + 2));
        crown.polygon(&place_points(base, Vec2::splat(size), shape), |point| {
            ramp_lerp(&EARTH[5..], 0.3 + (base.y - point.y) / 12.0 / size)
        });
        crown.outline(INK);
        crown.blob(Blob::round(base - Vec2::Y * 2.2 * size, 1.2 * size), &[DANGER[1]]);
        self.overlay(&crown);
    }

    /// Draws a flame that rises from `base`, and flickers with `time` in seconds.
    pub(super) fn flame(&mut self, base: Vec2, size: f32, time: f32) {
        // Two unrelated rates, in radians a second, make the flicker irregular.
        let sway = (time * 11.0).sin() + 0.6 * (time * 17.3).sin();
        for (radius, colour) in [(1.0, FLESH[4]), (0.82, FLESH[6]), (0.6, EARTH[7]), (0.36, EARTH[8])] {
            let tip = Vec2::new(sway * 0.25, -2.3 - 0.3 * (time * 13.0).cos()) * radius * size;
            self.tapered_line(base, base + tip, [radius * size, 0.4], &[colour]);
        }
    }
}
