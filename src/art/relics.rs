//! Paints relics. The form gives the shape, and the material the colours.

use bevy::prelude::*;

use super::Canvas;
use super::palette::{ACID, BONE, DANGER, DUSK, EARTH, FLESH, INK, ROT, Rgb, VOID, WATER, ramp_step};
use super::shapes::Blob;
use crate::content::RelicKind;
use crate::content::relics::{RelicForm, RelicMaterial};

/// One drawing primitive of a relic's shape, in a box that runs from -10 to 10 each way.
enum RelicStroke {
    /// An ellipse: its centre and two radii.
    Ball(f32, f32, f32, f32),
    /// A tapered line: its two ends and their radii.
    Rod((f32, f32), (f32, f32), [f32; 2]),
    /// A symmetrical polygon, given by the right half of its outline.
    Lathed(&'static [(f32, f32)]),
    /// A line, in the second colour.
    Wire((f32, f32), (f32, f32)),
    /// As a ball, in the second colour.
    Jewel(f32, f32, f32, f32),
    /// As a ball, in black.
    Hole(f32, f32, f32, f32),
}

/// The strokes that draw a relic's form, back to front.
#[rustfmt::skip]
fn form_strokes(form: RelicForm) -> &'static [RelicStroke] {
    use RelicStroke::*;
    match form {
        RelicForm::Bell => &[Ball(0., -8., 2., 2.), Jewel(0., 8., 2., 2.), Lathed(&[(2.5, -7.), (5., -4.), (5.5, 2.), (8.5, 7.)]), Wire((-5., 3.), (5., 3.))],
        RelicForm::Chalice => &[Lathed(&[(7., -8.), (6., -2.), (1.5, 2.), (1.5, 6.), (6., 9.)]), Jewel(0., -8., 6., 1.6), Jewel(0., -2.5, 1.5, 1.5)],
        RelicForm::Casket => &[Lathed(&[(6., -6.), (9., -2.), (8., 7.)]), Wire((-8., -1.), (8., -1.)), Jewel(0., 1., 2., 2.5), Ball(-6., 8., 1.6, 1.4), Ball(6., 8., 1.6, 1.4)],
        RelicForm::Lantern => &[Ball(0., -8., 2., 2.), Lathed(&[(2., -7.), (6.5, -3.), (5., 6.), (7., 9.)]), Jewel(0., 1.5, 3.6, 4.6), Wire((0., -3.), (0., 6.))],
        RelicForm::Orb => &[Lathed(&[(2., 4.), (6., 9.5)]), Ball(0., -2., 7.5, 7.5), Jewel(0., -2., 3.6, 3.6)],
        RelicForm::Censer => &[Wire((0., -10.), (-6., 2.)), Wire((0., -10.), (6., 2.)), Ball(0., 4., 7., 5.5), Hole(-3., 3., 1., 1.), Hole(3., 3., 1., 1.), Jewel(0., 5., 1.4, 1.4)],
        RelicForm::Flute => &[Rod((-7.5, 7.5), (7.5, -7.5), [2.8, 2.]), Jewel(-7., 7., 2.2, 2.2), Hole(-2.5, 2.5, 1., 1.), Hole(0.5, -0.5, 1., 1.), Hole(3.5, -3.5, 1., 1.)],
        RelicForm::Harp => &[Wire((-2., -6.), (-2., 6.)), Wire((2., -5.), (2., 2.)), Rod((-6., -8.), (-5., 8.), [1.8, 1.8]), Rod((-6., -8.), (8., -4.), [1.8, 1.4]), Rod((-5., 8.), (8., -4.), [2.2, 1.4])],
        RelicForm::Drum => &[Ball(0., 6., 8., 3.), Lathed(&[(8., -4.), (8., 6.)]), Wire((-7., -2.), (-3.5, 7.)), Wire((-3.5, 7.), (0., -1.)), Wire((0., -1.), (3.5, 7.)), Wire((3.5, 7.), (7., -2.)), Jewel(0., -4.5, 8., 3.2)],
        RelicForm::Eye => &[Rod((0., 0.), (0., -9.), [2., 0.6]), Rod((0., 0.), (-7., -7.), [2., 0.6]), Rod((0., 0.), (7., -7.), [2., 0.6]), Ball(0., 1., 9.8, 5.8), Jewel(0., 1., 4.4, 4.4), Hole(0., 1., 1.3, 3.4)],
        RelicForm::Mirror => &[Rod((0., 3.), (0., 8.5), [1.3, 1.9]), Ball(0., -3., 6.4, 7.), Jewel(0., -3., 4.2, 4.8)],
        RelicForm::Key => &[Rod((0., -2.), (0., 9.), [1.4, 1.4]), Rod((0., 8.), (5., 8.), [1.2, 1.2]), Rod((0., 4.), (4., 4.), [1.2, 1.2]), Ball(0., -5.5, 5., 4.5), Jewel(0., -5.5, 2.4, 2.2)],
        RelicForm::Comb => &[Rod((-7., 0.), (-7., 8.), [1.3, 0.7]), Rod((-2.4, 0.), (-2.4, 9.), [1.3, 0.7]), Rod((2.4, 0.), (2.4, 9.), [1.3, 0.7]), Rod((7., 0.), (7., 8.), [1.3, 0.7]), Lathed(&[(4., -8.), (8.5, -4.), (8.5, 0.)]), Jewel(0., -4., 2.2, 2.2)],
        RelicForm::Cradle => &[Rod((-8., 7.), (0., 8.5), [1., 1.3]), Rod((8., 7.), (0., 8.5), [1., 1.3]), Ball(-4.5, -2.5, 5., 5.5), Jewel(2., -2., 3.4, 3.), Lathed(&[(9.5, -1.), (6., 7.)])],
        RelicForm::Shuttle => &[Rod((0., 0.), (-9., 6.), [4.4, 0.8]), Rod((0., 0.), (9., -6.), [4.4, 0.8]), Jewel(0., 0., 2.8, 2.4), Wire((0., 0.), (6., 9.))],
        RelicForm::Hourglass => &[Lathed(&[(7., -9.5), (7., -7.), (5., -6.), (1.2, 0.), (5., 6.), (7., 7.), (7., 9.5)]), Jewel(0., 5.5, 3.2, 1.8), Jewel(0., -4.5, 2.2, 1.4)],
        RelicForm::Locket => &[Wire((-6., -9.), (0., -2.)), Wire((6., -9.), (0., -2.)), Ball(-3., 0.5, 3.8, 3.5), Ball(3., 0.5, 3.8, 3.5), Lathed(&[(6.5, 1.5), (0.5, 9.5)]), Jewel(0., 2.5, 2., 2.)],
        RelicForm::Crown => &[Rod((-6., 4.), (-8.5, -5.), [2.8, 0.8]), Rod((6., 4.), (8.5, -5.), [2.8, 0.8]), Rod((0., 3.), (0., -8.), [3.4, 0.8]), Lathed(&[(8., 2.), (7., 8.)]), Jewel(0., 4.5, 2., 2.)],
        RelicForm::Sceptre => &[Rod((-8., 8.5), (3., -3.), [1.2, 1.6]), Rod((-1.5, -3.), (3., 1.5), [1.2, 1.2]), Ball(4.5, -4.5, 4.8, 4.8), Jewel(4.5, -4.5, 2.6, 2.6)],
        RelicForm::Needle => &[Wire((6., -6.), (8., 3.)), Wire((8., 3.), (2., 8.)), Rod((6., -6.), (-9., 9.), [3., 0.5]), Hole(6., -6., 1.2, 1.2)],
        RelicForm::Spindle => &[Rod((0., 0.), (0., -10.), [1.6, 0.6]), Rod((0., 0.), (0., 10.), [1.6, 0.6]), Jewel(0., -1., 4., 5.), Ball(0., 4.5, 7.5, 2.)],
        RelicForm::Thimble => &[Ball(0., -3.5, 5., 5.), Lathed(&[(5., -3.5), (6., 5.), (7.5, 8.)]), Wire((-5., 5.), (5., 5.)), Hole(-2., -3., 0.9, 0.9), Hole(2., -3., 0.9, 0.9), Hole(0., 1., 0.9, 0.9)],
        RelicForm::Veil => &[Lathed(&[(2.5, -9.), (5., -5.), (9., 9.), (6., 6.), (3., 9.), (0., 6.)]), Wire((-4., -6.), (4., -6.)), Wire((-2., -3.), (-4., 5.)), Wire((2., -3.), (4., 5.))],
        RelicForm::Mask => &[Lathed(&[(0., -6.), (8., -9.5), (8., 0.), (4., 8.), (1., 9.5)]), Hole(-3.6, -1., 2.2, 1.5), Hole(3.6, -1., 2.2, 1.5), Jewel(0., 5., 2., 1.2)],
    }
}

