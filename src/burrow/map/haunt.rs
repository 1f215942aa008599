//! Lays out the Spiderling Haunt. Its chambers and crawlways keep to one lattice, which makes a maze of them.

use bevy::prelude::*;

use super::placement::{MIN_WALL, overlaps_lake, rect_gap, room_size};
use super::tunnel::CRAWLWAY_RADIUS;
use super::{BurrowMap, MapTunnel, SURFACE_Y};
use crate::burrow::{RoomId, RoomKind};

/// The spacing, in tiles, of the lattice that the Haunt's chambers and crawlways keep to.
pub const HAUNT_GRID_STEP: f32 = 3.0;
/// The Haunt's first chambers, in lattice steps from the foot of its entrance. They span a half-finger.
const FIRST_CHAMBERS: [[f32; 2]; 3] = [[0.0, 0.0], [1.0, 2.0], [4.0, 0.0]];
/// Where the Haunt's entrance shaft ends: tiles from the middle of the forest, and under the top of the nursery.
const ENTRANCE_OFFSET: Vec2 = Vec2::new(12.0, 7.0);

impl BurrowMap {
    /// Which way the Haunt lies from the forest: -1 for left, or 1 for right.
    fn haunt_side(&self) -> f32 {
        (self.nursery.center().x - self.forest).signum()
    }

    /// Carves the Haunt's entrance and its first three chambers.
    pub(super) fn dig_first_haunt_chambers(&mut self, room: RoomId) {
        let foot =
            Vec2::new(self.forest + self.haunt_side() * ENTRANCE_OFFSET.x, self.nursery.min.y + ENTRANCE_OFFSET.y);
        let mut from = foot.with_y(SURFACE_Y - 2.0);
        for [across, down] in FIRST_CHAMBERS {
            let (area, tunnel) =
                haunt_chamber(from, foot + Vec2::new(self.haunt_side() * across, down) * HAUNT_GRID_STEP);
            self.carve_room(room, RoomKind::Haunt, area, tunnel);
            from = area.center();
        }
    }

    /// Finds a place for a new Haunt chamber next to an old one. When the nursery is full, the Haunt begins again
    /// beyond the homestead, with another entrance.
    pub(super) fn find_haunt_site(&mut self) -> Option<(Rect, MapTunnel)> {
        let rows = (-2..=2).flat_map(|across| [IVec2::new(across, -2), IVec2::new(across, 2)]);
        let steps: Vec<IVec2> = rows.chain([IVec2::new(-3, 0), IVec2::new(3, 0)]).collect();
        let nests = self.digs.iter().filter(|dig| dig.kind == RoomKind::Haunt).map(|dig| dig.area.center());
        let outlying = (0..14).map(|step| self.heart.x + self.haunt_side() * (72.0 + HAUNT_GRID_STEP * step as f32));
        let ways_in =
            outlying.map(|x| haunt_chamber(Vec2::new(x, SURFACE_Y - 2.0), Vec2::new(x, SURFACE_Y + ENTRANCE_OFFSET.y)));
        let places: Vec<(Rect, MapTunnel)> = nests
            .flat_map(|from| steps.iter().map(move |step| haunt_chamber(from, from + step.as_vec2() * HAUNT_GRID_STEP)))
            .chain(ways_in)
            .filter(|(area, tunnel)| self.haunt_chamber_fits(*area) && self.avoids_features(tunnel, None))
            .collect();
        let outward = Vec2::new(self.haunt_side(), 2.0);
        let cost = |(area, tunnel): &(Rect, MapTunnel)| {
            area.center().dot(outward) + 999.0 * f32::from(tunnel.path[0].y < SURFACE_Y)
        };
        let costed = places.into_iter().map(|place| (cost(&place) + self.dice.between(0.0, 4.0), place));
        costed.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, place)| place)
    }

    /// Whether a new Haunt chamber fits in an area. The Haunt grows only downward, or away from the forest.
    fn haunt_chamber_fits(&self, area: Rect) -> bool {
        let middle = area.center();
        (middle.x - self.forest) * self.haunt_side() >= ENTRANCE_OFFSET.x
            && middle.y >= self.nursery.min.y + ENTRANCE_OFFSET.y
            && self.digs.iter().all(|dig| match dig.kind {
                RoomKind::Haunt => rect_gap(dig.area, area) >= 1.0,
                _ => rect_gap(dig.area, area) >= MIN_WALL && dig.tunnel.distance(middle) >= 2.0 * HAUNT_GRID_STEP,
            })
            && (self.nursery.intersect(area) == area || !self.homestead.overlaps(area))
            && !overlaps_lake(area)
            && self.is_solid(area)
    }
}

/// The area of a Haunt chamber at `to`, and a crawlway to it from `from` along the lattice.
fn haunt_chamber(from: Vec2, to: Vec2) -> (Rect, MapTunnel) {
    let turn = from.y.midpoint(to.y);
    let tunnel = MapTunnel::through(&[from, from.with_y(turn), to.with_y(turn), to], CRAWLWAY_RADIUS).smoothed(1);
    (Rect::from_center_size(to, room_size(RoomKind::Haunt)), tunnel)
}
