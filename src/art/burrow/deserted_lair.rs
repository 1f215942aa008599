//! Paints what is found in a lair when its owner is dead.

use bevy::prelude::*;

use super::hollow::{COLD_LIGHT, VIOLET_LIGHT};
use super::spider_pose::SpiderStyle;
use super::{fossils, grottoes};
use crate::art::Canvas;
use crate::art::palette::{ACID, BONE, DUSK, EARTH, FLESH, INK, Rgb, VOID, WATER, ramp_lerp};
use crate::art::shapes::{Blob, place_points};
use crate::burrow::map::{Excavation, MAP_SIZE};
use crate::rules::Dice;

/// The ramp of dark red light, for a deserted lair with a husk or moths.
const WINE_LIGHT: [Rgb; 6] = [FLESH[0], FLESH[1], FLESH[2], FLESH[3], FLESH[4], FLESH[5]];
/// The ramp of orange light, for a deserted lair with bats.
const EMBER_LIGHT: [Rgb; 6] = [FLESH[0], FLESH[2], EARTH[3], EARTH[5], EARTH[6], EARTH[7]];
/// The ramp of green light, for a deserted lair with toadstools.
const MOSS_LIGHT: [Rgb; 5] = [WATER[0], ACID[0], ACID[1], ACID[2], ACID[3]];

/// A callback that finds the floor or ceiling, given pixels across from the room's middle and a direction.
pub(super) type WallFinder<'a> = &'a dyn Fn(f32, Vec2) -> Vec2;

/// How a deserted lair looks: its light's ramp, and the function that paints its contents.
pub(super) struct DesertedDecor {
    pub light: &'static [Rgb],
    pub paint: fn(&mut Canvas, Vec2, WallFinder, &mut Dice),
}

/// Picks a deserted lair's decor by its hue and position, so that lairs in one view differ.
/// Neighbours differ in hue, and two lairs of one hue mostly lie on either side of the view.
pub(super) fn decor_for(lair: &Excavation, guise: SpiderStyle) -> DesertedDecor {
    // 0 or 1, alternating every 64 tiles from the middle of the map.
    let side = ((lair.area.center().x - MAP_SIZE.x as f32 / 2.0) / 64.0).floor().rem_euclid(2.0) as usize;
    let remains = if guise == SpiderStyle::Spider { paint_husk } else { paint_moths };
    match (lair.hue.unwrap_or_default(), side) {
        (0, 0) => DesertedDecor { light: &WINE_LIGHT, paint: remains },
        (0, _) => DesertedDecor { light: &EMBER_LIGHT, paint: paint_bats },
        (1, 0) => DesertedDecor { light: &MOSS_LIGHT, paint: paint_toadstools },
        (1, _) => DesertedDecor { light: &COLD_LIGHT, paint: remains },
        (_, 0) => DesertedDecor { light: &DUSK[1..7], paint: remains },
        (_, _) => DesertedDecor { light: &VIOLET_LIGHT[..5], paint: paint_crystals },
    }
}

