//! Shapes as signed distances (negative inside), and paths as lists of points.

use bevy::prelude::*;

/// The offsets from a cell to its four orthogonal neighbours.
pub const NEIGHBOUR_OFFSETS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// The cells of `area`, row by row.
#[inline]
pub fn cells(area: IRect) -> impl Iterator<Item = IVec2> {
    (area.min.y..area.max.y).flat_map(move |y| (area.min.x..area.max.x).map(move |x| IVec2::new(x, y)))
}

/// The grid cell that contains a point.
#[inline(always)]
pub fn cell_of(point: Vec2) -> IVec2 {
    // `floor` is a library call on plain x86-64, and this runs for every pixel.
    let cut = point.as_ivec2();
    cut.saturating_sub(cut.as_vec2().cmpgt(point).into())
}

/// The point at the centre of a grid cell.
#[inline]
pub fn centre_of(cell: IVec2) -> Vec2 {
    cell.as_vec2() + 0.5
}

/// The rectangle of cells that `area` touches.
pub fn cells_covering(area: Rect) -> IRect {
    IRect { min: cell_of(area.min), max: cell_of(area.max).saturating_add(IVec2::ONE) }
}

/// The bounding box of some points.
pub fn bounding_box(points: &[Vec2]) -> Rect {
    points.iter().fold(Rect::EMPTY, |area, &point| area.union_point(point))
}

/// The signed distance to an ellipse that fills `area`, with fuller corners as `squareness` goes from 0 to 1.
#[inline]
pub fn oval_distance(point: Vec2, area: Rect, squareness: f32) -> f32 {
    let half = area.half_size();
    let unit = ((point - area.center()) / half).abs().max(Vec2::splat(1e-3));
    let norm = unit.length().lerp((unit * unit).length().sqrt(), squareness);
    (norm - 1.0) * unit.length() / (unit / half).length()
}

/// How far along the segment, from 0 to 1, is nearest to `point`.
#[inline]
pub fn along_segment(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    ((point - from).dot(to - from) / from.distance_squared(to).max(1e-6)).clamp(0.0, 1.0)
}

/// The distance from a point to a line segment.
#[inline]
pub fn segment_distance(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    point.distance(from.lerp(to, along_segment(point, from, to)))
}

/// The signed distance to the union of two shapes, with the crease between them filleted by `blend`.
#[inline]
pub fn smooth_union(a: f32, b: f32, blend: f32) -> f32 {
    let overlap = (blend - (a - b).abs()).max(0.0) / blend;
    a.min(b) - overlap * overlap * blend / 4.0
}

pub fn path_length(path: &[Vec2]) -> f32 {
    path.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}

/// The point that lies `distance` along a path, or the path's end.
pub fn point_along(path: &[Vec2], mut distance: f32) -> Vec2 {
    for leg in path.windows(2) {
        let length = leg[0].distance(leg[1]);
        if distance < length {
            return leg[0].lerp(leg[1], distance.max(0.0) / length);
        }
        distance -= length;
    }
    path[path.len() - 1]
}

/// Truncates a path to its first `length`.
pub fn truncate_path(path: &[Vec2], length: f32) -> Vec<Vec2> {
    let mut travelled = 0.0;
    let within = path.windows(2).take_while(|leg| {
        let is_within = travelled < length;
        travelled += leg[0].distance(leg[1]);
        is_within
    });
    within.map(|leg| leg[0]).chain([point_along(path, length)]).collect()
}

/// The distance from a point to the nearest part of a path.
pub fn path_distance(point: Vec2, path: &[Vec2]) -> f32 {
    path.windows(2).map(|leg| segment_distance(point, leg[0], leg[1])).fold(f32::MAX, f32::min)
}

/// The nearest of the eight points of the compass to a direction, with y running south.
pub fn compass_point(direction: Vec2) -> &'static str {
    let points = ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"];
    points[(direction.to_angle() / std::f32::consts::FRAC_PI_4).round().rem_euclid(8.0) as usize]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_box_of_no_points_covers_no_cells() {
        assert_eq!(cells(cells_covering(bounding_box(&[]))).count(), 0);
    }

    #[test]
    fn an_oval_touches_the_sides_of_its_box() {
        let area = Rect::new(-8.0, -5.0, 8.0, 5.0);
        assert!(oval_distance(Vec2::new(8.0, 0.0), area, 0.4).abs() < 0.01);
        assert!((oval_distance(Vec2::new(0.0, 7.0), area, 0.4) - 2.0).abs() < 0.01);
        assert!(oval_distance(Vec2::ZERO, area, 0.4) < -4.9);
    }

    #[test]
    fn cells_round_down_on_both_sides_of_zero() {
        assert_eq!(cell_of(Vec2::new(-0.25, 1.75)), IVec2::new(-1, 1));
        assert_eq!(cell_of(Vec2::new(-2.0, 2.0)), IVec2::new(-2, 2));
    }
}
