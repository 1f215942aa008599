//! Paints the caches of features, and the nerves in a guardian's organ.

use super::loot::{paint_chest, paint_idol, paint_trade_goods};
use crate::art::canvas::Canvas;
use crate::art::palette::{ACID, BONE, DANGER, DUSK, EARTH, FLESH, INK, ROT, VOID, WATER, ramp_step};
use crate::art::shapes::{Blob, bezier};
use crate::art::{one_if, smoothstep};
use crate::content::PropId;
use bevy::prelude::*;

/// Each prop's key, and its painter.
const PROPS: [(&str, fn(&mut Canvas, Vec2, f32)); 11] = [
    ("chest", |canvas, at, _| paint_chest(canvas, at)),
    ("barrel", |canvas, at, _| paint_trade_goods(canvas, at)),
    ("idol", |canvas, at, _| paint_idol(canvas, at)),
    ("sac", paint_sac),
    ("clam", paint_clam),
    ("castaway", paint_trader),
    ("bell", |canvas, at, _| paint_bell(canvas, at, 1.0)),
    ("polyp", paint_bladders),
    ("nest", paint_nest),
    ("burrow", paint_burrow),
    ("skeleton", paint_skeleton),
];

/// Paints a cache. It glows and glints until it is open, and is then dull.
pub fn paint(prop: PropId, at: Vec2, is_open: bool, time: f32) -> Canvas {
    let at = at.floor();
    let (_, paint) = PROPS.iter().find(|(key, _)| *key == prop.0).expect("the rules name only props that exist");
    let mut thing = Canvas::around(at - Vec2::Y * 8.0, IVec2::new(36, 34));
    paint(&mut thing, at, if is_open { 0.0 } else { time });
    thing.outline(INK);
    if is_open {
        thing.recolour_all(|_, colour| (colour * 0.6).lerp(DUSK[3], 0.4));
        return thing;
    }
    let mut canvas = Canvas::new(thing.bounds());
    canvas.translucent_blob(Blob::new(at, 34.0, 22.0), EARTH[6], 0.8, true);
    canvas.overlay(&thing);
    canvas.sparkle(at + Vec2::new(9.0, -15.0), (2.5 + 1.6 * (time * 3.0 + at.x).sin()).round(), EARTH[8]);
    canvas
}

/// Paints a taut, veined membrane with something dark inside.
fn paint_sac(canvas: &mut Canvas, at: Vec2, time: f32) {
    let sac = Blob::new(at - Vec2::Y * 9.0, 11.0 + (time * 2.0).sin(), 12.0);
    [-13.0, 13.0]
        .into_iter()
        .for_each(|x| canvas.tapered_line(sac.centre, at + Vec2::new(x, 3.0), [4.0, 1.0], &FLESH[3..6]));
    canvas.blob(sac, &[FLESH[4], DUSK[7], DUSK[8], FLESH[7], EARTH[8]]);
    canvas.blob(Blob::new(sac.centre + Vec2::Y * 2.0, 6.0, 4.5), &EARTH[3..7]);
    for side in [-1.0, 1.0] {
        let vein =
            bezier(at + Vec2::X * side * 3.0, at + Vec2::new(side * 13.0, -9.0), at + Vec2::new(side * 2.0, -19.0), 6);
        canvas.polyline(&vein, DANGER[0], 1.0);
    }
}

/// Paints a gaping clam with its pearl.
fn paint_clam(canvas: &mut Canvas, at: Vec2, time: f32) {
    let fluted = |on: Vec2, light: f32| {
        ramp_step(&[VOID[0], DUSK[5], BONE[3], BONE[4], BONE[5]], light + 0.2 * (on.x * 14.0).sin())
    };
    canvas.blob_with(Blob::new(at - Vec2::Y * (12.0 + (time * 1.5).sin()), 13.0, 9.0), fluted);
    canvas.blob_with(Blob::new(at - Vec2::Y, 14.0, 6.0), fluted);
    canvas.outlined_blob(Blob::new(at - Vec2::Y * 5.0, 11.0, 4.0), &[FLESH[3], DUSK[7], DUSK[8]], INK);
    canvas.outlined_blob(Blob::round(at - Vec2::Y * 7.0, 3.4), &[WATER[5], WATER[6], EARTH[8]], DUSK[5]);
}

