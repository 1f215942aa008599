//! Paints the beast's defences. All are milk white, to stand out from its flesh and from the flood.

use std::f32::consts::TAU;

use super::body::{BodyArt, CorpseStyle, CreaturePose};
use crate::art::canvas::Canvas;
use crate::art::palette::{BONE, DANGER, DUSK, EARTH, FLESH, Rgb, VOID};
use crate::art::shapes::{Blob, bezier};
use bevy::prelude::*;

/// The art of each defence, by body id.
pub(super) const BODIES: &[BodyArt] = &[
    BodyArt::new("phagocyte", |pose| paint_phagocyte(pose, 1.0), CorpseStyle::Dry),
    BodyArt::new("great_phage", |pose| paint_phagocyte(pose, 2.0), CorpseStyle::Dry),
    BodyArt::new("lancet", paint_lancet, CorpseStyle::Dry),
    BodyArt::new("clotter", paint_clotter, CorpseStyle::Dry),
];

/// The colours of a defence's body.
const MILK: [Rgb; 5] = [DUSK[6], DUSK[8], BONE[4], BONE[5], EARTH[8]];

/// Paints a blob that reaches out with false feet, with a dark nucleus and the bones of earlier meals in it.
fn paint_phagocyte(pose: &CreaturePose, size: f32) -> Canvas {
    let mut canvas = pose.blank_canvas((44.0 * size) as i32);
    let middle = pose.at - Vec2::Y * (6.0 + 5.0 * pose.rearing) * size;
    for foot in 0..8 {
        let way = Vec2::from_angle(foot as f32 / 8.0 * TAU);
        let grasp = way.dot(pose.facing).max(0.0) * (18.0 * pose.striking - 5.0 * pose.rearing);
        let reach = 13.0 + 3.5 * (pose.time * 3.0 + foot as f32 * 2.3).sin() + grasp;
        canvas.tapered_line(
            middle,
            middle + way * Vec2::new(1.0, 0.75) * reach * size,
            [6.5 * size, 2.4 * size],
            &MILK[..4],
        );
    }
    canvas.blob(Blob::new(middle, 11.5 * size, (9.5 + 3.0 * pose.rearing) * size), &MILK);
    for lobe in [-1.0, 0.0, 1.0] {
        let at = middle + (pose.facing * 3.0 + Vec2::new(lobe * 3.4, 2.0 * lobe * lobe - 2.0)) * size;
        canvas.blob(Blob::round(at, 2.7 * size), &[VOID[0], if pose.rearing > 0.0 { DANGER[1] } else { VOID[1] }]);
    }
    if size > 1.0 {
        let maw = Blob::new(middle + pose.facing * 9.0 + Vec2::Y * 7.0, 11.0, 4.5 + 5.0 * pose.rearing);
        canvas.blob(maw, &[FLESH[0], FLESH[2]]);
        for x in [-7.0, -2.5, 2.5, 7.0] {
            let gum = maw.centre + Vec2::new(x, -0.7 * maw.radii.y);
            canvas.tapered_line(gum, gum + Vec2::Y * 5.0, [1.5, 0.4], &[BONE[5]]);
        }
        canvas.skull(middle + Vec2::new(-15.0, -8.0));
        canvas.bone(middle + Vec2::new(13.0, -12.0), Vec2::new(5.0, -2.0), BONE[3]);
    }
    pose.with_outline_and_shadow(canvas, 14.0 * size)
}

/// Paints a flying needle with a whipping tail.
fn paint_lancet(pose: &CreaturePose) -> Canvas {
    let mut canvas = pose.blank_canvas(36);
    let at = |ahead: f32, across: f32| pose.top_view_point(ahead - 4.0 * pose.rearing, across) - Vec2::Y * 11.0;
    let whip = 6.0 * (pose.time * 16.0).sin();
    canvas.tapered_path(&bezier(at(-5.0, 0.0), at(-12.0, whip), at(-20.0, -whip), 5), [1.6, 0.5], &MILK[1..4]);
    [-6.0, 6.0].into_iter().for_each(|side| canvas.tapered_line(at(0.0, 0.0), at(-6.0, side), [2.2, 0.5], &MILK[..3]));
    canvas.tapered_line(at(-2.0, 0.0), at(17.0, 0.0), [4.2, 0.5], &MILK);
    canvas.blob(Blob::round(at(-1.0, 0.0), 2.2), &[VOID[0], if pose.rearing > 0.0 { DANGER[1] } else { VOID[1] }]);
    pose.with_outline_and_shadow(canvas, 6.0)
}

/// Paints a stack of discs on threads, which swells with a scab before it throws it.
fn paint_clotter(pose: &CreaturePose) -> Canvas {
    let mut canvas = pose.blank_canvas(34);
    for leg in 0..6 {
        let foot = Vec2::from_angle(leg as f32 / 6.0 * TAU + 0.3 * (pose.gait.0 + leg as f32 * 3.0).sin())
            * Vec2::new(13.0, 6.0);
        canvas.polyline(
            &bezier(pose.at - Vec2::Y * 8.0, pose.at + foot - Vec2::Y * 12.0, pose.at + foot, 4),
            BONE[5],
            1.0,
        );
    }
    for (up, width) in [(8.0, 9.0), (13.0, 7.5), (17.5, 6.0)] {
        let sway = (pose.time * 4.0 + up).sin();
        canvas.outlined_blob(Blob::new(pose.side_view_point(sway, up), width, 3.6), &MILK, VOID[0]);
    }
    let scab = Blob::round(pose.side_view_point(0.0, 21.0 + 4.0 * pose.rearing), 2.4 + 4.0 * pose.rearing);
    canvas.blob(scab, &[FLESH[2], DANGER[0], DANGER[1]]);
    pose.with_outline_and_shadow(canvas, 10.0)
}
