//! Paints the guardians of the relics.

use super::body::{BodyArt, CorpseStyle, CreaturePose};
use crate::art::canvas::Canvas;
use crate::art::leviathan::caches::paint_bell;
use crate::art::palette::{ACID, BONE, DANGER, EARTH, FLESH, INK, ROT, VOID, WATER, ramp_step};
use crate::art::shapes::{Blob, bezier, place_points};
use crate::art::{one_if, smoothstep};
use std::f32::consts::TAU;

use bevy::prelude::*;

/// The art of each guardian, by body id.
pub(super) const BODIES: &[BodyArt] = &[
    BodyArt::new("drowned_captain", paint_captain, CorpseStyle::Toppled),
    BodyArt::new("elder_squid", paint_elder_squid, CorpseStyle::Bloody),
    BodyArt::new("great_angler", paint_angler, CorpseStyle::Bloody),
    BodyArt::new("heart_tick", paint_tick, CorpseStyle::Bloody),
    BodyArt::new("bell_crab", paint_bell_crab, CorpseStyle::Dry),
    BodyArt::new("brood_eel", paint_eel, CorpseStyle::Bloody).with_trailing_spine(),
    BodyArt::new("brass_diver", paint_diver, CorpseStyle::Toppled),
];

/// Paints an eye that looks the way its owner faces, or its shut lid.
fn paint_eye(canvas: &mut Canvas, at: Vec2, radius: f32, pose: &CreaturePose, is_shut: bool) {
    if is_shut {
        canvas.polyline(&bezier(at - Vec2::X * radius, at + Vec2::Y * radius, at + Vec2::X * radius, 4), INK, 1.0);
    } else {
        canvas.outlined_blob(Blob::round(at, radius), &[EARTH[7], EARTH[8]], INK);
        canvas.blob(
            Blob::round(at + pose.facing * radius * 0.35, radius * 0.5),
            &[if pose.rearing > 0.0 { DANGER[0] } else { INK }],
        );
    }
}

/// Paints a tall drowned officer, with a bicorne, a beard of weed and a cutlass.
fn paint_captain(pose: &CreaturePose) -> Canvas {
    let (mut canvas, at) = (pose.blank_canvas(52), |ahead: f32, up: f32| pose.side_view_point(ahead, up));
    let stride = 5.0 * pose.gait.0.sin() * pose.gait.1;
    canvas.tapered_line(at(-3.0, 13.0), at(-4.0 - stride, 1.0), [2.6, 2.2], &BONE[..3]);
    canvas.tapered_line(at(3.0, 13.0), at(4.0 + stride, 0.0), [2.2, 0.9], &EARTH[3..6]);
    canvas.polygon(&[at(-7.0, 30.0), at(7.0, 30.0), at(9.0, 11.0), at(0.0, 14.0), at(-13.0, 7.0)], |point| {
        ramp_step(&[FLESH[1], DANGER[0], DANGER[0], DANGER[1]], 0.5 + (pose.at.x - point.x) / 22.0)
    });
    [17.0, 21.0, 25.0].into_iter().for_each(|up| canvas.line(at(1.0, up), at(5.0, up), EARTH[7], 1.0));
    [-7.0, 7.0].into_iter().for_each(|side| canvas.blob(Blob::new(at(side, 30.0), 3.6, 2.0), &EARTH[5..8]));
    canvas.blob(Blob::new(at(1.0, 35.0), 4.6, 5.0), &[WATER[4], WATER[5], WATER[6]]);
    for strand in [-2.0, 1.0, 4.0] {
        canvas.tapered_line(
            at(strand, 32.0),
            at(strand + (pose.time * 3.0 + strand).sin(), 23.0),
            [1.6, 0.5],
            &ACID[2..5],
        );
    }
    [0.0, 4.0].into_iter().for_each(|eye| canvas.outlined_blob(Blob::round(at(eye, 36.0), 0.9), &[EARTH[8]], INK));
    let hat = [at(-13.0, 38.0), at(-5.0, 46.0), at(6.0, 46.0), at(14.0, 38.0), at(1.0, 40.0)];
    canvas.polygon(&hat, |_| WATER[1]);
    canvas.polyline(&hat[..4], EARTH[7], 1.0);
    let swing = Vec2::from_angle(-pose.facing.x.signum() * (0.5 + 1.4 * pose.rearing - 1.3 * pose.striking))
        .rotate(pose.facing);
    let hand = at(4.0, 25.0) + swing * 10.0;
    canvas.tapered_line(at(4.0, 28.0), hand, [2.6, 2.0], &[FLESH[1], DANGER[0]]);
    canvas.tapered_line(hand, hand + swing * 19.0, [2.0, 0.8], &[BONE[4], WATER[6]]);
    canvas.blob(Blob::round(hand, 2.4), &EARTH[5..8]);
    pose.with_outline_and_shadow(canvas, 13.0)
}

