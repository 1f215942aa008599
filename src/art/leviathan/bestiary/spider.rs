//! Paints a Great Spider inside the beast, with the markings that she had in the burrow.

use bevy::prelude::*;

use super::body::{BodyArt, CorpseStyle, CreaturePose};
use crate::art::Canvas;
use crate::art::burrow::spider;
use crate::art::burrow::spider_pose::{SpiderLook, SpiderPose, SpiderStyle};
use crate::art::palette::{DUSK, WATER};
use crate::art::shapes::Blob;
use crate::content::BodyId;

/// The art of a living spider's body, and of a ghost's. Neither leaves a corpse, which could not be drawn as fluff.
pub(super) const BODIES: &[BodyArt] = &[
    BodyArt::new("spider", |it| paint(&SpiderFigure::any(it.look, false), it), CorpseStyle::None),
    BodyArt::new("spider_shade", |it| paint(&SpiderFigure::any(it.look, true), it), CorpseStyle::None),
];

/// How one spider looks.
#[derive(Clone, Copy)]
pub struct SpiderFigure {
    /// Her id in the burrow, and the seed of her markings.
    pub look: (u32, u64),
    pub style: SpiderStyle,
    /// The radius of her body, in tiles.
    pub radius: f32,
    pub is_crowned: bool,
    pub is_a_shade: bool,
}

impl SpiderFigure {
    /// A spider of the usual size, whom the burrow never knew.
    pub fn any(look: u64, is_a_shade: bool) -> Self {
        Self { look: (6, look), style: default(), radius: USUAL_RADIUS, is_crowned: false, is_a_shade }
    }

    /// The figure for one of the spiders' bodies, or `None` for any other body.
    pub fn of_body(body: BodyId, look: u64) -> Option<Self> {
        BODIES.iter().position(|art| art.id == body).map(|index| Self::any(look, index == 1))
    }
}

/// The radius, in tiles, of a spider who is drawn at her usual size.
const USUAL_RADIUS: f32 = 1.3;

/// Paints a Great Spider.
pub fn paint(figure: &SpiderFigure, stance: &CreaturePose) -> Canvas {
    let SpiderFigure { look: (number, key), style: guise, radius, is_crowned, is_a_shade } = *figure;
    let scale = radius / USUAL_RADIUS;
    let look = SpiderLook::new(number, key).with_style(guise);
    let pose = SpiderPose {
        gait: (stance.gait.0 * 2.0 + stance.time * 1.5, stance.gait.1.max(0.12)),
        rearing: stance.rearing.max(stance.striking),
        is_crowned,
        ..SpiderPose::at_rest(stance.at + stance.facing * 5.0 - Vec2::Y * 4.0, stance.facing, look.size * 1.45 * scale)
    };
    // With no walls to grip, each leg stretches to 85% of its reach.
    let mut body = spider::paint(&look, &pose, &|_, _, limit| limit * 0.85);
    if is_a_shade {
        // Her markings show through the pallor, which rises over her in bands.
        body.recolour_all(|at, colour| colour.lerp(WATER[5], 0.34 + 0.14 * (at.y * 0.5 + stance.time * 4.0).sin()));
    }
    // A pale outline, since her legs are black and so is much of the beast.
    body.outline(if is_a_shade { WATER[6] } else { DUSK[7] });
    body.with_shadow(Blob::new(stance.at + Vec2::Y * 3.0, 24.0 * scale, 12.0 * scale), 0.4)
}