/// A material's colour ramp for the relic's body, and a second colour that shows on it.
fn material_colours(material: RelicMaterial) -> (&'static [Rgb], Rgb) {
    match material {
        RelicMaterial::Moultglass => (&WATER[3..], VOID[3]),
        RelicMaterial::Gravesilk => (&BONE[2..], VOID[2]),
        RelicMaterial::Chitin => (&EARTH[3..7], ACID[5]),
        RelicMaterial::Knucklebone => (&BONE[3..], DANGER[1]),
        RelicMaterial::Venomglass => (&ACID[3..], VOID[2]),
        RelicMaterial::Gossamer => (&VOID[2..], EARTH[8]),
        RelicMaterial::Fangwrought => (&FLESH[4..], EARTH[8]),
        RelicMaterial::Marrowgold => (&EARTH[5..], DANGER[1]),
        RelicMaterial::Huskwax => (&[ROT[1], ROT[2], EARTH[7], EARTH[8]], FLESH[5]),
        RelicMaterial::Dewpearl => (&[WATER[5], WATER[6], EARTH[8]], DUSK[7]),
        RelicMaterial::Mothwing => (&DUSK[6..], EARTH[7]),
        RelicMaterial::Antler => (&[EARTH[4], BONE[3], BONE[4]], ACID[4]),
        RelicMaterial::Eggsilk => (&[DUSK[8], FLESH[7], EARTH[8]], WATER[4]),
        RelicMaterial::Bileamber => (&[EARTH[4], EARTH[5], EARTH[6], ACID[5]], ACID[3]),
        RelicMaterial::Shroudlace => (&VOID[1..4], WATER[6]),
        RelicMaterial::Carapace => (&WATER[2..6], EARTH[6]),
        RelicMaterial::Coral => (&FLESH[5..], WATER[5]),
        RelicMaterial::Narwhal => (&BONE[3..], WATER[4]),
        RelicMaterial::Verdigris => (&[ACID[2], WATER[4], WATER[5]], EARTH[5]),
        RelicMaterial::Seaglass => (&WATER[4..], ACID[5]),
    }
}

