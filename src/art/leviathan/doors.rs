//! Paints the ways out of an organ: sphincters, valves, the mouths of veins, and the gill wall.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use super::TILE;
use crate::action::site::Door;
use crate::art::palette::{BONE, DANGER, DUSK, FLESH, INK, Rgb, VOID, WATER, ramp_lerp};
use crate::art::shapes::{Blob, bezier};
use crate::art::{Canvas, one_if, smoothstep};
use crate::content::DoorKind;

/// Paints a door into an organ's unlit wall, according to its kind.
pub(super) fn paint(albedo: &mut Canvas, door: &Door, wall: &[Rgb; 8], is_in_a_vein: bool) {
    let sunk = |pixels: f32| door.at * TILE - door.inward * pixels;
    match door.kind {
        _ if is_in_a_vein => paint_valve(albedo, sunk(4.0), 12.0, door.is_passable),
        // It is painted with its hull.
        DoorKind::Hatch => {}
        DoorKind::Sphincter => paint_sphincter(albedo, sunk(12.0), wall),
        DoorKind::Valve => paint_valve(albedo, sunk(11.0), 23.0, door.is_passable),
        DoorKind::Vein { .. } => paint_vein_mouth(albedo, sunk(9.0), door),
    }
}

/// Paints a puckered sphincter door in the wall's colours.
fn paint_sphincter(albedo: &mut Canvas, centre: Vec2, wall: &[Rgb; 8]) {
    let radii = Vec2::new(38.0, 30.0);
    albedo.recolour(Rect::from_center_half_size(centre, radii * 1.3), |point, under| {
        let place = (point - centre) / radii;
        let (out, bearing) = (place.length(), place.to_angle());
        // 16 uneven pleats: 0 in a crease, and 1 on a ridge.
        let pleat = (bearing * 8.0 + 1.1 * (bearing * 3.0).sin() + 0.5 * (out * 6.0).sin()).sin().abs().sqrt();
        let is_wet = pleat > 0.97 && (out - 0.5).abs() < 0.09 && place.x + place.y < 0.3;
        let height = smoothstep(0.05, 0.5, out) * (0.33 + 0.46 * pleat) * (1.0 - 0.5 * smoothstep(0.5, 1.3, out))
            + 0.12 * place.y * (0.55 - out).signum();
        let colour =
            if out < 0.13 + 0.3 * (1.0 - pleat) { INK } else { ramp_lerp(wall, height + 0.05 + 0.35 * one_if(is_wet)) };
        under.lerp(colour, smoothstep(1.08, 1.0, out - 0.3 * (pleat - 0.6)))
    });
}

/// Paints a valve door: a whorl of leaflets, ajar if it is passable from this side, or else grey and shut.
fn paint_valve(albedo: &mut Canvas, centre: Vec2, radius: f32, is_passable: bool) {
    for heading in (0..11).map(|lobe| Vec2::from_angle(lobe as f32 / 11.0 * TAU + centre.x)) {
        albedo.outlined_blob(
            Blob::round(centre + heading * radius * 0.92, radius * (0.32 + 0.05 * (heading.x * 9.0).sin())),
            &FLESH[1..6],
            FLESH[0],
        );
    }
    let leaf = if is_passable {
        [FLESH[2], FLESH[4], DUSK[7], DUSK[8], FLESH[7]]
    } else {
        [DUSK[2], DUSK[3], BONE[1], BONE[2], BONE[3]]
    };
    albedo.blob_with(Blob::round(centre, radius * 0.9), |place, light| {
        // Five seams, which the 1.3 twists into a spiral.
        let from_seam =
            ((place.to_angle() + PI / 2.0 + place.length() * 1.3) * 2.5 + 0.4 * place.x).sin().abs() * place.length();
        let gap = if is_passable { 0.42 * (1.0 - place.length()) } else { 0.0 };
        if from_seam < gap + 0.045 {
            INK
        } else {
            ramp_lerp(
                &leaf,
                0.2 + 0.75 * smoothstep(0.0, 0.5, from_seam - gap) * (0.4 + light)
                    - 0.35 * smoothstep(0.75, 1.0, place.length()),
            )
        }
    });
}

/// Paints the round opening of a vein, with vessels branching into the wall behind it.
fn paint_vein_mouth(albedo: &mut Canvas, centre: Vec2, door: &Door) {
    let (back, side) = (-door.inward, door.inward.perp());
    // Each vessel: where it ends, into the wall and sideways, and its radius.
    for (along, across, girth) in [(78.0, 6.0, 12.0), (52.0, 52.0, 6.5), (48.0, -56.0, 6.5)] {
        let vein = bezier(
            centre,
            centre + back * along * 0.7 - side * across * 0.1,
            centre + back * along + side * across,
            10,
        );
        albedo.tapered_path(&vein, [girth + 1.5, girth * 0.3 + 1.0], &[FLESH[0]]);
        albedo.tapered_path(&vein, [girth, girth * 0.3], &[FLESH[1], VOID[0], VOID[0], DUSK[5], DUSK[6]]);
    }
    for bead in 0..14 {
        let heading = Vec2::from_angle(bead as f32 / 14.0 * TAU);
        albedo.outlined_blob(Blob::new(centre + heading * 15.0, 6.0, 5.0).toward(heading), &FLESH[1..7], FLESH[1]);
    }
    albedo.blob(Blob::round(centre, 11.5), &[INK]);
    if !door.is_passable {
        paint_valve(albedo, centre, 10.0, false);
    }
}

/// Paints the Gills' exit: slits with the sea behind them. `cut` goes from 0 (unhurt) to 1 (open).
pub fn paint_gill_wall(at: Vec2, inward: Vec2, cut: f32, time: f32) -> Canvas {
    let centre = at * TILE - inward * 13.0;
    let mut canvas = Canvas::around(centre, IVec2::splat(56));
    // Outer slits first, so that the middle one, which is cut, lies on top.
    for place in [-2.0_f32, 2.0, -1.0, 1.0, 0.0] {
        let gape =
            1.7 + 0.7 * (time * 1.6 + place).sin() + one_if(place == 0.0) * (3.5 * cut + 6.0 * one_if(cut >= 1.0));
        let middle = centre + inward.perp() * place * 13.0 + inward * place * place;
        let slit =
            Blob::new(middle, 21.0 - 2.5 * place.abs(), gape).toward(Vec2::from_angle(place * -0.09).rotate(inward));
        canvas.blob(slit.grown(5.5), &[FLESH[0]]);
        canvas.blob_with(slit.grown(4.5), |on, light| {
            ramp_lerp(&FLESH[2..], light * 0.8 - 0.16 * one_if((on.x * 7.0).rem_euclid(1.0) < 0.35))
        });
        canvas.blob(slit.grown(1.0), &[DANGER[0]]);
        canvas.blob_with(slit, |on, _| {
            ramp_lerp(&WATER[3..], 1.0 - on.length() + 0.18 * (on.x * 9.0 + time * 5.0).sin())
        });
    }
    canvas.translucent_blob(Blob::round(centre + inward * 8.0, 46.0), WATER[5], 0.14 + 0.4 * cut * cut, true);
    canvas
}
