//! Paints the inside of a wreck: planks, frames and lanterns, with the beast's flesh pressing in beyond the hull.

use bevy::prelude::*;

use super::terrain_layers::TerrainLayers;
use super::{TILE, in_pixels};
use crate::action::site::Site;
use crate::art::noise::Noise;
use crate::art::palette::{ACID, BONE, DUSK, EARTH, FLESH, INK, ROT, Rgb, WATER, ramp_lerp};
use crate::art::shapes::{Blob, bezier};
use crate::art::{Canvas, one_if, smoothstep, yield_at_row_start};
use crate::content::WreckKind;
use crate::rules::Dice;
use crate::rules::geometry::{cells, cells_covering, centre_of};

/// The height of the far wall, in pixels.
const FAR_WALL_HEIGHT: f32 = 26.0;
/// The thickness of the hull, in pixels.
const HULL_THICKNESS: f32 = 9.0;
/// The light on what no lantern or torch reaches.
pub(super) const AMBIENT_LIGHT: Rgb = Vec3::new(0.42, 0.42, 0.62);

/// Paints and lights a wreck's floor, walls and cabins. Yields often, to spread the work over frames.
pub(super) async fn paint(site: &Site, kind: WreckKind, bounds: IRect) -> TerrainLayers {
    let dice = &mut Dice::new(site.look);
    let (rot, grain) = (Noise::new(dice, 60.0, 40.0), Noise::new(dice, 30.0, 3.0));
    let is_ruined = kind == WreckKind::RuinedShip;
    let beyond = |point: Vec2| site.tiles.sample(point / TILE, |tile| tile.flesh) * TILE;
    let (mut albedo, mut is_open) = (Canvas::new(bounds), Vec::new());
    for at in cells(bounds) {
        yield_at_row_start(at, bounds).await;
        let (point, out) = (centre_of(at), beyond(centre_of(at)));
        let up = (out < FAR_WALL_HEIGHT + HULL_THICKNESS)
            .then(|| {
                (0..=FAR_WALL_HEIGHT as u32 / 2)
                    .map(|step| step as f32 * 2.0)
                    .find(|up| beyond(point + Vec2::Y * *up) < 0.0)
            })
            .flatten();
        is_open.push(up.is_some());
        // Wood rots where the noise passes this threshold, so a ruined ship has more rot.
        let decay = rot.at(point) - if is_ruined { 0.42 } else { 0.72 };
        let colour = if out < 0.0 {
            // Planks are 7 by 46 pixels. Each row's joints are shifted by 0.37 of a plank.
            let plank = (point.y / 7.0).floor();
            let along = point.x / 46.0 + plank * 0.37;
            let is_a_seam = point.y.rem_euclid(7.0) < 1.0 || along.rem_euclid(1.0) < 0.025;
            // The sine is a cheap hash, which gives each plank its own shade.
            let wood = 0.42 + 0.05 * (plank * 33.0 + along.floor() * 9.0).sin() + 0.04 * grain.at(point)
                - 0.2 * one_if(is_a_seam);
            match decay {
                ..0.0 => {
                    ramp_lerp(&EARTH, wood - 0.26 * smoothstep(-14.0, 0.0, out) - 0.2 * smoothstep(-0.1, 0.0, decay))
                }
                _ if is_ruined => ramp_lerp(&FLESH, 0.3 + 1.2 * decay.min(0.2) + 0.1 * grain.at(point.yx())),
                _ => ramp_lerp(&ACID[1..5], 0.3 + 2.0 * decay),
            }
        } else if let Some(up) = up {
            let frame = point.x.rem_euclid(34.0);
            let strake = 0.27 - 0.12 * one_if(point.y.rem_euclid(5.0) < 1.0) + 0.04 * grain.at(point);
            ramp_lerp(
                &EARTH,
                if frame < 6.0 { 0.48 - frame * 0.04 } else { strake - 0.1 * smoothstep(11.0, 6.0, frame) }
                    - 0.12 * smoothstep(8.0, 0.0, up),
            )
        } else {
            let cut = out.min(beyond(point + Vec2::Y * FAR_WALL_HEIGHT).max(0.0));
            match cut {
                ..1.5 => EARTH[5],
                ..HULL_THICKNESS => {
                    ramp_lerp(&EARTH, 0.3 + 0.06 * grain.at(point) - 0.15 * one_if((cut - 5.0).abs() < 0.6))
                }
                _ => ramp_lerp(
                    if is_ruined { &FLESH[..5] } else { &ACID[..5] },
                    0.7 * smoothstep(48.0, 8.0, cut) + 0.12 * rot.at(point * 3.0),
                )
                .lerp(INK, smoothstep(26.0, 56.0, cut)),
            }
        };
        albedo.set(at, colour, 1.0);
    }
    let mut lanterns = vec![site.doors[0].at * TILE];
    for cabin in &site.cabins {
        let area = in_pixels(*cabin);
        paint_cabin_furnishings(&mut albedo, area, dice);
        lanterns.push(Vec2::new(area.center().x + 12.0, area.min.y - 12.0));
    }
    paint_hull_breach(&mut albedo, lanterns[0] + Vec2::new(-3.0, 12.0));

    let mut terrain = TerrainLayers { lit: albedo.clone(), surface: albedo };
    for (at, is_open) in cells(bounds).zip(is_open) {
        yield_at_row_start(at, bounds).await;
        let (colour, nearest) = (
            terrain.surface.colour(at),
            lanterns.iter().map(|lantern| lantern.distance(centre_of(at))).fold(f32::MAX, f32::min),
        );
        // Teal lantern light, which reaches 95 pixels.
        let glow = Vec3::new(0.3, 0.75, 0.7) * smoothstep(95.0, 0.0, nearest).powi(2);
        terrain.lit.set(at, colour * if is_open { AMBIENT_LIGHT + glow } else { Vec3::splat(0.8) }, 1.0);
        terrain.surface.set(at, colour * 0.62 * one_if(is_open), 1.0);
    }
    for &lantern in &lanterns[1..] {
        terrain.lit.translucent_blob(Blob::round(lantern, 16.0), WATER[5], 0.7, true);
        terrain.lit.line(lantern, lantern - Vec2::Y * 12.0, BONE[1], 1.0);
        terrain.lit.outlined_blob(Blob::new(lantern, 2.4, 3.4), &WATER[5..], INK);
    }
    terrain
}

