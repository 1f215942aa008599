//! Paints giant tapeworms and giant isopods.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::body::{BodyArt, CorpseStyle, CreaturePose};
use crate::art::palette::{BONE, DANGER, DUSK, EARTH, INK, WATER, ramp_lerp, ramp_step};
use crate::art::shapes::{Blob, place_points};
use crate::art::{Canvas, one_if, smoothstep};
use crate::rules::geometry::{bounding_box, cells_covering};

/// The art of the tapeworm and the isopod, by body id.
pub(super) const BODIES: &[BodyArt] = &[
    BodyArt::new("giant_tapeworm", |it| paint_tapeworm(it.spine, it.facing, it.rearing, it.time), CorpseStyle::Bloody)
        .with_trailing_spine(),
    BodyArt::new("giant_isopod", paint_isopod_from_pose, CorpseStyle::Dry),
];

/// Paints a giant tapeworm along `spine`, head first. `rearing` goes from 0, to 1 just before it strikes.
pub fn paint_tapeworm(spine: &[Vec2], facing: Vec2, rearing: f32, time: f32) -> Canvas {
    let mut canvas = Canvas::new(cells_covering(bounding_box(spine).inflate(44.0)));
    let part = |index: usize| index as f32 / spine.len() as f32;
    // The radius: widest behind the neck, and tapering to the tail.
    let girth = |index: usize| 2.2 + 6.6 * smoothstep(1.1, 0.3, part(index)) - 2.2 * smoothstep(0.2, 0.0, part(index));
    let raised = |index: usize| {
        let neck = smoothstep(0.3, 0.0, part(index));
        let squirm = (spine[index.saturating_sub(1)] - spine[index]).normalize_or_zero().perp()
            * 1.6
            * (index as f32 * 0.7 - time * 4.0).sin();
        spine[index] + squirm - (Vec2::Y * (6.0 + 13.0 * rearing) + facing * 6.0 * rearing) * neck
    };
    for (index, &point) in spine.iter().enumerate() {
        canvas.translucent_blob(
            Blob::new(point + Vec2::new(2.0, 4.0), girth(index) * 1.1, girth(index) * 0.8),
            INK,
            0.28,
            false,
        );
    }
    for index in (1..spine.len()).rev() {
        let (centre, radius) = (raised(index), girth(index));
        let ahead = (raised(index - 1) - centre).normalize_or(facing);
        let plate = |grown: f32| {
            let (back, front) = (radius + grown, radius * 0.74 + grown);
            let corners =
                [(-4.0 - grown, back), (-5.0 - grown, 0.0), (-4.0 - grown, -back), (5.0, -front), (5.0, front)];
            place_points(Vec2::ZERO, Vec2::ONE, corners).map(|corner| centre + ahead.rotate(corner))
        };
        canvas.polygon(&plate(1.0), |_| DUSK[2]);
        canvas.polygon(&plate(0.0), |point| {
            let (along, across) = ((point - centre).dot(ahead), (point - centre).dot(ahead.perp()) / radius);
            let light =
                0.72 - 0.045 * along - 0.3 * across * across - 0.016 * (point.y - centre.y) - 0.26 * part(index);
            ramp_lerp(
                &[DUSK[3], DUSK[6], DUSK[8], BONE[5], EARTH[8]],
                light - 0.17 * one_if((across.abs() - 0.4).abs() < 0.09),
            )
        });
    }

    let head = raised(0);
    for hook in 0..9 {
        let barb = |out: f32, curl: f32| head + Vec2::from_angle(hook as f32 / 9.0 * TAU + curl) * out;
        let hook =
            [barb(8.0, 0.0), barb(13.0 + 2.0 * rearing, 0.0), barb(15.0 + 4.0 * rearing, 0.3 * (time * 3.0).sin())];
        canvas.tapered_path(&hook, [3.2, 1.2], &[INK]);
        canvas.tapered_path(&hook, [2.2, 0.5], &[DUSK[7], BONE[4], BONE[5]]);
    }
    canvas.outlined_blob(Blob::round(head, 10.5), &[DUSK[6], BONE[4], BONE[5], EARTH[8]], DUSK[3]);
    let (maw, gape) = (head + facing * 2.0, 5.5 + 2.6 * rearing);
    canvas.outlined_blob(Blob::round(maw, gape), &[DANGER[0]], DUSK[7]);
    canvas.blob(Blob::round(maw, gape * 0.72), &[INK]);
    for heading in (0..9).map(|tooth| Vec2::from_angle(tooth as f32 / 9.0 * TAU + time * 0.5)) {
        canvas.tapered_line(maw + heading * gape, maw + heading * gape * 0.52, [1.1, 0.4], &[EARTH[8]]);
    }
    canvas
}

/// Paints a giant isopod from above. `gait` is the phase of its legs in radians, and `size` is a scale.
pub fn paint_isopod(at: Vec2, facing: Vec2, gait: f32, size: f32, is_rearing: bool) -> Canvas {
    let mut canvas = Canvas::around(at, IVec2::splat(14));
    let place = |ahead: f32, across: f32| at + facing.rotate(Vec2::new(ahead, across)) * size;
    canvas.translucent_blob(
        Blob::new(at + Vec2::new(-1.0, 2.0), 7.0 * size, 4.5 * size).toward(facing),
        INK,
        0.45,
        false,
    );
    for side in [-1.0, 1.0] {
        for hip in [-3.5, -1.0, 1.5, 4.0] {
            canvas.line(
                place(hip, 0.0),
                place(hip * 1.2 - 1.0 + 1.4 * (gait + hip + side).sin(), side * 6.2),
                BONE[3],
                1.0,
            );
        }
        canvas.polyline(
            &[place(5.0, 0.0), place(8.0, side * 2.0), place(10.0, side * (4.5 + (gait * 0.4).sin()))],
            BONE[4],
            1.0,
        );
    }
    let shell = Blob::new(at, 6.5 * size, 3.6 * size).toward(facing);
    canvas.blob(shell.grown(1.0), &[INK]);
    canvas.blob_with(shell, |on, light| {
        ramp_step(&WATER[2..], light) * (1.0 - 0.42 * one_if((on.x * 2.6 + on.y * on.y * 0.6).rem_euclid(1.0) < 0.36))
    });
    [-1.5, 1.5]
        .into_iter()
        .for_each(|across| canvas.dot(place(5.0, across), if is_rearing { DANGER[1] } else { EARTH[7] }));
    canvas
}

/// Paints an isopod at a size of its own, which swells as it rears.
fn paint_isopod_from_pose(&CreaturePose { at, facing, gait, rearing, time, look, .. }: &CreaturePose) -> Canvas {
    // One of eight scales, from 0.85 to about 1.17.
    let size = 0.85 + (look % 8) as f32 * 0.045 + 0.25 * rearing;
    paint_isopod(at, facing, gait.0 * 4.0 + time * 2.0, size, rearing > 0.0)
}
