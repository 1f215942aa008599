//! Lays out the Spiderling Haunt. Its chambers and crawlways keep to one lattice, which makes a maze of them.

use bevy::prelude::*;

use super::siting::{WALL, gap, lies_in_the_mere, size_of};
use super::tunnel::CRAWLWAY;
use super::{Page, SURFACE, Tunnel};
use crate::burrow::{RoomId, RoomKind};

/// The spacing, in tiles, of the lattice that the Haunt's chambers and crawlways keep to.
pub const LATTICE: f32 = 3.0;
/// The Haunt's first chambers, in lattice steps from the foot of its entrance. They span a half-finger.
const FIRST_CHAMBERS: [[f32; 2]; 3] = [[0.0, 0.0], [1.0, 2.0], [4.0, 0.0]];
/// Where the Haunt's entrance shaft ends: tiles from the middle of the forest, and under the top of the nursery.
const FOOT: Vec2 = Vec2::new(12.0, 7.0);

impl Page {
    /// Which way the Haunt lies from the forest: -1 for left, or 1 for right.
    fn side(&self) -> f32 {
        (self.nursery.center().x - self.forest).signum()
    }

    /// Carves the Haunt's entrance and its first three chambers.
    pub(super) fn begin_the_haunt(&mut self, room: RoomId) {
        let foot = Vec2::new(self.forest + self.side() * FOOT.x, self.nursery.min.y + FOOT.y);
        let mut from = foot.with_y(SURFACE - 2.0);
        for [across, down] in FIRST_CHAMBERS {
            let (area, tunnel) = chamber(from, foot + Vec2::new(self.side() * across, down) * LATTICE);
            self.carve(room, RoomKind::Haunt, area, tunnel);
            from = area.center();
        }
    }

    /// Finds a place for a new Haunt chamber next to an old one. When the nursery is full, the Haunt begins again
    /// beyond the homestead, with another entrance.
    pub(super) fn next_to_a_nest(&mut self) -> Option<(Rect, Tunnel)> {
        let rows = (-2..=2).flat_map(|across| [IVec2::new(across, -2), IVec2::new(across, 2)]);
        let steps: Vec<IVec2> = rows.chain([IVec2::new(-3, 0), IVec2::new(3, 0)]).collect();
        let nests = self.digs.iter().filter(|dig| dig.kind == RoomKind::Haunt).map(|dig| dig.area.center());
        let outlying = (0..14).map(|step| self.heart.x + self.side() * (72.0 + LATTICE * step as f32));
        let ways_in = outlying.map(|x| chamber(Vec2::new(x, SURFACE - 2.0), Vec2::new(x, SURFACE + FOOT.y)));
        let places: Vec<(Rect, Tunnel)> = nests
            .flat_map(|from| steps.iter().map(move |step| chamber(from, from + step.as_vec2() * LATTICE)))
            .chain(ways_in)
            .filter(|(area, tunnel)| self.has_room_for_a_nest(*area) && self.goes_round(tunnel, None))
            .collect();
        let outward = Vec2::new(self.side(), 2.0);
        let cost = |(area, tunnel): &(Rect, Tunnel)| {
            area.center().dot(outward) + 999.0 * f32::from(tunnel.path[0].y < SURFACE)
        };
        let costed = places.into_iter().map(|place| (cost(&place) + self.dice.between(0.0, 4.0), place));
        costed.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, place)| place)
    }

    /// Whether a new Haunt chamber fits in an area. The Haunt grows only downward, or away from the forest.
    fn has_room_for_a_nest(&self, area: Rect) -> bool {
        let middle = area.center();
        (middle.x - self.forest) * self.side() >= FOOT.x
            && middle.y >= self.nursery.min.y + FOOT.y
            && self.digs.iter().all(|dig| match dig.kind {
                RoomKind::Haunt => gap(dig.area, area) >= 1.0,
                _ => gap(dig.area, area) >= WALL && dig.tunnel.distance(middle) >= 2.0 * LATTICE,
            })
            && (self.nursery.intersect(area) == area || !self.homestead.excludes(area))
            && !lies_in_the_mere(area)
            && self.is_solid(area)
    }
}

/// The area of a Haunt chamber at `to`, and a crawlway to it from `from` along the lattice.
fn chamber(from: Vec2, to: Vec2) -> (Rect, Tunnel) {
    let turn = from.y.midpoint(to.y);
    let tunnel = Tunnel::through(&[from, from.with_y(turn), to.with_y(turn), to], CRAWLWAY).smoothed(1);
    (Rect::from_center_size(to, size_of(RoomKind::Haunt)), tunnel)
}
