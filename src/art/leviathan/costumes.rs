//! Paints what tells one trade from another: coat, build and hat.

use bevy::prelude::*;

use crate::art::Canvas;
use crate::art::palette::{ACID, BONE, DANGER, EARTH, Rgb, VOID, WATER};
use crate::art::shapes::Blob;
use crate::content::TradeId;

/// The colours and build of a trade's clothes.
pub(super) struct Costume {
    pub coat: &'static [Rgb],
    pub breeches: &'static [Rgb],
    /// The radius of the body, in pixels.
    pub girth: f32,
    /// Paints the hat and any trim. Its second argument converts (ahead, up) on the body to world pixels.
    pub paint_trim: fn(&mut Canvas, &dyn Fn(f32, f32) -> Vec2),
}

/// A trade's costume. One that house rules add dresses as the harpooner.
pub(super) fn costume_of(trade: TradeId) -> Costume {
    let (coat, breeches, girth, paint_trim): (&[Rgb], &[Rgb], f32, fn(&mut Canvas, &dyn Fn(f32, f32) -> Vec2)) =
        match trade.0 {
            "pearl_diver" => (&WATER[4..], &EARTH[4..7], 2.8, paint_topknot),
            "cook" => (&BONE[3..], &WATER[1..4], 5.0, paint_toque),
            "surgeon" => (&ACID[1..4], &BONE[1..4], 3.2, paint_top_hat),
            "powder_monkey" => (&EARTH[5..8], &BONE[..3], 2.8, paint_kerchief),
            "chaplain" => (&VOID[..3], &VOID[..2], 4.0, paint_shovel_hat),
            _ => (&WATER[1..5], &BONE[3..], 3.6, paint_tricorne),
        };
    Costume { coat, breeches, girth, paint_trim }
}

/// Paints a gold-edged three-cornered hat and a red sash.
fn paint_tricorne(canvas: &mut Canvas, at: &dyn Fn(f32, f32) -> Vec2) {
    canvas.line(at(1.0, 16.0), at(1.0, 10.0), BONE[5], 1.0);
    canvas.line(at(-3.0, 9.0), at(3.0, 9.0), DANGER[1], 1.0);
    let hat =
        [(-6.5, 24.5), (-3.0, 24.0), (-2.0, 27.5), (2.0, 27.5), (3.0, 24.0), (6.5, 24.5), (4.0, 21.5), (-4.0, 21.5)];
    canvas.polygon(&hat.map(|(ahead, up)| at(ahead, up)), |_| WATER[1]);
    let trim = [(-6.0, 24.0), (-3.0, 23.0), (0.0, 22.0), (3.0, 23.0), (6.0, 24.0)];
    canvas.polyline(&trim.map(|(ahead, up)| at(ahead, up)), EARTH[7], 1.0);
}

/// Paints tied-up hair, goggles and a string of pearls.
fn paint_topknot(canvas: &mut Canvas, at: &dyn Fn(f32, f32) -> Vec2) {
    canvas.tapered_line(at(-2.0, 22.0), at(1.5, 23.0), [2.0, 1.5], &BONE[..2]);
    canvas.tapered_path(&[at(-1.0, 25.5), at(-4.5, 24.5), at(-6.0, 19.0)], [2.0, 0.8], &BONE[..2]);
    canvas.line(at(-1.0, 20.5), at(3.0, 20.5), WATER[6], 1.0);
    [(-2.0, 16.0), (0.0, 14.5), (2.0, 16.0)].into_iter().for_each(|(ahead, up)| canvas.dot(at(ahead, up), EARTH[8]));
}

/// Paints a tall white hat and a red neckcloth.
fn paint_toque(canvas: &mut Canvas, at: &dyn Fn(f32, f32) -> Vec2) {
    canvas.line(at(-2.0, 16.5), at(3.0, 16.5), DANGER[1], 1.0);
    canvas.tapered_line(at(0.0, 24.5), at(0.0, 27.0), [2.8, 2.8], &BONE[4..]);
    [-2.2, 2.2]
        .into_iter()
        .for_each(|ahead| canvas.blob(Blob::round(at(ahead, 28.0), 2.6), &[BONE[4], BONE[5], EARTH[8]]));
}

/// Paints a top hat, spectacles and a stained apron.
fn paint_top_hat(canvas: &mut Canvas, at: &dyn Fn(f32, f32) -> Vec2) {
    canvas.tapered_line(at(1.5, 14.0), at(1.5, 8.0), [1.6, 2.4], &BONE[4..]);
    canvas.tapered_line(at(2.0, 11.0), at(1.0, 8.5), [1.0, 0.6], &[DANGER[0]]);
    canvas.polygon(&[at(-2.8, 23.0), at(-3.4, 30.0), at(3.4, 30.0), at(2.8, 23.0)], |_| BONE[1]);
    canvas.line(at(-5.0, 23.0), at(5.0, 23.0), BONE[2], 1.0);
    canvas.line(at(-2.5, 24.5), at(2.5, 24.5), ACID[4], 1.0);
    canvas.dot(at(2.0, 20.0), WATER[6]);
}

/// Paints a knotted kerchief, a bandolier and a little keg on the back.
fn paint_kerchief(canvas: &mut Canvas, at: &dyn Fn(f32, f32) -> Vec2) {
    canvas.outlined_blob(Blob::new(at(-4.5, 12.5), 2.6, 3.4), &EARTH[2..5], EARTH[0]);
    canvas.line(at(-2.0, 16.0), at(2.5, 9.5), EARTH[1], 1.0);
    canvas.tapered_line(at(-1.5, 22.8), at(1.5, 22.8), [2.0, 2.0], &[WATER[4], WATER[5]]);
    canvas.tapered_line(at(-3.5, 22.0), at(-6.5, 20.0), [1.2, 0.6], &[WATER[5]]);
}

/// Paints a wide flat hat, white bands and a gold cross.
fn paint_shovel_hat(canvas: &mut Canvas, at: &dyn Fn(f32, f32) -> Vec2) {
    canvas.tapered_line(at(0.0, 9.0), at(0.0, 5.0), [4.0, 4.4], &VOID[..3]);
    canvas.tapered_line(at(1.0, 16.0), at(1.0, 15.0), [1.2, 1.2], &[BONE[5]]);
    canvas.line(at(1.0, 13.0), at(1.0, 8.0), EARTH[7], 1.0);
    canvas.line(at(0.0, 11.5), at(2.0, 11.5), EARTH[7], 1.0);
    canvas.blob(Blob::round(at(0.0, 24.0), 2.8), &VOID[..2]);
    canvas.tapered_line(at(-7.0, 23.0), at(7.0, 23.0), [1.0, 1.0], &VOID[1..3]);
}
