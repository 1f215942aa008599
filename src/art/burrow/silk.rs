//! Draws webs and cocoons.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use crate::art::palette::{BONE, DUSK, Rgb};
use crate::art::{Canvas, one_if};
use crate::rules::Dice;

impl Canvas {
    /// Draws an orb web. `reach` gives the pixels from the hub to the wall along each spoke.
    pub(in crate::art) fn web(
        &mut self,
        hub: Vec2,
        spokes: u32,
        radius: f32,
        (colour, alpha): (Rgb, f32),
        dice: &mut Dice,
        reach: impl Fn(Vec2) -> f32,
    ) {
        let spoke = |index: u32| Vec2::from_angle(TAU * (index as f32 + dice.between(-0.25, 0.25)) / spokes as f32);
        let spokes: Vec<(Vec2, f32)> = (0..spokes).map(spoke).map(|heading| (heading, reach(heading))).collect();
        for (&(heading, length), &(next, next_length)) in spokes.iter().zip(spokes.iter().cycle().skip(1)) {
            self.line(hub, hub + heading * length, colour, alpha);
            let mut ring = 4.5;
            while ring < radius.min(length).min(next_length) {
                // One thread in 12 is missing.
                if dice.d(12) > 1 {
                    let sag = heading.midpoint(next) * 0.93;
                    self.polyline(&[heading, sag, next].map(|way| hub + way * ring), colour, alpha * 0.7);
                }
                ring += 3.6 + radius / 15.0;
            }
        }
    }

    /// Draws a silk cocoon that hangs from `top`.
    pub(in crate::art) fn cocoon(&mut self, top: Vec2, size: f32) {
        let top = Vec2::new(top.x.floor() + 0.5, top.y);
        let length = 12.0 * size;
        self.fill_with(
            Rect::from_corners(top - Vec2::X * 5.0 * size, top + Vec2::new(5.0 * size, length + 1.0)),
            |point| {
                let (across, down) = (point.x - top.x, (point.y - top.y) / length);
                // The power of 1.3 moves the widest part below the middle.
                let width = (down.clamp(0.0, 1.0).powf(1.3) * PI).sin() * 2.5 * size + 0.3;
                let is_wrapping = (point.y - top.y + across * 0.6).rem_euclid(3.4) < 1.0;
                match across.abs() - width {
                    outside if outside < 0.0 && down < 1.0 => {
                        Some(BONE[(5.0 - one_if(across > 0.9) - 2.0 * one_if(is_wrapping)) as usize])
                    }
                    outside if outside < 1.0 && down > 0.12 => Some(DUSK[2]),
                    _ => None,
                }
            },
        );
    }
}
