//! Paints the Web of Worlds: a turning web over a well of stars, with a lamp on its rim for each token.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::ornament;
use super::style::BurrowStyle;
use crate::art::palette::{DUSK, EARTH, INK, WATER, ramp_lerp};
use crate::art::shapes::Blob;
use crate::art::{Canvas, smoothstep};
use crate::rules::Dice;
use crate::rules::geometry::{cells, centre_of};

/// How many lamps are on the rim.
const LAMP_COUNT: u32 = 14;
/// How far the Web's light falls on the rock, in pixels.
pub(super) const GLOW_WIDTH: f32 = 17.0;

/// Paints the Web of Worlds in `area`, with `tokens` of its lamps lit, at `time` in seconds.
pub(super) fn paint(canvas: &mut Canvas, area: Rect, style: &BurrowStyle, tokens: u32, time: f32, dice: &mut Dice) {
    let (hub, radius) = (area.center(), area.half_size().x + 1.0);
    let light = style.web;
    let well = [DUSK[1], light[2], light[3], light[4], light[5], light[7], EARTH[8]];
    let core = 14.0 + 0.6 * tokens as f32;
    for at in cells(canvas.bounds()) {
        let near = smoothstep(radius + GLOW_WIDTH, radius, centre_of(at).distance(hub));
        canvas.blend_pixel(at, light[3], 0.8 * near * near);
    }
    canvas.fill_with(area.inflate(8.0), |point| {
        let (distance, bearing) = (point.distance(hub), (point - hub).to_angle());
        if distance < radius {
            let swirl = (bearing * 2.0 + distance * 0.17 - time * 0.8).sin();
            Some(ramp_lerp(
                &well,
                (-distance / core).exp() + 0.08 * swirl + 0.1 + 0.42 * smoothstep(radius - 6.0, radius, distance),
            ))
        } else {
            // The rim is a ring of 28 stones.
            let is_joint = (bearing / TAU * 28.0).rem_euclid(1.0) < 0.2 || !(1.0..4.0).contains(&(distance - radius));
            let stone = if is_joint { 0.0 } else { 1.0 - (distance - radius) / 8.0 };
            (distance < radius + 5.0).then(|| ramp_lerp(&[INK, DUSK[2], light[2], light[3], light[5]], stone))
        }
    });

    // The web turns 0.07 radians a second: once in 90 seconds.
    let turned = |part: f32| Vec2::from_angle(part * TAU + time * 0.07);
    for spoke in 0..style.spokes {
        let [this, between, next] = [0.0, 0.5, 1.0].map(|step| turned((spoke as f32 + step) / style.spokes as f32));
        canvas.line(hub, hub + this * radius, light[5], 1.0);
        for ring in 1..6 {
            let ring = ring as f32 * radius / 5.6;
            canvas.polyline(
                &[this, between * 0.92, next].map(|way| hub + way * ring),
                if ring < radius / 2.0 { light[7] } else { light[5] },
                1.0,
            );
        }
    }
    ornament::paint(canvas, style, hub, LAMP_COUNT, |heading| Some(hub + heading * (radius + 4.0)));
    for spoke in 0..LAMP_COUNT {
        let lamp = hub + Vec2::from_angle((spoke as f32 / LAMP_COUNT as f32 - 0.25) * TAU) * (radius + 2.5);
        if spoke < tokens {
            canvas.sparkle(lamp, 3.0, WATER[6]);
        }
        canvas.outlined_blob(Blob::round(lamp, 1.8), &[if spoke < tokens { EARTH[8] } else { WATER[4] }], INK);
    }

    for star in 0..70 {
        let at = hub + turned(dice.between(0.0, 1.0)) * dice.between(0.04, 0.92).sqrt() * radius;
        let colour = *dice.pick(&[EARTH[7], WATER[6], light[7]]);
        if star < 8 {
            canvas.sparkle(at, 2.0 + (time * 2.0 + star as f32).sin().round(), colour);
        } else {
            canvas.dot(at, colour);
        }
    }
    canvas.sparkle(hub, 7.0, EARTH[8]);
    canvas.blob(Blob::round(hub, 3.0), &[EARTH[8]]);
}