/// Paints a cabin's portholes, each over a hammock or a cannon, and the litter on its floor.
fn paint_cabin_furnishings(albedo: &mut Canvas, area: Rect, dice: &mut Dice) {
    for along in [0.2, 0.8] {
        let port = Vec2::new(area.min.x + area.width() * along, area.min.y - 14.0);
        albedo.outlined_blob(Blob::round(port, 5.0), &[EARTH[6]], EARTH[0]);
        albedo.blob(Blob::round(port, 3.6), &FLESH[2..6]);
        let below = port + Vec2::Y * 19.0;
        if dice.d(2) == 1 {
            albedo.fill_rect(Rect::from_center_size(below + Vec2::Y * 4.0, Vec2::new(15.0, 10.0)), EARTH[1]);
            albedo.tapered_line(
                below + Vec2::Y * 5.0,
                below - Vec2::Y * 11.0,
                [4.6, 3.0],
                &[DUSK[1], BONE[0], BONE[1], BONE[3]],
            );
        } else {
            albedo.tapered_path(
                &bezier(below + Vec2::new(-19.0, -13.0), below + Vec2::Y * 8.0, below + Vec2::new(19.0, -13.0), 8),
                [2.2; 2],
                &BONE[2..5],
            );
        }
    }
    for index in 0..7 {
        let at = area.center() + area.half_size() * 0.8 * Vec2::new(dice.between(-1.0, 1.0), dice.between(-1.0, 1.0));
        match index {
            0 => (1..4).rev().for_each(|turn| {
                albedo.outlined_blob(Blob::new(at, turn as f32 * 2.4, turn as f32 * 1.5), &[ROT[2]], EARTH[1])
            }),
            1 => albedo.skull(at),
            2 | 3 => albedo.tapered_line(at, at + dice.direction() * 5.0, [1.8, 0.8], &ACID[2..5]),
            _ => albedo.bone(at, dice.direction() * 3.5, BONE[4]),
        }
    }
}

