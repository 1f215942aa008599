//! Draws a plan for a printer: black on white, with hatched walls, a grid and a scale.

use bevy::prelude::*;

use super::plan::{LabelKind, Mark, Plan, PlanTile, TILES_PER_SQUARE};
use crate::art::print::{PrintImage, PrintStyle};
use crate::rules::geometry::{NEIGHBOUR_OFFSETS, cell_of, cells_covering, centre_of, segment_distance};
use crate::rules::{Dice, Grid};

const BLACK: f32 = 0.0;
const WHITE: f32 = 1.0;
/// The lightness of the grid's lines.
const GRID_GREY: f32 = 0.62;
/// Half the thickness of a wall's line, in tiles.
const WALL_LINE: f32 = 0.17;
/// The width of a patch of hatching, in tiles.
const HATCH_PATCH: f32 = 1.5;
/// The distance between the strokes of a patch, in tiles.
const HATCH_SPACING: f32 = 0.42;

/// An ink map, and where its linked labels were put, in pixels.
pub(super) struct InkMap {
    pub image: PrintImage,
    pub links: Vec<(String, Rect)>,
}

/// How an ink map is drawn.
#[derive(Clone, Copy)]
pub(super) struct InkStyle {
    /// Pixels to a tile.
    pub scale: f32,
    /// The size of a place's label, in tiles. The rest of the lettering follows it.
    pub lettering: f32,
    /// How many squares of 5 ft make one square of the grid, along a side.
    pub squares: i32,
}

impl InkStyle {
    /// Black text at `share` of the size of a place's label.
    fn text(self, share: f32, is_italic: bool) -> PrintStyle {
        PrintStyle { size: self.lettering * self.scale * share, is_italic, colour: Vec3::ZERO }
    }

    /// The side of a square of the grid, in tiles.
    fn square(self) -> f32 {
        (self.squares * TILES_PER_SQUARE) as f32
    }
}

/// Draws a plan with its marks and labels, and nothing round it.
pub(super) fn draw(plan: &Plan, style: InkStyle) -> InkMap {
    let (patches, size) = (hatch_patches(plan), (plan.size().as_vec2() * style.scale).as_ivec2());
    let mut image = PrintImage::in_greys(size, |pixel| shade(plan, &patches, centre_of(pixel) / style.scale, style));
    for &[from, to] in &plan.doors {
        image.draw_line(from * style.scale, to * style.scale, 0.42 * style.scale, Vec3::splat(BLACK));
        image.draw_line(from * style.scale, to * style.scale, 0.24 * style.scale, Vec3::splat(WHITE));
    }
    plan.passage_areas(style.scale, Vec2::ZERO).for_each(|area| image.reserve_area(area));
    let mut links = Vec::new();
    for label in &plan.labels {
        let text = if label.kind == LabelKind::Place { style.text(1.0, false) } else { style.text(0.72, true) };
        let area = image.draw_label(&label.words, label.at * style.scale, text);
        links.extend(label.link.clone().map(|number| (number, area)));
    }
    for &(mark, at) in &plan.marks {
        let letter = Mark::LEGEND.iter().find(|(each, ..)| *each == mark).map_or("", |(_, letter, _)| letter);
        image.draw_badge(letter, at * style.scale, PrintStyle { colour: Vec3::ONE, ..style.text(0.62, false) });
    }
    InkMap { image, links }
}

/// Draws a plan as a sheet, with a title and a credit above it, and a scale and a legend below.
pub(super) fn draw_sheet(plan: &Plan, style: InkStyle, [title, credit]: [&str; 2]) -> PrintImage {
    let (map, line) = (draw(plan, style).image, style.text(1.0, false).size);
    let (top, bottom) = (3.4 * line, 3.4 * line + map.size().y as f32);
    let mut sheet = PrintImage::in_greys(map.size().with_y((bottom + 3.0 * line) as i32), |_| WHITE);
    sheet.paste_print(&map, IVec2::new(0, top as i32));
    sheet.draw_text(title, Vec2::new(line, 0.3 * line), style.text(1.7, false));
    sheet.draw_text(credit, Vec2::new(line, 2.1 * line), style.text(0.75, true));
    let (start, square) = (Vec2::new(line, bottom + 0.8 * line), style.square() * style.scale);
    for step in 0..5 {
        let [from, to] = [step, step + 1].map(|step| start + Vec2::X * square * step as f32);
        sheet.draw_line(from, to, if step % 2 == 0 { 0.14 } else { 0.04 } * line, Vec3::ZERO);
    }
    let scale = format!("{} ft. A square is {} ft.", 25 * style.squares, 5 * style.squares);
    sheet.draw_text(&scale, start + Vec2::new(5.0 * square + 0.5 * line, -0.42 * line), style.text(0.75, true));
    sheet.draw_text(&describe_marks(&plan.marks), start + Vec2::Y * 0.7 * line, style.text(0.75, true));
    sheet
}

