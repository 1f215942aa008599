//! An RGBA pixel buffer with bounds in world coordinates, which every painter draws into.

use bevy::prelude::*;

use super::palette::{Rgb, to_bytes};
use crate::rules::Grid;
use crate::rules::geometry::{NEIGHBOUR_OFFSETS, cell_of, cells_covering, centre_of};

/// An RGBA image addressed by world position, in art pixels. Writes outside its bounds are ignored.
#[derive(Clone, Debug, PartialEq)]
pub struct Canvas(Grid<[u8; 4]>);

/// How finely a backdrop is painted. The value is the side of the squares that share a colour, in pixels.
#[derive(Clone, Copy)]
pub enum Detail {
    Full = 1,
    /// Quick enough for one frame.
    Draft = 4,
}

/// Converts an RGBA pixel to a colour, dropping its alpha.
#[inline]
fn rgb_from_bytes([r, g, b, _]: [u8; 4]) -> Rgb {
    Vec3::new(f32::from(r), f32::from(g), f32::from(b)) / 255.0
}

/// Applies `change` to one pixel's colour and keeps its alpha. A fully transparent pixel is skipped.
#[inline]
fn recolour_pixel(at: IVec2, pixel: &mut [u8; 4], change: impl FnOnce(Vec2, Rgb) -> Rgb) {
    if pixel[3] > 0 {
        *pixel = to_bytes(change(centre_of(at), rgb_from_bytes(*pixel)), f32::from(pixel[3]) / 255.0);
    }
}

/// Alpha-blends a colour over an RGBA pixel.
#[inline]
fn blend_over(pixel: &mut [u8; 4], colour: Rgb, alpha: f32) {
    let showing = f32::from(pixel[3]) / 255.0 * (1.0 - alpha);
    *pixel = to_bytes((colour * alpha + rgb_from_bytes(*pixel) * showing) / (alpha + showing), alpha + showing);
}

impl Canvas {
    /// Creates a transparent canvas that covers `bounds`.
    pub fn new(bounds: IRect) -> Self {
        Self(Grid::filled(bounds, [0; 4]))
    }

    /// Creates a transparent canvas that reaches `half` each way from `centre`.
    pub fn around(centre: Vec2, half: IVec2) -> Self {
        Self::new(IRect::from_center_half_size(cell_of(centre), half))
    }

    /// The area that the canvas covers, in world pixels.
    pub fn bounds(&self) -> IRect {
        self.0.bounds()
    }

    /// The pixels as RGBA bytes, row by row.
    pub fn bytes(&self) -> &[u8] {
        self.0.cells().as_flattened()
    }

    /// The colour of a pixel, or of the nearest one if `at` is out of bounds.
    #[inline]
    pub fn colour(&self, at: IVec2) -> Rgb {
        rgb_from_bytes(*self.0.nearest(at))
    }

    /// Whether a pixel is in bounds and fully opaque.
    #[inline]
    pub fn is_opaque(&self, at: IVec2) -> bool {
        self.0.get(at).is_some_and(|pixel| pixel[3] == u8::MAX)
    }

    /// Overwrites one pixel's colour and alpha.
    #[inline]
    pub fn set(&mut self, at: IVec2, colour: Rgb, alpha: f32) {
        if let Some(pixel) = self.0.get_mut(at) {
            *pixel = to_bytes(colour, alpha);
        }
    }

    /// Sets the pixel under `point` to an opaque colour.
    pub fn dot(&mut self, point: Vec2, colour: Rgb) {
        self.set(cell_of(point), colour, 1.0);
    }

    /// Alpha-blends a colour over one pixel.
    #[inline]
    pub fn blend_pixel(&mut self, at: IVec2, colour: Rgb, alpha: f32) {
        if let Some(pixel) = self.0.get_mut(at).filter(|_| alpha > 0.0) {
            blend_over(pixel, colour, alpha);
        }
    }

    /// Calls `paint` with each pixel's centre in `area`, and sets the pixel opaque if it returns a colour.
    #[inline]
    pub fn fill_with(&mut self, area: Rect, mut paint: impl FnMut(Vec2) -> Option<Rgb>) {
        self.0.edit(cells_covering(area), |at, pixel| {
            if let Some(colour) = paint(centre_of(at)) {
                *pixel = to_bytes(colour, 1.0);
            }
        });
    }

    /// As `fill_with` over the whole canvas, but at some detail, and yielding before each row.
    pub async fn fill_by_rows(&mut self, detail: Detail, mut paint: impl FnMut(Vec2) -> Option<Rgb>) {
        let (IRect { min, max }, side) = (self.bounds(), detail as usize);
        for y in (min.y..max.y).step_by(side) {
            super::yield_now().await;
            let colour = |x: i32| paint(centre_of(IVec2::new(x, y))).map_or([0; 4], |colour| to_bytes(colour, 1.0));
            let row: Vec<[u8; 4]> = (min.x..max.x).step_by(side).map(colour).collect();
            self.0.edit(IRect::new(min.x, y, max.x, y + side as i32), |at, pixel| {
                *pixel = row[(at.x - min.x) as usize / side];
            });
        }
    }

    /// Maps the colour of each non-transparent pixel in `area` through `change`, keeping its alpha.
    #[inline]
    pub fn recolour(&mut self, area: Rect, mut change: impl FnMut(Vec2, Rgb) -> Rgb) {
        self.0.edit(cells_covering(area), |at, pixel| recolour_pixel(at, pixel, &mut change));
    }

    /// Applies `recolour` to the whole canvas.
    pub fn recolour_all(&mut self, change: impl FnMut(Vec2, Rgb) -> Rgb) {
        self.recolour(self.bounds().as_rect(), change);
    }

    /// As `recolour_all`, but yields before each row, so that the work can be spread over frames.
    pub async fn recolour_by_rows(&mut self, mut change: impl FnMut(Vec2, Rgb) -> Rgb) {
        let IRect { min, max } = self.bounds();
        for y in min.y..max.y {
            super::yield_now().await;
            self.0.edit(IRect::new(min.x, y, max.x, y + 1), |at, pixel| recolour_pixel(at, pixel, &mut change));
        }
    }

    /// The box round the opaque pixels, in world pixels. It is empty if there are none.
    pub fn opaque_bounds(&self) -> Rect {
        let solid = self.0.iter().filter(|(_, pixel)| pixel[3] == u8::MAX);
        solid.fold(Rect::EMPTY, |area, (at, _)| area.union_point(at.as_vec2()).union_point(at.as_vec2() + 1.0))
    }

    /// Draws a one-pixel outline round the opaque pixels.
    pub fn outline(&mut self, colour: Rgb) {
        let solid: Vec<IVec2> = self.0.iter().filter(|(_, pixel)| pixel[3] == u8::MAX).map(|(at, _)| at).collect();
        for at in solid.into_iter().flat_map(|at| NEIGHBOUR_OFFSETS.map(|side| at + side)) {
            if !self.is_opaque(at) {
                self.set(at, colour, 1.0);
            }
        }
    }

    /// Overwrites the pixels that another canvas also covers with that one's.
    pub fn copy_from(&mut self, other: &Self) {
        self.0.edit(other.bounds(), |at, pixel| *pixel = other.0[at]);
    }

    /// Alpha-blends another canvas over this one, at its own world position.
    pub fn overlay(&mut self, other: &Self) {
        self.0.edit(other.bounds(), |at, pixel| match other.0[at] {
            [.., 0] => {}
            over @ [.., u8::MAX] => *pixel = over,
            over => blend_over(pixel, rgb_from_bytes(over), f32::from(over[3]) / 255.0),
        });
    }
}
