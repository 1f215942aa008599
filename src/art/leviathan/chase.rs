//! Paints the chase from the side: a storm at dusk, the ship, and the beast's signs. The waterline is y = 0.

use bevy::prelude::*;

use super::beast::BEAST_POSITION;
use super::sailor::{self, Outfit, SailorPose};
use crate::art::noise::Noise;
use crate::art::palette::{BONE, DANGER, DUSK, EARTH, FLESH, INK, WATER, ramp_lerp};
use crate::art::shapes::{Blob, bezier, place_points};
use crate::art::{Canvas, Detail, one_if, smoothstep};
use crate::rules::Dice;
use crate::rules::geometry::cells_covering;

/// The middle of the ship's hull, in pixels.
pub const SHIP_POSITION: Vec2 = Vec2::new(-140.0, 12.0);

const HORIZON_Y: f32 = -34.0;

/// Paints the still background: sky, clouds, sun and distant sea. `look` seeds the noise.
pub async fn paint_backdrop(bounds: IRect, look: u64, detail: Detail) -> Canvas {
    let dice = &mut Dice::new(look);
    let (clouds, wisps, swell) =
        (Noise::new(dice, 190.0, 34.0), Noise::new(dice, 50.0, 12.0), Noise::new(dice, 30.0, 2.6));
    let sun = Vec2::new(20.0, HORIZON_Y - 10.0);
    let mut canvas = Canvas::new(bounds);
    let colour = |point: Vec2| {
        let (under, glow) =
            (point.y - HORIZON_Y, smoothstep(260.0, 0.0, ((point - sun) * Vec2::new(0.7, 1.4)).length()));
        let cloud = |point: Vec2| clouds.at(point) + 0.3 * wisps.at(point) - (point.y - HORIZON_Y) / 260.0;
        Some(if under >= 0.0 {
            let glitter = one_if(swell.at(point) > 0.1 + (point.x - sun.x).abs() / (50.0 + under * 2.0));
            ramp_lerp(&WATER, 0.42 - under / 320.0 + 0.07 * swell.at(point)).lerp(EARTH[6], 0.85 * glitter)
        } else if cloud(point) > 0.42 {
            // Noise above 0.42 is cloud. Its lowest 4 pixels catch the sun.
            ramp_lerp(
                &DUSK,
                0.2 + 0.22 * glow + 0.4 * glow.sqrt() * one_if(cloud(point + Vec2::Y * 4.0) < 0.42)
                    - 0.12 * smoothstep(0.5, 0.9, cloud(point)),
            )
        } else if point.distance(sun) < 24.0 {
            EARTH[8]
        } else {
            ramp_lerp(
                &[DUSK[2], DUSK[4], DUSK[6], DUSK[7], FLESH[6], EARTH[6], EARTH[7]],
                0.5 + under / 420.0 + 0.5 * glow,
            )
        })
    };
    canvas.fill_by_rows(detail, colour).await;
    canvas
}

/// Paints the foreground waves and the whirlpool. `roughness` and `whirl` go from 0 to 1.
pub fn paint_waves(view: Rect, roughness: f32, whirl: f32, time: f32) -> Canvas {
    let area = Rect { min: view.min.with_y(-12.0), max: view.max.max(Vec2::Y * 40.0) };
    let mut canvas = Canvas::new(cells_covering(area));
    for x in canvas.bounds().min.x..canvas.bounds().max.x {
        let mut below = area.max.y as i32 + 1;
        // Five rows of waves, nearest first. Nearer rows are longer, taller and faster.
        for rank in (0..5).rev().map(|rank| rank as f32) {
            let phase = x as f32 / (17.0 + rank * 7.0) + time * (1.3 + rank * 0.25) + rank * 2.0;
            let crest = 1.0 - phase.sin().abs() + 0.3 * (phase * 0.43).sin();
            let top = 19.0 + rank * rank * 5.0 + rank * 11.0 - crest * (4.0 + rank * 2.0) * (1.0 + 1.2 * roughness);
            for y in top as i32..below {
                let depth = y as f32 - top;
                let foam = one_if(depth < 1.2 + 4.0 * roughness * (crest - 0.4));
                canvas.set(
                    IVec2::new(x, y),
                    ramp_lerp(&WATER, 0.46 - rank * 0.05 - depth.min(26.0) / 100.0 + 0.42 * foam),
                    1.0,
                );
            }
            below = below.min(top as i32);
        }
    }
    let pool = Blob::new(BEAST_POSITION + Vec2::Y * 18.0, 150.0 * whirl + 1.0, 34.0 * whirl + 1.0);
    if whirl > 0.0 {
        canvas.blob_with(pool, |on, _| {
            let arm = (on.to_angle() * 3.0 + on.length() * 15.0 + time * 5.0).sin();
            ramp_lerp(&WATER, on.length() * (0.42 + 0.14 * arm + 0.4 * one_if(arm > 0.8)) - 0.05)
        });
    }
    canvas
}

