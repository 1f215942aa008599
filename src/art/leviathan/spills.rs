//! Paints the fire, oil and webs that effects leave on the floor, and the ring of an ability.

use bevy::math::{IVec2, Rect};
use bevy::prelude::*;

use super::TILE;
use super::patches::paint_circle;
use crate::action::combat::spills::{Spill, SpillKind};
use crate::action::site::Site;
use crate::art::Canvas;
use crate::art::palette::{BONE, EARTH, FLESH, Rgb};
use crate::rules::Dice;
use crate::rules::geometry::cells_covering;

/// Paints a spill that is centred on a position in tiles.
pub fn paint_spill(Spill { kind, radius }: Spill, centre: Vec2, site: &Site, time: f32) -> Canvas {
    let (at, reach) = (centre * TILE, radius * TILE);
    let mut canvas = Canvas::around(at, IVec2::splat(reach as i32 + 14));
    let dice = &mut Dice::new(u64::from(centre.x.to_bits()));
    if kind == SpillKind::Web {
        let spokes = Vec::from_iter(
            (0..=9)
                .map(|spoke| Vec2::from_angle(spoke as f32 * 0.698 + centre.x))
                .map(|way| way * site.sight_distance(centre, way, radius) * TILE),
        );
        spokes.iter().for_each(|&spoke| canvas.line(at, at + spoke, BONE[5], 0.7));
        for ring in [0.3, 0.6, 0.9] {
            canvas.polyline(&Vec::from_iter(spokes.iter().map(|&spoke| at + spoke * ring)), BONE[5], 0.7);
        }
        return canvas;
    }
    canvas.overlay(&paint_circle(centre, radius, site, |offset| {
        let inside = reach - offset.length() + 1.5 * (offset.to_angle() * 5.0 + centre.x).sin();
        let is_shiny = (offset.x * 0.2 + 2.0 * (offset.y * 0.3).sin()).sin() > 0.9;
        (inside > 0.0).then_some(match kind {
            SpillKind::Fire if inside < 1.5 => (EARTH[7], 1.0),
            SpillKind::Fire => (FLESH[5], 0.6),
            _ if inside < 1.2 || is_shiny => (EARTH[4], 0.9),
            _ => (EARTH[0], 0.8),
        })
    }));
    for _ in 0..if kind == SpillKind::Fire { 2 + (radius * radius * 1.4) as u32 } else { 0 } {
        let (offset, size) = (dice.direction() * dice.between(0.0, 1.0).sqrt() * radius * 0.85, dice.between(2.5, 4.5));
        if site.clearance(centre + offset) > 0.0 {
            canvas.flame(at + offset * TILE, size, time + size * 7.0);
        }
    }
    canvas
}

/// Paints the ring that spreads over the area of an effect, and the line to it from whoever threw it.
/// Positions are in pixels, and `part` goes from 0 to 1.
pub fn paint_burst(from: Vec2, at: Vec2, radius: f32, colour: Rgb, part: f32) -> Canvas {
    let mut canvas =
        Canvas::new(cells_covering(Rect::from_center_half_size(at, Vec2::splat(radius + 2.0)).union_point(from)));
    for inset in [0.0, 1.0] {
        let ring = (0..=40)
            .map(|step| at + Vec2::from_angle(step as f32 * 0.157) * (radius * (0.4 + 0.6 * part.sqrt()) - inset));
        canvas.polyline(&Vec::from_iter(ring), colour, 1.0 - part * part);
    }
    canvas.line(from.lerp(at, part), at, colour, 1.0 - part);
    canvas
}
