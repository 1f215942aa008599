//! The lane of a coming attack, which fills as it winds up.

use bevy::prelude::*;

use super::TILE;
use crate::art::Canvas;
use crate::art::palette::{DANGER, EARTH, FLESH, INK};
use crate::leviathan::blows::Lane;
use crate::rules::geometry::{cells, centre_of};

/// Its pale edge and chevrons carry it, since red alone would be lost on flesh.
pub fn lane(lane: Lane, progress: f32) -> Canvas {
    let (from, length, half) = (lane.from * TILE, lane.reach * TILE + 3.0, lane.width * TILE / 2.0 + 1.0);
    let mut canvas = Canvas::around(from + lane.heading * length / 2.0, IVec2::splat((length / 2.0 + half) as i32 + 2));
    for at in cells(canvas.bounds()) {
        let offset = centre_of(at) - from;
        let (along, across) = (offset.dot(lane.heading), offset.perp_dot(lane.heading).abs());
        let pointed = along + across * 0.7;
        let inside = (half - across).min(along).min((length - pointed) * 0.8);
        let is_filled = pointed < length * progress;
        let (colour, alpha) = match inside {
            ..-1.0 => continue,
            ..0.0 => (INK, 1.0),
            ..1.0 => (EARTH[8], 1.0),
            ..2.0 => (DANGER[1], 1.0),
            _ if pointed.rem_euclid(12.0) < 2.6 && across < half * 0.62 => {
                (if is_filled { FLESH[7] } else { DANGER[1] }, 1.0)
            }
            _ if is_filled => (DANGER[0], 1.0),
            _ => (FLESH[2], 0.7),
        };
        canvas.set(at, colour, alpha);
    }
    canvas
}
