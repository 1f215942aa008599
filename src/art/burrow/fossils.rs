//! Paints fossils and crystals in the rock, which are only scenery.

use bevy::prelude::*;

use crate::art::palette::{BONE, DUSK, INK, Rgb, ramp_step};
use crate::art::shapes::{Blob, bezier};
use crate::art::{Canvas, one_if};
use crate::rules::Dice;

/// Paints a spiral shell, scaled by `size`.
pub(super) fn paint_ammonite(canvas: &mut Canvas, at: Vec2, size: f32) {
    for step in 3..30 {
        // A logarithmic spiral of about two turns, at 0.42 radians a step.
        let turn = step as f32 * 0.42;
        let radius = size * (turn * 0.135).exp() * 1.15;
        canvas.outlined_blob(Blob::round(at + Vec2::from_angle(turn) * radius, radius * 0.36), &BONE[..4], DUSK[1]);
    }
}

/// Paints a sea serpent's skull, spine and ribs.
pub(super) fn paint_skeleton(canvas: &mut Canvas, middle: Vec2, dice: &mut Dice) {
    let (side, length) = (*dice.pick(&[-1.0, 1.0]), dice.between(26.0, 46.0));
    let at = middle - Vec2::X * side * (length / 2.0 - 5.0);
    let tail = at + Vec2::new(side * length, dice.between(-5.0, 7.0));
    let spine = bezier(at, at.midpoint(tail) - Vec2::Y * 9.0, tail, (length / 3.2) as u32);
    for (shadow, bone) in [(Vec2::ONE, DUSK[1]), (Vec2::ZERO, BONE[3])] {
        for (index, &joint) in spine.iter().enumerate().skip(1) {
            let rib = (9.5 - 0.9 * (index as f32 - 3.0).abs().powf(1.2)).max(1.0);
            let (root, tip) = (joint + shadow - Vec2::Y * 2.0, joint + shadow + Vec2::new(side * 2.0, rib));
            canvas.polyline(&bezier(root, root.midpoint(tip) - Vec2::X * side * 2.5, tip, 3), bone, 1.0);
        }
    }
    canvas.polyline(&spine, BONE[4], 1.0);
    canvas.tapered_line(at + Vec2::Y * 2.0, at + Vec2::new(-side * 9.0, 6.5), [1.2, 0.6], &[BONE[3]]);
    canvas.outlined_blob(
        Blob::new(at - Vec2::X * side * 4.0, 6.5, 2.8).toward(Vec2::new(0.98, -0.2 * side)),
        &BONE[2..5],
        DUSK[1],
    );
    canvas.blob(Blob::round(at - Vec2::new(side * 2.0, 0.5), 1.2), &[INK]);
}

/// Paints a fan of crystals, and their glow on the rock.
pub(super) fn paint_crystal_cluster(canvas: &mut Canvas, at: Vec2, ramp: &[Rgb], dice: &mut Dice) {
    canvas.translucent_blob(Blob::new(at - Vec2::Y * 3.0, 17.0, 14.0), ramp[1], 0.6, true);
    for lean in [-0.95, 0.9, -0.45, 0.45, 0.0_f32] {
        let way = Vec2::from_angle(lean + dice.between(-0.15, 0.15)).rotate(Vec2::NEG_Y);
        let (foot, length) = (at + Vec2::X * lean * 2.5, dice.between(7.0, 11.0) - 3.5 * lean.abs());
        paint_crystal(canvas, foot, foot + way * (length + 2.0), 2.0, ramp);
    }
}

/// Paints one outlined crystal from `foot` to `tip`, with a dark face and a lit one.
pub(super) fn paint_crystal(canvas: &mut Canvas, foot: Vec2, tip: Vec2, girth: f32, ramp: &[Rgb]) {
    let (across, shoulder) = ((tip - foot).normalize().perp(), foot.lerp(tip, 0.7));
    let faces = |girth: f32| {
        let side = across * girth;
        [
            foot - side * 0.7,
            shoulder - side,
            tip + (tip - foot).normalize() * girth * 0.4,
            shoulder + side,
            foot + side * 0.7,
        ]
    };
    canvas.polygon(&faces(girth + 1.0), |_| DUSK[1]);
    canvas.polygon(&faces(girth), |point| {
        let is_lit = (point - foot).dot(across) * across.element_sum() < 0.0;
        let is_a_ridge = girth > 3.0 && is_lit && (point - foot).dot(across).abs() < 1.0;
        ramp_step(
            ramp,
            0.1 + one_if(is_a_ridge) + 0.4 * one_if(is_lit) + 0.4 * point.distance(foot) / tip.distance(foot),
        )
    });
}