/// Paints a bearded castaway who sits by his wares, under a lantern.
fn paint_trader(canvas: &mut Canvas, at: Vec2, time: f32) {
    let point = |x: f32, up: f32| at + Vec2::new(x, -up);
    canvas.fill_rect(Rect::from_corners(point(-15.0, -4.0), point(15.0, 1.0)), VOID[1]);
    canvas.tapered_line(point(-12.0, 0.0), point(-13.0, 28.0), [1.0; 2], &EARTH[3..6]);
    canvas.outlined_blob(Blob::new(point(-9.0, 24.0 + 0.6 * (time * 2.0).sin()), 2.4, 3.0), &EARTH[7..], EARTH[2]);
    canvas.tapered_line(point(0.0, 3.0), point(0.0, 12.0), [7.0, 4.0], &[ROT[0], ROT[1], ROT[2]]);
    canvas.blob(Blob::round(point(0.5, 18.0), 3.8), &[EARTH[4], FLESH[7], FLESH[7]]);
    canvas.tapered_line(point(1.0, 15.0), point(2.0, 7.0), [3.0, 0.8], &BONE[4..]);
    canvas.tapered_line(point(-6.0, 21.0), point(7.0, 22.0), [1.6; 2], &EARTH[5..8]);
    [-1.0, 2.0].into_iter().for_each(|x| canvas.dot(point(x, 18.5), INK));
    canvas.outlined_blob(Blob::round(point(11.0, 2.0), 3.0), &EARTH[6..], EARTH[3]);
}

/// Paints a bronze bell that stands on its rim. `size` 1 is about as tall as a sailor.
pub(super) fn paint_bell(canvas: &mut Canvas, at: Vec2, size: f32) {
    let bronze = [ACID[0], ROT[0], EARTH[3], EARTH[5], EARTH[6], EARTH[7]];
    canvas.blob(Blob::round(at - Vec2::Y * 22.0 * size, 3.0 * size), &bronze);
    canvas.fill_with(
        Rect::from_corners(at + Vec2::new(-14.0, 3.0) * size, at + Vec2::new(14.0, -21.0) * size),
        |point| {
            let Vec2 { x, y } = (at - point) / size;
            let across = x / (7.5 * smoothstep(21.5, 15.0, y).sqrt() + 5.0 * smoothstep(11.0, -1.0, y));
            let bands = 0.25 * one_if((y - 3.0).abs() < 0.7 || (y - 14.0).abs() < 0.7);
            (across.abs() < 1.0 && y > -2.5 * (1.0 - across * across)).then(|| {
                let is_green = (x * 0.9).sin() * (y * 0.35 + x).sin() > 0.7;
                if is_green { WATER[4] } else { ramp_step(&bronze, 0.85 - 0.6 * (across - 0.35).abs() - bands) }
            })
        },
    );
}

/// Paints a weed whose stalks end in bladders of air.
fn paint_bladders(canvas: &mut Canvas, at: Vec2, time: f32) {
    for (lean, height, size) in [(-9.0, 13.0, 4.0), (9.0, 15.0, 4.4), (0.0, 20.0, 5.6)] {
        let tip = at + Vec2::new(lean + 1.5 * (time * 2.0 + lean).sin(), -height);
        canvas.tapered_path(&bezier(at, at - Vec2::Y * 8.0, tip, 4), [2.0, 1.0], &ACID[2..5]);
        canvas.outlined_blob(Blob::round(tip, size), &[WATER[4], WATER[5], WATER[6], EARTH[8]], WATER[1]);
    }
}

/// Paints a nest of rope and rags, with eggs and a glint of gold.
fn paint_nest(canvas: &mut Canvas, at: Vec2, _: f32) {
    canvas.blob_with(Blob::new(at - Vec2::Y * 2.0, 15.0, 8.0), |on, light| {
        ramp_step(&EARTH[1..6], light + 0.3 * (on.x * 17.0 + on.y * 9.0).sin())
    });
    canvas.blob(Blob::new(at - Vec2::Y * 4.0, 10.0, 4.0), &[EARTH[0]]);
    for (x, ramp) in [(-5.0, &BONE[3..]), (5.0, &BONE[3..]), (0.0, &EARTH[6..])] {
        canvas.outlined_blob(Blob::new(at + Vec2::new(x, -7.0), 3.4, 4.2), ramp, EARTH[1]);
    }
}

