//! Paints the Midden: a heap of skulls that grows by the year, and its flies.

use bevy::prelude::*;

use crate::art::Canvas;
use crate::art::palette::{ACID, BONE, DUSK, INK};
use crate::art::shapes::{Blob, bezier};
use crate::burrow::RoomKind;
use crate::burrow::map::wall_distance;
use crate::rules::Dice;

/// Paints the heap of bones at its height after `years`, with fumes and flies that move with `time`.
pub(super) fn paint(canvas: &mut Canvas, area: Rect, years: u32, time: f32, dice: &mut Dice) {
    let middle = area.center().x;
    // It grows 1.4 pixels a year, up to 55% of the room's height.
    let height = (17.0 + 1.4 * years as f32).min(area.height() * 0.55);
    let top = |x: f32| area.max.y - height + (x - middle).abs() * 0.4;
    let is_heap = |point: Vec2| point.y > top(point.x) && wall_distance(RoomKind::Midden, area, point) < -1.0;
    canvas.fill_with(area, |point| is_heap(point).then_some(DUSK[2]));
    for wisp in 0..3 {
        let at = |up: f32| {
            Vec2::new(
                middle + 6.0 * (wisp - 1) as f32 + 2.0 * (up * 0.35 - time * 2.0 + wisp as f32).sin(),
                top(middle) - up,
            )
        };
        let rise: Vec<Vec2> = (12..27 + 5 * (wisp % 2)).map(|up| at(up as f32)).collect();
        canvas.polyline(&rise, ACID[4], 0.7);
    }
    for (rib, (edge, colour)) in
        [(1.0, INK), (0.0, BONE[5])].into_iter().flat_map(|pass| (0..4).map(move |rib| (rib, pass)))
    {
        let foot = Vec2::new(middle - 5.0 + 4.0 * rib as f32, top(middle) + 3.0);
        let tip = foot + Vec2::new(1.0, -12.0 + (rib as f32 - 2.0).abs());
        canvas.tapered_path(&bezier(foot, foot + Vec2::new(-4.0, -6.0), tip, 4), [0.7 + edge; 2], &[colour]);
    }
    for _ in 0..(2.0 * height) as u32 {
        let at = Vec2::new(middle + dice.between(-11.0, 11.0), area.max.y - dice.between(4.0, height));
        let half = dice.direction() * 3.5;
        if is_heap(at - half) && is_heap(at + half) {
            canvas.bone(at, half, *dice.pick(&BONE[1..3]));
        }
    }
    for layer in 0..(height / 7.0 - 0.6) as u32 {
        let side = if layer % 2 == 0 { 1.0 } else { -1.0 };
        let at = Vec2::new(middle + side * dice.between(3.0, 6.5), area.max.y - 8.0 - 7.0 * layer as f32);
        canvas.bone(at - Vec2::X * side * 10.0, Vec2::new(3.5, dice.between(-2.0, 2.0)), BONE[3]);
        paint_large_skull(canvas, at.floor());
    }
    for fly in 0..7 {
        let buzz = time * (1.3 + 0.2 * fly as f32) + fly as f32 * 2.0;
        canvas.dot(Vec2::new(middle + 9.0 * buzz.sin(), top(middle) - 16.0 + 7.0 * (buzz * 1.9).cos()), ACID[5]);
    }
}

/// Paints one of the heap's skulls, which are larger than `Canvas::skull`.
fn paint_large_skull(canvas: &mut Canvas, at: Vec2) {
    canvas.outlined_blob(Blob::new(at, 4.2, 3.6), &BONE[3..], INK);
    canvas.fill_rect(Rect::from_center_size(at + Vec2::Y * 4.0, Vec2::new(4.0, 2.0)), BONE[4]);
    for side in [-2.0, 2.0] {
        canvas.fill_rect(Rect::from_center_size(at + Vec2::X * side, Vec2::splat(2.0)), INK);
    }
    canvas.dot(at + Vec2::Y * 2.0, BONE[2]);
}
