//! Paints sealed pockets in the rock: geodes, and grottoes of toadstools and glow-worms.

use bevy::prelude::*;

use super::fossils;
use crate::art::noise::Noise;
use crate::art::palette::{ACID, BONE, DUSK, EARTH, FLESH, INK, Rgb, VOID, WATER, ramp_lerp};
use crate::art::shapes::{Blob, bezier};
use crate::art::{Canvas, smoothstep};
use crate::rules::Dice;
use crate::rules::geometry::oval_distance;

/// The violet colour ramp for geodes and grottoes.
const AMETHYST: [Rgb; 6] = [DUSK[1], VOID[0], VOID[1], VOID[2], VOID[3], VOID[4]];
/// The red colour ramp for grottoes and toadstools.
const GARNET: [Rgb; 6] = [FLESH[0], FLESH[2], FLESH[3], FLESH[4], FLESH[5], FLESH[7]];
/// The teal colour ramp for grottoes and crystals.
const BERYL: [Rgb; 6] = [WATER[0], WATER[2], WATER[3], WATER[4], WATER[5], WATER[6]];

/// Paints a sealed cave with a crust of stone. `light` gives the brightness at a place within the unit circle.
pub(super) fn paint_pocket(
    canvas: &mut Canvas,
    shape: Blob,
    ramp: &[Rgb],
    dice: &mut Dice,
    light: impl Fn(Vec2) -> f32,
) {
    let (lumps, squareness) = (Noise::new(dice, 17.0, 15.0), smoothstep(1.5, 3.0, shape.radii.x / shape.radii.y));
    let area = Rect::from_center_half_size(shape.centre, shape.radii);
    canvas.fill_with(area.inflate(5.0), |point| {
        let place = (point - shape.centre) / shape.radii;
        match oval_distance(point, area, 0.8 * squareness) + 3.0 * lumps.at(point) + 0.8 {
            ..-2.2 => Some(ramp_lerp(ramp, light(place) + 0.05 * lumps.at(point * 3.0))),
            ..-1.0 => Some(DUSK[1]),
            ..0.2 => Some(if place.y > 0.3 { ramp[ramp.len() - 2] } else { DUSK[6] }),
            ..2.4 => Some(DUSK[2]),
            _ => None,
        }
    });
}

/// Paints a glowing cave lined with amethyst crystals.
pub(super) fn paint_geode(canvas: &mut Canvas, shape: Blob, dice: &mut Dice) {
    let glow = |place: Vec2| 0.12 + 0.85 * smoothstep(1.1, 0.0, place.distance(Vec2::NEG_Y * 0.05));
    paint_pocket(canvas, shape, &AMETHYST, dice, glow);
    // The crystals' lengths are for a geode 40 pixels in radius.
    let scale = shape.radii.y / 40.0;
    let wall = |way: Vec2| shape.centre + way * (shape.radii - 5.0);
    // A crust of small crystals lines the wall, in drifts.
    let drift = dice.between(0.0, 6.0);
    for step in -21..=21 {
        // In radians from straight up, so the crust covers all but the floor.
        let lean = step as f32 * 0.115 + dice.between(-0.04, 0.04);
        let way = Vec2::from_angle(lean).rotate(Vec2::NEG_Y);
        let length = 5.0 + 13.0 * (lean * 4.3 + drift).sin().max(0.0) * dice.between(0.4, 1.0);
        let (foot, inward) = (wall(way) + way * 2.5, Vec2::from_angle(dice.between(-0.4, 0.4)).rotate(-way));
        fossils::paint_crystal(canvas, foot, foot + inward * length * scale, 1.6 + length / 9.0, &AMETHYST[1..5]);
    }
    for _ in 0..9 {
        let mote = shape.centre + dice.direction() * dice.between(14.0, 27.0) * scale;
        canvas.sparkle(mote, dice.d(2) as f32, *dice.pick(&[WATER[6], EARTH[8]]));
    }
    let others = *dice.pick(&[&BERYL[1..], &EARTH[4..]]);
    let turn = dice.between(0.12, 0.3) * dice.pick(&[-1.0, 1.0]);
    for (lean, length) in [
        (-0.42, 38.0),
        (0.45, 41.0),
        (0.0, 50.0),
        (-0.9, 29.0),
        (0.95, 28.0),
        (0.4, 22.0),
        (-0.5, 17.0),
        (0.0, 12.0_f32),
    ] {
        let foot = wall(Vec2::from_angle(-0.3 * lean).rotate(Vec2::Y));
        let tip = foot + Vec2::from_angle(lean + turn).rotate(Vec2::NEG_Y) * length * scale * dice.between(0.85, 1.0);
        // The tall ones stand dark against the glow, behind small ones of another stone.
        fossils::paint_crystal(
            canvas,
            foot,
            tip,
            2.0 + length * scale / 9.0,
            if length > 25.0 { &AMETHYST[1..] } else { others },
        );
        canvas.sparkle(tip, (length / 16.0).floor().max(1.0), EARTH[8]);
    }
}

/// Paints a small cave of glowing toadstools.
pub(super) fn paint_grotto(canvas: &mut Canvas, shape: Blob, dice: &mut Dice) {
    let ramp = *dice.pick(&[&AMETHYST[..], &GARNET, &BERYL, &ACID[..6]]);
    paint_pocket(canvas, shape, ramp, dice, |place| 0.5 * smoothstep(1.1, 0.0, place.distance(Vec2::Y * 0.2)));
    for (across, height) in [(-0.36, 0.75), (0.4, 0.62), (0.04, 1.05), (-0.58, 0.32), (0.6, 0.26), (0.22, 0.3_f32)] {
        let foot = shape.centre + Vec2::new(across, (1.0 - across * across).sqrt()) * (shape.radii * 0.94 - 3.0);
        let cap = foot + Vec2::new(dice.between(-2.5, 2.5), -height * shape.radii.y);
        paint_toadstool(canvas, foot, cap, ramp, dice);
    }
}

