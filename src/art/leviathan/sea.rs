//! Paints the open sea from the side: the beast below, and the ship waiting under the dawn.

use bevy::prelude::*;

use super::chase;
use super::sailor::Outfit;
use crate::art::noise::{CellNoise, Noise};
use crate::art::palette::{BONE, DANGER, DUSK, EARTH, FLESH, INK, WATER, ramp_lerp};
use crate::art::shapes::Blob;
use crate::art::{Canvas, Detail, one_if, smoothstep};
use crate::rules::Dice;

/// Pixels in a foot of depth. The surface is at 0.
pub const PIXELS_PER_FOOT: f32 = 4.0;

/// Paints the backdrop of the swim to the surface. The beast's back is just under `depth` feet, its torn gill at x = 0.
pub async fn paint(bounds: IRect, depth: f32, look: u64, detail: Detail) -> Canvas {
    let dice = &mut Dice::new(look);
    let (rays, swell, scales) =
        (Noise::new(dice, 46.0, 900.0), Noise::new(dice, 60.0, 5.0), CellNoise::new(dice, 17.0, 10.0));
    let sun = Vec2::new(90.0, -26.0);
    // The y of the beast's back: an arch that peaks at x = 60, and is steeper toward the head.
    let back = |x: f32| {
        depth * PIXELS_PER_FOOT
            + 26.0
            + ((x - 60.0) / 34.0).powi(2) * if x < 60.0 { 0.9 } else { 0.3 }
            + 3.0 * (x / 23.0).sin()
    };
    let mut canvas = Canvas::new(bounds);
    let colour = |point: Vec2| {
        let under = point.y - 2.0 * (point.x / 19.0).sin() - (point.x / 7.0).sin();
        let hide = point.y - back(point.x);
        Some(if under < 0.0 {
            let sky = [DUSK[2], DUSK[4], DUSK[6], DUSK[7], FLESH[6], EARTH[6], EARTH[7]];
            let cloud = 0.14 * one_if(swell.at(point * Vec2::new(0.45, 0.55)) > 0.55);
            if point.distance(sun) < 17.0 {
                EARTH[8]
            } else {
                ramp_lerp(&sky, 0.78 + point.y / 240.0 + 0.3 * smoothstep(190.0, 0.0, point.distance(sun)) - cloud)
            }
        } else if hide < 0.0 {
            let ray =
                smoothstep(0.0, 0.7, rays.at(Vec2::new(point.x - point.y * 0.3, 0.0))) * smoothstep(900.0, 0.0, under);
            let glitter = one_if(swell.at(point) > 0.25 + under / 70.0) + 2.0 * one_if(under < 1.5);
            ramp_lerp(&WATER, 0.1 + 0.56 * (-under / 330.0).exp() + 0.15 * ray + 0.16 * glitter)
        } else {
            let ridge = 0.34 * smoothstep(46.0, 0.0, hide) + 0.3 * one_if(hide < 1.5);
            ramp_lerp(
                &[INK, DUSK[1], DUSK[2], DUSK[4], WATER[3], WATER[4]],
                0.22 + ridge + 0.07 * scales.shade(point) - 0.16 * one_if(scales.edge(point) < 0.12),
            )
        })
    };
    canvas.fill_by_rows(detail, colour).await;

    for gill in -2..=2 {
        let x = gill as f32 * 20.0;
        // 1.42 radians is nearly upright. The middle gill is the torn one.
        let slit = Blob::new(Vec2::new(x, back(x) + 34.0), 30.0, if gill == 0 { 6.0 } else { 2.2 })
            .toward(Vec2::from_angle(1.42));
        canvas.outlined_blob(slit, &[FLESH[4], DANGER[0], FLESH[2], FLESH[1]], INK);
    }
    canvas.translucent_blob(Blob::new(Vec2::new(6.0, back(0.0) - 6.0), 50.0, 44.0), DANGER[0], 0.8, true);
    for spine in 0..6 {
        let x = 84.0 + 44.0 * spine as f32;
        let root = Vec2::new(x, back(x) + 4.0);
        canvas.tapered_line(
            root,
            root + Vec2::new(20.0, -44.0 + 4.0 * spine as f32),
            [10.0, 0.6],
            &[FLESH[1], FLESH[2], FLESH[4]],
        );
    }
    for _ in 0..60 {
        let x = dice.between(-260.0, 320.0);
        let barnacle = Blob::round(Vec2::new(x, back(x) + dice.between(3.0, 22.0)), dice.between(1.0, 3.0));
        canvas.outlined_blob(barnacle, &BONE[1..4], INK);
    }
    let eye = Vec2::new(-104.0, back(-104.0) + 28.0);
    canvas.outlined_blob(Blob::new(eye, 25.0, 19.0), &DUSK[1..5], INK);
    canvas.outlined_blob(Blob::new(eye, 18.0, 13.0), &EARTH[4..8], INK);
    canvas.blob(Blob::new(eye + Vec2::new(4.0, -2.0), 3.0, 11.0), &[INK]);

    // A school of nine fish for each 110 pixels of height.
    for _ in 0..bounds.height() / 110 {
        let school = Vec2::new(dice.between(-330.0, 330.0), dice.between(30.0, (depth * PIXELS_PER_FOOT).max(31.0)));
        for _ in 0..9 {
            let fish = school + dice.direction() * dice.between(0.0, 1.0) * Vec2::new(34.0, 13.0);
            canvas.tapered_line(fish, fish + Vec2::new(5.0, 0.5), [1.4, 0.4], &[WATER[1]]);
        }
    }
    // The deck slots of three sailors on watch.
    let watch = [1, 3, 4].map(|place| (place, Outfit { look: dice.next_u64(), ..default() }));
    let mut ship = chase::paint_ship(&watch, 0, 0.0, 0.0);
    ship.recolour_all(|point, colour| {
        colour.lerp(WATER[3], 0.62 * one_if(point.y > 2.0 * (point.x / 19.0).sin() + 4.0))
    });
    canvas.overlay(&ship);
    canvas
}
