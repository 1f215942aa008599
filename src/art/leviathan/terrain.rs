//! Paints an organ's floor and walls, with its fixed lights baked in. The torch is left to the shader.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy::tasks::futures_lite::future::yield_now;

use super::ribs::Ribs;
use super::terrain_layers::{HeightMap, TerrainLayers};
use super::{TILE, doors, floors, pools};
use crate::action::site::Site;
use crate::art::noise::{CellNoise, Noise};
use crate::art::palette::{ACID, BONE, DANGER, DUSK, EARTH, FLESH, INK, ROT, Rgb, VOID, WATER, ramp_lerp};
use crate::art::shapes::{Blob, grow_branch};
use crate::art::{Canvas, one_if, smoothstep, yield_at_row_start};
use crate::content::{DoorKind, OrganKind, SiteKind};
use crate::rules::geometry::{cell_of, cells, centre_of};
use crate::rules::{Dice, Grid};

/// How many pixels into the wall are painted. Beyond that, all is black.
const MAX_WALL_DEPTH: f32 = 92.0;

/// An organ's colour ramps, ambient light, rib spacing and wall height.
pub(super) struct OrganStyle {
    pub wall: [Rgb; 8],
    pub floor: [Rgb; 4],
    pub ambient: Rgb,
    /// Pixels between ribs.
    rib_spacing: f32,
    /// The height of the walls, as a multiple of the Stomach's.
    pub height: f32,
}

/// Returns the colours and wall proportions of a kind of organ.
pub(super) fn organ_style(organ: OrganKind) -> OrganStyle {
    let mauve = [DUSK[1], FLESH[2], Vec3::new(0.45, 0.19, 0.29), Vec3::new(0.64, 0.32, 0.37)];
    let rosy = [FLESH[0], FLESH[1], FLESH[2], FLESH[3], FLESH[4], DUSK[7], DUSK[8], FLESH[7]];
    let bruised = [DUSK[1], DUSK[2], VOID[0], DUSK[4], DUSK[5], DUSK[6], DUSK[7], DUSK[8]];
    let (wall, floor, ambient, rib_spacing, height) = match organ {
        OrganKind::Stomach => (FLESH, mauve, (0.3, 0.28, 0.48), 27.0, 1.0),
        OrganKind::Mouth => (FLESH, [FLESH[0], FLESH[2], FLESH[3], FLESH[5]], (0.4, 0.36, 0.55), 36.0, 1.0),
        OrganKind::Throat => (rosy, [DUSK[1], DUSK[3], DUSK[5], DUSK[7]], (0.44, 0.44, 0.6), 21.0, 1.1),
        OrganKind::Bowels => {
            let wall = [FLESH[0], EARTH[0], EARTH[1], EARTH[2], EARTH[3], EARTH[4], EARTH[5], EARTH[7]];
            (wall, [DUSK[1], EARTH[1], ROT[1], EARTH[4]], (0.36, 0.36, 0.48), 33.0, 1.0)
        }
        OrganKind::Gills => {
            let wall = [DUSK[0], WATER[0], WATER[1], WATER[2], WATER[3], WATER[4], WATER[5], WATER[6]];
            (wall, [DUSK[1], WATER[1], DUSK[5], WATER[4]], (0.42, 0.52, 0.68), 13.0, 1.15)
        }
        OrganKind::Lungs => {
            let wall = [DUSK[1], DUSK[3], DUSK[4], DUSK[5], DUSK[6], DUSK[7], DUSK[8], EARTH[8]];
            (wall, [DUSK[2], FLESH[3], DUSK[6], DUSK[8]], (0.5, 0.48, 0.6), 24.0, 1.0)
        }
        OrganKind::Heart => {
            let wall = [INK, FLESH[0], FLESH[1], FLESH[2], DANGER[0], DANGER[0], FLESH[5], FLESH[6]];
            (wall, [DUSK[1], FLESH[1], FLESH[2], FLESH[4]], (0.55, 0.36, 0.5), 19.0, 1.1)
        }
        OrganKind::Veins => (bruised, mauve, (0.6, 0.55, 0.7), 15.0, 0.5),
        OrganKind::EggCavity => {
            let wall = [FLESH[0], FLESH[1], EARTH[1], FLESH[3], EARTH[4], FLESH[6], FLESH[7], EARTH[8]];
            (wall, [DUSK[1], EARTH[1], EARTH[3], FLESH[5]], (0.34, 0.3, 0.42), 42.0, 1.0)
        }
        OrganKind::AirBladder => {
            let wall = [DUSK[1], DUSK[2], DUSK[3], BONE[1], BONE[2], BONE[3], BONE[4], BONE[5]];
            (wall, [DUSK[2], WATER[2], BONE[2], BONE[4]], (0.42, 0.5, 0.66), 46.0, 0.9)
        }
    };
    OrganStyle { wall, floor, ambient: ambient.into(), rib_spacing, height }
}