impl Canvas {
    /// Draws a relic at the size of a loose token or an icon.
    pub(super) fn small_relic(&mut self, at: Vec2, make: RelicKind) {
        self.relic(at, make, 0.55);
    }

    /// Draws an outlined relic, scaled by `size`, in a glow of its own colour.
    pub(super) fn relic(&mut self, at: Vec2, make: RelicKind, size: f32) {
        let (at, (ramp, second)) = (at.floor(), material_colours(make.material));
        let place = |(x, y): (f32, f32)| at + Vec2::new(x, y) * size;
        let blob = |x: f32, y: f32, across: f32, down: f32| Blob::new(place((x, y)), across * size, down * size);
        let mut relic = Self::around(at, IVec2::splat((11.0 * size) as i32 + 3));
        for stroke in form_strokes(make.form) {
            match *stroke {
                RelicStroke::Ball(x, y, across, down) => relic.blob(blob(x, y, across, down), ramp),
                RelicStroke::Rod(from, to, radii) => {
                    relic.tapered_line(place(from), place(to), radii.map(|each| each * size + 0.2), ramp)
                }
                RelicStroke::Lathed(half) => {
                    let other = half.iter().rev().map(|&(x, y)| (-x, y));
                    let corners: Vec<Vec2> = half.iter().copied().chain(other).map(place).collect();
                    relic.polygon(&corners, |point| {
                        ramp_step(ramp, 0.85 - (point.x - at.x + 2.5 * size).abs() / (11.0 * size))
                    });
                }
                RelicStroke::Wire(from, to) => relic.line(place(from), place(to), second, 1.0),
                RelicStroke::Jewel(x, y, across, down) => {
                    relic.blob(blob(x, y, across, down), &[second * 0.7, second, second, second.lerp(EARTH[8], 0.6)])
                }
                RelicStroke::Hole(x, y, across, down) => relic.blob(blob(x, y, across, down), &[INK]),
            }
        }
        relic.outline(INK);
        self.translucent_blob(Blob::round(at, 19.0 * size), ramp[ramp.len() - 2], 0.55, true);
        self.overlay(&relic);
    }
}

/// Paints a relic's round portrait for its card, the same size as a spider's.
pub fn portrait(make: RelicKind) -> Canvas {
    let mut canvas = Canvas::around(Vec2::ZERO, IVec2::splat(20));
    canvas.blob_with(Blob::round(Vec2::ZERO, 19.8), |on, _| ramp_step(&DUSK[2..6], 1.0 - on.length_squared()));
    let mut relic = Canvas::new(canvas.bounds());
    relic.relic(Vec2::ZERO, make, 1.4);
    canvas.recolour_all(|point, colour| {
        let cell = crate::rules::geometry::cell_of(point);
        if relic.is_opaque(cell) { relic.colour(cell) } else { colour }
    });
    canvas
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::content::relics::{BURROW_MATERIALS, SEA_MATERIALS};

    #[test]
    fn no_two_relics_have_the_same_picture() {
        let forms = crate::content::relics::FORM_FAMILIES.iter().flat_map(|forms| *forms);
        let makes = forms.flat_map(|&form| {
            BURROW_MATERIALS.iter().chain(SEA_MATERIALS).map(move |&material| RelicKind { material, form })
        });
        assert_eq!(makes.map(|make| portrait(make).bytes().to_vec()).collect::<HashSet<_>>().len(), 24 * 20);
    }
}
