//! Paints a Great Spider: two ellipses, a marking, and eight legs that reach for the walls.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::spider_pose::{SpiderLook, SpiderPose, SpiderStyle};
use super::{fluff, prey};
use crate::art::Canvas;
use crate::art::palette::{BONE, DANGER, DUSK, EARTH, FLESH, INK, ramp_step};
use crate::art::shapes::Blob;

/// A raycast callback: given an origin, a direction and a limit, it returns the pixels to the first wall.
pub type WallRaycast<'a> = &'a dyn Fn(Vec2, Vec2, f32) -> f32;

/// Paints a spider in a pose, using `reach` to plant her feet on the walls.
pub fn paint(look: &SpiderLook, pose: &SpiderPose, reach: WallRaycast) -> Canvas {
    if look.guise == SpiderStyle::Fluff {
        return fluff::paint(look, pose);
    }
    let SpiderPose { at, heading, size, .. } = *pose;
    // The half size is rounded up to a multiple of 8.
    let mut canvas = Canvas::around(at, IVec2::splat(((size * 36.0) as i32 + 15) / 8 * 8));
    for side in [-1.0, 1.0] {
        for pair in 0..4 {
            // Alternate legs swing together, as a real spider's do.
            let phase = pose.gait.0 + PI * (pair as f32 + f32::from(side > 0.0));
            let joints = if pose.is_standing {
                standing_leg_joints(pose, side, pair, phase, reach)
            } else {
                braced_leg_joints(pose, side, pair, phase, reach)
            };
            // Out of her lair's glow, black legs need a lit edge.
            canvas.polyline(&joints.map(|joint| joint - 1.0)[1..], EARTH[6], (pose.gait.1 - 0.2).max(0.0));
            // From the side, the legs overlap, and thick ones would clot.
            let girth = if pose.is_standing { 0.65 } else { 1.0 } * size;
            // And the far four are fainter.
            let shade = if pose.is_standing && side < 0.0 { DUSK[3] } else { INK };
            canvas.tapered_path(&joints[..3], [girth * 1.2, girth * 0.75], &[shade]);
            canvas.tapered_line(joints[2], joints[3], [size * 0.6, 0.4], &[shade]);
            canvas.polyline(&joints[1..], shade, 1.0);
            canvas.dot(joints[1], look.coat[2]);
        }
    }

    let lift = if pose.is_standing { Vec2::NEG_Y * 2.5 * size } else { Vec2::ZERO };
    let rump = at - heading * 9.6 * size + lift;
    if let Some((load, wrapped)) = pose.load {
        // She drags it behind her, and brings it round to her forelegs to spin it.
        let is_spinning = wrapped > 0.0 && wrapped < 1.0;
        let bundle = if is_spinning { at + heading * 14.0 * size } else { rump - heading * 16.0 * size - lift };
        canvas.line(rump, bundle, BONE[5], 1.0);
        prey::paint_catch(&mut canvas, load, bundle, Vec2::from_angle(wrapped * 4.0 * PI).rotate(heading), wrapped);
    }
    let abdomen =
        Blob::new(rump, 7.9 * size * look.plumpness, 6.1 * size * look.plumpness).toward((at - rump).normalize());
    // A Queen goes black, and a dull colour turns to gold.
    let gilt = if look.mark.max_element() > 0.85 { look.mark } else { EARTH[6] };
    let (coat, mark) =
        if pose.is_crowned { ([DUSK[1], DUSK[2], DUSK[3], DUSK[5]], gilt) } else { (look.coat, look.mark) };
    canvas.blob(abdomen.grown(1.0), &[INK]);
    canvas.blob_with(abdomen, |on, light| {
        match if pose.is_crowned { (look.blazon)(on) && on.x < 0.55 } else { (look.marking)(on) } {
            _ if light > 0.93 => coat[3].lerp(EARTH[8], 0.5),
            true => mark * if light < 0.25 { 0.7 } else { 1.0 },
            false => ramp_step(&coat, light),
        }
    });

    let head = Blob::new(at + heading * size, 4.1 * size, 3.2 * size).toward(heading);
    let across = if pose.is_standing { heading } else { heading.perp() } * size;
    for side in [-1.0, 1.0] {
        let root = at + heading * 4.5 * size + across * side * 1.4;
        let tip = root + (heading * 2.6 - lift / size) * size + across * side * (pose.rearing - 0.4);
        canvas.tapered_line(root, tip, [size, 0.5], &[INK]);
        canvas.dot(tip, BONE[5]);
    }
    canvas.outlined_blob(head, &[DUSK[0], DUSK[1], DUSK[2], DUSK[4]], INK);
    for side in [-1.0, 1.0] {
        let eye = (at + heading * 3.2 * size + across * side * 1.2).floor() + 0.5;
        canvas.blob(
            Blob::round(eye, (0.62 * size).max(0.6)),
            &[if pose.is_crowned || pose.rearing > 0.3 { DANGER[1] } else { EARTH[7] }],
        );
    }
    if pose.is_struck {
        canvas.recolour_all(|_, colour| colour.lerp(EARTH[8], 0.96));
        canvas.outline(DANGER[0]);
    }
    if pose.is_crowned {
        canvas.crown(at + Vec2::NEG_Y * size * 0.5, size * 0.5);
    }
    canvas
}