/// The pixel position of the feet of the sailor in deck slot `place`, as the ship rocks.
pub fn deck_position(place: usize, roughness: f32, time: f32) -> Vec2 {
    let along = 66.0 - 12.0 * place as f32;
    ship_to_world(along, -22.0 - (along / 30.0).powi(2), roughness, time)
}

/// Converts an offset from the ship's middle to world pixels, applying the ship's pitch and bob.
fn ship_to_world(along: f32, down: f32, roughness: f32, time: f32) -> Vec2 {
    // The ship pitches by 0.025 radians in a calm, and by 0.075 in a storm.
    let pitch = Vec2::from_angle((0.025 + 0.05 * roughness) * (time * 1.4).sin());
    SHIP_POSITION + pitch.rotate(Vec2::new(along, down)) + Vec2::Y * 2.5 * (time * 1.4 + 1.0).sin()
}

/// Paints the rocking ship and its crew. `crew` holds each sailor's deck slot and outfit. The `chosen` one is armed.
pub fn paint_ship(crew: &[(usize, Outfit)], chosen: usize, roughness: f32, time: f32) -> Canvas {
    let mut canvas = Canvas::around(SHIP_POSITION - Vec2::Y * 70.0, IVec2::new(140, 108));
    let at = |along: f32, down: f32| ship_to_world(along, down, roughness, time);
    // Each mast: its distance forward of the middle, and its height.
    for (step, height) in [(-34.0, 140.0), (30.0, 158.0)] {
        canvas.tapered_line(at(step, -20.0), at(step, -height), [2.2, 1.2], &EARTH[1..5]);
        // Each sail: the height of its yard, its drop, and half its width.
        for (top, drop, half) in [(height - 12.0, 34.0, 19.0), (height - 52.0, 46.0, 27.0)] {
            let belly = 7.0 + 2.0 * (time * 2.0 + top).sin();
            let leech = |side: f32| {
                bezier(
                    at(step + side * half, -top),
                    at(step + side * half + belly * 2.0, drop / 2.0 - top),
                    at(step + side * (half + 3.0), drop - top),
                    5,
                )
            };
            let corners: Vec<Vec2> = leech(1.0).into_iter().chain(leech(-1.0).into_iter().rev()).collect();
            canvas.polygon(&corners, |point| {
                let across = (point.x - at(step, -top).x) / half;
                ramp_lerp(
                    &[DUSK[5], BONE[3], BONE[4], BONE[5], EARTH[7]],
                    0.52 + 0.3 * across - 0.12 * one_if((across * 9.0).sin() > 0.9),
                )
            });
            canvas.tapered_line(at(step - half - 3.0, -top), at(step + half + 3.0, -top), [1.2; 2], &EARTH[2..5]);
        }
        canvas.polygon(
            &[at(step, -height), at(step + 18.0, 3.0 * (time * 6.0).sin() + 3.0 - height), at(step, 6.0 - height)],
            |_| DANGER[1],
        );
    }
    canvas.tapered_line(at(78.0, -26.0), at(122.0, -44.0), [2.2, 1.0], &EARTH[2..6]);
    canvas.outline(INK);
    // The ends of the three stays.
    for (from, to) in
        [((30.0, -150.0), (122.0, -44.0)), ((-34.0, -134.0), (-88.0, -36.0)), ((30.0, -150.0), (-34.0, -134.0))]
    {
        canvas.line(at(from.0, from.1), at(to.0, to.1), DUSK[1], 1.0);
    }
    for &(place, outfit) in crew.iter().rev() {
        let thrust = (place == chosen).then_some(0.0);
        let pose = SailorPose {
            feet: deck_position(place, roughness, time),
            aim: Vec2::new(0.95, -0.3),
            gait: (0.0, 0.0),
            thrust,
            upright: Vec2::NEG_Y,
            time,
        };
        canvas.overlay(&sailor::paint_sailor(&pose, outfit));
    }
    let mut hull = Canvas::new(canvas.bounds());
    // The hull's outline, clockwise from the top of the stern.
    let sheer = [
        (-92.0, -40.0),
        (-72.0, -36.0),
        (-70.0, -29.0),
        (-30.0, -25.0),
        (30.0, -25.0),
        (88.0, -33.0),
        (72.0, -4.0),
        (56.0, 16.0),
        (-70.0, 16.0),
        (-84.0, -10.0),
    ];
    hull.polygon(&sheer.map(|(along, down)| at(along, down)), |point| {
        let along = point.x - SHIP_POSITION.x;
        let down = point.y - at(along, -(along / 30.0).powi(2)).y;
        let is_a_port = (along.rem_euclid(20.0) - 10.0).abs() < 3.0 && (down + 13.0).abs() < 2.5;
        if is_a_port {
            EARTH[7]
        } else {
            ramp_lerp(
                &EARTH,
                0.24 - down / 260.0 + 0.3 * one_if((down + 21.0).abs() < 1.2)
                    - 0.1 * one_if(down.rem_euclid(4.0) < 1.0),
            )
        }
    });
    hull.outline(INK);
    canvas.overlay(&hull);
    canvas
}

