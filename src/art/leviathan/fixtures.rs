//! Paints what stands on an organ's floor. Fixtures are outlined, and drawn after the lighting.

use bevy::prelude::*;

use super::{TILE, ship, wreck_interior};
use crate::action::site::{Fixture, Site};
use crate::art::palette::{ACID, BONE, DANGER, DUSK, EARTH, FLESH, INK, ROT, VOID, WATER, ramp_lerp, ramp_step};
use crate::art::shapes::{Blob, bezier};
use crate::art::{Canvas, one_if, smoothstep};
use crate::content::FixtureKind;
use crate::rules::Dice;

/// Whether this kind of fixture moves, and so must be repainted as time passes.
pub fn is_animated(kind: FixtureKind) -> bool {
    matches!(kind, FixtureKind::Egg | FixtureKind::Epiglottis | FixtureKind::Bulb)
}

/// Paints a fixture according to its kind, with an outline and a shadow.
pub fn paint(fixture: &Fixture, site: &Site, time: f32) -> Canvas {
    let (foot, radius) = (fixture.at * TILE, fixture.radius * TILE);
    // Seeded by position, so that each fixture differs, and is the same each time that it is painted.
    let dice = &mut Dice::new(site.look ^ u64::from((foot.x + 1000.0 * foot.y).to_bits()));
    let half = IVec2::new(radius as i32 + 18, radius as i32 + 32);
    let mut canvas = Canvas::around(foot - Vec2::Y * 24.0, half);
    let to_pool = site.pool.map(|pool| pool.center().x * TILE - foot.x);
    match fixture.kind {
        FixtureKind::Wreck(kind) => {
            let mut ship = ship::paint_wreck(kind, foot, dice);
            wreck_interior::paint_hull_breach(&mut ship, foot + Vec2::Y * (radius - 4.0));
            return ship;
        }
        FixtureKind::Column => paint_column(&mut canvas, foot, dice.between(38.0, 50.0), to_pool, false),
        FixtureKind::Stump => paint_column(&mut canvas, foot, dice.between(34.0, 48.0), to_pool, true),
        FixtureKind::Tooth => paint_tooth(&mut canvas, foot, radius, dice),
        FixtureKind::Epiglottis => paint_lump_cluster(
            &mut canvas,
            foot + Vec2::X * 1.5 * (time * 1.2).sin(),
            radius,
            &[FLESH[2], FLESH[3], DUSK[7], DUSK[8], FLESH[7]],
            dice,
        ),
        // The creature stands here, and is painted instead.
        FixtureKind::Heart => return canvas,
        FixtureKind::Cask => wreck_interior::paint_cask(&mut canvas, foot, dice),
        FixtureKind::Mast => wreck_interior::paint_mast(&mut canvas, foot),
        FixtureKind::Egg => paint_egg(&mut canvas, foot, radius, time),
        FixtureKind::Bulb => paint_lump_cluster(
            &mut canvas,
            foot,
            radius * (1.0 + 0.07 * (time * 1.4).sin()),
            &[DUSK[5], DUSK[6], DUSK[7], DUSK[8], BONE[5]],
            dice,
        ),
        FixtureKind::Polyp => paint_fronds(&mut canvas, foot, 5, 3.2, &[EARTH[1], EARTH[3], ROT[2], EARTH[6]], dice),
        FixtureKind::Raker => paint_fronds(&mut canvas, foot, 6, 0.0, &FLESH[2..7], dice),
        FixtureKind::Tendon => paint_tendon(&mut canvas, foot),
    }
    canvas.outline(INK);
    canvas.with_shadow(Blob::new(foot + Vec2::Y * 2.0, radius + 5.0, radius * 0.45 + 2.0), 0.4)
}

