//! Which site is in view.

use bevy::prelude::*;

use crate::action::level::Site;
use crate::art::leviathan::in_pixels;
use crate::game::stage::terrain::whole_tiles;

/// The organ in view, or none for the sea. It is absent until the first is laid.
#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Here(pub Option<Entity>);

/// The view has moved to another organ, or out to sea.
#[derive(Event)]
pub struct Arrived;

pub fn bounds(site: &Site) -> IRect {
    let tiles = site.tiles.bounds().as_rect();
    whole_tiles(in_pixels(tiles))
}