/// Paints a lit hole in a hull, with its bottom at `foot`.
pub(super) fn paint_hull_breach(canvas: &mut Canvas, foot: Vec2) {
    let hole = Blob::new(foot - Vec2::Y * 10.0, 9.0, 11.0);
    canvas.blob(hole.grown(2.0), &EARTH[4..7]);
    canvas.blob_with(hole, |on, _| ramp_lerp(&[INK, WATER[1], WATER[4]], on.y));
    canvas.sparkle(foot + Vec2::new(12.0, -17.0), 3.0, WATER[6]);
}

/// Paints a walkway of planks over the acid, running `length` pixels from a hatch toward the shore.
pub(super) fn paint_gangway(terrain: &mut TerrainLayers, hatch: Vec2, length: f32) {
    for plank in 0..(length / 5.0) as u32 {
        let (middle, half) = (
            hatch + Vec2::new((plank as f32 * 2.3).sin() * 1.5, plank as f32 * 5.0),
            Vec2::new(15.0, (plank as f32 * 1.7).sin()),
        );
        for (canvas, ramp) in [(&mut terrain.lit, &EARTH[2..5]), (&mut terrain.surface, &EARTH[1..3])] {
            canvas.tapered_line(middle - half, middle + half, [3.2; 2], &[INK]);
            canvas.tapered_line(middle - half, middle + half, [2.2; 2], ramp);
        }
    }
}

/// Paints an upright barrel standing on `foot`.
pub(super) fn paint_cask(canvas: &mut Canvas, foot: Vec2, dice: &mut Dice) {
    let (staves, tint) = (Blob::new(foot - Vec2::Y * 6.0, 8.5, 11.0), dice.between(-0.08, 0.05));
    canvas.blob_with(staves, |on, light| {
        let is_a_hoop = ((on.y - 0.15 + 0.2 * on.x * on.x).abs() - 0.36).abs() < 0.07;
        if is_a_hoop {
            ramp_lerp(&BONE, light * 0.7)
        } else {
            ramp_lerp(&EARTH, 0.15 + tint + light * 0.4 - 0.1 * one_if((on.x * 9.0).sin() > 0.8))
        }
    });
    canvas.outlined_blob(Blob::new(foot - Vec2::Y * 14.0, 5.4, 2.6), &EARTH[3..5], EARTH[1]);
}

/// Paints a square mast below deck, braced to the beam that it carries.
pub(super) fn paint_mast(canvas: &mut Canvas, foot: Vec2) {
    let part = |left: f32, top: f32, right: f32, bottom: f32| {
        Rect::from_corners(foot + Vec2::new(left, top), foot + Vec2::new(right, bottom))
    };
    for side in [-1.0, 1.0] {
        canvas.tapered_line(
            foot + Vec2::new(side * 4.0, -28.0),
            foot + Vec2::new(side * 18.0, -43.0),
            [1.8; 2],
            &EARTH[1..5],
        );
    }
    canvas.fill_rect(part(-9.0, -4.0, 9.0, 5.0), EARTH[2]);
    canvas.fill_rect(part(-5.0, -44.0, 5.0, 1.0), EARTH[3]);
    canvas.fill_rect(part(-5.0, -44.0, -2.0, 1.0), EARTH[4]);
    canvas.fill_rect(part(-24.0, -49.0, 24.0, -42.0), EARTH[3]);
    canvas.fill_rect(part(-24.0, -49.0, 24.0, -47.0), EARTH[5]);
    [-22.0, -9.0].into_iter().for_each(|band| canvas.fill_rect(part(-5.0, band, 5.0, band + 2.0), BONE[2]));
}

/// Paints the black overlay that hides a wreck's unentered rooms, from pixel column `left` rightward.
pub fn paint_unexplored_darkness(left: f32, site: &Site) -> Canvas {
    let area = Rect::new(
        left,
        site.room.min.y * TILE - FAR_WALL_HEIGHT,
        site.room.max.x * TILE + 1.0,
        site.room.max.y * TILE + 1.0,
    );
    let mut canvas = Canvas::new(cells_covering(area));
    for at in cells(canvas.bounds()) {
        let is_inside = [0.0, FAR_WALL_HEIGHT / 2.0, FAR_WALL_HEIGHT]
            .iter()
            .any(|up| site.tiles.sample((centre_of(at) + Vec2::Y * *up) / TILE, |tile| tile.flesh) < 0.1);
        canvas.set(at, INK, smoothstep(0.0, 16.0, at.x as f32 - left) * one_if(is_inside));
    }
    canvas
}