/// Paints a spider's round portrait for her card, against a glow that her black legs show on.
pub fn portrait(look: &SpiderLook, is_crowned: bool) -> Canvas {
    let mut canvas = Canvas::around(Vec2::NEG_Y * 3.0, IVec2::splat(20));
    canvas.blob_with(Blob::round(Vec2::NEG_Y * 3.0, 19.8), |on, _| {
        ramp_step(if is_crowned { &FLESH[3..] } else { &EARTH[3..8] }, 1.0 - on.length_squared())
    });
    let pose = SpiderPose { is_crowned, ..SpiderPose::at_rest(Vec2::ZERO, Vec2::Y, 1.0) };
    canvas.overlay(&paint(look, &pose, &|_, heading, _| 19.0 - 3.0 * heading.y));
    canvas
}

/// Paints a dead spider on her back, who shrinks and loses her legs as `eaten` goes from 0 to 1.
pub(super) fn paint_carcass(look: &SpiderLook, at: Vec2, size: f32, eaten: f32) -> Canvas {
    let mut canvas = Canvas::around(at, IVec2::splat(32));
    for leg in (0..8).filter(|&leg| look.guise == SpiderStyle::Spider && leg as f32 >= eaten * 9.0 - 1.5) {
        let (side, pair) = (if leg % 2 == 0 { 1.0 } else { -1.0 }, (leg / 2) as f32);
        let twitch = (eaten * 60.0 + leg as f32 * 2.0).sin() * (1.0 - eaten);
        let (knee, rise) = (5.0 + 3.2 * pair + twitch, 12.0 - 2.8 * pair);
        let joints = [(1.0, 0.0), (knee, -rise * 0.5), (knee - 1.0, -rise - 1.0), (knee - 4.5, -rise - 2.0 + twitch)];
        canvas.tapered_path(&joints.map(|(out, up)| at + Vec2::new(side * out, up) * size), [size * 0.8, 0.5], &[INK]);
    }
    let left = size * (1.0 - 0.6 * eaten);
    canvas.outlined_blob(Blob::new(at + Vec2::Y * 4.0 * left, 6.5 * left, 5.0 * left), &look.coat, INK);
    canvas.outlined_blob(Blob::round(at - Vec2::Y * 1.5 * left, 3.0 * left), &DUSK[2..5], INK);
    canvas
}

