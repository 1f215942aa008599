//! Exports the Leviathan as Universal VTT: the players' map, with walls, doors and lights.

use base64::prelude::{BASE64_STANDARD, Engine};
use bevy::prelude::*;
use serde_json::{Value, json};

use super::layout::SheetLayout;
use super::{Dungeon, map, walls};
use crate::action::site::Site;
use crate::art::palette::{ACID, EARTH, FLESH, Rgb, WATER, to_bytes};
use crate::art::print::{PrintImage, PrintStyle};
use crate::content::OrganKind;
use crate::export::PLACE_LABEL_STYLE;

/// Tiles across a grid square of 5 ft.
const TILES_PER_SQUARE: i32 = 2;
/// Tiles of wall that are shown round each site.
const WALL_MARGIN: f32 = 3.0;
/// The most pixels across a grid square: three for each art pixel. Foundry long required at least 50.
const MAX_PIXELS_PER_SQUARE: i32 = 54;
/// The most pixels in the whole picture. Owlbear's importer misplaces the walls of a larger one.
const MAX_IMAGE_PIXELS: i32 = 67_000_000;
/// The intensity of every light. Roll20's importer makes such a light bright for half of its range.
const LIGHT_INTENSITY: f32 = 1.0;

/// Returns the tightest layout, and the pixels per square that keep its picture within [`MAX_IMAGE_PIXELS`].
fn choose_layout(dungeon: &Dungeon) -> (SheetLayout, i32) {
    let layout = SheetLayout::tightest(dungeon, WALL_MARGIN);
    let pixels = (MAX_IMAGE_PIXELS / (layout.size / TILES_PER_SQUARE).element_product()).isqrt();
    (layout, pixels.min(MAX_PIXELS_PER_SQUARE))
}

/// Renders the players' picture. It numbers each site, and does not say where its doors lead.
fn render_player_map(dungeon: &Dungeon, layout: &SheetLayout, pixels: i32) -> PrintImage {
    let mut print = map::render_unlabelled(dungeon, layout).resized(layout.size / TILES_PER_SQUARE * pixels);
    for site in dungeon.sites() {
        let corner = layout.site_to_sheet(site, layout.places[site.id].0.min.as_vec2() + 2.5);
        print.draw_label(
            &dungeon.key_number(site.id),
            corner / TILES_PER_SQUARE as f32 * pixels as f32,
            PrintStyle { size: 64.0, ..PLACE_LABEL_STYLE },
        );
    }
    print
}

/// Converts a position in tiles to a JSON `{x, y}` in grid squares, to two decimal places.
fn to_grid_point(tiles: Vec2) -> Value {
    let [x, y] = tiles.to_array().map(|along| (f64::from(along) / f64::from(TILES_PER_SQUARE) * 100.0).round() / 100.0);
    json!({ "x": x, "y": y })
}