/// Says what the letter of each kind of mark in `marks` stands for.
pub(super) fn describe_marks(marks: &[(Mark, Vec2)]) -> String {
    let used = Mark::LEGEND.iter().filter(|(mark, ..)| marks.iter().any(|(each, _)| each == mark));
    Vec::from_iter(used.map(|(_, letter, means)| format!("{letter} {means}"))).join(" · ")
}

/// The middle of each patch of hatching, and the direction across its strokes. One far from any wall has none.
fn hatch_patches(plan: &Plan) -> Grid<(Vec2, Option<Vec2>)> {
    let mut dice = Dice::new(0);
    Grid::from_fn(cells_covering(Rect::from_corners(Vec2::ZERO, plan.size().as_vec2() / HATCH_PATCH)), |at| {
        let middle = (centre_of(at) + dice.direction() * 0.3) * HATCH_PATCH;
        (middle, Some(dice.direction()).filter(|_| plan.tiles.sample(middle, |tile| tile.wall) < 1.25))
    })
}

/// The lightness of the ink at a point of the plan.
fn shade(plan: &Plan, patches: &Grid<(Vec2, Option<Vec2>)>, at: Vec2, style: InkStyle) -> f32 {
    let tile = plan.tiles.nearest(cell_of(at));
    if tile.wall > 3.4 && tile.ore > 1.0 {
        return WHITE;
    }
    // How light a point is at `distance` tiles from the middle of a line that is twice `half` thick.
    let stroke = |distance: f32, half: f32| ((distance.abs() - half) * style.scale + 0.5).clamp(BLACK, WHITE);
    let to_repeat = |along: f32, every: f32| along - (along / every).round() * every;
    let sample = |measure: fn(&PlanTile) -> f32| plan.tiles.sample(at, measure);
    let wall = sample(|tile| tile.wall);
    let ground = if wall > 0.0 && sample(|tile| tile.ore) < 0.0 {
        stroke(Vec2::new(to_repeat(at.x + at.y, 0.9), to_repeat(at.x - at.y, 0.9)).length(), 0.12)
    } else if wall > 0.0 {
        let cell = cell_of(at / HATCH_PATCH);
        let near = NEIGHBOUR_OFFSETS.into_iter().chain([IVec2::ZERO]).map(|side| patches.nearest(cell + side));
        let patch = near.min_by(|a, b| a.0.distance_squared(at).total_cmp(&b.0.distance_squared(at)));
        let across = patch.and_then(|&(middle, across)| Some((at - middle).dot(across?)));
        across.map_or(WHITE, |across| stroke(to_repeat(across, HATCH_SPACING), 0.045))
    } else {
        let (solid, pool) = (sample(|tile| tile.solid), sample(|tile| tile.pool));
        let to_grid = to_repeat(at.x, style.square()).abs().min(to_repeat(at.y, style.square()).abs());
        let grid = if at.y < plan.surface { WHITE } else { GRID_GREY.lerp(WHITE, stroke(to_grid, 0.05)) };
        let wave = segment_distance(
            Vec2::new(to_repeat(at.x + at.y.round(), 2.0), to_repeat(at.y, 1.0)),
            -Vec2::X * 0.4,
            Vec2::X * 0.4,
        );
        let floor = if pool < 0.0 { grid.min(0.9).min(0.35_f32.lerp(WHITE, stroke(wave, 0.04))) } else { grid };
        if solid > 0.0 { 0.55 } else { floor.min(stroke(pool, 0.05)) }.min(stroke(solid, 0.09))
    };
    ground.min(stroke(wall, WALL_LINE))
}
