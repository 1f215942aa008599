//! Paints the spiders' prey: a land's animals and travellers in the forest, and a catch wrapped in silk.

use bevy::prelude::*;

use super::ground_y;
use super::look::{Headgear, QuarryArt};
use crate::art::palette::{BONE, DUSK, EARTH, FLESH, INK, Rgb, WATER, ramp_step};
use crate::art::shapes::{Blob, place_points};
use crate::art::{Canvas, one_if, smoothstep};
use crate::rules::geometry::cells;

/// Paints a walking animal at `x`. `facing` is 1 or -1, and `gait` is the phase of its walk, in radians.
pub fn paint_animal(art: QuarryArt, x: f32, facing: f32, gait: f32) -> Canvas {
    with_rim_light(&paint_silhouette(art, x, Vec2::new(facing, 1.0) * 1.2, gait, 0.0))
}

/// Paints an animal on watch, and its young, which grazes when they stand still.
pub fn paint_herd(art: QuarryArt, x: f32, facing: f32, gait: f32, time: f32) -> Canvas {
    let mut canvas = Canvas::around(Vec2::new(x, ground_y(x) - 14.0), IVec2::new(36, 24));
    let stoop = smoothstep(0.2, 0.6, (time * 0.8).sin()) * one_if(gait == 0.0);
    for (ahead, size, stoop) in [(9.0, 1.2, 0.0), (-12.0, 0.8, stoop)] {
        canvas.overlay(&paint_silhouette(art, x + facing * ahead, Vec2::new(facing, 1.0) * size, gait, stoop));
    }
    with_rim_light(&canvas)
}

/// Paints one animal in black. A small one has only stubs on its head. Its head is down to graze when `stoop` is 1.
fn paint_silhouette(art: QuarryArt, x: f32, scale: Vec2, gait: f32, stoop: f32) -> Canvas {
    let (foot, back, front) = (Vec2::new(x, ground_y(x)), -1.0 - art.legs, art.body.x);
    let mut canvas = Canvas::around(foot - Vec2::Y * 14.0, IVec2::new(22, 22));
    let head = (front + 1.0 + 2.0 * stoop, (back - art.neck).lerp(-5.0, stoop));
    let muzzle = (front + 4.0, head.1 + 1.0 + 2.0 * stoop);
    let [body, chest, head, muzzle] = place_points(foot, scale, [(0.0, back), (front - 2.0, back), head, muzzle]);
    canvas.blob(Blob::new(body, art.body.x * scale.y, art.body.y * scale.y), &[INK]);
    canvas.tapered_path(&[chest, head, muzzle], [art.body.y * 0.62 * scale.y, 0.7], &[INK]);
    let hips: &[f32] = if art.headgear == Headgear::Beak { &[-0.1, 0.1] } else { &[-0.7, -0.5, 0.5, 0.7] };
    for (leg, hip) in hips.iter().map(|hip| hip * front).enumerate() {
        let swing = (gait + leg as f32 * 2.4).sin() * 2.0;
        canvas.polyline(
            &place_points(foot, scale, [(hip, back), (hip + swing * 0.7 - 0.5, back / 2.0), (hip + swing, 0.0)]),
            INK,
            1.0,
        );
    }
    let grown = Vec2::new(scale.x.signum(), 1.0) * if scale.y < 1.0 { 0.3 } else { 1.0 };
    let antler = [(0.0, -1.0), (3.0, -4.0), (3.0, -8.0), (3.0, -4.0), (6.0, -6.0)];
    match art.headgear {
        Headgear::Antlers => [-1.0, 1.0]
            .into_iter()
            .for_each(|side| canvas.polyline(&place_points(head, grown * Vec2::new(side, 1.0), antler), INK, 1.0)),
        Headgear::Horns => canvas.tapered_path(
            &place_points(head, grown, [(0.0, -1.0), (-2.0, -5.0), (-6.0, -4.0)]),
            [1.2, 0.6],
            &[INK],
        ),
        Headgear::Tusks => {
            canvas.polyline(&place_points(muzzle, grown, [(-1.0, 1.0), (2.0, 0.0), (2.0, -3.0)]), BONE[5], 1.0)
        }
        Headgear::Beak => canvas.polyline(&place_points(muzzle, grown, [(0.0, 0.0), (5.0, 1.0)]), EARTH[6], 1.0),
    }
    canvas
}