/// Paints a violet squid whose arms go in and out of the floor.
fn paint_elder_squid(pose: &CreaturePose) -> Canvas {
    let (mut canvas, hide) = (pose.blank_canvas(124), [VOID[0], VOID[1], VOID[2], VOID[3], VOID[4]]);
    let reach = 78.0 - 14.0 * pose.rearing + 36.0 * smoothstep(0.0, 0.6, pose.striking);
    let pace = if pose.is_waiting { 0.6 } else { 2.5 };
    for arm in 0..8 {
        let way = Vec2::from_angle(arm as f32 / 8.0 * TAU).rotate(pose.facing);
        let joint = |joint: u32| {
            let part = joint as f32 / 12.0;
            let writhe = 9.0 * part * (part * 7.0 - pose.time * pace + arm as f32 * 2.0).sin() * (1.0 - pose.striking);
            pose.at + way * (10.0 + part * reach) + way.perp() * writhe - Vec2::Y * 20.0 * pose.rearing * part
        };
        // The stretch between these two lies under the floor.
        for (joints, girth) in [(0..=5, [7.0, 4.5]), (8..=12, [4.0, 0.9])] {
            let limb: Vec<Vec2> = joints.map(joint).collect();
            canvas.tapered_path(&limb, girth, &hide[..4]);
            limb[1..4].iter().for_each(|&sucker| canvas.blob(Blob::round(sucker + Vec2::Y, 1.2), &[EARTH[8]]));
        }
    }
    let mantle = Blob::new(pose.at - Vec2::Y * 32.0, 18.0 + (pose.time * 1.3).sin(), 31.0);
    canvas.polygon(
        &place_points(mantle.centre, Vec2::ONE, [(0.0, -40.0), (27.0, -16.0), (0.0, -4.0), (-27.0, -16.0)]),
        |_| VOID[1],
    );
    canvas.blob(mantle.grown(1.0), &[INK]);
    canvas.blob_with(mantle, |on, light| {
        ramp_step(&hide, light + 0.3 * one_if((on.x * 11.0).sin() * (on.y * 15.0).sin() > 0.8))
    });
    canvas.outlined_blob(Blob::new(pose.at - Vec2::Y * 4.0, 20.0, 13.0), &hide, INK);
    [-11.0, 11.0]
        .into_iter()
        .for_each(|side| paint_eye(&mut canvas, pose.at + Vec2::new(side, -6.0), 5.6, pose, pose.is_waiting));
    pose.with_outline_and_shadow(canvas, 28.0)
}

/// Paints a floating anglerfish, mostly mouth, with its lamp.
fn paint_angler(pose: &CreaturePose) -> Canvas {
    let mut canvas = pose.blank_canvas(62);
    let at = |ahead: f32, up: f32| pose.side_view_point(ahead, up + 1.5 * (pose.time * 2.0).sin());
    let (skin, gape) =
        ([WATER[0], WATER[1], WATER[2], WATER[3], WATER[4]], 5.0 + 9.0 * pose.rearing - 4.0 * pose.striking);
    let wag = 4.0 * (pose.time * 5.0).sin();
    canvas.polygon(&[at(-14.0, 21.0), at(-36.0, 33.0 + wag), at(-31.0, 21.0), at(-36.0, 9.0 + wag)], |_| WATER[4]);
    [-12.0, -5.0, 2.0]
        .into_iter()
        .for_each(|x| canvas.tapered_line(at(x, 32.0), at(x - 6.0, 45.0), [2.4, 0.5], &skin[2..]));
    canvas.blob(Blob::new(at(0.0, 21.0), 21.0, 17.0), &skin);
    let (corner, upper, lower) = (at(-3.0, 16.0), at(21.0, 18.0 + gape), at(25.0, 14.0 - gape));
    canvas.polygon(&[corner, upper, lower], |_| FLESH[2]);
    canvas.tapered_line(corner + Vec2::Y * 4.0, lower + Vec2::Y * 2.0, [4.0, 2.6], &skin[1..]);
    for part in [0.35, 0.55, 0.75, 0.95] {
        canvas.tapered_line(corner.lerp(upper, part), corner.lerp(upper, part) + Vec2::Y * 6.0, [1.3, 0.4], &[BONE[5]]);
        canvas.tapered_line(corner.lerp(lower, part), corner.lerp(lower, part) - Vec2::Y * 8.0, [1.3, 0.4], &[BONE[5]]);
    }
    paint_eye(&mut canvas, at(6.0, 30.0), 3.2, pose, false);
    let lamp = at(31.0, 40.0 + 2.0 * (pose.time * 3.0).sin());
    canvas.tapered_path(&bezier(at(8.0, 36.0), at(18.0, 58.0), lamp, 6), [1.4, 0.7], &skin[3..]);
    let mut canvas = pose.with_outline_and_shadow(canvas, 18.0);
    canvas.translucent_blob(Blob::round(lamp, 20.0), ACID[6], 0.9, true);
    canvas.blob(Blob::round(lamp, 3.4), &[ACID[6], EARTH[8]]);
    canvas
}

