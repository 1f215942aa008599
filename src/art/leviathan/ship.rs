//! Paints a swallowed ship from outside, built up from slices of hull, with her bow lifted and her stern gone under.

use bevy::prelude::*;

use crate::art::noise::Noise;
use crate::art::palette::{ACID, BONE, DANGER, DUSK, EARTH, INK, Rgb, ramp_lerp};
use crate::art::shapes::{Blob, bezier, place_points};
use crate::art::{Canvas, one_if, smoothstep};
use crate::content::WreckKind;
use crate::rules::Dice;
use crate::rules::geometry::cell_of;

/// The unit vector from the wreck's stern to its bow: right, and about 13 degrees up the screen.
const BOW_DIRECTION: Vec2 = Vec2::new(0.976, -0.218);
/// The scale that squashes floor positions vertically, since the floor is seen at a slant.
const FORESHORTENING: Vec2 = Vec2::new(1.0, 0.72);
/// The height of the hull's straight side below the deck, in pixels.
const FREEBOARD: f32 = 11.0;

/// The height of the deck in pixels, `along` pixels toward the bow.
fn deck_height(along: f32) -> f32 {
    13.0 + 0.26 * along + 0.003 * (along - 30.0).max(0.0).powi(2)
}

/// Paints a wreck's hull, mast and rigging: afloat in acid with a sail, or ruined with a broken mast.
pub(super) fn paint_wreck(kind: WreckKind, keel: Vec2, dice: &mut Dice) -> Canvas {
    let mut canvas =
        Canvas::new(IRect::from_corners(cell_of(keel) - IVec2::new(100, 118), cell_of(keel) + IVec2::new(110, 42)));
    let aboard = |along: f32, across: f32| {
        keel + BOW_DIRECTION.rotate(Vec2::new(along, across)) * FORESHORTENING - Vec2::Y * deck_height(along).max(0.0)
    };
    let is_afloat = kind == WreckKind::Ship;
    let stain = if is_afloat { ACID[3] } else { EARTH[0] };

    // Stack horizontal slices, one pixel apart, from the waterline up.
    for slice in 0..40 {
        let height = slice as f32;
        canvas.fill_with(Rect::from_center_half_size(keel - Vec2::Y * height, Vec2::new(76.0, 32.0)), |point| {
            let place =
                (BOW_DIRECTION * Vec2::new(1.0, -1.0)).rotate((point - keel + Vec2::Y * height) / FORESHORTENING);
            Some(hull_colour(place, height, is_afloat)?.lerp(stain, 0.6 * smoothstep(7.0, 0.0, height)))
        });
    }
    for (frame, side) in (0..4).flat_map(|frame| [(frame as f32, -1.0), (frame as f32, 1.0)]) {
        let foot = aboard(-52.0 - frame * 9.0, side * (20.0 - frame * 2.0));
        canvas.tapered_path(
            &bezier(foot, foot + Vec2::new(-7.0, -8.0), foot + Vec2::new(-2.0, -17.0 + frame * 3.0), 4),
            [2.0, 0.8],
            &EARTH[2..6],
        );
    }
    canvas.tapered_line(aboard(64.0, 0.0), aboard(96.0, 0.0), [2.3, 1.0], &EARTH[1..6]);

    let step = aboard(10.0, 0.0);
    let masthead = step + if is_afloat { Vec2::new(-28.0, -84.0) } else { Vec2::new(-11.0, -32.0) };
    canvas.tapered_line(step, masthead, [3.8, 2.7], &[INK]);
    canvas.tapered_line(step, masthead, [2.8, 1.7], &EARTH[1..6]);
    if is_afloat {
        paint_sail(&mut canvas, masthead, dice);
    }
    canvas.outline(if is_afloat { ACID[0] } else { INK });
    // Where each rope meets the ship. A ruined ship keeps only the last two.
    for (along, across) in [(96.0, 0.0), (48.0, -12.0), (-24.0, -21.0), (-10.0, 23.0), (-2.0, 23.0)]
        .into_iter()
        .skip(if is_afloat { 0 } else { 3 })
    {
        let (top, foot) = (masthead + Vec2::new(2.0, 7.0), aboard(along, across));
        canvas.polyline(
            &bezier(top, top.midpoint(foot) + Vec2::Y * 12.0, foot, 10),
            if along > 90.0 { BONE[2] } else { DUSK[1] },
            1.0,
        );
    }

    let mut water = Canvas::new(canvas.bounds());
    water.translucent_blob(
        Blob::new(keel + Vec2::new(2.0, 8.0), 74.0, 19.0).toward(BOW_DIRECTION),
        if is_afloat { ACID[0] } else { INK },
        0.5,
        false,
    );
    if is_afloat {
        let wake = |along: f32| {
            keel + BOW_DIRECTION.rotate(Vec2::new(along, 23.0 - along.max(0.0).powi(2) * 0.007)) * FORESHORTENING
        };
        (0..9).for_each(|wave| {
            water.tapered_line(wake(wave as f32 * 11.0 - 46.0), wake(wave as f32 * 11.0 - 39.0), [1.3, 0.7], &[ACID[6]])
        });
    }
    water.overlay(&canvas);
    water
}

