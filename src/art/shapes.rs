//! Drawing primitives for [`Canvas`]: lines, ellipses, tapered lines and polygons, lit from the upper left.

use bevy::prelude::*;

use super::Canvas;
use super::palette::{INK, Rgb, ramp_step};
use crate::rules::geometry::{along_segment, bounding_box, cell_of, cells, cells_covering, centre_of};

/// The direction toward the light that shades every shape: up and to the left.
const LIGHT_DIRECTION: Vec2 = Vec2::new(-0.5, -0.68);

/// An ellipse with its first radius along `heading`.
#[derive(Clone, Copy)]
pub struct Blob {
    pub centre: Vec2,
    pub radii: Vec2,
    pub heading: Vec2,
}

impl Blob {
    /// Creates an axis-aligned ellipse, with radius `along` in x and `across` in y.
    pub fn new(centre: Vec2, along: f32, across: f32) -> Self {
        Self { centre, radii: Vec2::new(along, across), heading: Vec2::X }
    }

    /// Creates a circle.
    pub fn round(centre: Vec2, radius: f32) -> Self {
        Self::new(centre, radius, radius)
    }

    /// The same ellipse, rotated so that its first radius lies along `heading`.
    pub fn toward(self, heading: Vec2) -> Self {
        Self { heading, ..self }
    }

    /// The same ellipse, with both radii `by` pixels longer.
    pub fn grown(self, by: f32) -> Self {
        Self { radii: self.radii + by, ..self }
    }

    /// The ellipse's axis-aligned bounding box.
    fn bounds(self) -> Rect {
        let reach = |axis: Vec2| (self.radii * Vec2::new(self.heading.dot(axis), self.heading.perp_dot(axis))).length();
        Rect::from_center_half_size(self.centre, Vec2::new(reach(Vec2::X), reach(Vec2::Y)))
    }

    /// Converts a world point to the ellipse's own space, in which its edge is the unit circle.
    #[inline]
    fn to_local(self, point: Vec2) -> Vec2 {
        let offset = point - self.centre;
        Vec2::new(offset.dot(self.heading), self.heading.perp_dot(offset)) / self.radii
    }
}

impl Canvas {
    /// A copy of the canvas, with an elliptical shadow drawn under it.
    pub fn with_shadow(&self, shadow: Blob, alpha: f32) -> Self {
        let mut canvas = Self::new(self.bounds());
        canvas.translucent_blob(shadow, INK, alpha, false);
        canvas.overlay(self);
        canvas
    }

    /// Draws a line one pixel wide.
    pub fn line(&mut self, from: Vec2, to: Vec2, colour: Rgb, alpha: f32) {
        let (from, to) = (centre_of(cell_of(from)), centre_of(cell_of(to)));
        let steps = (to - from).abs().max_element().max(1.0);
        for step in 0..=steps as u32 {
            self.blend_pixel(cell_of(from.lerp(to, step as f32 / steps)), colour, alpha);
        }
    }

    /// Draws a line one pixel wide through `points`.
    pub fn polyline(&mut self, points: &[Vec2], colour: Rgb, alpha: f32) {
        points.windows(2).for_each(|leg| self.line(leg[0], leg[1], colour, alpha));
    }

    /// Fills an ellipse by calling `paint` with each pixel's place in the unit circle, and its light from 0 to 1.
    #[inline]
    pub fn blob_with(&mut self, blob: Blob, mut paint: impl FnMut(Vec2, f32) -> Rgb) {
        self.fill_with(blob.bounds(), |point| {
            let local = blob.to_local(point);
            let height = 1.0 - local.length_squared();
            // The light is an ambient term, plus the dome's height, plus how far it faces the light.
            (height >= 0.0).then(|| {
                paint(local, 0.16 + 0.5 * height.sqrt() + 0.52 * blob.heading.rotate(local).dot(LIGHT_DIRECTION))
            })
        });
    }

    /// Draws an ellipse, shaded like a ball with the colours of `ramp`.
    pub fn blob(&mut self, blob: Blob, ramp: &[Rgb]) {
        self.blob_with(blob, |_, light| ramp_step(ramp, light));
    }

    /// Draws a shaded ellipse with a one-pixel outline, which parts it from whatever it lies on.
    pub fn outlined_blob(&mut self, blob: Blob, ramp: &[Rgb], edge: Rgb) {
        self.blob(blob.grown(1.0), &[edge]);
        self.blob(blob, ramp);
    }