/// Paints a hole in the floor, with a rope down it.
fn paint_burrow(canvas: &mut Canvas, at: Vec2, _: f32) {
    canvas.blob(Blob::new(at, 16.0, 10.0), &FLESH[2..7]);
    canvas.blob_with(Blob::new(at - Vec2::Y, 11.0, 6.0), |on, _| {
        ramp_step(&[WATER[4], WATER[1], INK], on.length() * 1.3)
    });
    canvas.tapered_line(at + Vec2::new(13.0, -2.0), at + Vec2::new(14.0, -17.0), [1.4; 2], &EARTH[3..6]);
    canvas.polyline(&bezier(at + Vec2::new(13.0, -14.0), at + Vec2::new(3.0, -12.0), at, 5), BONE[5], 1.0);
}

/// Paints a seated skeleton that hugs a parcel.
fn paint_skeleton(canvas: &mut Canvas, at: Vec2, _: f32) {
    [-2.0, 3.0].into_iter().for_each(|y| canvas.bone(at + Vec2::new(8.0, y), Vec2::new(6.0, y * 0.3), BONE[5]));
    canvas.tapered_line(at + Vec2::new(-3.0, -1.0), at + Vec2::new(-5.0, -11.0), [4.6, 4.0], &WATER[1..4]);
    canvas.outlined_blob(Blob::new(at + Vec2::new(2.0, -6.0), 5.0, 4.0), &EARTH[5..], EARTH[2]);
    canvas.bone(at + Vec2::new(-1.0, -7.0), Vec2::new(4.0, 2.0), BONE[5]);
    canvas.skull(at + Vec2::new(-5.0, -18.0));
    canvas.tapered_line(at + Vec2::new(-10.0, -21.0), at + Vec2::new(0.0, -22.0), [1.4; 2], &[DANGER[0]]);
}

/// Paints a nerve: a bright spindle on jagged roots, or a limp one while it recovers.
pub fn paint_nerve(at: Vec2, is_ready: bool, time: f32) -> Canvas {
    let mut canvas = Canvas::around(at - Vec2::Y * 6.0, IVec2::splat(26));
    let ramp = if is_ready {
        [VOID[1], VOID[2], VOID[3], VOID[4], EARTH[8]]
    } else {
        [DUSK[2], DUSK[3], DUSK[4], DUSK[5], DUSK[5]]
    };
    // Jagged roots run out over the floor, so that it is not taken for a creature.
    for heading in (0..5).map(|root| Vec2::from_angle(root as f32 * 1.26 + at.x) * Vec2::new(1.0, 0.7)) {
        let root = [(0.0, 0.0), (7.0, 3.0), (11.0, -3.0), (17.0, 2.0), (23.0, -2.0)]
            .map(|(out, aside)| at + heading * out + heading.perp() * aside);
        canvas.polyline(&root.map(|point| point + Vec2::Y), INK, 1.0);
        canvas.polyline(&root, ramp[3], 1.0);
    }
    let height = if is_ready { 17.0 + (time * 5.0).sin() } else { 6.0 };
    let mut bud = Canvas::new(canvas.bounds());
    bud.tapered_path(&[at, at - Vec2::Y * height * 0.4], [1.2, 3.8], &ramp);
    bud.tapered_line(at - Vec2::Y * height * 0.4, at - Vec2::Y * height, [3.8, 0.5], &ramp);
    bud.outline(INK);
    canvas.overlay(&bud);

    canvas
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_feature_has_a_prop_that_shows() {
        for feature in crate::content::Rulebook::standard().features.values() {
            let canvas = paint(feature.prop, Vec2::ZERO, true, 0.0);
            assert!(canvas.bytes().chunks(4).filter(|pixel| pixel[3] == 255).count() > 100, "{}", feature.name);
        }
    }
}