/// Paints three marks of fright over whatever stands at `x`.
pub fn paint_alarm_marks(canvas: &mut Canvas, x: f32) {
    let over = Vec2::new(x, ground_y(x) - 19.0);
    for way in [-0.7, 0.0, 0.7].map(|lean| Vec2::from_angle(lean).rotate(Vec2::NEG_Y)) {
        canvas.tapered_line(over + way * 6.0, over + way * 11.0, [1.4, 2.0], &[INK]);
        canvas.tapered_line(over + way * 6.0, over + way * 11.0, [0.6, 1.1], &[EARTH[8]]);
    }
}

/// A copy of a figure with its top edge lit by the sun, since black would be lost among the trees.
pub fn with_rim_light(figure: &Canvas) -> Canvas {
    let mut canvas = Canvas::new(figure.bounds().inflate(1));
    for pixel in cells(figure.bounds()).filter(|&pixel| figure.is_opaque(pixel)) {
        canvas.blend_pixel(pixel - IVec2::Y, EARTH[7], 1.0);
    }
    canvas.overlay(figure);
    canvas
}

/// Paints three walking travellers, the first with a lantern, in the colours of `cloaks`.
pub fn paint_travellers(cloaks: &[Rgb], x: f32, facing: f32, gait: f32) -> Canvas {
    let mut canvas = Canvas::around(Vec2::new(x, ground_y(x)), IVec2::new(24, 24));
    for (index, (behind, height)) in [(-8.0, 1.0), (1.0, 0.82), (10.0, 0.95)].into_iter().enumerate() {
        let x = x - facing * behind;
        let (foot, scale) = (Vec2::new(x, ground_y(x)), Vec2::new(facing, height));
        let swing = (gait + index as f32 * 2.0).sin() * 2.2;
        let [hip, shoulder, head, pack] =
            place_points(foot, scale, [(0.0, -5.5), (0.5, -10.5), (1.0, -14.0), (-2.2, -9.5)]);
        canvas.tapered_line(hip, shoulder, [3.2, 2.4], &[INK]);
        canvas.tapered_line(hip, shoulder, [2.2, 1.5], &cloaks[index..=index]);
        canvas.outlined_blob(Blob::round(head + Vec2::Y * 0.5, 1.7), &[FLESH[7]], INK);
        canvas.line(head + Vec2::new(-3.0, -1.0), head + Vec2::new(3.0, -1.0), INK, 1.0);
        canvas.polyline(&[foot + Vec2::X * swing, hip, foot - Vec2::X * swing], INK, 1.0);
        if index == 0 {
            let lantern = shoulder + Vec2::new(facing * 6.0, 1.0);
            canvas.line(shoulder, lantern - Vec2::Y * 2.0, INK, 1.0);
            canvas.sparkle(lantern, 1.0, EARTH[7]);
        } else {
            canvas.outlined_blob(Blob::round(pack - Vec2::X * facing, 1.7), &EARTH[4..6], INK);
        }
    }
    with_rim_light(&canvas)
}

/// The kind of prey that a spider hunts or carries.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PreyKind {
    Animal,
    Traveller,
}

/// Paints caught prey lying along `heading`. `wrapped` is how far it is covered in silk, from 0 to 1.
pub(super) fn paint_catch(canvas: &mut Canvas, load: PreyKind, at: Vec2, heading: Vec2, wrapped: f32) {
    let place = |along: f32, across: f32| at + heading.rotate(Vec2::new(along, across));
    if wrapped < 0.6 {
        let (head, limb) = if load == PreyKind::Animal { (EARTH[5], EARTH[4]) } else { (FLESH[7], WATER[2]) };
        for (hip, foot) in [((3.0, 0.0), (9.0, 2.0)), ((3.0, 0.0), (9.0, -1.0)), ((-3.0, 0.0), (-5.0, 5.0))] {
            canvas.tapered_line(place(hip.0, hip.1), place(foot.0, foot.1), [1.6, 1.3], &[INK]);
            canvas.line(place(hip.0, hip.1), place(foot.0, foot.1), limb, 1.0);
        }
        canvas.outlined_blob(Blob::round(place(-7.5, 0.0), 2.0), &[head], INK);
    }
    let body = Blob::new(at, 5.5, 2.8).toward(heading);
    canvas.blob(body.grown(1.0), &[DUSK[1]]);
    canvas.blob_with(body, |on, light| match (on.x * 2.5 + on.y * 0.5).rem_euclid(1.0) {
        turn if turn > 0.4 + wrapped => {
            ramp_step(if load == PreyKind::Animal { &EARTH[3..6] } else { &FLESH[3..6] }, light)
        }
        turn => BONE[if turn > 0.7 { 3 } else { 5 }],
    });
}
