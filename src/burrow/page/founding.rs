//! What is drawn to a set plan: the first caves, the way down from the forest, and the Haunt's beginning.

use bevy::prelude::*;

use super::reserves::Reserve;
use super::siting::size_of;
use super::tunnel::{CRAWLWAY, RADIUS};
use super::{BEAD, Feature, FeatureKind, HALF_FINGER, Page, SIZE, SURFACE, Tunnel};
use crate::burrow::{RoomId, RoomKind};

const NURSERY: Vec2 = Vec2::new(52.0, 24.0);
/// Plans that are tried at each depth before a deeper one.
const TRIES: u32 = 80;
/// A plan that is sunk this far may tunnel through anything: fire and caves can close every way down.
const DESPAIR: f32 = 60.0;

/// Where the burrow might begin.
struct Plan {
    forest: f32,
    /// Which way the Haunt lies from the forest, and how far all is sunk to pass under what is in the way.
    side: f32,
    sunk: f32,
    caves: [(Rect, Tunnel); 3],
}

impl Plan {
    fn place(&self, across: f32, depth: f32) -> Vec2 {
        Vec2::new(self.forest + self.side * across, SURFACE + self.sunk + depth)
    }

    fn reserves(&self) -> [Reserve; 4] {
        let places = [
            (RoomKind::QueensLair, -8.0, 35.0),
            (RoomKind::WebOfWorlds, -51.0, 47.0),
            (RoomKind::CountlessEyes, 33.0, 52.0),
            (RoomKind::Loom, -8.0, 55.0),
        ];
        places.map(|(kind, across, depth)| Reserve {
            kind,
            area: Rect::from_center_size(self.place(across, depth), size_of(kind)),
        })
    }

    fn nursery(&self) -> Rect {
        Rect::from_corners(self.place(9.0, 0.0), self.place(9.0 + NURSERY.x, NURSERY.y))
    }
}

impl Page {
    pub(super) fn found(&mut self, founders: u32) {
        let plan = (0..).find_map(|step| self.best_plan(5.0 * step as f32)).expect("the page grows until one fits");
        (self.forest, self.heart, self.nursery) = (plan.forest, plan.place(0.0, 28.0), plan.nursery());
        let reserves = plan.reserves();
        for (room, (area, tunnel)) in (0..founders).map(RoomId).zip(plan.caves) {
            // The first caves were there from the dawn, though the page has only now found room for them.
            self.features.push(Feature {
                kind: FeatureKind::FoundersCave,
                area: Some(Rect::from_center_size(area.center(), Vec2::splat(BEAD))),
                tunnel: (room.0 > 0).then(|| tunnel.clone()),
                entry: 0,
                taken: Some(self.entries_seen),
            });
            self.carve(room, RoomKind::Lair, area, tunnel);
        }
        reserves.into_iter().for_each(|reserve| self.reserve(reserve));
        for room in 3..founders {
            self.dig(RoomId(room), RoomKind::Lair);
        }
    }

    /// Of the plans that fit at this depth, the one that leaves most room for the great chambers.
    fn best_plan(&mut self, sunk: f32) -> Option<Plan> {
        if SURFACE + sunk + 60.0 > self.bounds().max.y as f32 {
            self.grow();
        }
        let plans: Vec<Plan> = (0..TRIES).filter_map(|attempt| self.try_a_plan(attempt, sunk)).collect();
        plans
            .into_iter()
            .min_by_key(|plan| plan.reserves().map(|reserve| !self.is_solid(reserve.extent(plan.nursery()))))
    }

    fn try_a_plan(&mut self, attempt: u32, sunk: f32) -> Option<Plan> {
        let spread = (20.0 + 2.0 * attempt as f32).min(75.0);
        let forest = (SIZE.x as f32 / 2.0 + self.dice.between(-spread, spread)).round();
        let side = *self.dice.pick(&[-1.0, 1.0]);
        let mut from = Vec2::new(forest, SURFACE - 2.0);
        let caves = [(-4.0, 13.5), (-32.0, 13.5), (22.0, 34.0)].map(|(across, depth)| {
            let centre = Vec2::new(forest + side * across, SURFACE + sunk + depth) + self.dice.direction() * 2.5;
            let tunnel = Tunnel::winding(&mut self.dice, from, centre.round(), RADIUS);
            from = if from.y < SURFACE { centre.round() } else { from };
            (Rect::from_center_size(centre.round(), size_of(RoomKind::Lair)), tunnel)
        });
        let plan = Plan { forest, side, sunk, caves };
        let haunt = Rect::from_corners(plan.place(12.0, 6.0), plan.place(12.0 + HALF_FINGER, 19.0));
        let way_in = Tunnel::through(&[plan.place(15.0, -sunk), plan.place(15.0, 8.0)], RADIUS);
        let is_open = |tunnel: &Tunnel| sunk >= DESPAIR || self.goes_round(tunnel, None);
        let fits = plan.caves.iter().all(|(area, tunnel)| self.is_solid(*area) && is_open(tunnel))
            && self.is_solid(haunt)
            && is_open(&way_in);
        fits.then_some(plan)
    }

    /// A tunnel from the forest to three small chambers, which zigzag over a half-finger.
    pub(super) fn begin_the_haunt(&mut self, room: RoomId) {
        let side = (self.nursery.center().x - self.forest).signum();
        let size = Vec2::new(6.0, 4.0);
        let mut from = Vec2::new(self.forest + side * 15.0, SURFACE - 2.0);
        let first = from.x;
        for (step, depth) in [(0.0, 9.0), (0.5, 16.0), (1.0, 9.0)] {
            let across = side * step * (HALF_FINGER - size.x);
            let centre = Vec2::new(first + across, self.nursery.min.y + depth + self.dice.between(-1.0, 1.0)).round();
            let tunnel = Tunnel::winding(&mut self.dice, from, centre, CRAWLWAY);
            self.carve(room, RoomKind::Haunt, Rect::from_center_size(centre, size), tunnel);
            from = centre;
        }
    }
}
