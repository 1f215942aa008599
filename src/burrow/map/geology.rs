//! The layers of rock under a seed's land: how they tilt and fold, and how hard each is to dig.

use bevy::prelude::*;

use super::{MAP_SIZE, SURFACE_Y};
use crate::content::{LANDS, LandId, RockId};
use crate::rules::Seed;

/// How many of a land's strata lie only at the top. The rest repeat.
const TOP_STRATA: usize = 3;
/// How many strata are laid. The last goes on for ever.
const STRATA_LAID: usize = 48;
/// The depth in tiles over which the strata turn from following the ground to following their folds.
const FOLDING_DEPTH: f32 = 26.0;

/// One layer of rock.
pub struct Stratum {
    /// The depth of its underside, in tiles, as [`Geology::depth_at`] measures it.
    pub floor: f32,
    pub rock: RockId,
    /// How light it is, from 0 to 1.
    pub tone: f32,
    hardness: f32,
}

/// The rock of one world. It follows from the seed, and is never saved.
pub struct Geology {
    pub land: LandId,
    pub strata: Vec<Stratum>,
    /// Tiles by which the strata rise for each tile to the right.
    dip: f32,
    /// The folds' height in tiles, their radians for each tile across, and their phase.
    folds: Vec3,
    /// Where a fault meets the surface, the tiles that it leans for each tile down, and how far its right side rose.
    fault: Vec3,
    /// What a tile across and a tile down each cost to dig. Rock that splits downward makes a deep, narrow burrow.
    pub grain: Vec2,
    /// Which way the sea lies: -1 for left, or 1 for right.
    pub sea_side: f32,
}

impl Geology {
    pub fn of(seed: &Seed) -> Self {
        let (land, mut dice, mut floor) = (LandId::of(seed), seed.dice("geology"), 0.0);
        let (top, lower) = land.def().strata.split_at(TOP_STRATA);
        let strata = top.iter().chain(lower.iter().cycle()).take(STRATA_LAID).map(|&(thickness, rock, tone)| {
            floor += thickness * dice.between(0.6, 1.5);
            Stratum { floor, rock, tone, hardness: LANDS.rocks[&rock] }
        });
        let strata = strata.collect();
        let steepness = *dice.pick(&[0.6_f32, 1.0, 1.5, 1.5, 2.0, 2.0, 2.8]);
        Self {
            land,
            strata,
            dip: dice.between(-0.32, 0.32),
            folds: Vec3::new(dice.between(1.5, 10.0), dice.between(0.03, 0.08), dice.between(0.0, 6.3)),
            fault: Vec3::new(dice.between(40.0, 200.0), dice.between(-0.7, 0.7), dice.between(-12.0, 12.0)),
            grain: Vec2::new(steepness.sqrt().recip(), steepness.sqrt()),
            sea_side: *dice.pick(&[-1.0, 1.0]),
        }
    }

    /// How far down through the strata a point is, in tiles, allowing for their dip, folds and fault.
    #[inline]
    pub fn depth_at(&self, point: Vec2) -> f32 {
        let below = point.y - SURFACE_Y;
        let throw = if point.x > self.fault.x + self.fault.y * below { self.fault.z } else { 0.0 };
        let fold = self.folds.x * ops::sin(point.x * self.folds.y + self.folds.z + below * 0.012);
        let shift = self.dip * (point.x - MAP_SIZE.x as f32 / 2.0) + fold + throw;
        (below + shift * (below / FOLDING_DEPTH).clamp(0.0, 1.0)).max(below * 0.4)
    }

    /// The index of the stratum at a depth.
    #[inline]
    pub fn stratum_index(&self, depth: f32) -> usize {
        self.strata.partition_point(|stratum| stratum.floor < depth).min(self.strata.len() - 1)
    }

    /// How hard the rock at a point is to dig, from 0 to 1.
    pub fn hardness_at(&self, point: Vec2) -> f32 {
        self.strata[self.stratum_index(self.depth_at(point))].hardness
    }
}
