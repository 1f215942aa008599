//! Paints what marks out a circle of floor: a feature's patch, a pocket of air, sleepers' hearing, and a door.

use super::TILE;
use crate::action::site::{Door, Site};
use crate::art::canvas::Canvas;
use crate::art::palette::{ACID, BONE, DUSK, EARTH, INK, ROT, Rgb, VOID, WATER, ramp_lerp};
use crate::art::shapes::Blob;
use crate::art::{one_if, smoothstep};
use crate::content::{PatchDef, PatchKind};
use crate::rules::geometry::{cells, centre_of};
use std::f32::consts::TAU;

use bevy::prelude::*;

/// Calls `paint` for each pixel of floor within `radius` tiles of `centre`, with its offset from there in pixels.
pub(super) fn paint_circle(
    centre: Vec2,
    radius: f32,
    site: &Site,
    paint: impl Fn(Vec2) -> Option<(Rgb, f32)>,
) -> Canvas {
    let mut canvas = Canvas::around(centre * TILE, IVec2::splat((radius * TILE) as i32 + 4));
    for at in cells(canvas.bounds()) {
        let point = centre_of(at);
        if let Some((colour, alpha)) = paint(point - centre * TILE)
            && site.tiles.sample(point / TILE, |tile| tile.flesh) < -0.2
        {
            canvas.set(at, colour, alpha);
        }
    }
    canvas
}

/// Paints a feature's patch of water, gas, mire or acid, centred on a position in tiles.
pub fn paint_patch(patch: PatchDef, centre: Vec2, site: &Site, time: f32) -> Canvas {
    let radius = patch.radius * TILE;
    paint_circle(centre, patch.radius, site, |offset| {
        let (bearing, distance) = (offset.to_angle(), offset.length());
        let inside = radius - distance + 1.3 * (bearing * 5.0 + centre.x).sin() + 0.8 * (bearing * 9.0).sin();
        let ripple = (offset.x * 0.21 + 2.0 * (offset.y * 0.27 + time).sin() + time * 1.5).sin();
        let shallows = smoothstep(radius * 0.7, 0.0, inside);
        (inside > 0.0).then(|| match patch.kind {
            PatchKind::Gas => (
                ramp_lerp(&[ROT[1], ROT[2], ACID[5]], 0.5 + 0.4 * ripple),
                0.3 + 0.14 * ripple + 0.35 * one_if(inside < 1.5),
            ),
            _ if inside < 1.0 => (INK, 1.0),
            PatchKind::Sump => (
                ramp_lerp(&WATER, 0.15 + 0.45 * shallows + 0.2 * one_if(ripple > 0.93) + 0.3 * one_if(inside < 2.4)),
                1.0,
            ),
            PatchKind::Undertow => {
                let is_foam = (bearing * 3.0 + distance * 0.22 + time * 4.0).sin() > 0.8;
                (ramp_lerp(&WATER, 0.1 + 0.45 * shallows + 0.3 * one_if(is_foam || inside < 2.4)), 1.0)
            }
            PatchKind::Mire => {
                (ramp_lerp(&[INK, DUSK[2], BONE[0], BONE[2]], 0.35 + 0.2 * ripple + 0.5 * one_if(inside < 2.4)), 1.0)
            }
            PatchKind::Acid => {
                (ramp_lerp(&ACID, 0.45 + 0.25 * shallows + 0.1 * ripple + 0.3 * one_if(inside < 2.4)), 1.0)
            }
        })
    })
}

/// Paints a pocket of air: a dry, bright dome under water, and only a faint ring before the water comes.
pub fn paint_pocket(centre: Vec2, radius: f32, site: &Site, water: f32, time: f32) -> Canvas {
    let mut canvas = paint_circle(centre, radius, site, |offset| {
        let inside = radius * TILE - offset.length() + water * (offset.to_angle() * 6.0 + time * 3.0).sin();
        let is_dashed = water == 0.0 && (offset.to_angle() * 12.0).sin() < 0.0;
        match inside {
            ..0.0 => None,
            ..1.6 if !is_dashed => Some((WATER[6], 0.35 + 0.65 * water)),
            _ => Some((
                EARTH[8].lerp(WATER[6], smoothstep(12.0, 0.0, inside)),
                water * (0.3 + 0.35 * smoothstep(9.0, 0.0, inside)),
            )),
        }
    });
    for bubble in 0..3 {
        let rise = (time * 0.4 + bubble as f32 / 3.0).fract() * water;
        let at = centre * TILE + Vec2::new(7.0 * bubble as f32 - 7.0, 3.0 * (bubble % 2) as f32 - 18.0 * rise);
        canvas.outlined_blob(Blob::round(at, 1.6 + water), &[WATER[3], WATER[5], WATER[6]], WATER[4]);
    }
    canvas
}

/// Paints the circle in which sleepers can be disturbed.
/// It is dashed while they snore, and solid while they listen.
pub fn paint_hearing(centre: Vec2, radius: f32, site: &Site, is_listening: bool) -> Canvas {
    paint_circle(centre, radius, site, |offset| {
        let inside = Some(radius * TILE - offset.length()).filter(|inside| (0.0..3.0).contains(inside))?;
        let turn = (offset.to_angle() / TAU + 0.25).rem_euclid(1.0);
        match is_listening {
            true => Some((EARTH[7], 0.9)).filter(|_| inside < 2.0),
            false => Some((VOID[4], 0.75)).filter(|_| inside < 1.2 && (turn * 48.0).fract() < 0.5),
        }
    })
}

/// Paints the light that comes through a door, and the motes that drift in on it.
pub fn paint_door_glow(door: &Door, colour: Rgb, time: f32) -> Canvas {
    let at = door.at * TILE;
    let mut canvas = Canvas::around(at + door.inward * 14.0, IVec2::splat(48));
    let glow = Blob::new(at + door.inward * 10.0, 44.0, 30.0).toward(door.inward);
    canvas.translucent_blob(glow, colour, 0.75 + 0.12 * (time * 2.0).sin(), true);
    for mote in (0..7).map(|mote| mote as f32) {
        let drift = (time * 0.3 + mote * 0.37).fract();
        let place = at + door.inward * (44.0 * drift - 6.0) + door.inward.perp() * (mote - 3.0) * 6.0 * drift;
        canvas.translucent_blob(Blob::round(place, 1.3), colour, 1.0 - drift * drift, false);
    }
    canvas
}

/// Paints a pale, outlined arrow at `at` that points along `heading`.
pub fn paint_door_arrow(at: Vec2, heading: Vec2) -> Canvas {
    let corners = [(9.0, 0.0), (0.0, -7.5), (0.0, -3.0), (-8.0, -3.0), (-8.0, 3.0), (0.0, 3.0), (0.0, 7.5)];
    let mut canvas = Canvas::around(at, IVec2::splat(12));
    canvas.polygon(&corners.map(|corner| at + heading.rotate(corner.into())), |_| WATER[6]);
    canvas.outline(INK);
    canvas
}