/// Paints the debris of another ship, which drifts left as `part` goes from 0 to 1.
pub fn paint_wreckage(part: f32, time: f32) -> Canvas {
    let middle = Vec2::new(330.0 - 330.0 * part, 8.0);
    let (mut canvas, dice) = (Canvas::around(middle, IVec2::new(110, 70)), &mut Dice::new(2));
    canvas.tapered_line(middle + Vec2::Y * 8.0, middle + Vec2::new(24.0, -56.0), [2.4, 1.4], &EARTH[1..5]);
    canvas.polygon(
        &place_points(middle, Vec2::ONE, [(20.0, -48.0), (44.0, -30.0), (33.0, -26.0), (36.0, -12.0), (11.0, -22.0)]),
        |_| BONE[3],
    );
    for piece in 0..14 {
        let at = middle
            + Vec2::new(dice.between(-88.0, 88.0), dice.between(-4.0, 6.0) + 2.0 * (time * 2.0 + piece as f32).sin());
        let half = Vec2::from_angle(dice.between(-0.7, 0.7)) * dice.between(5.0, 15.0);
        canvas.tapered_line(at - half, at + half, [dice.between(1.5, 4.5), 1.5], &EARTH[1..6]);
    }
    canvas.outline(INK);
    canvas
}

/// Paints the beast's humps breaking the surface. They travel left as `part` goes from 0 to 1.
pub fn paint_humps(part: f32) -> Canvas {
    let mut canvas = Canvas::around(Vec2::new(120.0, 0.0), IVec2::new(230, 44));
    for hump in 0..5 {
        let at = Vec2::new(
            hump as f32 * 62.0 + 30.0 - 50.0 * part,
            34.0 - 24.0 * (part * 9.0 + hump as f32 * 1.3).sin().max(0.0) * smoothstep(1.0, 0.85, part),
        );
        canvas.polygon(&place_points(at, Vec2::ONE, [(-12.0, -14.0), (7.0, -36.0), (11.0, -14.0)]), |_| DUSK[4]);
        canvas.blob(Blob::new(at, 27.0, 19.0), &[DUSK[1], DUSK[2], DUSK[3], WATER[3]]);
    }
    canvas.outline(INK);
    canvas
}

/// Paints a sailor spinning through the air.
pub fn paint_tumbling_sailor(at: Vec2, outfit: Outfit, time: f32) -> Canvas {
    let upright = Vec2::from_angle(time * 9.0);
    sailor::paint_sailor(
        &SailorPose { feet: at, aim: Vec2::X, gait: (time * 20.0, 1.0), thrust: None, upright, time },
        outfit,
    )
}
