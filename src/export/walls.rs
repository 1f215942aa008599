//! Traces the lines between floor and solid, by marching squares.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::plan::PlanTile;
use crate::rules::Grid;
use crate::rules::geometry::{cells, centre_of, segment_distance};

/// How far a simplified wall may stray from the traced one, in tiles.
const SIMPLIFY_TOLERANCE: f32 = 0.15;
/// The offsets of a marching square's four corners, in order round it.
const CORNERS: [IVec2; 4] = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y];

/// Traces walls as closed loops, in tiles: one round each floor, and one round each obstacle.
pub(super) fn trace_outlines(tiles: &Grid<PlanTile>) -> Vec<Vec<Vec2>> {
    let solid = |at: IVec2| tiles.get(at).map_or(1.0, |tile| tile.solid);
    // A crossing is known by the sum of the two cells that it lies between.
    let mut onward: BTreeMap<[i32; 2], (Vec2, [i32; 2])> = BTreeMap::new();
    for square in cells(tiles.bounds().inflate(1)) {
        let side = |index: usize| [index, index + 1].map(|corner| square + CORNERS[corner % 4]);
        let crossings: Vec<[IVec2; 2]> =
            (0..4).map(side).filter(|&[a, b]| (solid(a) < 0.0) != (solid(b) < 0.0)).collect();
        for (index, &[a, b]) in crossings.iter().enumerate().filter(|(_, [a, _])| solid(*a) < 0.0) {
            let [c, d] = crossings[(index + 1) % crossings.len()];
            let at = centre_of(a).lerp(centre_of(b), solid(a) / (solid(a) - solid(b)));
            onward.insert((a + b).into(), (at, (c + d).into()));
        }
    }
    let mut loops = Vec::new();
    while let Some((_, (start, mut next))) = onward.pop_first() {
        let mut points = vec![start];
        while let Some((at, after)) = onward.remove(&next) {
            points.push(at);
            next = after;
        }
        points.push(start);
        loops.push(simplify_polyline(&points));
    }
    loops
}

/// Drops the points of a line that lie within `SIMPLIFY_TOLERANCE` of a straight run.
fn simplify_polyline(points: &[Vec2]) -> Vec<Vec2> {
    let (mut kept, mut from) = (vec![points[0]], 0);
    for to in 2..points.len() {
        if points[from..to].iter().any(|&point| segment_distance(point, points[from], points[to]) > SIMPLIFY_TOLERANCE)
        {
            from = to - 1;
            kept.push(points[from]);
        }
    }
    kept.push(points[points.len() - 1]);
    kept
}
