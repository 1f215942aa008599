//! Paints a quick draft of a site's terrain, which shows its floor, walls and pool until the real one is painted.

use bevy::prelude::*;

use super::terrain::{baked_light, organ_style};
use super::terrain_layers::TerrainLayers;
use super::{TILE, pools, wreck_interior};
use crate::action::site::Site;
use crate::art::palette::{EARTH, INK, Rgb, ramp_lerp};
use crate::art::{Canvas, Detail, smoothstep};
use crate::content::{OrganKind, SiteKind};

/// A typical height of the Stomach's wall face, in pixels. The finished one is taller on the north side.
const WALL_HEIGHT: f32 = 24.0;

/// Paints the draft, in about the colours that the finished terrain has.
pub async fn paint(site: &Site, bounds: IRect) -> TerrainLayers {
    let (floor, wall, ambient, height, organ) = match site.place {
        SiteKind::Organ(organ) => {
            let style = organ_style(organ);
            (ramp_lerp(&style.floor, 0.66), style.wall[3], style.ambient, style.height, Some(organ))
        }
        SiteKind::Wreck(_) => (EARTH[3], EARTH[2], wreck_interior::AMBIENT_LIGHT, 0.5, None),
    };
    // A point's colour with no torch, and the colour that torchlight adds.
    let colours = |point: Vec2| -> [Rgb; 2] {
        let up = site.tiles.sample(point / TILE, |tile| tile.flesh) * TILE / (WALL_HEIGHT * height);
        let is_wet = |organ: &OrganKind| *organ == OrganKind::Veins || site.shore_distance(point / TILE) < 0.0;
        if let Some(organ) = organ.filter(|_| up < 0.0).filter(is_wet) {
            return [ramp_lerp(pools::pool_ramp(organ), 0.45), Vec3::ZERO];
        }
        let colour = if up < 0.0 {
            floor * (1.0 - 0.5 * smoothstep(-0.6, 0.0, up))
        } else {
            wall.lerp(INK, smoothstep(0.8, 2.6, up))
        };
        let (light, catches) = baked_light(up, ambient, Vec3::ZERO);
        [colour * light, colour * catches]
    };
    let (mut lit, mut surface) = (Canvas::new(bounds), Canvas::new(bounds));
    lit.fill_by_rows(Detail::Draft, |point| Some(colours(point)[0])).await;
    surface.fill_by_rows(Detail::Draft, |point| Some(colours(point)[1])).await;
    TerrainLayers { lit, surface }
}

#[cfg(test)]
mod tests {
    use bevy::tasks::block_on;

    use super::*;
    use crate::art::leviathan::{in_pixels, terrain};
    use crate::content::Rulebook;
    use crate::leviathan::Anatomy;
    use crate::leviathan::carving::carve_sites;
    use crate::rules::geometry::{cells, cells_covering, centre_of};

    #[test]
    fn a_drafts_floor_and_pool_have_about_the_colours_that_they_will_have() {
        let seed = 42.into();
        for site in carve_sites(&Anatomy::roll(&seed, Rulebook::standard()), &seed) {
            let bounds = cells_covering(in_pixels(site.tiles.bounds().as_rect()));
            let both = [block_on(paint(&site, bounds)), block_on(terrain::paint(&site, bounds))];
            for is_pool in [false, true] {
                let part = Vec::from_iter(cells(bounds).filter(|&at| {
                    let tile = centre_of(at) / TILE;
                    site.tiles.sample(tile, |it| it.flesh) < 0.0 && (site.shore_distance(tile) < 0.0) == is_pool
                }));
                let [draft, finished] = both
                    .each_ref()
                    .map(|layers| part.iter().map(|&at| layers.lit.colour(at)).sum::<Rgb>() / part.len().max(1) as f32);
                assert!(draft.distance(finished) < 0.25, "{:?}, pool {is_pool}: {draft}, {finished}", site.place);
            }
        }
    }
}
