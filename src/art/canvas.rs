//! A picture that knows where in the world it lies.

use bevy::prelude::*;

use super::palette::{Rgb, to_bytes};
use crate::rules::Grid;
use crate::rules::geometry::{SIDES, cell_of, centre_of, covering};

#[derive(Clone, Debug, PartialEq)]
pub struct Canvas(Grid<[u8; 4]>);

#[inline]
fn colour_of([r, g, b, _]: [u8; 4]) -> Rgb {
    Vec3::new(f32::from(r), f32::from(g), f32::from(b)) / 255.0
}

#[inline]
fn retouch(at: IVec2, pixel: &mut [u8; 4], change: impl FnOnce(Vec2, Rgb) -> Rgb) {
    if pixel[3] > 0 {
        *pixel = to_bytes(change(centre_of(at), colour_of(*pixel)), f32::from(pixel[3]) / 255.0);
    }
}

impl Canvas {
    /// Transparent.
    pub fn new(bounds: IRect) -> Self {
        Self(Grid::filled(bounds, [0; 4]))
    }

    /// Transparent, and reaching `half` each way from a point.
    pub fn around(centre: Vec2, half: IVec2) -> Self {
        Self::new(IRect::from_center_half_size(cell_of(centre), half))
    }

    pub fn bounds(&self) -> IRect {
        self.0.bounds()
    }

    /// RGBA, row by row.
    pub fn bytes(&self) -> &[u8] {
        self.0.cells().as_flattened()
    }

    #[inline]
    pub fn colour(&self, at: IVec2) -> Rgb {
        colour_of(*self.0.nearest(at))
    }

    #[inline]
    pub fn is_painted(&self, at: IVec2) -> bool {
        self.0.get(at).is_some_and(|pixel| pixel[3] == u8::MAX)
    }

    #[inline]
    pub fn set(&mut self, at: IVec2, colour: Rgb, alpha: f32) {
        if let Some(pixel) = self.0.get_mut(at) {
            *pixel = to_bytes(colour, alpha);
        }
    }

    pub fn dot(&mut self, point: Vec2, colour: Rgb) {
        self.set(cell_of(point), colour, 1.0);
    }

    /// Lays a see-through colour over a pixel.
    #[inline]
    pub fn wash(&mut self, at: IVec2, colour: Rgb, alpha: f32) {
        if let Some(pixel) = self.0.get_mut(at).filter(|_| alpha > 0.0) {
            let showing = f32::from(pixel[3]) / 255.0 * (1.0 - alpha);
            *pixel = to_bytes((colour * alpha + colour_of(*pixel) * showing) / (alpha + showing), alpha + showing);
        }
    }

    /// Paints each pixel of `area` that `paint` has a colour for.
    #[inline]
    pub fn fill(&mut self, area: Rect, mut paint: impl FnMut(Vec2) -> Option<Rgb>) {
        self.0.edit(covering(area), |at, pixel| {
            if let Some(colour) = paint(centre_of(at)) {
                *pixel = to_bytes(colour, 1.0);
            }
        });
    }

    /// Changes the colours already in `area`.
    #[inline]
    pub fn retouch(&mut self, area: Rect, mut change: impl FnMut(Vec2, Rgb) -> Rgb) {
        self.0.edit(covering(area), |at, pixel| retouch(at, pixel, &mut change));
    }

    pub fn retouch_all(&mut self, change: impl FnMut(Vec2, Rgb) -> Rgb) {
        self.retouch(self.bounds().as_rect(), change);
    }

    /// As `retouch_all`, with a pause before each row.
    pub async fn retouch_by_rows(&mut self, mut change: impl FnMut(Vec2, Rgb) -> Rgb) {
        let IRect { min, max } = self.bounds();
        for y in min.y..max.y {
            super::yield_now().await;
            self.0.edit(IRect::new(min.x, y, max.x, y + 1), |at, pixel| retouch(at, pixel, &mut change));
        }
    }

    /// Draws a line round everything solid.
    pub fn outline(&mut self, colour: Rgb) {
        let solid: Vec<IVec2> = self.0.iter().filter(|(_, pixel)| pixel[3] == u8::MAX).map(|(at, _)| at).collect();
        for at in solid.into_iter().flat_map(|at| SIDES.map(|side| at + side)) {
            if !self.is_painted(at) {
                self.set(at, colour, 1.0);
            }
        }
    }

    /// Lays another picture over this one.
    pub fn overlay(&mut self, other: &Self) {
        for (at, &pixel) in other.0.iter().filter(|(_, pixel)| pixel[3] > 0) {
            self.wash(at, colour_of(pixel), f32::from(pixel[3]) / 255.0);
        }
    }
}
