//! Paints the Leviathan at sea: an eel's neck and fin, a frog's head and hands, and tombstones for teeth.

use bevy::math::Rect;
use bevy::prelude::*;

use crate::art::palette::{ACID, BONE, EARTH, FLESH, INK, ROT, Rgb, ramp_lerp};
use crate::art::shapes::{Blob, bezier};
use crate::art::{Canvas, one_if};
use crate::rules::Dice;
use crate::rules::geometry::cells_covering;

/// Where the whirlpool opens and the beast surfaces, in pixels.
pub(super) const BEAST_POSITION: Vec2 = Vec2::new(150.0, 24.0);

/// The colours of its hide, from dark to light.
const HIDE: [Rgb; 6] = [INK, ACID[0], ACID[1], ROT[1], ACID[2], ROT[2]];

/// The colours of its throat and belly.
const BELLY: [Rgb; 5] = [ROT[0], ROT[1], ROT[2], BONE[4], EARTH[7]];

/// The beast's mouth, in pixels. `rearing` goes from 0 (under water) to 1; `lunge` carries it toward the ship.
pub fn mouth_position(rearing: f32, lunge: f32) -> Vec2 {
    BEAST_POSITION + Vec2::new(-44.0 - 150.0 * lunge, 96.0 - 190.0 * rearing + 46.0 * lunge)
}

/// Paints the Leviathan rising from the sea, with its jaws open.
pub fn paint_beast(rearing: f32, lunge: f32, is_dead: bool, time: f32) -> Canvas {
    let maw = mouth_position(rearing, lunge);
    let mut canvas =
        Canvas::new(cells_covering(Rect::new(maw.x - 92.0, (maw.y - 134.0).min(0.0), BEAST_POSITION.x + 170.0, 44.0)));
    let hinge = maw + Vec2::X * 56.0;
    let neck = bezier(
        hinge + Vec2::new(8.0, -4.0),
        Vec2::new(BEAST_POSITION.x + 130.0, hinge.y - 26.0),
        BEAST_POSITION + Vec2::new(60.0, 130.0),
        22,
    );
    paint_fin(&mut canvas, &neck, time);
    canvas.tapered_path(&neck, [44.0, 36.0], &HIDE[1..5]);
    let dice = &mut Dice::new(4);
    for _ in 0..40 {
        let blotch =
            Blob::new(*dice.pick(&neck) + dice.direction() * dice.between(4.0, 30.0), dice.between(3.0, 7.0), 2.6);
        canvas.blob(blotch, &[if dice.d(3) == 1 { ROT[2] } else { ACID[0] }]);
    }
    // Each jaw's angle from level, in radians.
    let gape = 0.22 + 0.24 * rearing + 0.2 * lunge + 0.03 * (time * 2.0).sin();
    let [upper, lower] = [gape, -gape].map(|turn| Vec2::from_angle(turn).rotate(Vec2::NEG_X));
    let sac =
        Blob::new(hinge + lower * 34.0 - lower.perp() * 30.0, 52.0, 30.0 + 4.0 * (time * 3.0).sin()).toward(lower);
    canvas.blob_with(sac, |on, light| ramp_lerp(&BELLY, light + 0.1 - 0.16 * one_if((on.y * 17.0).sin() > 0.75)));
    paint_eye(&mut canvas, hinge + upper * 58.0 + upper.perp() * 44.0, 13.0, is_dead);
    canvas.polygon(
        &[hinge + Vec2::X * 8.0, hinge + upper * 108.0, maw - Vec2::X * 14.0, hinge + lower * 104.0],
        |point| ramp_lerp(&FLESH, point.distance(hinge) / 190.0 + 0.09 * (point.distance(hinge) * 0.4).sin()),
    );
    for (way, side, girth) in [(lower, 1.0, 13.0), (upper, -1.0, 24.0)] {
        let out = way.perp() * -side;
        for tooth in 0..5 {
            let lean = (tooth as f32 * 2.9 + side).sin();
            let up = Vec2::from_angle(0.2 * lean).rotate(-out);
            paint_tombstone(
                &mut canvas,
                hinge + way * (42.0 + tooth as f32 * 16.0) + out * 3.0,
                up,
                17.0 + 2.4 * tooth as f32 + 3.0 * lean,
                tooth,
            );
        }
        let jaw = Blob::new(hinge + way * 48.0 + out * girth * 0.8, 72.0, girth).toward(way);
        canvas.blob_with(jaw, |on, light| {
            ramp_lerp(
                &HIDE,
                light * 0.85 + 0.22 - 0.25 * one_if((on.x * 19.0).sin() * (on.y * 8.0 + on.x * 5.0).sin() > 0.7),
            )
        });
        canvas.tapered_line(hinge + out * 4.0 - way * 6.0, hinge + way * 112.0 + out * 6.0, [3.5, 5.5], &BELLY[1..4]);
    }
    canvas.blob(Blob::new(hinge + upper * 102.0 + upper.perp() * 22.0, 3.4, 2.0), &[INK]);
    paint_eye(&mut canvas, hinge + upper * 24.0 + upper.perp() * 46.0, 17.0, is_dead);
    for gill in 0..4 {
        canvas.outlined_blob(
            Blob::new(neck[3 + gill] + Vec2::Y * 10.0, 13.0, 1.6).toward(Vec2::from_angle(1.7)),
            &FLESH[3..6],
            INK,
        );
    }
    paint_hand(&mut canvas, neck[9] + Vec2::new(-8.0, 22.0), time);
    canvas.outline(INK);
    canvas
}

