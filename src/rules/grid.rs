//! The tile grid. `x` runs right and `y` down; a tile's centre is half a unit in from its corner.

use std::ops::{Index, IndexMut};

use bevy::prelude::*;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::ByteBuf;

/// A rectangle of cells, indexed by tile coordinates, which may be negative.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid<T> {
    bounds: IRect,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// Builds a grid by calling `cell` for each coordinate in `bounds`, without its far edges.
    pub fn from_fn(bounds: IRect, cell: impl FnMut(IVec2) -> T) -> Self {
        Self { bounds, cells: super::geometry::cells(bounds).map(cell).collect() }
    }

    pub fn bounds(&self) -> IRect {
        self.bounds
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// Iterates over each cell with its coordinates, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, &T)> {
        super::geometry::cells(self.bounds).zip(&self.cells)
    }

    #[inline]
    pub fn get(&self, at: IVec2) -> Option<&T> {
        self.offset(at).map(|offset| &self.cells[offset])
    }

    #[inline]
    pub fn get_mut(&mut self, at: IVec2) -> Option<&mut T> {
        self.offset(at).map(|offset| &mut self.cells[offset])
    }

    /// The cell at `at`, or the nearest one if that is off the grid.
    #[inline]
    pub fn nearest(&self, at: IVec2) -> &T {
        &self[at.clamp(self.bounds.min, self.bounds.max - 1)]
    }

    /// Interpolates `measure` bilinearly between the centres of the four cells round `at`.
    #[inline]
    pub fn sample(&self, at: Vec2, measure: impl Fn(&T) -> f32) -> f32 {
        let corner = super::geometry::cell_of(at - 0.5);
        let part = at - 0.5 - corner.as_vec2();
        let value = |x: i32, y: i32| measure(self.nearest(corner + IVec2::new(x, y)));
        let upper = value(0, 0).lerp(value(1, 0), part.x);
        upper.lerp(value(0, 1).lerp(value(1, 1), part.x), part.y)
    }

    /// Calls `change` on each cell within `area`.
    pub fn edit(&mut self, area: IRect, mut change: impl FnMut(IVec2, &mut T)) {
        let IRect { min, max } = area.intersect(self.bounds);
        for y in min.y..max.y {
            let Some(start) = self.offset(IVec2::new(min.x, y)) else { return };
            for (x, cell) in (min.x..max.x).zip(&mut self.cells[start..]) {
                change(IVec2::new(x, y), cell);
            }
        }
    }

    /// The index in `cells` of a coordinate, or `None` if it is off the grid.
    #[inline(always)]
    fn offset(&self, at: IVec2) -> Option<usize> {
        let (x, y) = (at.x - self.bounds.min.x, at.y - self.bounds.min.y);
        let (width, height) = (self.bounds.width(), self.bounds.height());
        (x >= 0 && y >= 0 && x < width && y < height).then(|| (y * width + x) as usize)
    }
}

impl<T: Clone> Grid<T> {
    /// Builds a grid with the same value in every cell.
    pub fn filled(bounds: IRect, cell: T) -> Self {
        Self { bounds, cells: vec![cell; bounds.size().element_product() as usize] }
    }
}

impl<T> Index<IVec2> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, at: IVec2) -> &T {
        self.get(at).expect("the cell is on the grid")
    }
}

impl<T> IndexMut<IVec2> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, at: IVec2) -> &mut T {
        self.get_mut(at).expect("the cell is on the grid")
    }
}

/// A grid cell made of a few floats that vary smoothly between neighbours, so that a save compresses them well.
pub trait FloatCell: Default + Copy {
    /// Iterates over the cell's floats, always in the same order.
    fn figures(&mut self) -> impl Iterator<Item = &mut f32>;
}

/// Saves each float as its bits less its neighbour's, and groups like bytes together, so that most are zero.
impl<T: FloatCell> Serialize for Grid<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (count, mut last) = (self.cells.len(), T::default());
        let mut planes = vec![0; 4 * last.figures().count() * count];
        for (index, mut cell) in self.cells.iter().copied().enumerate() {
            for (nth, (figure, last)) in cell.figures().zip(last.figures()).enumerate() {
                let step = figure.to_bits().wrapping_sub(std::mem::replace(last, *figure).to_bits());
                for (place, byte) in step.to_le_bytes().into_iter().enumerate() {
                    planes[(4 * nth + place) * count + index] = byte;
                }
            }
        }
        (self.bounds, ByteBuf::from(planes)).serialize(serializer)
    }
}

impl<'de, T: FloatCell> Deserialize<'de> for Grid<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let ((bounds, planes), mut cell) = (<(IRect, ByteBuf)>::deserialize(deserializer)?, T::default());
        let count = planes.len() / (4 * cell.figures().count());
        if bounds.size().as_i64vec2().element_product() != count as i64 {
            return Err(serde::de::Error::custom("a grid does not fill its bounds"));
        }
        let next = |index: usize| {
            for (nth, figure) in cell.figures().enumerate() {
                let step = u32::from_le_bytes(std::array::from_fn(|place| planes[(4 * nth + place) * count + index]));
                *figure = f32::from_bits(figure.to_bits().wrapping_add(step));
            }
            cell
        };
        Ok(Self { bounds, cells: (0..count).map(next).collect() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sampling_blends_centres_and_holds_at_the_edge() {
        let grid = Grid::from_fn(IRect::new(-2, 0, 2, 1), |at| at.x as f32);
        let sample = |x: f32| grid.sample(Vec2::new(x, 0.5), |value| *value);
        assert_eq!([sample(-1.5), sample(0.0), sample(0.75), sample(9.0)], [-2.0, -0.5, 0.25, 1.0]);
    }
}
