//! Carves each organ into tiles of its own. The beast is bigger inside than out, so doors join them.

mod furnishing;
mod layout;
mod organ_site;
pub mod shapes;
#[cfg(test)]
mod tests;
mod tunnels;
mod wrecks;

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::prelude::*;

use super::Anatomy;
use super::anatomy::{Passage, RolledOrgan};
use crate::action::site::{DistanceTile, Door, FEET_PER_TILE, Site};
use crate::content::{DoorKind, OrganKind, SiteKind};
use crate::rules::geometry::{bounding_box, cells_covering, centre_of, oval_distance, segment_distance, smooth_union};
use crate::rules::{Dice, FloatCell, Grid, Seed};
use shapes::{OrganHollow, ShapeId};
use tunnels::OrganTunnel;

/// Tiles of flesh kept round the open ground, for the walls to be drawn on.
const WALL_MARGIN: f32 = 11.0;
/// Distances are rounded to one part in this many of a tile. Finer ones would show no more, and fill a save.
const DISTANCE_STEPS_PER_TILE: f32 = 128.0;

/// Builds the tiles, doors and fixtures of a site for each organ, and then of one for each wreck, in id order.
pub fn carve_sites(anatomy: &Anatomy, seed: &Seed) -> Vec<Site> {
    let mut dice = seed.dice("carving");
    let chart = layout::organ_map_positions(anatomy, &mut dice);
    let shaped = anatomy.organs.iter().zip(shapes::roll_shapes(anatomy, seed));
    let mut sites: Vec<Site> =
        shaped.map(|(organ, shape)| carve_organ(organ, shape, anatomy, &chart, &mut dice)).collect();
    for organ in &anatomy.organs {
        if let Some(wreck) = organ.contents.wreck {
            let hold = wrecks::carve_wreck(wreck, &sites[organ.id], sites.len(), &mut dice);
            sites.push(hold);
        }
    }
    for site in &mut sites {
        let all = site.tiles.bounds();
        site.tiles.edit(all, |_, tile| {
            tile.figures()
                .for_each(|figure| *figure = (*figure * DISTANCE_STEPS_PER_TILE).round() / DISTANCE_STEPS_PER_TILE)
        });
    }
    sites
}

/// Builds one organ's site: its room, tunnels, doors and fixtures.
fn carve_organ(organ: &RolledOrgan, shape: ShapeId, anatomy: &Anatomy, chart: &[Vec2], dice: &mut Dice) -> Site {
    let passages = anatomy.passages.iter().copied().enumerate();
    let exits: Vec<(usize, Passage)> = passages.filter(|(_, each)| [each.from, each.to].contains(&organ.id)).collect();
    let beyond = |passage: &Passage| passage.from + passage.to - organ.id;
    let mut hollow = OrganHollow::new(organ, shape, exits.len(), dice);

    // Doors face the way that the map says. A gill wall is always to the north.
    let mut bearings: Vec<f32> =
        exits.iter().map(|(_, each)| (chart[beyond(each)] - chart[organ.id]).to_angle()).collect();
    let has_gill_wall = organ.kind == OrganKind::Gills;
    bearings.extend(has_gill_wall.then_some(-FRAC_PI_2));
    let spacing = (24.0 / hollow.area.height()).min(1.2).min(TAU / bearings.len() as f32);
    layout::spread_bearings(&mut bearings, spacing);
    let doorways = hollow.open_doorways(&bearings);

    let (mut doors, mut tunnels) = (Vec::new(), Vec::new());
    for (&(index, passage), &(mut at, mut inward)) in exits.iter().zip(&doorways) {
        let other = &anatomy.organs[beyond(&passage)];

        let is_passable = !passage.one_way || passage.from == organ.id;
        let kind = match passage.vein_feet {
            Some(feet) => DoorKind::Vein { feet },
            None if organ.kind.is_large() && other.kind.is_large() => DoorKind::Sphincter,
            None => DoorKind::Valve,
        };
        // A passage with any length is carved once: with its Veins, or else with the later organ.
        let tunnel = match kind {
            DoorKind::Vein { feet }
                if organ.kind == OrganKind::Veins && (other.kind != organ.kind || passage.to == organ.id) =>
            {
                let flow = f32::from(passage.one_way) * if is_passable { 1.0 } else { -1.0 };
                Some(OrganTunnel::vein(at, -inward, feet as f32 / FEET_PER_TILE, spacing, flow, dice))
            }
            DoorKind::Sphincter if passage.to == organ.id => Some(OrganTunnel::gullet(at, -inward, dice)),
            _ => None,
        };
        if let Some(tunnel) = &tunnel {
            (at, inward) = tunnel.far_end();
        }
        let approach = tunnel.as_ref().map_or(vec![at], |tunnel| tunnel.path.clone());
        doors.push(Door {
            passage: index,
            to: other.id,
            kind,
            is_passable,
            is_one_way: passage.one_way,
            at,
            inward,
            approach,
        });
        tunnels.extend(tunnel);
    }

    let mut site = Site {
        id: organ.id,
        place: SiteKind::Organ(organ.kind),
        cabins: Vec::new(),
        tiles: build_tile_grid(&hollow, &tunnels, &doors),
        room: hollow.area,
        on_chart: chart[organ.id],
        exit_wall: has_gill_wall.then(|| doorways[exits.len()]),
        pool: None,
        doors,
        fixtures: Vec::new(),
        look: dice.next_u64(),
    };
    furnishing::furnish_organ(&mut site, hollow.basin, organ, anatomy, dice);
    site
}

/// Fills a tile grid with the wall distances and currents of a room and its tunnels.
fn build_tile_grid(hollow: &OrganHollow, tunnels: &[OrganTunnel], doors: &[Door]) -> Grid<DistanceTile> {
    let room = hollow.area;
    let extent =
        tunnels.iter().fold(room, |extent, tunnel| extent.union(bounding_box(&tunnel.path).inflate(tunnel.radius)));
    Grid::from_fn(cells_covering(extent.inflate(WALL_MARGIN)), |at| {
        let point = centre_of(at);
        let in_room = hollow.distance(point);
        let mut tile = DistanceTile { flesh: in_room, solid: 0.0, pool: f32::MAX.sqrt(), current: Vec2::ZERO };
        for tunnel in tunnels {
            let (distance, current) = tunnel.distance_and_current(point);
            if distance < 0.8 && in_room > 0.0 {
                tile.current = current;
            }
            tile.flesh = smooth_union(tile.flesh, distance, tunnel.radius / 2.0);
        }
        // Where a wall bends sharply there might otherwise be no room to stand at a door.
        for door in doors {
            tile.flesh =
                tile.flesh.min(segment_distance(point, door.at + door.inward * 1.5, door.at + door.inward * 2.5) - 1.5);
        }
        DistanceTile { solid: tile.flesh, ..tile }
    })
}

/// Clears a site's folds and fixtures, so that its whole room is one open oval.
pub fn open_out(site: &mut Site) {
    let (all, room) = (site.tiles.bounds(), site.room);
    site.fixtures.clear();
    site.tiles.edit(all, |at, tile| {
        tile.flesh = tile.flesh.min(oval_distance(centre_of(at), room, 0.5));
        tile.solid = tile.flesh;
    });
}
