//! Paints the foreground: a forest of giants over the burrow, smaller trees on either side, and the ground cover.

use bevy::prelude::*;

use super::look::{BurrowLook, SeasonArt};
use super::trees::{Tree, TreePainter};
use super::{TILE, ground_y};
use crate::art::Canvas;
use crate::art::palette::{BONE, DUSK};
use crate::art::shapes::Blob;
use crate::burrow::map::FINGER;
use crate::rules::Dice;
use crate::rules::geometry::{cells, centre_of};

/// Picks the trees' positions and sizes from the seed `key`. The rock's painter uses them too, for the roots.
pub(super) fn place_trees(bounds: IRect, forest_x: f32, key: u64) -> Vec<Tree> {
    let mut dice = Dice::new(key);
    let edge = FINGER * TILE / 2.0;
    // Each giant's place across the forest, from -1 to 1, and its girth.
    let giants = [(-1.0, 3.1), (-0.42, 5.4), (0.42, 5.8), (0.95, 3.4)].map(|(place, girth)| Tree {
        x: forest_x + place * edge + dice.between(-9.0, 9.0),
        girth: girth * dice.between(0.7, 1.1),
        is_giant: true,
    });
    let mut trees = Vec::new();
    for side in [-1.0, 1.0] {
        let mut x = forest_x + side * edge;
        while (bounds.min.x..bounds.max.x).contains(&(x as i32)) {
            x += side * dice.between(28.0, 90.0);
            trees.push(Tree { x, girth: dice.between(1.5, 3.6), is_giant: false });
        }
    }
    trees.extend(giants);
    trees
}

/// Paints the trees with their leaves or snow, the great web between them, and the ground cover.
pub(super) fn paint(canvas: &mut Canvas, season: &SeasonArt, forest_x: f32, sun_x: f32, look: &BurrowLook) {
    let (mut wood, mut dice) = (Canvas::new(canvas.bounds()), Dice::new(!look.key));
    for (index, tree) in place_trees(canvas.bounds(), forest_x, look.key).into_iter().enumerate() {
        let painter = TreePainter {
            canvas: &mut wood,
            art: if tree.is_giant { &look.land.giants } else { &look.land.trees },
            leaves: season.leaves.get(usize::from(!tree.is_giant)).map(|ramp| &ramp[..]),
            sun_side: (sun_x - tree.x).signum(),
            downwind: -look.geology.sea_side,
            dice: Dice::new(look.key.wrapping_add(index as u64)),
        };
        painter.paint(&tree);
    }
    canvas.overlay(&wood);
    if season.snow {
        let is_a_ledge = |&at: &IVec2| !wood.is_opaque(at) && wood.is_opaque(at + IVec2::Y) && wood.is_opaque(at + 1);
        for at in cells(wood.bounds()).filter(is_a_ledge) {
            canvas.line(centre_of(at), centre_of(at) + Vec2::Y, season.litter[0], 1.0);
        }
    }

    let hub = Vec2::new(forest_x + 1.0, ground_y(forest_x) - 24.0);
    canvas.translucent_blob(Blob::round(hub, 36.0), DUSK[2], 0.9, true);
    canvas
        .web(hub, look.style.spokes.min(11), 25.0, (BONE[5], 0.55), &mut dice, |heading| 30.0 - 6.0 * heading.y.abs());

    for x in canvas.bounds().min.x..canvas.bounds().max.x {
        let foot = Vec2::new(x as f32, ground_y(x as f32));
        canvas.line(foot + Vec2::Y, foot + Vec2::new(dice.between(-1.0, 1.0), -dice.between(0.0, 3.5)), DUSK[1], 1.0);
        let depth = if season.snow { -2.5 } else { dice.between(0.0, 2.0) };
        canvas.line(foot + Vec2::Y * depth, foot + Vec2::Y * depth.max(1.0), *dice.pick(&season.litter), 1.0);
    }
}
