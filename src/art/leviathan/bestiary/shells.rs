//! Paints the shelled creatures: a crab, an urchin, and the mimic.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::CreaturePose;
use super::body::{BodyArt, CorpseStyle};
use crate::art::palette::{BONE, DANGER, DUSK, EARTH, FLESH, INK, VOID, ramp_step};
use crate::art::shapes::{Blob, bezier};
use crate::art::{Canvas, one_if};

/// The art of each shelled creature, by body id.
pub(super) const BODIES: &[BodyArt] = &[
    BodyArt::new("crustacean", paint_crab, CorpseStyle::Bloody),
    BodyArt::new("echindaspawn", paint_urchin, CorpseStyle::Bloody),
    BodyArt::new("mimic", paint_mimic, CorpseStyle::Bloody),
];

/// Paints a rust-red crab from above, which raises its claws in turn.
pub(super) fn paint_crab(stance: &CreaturePose) -> Canvas {
    let (mut canvas, shell) = (stance.blank_canvas(40), [EARTH[2], FLESH[5], FLESH[6], EARTH[6], EARTH[7]]);
    let top = |ahead: f32, across: f32| stance.top_view_point(ahead, across) - Vec2::Y * 4.0;
    for side in [-1.0, 1.0] {
        for leg in 0..4 {
            let (hip, step) =
                (2.0 - leg as f32 * 3.0, (stance.gait.0 * 2.5 + leg as f32 * 2.2 + side).sin() * stance.gait.1);
            let knee = top(hip * 1.4, side * (15.0 + step * 1.5)) - Vec2::Y * 4.0;
            canvas.tapered_path(
                &[top(hip, side * 7.0), knee, stance.top_view_point(hip * 1.9, side * (20.0 + step * 3.0))],
                [1.6, 0.6],
                &shell[..3],
            );
        }
        let is_its_turn = (stance.time as u32).is_multiple_of(2) == (side > 0.0);
        let (raised, swung) = (stance.rearing * if is_its_turn { 1.0 } else { 0.4 }, stance.striking);
        let wrist = top(10.0 - 4.0 * raised + 12.0 * swung, side * (11.0 + 6.0 * raised - 8.0 * swung))
            - Vec2::Y * 7.0 * raised;
        canvas.tapered_path(&[top(3.0, side * 7.0), top(5.0, side * 14.0), wrist], [2.2, 1.8], &shell[..4]);
        for jaw in [-1.0, 1.0] {
            let way = Vec2::from_angle(jaw * (0.32 + 0.4 * raised) - side * 0.4).rotate(stance.facing);
            canvas.tapered_path(
                &bezier(wrist, wrist + way * 8.0, wrist + way * 10.0 - way.perp() * jaw * 3.0, 3),
                [3.2, 0.7],
                &shell[1..],
            );
        }
        canvas.outlined_blob(Blob::round(wrist, 4.0), &shell, EARTH[1]);
    }
    let back = Blob::new(top(0.0, 0.0), 8.0, 11.0).toward(stance.facing);
    canvas.blob(back.grown(1.0), &[EARTH[0]]);
    canvas.blob_with(back, |on, light| {
        ramp_step(&shell, light - 0.25 * one_if(((on.y.abs() - 0.35).abs() < 0.07) || (on.x + 0.3).abs() < 0.07))
    });
    for side in [-1.0, 1.0] {
        canvas.outlined_blob(Blob::round(top(7.0, side * 3.0) - Vec2::Y * 3.0, 1.3), &[EARTH[8]], INK);
    }
    stance.with_outline_and_shadow(canvas, 15.0)
}