/// Paints a column of bone, or its stump. It leans toward the lake, and is green on that side.
fn paint_column(canvas: &mut Canvas, foot: Vec2, height: f32, to_pool: Option<f32>, is_broken: bool) {
    let to_pool = to_pool.unwrap_or(0.0);
    let lean = (to_pool / 12.0).clamp(-10.0, 10.0);
    canvas.fill_with(Rect::from_corners(foot + Vec2::new(-18.0, -height), foot + Vec2::new(18.0, 4.0)), |point| {
        let up = (foot.y - point.y) / height;
        let middle = foot.x + lean * (1.7 * up * up - 0.55 * up);
        let knuckle = 1.2 * smoothstep(0.05, 0.0, (up - 0.3).abs());
        let width = 5.6 * (1.0 - up.max(0.0).powf(2.2)) + 2.6 * smoothstep(0.2, -0.02, up) + 0.5 + knuckle;
        let across = (point.x - middle) / width;
        let top = if is_broken { 0.46 + 0.05 * (point.x * 1.4).sin() + 0.05 * across } else { 1.0 };
        (across.abs() < 1.0 && up < top && up * height > -4.0 * (1.0 - across * across).sqrt()).then(|| {
            let is_ringed = (point.y - foot.y + across * across * 2.0).rem_euclid(11.0) < 1.0 && up < 0.8;
            let bone = ramp_lerp(
                &BONE,
                0.6 - 0.42 * (across + 0.2).abs() + 0.3 * up - 0.17 * one_if(is_ringed) + 0.05 * (point.x * 2.3).sin(),
            );
            if up < 0.03 + 0.16 * (across * 3.5 + foot.x).sin().abs().powi(3) {
                ramp_lerp(&FLESH, 0.42 - 0.16 * across.abs() + 0.6 * up)
            } else {
                bone.lerp(ACID[5], 0.75 * one_if(across * to_pool.signum() > 0.5 && to_pool.abs() < 160.0))
            }
        })
    });
}

/// Paints a cracked tooth standing in its gum. One in three has a cavity.
fn paint_tooth(canvas: &mut Canvas, foot: Vec2, radius: f32, dice: &mut Dice) {
    let tip = foot + Vec2::new(dice.between(-4.0, 4.0), -dice.between(17.0, 27.0));
    canvas.blob(Blob::new(foot, radius + 3.5, radius * 0.75), &FLESH[2..7]);
    canvas.tapered_line(
        foot - Vec2::Y * 5.0,
        tip,
        [radius * 0.92, dice.between(2.0, 6.0)],
        &[BONE[2], BONE[3], BONE[4], BONE[5], BONE[5]],
    );
    canvas.polyline(
        &[tip - Vec2::Y * 2.0, tip + Vec2::new(2.0, 5.0), tip + Vec2::new(-1.0, 9.0), tip + Vec2::new(1.0, 13.0)],
        BONE[1],
        0.8,
    );
    if dice.d(3) == 1 {
        canvas.outlined_blob(
            Blob::new(foot.lerp(tip, 0.4) + Vec2::X * 2.0, 2.6, 3.4),
            &[ROT[1], ROT[0], INK, INK],
            ROT[2],
        );
    }
}

/// Paints a heap of overlapping round lumps: the body of a bulb, the epiglottis or the heart.
fn paint_lump_cluster(canvas: &mut Canvas, foot: Vec2, radius: f32, ramp: &[Vec3], dice: &mut Dice) {
    let mut lumps: Vec<Blob> = (0..4 + radius as u32 / 2)
        .map(|_| {
            Blob::round(
                foot + (dice.direction() * dice.between(0.2, 0.62) * Vec2::new(1.0, 1.15) - Vec2::Y * 0.65) * radius,
                radius * dice.between(0.36, 0.56),
            )
        })
        .collect();
    lumps.sort_by(|a, b| a.centre.y.total_cmp(&b.centre.y));
    lumps.into_iter().for_each(|lump| canvas.outlined_blob(lump, ramp, ramp[0] * 0.6));
}

