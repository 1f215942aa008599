//! Paints what is shown on and over a figure: a foe's rim, health and danger, and what ails or guards a body.

use bevy::math::Rect;
use bevy::prelude::*;

use crate::art::Canvas;
use crate::art::palette::{ACID, BONE, DANGER, EARTH, FLESH, INK, Rgb, VOID, WATER};
use crate::art::shapes::{Blob, place_points};
use crate::rules::geometry::cells_covering;

/// The pale line outside a foe's dark outline. On any floor, one of the two stands out.
pub const FOE_RIM: Rgb = FLESH[7];

/// What is shown on and over one figure.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct FigureMarks {
    /// The share of its hit points that is left, once it is hurt.
    pub health: Option<f32>,
    /// The share of its breath that is left, while it is holding it.
    pub breath: Option<f32>,
    /// How dangerous its band is, from 1 to 3, or 0 once that is awake.
    pub danger: u32,
    pub is_burning: bool,
    pub is_bleeding: bool,
    pub is_snared: bool,
    pub is_stunned: bool,
    pub is_asleep: bool,
    pub is_warded: bool,
}

/// Returns a painted figure with its marks. `body` is the box round it, in pixels.
pub fn with_marks(figure: Canvas, body: Rect, marks: FigureMarks, time: f32) -> Canvas {
    if marks == FigureMarks::default() || body.is_empty() {
        return figure;
    }
    let mut canvas = Canvas::new(figure.bounds().union(cells_covering(body.inflate(18.0))));
    canvas.overlay(&figure);
    let (middle, half) = (body.center().floor(), body.half_size().min(Vec2::splat(20.0)));
    let mut top = Vec2::new(middle.x, body.min.y - 3.0);
    if marks.is_snared {
        for way in [0.3, 1.2, 2.0, 2.8].map(Vec2::from_angle) {
            canvas.line(middle - way * (half + 3.0), middle + way * (half + 3.0), BONE[5], 1.0);
        }
    }
    for spot in [-0.5, 0.1, 0.55] {
        let at = middle + half * Vec2::new(spot, 0.3 - spot.abs());
        if marks.is_burning {
            canvas.flame(at, 3.0 + 0.1 * half.x, time + spot * 9.0);
        }
        if marks.is_bleeding {
            canvas.outlined_blob(
                Blob::new(at + Vec2::Y * half.y * (time * 1.6 + spot).fract(), 1.0, 1.6),
                &[DANGER[1]],
                INK,
            );
        }
    }
    if marks.is_warded {
        let ring = (0..=24).map(|step| middle + Vec2::from_angle(step as f32 * 0.262) * Vec2::new(13.0, 19.0));
        canvas.polyline(&Vec::from_iter(ring), EARTH[7], 0.6 + 0.2 * (time * 5.0).sin());
    }
    for (share, colour) in [(marks.health, ACID[5]), (marks.breath, WATER[5])] {
        if let Some(share) = share {
            let bar = Rect::from_center_size(top, Vec2::new(2.0 * half.x.max(7.0).floor(), 2.0));
            canvas.fill_rect(bar.inflate(1.0), INK);
            canvas.fill_rect(Rect { max: bar.max.with_x(bar.min.x + (bar.width() * share).ceil()), ..bar }, colour);
            top.y -= 3.0;
        }
    }
    for skull in 0..marks.danger {
        paint_skull(&mut canvas, top + Vec2::new(8.0 * skull as f32 - 4.0 * (marks.danger - 1) as f32, -4.0));
    }
    if marks.is_asleep {
        let at = top + Vec2::new(4.0, -3.0 - 3.0 * (time * 0.8).fract());
        canvas.polyline(&place_points(at, Vec2::ONE, [(0.0, -4.0), (4.0, -4.0), (0.0, 0.0), (4.0, 0.0)]), VOID[4], 1.0);
    } else if marks.is_stunned {
        for star in 0..3 {
            canvas.sparkle(
                top + Vec2::from_angle(time * 6.0 + star as f32 * 2.1) * Vec2::new(7.0, 2.0) - Vec2::Y * 3.0,
                2.0,
                EARTH[7],
            );
        }
    }
    canvas
}

/// Paints a small skull.
fn paint_skull(canvas: &mut Canvas, at: Vec2) {
    canvas.outlined_blob(Blob::new(at + Vec2::Y * 2.0, 1.8, 1.6), &[BONE[4]], INK);
    canvas.outlined_blob(Blob::new(at - Vec2::Y * 0.5, 3.0, 2.4), &[BONE[5]], INK);
    canvas.fill_rect(Rect::from_center_size(at + Vec2::Y * 2.0, Vec2::new(2.0, 2.0)), BONE[5]);
    [-1.5, 1.0].into_iter().for_each(|x| canvas.dot(at + Vec2::new(x, -0.5), DANGER[0]));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::art::palette::all_colours;

    /// How each kind of colour vision mixes linear red, green and blue into brightness.
    /// The last three are normal luminance after the matrices of Machado, Oliveira and Fernandes (2009) at full severity.
    const BRIGHTNESS: [Vec3; 4] = [
        Vec3::new(0.2126, 0.7152, 0.0722),
        Vec3::new(0.114, 0.783, 0.103),
        Vec3::new(0.278, 0.667, 0.055),
        Vec3::new(0.211, 0.699, 0.090),
    ];

    #[test]
    fn a_foe_stands_out_three_to_one_from_a_floor_of_any_colour_for_any_colour_vision() {
        for weights in BRIGHTNESS {
            let light = |colour: Rgb| LinearRgba::from(Srgba::from_vec3(colour)).to_vec3().dot(weights) + 0.05;
            for floor in all_colours() {
                let contrast = |edge: Rgb| (light(edge) / light(floor)).max(light(floor) / light(edge));
                assert!(contrast(INK).max(contrast(FOE_RIM)) >= 3.0, "{floor} under {weights}");
            }
        }
    }
}
