//! Paints Act II's creatures and their corpses. Each has a hue and an outline of its own.

mod body;
mod crawlers;
mod defences;
mod guardians;
mod horrors;
mod humanoids;
mod shells;
pub mod spider;
mod swimmers;

use bevy::prelude::*;

pub use body::{BodyArt, CorpseStyle, CreaturePose, SEGMENT_SPACING, initial_spine};

use crate::art::Canvas;
use crate::art::palette::{DANGER, DUSK};
use crate::art::shapes::Blob;
use crate::content::BodyId;
use crate::rules::geometry::cell_of;

/// Looks up a body's art by id. Each file here lists its own, and the rules may name no other.
pub fn body_art(id: BodyId) -> &'static BodyArt {
    let all = [
        crawlers::BODIES,
        defences::BODIES,
        guardians::BODIES,
        humanoids::BODIES,
        horrors::BODIES,
        shells::BODIES,
        spider::BODIES,
        swimmers::BODIES,
    ];
    all.into_iter().flatten().find(|body| body.id == id).expect("the rules name only bodies that exist")
}

/// Paints a dead creature: its own body, greyed and flattened or toppled, usually in a bloodstain.
pub fn paint_corpse(art: &BodyArt, at: Vec2, facing: Vec2, look: u64) -> Canvas {
    let spine: Vec<Vec2> = initial_spine(at, facing).into_iter().take(14).collect();
    let stance = CreaturePose { spine: &spine, is_waiting: true, ..CreaturePose::still(at, facing, look) };
    let body = (art.paint)(&stance);
    let mut canvas = Canvas::around(at, body.bounds().size());
    if art.corpse == CorpseStyle::None {
        return Canvas::around(at, IVec2::ONE);
    }
    let (bleeds, is_upright) = (art.corpse != CorpseStyle::Dry, art.corpse == CorpseStyle::Toppled);
    canvas.translucent_blob(Blob::new(at + Vec2::Y, 17.0, 8.0), DANGER[0], 0.45 * f32::from(bleeds), false);
    canvas.fill_with(canvas.bounds().as_rect(), |point| {
        let offset = point - at;
        // Sample the living body turned a quarter turn, or squashed vertically by 1.35.
        let source =
            if is_upright { offset.perp() * facing.x.signum() - Vec2::Y * 10.0 } else { offset * Vec2::new(1.0, 1.35) };
        let source = cell_of(at + source);
        body.is_opaque(source).then(|| (body.colour(source) * 0.55).lerp(DUSK[3], 0.3))
    });
    canvas
}