/// Paints a dead spider's shell, hanging by a thread with its legs drawn in.
fn paint_husk(canvas: &mut Canvas, middle: Vec2, wall: WallFinder, dice: &mut Dice) {
    let (at, down) = (middle + Vec2::Y * 4.0, Vec2::from_angle(dice.between(0.2, 0.8) * dice.pick(&[-1.0, 1.0])));
    let place = |x: f32, y: f32| at + down.rotate(Vec2::new(x, y));
    canvas.line(place(0.0, -14.0).with_y(wall(0.0, Vec2::NEG_Y).y), place(0.0, -14.0), BONE[5], 1.0);
    let legs = [
        [(1.0, 2.0), (7.0, 7.0), (7.0, 13.0), (3.0, 16.0)],
        [(2.0, 1.0), (12.0, 2.0), (14.5, 9.0), (11.0, 14.0)],
        [(2.0, 0.0), (13.0, -5.0), (20.0, 0.0), (19.5, 6.0)],
        [(2.0, -1.0), (10.0, -10.0), (13.0, -16.0), (9.0, -20.0_f32)],
    ];
    let legs = [-1.0, 1.0].map(|side| {
        legs.map(|leg| {
            let shrivel = dice.between(0.72, 1.0);
            leg.map(|(x, y)| place(side * x * shrivel, y * shrivel))
        })
    });
    for (edge, shades) in [(1.0, &[DUSK[1]][..]), (0.0, &BONE[4..])] {
        legs.as_flattened().iter().for_each(|leg| canvas.tapered_path(leg, [1.1 + edge, 0.6 + edge], shades));
    }
    canvas.outlined_blob(Blob::new(place(0.0, -9.0), 5.6, 7.2).toward(down), &BONE[3..], DUSK[1]);
    canvas.polyline(&[place(1.0, -16.0), place(-1.5, -12.0), place(1.5, -9.5), place(-0.5, -6.0)], DUSK[2], 1.0);
    canvas.outlined_blob(Blob::round(place(0.0, 1.5), 3.8), &BONE[3..], DUSK[1]);
    for side in [-1.7, 1.7] {
        canvas.fill_rect(Rect::from_center_size(place(side, 2.5).round(), Vec2::splat(2.0)), INK);
    }
}

/// Paints toadstools and a skull on a lair's floor, with spores in the air.
fn paint_toadstools(canvas: &mut Canvas, middle: Vec2, wall: WallFinder, dice: &mut Dice) {
    let caps = *dice.pick(&[&FLESH[2..], &EARTH[3..8]]);
    for (across, height) in
        [(-13.0, 21.0), (-22.0, 11.0), (-4.0, 12.0), (-15.0, 5.0), (18.0, 9.0), (23.0, 4.0), (1.0, 4.0)]
    {
        let foot = wall(across, Vec2::Y).min(middle + Vec2::new(99.0, 24.0)) - Vec2::Y;
        grottoes::paint_toadstool(canvas, foot, foot - Vec2::new(across * 0.1, height), caps, dice);
    }
    canvas.skull(wall(9.0, Vec2::Y) - Vec2::Y * 4.0);
    paint_motes(canvas, middle, ACID[6], dice);
}

/// Paints roosting and flying bats, with skulls under them.
fn paint_bats(canvas: &mut Canvas, middle: Vec2, wall: WallFinder, _: &mut Dice) {
    for across in [-21.0, -13.0, -5.0] {
        let roost = wall(across, Vec2::NEG_Y).floor() + Vec2::new(0.5, 3.5);
        canvas.line(roost, roost - Vec2::Y * 4.0, INK, 1.0);
        let folded =
            [(0.0, 0.0), (3.4, 4.0), (2.6, 10.0), (2.6, 13.5), (0.0, 11.5), (-2.6, 13.5), (-2.6, 10.0), (-3.4, 4.0)];
        canvas.polygon(&place_points(roost, Vec2::ONE, folded), |_| INK);
        [-1.0, 1.0].into_iter().for_each(|eye| canvas.dot(roost + Vec2::new(eye, 9.0), EARTH[7]));
    }
    for (offset, size, flap) in [((3.0, 0.0), 0.9, 1.0), ((-12.0, 7.0), 0.7, 0.5), ((13.0, 9.0), 0.6, 1.3)] {
        let at = (middle + Vec2::from(offset)).floor() + 0.5;
        for side in [-1.0, 1.0] {
            let wing = [(0.0, -1.0), (6.0, -7.0), (14.0, -1.0), (9.5, -2.0), (7.5, 2.5), (4.5, 0.0), (0.0, 5.0)];
            let wing = wing.map(|(out, down)| (out, down + out * 0.5 * (1.0 - flap)));
            canvas.polygon(&place_points(at, Vec2::new(side, 1.0) * size, wing), |_| INK);
            canvas.tapered_line(at, at + Vec2::new(side * 2.0, -5.5) * size, [2.0 * size, 0.5], &[INK]);
        }
    }
    for across in [-13.0, -6.0, 12.0] {
        canvas.skull(wall(across, Vec2::Y) - Vec2::Y * 4.0);
    }
}

