//! Paints an emigrant's web, and the strand of silk that leads to a relic.

use bevy::prelude::*;

use super::TILE;
use crate::action::site::Site;
use crate::art::Canvas;
use crate::art::palette::{BONE, INK, VOID, WATER};
use crate::art::shapes::Blob;
use crate::rules::Dice;
use crate::rules::geometry::{path_length, point_along};

/// Paints an emigrant's web and its cocoons, spun from `hub` (in tiles) to the walls.
pub fn paint_web(site: &Site, hub: Vec2) -> Canvas {
    let (mut dice, at) = (Dice::new(site.look), hub * TILE);
    let mut canvas = Canvas::around(at, IVec2::splat(100));
    canvas.translucent_blob(Blob::round(at, 90.0), VOID[3], 0.7, true);
    // The distance to the wall, up to 7.5 tiles, plus 2.5 so that threads end on its face.
    let reach = |heading: Vec2| (site.raycast(hub, heading, 7.5) + 2.5) * TILE;
    canvas.web(at, 15, 66.0, (BONE[5], 0.85), &mut dice, reach);
    for _ in 0..5 {
        let heading = dice.direction();
        canvas.cocoon(at + heading * reach(heading).min(62.0) * 0.85 - Vec2::Y * 8.0, 1.3);
    }
    canvas
}

/// Paints the swaying strand that leads to a relic. A gleam runs along it, away from the player.
pub fn paint_guide_strand(from: Vec2, points: &[Vec2], time: f32) -> Canvas {
    let mut canvas = Canvas::around(from, IVec2::splat(96));
    let sway = |(index, leg): (usize, &[Vec2])| {
        leg[0].midpoint(leg[1]) + (leg[1] - leg[0]).perp() * 0.22 * (index as f32 * 1.1 - time * 2.5).sin()
    };
    let line: Vec<Vec2> = points.windows(2).enumerate().map(sway).collect();
    for (index, leg) in line.windows(2).enumerate() {
        canvas.line(leg[0] + Vec2::Y * 2.0, leg[1] + Vec2::Y * 2.0, INK, 0.6);
        canvas.tapered_line(leg[0], leg[1], [1.15 - 0.07 * index as f32; 2], &WATER[5..]);
    }
    if line.len() > 1 {
        canvas.sparkle(point_along(&line, (time * 0.7).fract() * path_length(&line)), 2.0, WATER[6]);
    }
    canvas
}
