//! Lays out an underground river on the map, a stretch at a time.

use bevy::prelude::*;

use super::{Drawing, OVERRUN};
use crate::burrow::map::homestead::GROUNDS;
use crate::burrow::map::{BEAD, FINGER, FeatureKind, HALF_FINGER, SIZE, SURFACE, THUMB, Tunnel};
use crate::burrow::model::upheaval::River;
use crate::content::Reach;

impl Drawing<'_> {
    /// Adds a river along its rolled course, with its grottoes, and a lake if it surfaces.
    pub(super) fn river(&mut self, river: &River) {
        let mut at = Vec2::new(0.0, self.bed(river.source));
        let (mut corners, mut pools) = (vec![at - Vec2::X * OVERRUN, at], Vec::new());
        for &(reach, depth) in &river.reaches {
            // It runs on under the homestead before it comes up.
            if depth == 0 && !self.is_ruinous && at.x < GROUNDS.max.x {
                at.x = GROUNDS.max.x;
                corners.push(at);
            }
            let end = Vec2::new(at.x + FINGER, self.bed(depth) + self.dice.between(0.0, 2.0));
            let middle = at.midpoint(end) + Vec2::Y * self.dice.between(-2.5, 2.5);
            if reach == Reach::Waterfall {
                corners.extend([middle.with_y(at.y), middle.with_y(end.y) + Vec2::X * 1.5]);
            } else if (end.y - at.y).abs() > BEAD {
                // Water lies level, so a slope is a stair of pools.
                let steps = [(0.24, at.y), (0.29, middle.y), (0.68, middle.y), (0.73, end.y)];
                corners.extend(steps.map(|(part, y)| Vec2::new(at.x + part * FINGER, y)));
            } else {
                corners.push(middle);
            }
            pools.extend((reach == Reach::Cave).then_some(middle - Vec2::Y * 1.5));
            corners.push(end);
            at = end;
        }
        if !river.surfaces() {
            corners.push(at + if at.y > SIZE.y as f32 { Vec2::ONE } else { Vec2::X } * OVERRUN);
        }
        self.add(FeatureKind::River, None, Some(Tunnel::through(&corners, 2.3).smoothed(4)));
        for pool in pools {
            self.add(FeatureKind::Grotto, Some(Rect::from_center_size(pool, Vec2::new(THUMB, BEAD + 1.0))), None);
        }
        if river.surfaces() {
            let lake = Rect::from_center_size(at.with_y(SURFACE), Vec2::new(HALF_FINGER + BEAD, THUMB + 2.0));
            self.add(FeatureKind::Lake, Some(lake), None);
        }
    }
}
