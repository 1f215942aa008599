//! Paints the swimmers: a berserk whale, a mechanized shark, a sea snake, and the beast's own young.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::CreaturePose;
use super::body::{BodyArt, CorpseStyle};
use crate::art::palette::{ACID, BONE, DANGER, DUSK, EARTH, FLESH, INK, WATER, ramp_step};
use crate::art::shapes::{Blob, bezier};
use crate::art::{Canvas, one_if, smoothstep};
use crate::rules::geometry::{bounding_box, cells_covering};

/// The art of each swimming creature, by body id.
pub(super) const BODIES: &[BodyArt] = &[
    BodyArt::new("berserk_whale", paint_whale, CorpseStyle::Bloody),
    BodyArt::new("mechanized_shark", paint_shark, CorpseStyle::Dry),
    BodyArt::new("sea_snake", paint_sea_snake, CorpseStyle::Bloody).with_trailing_spine(),
    BodyArt::new("fetal_sea_beast", paint_fetal_beast, CorpseStyle::Bloody),
];

/// Paints a berserk whale from the side, harpooned and with its ribs bare.
pub(super) fn paint_whale(stance: &CreaturePose) -> Canvas {
    let (mut canvas, hide) = (stance.blank_canvas(64), [WATER[0], WATER[1], WATER[2], WATER[3], WATER[4]]);
    let heave = (stance.gait.0 * 0.6 + stance.time).sin() * (1.0 + 2.0 * stance.gait.1);
    let at = |ahead: f32, up: f32| {
        stance.side_view_point(ahead - 6.0 * stance.rearing, up + (ahead + 20.0).max(0.0) * 0.22 * stance.rearing)
    };
    let tail = at(-44.0, 20.0 + 3.0 * heave + 8.0 * stance.rearing);
    canvas.tapered_path(&bezier(at(-8.0, 12.0), at(-34.0, 2.0), tail, 7), [13.0, 2.6], &hide);
    for fluke in [-9.0, 8.0] {
        canvas.tapered_line(tail, tail + Vec2::new(fluke, -9.0), [4.0, 0.8], &hide[1..]);
    }
    let gape = 2.0 + 7.0 * stance.rearing + heave.abs();
    canvas.polygon(&[at(2.0, 8.0), at(30.0, 8.0), at(29.0, 3.0 - gape)], |_| FLESH[2]);
    canvas.tapered_line(at(0.0, 4.0), at(29.0, 3.0 - gape), [4.0, 1.8], &BONE[2..5]);
    canvas.tapered_line(at(-8.0, 13.0), at(19.0, 18.0), [13.5, 12.5], &hide);
    canvas.tapered_line(at(20.0, 20.0), at(24.0, 16.0), [10.0, 9.5], &hide);
    for tooth in 0..6 {
        let root = at(10.0, 3.5 - gape * 0.3).lerp(at(28.0, 4.0 - gape), tooth as f32 / 5.0);
        canvas.tapered_line(root, root - Vec2::Y * 4.0, [1.1, 0.4], &[EARTH[8]]);
    }
    // Its flank has been eaten to the ribs.
    canvas.outlined_blob(Blob::new(at(-10.0, 13.0), 11.0, 8.0), &[FLESH[4], FLESH[2], FLESH[1]], FLESH[5]);
    for rib in [-17.0, -12.0, -7.0, -2.0] {
        canvas.tapered_path(&bezier(at(rib, 20.0), at(rib - 4.0, 13.0), at(rib, 6.0), 4), [1.2, 0.8], &BONE[3..]);
    }
    canvas.tapered_line(at(5.0, 7.0), at(-1.0, -2.0 + heave), [3.6, 1.2], &hide[1..]);
    // Two harpoons in its back.
    for (root, lean) in [(6.0, -9.0), (16.0, -3.0)] {
        canvas.tapered_line(at(root, 27.0), at(root + lean, 42.0), [0.8; 2], &[EARTH[5]]);
    }
    canvas.line(at(20.0, 25.0), at(28.0, 18.0), BONE[4], 1.0);
    canvas.outlined_blob(Blob::round(at(12.0, 13.0), 1.8), &[DANGER[1]], BONE[5]);
    stance.with_outline_and_shadow(canvas, 34.0)
}

