//! Paints the rock before anything is dug: strata, warm above and cold below, with roots, stones and fossils.

use bevy::prelude::*;

use super::{HORIZON, TILE, background_lake, forest, fossils, ground_y, plot_scenery, veins};
use crate::art::noise::{CellNoise, Noise};
use crate::art::palette::{BONE, DUSK, EARTH, Rgb, VOID, WATER, ramp_lerp};
use crate::art::shapes::{Blob, grow_branch};
use crate::art::{Canvas, one_if, smoothstep};
use crate::burrow::map::BurrowMap;
use crate::rules::Dice;
use crate::rules::geometry::cells;

/// The size of a cell of the grid that spaces out fossils and crystals, in pixels.
const DECORATION_CELL: Vec2 = Vec2::new(74.0, 50.0);

/// The ramp of the brown upper strata. The rock keeps to one ramp, since a colour between two dithers into a third.
const SOIL: &[Rgb] = &[DUSK[1], EARTH[0], EARTH[1], EARTH[2], EARTH[3], EARTH[4]];
/// The ramp of the purple strata.
const SHALE: &[Rgb] = &[DUSK[1], DUSK[2], DUSK[3], DUSK[4], DUSK[5], DUSK[6]];
/// The ramp of the blue strata.
const SLATE: &[Rgb] = &[DUSK[0], WATER[0], WATER[1], WATER[2], WATER[3], WATER[4]];

/// The rock's layers, top down: the depth of each one's floor in pixels, its ramp, and its tone on that ramp.
const STRATA: [(f32, &[Rgb], f32); 18] = [
    (24.0, SOIL, 0.34),
    (29.0, SOIL, 0.56),
    (56.0, SOIL, 0.4),
    (64.0, SOIL, 0.6),
    (80.0, SOIL, 0.3),
    (98.0, SOIL, 0.46),
    (108.0, SHALE, 0.2),
    (142.0, SHALE, 0.64),
    (168.0, SHALE, 0.42),
    (176.0, SHALE, 0.74),
    (196.0, SHALE, 0.38),
    (218.0, SLATE, 0.55),
    (258.0, SLATE, 0.4),
    (267.0, SLATE, 0.6),
    (320.0, SLATE, 0.4),
    (400.0, SHALE, 0.22),
    (410.0, SHALE, 0.55),
    (f32::MAX, SLATE, 0.22),
];
/// The depth in pixels above which the ground is earth, and has no cracks.
const TOPSOIL_DEPTH: f32 = 56.0;

/// Paints the undug rock and all its scenery across `bounds`, from the seed `look`.
pub fn paint(bounds: IRect, page: &BurrowMap, look: u64) -> Canvas {
    // The rotation gives the rock other rolls than the sky, which has the same seed.
    let mut dice = Dice::new(look.rotate_left(17));
    let mut canvas = Canvas::new(bounds);
    paint_strata(&mut canvas, &mut dice);

    let area = bounds.as_rect();
    let place = |dice: &mut Dice, below: f32| {
        Vec2::new(dice.between(area.min.x, area.max.x), dice.between(HORIZON + below, area.max.y))
    };
    // One stone to every 1,500 square pixels.
    let scatter = (area.size().element_product() / 1500.0) as u32;
    for _ in 0..scatter {
        let at = place(&mut dice, 12.0);
        let radius = dice.between(1.4, 3.0) + one_if(dice.d(6) == 1) * dice.between(1.0, 4.0);
        let (_, ramp, _) = STRATA[STRATA.partition_point(|(floor, ..)| *floor < at.y - HORIZON)];
        let stone = Blob::new(at, radius * 1.35, radius * 0.9).toward(Vec2::from_angle(dice.between(-0.4, 0.4)));
        canvas.outlined_blob(stone, &ramp[2..5], ramp[1]);
    }
    for _ in 0..scatter / 60 {
        veins::paint_straight_vein(&mut canvas, place(&mut dice, 270.0), Vec2::new(20.0, 3.0), &WATER[3..], &mut dice);
    }

    veins::paint(&mut canvas, page, &mut dice);
    // One to a patch, so that no stretch of rock is bare and none is crowded.
    for patch in cells(IRect::from_corners(IVec2::ZERO, (area.size() / DECORATION_CELL).as_ivec2())) {
        let within = Vec2::new(dice.between(0.2, 0.8) + 0.5 * (patch.y % 2) as f32, dice.between(0.2, 0.8));
        let at = area.min.with_y(HORIZON + 48.0) + (patch.as_vec2() + within) * DECORATION_CELL;
        match dice.d(14) {
            _ if page.distance_to_reserved(at / TILE) < 6.0 => {}
            1 => fossils::paint_skeleton(&mut canvas, at, &mut dice),
            2 => fossils::paint_ammonite(&mut canvas, at, dice.between(1.0, 1.5)),
            3 | 4 if patch.y > 0 => fossils::paint_crystal_cluster(&mut canvas, at, &VOID[1..], &mut dice),
            5 if patch.y > 1 => fossils::paint_crystal_cluster(&mut canvas, at, &WATER[3..], &mut dice),
            ..=10 if patch.y > 3 => veins::paint_straight_vein(
                &mut canvas,
                at,
                Vec2::new(20.0, dice.between(-6.0, 6.0)),
                &EARTH[4..8],
                &mut dice,
            ),
            _ => {}
        }
    }

    for _ in 0..area.width() as u32 / 60 {
        let at = Vec2::new(dice.between(area.min.x, area.max.x), HORIZON + dice.between(16.0, 60.0));
        paint_buried_bones(&mut canvas, at, &mut dice);
    }
    background_lake::paint(&mut canvas, page.waterfall_x() * TILE, &mut dice);

    let mut roots = Vec::new();
    for tree in forest::place_trees(bounds, page.forest * TILE, look) {
        // Radians: down to the right, straight down, and down to the left.
        for angle in [0.6, 1.5, 2.5] {
            let (from, steps) = (Vec2::new(tree.x, ground_y(tree.x) + 3.0), 6 + dice.d(5));
            grow_branch(
                &mut roots,
                &mut dice,
                from,
                Vec2::from_angle(angle),
                tree.girth * 0.25 + 1.4,
                steps,
                Vec2::Y * 0.1,
            );
        }
    }
    roots.iter().for_each(|root| canvas.tapered_line(root.from + 1.0, root.to + 1.0, [root.radius; 2], &[EARTH[0]]));
    roots.iter().for_each(|root| {
        canvas.tapered_line(root.from, root.to, [root.radius; 2], &[EARTH[3], EARTH[3], EARTH[4], EARTH[5]])
    });
    page.homestead.plots.iter().for_each(|plot| plot_scenery::paint(&mut canvas, plot, &mut dice));
    page.empty_nook().into_iter().for_each(|nook| plot_scenery::paint_small(&mut canvas, nook * TILE, &mut dice));
    canvas
}

