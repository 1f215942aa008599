//! The shapes of floor that an attack or a hazard covers.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::rules::geometry::segment_distance;

/// The area of floor that an attack or a hazard hits. Lengths are in tiles.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum HitZone {
    /// A straight strip with rounded ends.
    Lane { from: Vec2, heading: Vec2, reach: f32, width: f32 },
    /// A sector of a circle. `angle` is the whole of it, in radians.
    Sweep { from: Vec2, heading: Vec2, reach: f32, angle: f32 },
    /// A circle.
    Spot { centre: Vec2, radius: f32 },
}

impl HitZone {
    /// The signed distance in tiles from a point to the zone's edge, negative inside it.
    pub fn distance(&self, point: Vec2) -> f32 {
        match *self {
            Self::Lane { from, heading, reach, width } => {
                let half = width / 2.0;
                segment_distance(point, from + heading * half, from + heading * (reach - half).max(half)) - half
            }
            Self::Sweep { from, heading, reach, angle } => {
                let offset = point - from;
                let local = Vec2::new(offset.dot(heading), offset.perp_dot(heading).abs());
                let edge = Vec2::from_angle(angle / 2.0);
                let from_edge = segment_distance(local, Vec2::ZERO, edge * reach);
                if edge.perp_dot(local) > 0.0 { from_edge } else { (local.length() - reach).max(-from_edge) }
            }
            Self::Spot { centre, radius } => point.distance(centre) - radius,
        }
    }

    /// Whether a circle overlaps the zone.
    pub fn overlaps_circle(&self, centre: Vec2, radius: f32) -> bool {
        self.distance(centre) < radius
    }

    /// The point that the zone extends from, and how many tiles it extends.
    pub fn origin_and_reach(&self) -> (Vec2, f32) {
        match *self {
            Self::Lane { from, reach, .. } | Self::Sweep { from, reach, .. } => (from, reach),
            Self::Spot { centre, radius } => (centre, radius),
        }
    }
}
