//! Paints a group's territory, as its colour on the walls and air of the tunnels that it holds.

use bevy::prelude::*;

use super::hollow_layer::HollowLayer;
use super::{TILE, castle, ground_y};
use crate::art::Canvas;
use crate::art::palette::{ACID, DANGER, DUSK, EARTH, Rgb, VOID, WATER};
use crate::burrow::map::BurrowMap;
use crate::burrow::model::monster::Monster;
use crate::content::{MonsterKind, MonsterRole};
use crate::rules::Grid;
use crate::rules::geometry::{bounding_box, cell_of, cells, cells_covering, centre_of};

/// How many tiles the colour is carried beyond where a monster can stand, so that it reaches the walls.
const MARGIN: i32 = 2;

/// The colour of a group's territory and name.
pub fn colour_of(kind: MonsterKind) -> Rgb {
    match kind {
        MonsterKind::Gnomes => WATER[6],
        MonsterKind::Kobolds => EARTH[7],
        MonsterKind::Molefolk => WATER[5],
        MonsterKind::Goblins => ACID[5],
        MonsterKind::Myconids => VOID[4],
        MonsterKind::Ratlings => DUSK[8],
        MonsterKind::Cultists => DANGER[1],
        _ => EARTH[8],
    }
}

/// Paints the ground that a group holds, as far as `reach` tiles from its posts. The castle's is its farms.
pub fn paint(monster: &Monster, reach: f32, map: &BurrowMap, hollows: &HollowLayer) -> Canvas {
    let posts = &monster.territory.posts;
    if monster.role() == MonsterRole::Castle {
        let mut canvas = Canvas::new(cells_covering(super::tiles_to_pixels(bounding_box(posts).inflate(6.0))));
        posts[1..].iter().for_each(|farm| canvas.overlay(&castle::paint_farm(farm.x * TILE)));
        return canvas;
    }
    let held = Vec::from_iter(map.distances_from(posts, reach).points().into_iter().map(|(point, _)| point));
    let mut tiles = Grid::filled(cells_covering(bounding_box(&held)).inflate(MARGIN), false);
    for &point in &held {
        tiles.edit(IRect { min: cell_of(point) - MARGIN, max: cell_of(point) + MARGIN + 1 }, |_, is_held| {
            *is_held = true
        });
    }
    let (mut canvas, colour) =
        (Canvas::new(cells_covering(super::tiles_to_pixels(tiles.bounds().as_rect()))), colour_of(monster.kind));
    for (tile, _) in tiles.iter().filter(|(_, is_held)| **is_held) {
        for at in cells(IRect { min: tile * TILE as i32, max: (tile + 1) * TILE as i32 }) {
            // Each group's hatching has its own slant, so that colour is not the only sign of it.
            let is_hatched =
                (at.x + at.y * if monster.role() == MonsterRole::Delvers { 1 } else { -1 }).rem_euclid(6) == 0;
            let alpha = match hollows.wall_distance(centre_of(at)) {
                _ if (at.y as f32) < ground_y(at.x as f32) => 0.0,
                ..-1.0 if is_hatched => 0.55,
                -1.0..1.6 => 1.0,
                _ => 0.0,
            };
            canvas.blend_pixel(at, colour, alpha);
        }
    }
    canvas
}