/// Paints and lights the terrain of an organ or a wreck. It takes many frames' time, so it yields often.
pub async fn paint(site: &Site, bounds: IRect) -> TerrainLayers {
    let organ = match site.place {
        SiteKind::Organ(kind) => kind,
        SiteKind::Wreck(kind) => return super::wreck_interior::paint(site, kind, bounds).await,
    };
    let mut dice = Dice::new(site.look);
    let mut complexion = organ_style(organ);
    if organ == OrganKind::Bowels {
        // A beast has many, so each has its own girth of rib and its own cast of light.
        complexion.rib_spacing = dice.between(19.0, 42.0);
        complexion.ambient += [Vec3::ZERO, Vec3::X * 0.2, Vec3::Z * 0.3, Vec3::Y * 0.12][site.id % 4];
    }
    let ribs = Ribs::new(site, bounds, complexion.rib_spacing, &mut dice).await;
    let (mut albedo, relief) = paint_floor_and_walls(site, &complexion, &ribs, bounds, &mut dice).await;
    floors::paint_floor_details(&mut albedo, site, organ, &relief, &mut dice).await;
    yield_now().await;
    paint_veins_and_warts(&mut albedo, &ribs, &complexion, &mut dice);
    site.doors.iter().for_each(|door| doors::paint(&mut albedo, door, &complexion.wall, organ == OrganKind::Veins));

    let mut terrain = bake_lighting(albedo, site, organ, &complexion, &relief).await;
    pools::paint_liquids(&mut terrain, site, organ, &relief, &mut dice).await;
    for hatch in site.doors.iter().filter(|door| door.kind == DoorKind::Hatch && organ == OrganKind::Stomach) {
        super::wreck_interior::paint_gangway(&mut terrain, hatch.at * TILE, 48.0);
    }
    terrain
}