/// Paints a one-eyed black urchin, which rolls, and shoots out its spines as it strikes.
pub(super) fn paint_urchin(stance: &CreaturePose) -> Canvas {
    let (mut canvas, middle) = (stance.blank_canvas(52), stance.at - Vec2::Y * 6.0);
    let roll = stance.gait.0 * 0.5 * stance.facing.x.signum();
    for spine in 0..22 {
        let way =
            Vec2::from_angle(spine as f32 / 22.0 * TAU + roll + 0.1 * stance.rearing * (stance.time * 40.0).sin());
        let length = (12.0 + 4.0 * (spine % 2) as f32) * (1.0 - 0.35 * stance.rearing) + 26.0 * stance.striking;
        canvas.tapered_line(middle, middle + way * length, [2.2, 0.4], &[VOID[1], VOID[2], VOID[3]]);
        canvas.dot(middle + way * length, EARTH[7]);
    }
    canvas.outlined_blob(Blob::round(middle, 7.0 + 2.0 * stance.rearing), &[DUSK[1], VOID[0], VOID[1]], INK);
    let eye = middle + stance.facing * 2.0;
    canvas.blob(Blob::new(eye, 3.4, 2.6), &[if stance.rearing > 0.0 { DANGER[1] } else { EARTH[7] }]);
    canvas.line(eye - Vec2::Y * 2.0, eye + Vec2::Y * 1.5, INK, 1.0);
    stance.with_outline_and_shadow(canvas, 11.0)
}

/// Paints a revealed mimic: a hopping chest with teeth and a tongue.
pub(super) fn paint_mimic(stance: &CreaturePose) -> Canvas {
    let mut canvas = stance.blank_canvas(36);
    let hop = 5.0 * stance.gait.1 * (stance.gait.0 * 0.8).sin().abs() + 3.0;
    // The lid's angle, in radians. It snaps shut on the strike.
    let gape = (0.4 + 0.12 * (stance.time * 7.0).sin() + 0.6 * stance.rearing) * (1.0 - stance.striking);
    let at = |ahead: f32, up: f32| stance.side_view_point(ahead, up + hop);
    let lid = |ahead: f32, up: f32| {
        let turned = Vec2::from_angle(gape).rotate(Vec2::new(ahead + 10.0, up));
        at(turned.x - 10.0, turned.y + 8.0)
    };
    for foot in [-7.0, -1.0, 6.0] {
        canvas.tapered_line(
            at(foot, 1.0),
            stance.side_view_point(foot + 2.0 * (stance.gait.0 + foot).sin(), 0.0),
            [1.6, 1.0],
            &FLESH[3..6],
        );
    }
    canvas.polygon(&[at(-10.0, 8.0), at(9.0, 8.0), lid(8.0, 0.0)], |_| FLESH[2]);
    canvas.polygon(&[at(-10.0, 0.0), at(10.0, 0.0), at(10.0, 8.0), at(-10.0, 8.0)], |_| EARTH[3]);
    canvas.polygon(&[lid(-10.0, 0.0), lid(10.0, 0.0), lid(8.0, 6.0), lid(-8.0, 6.0)], |_| EARTH[4]);
    for strap in [-6.0, 5.0] {
        canvas.tapered_line(at(strap, 1.0), at(strap, 7.0), [1.0; 2], &[EARTH[6]]);
        canvas.tapered_line(lid(strap, 1.0), lid(strap, 5.0), [1.0; 2], &[EARTH[6]]);
    }
    for tooth in [-3.0, 1.0, 5.0, 9.0] {
        canvas.tapered_line(at(tooth, 8.0), at(tooth, 12.0), [1.3, 0.4], &[EARTH[8]]);
        canvas.tapered_line(lid(tooth - 1.0, 0.0), lid(tooth - 1.0, -4.0), [1.3, 0.4], &[EARTH[8]]);
    }
    let tip = at(20.0, 3.0 + 4.0 * (stance.time * 6.0).sin());
    canvas.tapered_path(&bezier(at(-2.0, 9.0), at(14.0, 16.0), tip, 6), [2.4, 1.0], &[FLESH[4], DUSK[7], DUSK[8]]);
    canvas.outlined_blob(Blob::round(lid(1.0, 4.0), 1.8), &[BONE[5]], DANGER[1]);
    stance.with_outline_and_shadow(canvas, 12.0)
}
