//! Paints large things that are buried in the rock of one land or another.

use bevy::prelude::*;

use super::grottoes::paint_pocket;
use crate::art::noise::CellNoise;
use crate::art::palette::{ACID, BONE, DUSK, EARTH, FLESH, INK, ROT, WATER, ramp_lerp};
use crate::art::shapes::{Blob, bezier, place_points};
use crate::art::{Canvas, one_if, smoothstep};
use crate::rules::Dice;

/// Paints a sunken tree trunk, with glowing brackets of fungus on it.
pub(super) fn paint_log(canvas: &mut Canvas, at: Vec2, dice: &mut Dice) {
    let half = Vec2::from_angle(dice.between(-0.3, 0.3)) * 21.0;
    for (edge, ramp) in [(1.0, &[INK][..]), (0.0, &EARTH[1..5])] {
        canvas.tapered_line(at + half * 0.2, at + half * 0.5 + half.perp() * 0.5, [2.4 + edge, 1.2 + edge], ramp);
        canvas.tapered_line(at - half, at + half, [6.0 + edge, 4.2 + edge], ramp);
    }
    for (radius, colour) in [(5.0, EARTH[5]), (3.4, EARTH[3]), (1.6, EARTH[5])] {
        canvas.blob(Blob::new(at - half * 1.08, radius * 0.6, radius), &[colour]);
    }
    for along in [-0.55, -0.2, 0.25, 0.5, 0.8] {
        let bracket = at + half * along - Vec2::Y * dice.between(0.0, 6.0);
        canvas.translucent_blob(Blob::round(bracket, 8.0), ACID[4], 0.6, true);
        canvas.outlined_blob(Blob::new(bracket, dice.between(2.0, 3.4), 1.3), &ACID[4..], ACID[0]);
    }
}

/// Paints the ribs, mast and anchor of a buried boat.
pub(super) fn paint_wreck(canvas: &mut Canvas, at: Vec2, dice: &mut Dice) {
    let (side, tilt) = (*dice.pick(&[-1.0, 1.0]), Vec2::from_angle(dice.between(-0.2, 0.2)));
    let place = |x: f32, y: f32| at + tilt.rotate(Vec2::new(side * x, y));
    let mut boat = Canvas::new(canvas.bounds());
    boat.tapered_line(place(-2.0, 8.0), place(3.0, -17.0), [1.6, 1.0], &EARTH[3..6]);
    boat.polygon(
        &[place(3.0, -15.0), place(17.0, -10.0), place(11.0, -8.0), place(14.0, -3.0), place(2.0, -5.0)],
        |_| BONE[3],
    );
    for rib in 0..5 {
        let x = -24.0 + 5.0 * rib as f32;
        boat.tapered_path(
            &bezier(place(x + 3.0, 11.0), place(x - 2.0, 7.0), place(x, -2.0), 3),
            [1.2, 0.8],
            &EARTH[3..6],
        );
    }
    let hull =
        [(-6.0, 0.0), (20.0, -1.0), (29.0, -7.0), (22.0, 7.0), (12.0, 13.0), (-22.0, 13.0), (-9.0, 9.0), (-3.0, 5.0)];
    boat.polygon(&hull.map(|(x, y)| place(x, y)), |point| {
        EARTH[if (point - at).perp_dot(tilt).rem_euclid(3.5) < 1.0 { 2 } else { 4 }]
    });
    boat.outline(INK);
    canvas.overlay(&boat);
    for _ in 0..9 {
        canvas.outlined_blob(
            Blob::round(place(dice.between(-22.0, -8.0), dice.between(9.0, 15.0)), 1.1),
            &EARTH[6..],
            EARTH[1],
        );
    }
}

/// Paints a great stone head with jewelled eyes.
pub(super) fn paint_idol(canvas: &mut Canvas, at: Vec2, dice: &mut Dice) {
    let (tilt, jewel) = (Vec2::from_angle(dice.between(-0.45, 0.45)), *dice.pick(&[ACID[5], FLESH[6], WATER[6]]));
    let mut head = Canvas::new(canvas.bounds());
    head.fill_with(Rect::from_center_half_size(at, Vec2::splat(22.0)), |point| {
        let on = Vec2::new((point - at).dot(tilt), tilt.perp_dot(point - at));
        let (across, half) = (on.x.abs(), if on.y < -9.0 { 14.0 } else { 11.0 - (on.y - 10.0).max(0.0) * 0.6 });
        let colour = match on.y {
            ..-9.0 => EARTH[if (on.x / 3.0).rem_euclid(2.0) < 1.0 && on.y > -14.0 { 4 } else { 6 }],
            _ if Vec2::new(across - 5.0, on.y + 3.0).length() < 1.6 => jewel,
            -5.5..-0.5 if (2.0..8.5).contains(&across) => DUSK[1],
            7.0..11.0 if across < 6.5 => [BONE[5], DUSK[1]][usize::from(across.rem_euclid(2.6) < 1.0)],
            -1.0..5.0 if across < 1.5 + 0.35 * on.y => BONE[4],
            _ => ramp_lerp(&[ROT[0], ROT[1], BONE[2], BONE[3]], 0.75 - on.x / 24.0 - on.y / 60.0),
        };
        (across < half && on.y.abs() < 16.5).then_some(colour)
    });
    head.outline(INK);
    canvas.overlay(&head);
}

/// Paints a mammoth, frozen in a lens of ice.
pub(super) fn paint_mammoth(canvas: &mut Canvas, shape: Blob, dice: &mut Dice) {
    paint_pocket(canvas, shape, &WATER[2..], dice, |place| {
        0.85 - 0.55 * place.length() + 0.15 * one_if((place.x + place.y * 0.7 + 0.5).abs() < 0.07)
    });
    let (scale, hide) = (Vec2::new(*dice.pick(&[-1.0, 1.0]), 1.0), [DUSK[2], DUSK[3], DUSK[4]]);
    let [body, head, eye] = place_points(shape.centre, scale, [(-5.0, -1.0), (9.0, -5.0), (11.0, -6.0)]);
    for hip in [-12.0, -7.0, 0.0, 4.0] {
        canvas.tapered_path(&place_points(shape.centre, scale, [(hip, 2.0), (hip, 11.0)]), [2.6, 2.0], &hide);
    }
    canvas.blob(Blob::new(body, 11.0, 8.0), &hide);
    canvas.blob(Blob::new(head, 5.5, 6.5), &hide);
    canvas.tapered_path(
        &place_points(shape.centre, scale, [(12.0, -3.0), (15.0, 4.0), (13.0, 10.0)]),
        [2.4, 1.0],
        &hide,
    );
    let [root, bend, tip] = place_points(shape.centre, scale, [(11.0, 0.0), (22.0, 8.0), (22.0, -5.0)]);
    canvas.tapered_path(&bezier(root, bend, tip, 6), [1.5, 0.6], &[EARTH[8]]);
    canvas.dot(eye, WATER[6]);
}

/// Paints a pocket of magma under a cracked crust.
pub(super) fn paint_magma(canvas: &mut Canvas, shape: Blob, dice: &mut Dice) {
    let crust = CellNoise::new(dice, 8.0, 6.0);
    canvas.translucent_blob(shape.grown(9.0), FLESH[4], 1.0, true);
    paint_pocket(canvas, shape, &[FLESH[1], FLESH[3], FLESH[5], EARTH[6], EARTH[8]], dice, |place| {
        smoothstep(1.3, 0.0, place.length()) * (1.0 - 0.7 * smoothstep(0.1, 0.4, crust.edge(place * shape.radii)))
    });
}
