//! Tracks which site is on screen.

use bevy::prelude::*;

use crate::action::site::Site;
use crate::art::leviathan::in_pixels;
use crate::game::render::terrain::round_out_to_tiles;

/// The site on screen, or `None` for the open sea. The resource is absent until the first site is shown.
#[derive(Resource, Clone, Copy, PartialEq)]
pub struct CurrentSite(pub Option<Entity>);

/// Triggered when the view moves to another site, or out to sea.
#[derive(Event)]
pub struct SiteChanged;

/// The area of a site's painted terrain, in pixels, rounded out to whole terrain tiles.
pub fn terrain_bounds(site: &Site) -> IRect {
    let tiles = site.tiles.bounds().as_rect();
    round_out_to_tiles(in_pixels(tiles))
}