/// Builds the Universal VTT file: JSON with the walls, doors, lights and an embedded PNG.
pub fn to_uvtt(dungeon: &Dungeon) -> Vec<u8> {
    let (layout, pixels) = choose_layout(dungeon);
    let (mut line_of_sight, mut portals, mut lights) = (Vec::new(), Vec::new(), Vec::new());
    for site in dungeon.sites() {
        let point = |at: Vec2| to_grid_point(layout.site_to_sheet(site, at));
        line_of_sight
            .extend(walls::trace_outlines(site).into_iter().map(|wall| wall.into_iter().map(point).collect::<Value>()));
        portals.extend(doorways(site).map(|(at, across)| {
            // It reaches into the wall on both sides, so that no light leaks round it.
            let ends = [across, -across].map(|way| at + way * (site.raycast(at, way, 2.5) + 0.3));
            let (position, rotation) = (point(ends[0].midpoint(ends[1])), across.to_angle());
            json!({ "position": position, "bounds": ends.map(point), "rotation": rotation, "closed": true, "freestanding": false })
        }));
        lights.extend(light_sources(site).map(|(at, tiles, colour)| {
            let [red, green, blue, alpha] = to_bytes(colour, 1.0);
            let color = format!("{alpha:02x}{red:02x}{green:02x}{blue:02x}");
            json!({ "position": point(at), "range": tiles / TILES_PER_SQUARE as f32, "intensity": LIGHT_INTENSITY, "color": color, "shadows": true })
        }));
    }
    let squares = layout.size / TILES_PER_SQUARE;
    let mut scene = json!({
        "format": 0.3,
        "resolution": {
            "map_origin": { "x": 0, "y": 0 },
            "map_size": { "x": squares.x, "y": squares.y },
            "pixels_per_grid": pixels,
        },
        "line_of_sight": line_of_sight,
        "objects_line_of_sight": [],
        "portals": portals,
        "environment": { "baked_lighting": true, "ambient_light": "ffffffff" },
        "lights": lights,
        "image": BASE64_STANDARD.encode(render_player_map(dungeon, &layout, pixels).to_png()),
    });
    if !dungeon.rulebook().changed_keys.is_empty() {
        scene["house_rules"] = json!(dungeon.rulebook().changed_keys);
    }
    (scene.to_string() + "\n").into_bytes()
}

/// Returns the middle of each door and of each doorway in a wreck, with the direction across it.
fn doorways(site: &Site) -> impl Iterator<Item = (Vec2, Vec2)> {
    let doors = site.doors.iter().map(|door| (door.at + door.inward * 0.8, door.inward.perp()));
    let bulkheads = site.cabins.iter().skip(1).map(|cabin| {
        let sides = [-3.0, 3.0].map(|side| Vec2::new(cabin.min.x - 1.0, side));
        (sides[usize::from(site.clearance(sides[1]) > 0.0)], Vec2::Y)
    });
    doors.chain(bulkheads)
}

/// Returns a site's fixed lights (doors, pools, the gill wall): position, range in tiles, and colour.
fn light_sources(site: &Site) -> impl Iterator<Item = (Vec2, f32, Rgb)> {
    let colour = [(OrganKind::Stomach, ACID[4]), (OrganKind::EggCavity, EARTH[6])]
        .into_iter()
        .find(|(organ, _)| site.is_organ(*organ));
    let pool = site.pool.zip(colour).into_iter().flat_map(move |(pool, (_, colour))| {
        [-0.33, 0.33]
            .map(|side| (site.push_out_of_walls(pool.center() + Vec2::X * side * pool.width(), 1.0), 16.0, colour))
    });
    let gills = site.exit_wall.map(|(at, inward)| (at + inward * 2.0, 12.0, WATER[5]));
    site.doors.iter().map(|door| (door.arrival_point(), 6.0, FLESH[6])).chain(pool).chain(gills)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::WorldSpec;
    use crate::content::Rulebook;
    use crate::leviathan::Anatomy;
    use crate::rules::Seed;

    #[test]
    fn the_largest_beasts_have_squares_of_50_pixels_in_under_67_megapixels() {
        let mut seeds: Vec<Seed> = (0..3000).map(Seed::from).collect();
        seeds.sort_by_cached_key(|seed| {
            let organs = Anatomy::roll(seed, Rulebook::standard()).organs;
            let size = |organ: &crate::leviathan::anatomy::RolledOrgan| {
                2 + 2 * i32::from(organ.kind.is_large() || organ.kind == OrganKind::Veins)
                    + organ.contents.wreck.map_or(0, |wreck| wreck.rooms as i32 / 2)
            };
            -organs.iter().map(size).sum::<i32>()
        });
        for seed in &seeds[..8] {
            let (layout, pixels) = choose_layout(&Dungeon::generate(&WorldSpec::standard(seed.clone())));
            let squares = (layout.size / TILES_PER_SQUARE).element_product();
            assert!(pixels >= 50 && squares * pixels * pixels < 67_000_000, "seed {seed}: {squares} of {pixels}");
        }
    }
}
