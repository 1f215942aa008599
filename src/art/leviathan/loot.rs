//! Paints loot on the floor: treasure and relics.

use bevy::prelude::*;

use crate::action::items::loot::Loot;
use crate::art::Canvas;
use crate::art::palette::{BONE, DUSK, EARTH, INK, VOID, WATER};
use crate::art::shapes::{Blob, place_points};
use crate::content::{RelicKind, TreasureKind};

/// Paints a piece of loot, or a mimic posing as it. All loot glints, to tell it from litter; a curse glints violet.
pub fn paint(loot: &Loot, is_a_mimic: bool, at: Vec2, time: f32) -> Canvas {
    let at = at.floor();
    if let Some(make) = loot.relic.filter(|_| !is_a_mimic) {
        return paint_floating_relic(make, loot.curse.is_some(), at, time);
    }
    let mut thing = Canvas::around(at, IVec2::new(32, 24));
    match loot.kind {
        _ if is_a_mimic => {
            paint_chest(&mut thing, at);
            // Now and then it licks its lid.
            // Positive for about a seventh of each cycle, peaking at 6 pixels.
            let lick = (time * 1.3).sin() * 60.0 - 54.0;
            if lick > 0.0 {
                thing.tapered_line(
                    at + Vec2::new(2.0, -4.0),
                    at + Vec2::new(3.0 + lick, lick * 0.5 - 4.0),
                    [1.4, 1.0],
                    &[DUSK[8]],
                );
            }
        }
        TreasureKind::Bullion => paint_chest(&mut thing, at),
        TreasureKind::TradeGoods => paint_trade_goods(&mut thing, at),
        TreasureKind::Arms => paint_arms(&mut thing, at),
        TreasureKind::Artifact => paint_idol(&mut thing, at),
    }
    thing.outline(INK);
    let (glow, glint) = if loot.curse.is_some() { (VOID[2], VOID[4]) } else { (EARTH[6], EARTH[7]) };
    thing.outline(glint);
    let mut canvas = Canvas::around(at, IVec2::new(32, 44));
    // A shaft of light, which no puddle has.
    canvas.translucent_blob(Blob::new(at - Vec2::Y * 14.0, 7.0, 30.0), glint, 0.9, true);
    canvas.translucent_blob(Blob::new(at, 26.0, 17.0), glow, 0.8, true);
    canvas.overlay(&thing);
    canvas.sparkle(at + Vec2::new(5.0, -8.0), (2.0 + 1.6 * (time * 3.0 + at.x).sin()).round(), glint);
    canvas
}

/// Paints a glowing relic that floats over a ring of old silk.
fn paint_floating_relic(make: RelicKind, is_cursed: bool, at: Vec2, time: f32) -> Canvas {
    let mut canvas = Canvas::around(at, IVec2::splat(44));
    canvas.translucent_blob(
        Blob::new(at - Vec2::Y * 6.0, 42.0, 34.0),
        if is_cursed { VOID[2] } else { WATER[6] },
        0.85,
        true,
    );
    canvas.translucent_blob(Blob::new(at + Vec2::Y * 2.0, 9.0, 3.5), INK, 0.5, false);
    // 0.698 radians is a ninth of a turn.
    let ring: Vec<Vec2> = (0..=9).map(|spoke| Vec2::from_angle(spoke as f32 * 0.698) * Vec2::new(17.0, 8.0)).collect();
    ring.iter().for_each(|&spoke| canvas.line(at + spoke * 0.5, at + spoke * 1.3, BONE[5], 0.8));
    canvas.polyline(&ring.iter().map(|&spoke| at + spoke).collect::<Vec<_>>(), BONE[5], 0.8);
    canvas.relic(at + Vec2::Y * (2.0 * (time * 2.0).sin() - 14.0), make, 1.05);
    canvas.sparkle(at + Vec2::new(11.0, -24.0), (2.5 + 1.6 * (time * 3.0).sin()).round(), EARTH[8]);
    canvas
}

/// Paints a treasure chest, for bullion or a disguised mimic.
pub(super) fn paint_chest(canvas: &mut Canvas, at: Vec2) {
    let part = |left: f32, top: f32, right: f32, bottom: f32| {
        Rect::from_corners(at + Vec2::new(left, top), at + Vec2::new(right, bottom))
    };
    canvas.fill_rect(part(-8.0, -8.0, 8.0, 3.0), EARTH[3]);
    canvas.fill_rect(part(-7.0, -10.0, 7.0, -6.0), EARTH[4]);
    canvas.fill_rect(part(-8.0, -5.0, 8.0, -3.0), EARTH[7]);
    [-6.0, 4.0].into_iter().for_each(|left| canvas.fill_rect(part(left, -10.0, left + 2.0, 3.0), EARTH[6]));
    canvas.fill_rect(part(-1.0, -4.0, 1.0, 0.0), EARTH[8]);
}

/// Paints three small casks, for trade goods.
pub(super) fn paint_trade_goods(canvas: &mut Canvas, at: Vec2) {
    for centre in place_points(at, Vec2::ONE, [(-5.0, -5.0), (5.0, -4.0), (-1.0, 0.0)]) {
        canvas.outlined_blob(Blob::new(centre, 4.6, 5.6), &EARTH[2..6], EARTH[0]);
        canvas.line(centre + Vec2::new(-4.0, 2.0), centre + Vec2::new(3.5, 2.0), BONE[3], 1.0);
        canvas.outlined_blob(Blob::new(centre - Vec2::Y * 3.5, 2.8, 1.2), &[EARTH[5]], BONE[3]);
    }
}

/// Paints two crossed swords and a shield, for a treasure of arms.
fn paint_arms(canvas: &mut Canvas, at: Vec2) {
    for side in [-1.0, 1.0] {
        let [hilt, guard, tip] = place_points(at, Vec2::new(side, 1.0), [(-9.0, 3.0), (-6.0, 0.0), (9.0, -13.0)]);
        canvas.tapered_line(guard, tip, [1.3, 0.6], &[BONE[4], WATER[6]]);
        canvas.tapered_line(hilt, guard, [1.0, 1.8], &EARTH[5..8]);
    }
    canvas.outlined_blob(Blob::round(at - Vec2::Y * 3.0, 4.2), &WATER[2..6], EARTH[6]);
}

/// Paints a winged golden idol, for an artifact.
pub(super) fn paint_idol(canvas: &mut Canvas, at: Vec2) {
    canvas.blob(Blob::new(at + Vec2::Y, 6.5, 2.6), &BONE[1..4]);
    for side in [-1.0, 1.0] {
        canvas.polygon(
            &place_points(at, Vec2::new(side, 1.0), [(0.0, -4.0), (8.0, -7.0), (12.0, -17.0), (3.0, -11.0)]),
            |_| EARTH[6],
        );
    }
    canvas.polygon(&place_points(at, Vec2::ONE, [(-4.0, 0.0), (4.0, 0.0), (0.0, -10.0)]), |_| EARTH[5]);
    canvas.outlined_blob(Blob::round(at - Vec2::Y * 10.0, 3.4), &EARTH[6..], EARTH[3]);
    canvas.blob(Blob::round(at - Vec2::Y * 10.0, 1.6), &[WATER[5]]);
}
