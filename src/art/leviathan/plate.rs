//! Paints the printed part of the map: old paper, and an anatomist's engraving of the beast.

use bevy::math::{IRect, IVec2, Rect};
use bevy::prelude::*;

use crate::art::noise::Noise;
use crate::art::palette::{BONE, EARTH, Rgb};
use crate::art::shapes::{Blob, bezier, place_points};
use crate::art::{Canvas, one_if, smoothstep};
use crate::rules::Dice;

/// The size of the plate at scale 1, in pixels.
pub(super) const PLATE_SIZE: Vec2 = Vec2::new(244.0, 118.0);

/// The colour of the paper.
pub(super) const PAPER: Rgb = Vec3::new(0.89, 0.81, 0.64);

/// The colour of the ink.
pub(super) const SEPIA: Rgb = EARTH[1];

/// Paints the paper, its ruled border and the beast.
pub(super) fn paint_plate(scale: f32) -> Canvas {
    let size = PLATE_SIZE * scale;
    let mut canvas = Canvas::new(IRect::from_corners(IVec2::ZERO, size.as_ivec2()));
    let stains = Noise::new(&mut Dice::new(7), 30.0 * scale, 24.0 * scale);
    canvas.fill_with(Rect::from_corners(Vec2::ZERO, size), |point| {
        let to_edge = point.min(size - point).min_element() / scale;
        let is_ruled = (to_edge - 2.0).abs() * scale < 0.6 || scale > 1.0 && (to_edge - 2.9).abs() * scale < 0.5;
        Some(if is_ruled {
            SEPIA
        } else {
            PAPER.lerp(EARTH[5], 0.3 * smoothstep(14.0, 0.0, to_edge) + 0.16 * stains.at(point).max(0.0))
        })
    });
    paint_engraving(&mut canvas, scale);
    canvas
}

/// Paints the beast laid open from the side: a frog's head and forelimb, an eel's tail, hatching, and its teeth.
fn paint_engraving(canvas: &mut Canvas, scale: f32) {
    // Each bend is a point to pull toward and a point to end at, clockwise from the upper lip.
    let bends = [
        [(8.0, 26.0), (26.0, 20.0)],
        [(30.0, 6.0), (44.0, 13.0)],
        [(70.0, 5.0), (110.0, 7.0)],
        [(180.0, 8.0), (208.0, 36.0)],
        [(228.0, 56.0), (237.0, 22.0)],
        [(242.0, 76.0), (208.0, 70.0)],
        [(180.0, 98.0), (100.0, 100.0)],
        [(104.0, 108.0), (86.0, 109.0)],
        [(76.0, 114.0), (62.0, 113.0)],
        [(70.0, 109.0), (60.0, 106.0)],
        [(72.0, 106.0), (80.0, 100.0)],
        [(24.0, 104.0), (7.0, 76.0)],
        [(22.0, 74.0), (33.0, 62.0)],
        [(18.0, 52.0), (6.0, 46.0)],
    ];
    let mut outline = vec![Vec2::new(6.0, 46.0) * scale];
    for bend in bends {
        let [pull, to] = place_points(Vec2::ZERO, Vec2::splat(scale), bend);
        outline.extend(bezier(outline[outline.len() - 1], pull, to, 12));
    }
    canvas.polygon(&outline, |point| {
        // The hatching thickens toward the hide, as an engraver rounds a body.
        let rim = ((point / scale - Vec2::new(116.0, 51.0)) / Vec2::new(104.0, 46.0)).length();
        let is_hatched = (point.x + point.y).rem_euclid(5.0) < 2.6 * smoothstep(0.84, 1.1, rim);
        PAPER.lerp(EARTH[8], 0.5).lerp(SEPIA, 0.45 * one_if(is_hatched))
    });
    // The rays of the fin, along the back and the tail.
    for (index, pair) in outline.windows(2).enumerate().take(80).skip(38) {
        let out = -(pair[1] - pair[0]).normalize_or_zero().perp();
        for root in [pair[0], pair[0].midpoint(pair[1])] {
            canvas.line(root, root + out * scale * (3.4 + (index as f32).sin()), SEPIA, 0.55);
        }
    }
    canvas.tapered_path(&outline, [0.6 * scale.sqrt(); 2], &[SEPIA]);
    let eye = Vec2::new(35.0, 19.0) * scale;
    canvas.outlined_blob(Blob::round(eye, 4.4 * scale), &[EARTH[6]], SEPIA);
    canvas.blob(Blob::new(eye, 3.0 * scale, 0.9 * scale), &[SEPIA]);
    for (x, y, way) in [(10.0, 48.5, 1.0), (16.5, 52.0, 1.0), (23.0, 56.0, 1.0), (12.0, 75.0, -1.0), (19.0, 72.5, -1.0)]
    {
        let slab = [(-2.2, 0.0), (-2.2, 5.0), (-1.2, 6.6), (1.2, 6.6), (2.2, 5.0), (2.2, 0.0)];
        let slab = place_points(Vec2::new(x, y) * scale, Vec2::new(1.0, way) * scale, slab);
        canvas.polygon(&slab, |_| BONE[4]);
        canvas.polyline(&slab, SEPIA, 1.0);
    }
}