/// Paints an organ's unlit floor, ribbed walls and cut muscle, and returns them with their height map.
async fn paint_floor_and_walls(
    site: &Site,
    complexion: &OrganStyle,
    ribs: &Ribs,
    bounds: IRect,
    dice: &mut Dice,
) -> (Canvas, HeightMap) {
    let (lumps, wrinkles, fat) =
        (Noise::new(dice, 34.0, 34.0), Noise::new(dice, 27.0, 18.0), CellNoise::new(dice, 8.0, 7.0));
    let flesh = |at: IVec2| site.tiles.nearest(at).flesh;
    let northness =
        Grid::from_fn(site.tiles.bounds(), |at| (flesh(at - IVec2::Y * 2) - flesh(at + IVec2::Y * 2)) / 4.0);
    let wall = &complexion.wall;
    // A height of 9 stands for deep in the wall.
    let (mut albedo, mut relief) = (Canvas::new(bounds), Grid::filled(bounds, 9.0));
    for at in cells(bounds) {
        yield_at_row_start(at, bounds).await;
        let point = centre_of(at);
        if site.tiles.nearest(cell_of(point / TILE)).flesh * TILE > MAX_WALL_DEPTH {
            albedo.set(at, INK, 1.0);
            continue;
        }
        let (lump, inside) = (lumps.at(point), site.tiles.sample(point / TILE, |tile| tile.flesh) * TILE);
        // Ribs curl as they rise.
        let rib = ribs.sample(cell_of(point + Vec2::new(1.0, 0.6) * (3.0 * (inside * 0.11).sin() + 2.0 * lump)));
        let swell = (rib.ridge * FRAC_PI_2).sin().powf(0.7);
        let distance = inside + (swell * 7.0 - 4.0 + 1.5 * lump) * complexion.height.min(1.0);
        // The wall's face is 19 pixels tall, and up to 34 on the north side, which faces the camera.
        let face =
            complexion.height * (19.0 + 15.0 * smoothstep(0.0, 0.9, northness.sample(point / TILE, |north| *north)));
        relief[at] = distance / face;

        let colour = if distance < 0.0 {
            let fold = |point: Vec2| (wrinkles.at(point).abs() * 3.2).min(1.0).sqrt();
            let (here, above) = (fold(point), fold(point - Vec2::new(0.6, 1.4)));
            ramp_lerp(
                &complexion.floor,
                0.42 + 0.32 * here + 0.36 * (here - above) + 0.06 * lump - 0.55 * smoothstep(-15.0, 0.0, distance),
            )
        } else if distance < face {
            let up = distance / face;
            // The light comes from the upper left.
            let slope = rib.to_crease.dot(Vec2::new(-0.7, -0.5)) * (1.0 - rib.ridge);
            let is_ringed = (distance * 0.4 + swell * 2.0).sin().abs() < 0.17;
            let is_wet = slope > 0.02 && (rib.ridge - 0.8).abs() < 0.085 && (up - 0.55).abs() < 0.2 + 0.16 * lump;
            let height = 0.04 + swell.powf(1.5) * (0.3 + 0.38 * (up * 2.4).sin()) + 0.13 * slope * swell;
            ramp_lerp(wall, height - 0.07 * one_if(is_ringed) + 0.34 * one_if(is_wet))
        } else {
            let cut = distance - face;
            let fibre = (cut * 0.36 + lump * 2.2).sin().abs();
            match cut {
                ..1.2 => wall[4],
                ..2.8 => wall[3],
                _ if cut < (9.0 + 2.5 * lump) * complexion.height => ramp_lerp(
                    &[wall[2], wall[3], EARTH[4], EARTH[5]],
                    (fat.edge(point) * 2.6).min(0.8) + 0.15 * fat.shade(point),
                ),
                _ => ramp_lerp(
                    wall,
                    0.4 * smoothstep(50.0, 0.0, cut) + 0.15 * fibre * smoothstep(52.0, 10.0, cut) - 0.04,
                )
                .lerp(INK, smoothstep(16.0, 50.0, cut)),
            }
        };
        albedo.set(at, colour, 1.0);
    }
    (albedo, relief)
}

/// Paints veins that creep in over the walls, and warts at the walls' feet.
fn paint_veins_and_warts(albedo: &mut Canvas, ribs: &Ribs, complexion: &OrganStyle, dice: &mut Dice) {
    let wall = &complexion.wall;
    // One vein about every 80 pixels of wall.
    let stride = (80.0 / complexion.rib_spacing) as usize;
    for (index, root) in ribs.roots.iter().step_by(stride).enumerate() {
        let mut twigs = Vec::new();
        let (radius, steps) = (dice.between(1.3, 2.1), ((17 + dice.d(13)) as f32 * complexion.height) as u32);
        grow_branch(
            &mut twigs,
            dice,
            root.at + root.outward * 50.0 * complexion.height,
            -root.outward,
            radius,
            steps,
            root.outward * -0.08,
        );
        let ramp = if index % 3 == 0 {
            [FLESH[1], FLESH[2], DANGER[0], FLESH[4]]
        } else {
            [VOID[0], VOID[0], VOID[1], DUSK[6]]
        };
        twigs.iter().for_each(|twig| {
            albedo.tapered_line(twig.from + Vec2::Y, twig.to + Vec2::Y, [twig.radius; 2], &[FLESH[0]])
        });
        twigs.iter().for_each(|twig| albedo.tapered_line(twig.from, twig.to, [twig.radius; 2], &ramp));
    }
    for root in ribs.roots.iter().flat_map(|root| [root; 2]).filter(|_| complexion.height > 0.6) {
        let at = root.at - root.outward * dice.between(2.0, 11.0) + root.outward.perp() * dice.between(-13.0, 13.0);
        albedo.outlined_blob(Blob::round(at, dice.between(1.0, 3.0)), &wall[2..7], wall[1]);
    }
}