/// The hull's colour at a place along and across it, and a height, or `None` if there is no hull there.
fn hull_colour(place: Vec2, height: f32, is_whole: bool) -> Option<Rgb> {
    let up = height - deck_height(place.x) + FREEBOARD;
    // The hull narrows toward the keel.
    let fullness = 1.0 - 0.0028 * (FREEBOARD - up).max(0.0).powf(1.5);
    // Half the hull's width: 24 pixels amidships, and nothing at the bow, 73 pixels forward.
    let beam = 24.0
        * fullness
        * (1.0 - (place.x.max(0.0) / 73.0 / fullness).powf(2.6))
        * (1.0 - (place.x.min(0.0) / 120.0).powi(2));
    let inboard = beam - place.y.abs();
    if inboard < 0.0 || up >= FREEBOARD || place.x < -50.0 {
        return None;
    }
    // Each plank, and each length of it, has a shade of its own.
    let grain = |plank: f32| (plank * 33.0 + (place.x / 16.0 + plank * 0.4).floor() * 9.0).sin();
    let is_stove = |centre: Vec2, radii: Vec2, at: Vec2, plank: f32| {
        ((at - centre) / radii).length() + 0.33 * (plank * 91.0).sin() < 1.0
    };
    let framing = if place.x.rem_euclid(6.5) < 1.7 { EARTH[2] } else { INK };
    let age = if is_whole { 0.0 } else { 0.12 };
    if up < FREEBOARD - 1.2 {
        let strake = (up / 3.5).floor();
        let is_port = ((place.x + 5.0).rem_euclid(17.0) - 8.0).abs() < 2.3 && (up - 5.0).abs() < 2.0;
        return Some(match is_stove(Vec2::new(24.0, -7.0), Vec2::new(15.0, 8.0), Vec2::new(place.x, up), strake) {
            true => framing,
            false if is_port => INK,
            false => ramp_lerp(
                &EARTH,
                0.2 + 0.05 * grain(strake) - 0.14 * one_if(up.rem_euclid(3.5) < 1.0)
                    + 0.1 * one_if((up - 5.0).abs() < 3.0),
            ),
        });
    }
    let plank = (place.y / 4.5).floor();
    let hatch = (place - Vec2::X * 30.0).abs().max_element();
    Some(match inboard {
        ..2.6 if (place.x * 0.17 + place.y).sin() < 0.85 => ramp_lerp(&EARTH, 0.72 - age * 2.0),
        _ if is_stove(Vec2::new(-16.0, 3.0), Vec2::new(if is_whole { 13.0 } else { 26.0 }, 12.0), place, plank) => {
            framing
        }
        _ if hatch < 5.0 && place.x.rem_euclid(3.0) > 1.0 && place.y.rem_euclid(3.0) > 1.0 => INK,
        _ => ramp_lerp(
            &EARTH,
            0.47 - age + 0.07 * grain(plank)
                - 0.18 * one_if(place.y.rem_euclid(4.5) < 1.3)
                - 0.24 * one_if(inboard < 5.5),
        ),
    })
}

/// Paints a tattered, acid-stained sail, with its yard and a red pennant.
fn paint_sail(canvas: &mut Canvas, masthead: Vec2, dice: &mut Dice) {
    let (rags, holes) = (Noise::new(dice, 6.0, 50.0), Noise::new(dice, 10.0, 14.0));
    let yard = place_points(masthead, Vec2::ONE, [(-26.0, 31.0), (38.0, 10.0)]);
    let mut cloth = Canvas::new(canvas.bounds());
    cloth.fill_with(Rect::from_corners(masthead + Vec2::new(-26.0, 8.0), masthead + Vec2::new(50.0, 76.0)), |point| {
        // Pixels below the yard, whose slope is 0.328.
        let drop = point.y - yard[0].y + (point.x - yard[0].x) * 0.328;
        let across = point.x - yard[0].x - 8.0 * smoothstep(0.0, 26.0, drop);
        let is_cloth = (0.0..33.0 + 14.0 * rags.at(point)).contains(&drop)
            && (0.0..63.0).contains(&across)
            && holes.at(point) < 0.72;
        is_cloth.then(|| {
            ramp_lerp(&BONE, 0.68 + 0.17 * (across * 0.36 + holes.at(point)).sin() - across * 0.003)
                .lerp(ACID[5], 0.55 * smoothstep(14.0, 52.0, drop))
        })
    });
    cloth.tapered_line(yard[0] - Vec2::new(3.0, -1.0), yard[1] + Vec2::new(3.0, -1.0), [1.7; 2], &EARTH[2..6]);
    cloth.polygon(
        &place_points(masthead, Vec2::ONE, [(0.0, 0.0), (16.0, -1.0), (11.0, 3.0), (19.0, 7.0), (2.0, 7.0)]),
        |_| DANGER[0],
    );
    cloth.outline(DUSK[1]);
    canvas.overlay(&cloth);
}
