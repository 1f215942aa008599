//! Lays out an underground river on the map, a stretch at a time.

use bevy::prelude::*;

use super::{OVERRUN, UpheavalLayout, depth_y};
use crate::burrow::map::{BEAD, FINGER, FeatureKind, HALF_FINGER, MAP_SIZE, MapTunnel, SURFACE_Y, THUMB};
use crate::burrow::model::upheaval::RiverCourse;
use crate::content::RiverSegment;

impl UpheavalLayout<'_> {
    /// Adds a river along its rolled course, with its grottoes, and a lake if it surfaces.
    pub(super) fn add_river(&mut self, river: &RiverCourse) {
        let mut at = Vec2::new(0.0, depth_y(river.source));
        let (mut corners, mut pools) = (vec![at - Vec2::X * OVERRUN, at], Vec::new());
        for &(reach, depth) in &river.reaches {
            let end = Vec2::new(at.x + FINGER, depth_y(depth) + self.dice.between(0.0, 2.0));
            let middle = at.midpoint(end) + Vec2::Y * self.dice.between(-2.5, 2.5);
            if reach == RiverSegment::Waterfall {
                corners.extend([middle.with_y(at.y), middle.with_y(end.y) + Vec2::X * 1.5]);
            } else if (end.y - at.y).abs() > BEAD {
                // Water lies level, so a slope is a stair of pools.
                let steps = [(0.24, at.y), (0.29, middle.y), (0.68, middle.y), (0.73, end.y)];
                corners.extend(steps.map(|(part, y)| Vec2::new(at.x + part * FINGER, y)));
            } else {
                corners.push(middle);
            }
            pools.extend((reach == RiverSegment::Cave).then_some(middle - Vec2::Y * 1.5));
            corners.push(end);
            at = end;
        }
        if !river.surfaces() {
            corners.push(at + if at.y > MAP_SIZE.y as f32 { Vec2::ONE } else { Vec2::X } * OVERRUN);
        }
        self.add_feature(FeatureKind::River, None, Some(MapTunnel::through(&corners, 2.3).smoothed(4)));
        for pool in pools {
            self.add_feature(
                FeatureKind::Grotto,
                Some(Rect::from_center_size(pool, Vec2::new(THUMB, BEAD + 1.0))),
                None,
            );
        }
        if river.surfaces() {
            let lake = Rect::from_center_size(at.with_y(SURFACE_Y), Vec2::new(HALF_FINGER + BEAD, THUMB + 2.0));
            self.add_feature(FeatureKind::Lake, Some(lake), None);
        }
    }
}