/// Applies ambient light and the glow of doors and pools to the unlit image, giving the terrain's two layers.
async fn bake_lighting(
    albedo: Canvas,
    site: &Site,
    organ: OrganKind,
    complexion: &OrganStyle,
    relief: &HeightMap,
) -> TerrainLayers {
    let (pool_light, pool_haze) = match organ {
        OrganKind::Stomach => (Vec3::new(-0.1, 1.15, 0.1), ACID[4] * 0.3),
        OrganKind::EggCavity => (Vec3::new(1.0, 0.7, 0.0), EARTH[5] * 0.2),
        _ => (Vec3::ZERO, Vec3::ZERO),
    };
    // The ways out glow enough to steer by, with no light at all.
    let ways_out =
        site.doors.iter().flat_map(|door| [door.at, door.approach[0]]).map(|at| (at, Vec3::new(0.5, 0.26, 0.24)));
    let lamps: Vec<(Vec2, Rgb)> =
        ways_out.chain(site.exit_wall.map(|(at, _)| (at, Vec3::new(0.2, 0.8, 0.8)))).collect();
    let lights = Grid::from_fn(site.tiles.bounds(), |at| {
        let glow = lamps
            .iter()
            .map(|&(lamp, colour)| colour * smoothstep(10.0, 0.0, lamp.distance(centre_of(at))))
            .fold(Vec3::ZERO, Vec3::max);
        glow + pool_light * smoothstep(13.0, -2.0, site.tiles[at].pool).powi(2)
    });

    let mut terrain = TerrainLayers { lit: albedo.clone(), surface: albedo };
    for at in cells(relief.bounds()) {
        yield_at_row_start(at, relief.bounds()).await;
        let (colour, height) = (terrain.surface.colour(at), relief[at]);
        let tile = centre_of(at) / TILE;
        let is_lamplit = height < 2.0 && *lights.nearest(cell_of(tile)) != Vec3::ZERO;
        let lamp = if is_lamplit {
            Vec3::from_array([0, 1, 2].map(|channel| lights.sample(tile, |light| light[channel])))
        } else {
            Vec3::ZERO
        };
        let haze = if is_lamplit && height < 0.0 {
            pool_haze * smoothstep(2.6, -0.6, site.shore_distance(tile))
        } else {
            Vec3::ZERO
        };
        let (light, catches) = baked_light(height, complexion.ambient, lamp);
        terrain.lit.set(at, colour * light + haze, 1.0);
        terrain.surface.set(at, colour * catches, 1.0);
    }
    terrain
}

/// The fixed light on floor, wall face or cut muscle at a [`HeightMap`]'s height, and the share of torchlight it takes.
#[inline]
pub(super) fn baked_light(height: f32, ambient: Rgb, lamp: Rgb) -> (Rgb, f32) {
    match height {
        ..0.0 => (ambient + lamp, 1.0),
        ..1.0 => (Vec3::new(0.76, 0.66, 0.72) + lamp * Vec3::new(0.6, 0.35, 0.4), 0.4),
        _ => (Vec3::new(0.76, 0.7, 0.78) + lamp * 0.5 * smoothstep(2.0, 1.0, height), 0.0),
    }
}
