//! Paints the rock before anything is dug: the land's strata, with roots, stones, crystals and small fossils.

use bevy::prelude::*;

use super::look::{BurrowLook, LAND_ART, RockArt};
use super::{HORIZON, TILE, forest, fossils, ground_y, ground_y_lookup, scatter_bands, veins};
use crate::art::noise::{CellNoise, Noise};
use crate::art::palette::{ACID, BONE, EARTH, FLESH, VOID, WATER, ramp_lerp};
use crate::art::shapes::{Blob, grow_branch};
use crate::art::{Canvas, Detail, one_if, yield_now};
use crate::burrow::map::Geology;
use crate::rules::Dice;
use crate::rules::geometry::cells;

/// The height of the bands in which stones are scattered, in pixels.
const STONE_BAND: f32 = 32.0;
/// Square pixels of rock for each stone.
const AREA_PER_STONE: f32 = 1500.0;
/// The size of a cell of the grid that spaces out fossils and crystals, in pixels.
const DECORATION_CELL: Vec2 = Vec2::new(50.0, 38.0);

/// Paints the undug rock across `bounds`, with the roots of a forest at `forest_x`.
/// A map that grows downward keeps the rock that it had, since each kind of detail is rolled from the top by its own dice.
pub async fn paint(bounds: IRect, forest_x: f32, look: &BurrowLook, detail: Detail) -> Canvas {
    // The rotation gives the rock other rolls than the sky, which has the same seed.
    let (mut dice, geology) = (Dice::new(look.key.rotate_left(17)), &look.geology);
    let rocks = Vec::from_iter(geology.strata.iter().map(|stratum| &LAND_ART.rocks[&stratum.rock]));
    let mut canvas = Canvas::new(bounds);
    paint_strata(&mut canvas, geology, &rocks, detail, &mut dice).await;

    let area = bounds.as_rect();
    let [mut dice, decoration_dice, root_dice] = [(); 3].map(|()| Dice::new(dice.next_u64()));
    for top in scatter_bands(Rect { min: area.min.with_y(HORIZON + 12.0), ..area }, STONE_BAND, AREA_PER_STONE) {
        let at = Vec2::new(dice.between(area.min.x, area.max.x), top + dice.between(0.0, STONE_BAND));
        let radius = dice.between(1.4, 3.0) + one_if(dice.d(6) == 1) * dice.between(1.0, 4.0);
        let ramp = &rocks[geology.stratum_index(geology.depth_at(at / TILE))].ramp;
        let stone = Blob::new(at, radius * 1.35, radius * 0.9).toward(Vec2::from_angle(dice.between(-0.4, 0.4)));
        canvas.outlined_blob(stone, &ramp[2..5], ramp[1]);
    }
    yield_now().await;
    paint_decorations(&mut canvas, decoration_dice);
    yield_now().await;
    paint_roots(&mut canvas, forest_x, look, root_dice);
    canvas
}

/// Paints fossils, crystals and veins. There is one to a patch, so that no stretch of rock is bare and none is crowded.
fn paint_decorations(canvas: &mut Canvas, mut dice: Dice) {
    let area = canvas.bounds().as_rect();
    let crystals = [(); 2].map(|()| *dice.pick(&[&VOID[1..], &WATER[3..], &FLESH[3..], &ACID[2..], &EARTH[4..]]));
    for patch in cells(IRect::from_corners(IVec2::ZERO, (area.size() / DECORATION_CELL).as_ivec2())) {
        let within = Vec2::new(dice.between(0.2, 0.8) + 0.5 * (patch.y % 2) as f32, dice.between(0.2, 0.8));
        let at = area.min.with_y(HORIZON + 14.0) + (patch.as_vec2() + within) * DECORATION_CELL;
        match dice.d(10) {
            1 | 2 => paint_buried_bones(canvas, at, &mut dice),
            3 => fossils::paint_ammonite(canvas, at, dice.between(0.8, 1.2)),
            roll @ 4..=6 if patch.y > 0 => {
                fossils::paint_crystal_cluster(canvas, at, crystals[roll as usize / 6], &mut dice)
            }
            7 if patch.y > 0 => {
                let half = Vec2::new(14.0, dice.between(-5.0, 5.0));
                veins::paint_straight_vein(canvas, at, half, &crystals[1][..4], &mut dice)
            }
            _ => {}
        }
    }
}

/// Paints the roots of the trees above.
fn paint_roots(canvas: &mut Canvas, forest_x: f32, look: &BurrowLook, mut dice: Dice) {
    let mut roots = Vec::new();
    for tree in forest::place_trees(canvas.bounds(), forest_x, look.key) {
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
}

/// Fills the canvas below the ground with folded layers of gritty soil and cracked rock.
async fn paint_strata(canvas: &mut Canvas, geology: &Geology, rocks: &[&RockArt], detail: Detail, dice: &mut Dice) {
    let (ripples, weathering) = (Noise::new(dice, 34.0, 30.0), Noise::new(dice, 30.0, 24.0));
    let (blocks, grit) = (CellNoise::new(dice, 1.0, 1.0), Noise::new(dice, 3.5, 2.6));
    let surface = ground_y_lookup(canvas.bounds());
    let colour = |point: Vec2| {
        if point.y < surface(point.x) {
            return None;
        }
        let ripple = ripples.at(point);
        let depth = geology.depth_at(point / TILE) * TILE + 3.0 * ripple;
        let layer = geology.stratum_index(depth / TILE);
        let (stratum, rock) = (&geology.strata[layer], rocks[layer]);
        let grain = if let Some(size) = rock.blocks {
            let along = Vec2::new(point.x + ripple * 3.0, depth);
            let (edge, shade) = (blocks.edge(along / size), blocks.shade(along / size));
            let is_cracked = edge < 0.1 && weathering.at(point) > -0.35;
            let is_lip =
                !is_cracked && edge < 0.3 && shade > -0.2 && blocks.edge((along - Vec2::Y * 1.5) / size) < 0.12;
            0.13 * shade - 0.4 * one_if(is_cracked) + 0.24 * one_if(is_lip)
        } else {
            let grit = grit.at(point);
            0.3 * one_if(grit > 0.72) - 0.25 * one_if(grit < -0.66) + 0.04 * (depth * 1.3 + ripple * 2.0).sin()
        };
        let is_top = layer > 0 && depth - geology.strata[layer - 1].floor * TILE < 1.1;
        let is_bottom = (stratum.floor * TILE - depth).abs() < 1.2;
        Some(ramp_lerp(&rock.ramp, stratum.tone + 0.6 * grain + 0.18 * one_if(is_top) - 0.2 * one_if(is_bottom)))
    };
    canvas.fill_by_rows(detail, colour).await;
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

#[cfg(test)]
mod tests {
    use bevy::tasks::block_on;

    use super::*;
    use crate::art::burrow::scenery::scatter;

    #[test]
    fn a_map_that_grows_downward_keeps_its_rock_and_its_scenery() {
        for look in [1, 2, 3].map(|seed| BurrowLook::of(&seed.into())) {
            let sizes = [384, 576].map(|floor| IRect::new(0, 64, 512, floor));
            let [before, after] = sizes.map(|bounds| block_on(paint(bounds, 200.0, &look, Detail::Full)));
            // What is added below may reach a little way up.
            assert!(cells(IRect::new(0, 64, 512, 320)).all(|at| before.colour(at) == after.colour(at)));
            let [before, after] = sizes.map(|bounds| Vec::from_iter(scatter(bounds, &look).iter().map(|it| it.area)));
            assert!(after.starts_with(&before) && after.len() > before.len());
        }
    }
}
