//! Writes a plan as a Universal VTT scene: a picture, with its walls, doors and lights.

use base64::prelude::{BASE64_STANDARD, Engine};
use bevy::prelude::*;
use serde_json::{Value, json};

use super::plan::{Plan, PlanLight, TILES_PER_SQUARE};
use super::{ExportError, walls};
use crate::art::palette::to_bytes;
use crate::art::print::PrintImage;
use crate::content::Rulebook;

/// The usual pixels across a grid square: three for each art pixel. Foundry long required at least 50.
const USUAL_PIXELS_PER_SQUARE: i32 = 54;
/// The most pixels in the whole picture. Owlbear's importer misplaces the walls of a larger one.
const MAX_IMAGE_PIXELS: i32 = 67_000_000;
/// The intensity of every light. Roll20's importer makes such a light bright for half of its range.
const LIGHT_INTENSITY: f32 = 1.0;

/// The most pixels across a square that a scene of this size, in tiles, can have.
fn most_pixels_per_square(size: IVec2) -> i32 {
    (MAX_IMAGE_PIXELS / (size / TILES_PER_SQUARE).element_product()).isqrt()
}

/// Whether a scene of this size, in tiles, can have squares of the usual size.
pub(super) fn has_room_for_usual_squares(size: IVec2) -> bool {
    most_pixels_per_square(size) >= USUAL_PIXELS_PER_SQUARE
}

/// The pixels across a square: as `asked`, or else the usual, or fewer if the picture would be too large.
pub(super) fn pixels_per_square(plan: &Plan, asked: Option<i32>) -> Result<i32, ExportError> {
    let most = most_pixels_per_square(plan.size());
    match asked {
        Some(pixels) if pixels > most => Err(ExportError::GridTooLarge { most }),
        _ => Ok(asked.unwrap_or(most.min(USUAL_PIXELS_PER_SQUARE))),
    }
}

/// Converts a position in tiles to a JSON `{x, y}` in grid squares, to two decimal places.
fn to_grid_point(tiles: Vec2) -> Value {
    let [x, y] = tiles.to_array().map(|along| (f64::from(along) / f64::from(TILES_PER_SQUARE) * 100.0).round() / 100.0);
    json!({ "x": x, "y": y })
}

/// Builds the Universal VTT file: JSON with the walls, doors, lights and an embedded PNG.
pub(super) fn to_uvtt(plan: &Plan, picture: &PrintImage, rulebook: &Rulebook) -> Vec<u8> {
    let point = |at: Vec2| to_grid_point(at.clamp(Vec2::ZERO, plan.size().as_vec2()));
    let walls =
        walls::trace_outlines(&plan.tiles).into_iter().map(|wall| Value::from_iter(wall.into_iter().map(point)));
    let portals = plan.doors.iter().map(|ends| {
        let (position, rotation) = (point(ends[0].midpoint(ends[1])), (ends[0] - ends[1]).to_angle());
        json!({ "position": position, "bounds": ends.map(point), "rotation": rotation, "closed": true, "freestanding": false })
    });
    let lights = plan.lights.iter().map(|&PlanLight { at, range, colour }| {
        let [red, green, blue, alpha] = to_bytes(colour, 1.0);
        let color = format!("{alpha:02x}{red:02x}{green:02x}{blue:02x}");
        json!({ "position": point(at), "range": range / TILES_PER_SQUARE as f32, "intensity": LIGHT_INTENSITY, "color": color, "shadows": true })
    });
    let squares = plan.size() / TILES_PER_SQUARE;
    let mut scene = json!({
        "format": 0.3,
        "resolution": {
            "map_origin": { "x": 0, "y": 0 },
            "map_size": { "x": squares.x, "y": squares.y },
            "pixels_per_grid": picture.size().x / squares.x,
        },
        "line_of_sight": Value::from_iter(walls),
        "objects_line_of_sight": [],
        "portals": Value::from_iter(portals),
        "environment": { "baked_lighting": true, "ambient_light": "ffffffff" },
        "lights": Value::from_iter(lights),
        "image": BASE64_STANDARD.encode(picture.to_png()),
    });
    if !rulebook.changed_keys.is_empty() {
        scene["house_rules"] = json!(rulebook.changed_keys);
    }
    (scene.to_string() + "\n").into_bytes()
}
