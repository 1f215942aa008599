//! What is drawn to a set plan: the first caves, the way down from the forest, and the Haunt's beginning.

use bevy::prelude::*;

use super::siting::{CRAWLWAY, TUNNEL, size_of};
use super::{HALF_FINGER, Page, SIZE, SURFACE};
use crate::burrow::{RoomId, RoomKind};
use crate::rules::Seed;

const NURSERY: Vec2 = Vec2::new(52.0, 25.0);

impl Page {
    pub(super) fn founded(seed: &Seed, founders: u32) -> Self {
        let mut page = Self::blank(seed);
        let width = SIZE.x as f32;
        page.heart = Vec2::new(page.dice.between(0.4, 0.6) * width, SURFACE + page.dice.between(33.0, 37.0)).round();
        page.forest = page.heart.x + page.dice.between(-6.0, 6.0).round();
        let side = *page.dice.pick(&[-1.0, 1.0]);
        let corner = Vec2::new(page.forest + side * 9.0, SURFACE);
        page.nursery = Rect::from_corners(corner, corner + NURSERY * Vec2::new(side, 1.0));

        let size = size_of(RoomKind::Lair);
        for (room, place) in (0..founders).map(RoomId).zip([0.0, side, -side]) {
            // The cave on the far side from the Haunt has room to lie higher.
            let rise = if place == -side { page.dice.between(4.0, 13.0) } else { page.dice.between(-6.0, 0.0) };
            let centre = page.heart + (Vec2::new(page.dice.between(23.0, 27.0) * place, -rise * place.abs())).round();
            let from = if place == 0.0 { Vec2::new(page.forest, SURFACE - 2.0) } else { page.heart };
            let tunnel = page.wind(from, centre, TUNNEL);
            page.carve(room, RoomKind::Lair, Rect::from_center_size(centre, size), tunnel);
        }
        for room in 3..founders {
            page.dig(RoomId(room), RoomKind::Lair);
        }
        page
    }

    /// A tunnel from the forest to three small chambers, which zigzag over a half-finger.
    pub(super) fn begin_the_haunt(&mut self, room: RoomId) {
        let side = (self.nursery.center().x - self.forest).signum();
        let size = Vec2::new(6.0, 4.0);
        let mut from = Vec2::new(self.forest + side * 15.0, SURFACE - 2.0);
        let first = from.x;
        for (step, depth) in [(0.0, 9.0), (0.5, 16.0), (1.0, 8.0)] {
            let across = side * step * (HALF_FINGER - size.x);
            let centre = Vec2::new(first + across, SURFACE + depth + self.dice.between(-1.0, 1.0)).round();
            let tunnel = self.wind(from, centre, CRAWLWAY);
            self.carve(room, RoomKind::Haunt, Rect::from_center_size(centre, size), tunnel);
            from = centre;
        }
    }
}
