//! Tracks which site is on screen.

use bevy::prelude::*;

use crate::action::level::Site;
use crate::art::leviathan::in_pixels;
use crate::game::stage::terrain::whole_tiles;

/// The site on screen, or `None` for the open sea. The resource is absent until the first site is shown.
#[derive(Resource, Clone, Copy, PartialEq)]
pub struct Here(pub Option<Entity>);

/// Triggered when the view moves to another site, or out to sea.
#[derive(Event)]
pub struct Arrived;

/// The area of a site's painted terrain, in pixels, rounded out to whole terrain tiles.
pub fn bounds(site: &Site) -> IRect {
    let tiles = site.tiles.bounds().as_rect();
    whole_tiles(in_pixels(tiles))
}