/// Paints the eel's ribbon of fin, along the back of the neck.
fn paint_fin(canvas: &mut Canvas, neck: &[Vec2], time: f32) {
    let edge = |index: usize| {
        neck[index]
            - (neck[index] - neck[index - 1]).normalize_or(Vec2::X).perp()
                * (50.0 + (2.0 * index as f32).min(14.0) + 5.0 * (time * 4.0 + index as f32 * 0.9).sin())
    };
    for index in 2..neck.len() {
        canvas.polygon(&[neck[index - 1], edge(index - 1), edge(index), neck[index]], |_| {
            if index % 2 == 0 { EARTH[3] } else { EARTH[4] }
        });
        canvas.line(neck[index], edge(index), EARTH[1], 1.0);
    }
}

/// Paints a frog's bulging eye, with its level pupil.
fn paint_eye(canvas: &mut Canvas, at: Vec2, radius: f32, is_dead: bool) {
    canvas.blob(Blob::round(at + Vec2::new(2.0, 1.0), radius + 4.0), &HIDE[1..]);
    canvas.outlined_blob(
        Blob::round(at - Vec2::X * 2.0, radius - 2.0),
        if is_dead { &BONE[2..5] } else { &EARTH[5..] },
        INK,
    );
    canvas.blob(Blob::new(at - Vec2::X * 4.0, radius * 0.6, radius * 0.2), &[if is_dead { BONE[3] } else { INK }]);
}

/// Paints a tooth as a cracked, round-topped headstone that stands `height` pixels along `up`.
fn paint_tombstone(canvas: &mut Canvas, foot: Vec2, up: Vec2, height: f32, number: u32) {
    let at = |across: f32, along: f32| foot + up.perp() * across + up * along;
    for (half, colour) in [(7.0, INK), (6.0, BONE[3])] {
        let top = height + half - 6.0;
        let slab = [
            (-1.0, 0.0),
            (-1.0, top - 5.0),
            (-0.6, top - 1.2),
            (0.0, top),
            (0.6, top - 1.2),
            (1.0, top - 5.0),
            (1.0, 0.0),
        ];
        canvas.polygon(&slab.map(|(across, along)| at(across * half, along)), |_| colour);
    }
    canvas.line(at(-5.0, 0.0), at(-5.0, height - 5.0), BONE[4], 1.0);
    if number.is_multiple_of(2) {
        canvas.line(at(0.0, height - 3.0), at(0.0, height - 12.0), BONE[1], 1.0);
        canvas.line(at(-3.0, height - 6.0), at(3.0, height - 6.0), BONE[1], 1.0);
    } else {
        canvas.polyline(
            &[at(2.0, height - 1.0), at(-1.0, height - 6.0), at(2.0, height - 9.0), at(-2.0, height - 15.0)],
            INK,
            1.0,
        );
    }
}

/// Paints a frog's forelimb, with its webbed fingers spread.
fn paint_hand(canvas: &mut Canvas, shoulder: Vec2, time: f32) {
    let wrist = shoulder + Vec2::new(-52.0, 50.0 + 4.0 * (time * 2.0).sin());
    let tips = [2.0, 2.6, 3.2, 3.8].map(|angle| wrist + Vec2::from_angle(angle) * 30.0);
    for (grown, ramp) in [(1.0, &HIDE[..1]), (0.0, &HIDE[2..])] {
        canvas.tapered_path(&[shoulder, shoulder + Vec2::new(-8.0, 42.0), wrist], [13.0 + grown, 6.0 + grown], ramp);
    }
    canvas.polygon(&[&[wrist][..], &tips].concat(), |_| EARTH[4]);
    for tip in tips {
        canvas.tapered_line(wrist, tip, [3.6, 1.8], &HIDE[2..]);
        canvas.blob(Blob::round(tip, 3.6), &BELLY[1..]);
    }
}
