//! Paints the picture that ends a dive: adrift at dawn, or fallen in the dark.

use bevy::math::{IRect, IVec2};
use bevy::prelude::*;

use super::bestiary::CreaturePose;
use super::bestiary::{BodyArt, initial_spine};
use super::hazards::paint_loose_torch;
use super::sailor::{Outfit, SailorPose, paint_sailor};
use crate::art::palette::{ACID, DUSK, EARTH, FLESH, WATER, ramp_step};
use crate::art::shapes::{Blob, bezier};
use crate::art::{Canvas, one_if};
use crate::content::RelicKind;

/// The bounds of an ending's picture, in pixels. The ground or the waterline is y = 0.
const FRAME: IRect = IRect { min: IVec2::new(-130, -62), max: IVec2::new(130, 16) };

/// Paints the survivors on a raft at dawn, with the relics that they brought up. The first is the player.
pub fn paint_escape(sailors: &[Outfit], relics: &[RelicKind]) -> Canvas {
    let (mut canvas, sun) = (Canvas::new(FRAME), Vec2::new(78.0, -12.0));
    canvas.fill_with(FRAME.as_rect(), |point| {
        Some(match point.y + 9.0 {
            0.0.. if (point.x * 0.3 + point.y * point.y).sin() > (point.x - sun.x).abs() / 22.0 => EARTH[7],
            depth @ 0.0.. => ramp_step(&WATER, 0.55 - depth / 80.0 + 0.08 * (point.x * 0.2 + point.y * 2.0).sin()),
            _ if point.distance(sun) < 15.0 => EARTH[8],
            _ => ramp_step(
                &[DUSK[4], DUSK[5], DUSK[6], DUSK[7], FLESH[6], EARTH[6], EARTH[7]],
                1.0 - ((point - sun) * Vec2::new(0.45, 1.7)).length() / 135.0,
            ),
        })
    });
    // The beast's back, going away.
    for hump in [-112.0, -96.0, -82.0] {
        canvas.polygon(
            &bezier(Vec2::new(hump - 7.0, -9.0), Vec2::new(hump, -22.0), Vec2::new(hump + 7.0, -9.0), 8),
            |_| ACID[0],
        );
    }
    let (left, right) =
        (-20.0 - 18.0 * sailors.len().min(4).saturating_sub(1) as f32, 16.0 + 20.0 * relics.len() as f32);
    for y in [4.0, 7.0] {
        canvas.tapered_line(Vec2::new(left, y), Vec2::new(right, y), [2.6, 2.6], &EARTH[1..5]);
    }
    for (place, &outfit) in sailors.iter().take(4).enumerate().rev() {
        canvas.overlay(&paint_sailor(
            &SailorPose::standing(Vec2::new(-8.0 - 18.0 * place as f32, 3.0), Vec2::new(0.45, -0.89)),
            outfit,
        ));
    }
    for (place, &make) in relics.iter().enumerate() {
        canvas.relic(Vec2::new(18.0 + 20.0 * place as f32, -8.0), make, 0.9);
    }
    canvas
}

/// Paints a sailor fallen under the beast's ribs beside a dropped torch, and the creature that did it, if one did.
pub fn paint_death(outfit: Outfit, killer: Option<&BodyArt>, is_drowned: bool) -> Canvas {
    let (mut canvas, ramp) = (Canvas::new(FRAME), if is_drowned { &WATER[..5] } else { &FLESH[..5] });
    canvas.fill_with(FRAME.as_rect(), |point| {
        let is_a_rib = point.y < -8.0 && (point.x * (1.0 + point.y * point.y / 9000.0) / 7.0).sin() > 0.72;
        Some(ramp_step(
            ramp,
            0.8 - (point * Vec2::new(1.0, 1.7)).length() / 170.0 + 0.2 * one_if(is_a_rib)
                - 0.2 * one_if(point.y < -8.0),
        ))
    });
    if let Some(body) = killer {
        let at = Vec2::new(34.0, -4.0);
        let spine = initial_spine(at, Vec2::NEG_X);
        canvas.overlay(&(body.paint)(&CreaturePose {
            spine: &spine,
            rearing: 0.6,
            ..CreaturePose::still(at, Vec2::NEG_X, 1)
        }));
    }
    let feet = Vec2::new(-14.0, if is_drowned { -12.0 } else { 10.0 });
    canvas.overlay(&paint_sailor(
        &SailorPose { upright: Vec2::NEG_X, thrust: None, ..SailorPose::standing(feet, Vec2::X) },
        outfit,
    ));
    canvas.overlay(&paint_loose_torch(Vec2::new(-46.0, 7.0), !is_drowned, false, 0.3));
    for bubble in (0..4).filter(|_| is_drowned).map(|bubble| bubble as f32) {
        canvas.outlined_blob(
            Blob::round(Vec2::new(-25.0 + 3.0 * (bubble * 2.0).sin(), -31.0 - 8.0 * bubble), 1.0 + 0.5 * bubble),
            &WATER[4..],
            WATER[6],
        );
    }
    canvas
}
