//! Paints what grows and lies on each organ's floor.

use bevy::prelude::*;

use super::TILE;
use super::terrain_layers::HeightMap;
use crate::action::site::Site;
use crate::art::noise::{CellNoise, Noise};
use crate::art::palette::{ACID, BONE, DANGER, DUSK, EARTH, FLESH, ROT, Rgb, VOID, WATER, ramp_lerp, ramp_step};
use crate::art::shapes::{Blob, bezier};
use crate::art::{Canvas, smoothstep};
use crate::content::OrganKind;
use crate::rules::Dice;
use crate::rules::geometry::cell_of;

/// Paints an organ's own floor pattern (puddles, air sacs, sinews), then scatters bones and driftwood.
pub(super) async fn paint_floor_details(
    albedo: &mut Canvas,
    site: &Site,
    organ: OrganKind,
    relief: &HeightMap,
    dice: &mut Dice,
) {
    let area = relief.bounds().as_rect();
    // A height of -0.08 keeps details a pixel or two clear of the wall.
    let is_floor = |point: Vec2| *relief.nearest(cell_of(point)) < -0.08;
    let patches = Noise::new(dice, 70.0, 38.0);
    // Puddles lie where the noise is above `level`, so a higher level gives fewer.
    let puddles = async |albedo: &mut Canvas, level: f32, ramp: &[Rgb]| {
        albedo
            .recolour_by_rows(|point, colour| {
                let depth = if is_floor(point) { patches.at(point) - level } else { -1.0 };
                match depth {
                    ..-0.04 => colour,
                    ..0.0 => colour * 0.55,
                    _ => ramp_step(
                        ramp,
                        0.3 + 0.3 * smoothstep(0.0, 0.3, depth)
                            + 9.0 * (patches.at(point) - patches.at(point - 1.0)) * smoothstep(0.16, 0.0, depth),
                    ),
                }
            })
            .await;
    };
    // Places on the floor, about that many pixels apart.
    let places = |dice: &mut Dice, spacing: f32| -> Vec<Vec2> {
        let tries = (area.size().element_product() / spacing.powi(2)) as u32;
        let anywhere =
            (0..tries).map(|_| Vec2::new(dice.between(area.min.x, area.max.x), dice.between(area.min.y, area.max.y)));
        anywhere.filter(|&point| is_floor(point)).collect()
    };

    match organ {
        OrganKind::Throat => {
            albedo
                .recolour_by_rows(|point, colour| {
                    // A ring of cartilage every 58 pixels, bowed into a parabola.
                    let ring = ((point.x + point.y * point.y * 0.0022) / 58.0).rem_euclid(1.0);
                    let light = if ring < 0.2 {
                        1.0 + 0.5 * (ring / 0.2 * std::f32::consts::PI).sin()
                    } else {
                        1.0 - 0.35 * smoothstep(0.3, 0.2, ring)
                    };
                    if is_floor(point) && site.room.contains(point / TILE) { colour * light } else { colour }
                })
                .await;
            puddles(albedo, 0.62, &WATER[2..]).await;
        }
        OrganKind::Lungs => {
            // A sponge of air sacs, with threads of mucus over it all.
            let sacs = CellNoise::new(dice, 19.0, 14.0);
            albedo
                .recolour_by_rows(|point, colour| {
                    let sac = ramp_lerp(
                        &[BONE[5], DUSK[8], DUSK[7], FLESH[4], FLESH[2]],
                        sacs.edge(point) * 2.1 + 0.1 * sacs.shade(point),
                    );
                    if is_floor(point) { colour.lerp(sac, 0.4) * 0.72 } else { colour }
                })
                .await;
            for at in places(dice, 30.0) {
                let to = at + dice.direction() * dice.between(10.0, 26.0);
                albedo.tapered_path(&bezier(at, at.midpoint(to) + Vec2::Y * 6.0, to, 6), [1.7, 0.6], &BONE[4..]);
            }
        }
        OrganKind::Heart => puddles(albedo, 0.5, &[FLESH[2], DANGER[0], DANGER[0], FLESH[6]]).await,
        OrganKind::Gills => {
            puddles(albedo, 0.4, &WATER[1..]).await;
            for at in places(dice, 62.0) {
                let slit = Blob::new(at, dice.between(11.0, 19.0), 2.6).toward(Vec2::from_angle(1.25));
                albedo.outlined_blob(slit, &[FLESH[5], DANGER[0], FLESH[2], FLESH[0]], DUSK[6]);
            }
        }
        OrganKind::Bowels => {
            puddles(albedo, 0.66, &[ROT[0], ACID[2], ROT[2], ACID[5]]).await;
            for at in places(dice, 6.5).into_iter().filter(|&at| (-0.9..0.35).contains(&patches.at(at))) {
                let tip = at + Vec2::new(3.0 * patches.at(at * 1.5) + dice.between(-1.0, 1.0), -dice.between(3.0, 5.5));
                albedo.line(at + Vec2::X, tip + Vec2::X, EARTH[0], 0.7);
                albedo.line(at, tip, EARTH[4], 1.0);
                albedo.dot(tip, FLESH[7]);
            }
        }
        OrganKind::AirBladder => {
            // Stretched so taut that it has no wrinkles, and shines like a bubble.
            albedo
                .recolour_by_rows(|point, colour| {
                    let out = point / TILE / site.room.half_size();
                    // 44 stretch marks radiate from the middle.
                    let stretch = 0.05 * (out.to_angle() * 44.0).sin() * out.length() + 0.12 * patches.at(point * 0.6);
                    let sheen =
                        ramp_lerp(&[WATER[6], WATER[5], WATER[4], VOID[2], DUSK[4]], out.length() * 0.85 + stretch);
                    if is_floor(point) { sheen * 0.8 } else { colour }
                })
                .await;
            for (index, fixture) in site.fixtures.iter().enumerate() {
                let (from, to) = (fixture.at * TILE, site.fixtures[(index + 3) % site.fixtures.len()].at * TILE);
                let sinew = bezier(from, from.midpoint(to) * 0.5, to, 14);
                albedo.tapered_path(
                    &sinew.iter().map(|&point| point + Vec2::Y * 1.5).collect::<Vec<_>>(),
                    [1.5; 2],
                    &[DUSK[2]],
                );
                albedo.tapered_path(&sinew, [1.3; 2], &BONE[3..]);
            }
        }
        OrganKind::Stomach | OrganKind::Mouth | OrganKind::EggCavity | OrganKind::Veins => {}
    }

    for (index, at) in places(dice, 62.0).into_iter().enumerate() {
        let half = dice.direction() * dice.between(2.0, 5.0);
        match index % 5 {
            0 => albedo.skull(at),
            1 | 2 => albedo.bone(at, half, BONE[4]),
            _ => {
                albedo.tapered_line(at - half * 1.4 + Vec2::Y, at + half * 1.4 + Vec2::Y, [1.7; 2], &[FLESH[0]]);
                albedo.tapered_line(at - half * 1.4, at + half * 1.4, [1.4; 2], &EARTH[2..6]);
            }
        }
    }
}