/// Paints the beating heart and its three great vessels.
pub(super) fn paint_heart(canvas: &mut Canvas, foot: Vec2, radius: f32, time: f32, dice: &mut Dice) {
    let beat = (time * 1.1 + 0.2 * (time * 0.7).sin()).rem_euclid(1.0);
    // A double beat: 12% at the start of the cycle, and 7% at 0.3 of it.
    let swollen = radius * (1.0 + 0.12 * smoothstep(0.16, 0.0, beat) + 0.07 * smoothstep(0.1, 0.0, (beat - 0.3).abs()));
    for (across, ramp) in [(-0.55, &VOID[..3]), (0.1, &FLESH[2..6]), (0.6, &VOID[..3])] {
        let root = foot + Vec2::new(across, -1.0) * radius;
        let end = root + Vec2::new(across * 22.0, -38.0);
        canvas.tapered_path(&bezier(root, root - Vec2::Y * 26.0, end, 6), [7.5, 5.0], ramp);
        canvas.blob(Blob::new(end - Vec2::Y, 3.6, 2.4), &[INK]);
    }
    paint_lump_cluster(canvas, foot, swollen, &[FLESH[1], FLESH[2], DANGER[0], FLESH[5], FLESH[6]], dice);
}

/// Paints a translucent egg with an embryo stirring in it.
fn paint_egg(canvas: &mut Canvas, foot: Vec2, radius: f32, time: f32) {
    let shell = Blob::new(foot - Vec2::Y * radius * 0.7, radius, radius * 1.2);
    canvas.blob_with(shell, |on, light| {
        ramp_lerp(&[EARTH[3], FLESH[6], EARTH[6], EARTH[7], EARTH[8]], light * 0.7 + 0.3 * on.length().powi(4))
    });
    let coil = |step: u32| {
        shell.centre
            + Vec2::from_angle(step as f32 * 0.42 + 0.2 * (time * 0.8).sin()) * radius * (0.3 + 0.018 * step as f32)
    };
    let body: Vec<Vec2> = (0..13).map(coil).collect();
    canvas.tapered_path(&body, [8.0, 1.0], &[FLESH[2], FLESH[3], FLESH[4]]);
    canvas.outlined_blob(Blob::round(body[0] - 2.0, 1.6), &[WATER[6]], INK);
    canvas.blob(
        Blob::new(shell.centre - radius * Vec2::new(0.45, 0.7), 5.0, 2.0).toward(Vec2::from_angle(-0.7)),
        &[EARTH[8]],
    );
}

/// Paints a fan of `count` stalks, each tipped with a ball of radius `knob`: a polyp or a gill raker.
fn paint_fronds(canvas: &mut Canvas, foot: Vec2, count: u32, knob: f32, ramp: &[Vec3], dice: &mut Dice) {
    canvas.blob(Blob::new(foot, 8.0, 4.5), &ramp[..3]);
    for frond in 0..count {
        let spread = frond as f32 / (count - 1) as f32 - 0.5;
        let tip = foot + Vec2::new(spread * 26.0, -dice.between(17.0, 26.0) + spread.abs() * 14.0);
        let stalk = bezier(foot + Vec2::X * spread * 8.0, foot + Vec2::new(spread * 9.0, -14.0), tip, 5);
        canvas.tapered_path(&stalk, [3.0, 1.7], &[ramp[0] * 0.6]);
        canvas.tapered_path(&stalk, [2.1, 0.9], ramp);
        canvas.blob(Blob::round(tip, knob.max(0.5)), &ramp[1..]);
    }
}

/// Paints an upright tendon, flared at the foot and frayed at the top.
fn paint_tendon(canvas: &mut Canvas, foot: Vec2) {
    let top = foot + Vec2::new((foot.x / 22.0).clamp(-12.0, 12.0), -56.0);
    canvas.fill_with(Rect::from_corners(foot + Vec2::new(-22.0, 4.0), foot + Vec2::new(22.0, -56.0)), |point| {
        let up = (foot.y - point.y) / 56.0;
        let across = (point.x - foot.x.lerp(top.x, up))
            / (2.2 + 8.0 * smoothstep(0.42, -0.1, up) + 3.0 * smoothstep(0.6, 1.1, up));
        let is_frayed = up > 0.8 + 0.18 * (across * 7.0).sin();
        (across.abs() < 1.0 && !is_frayed && up * 56.0 > -4.0 * (1.0 - across * across)).then(|| {
            ramp_step(
                &[DUSK[5], BONE[3], BONE[4], BONE[5]],
                0.72 - 0.35 * across + 0.2 * (across * 9.0).sin() - 0.5 * smoothstep(0.12, -0.05, up),
            )
        })
    });
}
