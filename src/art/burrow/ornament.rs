//! Paints a civilisation's ornament round the walls of a great chamber.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::fossils::paint_crystal;
use super::style::{BurrowStyle, Ornament};
use crate::art::Canvas;
use crate::art::palette::{BONE, INK};
use crate::art::shapes::{Blob, bezier};

/// Paints `count` pieces round a chamber. `wall` gives the point on its wall in a direction from `hub`.
pub(super) fn paint(
    canvas: &mut Canvas,
    style: &BurrowStyle,
    hub: Vec2,
    count: u32,
    wall: impl Fn(Vec2) -> Option<Vec2>,
) {
    let gilding = style.gilding;
    for nth in 0..count {
        let outward = Vec2::from_angle(TAU * (nth as f32 + 0.5) / count as f32).rotate(Vec2::NEG_Y);
        let Some(at) = wall(outward) else { continue };
        let (inward, size) = ((hub - at).normalize_or_zero(), if nth % 2 == 0 { 1.0 } else { 0.65 });
        match style.ornament {
            Ornament::Fangs => {
                let fang = bezier(
                    at - inward * 2.0,
                    at + inward * 5.0 * size,
                    at + (inward * 10.0 + inward.perp() * 3.0) * size,
                    3,
                );
                canvas.tapered_path(&fang, [3.6, 1.2], &[INK]);
                canvas.tapered_path(&fang, [2.6, 0.4], &BONE[3..]);
            }
            Ornament::Lanterns => {
                let lamp = at + inward * 3.0 + Vec2::Y * 6.0 * size * f32::from(outward.y < -0.2);
                canvas.line(at, lamp, BONE[4], 1.0);
                canvas.translucent_blob(Blob::round(lamp, 8.0), gilding[7], 0.8, true);
                canvas.outlined_blob(Blob::new(lamp, 2.2, 3.0), &gilding[5..], INK);
            }
            Ornament::Skulls => {
                canvas.bone(at, inward.perp() * 5.0, BONE[4]);
                canvas.skull(at + inward);
            }
            Ornament::Crystals => {
                paint_crystal(canvas, at + inward, at - inward * 8.0 * size, 1.6 + size, &gilding[3..])
            }
            Ornament::Ribs => {
                let rib = bezier(
                    at - inward * 5.0,
                    at + inward * 3.0,
                    at + inward * 6.0 + inward.perp() * 6.0 * outward.x.signum(),
                    4,
                );
                canvas.tapered_path(&rib, [2.8, 1.6], &[INK]);
                canvas.tapered_path(&rib, [1.8, 0.6], &gilding[4..]);
            }
            Ornament::Studs => {
                canvas.outlined_blob(Blob::round(at - inward * 2.0, 1.4 + 2.0 * size), &gilding[4..], INK);
                canvas.dot(at - inward * 2.0, INK);
            }
        }
    }
}