/// Paints a tick from above: a grey, swollen body behind a small head, on hooked legs.
fn paint_tick(pose: &CreaturePose) -> Canvas {
    let mut canvas = pose.blank_canvas(48);
    let at =
        |ahead: f32, across: f32| pose.top_view_point(ahead, across) - Vec2::Y * (5.0 + 12.0 * pose.striking.powi(2));
    for (leg, side) in [0.0, 1.0, 2.0].into_iter().flat_map(|leg| [(leg, -1.0), (leg, 1.0)]) {
        let step = 3.0 * (pose.gait.0 + leg * 2.0 + side).sin() * pose.gait.1;
        let knee = at(15.0 - 8.0 * leg + step, side * (18.0 - 4.0 * pose.rearing)) - Vec2::Y * 4.0;
        canvas.tapered_path(
            &[at(8.0 - 3.0 * leg, side * 5.0), knee, at(24.0 - 11.0 * leg + step, side * 21.0)],
            [2.4, 0.7],
            &EARTH[3..7],
        );
    }
    let belly = Blob::new(at(-7.0, 0.0), 19.0 + (pose.time * 2.2).sin(), 15.0 + 2.0 * pose.rearing).toward(pose.facing);
    canvas.blob(belly.grown(1.0), &[INK]);
    canvas.blob_with(belly, |on, light| {
        ramp_step(&[ROT[1], BONE[2], BONE[3], BONE[4], BONE[5]], light - 0.25 * one_if((on.y * 9.0).sin() > 0.85))
    });
    canvas.tapered_line(at(16.0, 0.0), at(27.0 + 10.0 * pose.striking, 0.0), [2.2, 0.6], &[DANGER[0], DANGER[1]]);
    canvas.outlined_blob(Blob::new(at(12.0, 0.0), 7.0, 7.5).toward(pose.facing), &EARTH[2..6], INK);
    [-4.0, 4.0].into_iter().for_each(|side| paint_eye(&mut canvas, at(15.0, side), 2.0, pose, pose.is_waiting));
    pose.with_outline_and_shadow(canvas, 18.0)
}

/// Paints a hermit crab in a church bell. Asleep, only the tips of its claws show.
fn paint_bell_crab(pose: &CreaturePose) -> Canvas {
    let (mut canvas, at) = (pose.blank_canvas(60), |ahead: f32, up: f32| pose.side_view_point(ahead, up));
    let (shell, out) = ([FLESH[3], FLESH[5], FLESH[6], FLESH[7]], if pose.is_waiting { 0.0 } else { 1.0 });
    for leg in [-16.0, -8.0, 8.0, 16.0] {
        let step = 4.0 * (pose.gait.0 + leg).sin() * pose.gait.1;
        canvas.tapered_path(
            &[at(leg * 0.5, 8.0), at(leg * 1.4, 2.0 + 8.0 * out), at(leg * (1.2 + 0.5 * out) + step, -2.0)],
            [2.6, 0.9],
            &shell,
        );
    }
    canvas.blob(Blob::new(at(3.0, 7.0), 15.0, 6.0), &shell);
    paint_bell(
        &mut canvas,
        at(-2.0 + 3.0 * (pose.time * 30.0).sin() * pose.rearing, 2.0 + 8.0 * out + 5.0 * pose.rearing),
        1.8,
    );
    let claw = at(20.0 + 6.0 * out + 10.0 * pose.striking, 4.0 + 5.0 * out + 12.0 * pose.rearing);
    canvas.outlined_blob(Blob::new(claw, 8.0, 5.6), &shell, INK);
    canvas.line(claw, claw + Vec2::X * 8.0 * pose.facing.x.signum(), INK, 1.0);
    [7.0, 14.0]
        .into_iter()
        .for_each(|eye| paint_eye(&mut canvas, at(eye, 3.0 + 5.0 * out), 2.2, pose, pose.is_waiting));
    pose.with_outline_and_shadow(canvas, 24.0)
}

