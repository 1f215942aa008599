//! Paints the props of natural features: miasma, a fate stone, a volcano's cone, a crater's lip.

use bevy::prelude::*;

use super::hollow_layer::HollowLayer;
use super::{TILE, fossils, ground_y, tiles_to_pixels};
use crate::art::palette::{ACID, BONE, DANGER, DUSK, EARTH, FLESH, INK, VOID, WATER, ramp_lerp};
use crate::art::shapes::{Blob, bezier, place_points};
use crate::art::{Canvas, one_if, smoothstep};
use crate::burrow::map::{FeatureKind, MapFeature};
use crate::content::CavernKind;
use crate::rules::Dice;

/// Where a feature's prop stands, in pixels, if it has one.
pub fn prop_position(feature: &MapFeature) -> Option<Vec2> {
    match feature.kind {
        FeatureKind::Lava => Some(*feature.tunnel.as_ref()?.path.last()? * TILE),
        FeatureKind::Cave(CavernKind::Beast, _)
        | FeatureKind::WyrmsDen
        | FeatureKind::Grotto
        | FeatureKind::Hall(..) => None,
        _ => Some(tiles_to_pixels(feature.area?).center()),
    }
}

/// Paints a natural feature's animated prop. `done` is how far the feature has formed, from 0 to 1.
pub fn paint(kind: FeatureKind, at: Vec2, hollows: &HollowLayer, done: f32, time: f32) -> Canvas {
    let is_wide = matches!(kind, FeatureKind::Lava | FeatureKind::Crater | FeatureKind::Lake);
    let mut canvas = Canvas::around(at, if is_wide { IVec2::new(80, 110) } else { IVec2::splat(42) });
    let dice = &mut Dice::new(at.x as u64);
    let floor = |across: f32| hollows.floor_below(at + Vec2::X * across);
    match kind {
        FeatureKind::Lava => paint_volcano(&mut canvas, at.x, smoothstep(0.6, 1.0, done), time, dice),
        _ if done < 0.5 => {}
        FeatureKind::Cave(CavernKind::Plague, _) => paint_miasma(&mut canvas, at, floor, time, dice),
        FeatureKind::Cave(CavernKind::Fate, _) => paint_fate_stone(&mut canvas, floor(0.0), time),
        FeatureKind::FoundersCave => paint_sleeping_spider(&mut canvas, floor(0.0), time + at.x),
        FeatureKind::Cave(CavernKind::Gems, _) => {
            for (across, length) in [(-5.0, 19.0), (6.0, 16.0), (-10.0, 9.0), (10.0, 8.0)] {
                let tip = floor(across) + Vec2::new(across * 0.3, -length);
                fossils::paint_crystal(&mut canvas, floor(across), tip, 1.5 + length / 11.0, &VOID[1..]);
            }
        }
        FeatureKind::Cave(..) => {
            for across in [-10.0, -7.0, 8.0, 11.0] {
                canvas.tapered_line(
                    floor(across),
                    floor(across) - Vec2::Y * dice.between(4.0, 9.0),
                    [2.2, 0.5],
                    &BONE[..4],
                );
            }
        }
        FeatureKind::Mithral => (0..4).for_each(|glint| {
            let place = at + dice.direction() * Vec2::new(26.0, 15.0) * dice.between(0.2, 1.0);
            canvas.sparkle(place, (2.0 + 2.0 * (time * 2.3 + glint as f32 * 1.7).sin()).round().max(0.1), WATER[6]);
        }),
        FeatureKind::Crater | FeatureKind::Lake => {
            [-1.0, 1.0].into_iter().for_each(|side| paint_shore(&mut canvas, kind, at.x, side, time, dice))
        }
        _ => {}
    }
    canvas
}

/// Paints a plague cave's skull, bubbling sludge, drips and rising spores.
fn paint_miasma(canvas: &mut Canvas, at: Vec2, floor: impl Fn(f32) -> Vec2, time: f32, dice: &mut Dice) {
    for across in [-9.0, -3.0, 10.0] {
        let life = (time * 0.3 + dice.between(0.0, 1.0)).fract();
        let top = at + Vec2::new(across, 0.4 * across.abs() - 15.0);
        canvas.tapered_line(top, top + Vec2::Y * (3.0 + 6.0 * life), [0.6, 1.1], &ACID[4..]);
    }
    let sludge = floor(0.0) - Vec2::Y * 3.0;
    let skull = sludge - Vec2::Y * 8.0;
    canvas.outlined_blob(Blob::new(skull + Vec2::Y * 5.0, 3.6, 3.0), &BONE[3..], INK);
    canvas.outlined_blob(Blob::new(skull, 6.2, 5.2), &BONE[3..], INK);
    for side in [-2.7, 2.7] {
        canvas.blob(Blob::round(skull + Vec2::new(side, 0.5), 1.8), &[INK]);
        canvas.dot(skull + Vec2::new(side, 0.5), ACID[5]);
    }
    canvas.outlined_blob(Blob::new(sludge + Vec2::Y, 11.0, 2.4), &ACID[3..6], ACID[0]);
    for across in [-10.0, 9.0_f32] {
        let boil = Blob::round(sludge + Vec2::new(across, -2.0), 2.2 + 0.7 * (time * 2.0 + across).sin());
        canvas.outlined_blob(boil, &ACID[3..], ACID[0]);
    }
    for _ in 0..7 {
        let life = (time * 0.2 + dice.between(0.0, 1.0)).fract();
        canvas.dot(at + Vec2::new(dice.between(-11.0, 11.0) + 3.0 * (life * 7.0).sin(), 10.0 - 22.0 * life), ACID[6]);
    }
}

