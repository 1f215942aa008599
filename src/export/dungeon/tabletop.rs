//! Universal VTT: the players' map, with walls, doors and lights.

use base64::prelude::{BASE64_STANDARD, Engine};
use bevy::prelude::*;
use serde_json::{Value, json};

use super::map::{self, Layout};
use super::{Dungeon, walls};
use crate::art::leviathan::TILE;
use crate::art::palette::{ACID, EARTH, FLESH, Rgb, WATER, to_bytes};
use crate::leviathan::Site;
use crate::rules::book::OrganKind;

/// Tiles across a square of 5 ft.
const SQUARE: i32 = 2;
const SCALE: i32 = 2;

fn point(tiles: Vec2) -> Value {
    let [x, y] = tiles.to_array().map(|along| (f64::from(along) / f64::from(SQUARE) * 100.0).round() / 100.0);
    json!({ "x": x, "y": y })
}

pub fn scene(dungeon: &Dungeon) -> Vec<u8> {
    let layout = Layout::of(dungeon);
    let (mut line_of_sight, mut portals, mut lights) = (Vec::new(), Vec::new(), Vec::new());
    for site in dungeon.sites() {
        let point = |at: Vec2| point(layout.on_the_sheet(site, at));
        line_of_sight.extend(walls::trace(site).into_iter().map(|wall| wall.into_iter().map(point).collect::<Value>()));
        portals.extend(doorways(site).map(|(at, across)| {
            // It reaches into the wall on both sides, so that no light leaks round it.
            let ends = [across, -across].map(|way| at + way * (site.sight(at, way, 2.5) + 0.3));
            let (position, rotation) = (point(ends[0].midpoint(ends[1])), across.to_angle());
            json!({ "position": position, "bounds": ends.map(point), "rotation": rotation, "closed": true, "freestanding": false })
        }));
        lights.extend(glows(site).map(|(at, tiles, colour)| {
            let [red, green, blue, alpha] = to_bytes(colour, 1.0);
            let color = format!("{alpha:02x}{red:02x}{green:02x}{blue:02x}");
            json!({ "position": point(at), "range": tiles / SQUARE as f32, "intensity": 0.5, "color": color, "shadows": true })
        }));
    }
    let squares = layout.size / SQUARE;
    let scene = json!({
        "format": 0.3,
        "resolution": {
            "map_origin": { "x": 0, "y": 0 },
            "map_size": { "x": squares.x, "y": squares.y },
            "pixels_per_grid": TILE as i32 * SQUARE * SCALE,
        },
        "line_of_sight": line_of_sight,
        "objects_line_of_sight": [],
        "portals": portals,
        "environment": { "baked_lighting": true, "ambient_light": "ffffffff" },
        "lights": lights,
        "image": BASE64_STANDARD.encode(map::bare(dungeon, &layout, SCALE).png()),
    });
    (scene.to_string() + "\n").into_bytes()
}

/// The middle of each door and of each doorway in a wreck, and the way across it.
fn doorways(site: &Site) -> impl Iterator<Item = (Vec2, Vec2)> {
    let doors = site.doors.iter().map(|door| (door.at + door.inward * 0.8, door.inward.perp()));
    let bulkheads = site.cabins.iter().skip(1).map(|cabin| {
        let sides = [-3.0, 3.0].map(|side| Vec2::new(cabin.min.x - 1.0, side));
        (sides[usize::from(site.clearance(sides[1]) > 0.0)], Vec2::Y)
    });
    doors.chain(bulkheads)
}

/// What gives light with no torch: each with its range in tiles.
fn glows(site: &Site) -> impl Iterator<Item = (Vec2, f32, Rgb)> {
    let colour = [(OrganKind::Stomach, ACID[4]), (OrganKind::EggCavity, EARTH[6])]
        .into_iter()
        .find(|(organ, _)| site.is(*organ));
    let pool = site.pool.zip(colour).into_iter().flat_map(move |(pool, (_, colour))| {
        [-0.33, 0.33].map(|side| (site.settle(pool.center() + Vec2::X * side * pool.width(), 1.0), 16.0, colour))
    });
    let gills = site.gill_wall.map(|(at, inward)| (at + inward * 2.0, 12.0, WATER[5]));
    site.doors.iter().map(|door| (door.threshold(), 6.0, FLESH[6])).chain(pool).chain(gills)
}
