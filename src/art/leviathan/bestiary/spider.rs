//! Paints a Great Spider inside the beast, with the markings that she had in the burrow.

use bevy::prelude::*;

use super::body::{BodyArt, CorpseStyle, CreaturePose};
use crate::art::Canvas;
use crate::art::burrow::spider;
use crate::art::burrow::spider_pose::{SpiderLook, SpiderPose};
use crate::art::palette::DUSK;
use crate::art::shapes::Blob;

/// The art of the generic spider body.
pub(super) const BODIES: &[BodyArt] =
    &[BodyArt::new("spider", |it| paint((6, it.look), it, default()), CorpseStyle::Bloody)];

/// Paints a Great Spider. `number` is her id in the burrow, and `key` seeds her markings.
pub fn paint(
    (number, key): (u32, u64),
    stance: &CreaturePose,
    guise: crate::art::burrow::spider_pose::SpiderStyle,
) -> Canvas {
    let look = SpiderLook::new(number, key).with_style(guise);
    let pose = SpiderPose {
        gait: (stance.gait.0 * 2.0 + stance.time * 1.5, stance.gait.1.max(0.12)),
        rearing: stance.rearing.max(stance.striking),
        ..SpiderPose::at_rest(stance.at + stance.facing * 5.0 - Vec2::Y * 4.0, stance.facing, look.size * 1.45)
    };
    // With no walls to grip, each leg stretches to 85% of its reach.
    let mut body = spider::paint(&look, &pose, &|_, _, limit| limit * 0.85);
    // A pale outline, since her legs are black and so is much of the beast.
    body.outline(DUSK[7]);
    body.with_shadow(Blob::new(stance.at + Vec2::Y * 3.0, 24.0, 12.0), 0.4)
}
