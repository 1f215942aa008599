//! Paints two kinds of squid, the Ningen, a drowned captain's ghost, and the beast's heart.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::CreaturePose;
use super::body::{BodyArt, CorpseStyle};
use crate::art::palette::{BONE, DANGER, DUSK, EARTH, FLESH, INK, VOID, WATER, ramp_step};
use crate::art::shapes::{Blob, bezier};
use crate::art::{Canvas, one_if, smoothstep};
use crate::rules::Dice;
use crate::rules::geometry::{cells, centre_of};

/// The art of the squids, the Ningen, the ghost and the heart, by body id.
pub(super) const BODIES: &[BodyArt] = &[
    BodyArt::new("ningen", paint_ningen, CorpseStyle::Toppled),
    BodyArt::new("ghost", paint_ghost, CorpseStyle::None),
    BodyArt::new("winged_squid", paint_winged_squid, CorpseStyle::Bloody),
    BodyArt::new("giant_squid", paint_giant_squid, CorpseStyle::Bloody),
    BodyArt::new("sea_beast_heart", paint_heart_creature, CorpseStyle::Bloody),
];

/// Paints a winged squid from above, flapping over its shadow.
pub(super) fn paint_winged_squid(stance: &CreaturePose) -> Canvas {
    let mut canvas = stance.blank_canvas(42);
    let beat = (stance.time * 15.0).sin() * (1.0 - stance.striking);
    let height = 15.0 + 2.0 * beat + 7.0 * stance.rearing - 10.0 * stance.striking;
    let at = |ahead: f32, across: f32| stance.top_view_point(ahead, across) - Vec2::Y * height;
    for side in [-1.0, 1.0] {
        let tip = at(1.0, side * (15.0 - 8.0 * stance.striking)) - Vec2::Y * 7.0 * beat;
        canvas.polygon(&[at(8.0, 0.0), tip, at(-3.0, side * 9.0), at(0.0, side * 5.0), at(-3.0, 0.0)], |_| VOID[3]);
        canvas.line(at(7.0, side), tip, VOID[4], 1.0);
    }
    for arm in -2..=2 {
        let wave = 3.0 * (stance.time * 9.0 + arm as f32).sin();
        canvas.polyline(
            &bezier(at(-4.0, arm as f32), at(-10.0, arm as f32 * 2.5), at(-17.0, arm as f32 * 2.0 + wave), 4),
            DUSK[8],
            1.0,
        );
    }
    canvas.tapered_line(at(-2.0, 0.0), at(11.0, 0.0), [3.8, 1.0], &[DUSK[7], DUSK[8], BONE[5]]);
    [-3.0, 3.0].into_iter().for_each(|side| canvas.outlined_blob(Blob::round(at(-2.0, side), 1.0), &[EARTH[7]], INK));
    stance.with_outline_and_shadow(canvas, 7.0)
}

/// Paints a half-rotten giant squid, whose eight arms lash outward as it strikes.
pub(super) fn paint_giant_squid(stance: &CreaturePose) -> Canvas {
    let reach = 44.0 - 10.0 * stance.rearing + 56.0 * smoothstep(0.0, 0.6, stance.striking);
    let (mut canvas, hide) =
        (stance.blank_canvas(reach.max(56.0) as i32 + 22), [FLESH[3], FLESH[5], FLESH[6], FLESH[7], BONE[5]]);
    for arm in 0..8 {
        let way = Vec2::from_angle(arm as f32 / 8.0 * TAU).rotate(stance.facing);
        let limb: Vec<Vec2> = (0..=10)
            .map(|joint| joint as f32 / 10.0)
            .map(|part| {
                let writhe =
                    8.0 * part * (part * 6.0 - stance.time * 2.5 + arm as f32 * 2.0).sin() * (1.0 - stance.striking);
                stance.at + way * (6.0 + part * reach) + way.perp() * writhe
                    - Vec2::Y * 22.0 * stance.rearing * part * part
            })
            .collect();
        canvas.tapered_path(&limb, [6.2, 1.8], &[FLESH[1]]);
        canvas.tapered_path(&limb, [5.2, 0.9], &hide[..4]);
        limb[2..9].iter().for_each(|&sucker| canvas.dot(sucker + Vec2::Y, EARTH[8]));
    }
    // -1.57 radians is straight up. The mantle leans back from the way it faces.
    let (lean, swell) = (Vec2::from_angle(-1.57 - 0.3 * stance.facing.x), (stance.time * 1.7).sin());
    let crown = stance.at + lean * 52.0;
    canvas.polygon(
        &[
            crown + lean * 8.0,
            crown - lean * 10.0 + lean.perp() * 17.0,
            crown - lean * 20.0,
            crown - lean * 10.0 - lean.perp() * 17.0,
        ],
        |_| FLESH[5],
    );
    let mantle = Blob::new(stance.at + lean * 27.0, 26.0, 13.0 + swell).toward(lean);
    canvas.blob(mantle.grown(1.0), &[FLESH[1]]);
    // Half of it has gone grey.
    canvas.blob_with(mantle, |on, light| {
        let is_rotten = on.y + 0.3 * (on.x * 9.0).sin() > 0.3;
        ramp_step(
            if is_rotten { &BONE[1..5] } else { &hide },
            light - 0.2 * one_if((on.x * 19.0).sin() * (on.y * 11.0).sin() > 0.75),
        )
    });
    canvas.outlined_blob(Blob::new(stance.at - Vec2::Y * 4.0, 15.0, 10.0), &hide, FLESH[1]);
    for side in [-1.0, 1.0] {
        let eye = stance.at + Vec2::new(side * 9.0, -6.0);
        canvas.outlined_blob(Blob::round(eye, 4.6), &[if side < 0.0 { EARTH[7] } else { BONE[4] }], INK);
        canvas.blob(Blob::round(eye + stance.facing * 1.5, 2.2), &[if side < 0.0 { INK } else { BONE[3] }]);
    }
    stance.with_outline_and_shadow(canvas, 24.0)
}