    /// Draws a translucent ellipse, such as a shadow. With `soft` it fades toward its edge, as a glow does.
    pub fn translucent_blob(&mut self, blob: Blob, colour: Rgb, alpha: f32, soft: bool) {
        for at in cells(cells_covering(blob.bounds()).intersect(self.bounds())) {
            let inward = 1.0 - blob.to_local(centre_of(at)).length();
            if inward > 0.0 {
                self.blend_pixel(at, colour, if soft { alpha * inward * inward } else { alpha });
            }
        }
    }

    /// Draws a shaded, round-ended line that tapers from one radius to another.
    pub fn tapered_line(&mut self, from: Vec2, to: Vec2, [thick, thin]: [f32; 2], ramp: &[Rgb]) {
        self.fill_with(bounding_box(&[from, to]).inflate(thick.max(thin)), |point| {
            let along = along_segment(point, from, to);
            let across = (point - from.lerp(to, along)) / thick.lerp(thin, along);
            (across.length_squared() <= 1.0).then(|| ramp_step(ramp, 0.5 + 0.58 * across.dot(LIGHT_DIRECTION)))
        });
    }

    /// Draws a shaded line through `points`, tapering from one radius to another.
    pub fn tapered_path(&mut self, points: &[Vec2], [thick, thin]: [f32; 2], ramp: &[Rgb]) {
        let radius = |index: usize| thick.lerp(thin, index as f32 / (points.len() - 1) as f32);
        for (index, leg) in points.windows(2).enumerate() {
            self.tapered_line(leg[0], leg[1], [radius(index), radius(index + 1)], ramp);
        }
    }

    /// Fills a polygon by the even-odd rule, with the colour that `paint` gives each pixel.
    pub fn polygon(&mut self, corners: &[Vec2], mut paint: impl FnMut(Vec2) -> Rgb) {
        self.fill_with(bounding_box(corners), |point| {
            let edges = corners.iter().zip(corners.iter().cycle().skip(1));
            let crossed = |(a, b): &(&Vec2, &Vec2)| {
                (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
            };
            (edges.filter(crossed).count() % 2 == 1).then(|| paint(point))
        });
    }

    /// Fills a rectangle with one colour.
    pub fn fill_rect(&mut self, area: Rect, colour: Rgb) {
        self.fill_with(area, |point| area.contains(point).then_some(colour));
    }
}

/// Samples `steps + 1` points along a quadratic Bézier curve, whose control point is `pull`.
pub fn bezier(from: Vec2, pull: Vec2, to: Vec2, steps: u32) -> Vec<Vec2> {
    (0..=steps)
        .map(|step| step as f32 / steps as f32)
        .map(|part| from.lerp(pull, part).lerp(pull.lerp(to, part), part))
        .collect()
}

/// Scales `points` and moves them to `origin`.
pub fn place_points<const N: usize>(origin: Vec2, scale: Vec2, points: [(f32, f32); N]) -> [Vec2; N] {
    points.map(|point| origin + Vec2::from(point) * scale)
}

/// One straight piece of a branching root or vein.
pub struct BranchSegment {
    pub from: Vec2,
    pub to: Vec2,
    pub radius: f32,
}

/// Appends the segments of a root or a vein, which wanders and forks as it thins. `lean` pulls at every step.
pub fn grow_branch(
    twigs: &mut Vec<BranchSegment>,
    dice: &mut crate::rules::Dice,
    mut from: Vec2,
    mut heading: Vec2,
    radius: f32,
    steps: u32,
    lean: Vec2,
) {
    for step in 0..steps {
        // It turns by up to 0.45 radians a step, and forks off at 0.9.
        heading = (Vec2::from_angle(dice.between(-0.45, 0.45)).rotate(heading) + lean).normalize();
        let to = from + heading * 3.5;
        let thickness = radius * (1.0 - step as f32 / steps as f32);
        twigs.push(BranchSegment { from, to, radius: thickness.max(0.55) });
        if thickness > 0.8 && dice.d(5) == 1 {
            let fork = Vec2::from_angle(*dice.pick(&[-0.9, 0.9])).rotate(heading);
            grow_branch(twigs, dice, to, fork, thickness * 0.7, (steps - step) * 3 / 4, lean);
        }
        from = to;
    }
}
