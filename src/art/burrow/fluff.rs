//! Paints a spider for arachnophobia mode: a ball of fluff in her own colours, with ears, two eyes and no legs.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::prey;
use super::spider_pose::{SpiderLook, SpiderPose};
use crate::art::Canvas;
use crate::art::palette::{BONE, EARTH, INK, ramp_step};
use crate::art::shapes::Blob;

/// Paints a spider as a hopping ball of fluff, with her load and crown if she has them.
pub(super) fn paint(look: &SpiderLook, pose: &SpiderPose) -> Canvas {
    let (size, hop) = (pose.size, (pose.gait.0 / 2.0).sin().abs() * pose.gait.1);
    let mut canvas = Canvas::around(pose.at, IVec2::splat((size * 30.0) as i32 + 8));
    if let Some((load, wrapped)) = pose.load {
        prey::paint_catch(&mut canvas, load, pose.at - pose.heading * 18.0 * size, pose.heading, wrapped);
    }
    let (at, radius) = (pose.at - Vec2::Y * 3.0 * hop, (7.5 + 1.5 * pose.rearing) * size);
    let mut body = Canvas::new(canvas.bounds());
    for side in [-1.0, 1.0] {
        body.blob(Blob::new(at + Vec2::new(side * 0.6, -1.0) * radius, 0.3 * radius, 0.42 * radius), &look.coat[1..]);
    }
    for tuft in 0..11 {
        body.blob(
            Blob::round(at + Vec2::from_angle(tuft as f32 * TAU / 11.0) * radius * 0.85, 0.3 * radius),
            &look.coat[1..],
        );
    }
    body.blob_with(Blob::round(at, radius), |on, light| {
        let belly = Vec2::new(on.y - 0.55, on.x) * 2.0;
        if belly.length() < 0.9 && (look.marking)(belly) { look.mark } else { ramp_step(&look.coat[1..], light) }
    });
    for side in [-1.0, 1.0] {
        let eye = at + (Vec2::new(side * 0.38, -0.2) + pose.heading * 0.15) * radius;
        body.blob(Blob::round(eye, 0.3 * radius), &[BONE[5]]);
        body.blob(Blob::round(eye + pose.heading * 0.08 * radius, 0.17 * radius), &[INK]);
        body.dot(eye - 0.1 * radius, EARTH[8]);
    }
    body.outline(INK);
    canvas.overlay(&body);
    if pose.is_crowned {
        canvas.crown(at - Vec2::Y * radius, size * 0.6);
    }
    canvas
}