/// Paints the Ningen: a tall, pale, stooping humanoid.
pub(super) fn paint_ningen(stance: &CreaturePose) -> Canvas {
    let (mut canvas, skin) = (stance.blank_canvas(52), [WATER[4], BONE[4], BONE[5], EARTH[8], EARTH[8]]);
    let sway = (stance.gait.0 * 0.6).sin() * stance.gait.1;
    let at = |ahead: f32, up: f32| stance.side_view_point(ahead + up * 0.05 * (sway + (stance.time * 1.3).sin()), up);
    for side in [-1.0, 1.0] {
        canvas.tapered_path(
            &[at(side * 3.0, 20.0), at(side * (4.0 + 4.0 * sway) + 2.0, 10.0), at(side * (4.0 + 7.0 * sway), 1.0)],
            [3.6, 1.6],
            &skin,
        );
    }
    canvas.tapered_path(&bezier(at(-1.0, 20.0), at(-3.0, 38.0), at(6.0, 38.0), 5), [7.0, 9.5], &skin);
    for side in [-1.0, 1.0] {
        let hand = at(side * 9.0 + 3.0 + 20.0 * stance.striking, 9.0 + 34.0 * stance.rearing + side * 2.0 * sway);
        canvas.tapered_path(&bezier(at(side * 5.0, 29.0), at(side * 13.0, 24.0), hand, 5), [2.2, 1.0], &skin[..4]);
        [-2.0, 0.0, 2.0].into_iter().for_each(|finger| canvas.line(hand, hand + Vec2::new(finger, 4.0), BONE[5], 1.0));
    }
    [5.0, 12.0].into_iter().for_each(|eye| canvas.blob(Blob::new(at(eye, 39.0), 1.3, 1.8), &[INK]));
    canvas.polyline(&bezier(at(4.0, 33.0), at(9.0, 35.0), at(13.0, 33.0), 4), WATER[3], 1.0);
    stance.with_outline_and_shadow(canvas, 11.0)
}

/// Paints a drowned captain's ghost: glowing, translucent, and fading toward the floor.
pub(super) fn paint_ghost(stance: &CreaturePose) -> Canvas {
    let (mut body, shroud) = (stance.blank_canvas(40), &WATER[4..]);
    let at = |ahead: f32, up: f32| {
        stance.side_view_point(ahead, up + 2.0 * (stance.time * 2.0).sin() + 4.0 * stance.rearing)
    };
    body.tapered_path(
        &bezier(at(0.0, 20.0), at(2.0, 6.0), at(-7.0 + 3.0 * (stance.time * 3.0).sin(), 1.0), 6),
        [6.0, 1.0],
        shroud,
    );
    for side in [-1.0, 1.0] {
        body.tapered_path(
            &[
                at(side * 4.0, 22.0),
                at(side * 9.0, 19.0 + 6.0 * stance.rearing),
                at(side * 8.0 + 6.0, 16.0 + 18.0 * stance.rearing),
            ],
            [2.2, 0.8],
            shroud,
        );
    }
    body.blob(Blob::new(at(0.5, 28.0), 4.2, 5.0), &[WATER[6], EARTH[8]]);
    body.polygon(&[at(-9.0, 32.0), at(0.0, 39.0), at(9.0, 32.0), at(0.0, 31.0)], |_| WATER[3]);
    let glare = if stance.rearing > 0.0 { DANGER[1] } else { INK };
    [-1.0, 3.0].into_iter().for_each(|eye| body.blob(Blob::round(at(eye, 29.0), 1.2), &[glare]));
    body.blob(Blob::new(at(1.0, 25.0), 1.2, 1.2 + 1.6 * stance.rearing), &[INK]);
    let mut canvas = Canvas::new(body.bounds());
    canvas.translucent_blob(Blob::round(at(0.0, 20.0), 28.0), WATER[5], 0.6, true);
    for pixel in cells(body.bounds()).filter(|&pixel| body.is_opaque(pixel)) {
        canvas.blend_pixel(
            pixel,
            body.colour(pixel),
            0.35 + 0.6 * smoothstep(2.0, 22.0, stance.at.y - centre_of(pixel).y),
        );
    }
    canvas
}

/// Paints the beast's beating heart as a creature, which swells as it winds up.
fn paint_heart_creature(stance: &CreaturePose) -> Canvas {
    let CreaturePose { at, rearing, time, look, .. } = *stance;
    let mut canvas = Canvas::around(at - Vec2::Y * 24.0, IVec2::new(48, 62));
    crate::art::leviathan::fixtures::paint_heart(&mut canvas, at, 27.0 + 6.0 * rearing, time, &mut Dice::new(look));
    stance.with_outline_and_shadow(canvas, 32.0)
}