/// Paints three moths, which replace the husk when spiders are drawn as fluff.
fn paint_moths(canvas: &mut Canvas, middle: Vec2, _: WallFinder, dice: &mut Dice) {
    paint_motes(canvas, middle, EARTH[7], dice);
    for (offset, size) in [(Vec2::new(0.0, -1.0), 1.0), (Vec2::new(-20.0, -6.0), 0.4), (Vec2::new(19.0, 13.0), 0.4)] {
        let up = Vec2::from_angle(dice.between(-0.5, 0.5));
        let place = |(x, y): (f32, f32)| middle + offset + up.rotate(Vec2::new(x, y)) * size;
        for side in [-1.0, 1.0] {
            let mirrored = |(x, y): (f32, f32)| place((side * x, y));
            let hind = [(0.0, 0.0), (10.0, 4.0), (8.0, 11.0), (6.0, 19.0), (3.5, 10.0), (0.0, 7.0)].map(mirrored);
            let fore = [(0.0, -5.0), (9.0, -6.0), (18.0, -1.0), (15.0, 4.0), (8.0, 5.5), (0.0, 2.0)].map(mirrored);
            for (wing, shades) in [(hind, &WATER[4..]), (fore, &WATER[5..])] {
                canvas.polygon(&wing, |point| ramp_lerp(shades, point.distance(wing[0]) / (15.0 * size)));
                canvas.polyline(&wing, DUSK[1], 1.0);
            }
            canvas.outlined_blob(Blob::round(mirrored((10.0, 0.0)), 1.5 * size), &[EARTH[6]], FLESH[2]);
            canvas.tapered_line(place((0.0, -6.0)), mirrored((4.0, -12.0)), [0.5, 1.2 * size], &[EARTH[7]]);
        }
        canvas.tapered_line(place((0.0, -4.0)), place((0.0, 7.0)), [2.4 * size, 1.2 * size], &BONE[3..]);
    }
}

/// Paints crystals growing from a lair's floor and ceiling.
fn paint_crystals(canvas: &mut Canvas, middle: Vec2, wall: WallFinder, dice: &mut Dice) {
    paint_motes(canvas, middle, VOID[4], dice);
    for (across, length) in [(-16.0, 23.0), (-8.0, 17.0), (-23.0, 11.0), (-13.0, 8.0), (17.0, 12.0), (22.0, 7.0_f32)] {
        let foot = wall(across, Vec2::Y).min(middle + Vec2::new(99.0, 24.0));
        let tip = foot
            + Vec2::from_angle((middle.x - foot.x) * 0.02 + dice.between(-0.25, 0.25)).rotate(Vec2::NEG_Y) * length;
        fossils::paint_crystal(canvas, foot, tip, 1.8 + length / 11.0, &WATER[3..]);
        canvas.sparkle(tip, 1.0, EARTH[8]);
    }
    for (across, length) in [(-5.0, 11.0), (0.0, 7.0), (-10.0, 6.0)] {
        let root = wall(across, Vec2::NEG_Y);
        fossils::paint_crystal(canvas, root, root + Vec2::new(dice.between(-2.0, 2.0), length), 2.0, &WATER[3..]);
    }
    canvas.skull(wall(5.0, Vec2::Y) - Vec2::Y * 4.0);
}

/// Paints a few specks in the air round `middle`.
fn paint_motes(canvas: &mut Canvas, middle: Vec2, colour: Rgb, dice: &mut Dice) {
    for _ in 0..9 {
        canvas.dot(middle + dice.direction() * Vec2::new(24.0, 16.0) * dice.between(0.6, 1.0), colour);
    }
}
