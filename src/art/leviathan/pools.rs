//! Paints the glowing, rippling liquids (acid, sludge, yolk and blood), and the tongue, which is shaped as a pool.

use bevy::prelude::*;

use super::terrain_layers::{HeightMap, TerrainLayers};
use super::{TILE, in_pixels};
use crate::action::site::{Door, Site};
use crate::art::noise::Noise;
use crate::art::palette::{ACID, DANGER, DUSK, EARTH, FLESH, ROT, Rgb, ramp_lerp};
use crate::art::shapes::Blob;
use crate::art::{one_if, smoothstep, yield_at_row_start};
use crate::content::{DoorKind, OrganKind};
use crate::rules::Dice;
use crate::rules::geometry::{cell_of, cells, cells_covering, centre_of, segment_distance};

/// The colours of blood, from dark to bright.
const BLOOD_RAMP: [Rgb; 5] = [FLESH[1], FLESH[2], DANGER[0], DANGER[0], DANGER[1]];

/// The colours of an organ's pool, tongue or bloodstream, from dark to bright.
pub(super) fn pool_ramp(organ: OrganKind) -> &'static [Rgb] {
    match organ {
        OrganKind::Stomach => &ACID,
        OrganKind::Bowels => &[EARTH[0], ROT[0], ROT[0], ROT[1], ROT[1], ROT[2], ROT[2]],
        OrganKind::Mouth => &[FLESH[0], FLESH[2], FLESH[3], FLESH[4], DUSK[7], DUSK[8], FLESH[7]],
        OrganKind::Veins => &BLOOD_RAMP,
        _ => &[EARTH[2], EARTH[3], EARTH[4], EARTH[5], EARTH[6], EARTH[7], EARTH[8]],
    }
}

impl TerrainLayers {
    /// Paints one pixel as self-lit liquid. Ripples run toward lower `phase`, which counts whole waves.
    fn set_liquid_pixel(&mut self, at: IVec2, colour: Rgb, phase: f32) {
        self.lit.set(at, colour, 1.0);
        // Liquid takes little torchlight. The 0.98 keeps alpha short of full, which would mean dry.
        self.surface.set(at, colour * 0.08, phase.rem_euclid(1.0) * 0.98);
    }
}

/// Paints an organ's pool or tongue, and the blood in or from its veins, over the lit terrain.
pub(super) async fn paint_liquids(
    terrain: &mut TerrainLayers,
    site: &Site,
    organ: OrganKind,
    relief: &HeightMap,
    dice: &mut Dice,
) {
    let (swirls, eddies) = (Noise::new(dice, 74.0, 44.0), Noise::new(dice, 24.0, 15.0));
    let marble = |point: Vec2| swirls.at(point) + 0.28 * eddies.at(point);
    if organ == OrganKind::Veins {
        return paint_vein_blood(terrain, site, relief, marble).await;
    }
    for door in site.doors.iter().filter(|door| matches!(door.kind, DoorKind::Vein { .. })) {
        paint_blood_spill(terrain, door, relief, &eddies);
    }
    let Some(pool) = site.pool else { return };
    let area = in_pixels(pool);
    let shores = cells_covering(area.inflate(16.0)).intersect(relief.bounds());
    for at in cells(shores) {
        yield_at_row_start(at, shores).await;
        let point = centre_of(at);
        let shore = site.shore_distance(point / TILE) * TILE + 1.3 * eddies.at(point * 2.0);
        if organ == OrganKind::Mouth {
            paint_tongue_pixel(terrain, at, area, shore, &eddies);
        } else if shore < 0.0 {
            let swirl = marble(point);
            let colour = ramp_lerp(
                pool_ramp(organ),
                0.42 + 0.27 * smoothstep(-34.0, 0.0, shore) + 0.09 * swirl + 0.26 * one_if(shore > -2.4),
            );
            terrain.set_liquid_pixel(at, colour, swirl * 1.5 + shore * 0.02);
        } else if shore < 4.0 && point.y < area.center().y {
            terrain.lit.set(at, terrain.lit.colour(at) * 0.5, 1.0);
        }
    }
    // Bubbles, in the Stomach only.
    for _ in 0..40 * u32::from(organ == OrganKind::Stomach) {
        let at = Vec2::new(dice.between(area.min.x, area.max.x), dice.between(area.min.y, area.max.y));
        let radius = dice.between(1.0, 3.4);
        if site.shore_distance(at / TILE) < -0.8 {
            terrain.lit.blob(Blob::new(at + Vec2::Y, radius + 1.0, radius * 0.8), &[ACID[2]]);
            terrain.lit.blob(Blob::round(at, radius), &ACID[3..]);
        }
    }
}