/// Fills the canvas below the ground with folded layers of gritty soil and cracked rock.
fn paint_strata(canvas: &mut Canvas, dice: &mut Dice) {
    let (folds, ripples, weathering) =
        (Noise::new(dice, 190.0, 150.0), Noise::new(dice, 34.0, 30.0), Noise::new(dice, 30.0, 24.0));
    let (slabs, grit) = (CellNoise::new(dice, 18.0, 7.5), Noise::new(dice, 3.5, 2.6));
    let area = canvas.bounds().as_rect();
    let surface: Vec<f32> = (canvas.bounds().min.x..=canvas.bounds().max.x).map(|x| ground_y(x as f32)).collect();
    canvas.fill_with(area, |point| {
        let below = point.y - surface[(point.x - area.min.x) as usize];
        if below < 0.0 {
            return None;
        }
        let ripple = ripples.at(point);
        let depth = below + 17.0 * folds.at(point) * smoothstep(0.0, 110.0, below) + 3.0 * ripple;
        let layer = STRATA.partition_point(|(floor, ..)| *floor < depth);
        let (floor, ramp, tone) = STRATA[layer];
        let grain = if floor <= TOPSOIL_DEPTH {
            let grit = grit.at(point);
            0.3 * one_if(grit > 0.72) - 0.25 * one_if(grit < -0.66) + 0.04 * (depth * 1.3 + ripple * 2.0).sin()
        } else {
            let along = Vec2::new(point.x + ripple * 3.0, depth);
            let (edge, shade) = (slabs.edge(along), slabs.shade(along));
            let is_cracked = edge < 0.1 && weathering.at(point) > -0.35;
            let is_lip = !is_cracked && edge < 0.3 && shade > -0.2 && slabs.edge(along - Vec2::Y * 1.5) < 0.12;
            0.13 * shade - 0.4 * one_if(is_cracked) + 0.24 * one_if(is_lip)
        };
        let is_top = layer > 0 && depth - STRATA[layer - 1].0 < 1.1;
        Some(ramp_lerp(ramp, tone + 0.6 * grain + 0.18 * one_if(is_top) - 0.2 * one_if(floor - depth < 1.2)))
    });
}

/// Paints a few bones in the soil, sometimes with a skull.
fn paint_buried_bones(canvas: &mut Canvas, at: Vec2, dice: &mut Dice) {
    for _ in 0..dice.d(3) {
        canvas.bone(at + dice.direction() * Vec2::new(9.0, 3.0), dice.direction() * dice.between(2.0, 4.0), BONE[3]);
    }
    if dice.d(2) == 1 {
        canvas.skull(at);
    }
}
