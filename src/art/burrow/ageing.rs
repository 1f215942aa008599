//! Paints what the years add to a burrow: silk in its tunnels, rooms and trees, heaps of bones, and each Queen's mark.

use bevy::prelude::*;

use super::hollow_layer::HollowLayer;
use super::spider_pose::SpiderLook;
use super::{TILE, ground_y, tiles_to_pixels};
use crate::art::Canvas;
use crate::art::palette::{BONE, EARTH, INK, ramp_step};
use crate::art::shapes::{Blob, bezier};
use crate::burrow::RoomKind;
use crate::burrow::map::Excavation;
use crate::rules::Dice;
use crate::rules::geometry::cells_covering;

/// The years after which a room looks no older.
const OLDEST: u32 = 16;

/// Paints the silk and bones that a room and its tunnel have after `years`. A later year only adds to an earlier one.
pub fn paint_room(dig: &Excavation, years: u32, hollows: &HollowLayer) -> Canvas {
    let (room, years) = (tiles_to_pixels(dig.area), years.min(OLDEST));
    let mut canvas = Canvas::new(cells_covering(tiles_to_pixels(dig.tunnel.bounds()).union(room).inflate(8.0)));
    let way = Vec::from_iter(dig.tunnel.path.iter().map(|&point| point * TILE).filter(|&point| !room.contains(point)));
    let dice = &mut Dice::new(dig.entry as u64 + dig.area.min.x as u64);
    let wall = |from: Vec2, heading: Vec2, most: f32| {
        Some(hollows.raycast(from, heading, most))
            .filter(|&far| far > 0.0 && far < most)
            .map(|far| from + heading * far)
    };
    let is_furnished =
        matches!(dig.kind, RoomKind::Lair | RoomKind::QueensLair | RoomKind::RoyalLarder | RoomKind::Loom);
    for year in 0..years {
        for _ in 0..way.len().div_ceil(9) {
            let (at, across) = (*dice.pick(&way), dice.direction());
            if let Some((from, to)) = wall(at, across, 12.0).zip(wall(at, -across, 12.0)) {
                canvas.polyline(&bezier(from, at + Vec2::Y * 2.0, to, 3), BONE[5], 0.6);
            }
        }
        if is_furnished {
            // Swags of silk hang between points of the roof, and lower each year.
            let lean = dice.between(-1.5, 1.5);
            let ends = [-0.42, 0.42]
                .map(|by| wall(room.center(), Vec2::from_angle(lean + by).rotate(Vec2::NEG_Y), room.width() * 0.62));
            if let [Some(from), Some(to)] = ends {
                let sag = (room.center() - from.midpoint(to)).normalize_or_zero() * (1.0 + 0.55 * year as f32);
                canvas.polyline(&bezier(from, from.midpoint(to) + sag, to, 6), BONE[5], 0.85);
            }
            for _ in 0..2 {
                let across = dice.between(0.14, 0.4) * room.width() * dice.pick(&[-1.0, 1.0]);
                let (half, is_a_skull) = (dice.direction() * Vec2::new(3.5, 1.5), dice.d(4) == 1);
                let Some(floor) = wall(room.center() + Vec2::X * across, Vec2::Y, room.height() * 0.6) else {
                    continue;
                };
                let at = floor - Vec2::Y * (2.0 + 0.4 * year as f32);
                if is_a_skull { canvas.skull(at - Vec2::Y) } else { canvas.bone(at, half, BONE[4]) }
            }
        }
    }
    canvas
}

/// Paints the webs and wrapped prey that spread through the forest in `years`, outward from `forest_x`.
pub fn paint_forest(forest_x: f32, years: u32) -> Canvas {
    let (mut canvas, dice) =
        (Canvas::around(Vec2::new(forest_x, ground_y(forest_x) - 26.0), IVec2::new(180, 34)), &mut Dice::new(7));
    for year in 0..years.min(OLDEST) {
        let x = forest_x + (26.0 + 8.0 * year as f32) * if year % 2 == 0 { 1.0 } else { -1.0 };
        let (hub, ground) = (Vec2::new(x, ground_y(x) - dice.between(12.0, 32.0)), ground_y(x));
        let reach = |heading: Vec2| if heading.y > 0.6 { (ground - hub.y) / heading.y } else { 15.0 };
        let radius = dice.between(9.0, 14.0);
        canvas.web(hub, 7, radius, (BONE[5], 0.6), dice, reach);
        if year % 3 == 2 {
            canvas.cocoon(hub, 0.8);
        }
    }
    canvas
}

/// Paints a banner for each Queen who has reigned, in her own colours and with her own marking, along the roof.
pub(super) fn paint_queens_banners(canvas: &mut Canvas, room: Rect, queens: &[SpiderLook], hollows: &HollowLayer) {
    for (nth, look) in queens.iter().rev().take(8).rev().enumerate() {
        let across = [-33.0, 33.0, -21.0, 21.0, -40.0, 40.0, -9.0, 9.0][nth];
        let under = room.center() + Vec2::X * across;
        let top = (under - Vec2::Y * (hollows.raycast(under, Vec2::NEG_Y, room.height() / 2.0) - 2.0)).floor() + 0.5;
        let mut banner = Canvas::around(top + Vec2::Y * 10.0, IVec2::new(8, 14));
        banner.fill_with(Rect::from_corners(top - Vec2::X * 5.0, top + Vec2::new(5.0, 21.0)), |point| {
            let on = (point - top - Vec2::Y * 9.0).yx() / Vec2::new(6.5, 5.0);
            let colour = if on.length() < 1.0 && (look.blazon)(on) {
                look.mark
            } else {
                ramp_step(&look.coat, 0.55 - on.y * 0.2)
            };
            (point.y - top.y < 17.0 + (point.x - top.x).abs()).then_some(colour)
        });
        banner.outline(INK);
        banner.blob(Blob::new(top, 6.5, 1.2), &EARTH[5..]);
        canvas.overlay(&banner);
    }
}