/// Paints a thick spotted eel, with a frill like a nurse's cap.
fn paint_eel(pose: &CreaturePose) -> Canvas {
    let (mut canvas, skin) = (pose.blank_canvas(150), [EARTH[3], EARTH[5], EARTH[6], EARTH[7]]);
    for (index, &segment) in pose.spine.iter().enumerate().rev() {
        let girth = 8.5 - 0.3 * index as f32;
        canvas.blob(Blob::round(segment - Vec2::Y * 5.0, girth), &skin);
        canvas.blob(Blob::round(segment + Vec2::new((index % 3) as f32 * 2.0 - 2.0, -7.0), girth * 0.25), &[EARTH[1]]);
    }
    let at = |ahead: f32, across: f32| {
        pose.top_view_point(ahead - 6.0 * pose.rearing + 10.0 * pose.striking, across)
            - Vec2::Y * (9.0 + 9.0 * pose.rearing)
    };
    canvas.tapered_line(pose.at - Vec2::Y * 5.0, at(0.0, 0.0), [8.5, 8.0], &skin);
    for ray in -3..=3 {
        let spread = Vec2::from_angle(ray as f32 * 0.55) * (15.0 + 5.0 * pose.rearing);
        canvas.tapered_line(at(0.0, 0.0), at(-spread.x * 0.5, spread.y), [4.0, 2.4], &BONE[4..]);
    }
    canvas.outlined_blob(Blob::new(at(7.0, 0.0), 12.0, 7.5).toward(pose.facing), &skin, INK);
    canvas.blob(Blob::new(at(15.0, 0.0), 2.0 + 3.0 * pose.rearing, 4.0).toward(pose.facing), &[FLESH[2]]);
    [-4.5, 4.5].into_iter().for_each(|side| paint_eye(&mut canvas, at(8.0, side), 2.2, pose, false));
    pose.with_outline_and_shadow(canvas, 12.0)
}

/// Paints a diver in canvas and a brass helmet, with a bitten hose.
fn paint_diver(pose: &CreaturePose) -> Canvas {
    let (mut canvas, at) = (pose.blank_canvas(54), |ahead: f32, up: f32| pose.side_view_point(ahead, up));
    let (suit, stride) = (&BONE[2..], 5.0 * (pose.gait.0 * 0.7).sin() * pose.gait.1);
    canvas.tapered_path(
        &bezier(at(-6.0, 38.0), at(-24.0, 50.0), at(-20.0 + 4.0 * (pose.time * 2.0).sin(), 14.0), 8),
        [1.8; 2],
        &ACID[2..5],
    );
    for side in [-1.0, 1.0] {
        let foot = at(side * (4.5 + stride), 2.0 + 7.0 * pose.rearing * one_if(side > 0.0));
        canvas.tapered_line(at(side * 4.0, 15.0), foot, [4.0, 3.2], suit);
        canvas.outlined_blob(Blob::new(foot, 5.4, 3.0), &EARTH[3..7], INK);
    }
    canvas.tapered_line(at(0.0, 17.0), at(0.0, 25.0), [8.5, 9.5], suit);
    canvas.tapered_line(at(-8.0, 15.0), at(8.0, 15.0), [1.6; 2], &EARTH[1..4]);
    let hand = at(13.0 + 9.0 * pose.striking, 16.0 + 22.0 * pose.rearing);
    canvas.tapered_line(at(6.0, 27.0), hand, [3.6, 2.8], suit);
    canvas.outlined_blob(Blob::round(hand, 3.6), &[FLESH[2], DANGER[0], DANGER[1]], INK);
    canvas.outlined_blob(Blob::round(at(1.0, 37.0), 9.0), &EARTH[3..], INK);
    canvas.outlined_blob(Blob::round(at(4.0, 37.0), 4.6), &[WATER[3], WATER[5], WATER[6]], EARTH[2]);
    canvas.line(at(4.0, 41.0), at(4.0, 33.0), EARTH[2], 1.0);
    canvas.line(at(0.0, 37.0), at(8.0, 37.0), EARTH[2], 1.0);
    pose.with_outline_and_shadow(canvas, 14.0)
}
