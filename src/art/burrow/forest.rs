//! Paints the foreground trees: a forest of giants over the burrow, and smaller trees on either side.

use bevy::prelude::*;

use super::season_colours::SeasonColours;
use super::{TILE, ground_y};
use crate::art::Canvas;
use crate::art::palette::{BONE, DUSK, ramp_step};
use crate::art::shapes::{Blob, bezier};
use crate::burrow::map::FINGER;
use crate::rules::Dice;
use crate::rules::geometry::cell_of;

/// A foreground tree's position and trunk radius, in pixels.
pub(super) struct Tree {
    pub x: f32,
    pub girth: f32,
}

/// Picks the trees' positions and sizes from the seed `look`. The rock's painter uses them too, for the roots.
pub(super) fn place_trees(bounds: IRect, forest_x: f32, look: u64) -> Vec<Tree> {
    let mut dice = Dice::new(look);
    let edge = FINGER * TILE / 2.0;
    // Each giant's place across the forest, from -1 to 1, and its girth.
    let giants = [(-1.0, 2.1), (-0.42, 5.0), (0.42, 5.8), (0.95, 2.6)];
    let mut trees: Vec<Tree> = giants
        .map(|(place, girth)| Tree {
            x: forest_x + place * edge + dice.between(-6.0, 6.0),
            girth: girth * dice.between(0.75, 1.1),
        })
        .into();
    for side in [-1.0, 1.0] {
        // The sun sets on the right, in a gap.
        let mut x = forest_x + side * edge + 45.0 * f32::from(side > 0.0);
        while (bounds.min.x..bounds.max.x).contains(&(x as i32)) {
            x += side * dice.between(50.0, 110.0);
            // Those on the left keep under the header.
            trees.push(Tree { x, girth: dice.between(1.5, if side < 0.0 { 2.1 } else { 3.6 }) });
        }
    }
    trees
}

/// Paints the trees with their leaves or snow, the great web between them, and the ground cover.
pub(super) fn paint(canvas: &mut Canvas, weather: &SeasonColours, forest_x: f32, sun_x: f32, look: u64) {
    let (mut dice, mut foliage) = (Dice::new(!look), Dice::new(look));
    let bark = [DUSK[1]];
    let mut crowns = Vec::new();
    for (index, Tree { x, girth }) in place_trees(canvas.bounds(), forest_x, look).into_iter().enumerate() {
        let (foot, height) = (Vec2::new(x, ground_y(x) + 2.0), 12.0 + girth * 8.5);
        let trunk = bezier(
            foot,
            foot + Vec2::new(dice.between(-7.0, 7.0), -0.45 * height),
            foot + Vec2::new(dice.between(-5.0, 5.0), -0.85 * height),
            9,
        );
        canvas.tapered_path(&trunk, [girth * 0.85, girth * 0.3], &bark);
        for side in [-1.0, 1.0] {
            canvas.tapered_line(
                foot + Vec2::X * side * girth * 2.0,
                foot - Vec2::Y * girth * 2.0,
                [1.0, girth * 0.7],
                &bark,
            );
        }
        for bough in 0..3 + girth as u32 {
            let fork = trunk[3 + dice.d(6) as usize];
            let side = if bough % 2 == 0 { 1.0 } else { -1.0 };
            let tip = foot + Vec2::new(side * dice.between(0.08, 0.52), -dice.between(0.65, 1.05)) * height;
            canvas.tapered_path(&bezier(fork, fork.midpoint(tip) + Vec2::Y * 5.0, tip, 5), [girth * 0.32, 0.55], &bark);
            for _ in 0..3 {
                canvas.line(
                    fork.lerp(tip, dice.between(0.75, 1.0)),
                    tip + (dice.direction() - Vec2::Y * 0.6) * height * 0.11,
                    bark[0],
                    1.0,
                );
            }
            crowns.push((tip, height * 0.15 + 2.5, index % 2));
        }
    }

    let hub = Vec2::new(forest_x + 1.0, ground_y(forest_x) - 24.0);
    canvas.translucent_blob(Blob::round(hub, 36.0), DUSK[2], 0.9, true);
    canvas.web(hub, 9, 25.0, (BONE[5], 0.55), &mut dice, |heading| 30.0 - 6.0 * heading.y.abs());

    if let Some(leaves) = &weather.leaves {
        for (tip, size, kind) in crowns {
            for _ in 0..(size * 9.0) as u32 {
                let place = foliage.direction() * foliage.between(0.0, 1.0).sqrt();
                let light =
                    0.42 - place.y * 0.42 + place.x * 0.2 * (sun_x - tip.x).signum() + foliage.between(-0.13, 0.13);
                let leaf = Blob::new(
                    tip + place * size * Vec2::new(1.2, 0.6),
                    foliage.between(1.0, 2.5),
                    foliage.between(0.8, 1.5),
                );
                canvas.blob(leaf, &[ramp_step(&leaves[kind], light)]);
            }
        }
    } else {
        paint_snow(canvas, weather);
    }

    for x in canvas.bounds().min.x..canvas.bounds().max.x {
        let foot = Vec2::new(x as f32, ground_y(x as f32));
        canvas.line(
            foot + Vec2::Y,
            foot + Vec2::new(foliage.between(-1.0, 1.0), -foliage.between(0.0, 3.5)),
            DUSK[1],
            1.0,
        );
        let depth = if weather.leaves.is_some() { foliage.between(0.0, 2.0) } else { -2.0 };
        canvas.line(foot + Vec2::Y * depth, foot + Vec2::Y * depth.max(1.0), *foliage.pick(&weather.litter), 1.0);
    }
}

/// Paints snow on the upper edges of the branches.
fn paint_snow(canvas: &mut Canvas, weather: &SeasonColours) {
    let bare = canvas.clone();
    // The tolerance of 0.004 is one step of a colour byte.
    let is_bark = |point: Vec2| bare.colour(cell_of(point)).abs_diff_eq(DUSK[1], 0.004);
    let boughs = Rect::new(f32::from(i16::MIN), super::HORIZON - 80.0, f32::from(i16::MAX), super::HORIZON);
    canvas.recolour(boughs, |point, colour| {
        let is_a_ledge = !is_bark(point) && is_bark(point + Vec2::Y) && is_bark(point + Vec2::ONE);
        if is_a_ledge { weather.litter[0] } else { colour }
    });
}
