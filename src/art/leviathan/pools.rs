//! Paints the glowing, rippling liquids (acid, sludge, yolk and blood), and the tongue, which is shaped as a pool.

use bevy::prelude::*;

use super::relief::{Relief, Terrain};
use super::{TILE, in_pixels};
use crate::action::level::{Door, Site};
use crate::art::noise::Noise;
use crate::art::palette::{ACID, DANGER, DUSK, EARTH, FLESH, ROT, Rgb, blend};
use crate::art::shapes::Blob;
use crate::art::{ease, pause_at, when};
use crate::content::{DoorKind, OrganKind};
use crate::rules::Dice;
use crate::rules::geometry::{cell_of, cells, centre_of, covering, segment_distance};

/// The colours of blood, from dark to bright.
const BLOOD: [Rgb; 5] = [FLESH[1], FLESH[2], DANGER[0], DANGER[0], DANGER[1]];

impl Terrain {
    /// Paints one pixel as self-lit liquid. Ripples run toward lower `phase`, which counts whole waves.
    fn wet(&mut self, at: IVec2, colour: Rgb, phase: f32) {
        self.lit.set(at, colour, 1.0);
        // Liquid takes little torchlight. The 0.98 keeps alpha short of full, which would mean dry.
        self.surface.set(at, colour * 0.08, phase.rem_euclid(1.0) * 0.98);
    }
}

/// Paints an organ's pool or tongue, and the blood in or from its veins, over the lit terrain.
pub(super) async fn pour(terrain: &mut Terrain, site: &Site, organ: OrganKind, relief: &Relief, dice: &mut Dice) {
    let (swirls, eddies) = (Noise::new(dice, 74.0, 44.0), Noise::new(dice, 24.0, 15.0));
    let marble = |point: Vec2| swirls.at(point) + 0.28 * eddies.at(point);
    if organ == OrganKind::Veins {
        return fill_the_veins(terrain, site, relief, marble).await;
    }
    for door in site.doors.iter().filter(|door| matches!(door.kind, DoorKind::Vein { .. })) {
        spill(terrain, door, relief, &eddies);
    }
    let Some(pool) = site.pool else { return };
    let area = in_pixels(pool);
    let shores = covering(area.inflate(16.0)).intersect(relief.bounds());
    for at in cells(shores) {
        pause_at(at, shores).await;
        let point = centre_of(at);
        let shore = site.shore_distance(point / TILE) * TILE + 1.3 * eddies.at(point * 2.0);
        if organ == OrganKind::Mouth {
            tongue(terrain, at, area, shore, &eddies);
        } else if shore < 0.0 {
            let ramp = if organ == OrganKind::Stomach {
                &ACID[..]
            } else if organ == OrganKind::Bowels {
                &[EARTH[0], ROT[0], ROT[0], ROT[1], ROT[1], ROT[2], ROT[2]]
            } else {
                &[EARTH[2], EARTH[3], EARTH[4], EARTH[5], EARTH[6], EARTH[7], EARTH[8]]
            };
            let swirl = marble(point);
            let colour = blend(ramp, 0.42 + 0.27 * ease(-34.0, 0.0, shore) + 0.09 * swirl + 0.26 * when(shore > -2.4));
            terrain.wet(at, colour, swirl * 1.5 + shore * 0.02);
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
fn tongue(terrain: &mut Terrain, at: IVec2, area: Rect, shore: f32, buds: &Noise) {
    let point = centre_of(at);
    if shore >= 0.0 {
        let shadow = 1.0 - 0.6 * ease(3.0 + 7.0 * when(point.y > area.center().y), 0.0, shore);
        terrain.lit.set(at, terrain.lit.colour(at) * shadow, 1.0);
        return terrain.surface.set(at, terrain.surface.colour(at) * shadow, 1.0);
    }
    let across = point.y - area.center().y + 4.0 * (point.x / 50.0).sin();
    let groove = ease(13.0, 0.0, across.abs()).powi(2) * ease(-10.0, -40.0, shore);
    let bud = buds.at(point * 4.5) - buds.at((point - Vec2::Y) * 4.5);
    let height = 0.3 + 0.42 * ease(0.0, -26.0, shore).sqrt() - 0.36 * groove - across * 0.0016 + 0.17 * bud;
    let colour = blend(&[FLESH[0], FLESH[2], FLESH[3], FLESH[4], DUSK[7], DUSK[8], FLESH[7]], height);
    terrain.lit.set(at, colour * Vec3::new(0.66, 0.56, 0.7), 1.0);
    terrain.surface.set(at, colour * 0.45, 1.0);
}

/// Covers the floor of the Veins with blood, which ripples along the current.
async fn fill_the_veins(terrain: &mut Terrain, site: &Site, relief: &Relief, marble: impl Fn(Vec2) -> f32) {
    for (at, &height) in relief.iter() {
        pause_at(at, relief.bounds()).await;
        let point = centre_of(at);
        if height >= 0.0 || site.doors.iter().any(|door| (door.at - door.inward * 0.4).distance(point / TILE) < 1.2) {
            continue;
        }
        // Veins radiate, so running blood ripples toward the junction or away from it.
        let outflow = site.current(point / TILE).dot(point);
        let phase = if outflow == 0.0 {
            marble(point) * 1.5
        } else {
            -outflow.signum() * point.length() / 16.0 + height * 0.35
        };
        terrain.wet(at, blend(&BLOOD, 0.2 + 0.36 * ease(0.0, -1.0, height)), phase);
    }
}

/// Paints the stream and puddle of blood that run out of a vein's door.
fn spill(terrain: &mut Terrain, door: &Door, relief: &Relief, lumps: &Noise) {
    let (lip, end) = ((door.at - door.inward * 0.8) * TILE, (door.at + door.inward * 4.2) * TILE);
    for at in cells(covering(Rect::from_center_half_size(end, Vec2::splat(60.0)))) {
        let point = centre_of(at);
        let stream = segment_distance(point, lip, end) - 6.0 + 2.0 * lumps.at(point * 2.0);
        let puddle =
            ((point - end) / Vec2::new(1.35, 0.85)).length() - 21.0 + 13.0 * lumps.at(point * Vec2::new(0.9, 1.7));
        let edge = if *relief.nearest(cell_of(point)) < 0.0 { stream.min(puddle) } else { stream };
        if edge < 0.0 {
            let colour = blend(
                &BLOOD,
                0.24 + 0.3 * ease(55.0, 5.0, point.distance(lip)) + 0.16 * when(edge > -1.4 && point.y > end.y),
            );
            terrain.wet(at, colour, -point.distance(lip) / 17.0 + 0.3 * lumps.at(point));
        } else if edge < 2.0 {
            terrain.lit.set(at, terrain.lit.colour(at) * 0.55, 1.0);
        }
    }
}
