//! Paints ores: a vein of gold nuggets, or a cluster of mithral crystals.

use bevy::prelude::*;

use super::TILE;
use super::hollow::HollowShape;
use crate::art::Canvas;
use crate::art::palette::{BONE, DUSK, EARTH, WATER};
use crate::art::shapes::Blob;
use crate::rules::Dice;

/// Paints as much of a gold vein or a mithral cluster as has formed at progress `done`.
pub(super) fn paint(canvas: &mut Canvas, ore: &HollowShape, done: f32) {
    let dice = &mut Dice::new(ore.hearth.x as u64);
    for &point in ore.tunnel.iter().flat_map(|vein| &vein.path[..ore.dug_points(done)]) {
        let width = 2.5 + 3.0 * (point.x * 0.21).sin().abs();
        for _ in 0..4 {
            let at = point * TILE + dice.direction() * dice.between(0.0, width);
            canvas.outlined_blob(Blob::new(at, dice.between(0.9, 2.5), dice.between(0.8, 1.7)), &EARTH[4..], EARTH[0]);
        }
    }
    let Some(area) = ore.room else { return };
    let mut shards: Vec<Vec2> = (0..60).map(|_| dice.direction() * dice.between(0.0, 1.0).sqrt()).collect();
    shards.sort_by(|a, b| b.length().total_cmp(&a.length()));
    for place in shards {
        let length = (10.0 - 6.5 * place.length()) * dice.between(0.6, 1.2) * ore.open_fraction(done);
        let heading = (place + dice.direction() * 0.4 - Vec2::Y * 0.5).normalize_or(Vec2::Y);
        let root = area.center() + place * (area.half_size() - 6.0);
        let corners = |grown: f32| {
            [(-0.5, 0.0), (-0.3, 0.3), (0.6, 0.3), (1.0, 0.0), (0.6, -0.3), (-0.3, -0.3)].map(|corner| {
                root + heading.rotate(Vec2::from(corner) * Vec2::new(length + grown, length + 3.0 * grown))
            })
        };
        canvas.polygon(&corners(1.2), |_| DUSK[1]);
        canvas.polygon(&corners(0.0), |point| match heading.perp_dot(point - root) {
            across if across.abs() < 0.6 => EARTH[8],
            across if across < 0.0 => WATER[6],
            _ if place.length() < 0.6 => WATER[4],
            _ => BONE[3],
        });
    }
}
