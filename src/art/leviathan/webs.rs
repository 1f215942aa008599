//! Paints an emigrant's web.

use bevy::prelude::*;

use super::TILE;
use crate::action::site::Site;
use crate::art::Canvas;
use crate::art::palette::{BONE, VOID};
use crate::art::shapes::Blob;
use crate::rules::Dice;

/// Paints an emigrant's web and its cocoons, spun from `hub` (in tiles) to the walls.
pub fn paint_web(site: &Site, hub: Vec2) -> Canvas {
    let (mut dice, at) = (Dice::new(site.look), hub * TILE);
    let mut canvas = Canvas::around(at, IVec2::splat(100));
    canvas.translucent_blob(Blob::round(at, 90.0), VOID[3], 0.7, true);
    // The distance to the wall, up to 7.5 tiles, plus 2.5 so that threads end on its face.
    let reach = |heading: Vec2| (site.raycast(hub, heading, 7.5) + 2.5) * TILE;
    canvas.web(at, 15, 66.0, (BONE[5], 0.85), &mut dice, reach);
    for _ in 0..5 {
        let heading = dice.direction();
        canvas.cocoon(at + heading * reach(heading).min(62.0) * 0.85 - Vec2::Y * 8.0, 1.3);
    }
    canvas
}