/// Paints one toadstool from `foot` up to `cap`. A taller one is wider.
pub(super) fn paint_toadstool(canvas: &mut Canvas, foot: Vec2, cap: Vec2, ramp: &[Rgb], dice: &mut Dice) {
    let width = 1.5 + (foot.y - cap.y) * 0.4;
    canvas.tapered_path(&bezier(foot, foot.with_y(cap.y + 3.0), cap, 4), [0.4 + width / 8.0; 2], &BONE[3..]);
    let dome = Blob::new(cap - Vec2::Y * 0.2 * width, width, width * dice.between(0.4, 0.7));
    canvas.outlined_blob(dome, &ramp[ramp.len() - 3..], ramp[0]);
    canvas.blob(Blob::new(cap + Vec2::Y * (dome.radii.y - 0.45 * width), 0.8 * width, 0.22 * width), &ramp[1..2]);
    for _ in 0..width as u32 / 2 {
        canvas.dot(dome.centre + dice.direction() * Vec2::new(0.6, 0.15) * width - Vec2::Y, EARTH[8]);
    }
}

/// Paints a long cave under a roof of glow-worms, with a skeleton and toadstools in it.
pub(super) fn paint_glow_worm_cave(canvas: &mut Canvas, area: Rect, dice: &mut Dice) {
    let (middle, half) = (area.center(), area.half_size());
    paint_pocket(canvas, Blob::new(middle, half.x + 2.0, half.y + 2.5), &BERYL, dice, |place| {
        0.08 + 0.68 * smoothstep(1.1, 0.0, place.length())
    });
    for thread in -16..=16 {
        let across = (thread as f32 + dice.between(-0.9, 0.9)) / 19.0;
        let top = middle + Vec2::new(across, -(1.0 - across.powi(4)).powf(0.25)) * (half - 3.0);
        let end = top + Vec2::Y * (2.0 + 16.0 * dice.between(0.0, 1.0).powi(2));
        canvas.line(top, end, WATER[5], 0.7);
        canvas.dot(end, *dice.pick(&[ACID[6], EARTH[8]]));
    }
    let caps = *dice.pick(&[&GARNET[..], &AMETHYST, &EARTH[3..]]);
    paint_leviathan_skeleton(
        canvas,
        Rect::from_center_half_size(middle + Vec2::Y * 6.0, half * Vec2::new(0.72, 0.75)),
        dice,
    );
    for (across, height) in [(-0.78, 21.0), (-0.66, 9.0), (0.76, 17.0), (0.62, 10.0), (0.3, 6.0)] {
        let foot = middle + Vec2::new(across * half.x, half.y - 4.0 - 8.0 * across.powi(4));
        paint_toadstool(canvas, foot, foot - Vec2::Y * height, caps, dice);
    }
    for _ in 0..16 {
        let across = dice.between(-0.8, 0.8);
        let stone = middle + Vec2::new(across * half.x, half.y - 2.0 - 9.0 * across.powi(4));
        canvas.outlined_blob(Blob::new(stone, dice.between(2.5, 6.0), dice.between(1.5, 3.0)), &WATER[1..5], WATER[0]);
    }
}

/// Paints the bones of a young Leviathan, fitted to `area`.
fn paint_leviathan_skeleton(canvas: &mut Canvas, area: Rect, dice: &mut Dice) {
    let side = *dice.pick(&[-1.0, 1.0]);
    let place = |along: f32, down: f32| area.center() + Vec2::new(side * along, down) * area.half_size();
    let neck = bezier(place(-0.58, -0.2), place(-0.2, -1.15), place(0.3, -0.2), 11);
    let spine = [neck, bezier(place(0.36, -0.08), place(0.7, 0.6), place(0.97, -0.4), 9)].concat();
    for (edge, shades) in [(1.0, &[DUSK[1]][..]), (0.0, &BONE[3..])] {
        for (index, &joint) in spine.iter().enumerate() {
            let size = 1.0 - 0.035 * index as f32;
            canvas.tapered_line(joint, joint + Vec2::new(side * 2.0, -6.0 * size), [1.2 + edge, 0.5 + edge], shades);
            let length = 24.0 - 0.5 * (index as f32 - 5.0).powi(2);
            if length > 6.0 && index % 3 != 0 {
                let (bow, tip) = (Vec2::new(-side * 7.0, length * 0.5), Vec2::new(side * 3.0, length));
                canvas.tapered_path(&bezier(joint, joint + bow, joint + tip, 6), [1.0 + edge, 0.5 + edge], shades);
            }
            canvas.blob(Blob::new(joint, 2.2 + edge, 2.8 * size + edge), shades);
        }
        let jaw = bezier(place(-0.64, 0.1), place(-0.72, 0.7), place(-0.95, 0.72), 5);
        canvas.tapered_path(&jaw, [2.6 + edge, 1.0 + edge], shades);
        canvas.tapered_line(place(-0.68, -0.15), place(-0.96, -0.02), [7.0 + edge, 2.2 + edge], shades);
        for tooth in (0..5).map(|tooth| place(-0.77 - 0.045 * tooth as f32, 0.08)) {
            canvas.tapered_line(tooth, tooth + Vec2::Y * 5.5, [1.0 + edge, 0.3 + edge], shades);
        }
    }
    canvas.blob(Blob::new(place(-0.7, -0.22), 3.0, 2.4), &[INK]);
}
