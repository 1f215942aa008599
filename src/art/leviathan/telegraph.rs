//! Paints the warning on the floor that a coming attack or hazard will cover.

use bevy::prelude::*;
use std::f32::consts::{PI, TAU};

use super::{TILE, in_pixels};
use crate::action::hit_zone::HitZone;
use crate::art::Canvas;
use crate::art::palette::{DANGER, EARTH, FLESH, INK};
use crate::rules::geometry::{cells, cells_covering, centre_of};

/// Paints a hit zone's warning, which fills as `progress` goes from 0 to 1. Its edge is dull until the aim locks.
/// The pale edge and chevrons make it readable, since red alone would be lost on flesh.
pub fn paint(zone: HitZone, progress: f32, is_locked: bool) -> Canvas {
    let (from, reach) = zone.origin_and_reach();
    let mut canvas = blank_canvas(zone);
    for at in cells(canvas.bounds()) {
        let offset = centre_of(at) - from * TILE;
        let inside = 1.0 - zone.distance(centre_of(at) / TILE) * TILE;
        // In a lane, the 0.7 sweeps the sides back, which makes chevrons.
        let (along, is_a_lane) = match zone {
            HitZone::Lane { heading, .. } => (offset.dot(heading) + offset.perp_dot(heading).abs() * 0.7, true),
            _ => (offset.length(), false),
        };
        let is_filled = along < reach * TILE * progress;
        // By pixels inside the edge: a dark outline, a 2-pixel border, and then the fill.
        let (colour, alpha) = match inside {
            ..-1.0 => continue,
            ..0.0 => (INK, 1.0),
            ..1.0 => (if is_locked { EARTH[8] } else { FLESH[7] }, 1.0),
            ..2.0 => (if is_locked { EARTH[8] } else { DANGER[1] }, 1.0),
            4.0.. if is_a_lane && along.rem_euclid(12.0) < 2.6 => (if is_filled { FLESH[7] } else { DANGER[1] }, 1.0),
            _ if is_filled && along > reach * TILE * progress - 1.5 => (FLESH[7], 1.0),
            _ if is_filled => (DANGER[0], if is_a_lane { 1.0 } else { 0.75 }),
            _ => (FLESH[2], 0.55),
        };
        canvas.set(at, colour, alpha);
    }
    canvas
}

/// Paints only the edge of a hit zone's warning, to go over the bodies that stand on it.
pub fn paint_edge(zone: HitZone, is_locked: bool) -> Canvas {
    let (mut canvas, (from, reach)) = (blank_canvas(zone), zone.origin_and_reach());
    let arc = |centre: Vec2, heading: Vec2, angle: f32, radius: f32| {
        (0..=24).map(move |step| centre + Vec2::from_angle(angle * (step as f32 / 24.0 - 0.5)).rotate(heading) * radius)
    };
    let corners: Vec<Vec2> = match zone {
        HitZone::Lane { heading, width, .. } => {
            let half = width / 2.0;
            arc(from + heading * (reach - half).max(half), heading, PI, half)
                .chain(arc(from + heading * half, -heading, PI, half))
                .collect()
        }
        HitZone::Sweep { heading, angle, .. } => arc(from, heading, angle, reach).chain([from]).collect(),
        HitZone::Spot { .. } => arc(from, Vec2::X, TAU, reach).collect(),
    };
    let outline = corners.iter().chain(corners.first()).map(|corner| *corner * TILE);
    canvas.polyline(&Vec::from_iter(outline), if is_locked { EARTH[8] } else { DANGER[1] }, 1.0);
    canvas
}

/// A transparent canvas that covers a hit zone.
fn blank_canvas(zone: HitZone) -> Canvas {
    let (from, reach) = zone.origin_and_reach();
    let area = match zone {
        HitZone::Lane { heading, width, .. } => Rect::from_corners(from, from + heading * reach).inflate(width / 2.0),
        _ => Rect::from_center_half_size(from, Vec2::splat(reach)),
    };
    Canvas::new(cells_covering(in_pixels(area).inflate(3.0)))
}
