//! Measures how far each tile of a site is to walk to.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use bevy::prelude::*;

use super::site::Site;
use crate::rules::Grid;
use crate::rules::geometry::{cell_of, cells, centre_of};

/// The length in tiles of the walk from the nearest of some points to each tile of a site. Wading counts double.
pub struct WalkDistances(Grid<f32>);

impl WalkDistances {
    /// Measures the walks from `sources`.
    pub fn new(site: &Site, sources: &[Vec2]) -> Self {
        let mut distances = Grid::filled(site.tiles.bounds(), f32::INFINITY);
        // The bits of floats that are not negative sort as the floats do.
        let mut frontier = BinaryHeap::new();
        for cell in sources.iter().map(|&at| cell_of(at)) {
            if let Some(known) = distances.get_mut(cell) {
                *known = 0.0;
                frontier.push((Reverse(0), cell.to_array()));
            }
        }
        while let Some((Reverse(bits), cell)) = frontier.pop() {
            let (distance, cell) = (f32::from_bits(bits), IVec2::from(cell));
            if distance > distances[cell] {
                continue;
            }
            distances.edit(IRect { min: cell - 1, max: cell + 2 }, |next, known| {
                let tile = &site.tiles[next];
                let walk = distance + (next - cell).as_vec2().length() * if tile.pool < 0.0 { 2.0 } else { 1.0 };
                if tile.solid < -0.3 && walk < *known {
                    *known = walk;
                    frontier.push((Reverse(walk.to_bits()), next.to_array()));
                }
            });
        }
        Self(distances)
    }

    /// The length of the walk to a point, which may be at the very edge of the floor. It is infinite if there is none.
    pub fn to(&self, point: Vec2) -> f32 {
        let cell = cell_of(point);
        cells(IRect { min: cell - 1, max: cell + 2 }).map(|near| *self.0.nearest(near)).fold(f32::INFINITY, f32::min)
    }

    /// Each tile that can be walked to, by its centre, with the length of the walk.
    pub fn iter(&self) -> impl Iterator<Item = (Vec2, f32)> {
        self.0.iter().filter(|(_, distance)| distance.is_finite()).map(|(cell, distance)| (centre_of(cell), *distance))
    }
}
