//! Paints the props along the spiders' tunnels. They are painted into the wall, so they cost nothing in a frame.

use bevy::prelude::*;

use super::TILE;
use super::hollow::HollowShape;
use crate::art::Canvas;
use crate::art::palette::{BONE, DUSK, EARTH, WATER};
use crate::rules::Dice;

/// Points of a tunnel's path between one prop and the next.
const PROP_SPACING: usize = 4;

/// Paints bones, cocoons, stalactites and cobwebs along the dug part of a tunnel, outside `rooms`.
/// They are drawn too large, and the caller clips them to the walls.
pub(super) fn paint(canvas: &mut Canvas, hollow: &HollowShape, done: f32, rooms: &[Rect]) {
    let Some(tunnel) = hollow.tunnel else { return };
    for leg in tunnel.path[..hollow.dug_points(done)].windows(2).step_by(PROP_SPACING) {
        let (at, along) = (leg[0] * TILE, (leg[1] - leg[0]).normalize_or(Vec2::X));
        let is_wanted = canvas.bounds().as_rect().inflate(14.0).contains(at);
        if !is_wanted || rooms.iter().any(|room| room.inflate(3.0).contains(at)) {
            continue;
        }
        let dice = &mut Dice::new(at.x.to_bits().into());
        // Within about 37° of horizontal.
        let is_level = along.y.abs() < 0.6;
        match dice.d(5) {
            _ if hollow.starlight(at) > 0.5 => paint_stars(canvas, at, dice),
            1 if is_level => {
                canvas.bone(at + Vec2::new(4.0, 3.0), along * 3.0, BONE[4]);
                match dice.d(3) {
                    1 => canvas.skull(at + Vec2::new(-2.0, 2.0)),
                    _ => canvas.bone(at + Vec2::new(-1.0, 2.5), dice.direction() * 2.5, BONE[3]),
                }
            }
            2 if is_level => {
                canvas.line(at - Vec2::Y * 9.0, at, BONE[4], 1.0);
                canvas.cocoon(at - Vec2::Y * 4.0, 0.7);
            }
            4 | 5 if is_level => {
                // Teeth of stone, from the roof and from the floor.
                for (across, length) in [(-4.0, 5.0), (0.5, 8.0), (5.0, -5.5_f32)] {
                    let root = at + along * across - Vec2::Y * 7.5 * length.signum();
                    canvas.tapered_line(root, root + Vec2::Y * length, [2.4, 0.4], &DUSK[1..4]);
                }
            }
            3 => paint_cobweb(canvas, at, along.perp() * *dice.pick(&[-1.0, 1.0])),
            _ => {}
        }
    }
}

/// Paints a fan of threads from the wall in the direction `toward`.
fn paint_cobweb(canvas: &mut Canvas, at: Vec2, toward: Vec2) {
    let hub = at + toward * 7.0;
    let spokes = [-1.2, -0.45, 0.4, 1.2].map(|angle| Vec2::from_angle(angle).rotate(-toward));
    spokes.iter().for_each(|&spoke| canvas.line(hub, hub + spoke * 12.0, EARTH[7], 0.5));
    for ring in [5.5, 9.5] {
        canvas.polyline(&spokes.map(|spoke| hub + spoke * ring), EARTH[7], 0.45);
    }
}

/// Paints a few stars, for the tunnel near the Web of Worlds.
fn paint_stars(canvas: &mut Canvas, at: Vec2, dice: &mut Dice) {
    (0..3).for_each(|_| canvas.dot(at + dice.direction() * 5.0, BONE[5]));
    canvas.sparkle(at + dice.direction() * 2.0, dice.d(2) as f32, *dice.pick(&[EARTH[7], WATER[6]]));
}