/// Paints one spiderling. `scuttle` is the phase of its legs' cycle, in radians.
pub(super) fn paint_spiderling(canvas: &mut Canvas, at: Vec2, size: f32, scuttle: f32, guise: SpiderStyle) {
    let at = at.floor() + 0.5;
    if guise == SpiderStyle::Fluff {
        return canvas.outlined_blob(Blob::round(at, 1.8 * size), &BONE[4..], DUSK[2]);
    }
    for side in [-1.0, 1.0] {
        let lift = (scuttle.sin() * side).round() / size;
        let legs =
            [[(2.0, -1.4), (2.6, -2.6 + lift)], [(2.2, 0.0), (3.3, 0.6 - lift)], [(1.6, 1.5), (1.6 + lift, 2.6)]];
        for [knee, foot] in legs {
            canvas.polyline(&[(0.0, 0.0), knee, foot].map(|(x, y)| at + Vec2::new(x * side, y) * size), INK, 1.0);
        }
    }
    canvas.blob(Blob::round(at + Vec2::Y * 0.3 * size, 0.65 * size), &[INK]);
    canvas.outlined_blob(Blob::round(at - Vec2::Y * 1.4 * size, 0.6 * size), &[DUSK[7]], INK);
}

/// The hip, knee, ankle and foot of a leg seen from above, stretched toward the nearest wall.
fn braced_leg_joints(pose: &SpiderPose, side: f32, pair: usize, phase: f32, reach: WallRaycast) -> [Vec2; 4] {
    // For each pair, front to back, in radians: its angle from her heading, and the bend at its knee.
    let (splay, bend) = [(0.45, 0.6), (1.12, 0.42), (1.95, -0.4), (2.6, -0.64)][pair];
    let raised = if pair == 0 { pose.rearing } else { 0.0 };
    let splay = splay + pose.gait.1 * phase.sin() * 0.3 + raised * 0.3 * (pose.gait.0 * 1.5 + side).sin();
    let toward = |angle: f32| Vec2::from_angle(side * angle).rotate(pose.heading);
    let stretch = reach(pose.at, toward(splay), 29.0 * pose.size).max(6.0 + 12.0 * pose.size * pose.gait.1)
        * (1.0 - 0.2 * pose.gait.1 * phase.cos().max(0.0) - 0.3 * raised);
    // A leg with little room folds up.
    let bend = bend * (1.0 + (20.0 - stretch / pose.size).max(0.0) / 14.0);
    let joint = |out: f32, fold: f32| pose.at + toward(splay + bend * fold) * out;
    [
        joint(2.0 * pose.size, 1.0),
        joint((stretch * 0.52).max(7.5 * pose.size), 0.95),
        joint((stretch * 0.82).max(8.0 * pose.size), 0.3),
        joint(stretch, 0.0),
    ]
}

/// The hip, knee, ankle and foot of a leg seen from the side, with its foot on the floor.
fn standing_leg_joints(pose: &SpiderPose, side: f32, pair: usize, phase: f32, reach: WallRaycast) -> [Vec2; 4] {
    // For each pair, front to back, in pixels: how far ahead its foot is, and how high its knee.
    let (spread, knee) = [(26.0, 10.0), (15.0, 16.0), (-13.0, 11.0), (-26.0, 16.0)][pair];
    let ahead = Vec2::X * pose.heading.x.signum();
    let spread = (spread + side * 2.2 + pose.gait.1 * 5.0 * phase.sin()) * pose.size;
    let spread = reach(pose.at + Vec2::Y * 3.0, ahead * spread.signum(), spread.abs() + 2.0).max(3.0).copysign(spread)
        - 2.0 * spread.signum();
    let over = pose.at + ahead * spread;
    let step = pose.gait.1 * 4.0 * phase.cos().max(0.0) + if pair == 0 { 18.0 * pose.rearing * pose.size } else { 0.0 };
    let foot = over + Vec2::Y * (reach(over, Vec2::Y, 20.0 * pose.size) - step);
    let rise = Vec2::NEG_Y * (knee + side * 2.2) * pose.size;
    [pose.at, pose.at.lerp(over, 0.45) + rise, pose.at.lerp(over, 0.86) + rise * 0.25 - Vec2::Y * step / 2.0, foot]
}
