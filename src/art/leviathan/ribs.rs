//! Places the ribs of an organ's wall along its edge, and finds which rib each pixel belongs to.

use bevy::prelude::*;
use bevy::tasks::futures_lite::future::yield_now;

use super::TILE;
use crate::action::site::Site;
use crate::rules::geometry::{cells_covering, centre_of};
use crate::rules::{Dice, Grid};

/// How far a rib reaches into the wall, or shades the floor, in pixels.
const RIB_REACH: f32 = 52.0;

/// The base of a rib: a pixel position on the floor's edge, and the direction into the wall.
#[derive(Clone, Copy)]
pub(super) struct RibRoot {
    pub at: Vec2,
    pub outward: Vec2,
}

/// The ribs round an organ's wall, with a per-pixel lookup of the two nearest.
pub(super) struct Ribs {
    pub roots: Vec<RibRoot>,
    /// The two nearest roots, each with its squared distance.
    nearest: Grid<[(f32, u16); 2]>,
}

/// Where a pixel lies across its rib, for shading.
pub(super) struct RibSample {
    /// From 0 in the crease between two ribs, to 1 on a ridge.
    pub ridge: f32,
    /// The unit direction to the nearest crease, or zero far from any rib.
    pub to_crease: Vec2,
}

impl Ribs {
    /// Places ribs about `spacing` pixels apart round the site's edge, and builds the lookup.
    pub async fn new(site: &Site, bounds: IRect, spacing: f32, dice: &mut Dice) -> Self {
        let roots = place_rib_roots(site, spacing / TILE, dice);
        let mut nearest = Grid::filled(bounds, [(f32::MAX, 0); 2]);
        for (index, root) in (0..).zip(&roots) {
            yield_now().await;
            let patch = Rect::from_center_half_size(root.at + root.outward * 12.0, Vec2::splat(RIB_REACH));
            nearest.edit(cells_covering(patch), |at, [first, second]| {
                let this = (centre_of(at).distance_squared(root.at), index);
                if this.0 < first.0 {
                    (*first, *second) = (this, *first);
                } else if this.0 < second.0 {
                    *second = this;
                }
            });
        }
        Self { roots, nearest }
    }

    /// Returns where a pixel lies across its nearest rib.
    pub fn sample(&self, pixel: IVec2) -> RibSample {
        let [first, second] = *self.nearest.nearest(pixel);
        if second.0 == f32::MAX {
            return RibSample { ridge: 0.5, to_crease: Vec2::ZERO };
        }
        let (to_crease, apart) =
            (self.roots[second.1 as usize].at - self.roots[first.1 as usize].at).normalize_and_length();
        RibSample { ridge: ((second.0 - first.0) / (apart * apart)).min(1.0), to_crease }
    }
}

/// Walks once round the edge of the floor and of each island in it, placing a rib root about every `spacing` tiles.
fn place_rib_roots(site: &Site, spacing: f32, dice: &mut Dice) -> Vec<RibRoot> {
    /// The length of one step along the edge, in tiles.
    const STEP: f32 = 0.2;
    let flesh = |point: Vec2| site.tiles.sample(point, |tile| tile.flesh);
    let outward = |point: Vec2| {
        let slope = |step: Vec2| flesh(point + step) - flesh(point - step);
        Vec2::new(slope(Vec2::X * 0.6), slope(Vec2::Y * 0.6)).normalize_or(Vec2::X)
    };
    let onto_edge = |point: Vec2| point - outward(point) * flesh(point);
    let mut roots: Vec<RibRoot> = Vec::new();
    for (cell, _) in site.tiles.iter().filter(|(_, tile)| (-1.0..-0.3).contains(&tile.flesh)) {
        let start = onto_edge(onto_edge(centre_of(cell)));
        let earlier = roots.len();
        let is_ribbed = |roots: &[RibRoot], point: Vec2, within: f32| {
            let faces_the_same_way = |root: &RibRoot| root.outward.dot(outward(point)) > 0.0;
            roots
                .iter()
                .any(|root| root.at.distance(point * TILE) < within * spacing * TILE && faces_the_same_way(root))
        };
        if is_ribbed(&roots, start, 1.1) {
            continue;
        }
        let (mut point, mut until_next) = (start, 0.0);
        for step in 0..site.tiles.cells().len() {
            until_next -= STEP;
            // Stop on meeting earlier ribs, or on returning to the start after having left it.
            if point.distance(start) < spacing * 0.5 && step as f32 * STEP > spacing {
                break;
            } else if until_next <= 0.0 {
                if is_ribbed(&roots[..earlier], point, 0.5) || is_ribbed(&roots[earlier..], point, 0.25) {
                    break;
                }
                until_next = spacing * dice.between(0.8, 1.25);
                roots.push(RibRoot { at: point * TILE, outward: outward(point) });
            }
            point = onto_edge(point + outward(point).perp() * STEP);
        }
    }
    roots
}
