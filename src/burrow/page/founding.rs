//! What is drawn to a set plan: the first caves, the way down from the forest, and the places kept for later.

use bevy::prelude::*;

use super::haunt::FOOT;
use super::reserves::Reserve;
use super::siting::{WALL, size_of};
use super::tunnel::RADIUS;
use super::{BEAD, Feature, FeatureKind, HALF_FINGER, Page, SIZE, SURFACE, Tunnel, wall_distance};
use crate::burrow::{RoomId, RoomKind};

const NURSERY: Vec2 = Vec2::new(48.0, 25.0);
/// The rock that is kept for the Web's long tunnel.
const WAY_TO_THE_WEB: Vec2 = Vec2::new(36.0, 6.0);
/// Plans that are tried at each depth before a deeper one.
const TRIES: u32 = 240;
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

    fn reserves(&self) -> [Reserve; 5] {
        let keep = |kind: RoomKind, across: f32, depth: f32, size: Vec2| Reserve {
            kind,
            area: Rect::from_center_size(self.place(across, depth), size),
        };
        let chamber = |kind: RoomKind, across: f32, depth: f32| keep(kind, across, depth, size_of(kind));
        [
            chamber(RoomKind::QueensLair, -8.0, 30.0),
            chamber(RoomKind::WebOfWorlds, -48.0, 45.0),
            chamber(RoomKind::CountlessEyes, 44.0, 49.0),
            chamber(RoomKind::Loom, 12.0, 50.0),
            keep(RoomKind::WebOfWorlds, -17.0, 47.0, WAY_TO_THE_WEB),
        ]
    }

    fn crowds_the_queen(&self) -> bool {
        let [Reserve { kind, area }, ..] = self.reserves();
        let mut ways = self.caves.iter().flat_map(|(_, tunnel)| &tunnel.path);
        ways.any(|&point| wall_distance(kind, area, point) < RADIUS + WALL)
    }

    fn nursery(&self) -> Rect {
        Rect::from_corners(self.place(10.0, 0.0), self.place(10.0 + NURSERY.x, NURSERY.y))
    }
}

impl Page {
    pub(super) fn found(&mut self, founders: u32) {
        let plan = (0..).find_map(|step| self.best_plan(5.0 * step as f32)).expect("the page grows until one fits");
        (self.forest, self.heart, self.nursery) = (plan.forest, plan.place(3.0, 28.0), plan.nursery());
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
        plans.into_iter().min_by_key(|plan| {
            (plan.reserves().map(|reserve| !self.is_solid(reserve.extent(plan.nursery()))), plan.crowds_the_queen())
        })
    }

    fn try_a_plan(&mut self, attempt: u32, sunk: f32) -> Option<Plan> {
        let spread = (15.0 + attempt as f32).min(75.0);
        let forest = (SIZE.x as f32 / 2.0 + self.dice.between(-spread, spread)).round();
        let side = *self.dice.pick(&[-1.0, 1.0]);
        let mut from = Vec2::new(forest, SURFACE - 2.0);
        let caves = [(-2.0, 11.0), (-25.0, 11.0), (20.0, 32.0)].map(|(across, depth)| {
            let stray = self.dice.direction() * Vec2::new(1.4, 0.4);
            let centre = Vec2::new(forest + side * across, SURFACE + sunk + depth) + stray;
            let tunnel = Tunnel::winding(&mut self.dice, from, centre.round(), RADIUS);
            from = if from.y < SURFACE { centre.round() } else { from };
            (Rect::from_center_size(centre.round(), size_of(RoomKind::Lair)), tunnel)
        });
        let plan = Plan { forest, side, sunk, caves };
        let haunt = Rect::from_corners(plan.place(11.0, 4.5), plan.place(11.0 + HALF_FINGER, 17.0));
        let way_in = Tunnel::through(&[plan.place(FOOT.x, -sunk), plan.place(FOOT.x, FOOT.y)], RADIUS);
        let is_open = |tunnel: &Tunnel| sunk >= DESPAIR || self.goes_round(tunnel, None);
        let fits = plan.caves.iter().all(|(area, tunnel)| self.is_solid(*area) && is_open(tunnel))
            && self.is_solid(haunt)
            && is_open(&way_in);
        fits.then_some(plan)
    }
}
