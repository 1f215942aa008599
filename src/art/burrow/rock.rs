//! The rock before anything is dug: strata, warm above and cold below, with roots, stones and fossils.

use bevy::prelude::*;

use super::{HORIZON, TILE, forest, fossils, ground, mere};
use crate::art::noise::{Cells, Noise};
use crate::art::palette::{BONE, DUSK, EARTH, Rgb, VOID, WATER};
use crate::art::shapes::{Blob, branch};
use crate::art::{Canvas, ease, when};
use crate::burrow::page::Page;
use crate::rules::Dice;
use crate::rules::geometry::{cell_of, cells};

/// In pixels.
const PLOT: Vec2 = Vec2::new(74.0, 50.0);

/// Each stratum's floor, colour, and whether it is soil.
const STRATA: [(f32, Rgb, bool); 18] = [
    (22.0, Vec3::new(0.19, 0.1, 0.125), true),
    (28.0, EARTH[2], false),
    (54.0, Vec3::new(0.26, 0.14, 0.155), true),
    (62.0, Vec3::new(0.38, 0.21, 0.175), false),
    (78.0, EARTH[1], true),
    (100.0, Vec3::new(0.27, 0.135, 0.17), false),
    (109.0, DUSK[2], false),
    (146.0, Vec3::new(0.28, 0.19, 0.32), false),
    (176.0, Vec3::new(0.2, 0.14, 0.26), false),
    (184.0, DUSK[5], false),
    (222.0, DUSK[3], false),
    (258.0, WATER[1], false),
    (267.0, WATER[2], false),
    (320.0, WATER[1], false),
    (329.0, WATER[2], false),
    (400.0, DUSK[2], false),
    (410.0, VOID[0], false),
    (f32::MAX, WATER[0], false),
];

pub fn paint(bounds: IRect, page: &Page, look: u64) -> Canvas {
    let mut dice = Dice::new(look.rotate_left(17));
    let mut canvas = Canvas::new(bounds);
    lay_strata(&mut canvas, &mut dice);

    let area = bounds.as_rect();
    let place = |dice: &mut Dice, below: f32| {
        Vec2::new(dice.between(area.min.x, area.max.x), dice.between(HORIZON + below, area.max.y))
    };
    let scatter = (area.size().element_product() / 900.0) as u32;
    for _ in 0..scatter {
        let at = place(&mut dice, 12.0);
        let radius = dice.between(1.4, 3.0) + when(dice.d(6) == 1) * dice.between(1.0, 4.0);
        let tone = canvas.colour(cell_of(at)) * 0.65 + BONE[1] * 0.42;
        let stone = Blob::new(at, radius * 1.35, radius * 0.9).toward(Vec2::from_angle(dice.between(-0.4, 0.4)));
        canvas.edged_blob(stone, &[0.6, 0.9, 1.15, 1.5].map(|light| tone * light), tone * 0.4);
    }
    for _ in 0..scatter / 60 {
        flecks(&mut canvas, place(&mut dice, 70.0), &EARTH[4..8], &mut dice);
        flecks(&mut canvas, place(&mut dice, 220.0), &WATER[3..], &mut dice);
    }

    // One to a plot, so that no stretch of rock is bare and none is crowded.
    for plot in cells(IRect::from_corners(IVec2::ZERO, (area.size() / PLOT).as_ivec2())) {
        let within = Vec2::new(dice.between(0.2, 0.8) + 0.5 * (plot.y % 2) as f32, dice.between(0.2, 0.8));
        let at = area.min.with_y(HORIZON + 48.0) + (plot.as_vec2() + within) * PLOT;
        match dice.d(14) {
            1 => fossils::skeleton(&mut canvas, at, &mut dice),
            2 => fossils::ammonite(&mut canvas, at, dice.between(1.0, 1.5)),
            3 | 4 if plot.y > 0 => fossils::crystals(&mut canvas, at, &VOID[1..], &mut dice),
            5 if plot.y > 1 => fossils::crystals(&mut canvas, at, &WATER[3..], &mut dice),
            ..=9 => flecks(&mut canvas, at, &EARTH[4..8], &mut dice),
            _ => {}
        }
    }

    for _ in 0..area.width() as u32 / 60 {
        let at = Vec2::new(dice.between(area.min.x, area.max.x), HORIZON + dice.between(16.0, 60.0));
        grave(&mut canvas, at, &mut dice);
    }
    mere::paint(&mut canvas, page.waterfall() * TILE, &mut dice);

    let mut roots = Vec::new();
    for tree in forest::trees(bounds, page.forest * TILE, look) {
        for angle in [0.6, 1.5, 2.5] {
            let (from, steps) = (Vec2::new(tree.x, ground(tree.x) + 3.0), 7 + dice.d(9));
            branch(&mut roots, &mut dice, from, Vec2::from_angle(angle), tree.girth * 0.3 + 0.8, steps, Vec2::Y * 0.1);
        }
    }
    roots.iter().for_each(|root| canvas.limb(root.from + 1.0, root.to + 1.0, [root.radius; 2], &[EARTH[0]]));
    roots
        .iter()
        .for_each(|root| canvas.limb(root.from, root.to, [root.radius; 2], &[EARTH[3], EARTH[3], EARTH[4], EARTH[5]]));
    canvas
}