/// Paints a mechanized shark from the side, with legs, a cog and a wind-up key.
pub(super) fn paint_shark(stance: &CreaturePose) -> Canvas {
    let (mut canvas, steel) = (stance.blank_canvas(44), [BONE[1], BONE[2], BONE[3], BONE[4], WATER[6]]);
    let shiver = stance.rearing * (stance.time * 60.0).sin();
    let at = |ahead: f32, up: f32| stance.side_view_point(ahead + shiver - 4.0 * stance.rearing, up + 3.0);
    for (leg, hip) in [-9.0, -3.0, 3.0, 9.0].into_iter().enumerate() {
        let step = 4.0 * stance.gait.1 * (stance.gait.0 * 1.8 + leg as f32 * 2.0).sin();
        canvas.tapered_path(
            &[at(hip, 6.0), at(hip * 1.3 + step + 3.0, 2.0), stance.side_view_point(hip * 1.3 + step, -2.0)],
            [1.3, 0.7],
            &EARTH[4..7],
        );
    }
    let wag = 2.0 * (stance.time * 9.0).sin();
    canvas.polygon(&[at(-18.0, 10.0), at(-29.0, 23.0 + wag), at(-25.0, 10.0), at(-28.0, 2.0 + wag)], |_| BONE[3]);
    canvas.polygon(&[at(4.0, 15.0), at(-6.0, 27.0), at(-6.0, 14.0)], |_| BONE[3]);
    let gape = 3.0 + 5.0 * stance.rearing;
    canvas.polygon(&[at(8.0, 8.0), at(22.0, 9.0), at(20.0, 7.0 - gape)], |_| DANGER[0]);
    canvas.tapered_line(at(6.0, 6.0), at(20.0, 6.0 - gape), [2.4, 1.2], &steel[..4]);
    canvas.tapered_line(at(2.0, 11.0), at(-20.0, 10.0), [6.8, 2.0], &steel);
    canvas.tapered_line(at(2.0, 11.0), at(23.0, 12.0), [6.8, 2.2], &steel);
    for seam in [-10.0, -3.0, 8.0] {
        canvas.line(at(seam, 16.0), at(seam - 1.0, 6.0), BONE[0], 1.0);
    }
    [12.0, 15.0, 18.0, 21.0].into_iter().for_each(|tooth| canvas.line(at(tooth, 9.0), at(tooth, 6.5), EARTH[8], 1.0));
    let hub = at(2.0, 11.0);
    for cog in 0..7 {
        canvas.tapered_line(
            hub,
            hub + Vec2::from_angle(cog as f32 / 7.0 * TAU + stance.time * 4.0) * 4.6,
            [0.9; 2],
            &[EARTH[6]],
        );
    }
    canvas.outlined_blob(Blob::round(hub, 1.4), &[INK], EARTH[7]);
    // The wind-up key, which turns edge-on and back.
    let turn = 4.0 * (stance.time * 6.0).cos();
    canvas.tapered_path(&[at(-12.0, 14.0), at(-13.0, 20.0)], [0.8; 2], &[EARTH[6]]);
    canvas.tapered_line(at(-13.0 - turn, 21.0), at(-13.0 + turn, 21.0), [1.6; 2], &EARTH[5..8]);
    canvas.blob(Blob::round(at(15.0, 13.0), 1.7), &[DANGER[1]]);
    stance.with_outline_and_shadow(canvas, 20.0)
}