/// Paints a standing stone with a pulsing hourglass on it, and sparks that circle it.
fn paint_fate_stone(canvas: &mut Canvas, foot: Vec2, time: f32) {
    let stone = place_points(foot, Vec2::ONE, [(-6.0, 1.0), (-4.5, -17.0), (0.0, -23.0), (4.5, -17.0), (6.0, 1.0)]);
    canvas.polygon(&stone, |point| if point.x < foot.x - 2.0 { DUSK[3] } else { DUSK[1] });
    canvas.outline(INK);
    let glass = place_points(foot, Vec2::ONE, [(-3.0, -16.0), (2.0, -16.0), (-3.0, -6.0), (2.0, -6.0), (-3.0, -16.0)]);
    canvas.polyline(&glass, ramp_lerp(&[VOID[3], EARTH[8]], 0.5 + 0.5 * (time * 2.0).sin()), 1.0);
    for mote in 0..3 {
        let turn = Vec2::from_angle(time * 1.3 + mote as f32 * 2.1);
        canvas.sparkle(foot + turn * Vec2::new(10.0, 4.0) - Vec2::Y * 13.0, 1.0, VOID[4]);
    }
}

/// Paints the black, spider-like sleeper in the founder's cave.
fn paint_sleeping_spider(canvas: &mut Canvas, foot: Vec2, time: f32) {
    let body = foot - Vec2::Y * 5.0;
    canvas.blob(Blob::new(body, 7.0, 5.0 + 0.6 * (time * 1.6).sin()), &[INK]);
    for spread in [-11.0, -7.0, 7.0, 11.0_f32] {
        canvas.tapered_path(
            &[body, body + Vec2::new(spread * 0.6, spread.abs() * 0.3 - 12.0), foot + Vec2::X * spread],
            [1.0, 0.6],
            &[INK],
        );
    }
    for side in [-2.0, 1.0].into_iter().filter(|_| time.rem_euclid(3.0) < 2.0) {
        canvas.dot(body + Vec2::new(side, 1.0), DANGER[1]);
    }
}

/// Paints a smoking volcano, cut away to show its vent. `risen` is its growth, from 0 to 1.
fn paint_volcano(canvas: &mut Canvas, x: f32, risen: f32, time: f32, dice: &mut Dice) {
    let (base, height) = (ground_y(x) + 3.0, 52.0 * risen);
    let peak = Vec2::new(x, base - height);
    for _ in (0..14).filter(|_| risen > 0.0) {
        let life = (time * 0.16 + dice.between(0.0, 1.0)).fract();
        let puff = peak + Vec2::new(dice.between(-8.0, 8.0) + 38.0 * life * life, -4.0 - 40.0 * life);
        let ramp =
            if life < 0.25 { [FLESH[6], FLESH[4], DUSK[4], DUSK[5]] } else { [DUSK[2], DUSK[3], DUSK[4], DUSK[5]] };
        canvas.blob(Blob::round(puff, risen * (4.0 + 9.0 * life) * smoothstep(1.0, 0.8, life)), &ramp);
    }
    canvas.fill_with(Rect::new(x - 78.0, peak.y - 2.0, x + 78.0, base + 3.0), |point| {
        let (across, down) = (point.x - x, (point.y - peak.y) / height.max(1.0));
        let edge = (13.0 + 62.0 * down.max(0.0).powf(1.5)) * risen + 1.5 * (point.y * 0.7).sin() - across.abs();
        let vent = (across + 2.0 * (point.y * 0.2).sin()).abs() - 5.0 - 4.0 * smoothstep(0.2, 0.0, down);
        // Lava runs down the crests of a wavy stripe pattern, on the upper three quarters of the cone.
        let flow = (across.abs() / (edge + across.abs()) * 9.0 + (point.y * 0.17 + across.signum()).sin()).sin() > 0.93
            && down < 0.75;
        let pulse = 0.2 * (point.y * 0.5 + time * 5.0).sin();
        (edge > 0.0 && point.y < ground_y(point.x) + 3.0).then(|| match () {
            _ if vent < 0.0 => ramp_lerp(&[FLESH[5], EARTH[6], EARTH[8]], -vent / 6.0 + pulse),
            _ if edge < 1.2 || vent < 1.2 => INK,
            _ if flow => ramp_lerp(&[FLESH[4], EARTH[6]], 0.9 - down - pulse),
            _ => ramp_lerp(
                &[DUSK[1], DUSK[2], EARTH[1], FLESH[3]],
                0.9 * smoothstep(26.0, 0.0, vent) + 0.3 * one_if((point.y + across.abs() * 0.5) % 7.0 < 2.0),
            ),
        })
    });
}

/// Paints one side of a crater (rubble) or of a lake (reeds). `side` is -1 or 1.
fn paint_shore(canvas: &mut Canvas, kind: FeatureKind, x: f32, side: f32, time: f32, dice: &mut Dice) {
    for step in (0..9).rev() {
        let x = x + side * (49.0 + 2.6 * step as f32);
        let foot = Vec2::new(x, ground_y(x) + 1.0);
        if kind == FeatureKind::Crater {
            let rubble =
                Blob::round(foot - Vec2::Y * dice.between(0.0, 5.0 - 0.5 * step as f32), 6.0 - 0.45 * step as f32);
            canvas.outlined_blob(rubble, &EARTH[..4], INK);
        } else {
            let tip = foot + Vec2::new(1.5 * (time + x).sin(), -dice.between(7.0, 14.0));
            canvas.polyline(&bezier(foot, foot - Vec2::Y * 6.0, tip, 3), ACID[1], 1.0);
            canvas.blob(Blob::new(tip, 0.9, 2.0), &[EARTH[2]]);
        }
    }
}