/// Paints one pixel of the Mouth's tongue or its shadow. `shore` is pixels to its edge, negative inside.
fn paint_tongue_pixel(terrain: &mut TerrainLayers, at: IVec2, area: Rect, shore: f32, buds: &Noise) {
    let point = centre_of(at);
    if shore >= 0.0 {
        let shadow = 1.0 - 0.6 * smoothstep(3.0 + 7.0 * one_if(point.y > area.center().y), 0.0, shore);
        terrain.lit.set(at, terrain.lit.colour(at) * shadow, 1.0);
        return terrain.surface.set(at, terrain.surface.colour(at) * shadow, 1.0);
    }
    let across = point.y - area.center().y + 4.0 * (point.x / 50.0).sin();
    let groove = smoothstep(13.0, 0.0, across.abs()).powi(2) * smoothstep(-10.0, -40.0, shore);
    let bud = buds.at(point * 4.5) - buds.at((point - Vec2::Y) * 4.5);
    let height = 0.3 + 0.42 * smoothstep(0.0, -26.0, shore).sqrt() - 0.36 * groove - across * 0.0016 + 0.17 * bud;
    let colour = ramp_lerp(pool_ramp(OrganKind::Mouth), height);
    terrain.lit.set(at, colour * Vec3::new(0.66, 0.56, 0.7), 1.0);
    terrain.surface.set(at, colour * 0.45, 1.0);
}

/// Covers the floor of the Veins with blood, which ripples along the current.
async fn paint_vein_blood(terrain: &mut TerrainLayers, site: &Site, relief: &HeightMap, marble: impl Fn(Vec2) -> f32) {
    for (at, &height) in relief.iter() {
        yield_at_row_start(at, relief.bounds()).await;
        let point = centre_of(at);
        if height >= 0.0 || site.doors.iter().any(|door| (door.at - door.inward * 0.4).distance(point / TILE) < 1.2) {
            continue;
        }
        // Veins radiate, so running blood ripples toward the junction or away from it.
        let outflow = site.current_at(point / TILE).dot(point);
        let phase = if outflow == 0.0 {
            marble(point) * 1.5
        } else {
            -outflow.signum() * point.length() / 16.0 + height * 0.35
        };
        terrain.set_liquid_pixel(at, ramp_lerp(&BLOOD_RAMP, 0.2 + 0.36 * smoothstep(0.0, -1.0, height)), phase);
    }
}

/// Paints the stream and puddle of blood that run out of a vein's door.
fn paint_blood_spill(terrain: &mut TerrainLayers, door: &Door, relief: &HeightMap, lumps: &Noise) {
    let (lip, end) = ((door.at - door.inward * 0.8) * TILE, (door.at + door.inward * 4.2) * TILE);
    for at in cells(cells_covering(Rect::from_center_half_size(end, Vec2::splat(60.0)))) {
        let point = centre_of(at);
        let stream = segment_distance(point, lip, end) - 6.0 + 2.0 * lumps.at(point * 2.0);
        let puddle =
            ((point - end) / Vec2::new(1.35, 0.85)).length() - 21.0 + 13.0 * lumps.at(point * Vec2::new(0.9, 1.7));
        let edge = if *relief.nearest(cell_of(point)) < 0.0 { stream.min(puddle) } else { stream };
        if edge < 0.0 {
            let colour = ramp_lerp(
                &BLOOD_RAMP,
                0.24 + 0.3 * smoothstep(55.0, 5.0, point.distance(lip)) + 0.16 * one_if(edge > -1.4 && point.y > end.y),
            );
            terrain.set_liquid_pixel(at, colour, -point.distance(lip) / 17.0 + 0.3 * lumps.at(point));
        } else if edge < 2.0 {
            terrain.lit.set(at, terrain.lit.colour(at) * 0.55, 1.0);
        }
    }
}