/// Paints a banded sea snake along its spine, with its head raised.
pub(super) fn paint_sea_snake(stance: &CreaturePose) -> Canvas {
    let (spine, facing) = (stance.spine, stance.facing);
    let mut canvas = Canvas::new(cells_covering(bounding_box(spine).inflate(44.0)));
    let part = |index: usize| index as f32 / spine.len() as f32;
    let raised = |index: usize| {
        let sway = (spine[index.saturating_sub(1)] - spine[index]).normalize_or_zero().perp()
            * 4.0
            * (index as f32 * 0.8 - stance.time * 7.0).sin();
        spine[index] + sway
            - (Vec2::Y * (9.0 + 12.0 * stance.rearing) + facing * 10.0 * stance.rearing)
                * smoothstep(0.25, 0.0, part(index))
    };
    for index in (1..spine.len()).rev() {
        let girth = |index: usize| 1.2 + 3.8 * smoothstep(1.05, 0.5, part(index));
        let scales = if index % 2 == 0 { [ACID[3], ACID[5], ACID[6]] } else { [DUSK[1], WATER[1], WATER[3]] };
        canvas.tapered_line(raised(index), raised(index - 1), [girth(index), girth(index - 1)], &scales);
    }
    let head = raised(0);
    for jaw in [-1.0, 1.0] {
        let way = Vec2::from_angle(jaw * (0.12 + 0.5 * stance.rearing)).rotate(facing);
        canvas.tapered_line(head + way * 10.0, head + way * 11.0 - way.perp() * jaw * 4.0, [1.0, 0.4], &[EARTH[8]]);
        canvas.tapered_line(head, head + way * 11.0, [5.2, 2.0], &[ACID[2], ACID[4], ACID[5]]);
    }
    for side in [-1.0, 1.0] {
        canvas.outlined_blob(Blob::round(head + facing * 3.0 + facing.perp() * side * 3.2, 1.1), &[DANGER[1]], INK);
    }
    canvas.line(head + facing * 11.0, head + facing * (14.0 + 3.0 * (stance.time * 13.0).sin()), DANGER[1], 1.0);
    stance.with_outline_and_shadow(canvas, 8.0)
}

/// Paints a fetal sea beast, whose eye is shut while it is dormant.
pub(super) fn paint_fetal_beast(stance: &CreaturePose) -> Canvas {
    let (mut canvas, skin) = (stance.blank_canvas(60), [DUSK[5], DUSK[6], DUSK[7], DUSK[8], FLESH[7]]);
    let at = |ahead: f32, up: f32| {
        stance.side_view_point(ahead, up + (stance.time * 2.0).sin() + 3.0 * stance.gait.1 * stance.gait.0.sin().abs())
    };
    let lash = 22.0 * stance.rearing - 14.0 * stance.striking + 4.0 * (stance.time * 3.0).sin();
    let tail = bezier(at(0.0, 10.0), at(-36.0, -4.0), at(-30.0 + 70.0 * stance.striking, 20.0 + lash), 10);
    canvas.tapered_path(&tail, [10.0, 1.2], &skin);
    tail.iter().skip(1).for_each(|&bone| canvas.dot(bone, FLESH[4]));
    canvas.tapered_line(at(2.0, 4.0), at(9.0 + 3.0 * stance.gait.0.sin(), -2.0), [2.6, 1.6], &skin[1..]);
    let head = Blob::new(at(8.0, 17.0), 15.0, 13.0);
    canvas.blob(head.grown(1.0), &[DUSK[5]]);
    canvas.blob_with(head, |on, light| {
        let is_a_vein = ((on.x * 5.0 + 2.0 * (on.y * 4.0).sin()).sin()).abs() < 0.1 && on.y < 0.0;
        ramp_step(&skin, light + 0.1 - 0.45 * one_if(is_a_vein))
    });
    if stance.is_waiting {
        canvas.polyline(&bezier(at(8.0, 18.0), at(13.0, 13.0), at(18.0, 18.0), 4), DUSK[3], 1.0);
    } else {
        canvas.outlined_blob(Blob::round(at(13.0, 18.0), 5.0), &[WATER[4], WATER[5], WATER[6]], DUSK[3]);
        canvas.blob(Blob::new(at(14.0, 18.0), 1.4, 3.6), &[INK]);
    }
    canvas.blob(Blob::new(at(15.0, 9.0), 6.0, 1.0 + 2.5 * stance.rearing), &[FLESH[2]]);
    [11.0, 15.0, 19.0].into_iter().for_each(|tooth| canvas.dot(at(tooth, 9.5), EARTH[8]));
    stance.with_outline_and_shadow(canvas, 22.0)
}