fn lay_strata(canvas: &mut Canvas, dice: &mut Dice) {
    let (folds, ripples, weathering) =
        (Noise::new(dice, 190.0, 150.0), Noise::new(dice, 34.0, 30.0), Noise::new(dice, 30.0, 24.0));
    let (slabs, grit) = (Cells::new(dice, 18.0, 7.5), Noise::new(dice, 3.5, 2.6));
    let area = canvas.bounds().as_rect();
    let surface: Vec<f32> = (canvas.bounds().min.x..=canvas.bounds().max.x).map(|x| ground(x as f32)).collect();
    canvas.fill(area, |point| {
        let below = point.y - surface[(point.x - area.min.x) as usize];
        if below < 0.0 {
            return None;
        }
        let ripple = ripples.at(point);
        let depth = below + 17.0 * folds.at(point) * ease(0.0, 110.0, below) + 3.0 * ripple;
        let layer = STRATA.partition_point(|(floor, ..)| *floor < depth);
        let (floor, colour, is_soil) = STRATA[layer];
        let grain = if is_soil {
            let grit = grit.at(point);
            0.3 * when(grit > 0.72) - 0.25 * when(grit < -0.66) + 0.04 * (depth * 1.3 + ripple * 2.0).sin()
        } else {
            let along = Vec2::new(point.x + ripple * 3.0, depth);
            let (edge, shade) = (slabs.edge(along), slabs.shade(along));
            let is_cracked = edge < 0.1 && weathering.at(point) > -0.3;
            let is_lip = !is_cracked && edge < 0.3 && shade > -0.2 && slabs.edge(along - Vec2::Y * 1.5) < 0.12;
            0.11 * shade - 0.36 * when(is_cracked) + 0.24 * when(is_lip)
        };
        let is_top = layer > 0 && depth - STRATA[layer - 1].0 < 1.1;
        Some(colour * (0.92 + grain + 0.3 * when(is_top) - 0.35 * when(floor - depth < 1.2)))
    });
}

fn flecks(canvas: &mut Canvas, mut at: Vec2, ramp: &[Rgb], dice: &mut Dice) {
    let drift = Vec2::new(2.2, dice.between(-0.7, 0.7));
    let mut vein = vec![at];
    for _ in 0..10 + dice.d(14) {
        at += drift + dice.direction() * 1.3;
        vein.push(at);
    }
    canvas.tendril(&vein, [2.6, 1.4], &[DUSK[1]]);
    canvas.tendril(&vein, [1.4, 0.6], &ramp[..2]);
    for at in vein {
        let fleck = Blob::new(at + dice.direction() * 1.8, dice.between(0.8, 2.0), dice.between(0.7, 1.4));
        canvas.blob(Blob { centre: fleck.centre + Vec2::Y, ..fleck }, &[DUSK[1]]);
        canvas.blob(fleck, ramp);
    }
}

/// What the forest has buried.
fn grave(canvas: &mut Canvas, at: Vec2, dice: &mut Dice) {
    for _ in 0..dice.d(3) {
        canvas.bone(at + dice.direction() * Vec2::new(9.0, 3.0), dice.direction() * dice.between(2.0, 4.0), BONE[3]);
    }
    if dice.d(2) == 1 {
        canvas.skull(at);
    }
}
