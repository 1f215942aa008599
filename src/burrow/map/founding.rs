//! Places the founding caves, the forest above them, and the way down.

use bevy::prelude::*;

use super::placement::room_size;
use super::tunnel::TUNNEL_RADIUS;
use super::{
    BEAD, BurrowMap, FINGER, FeatureKind, Geology, MAP_SIZE, MapFeature, MapTunnel, RoomOrigin, RoomSite, SURFACE_Y,
    rect_gap,
};
use crate::burrow::{RoomId, RoomKind};
use crate::rules::Dice;

/// How many of the founders sleep in natural caves. Any others dig.
const FOUNDING_CAVES: u32 = 3;
/// How far under the way in the burrow's heart is drawn, in tiles.
const HEART_DEPTH: f32 = 30.0;

impl BurrowMap {
    /// Carves a lair for each founder. The first three are caves, which are shown as having been there from the dawn.
    pub(super) fn dig_founder_lairs(&mut self, founders: u32, geology: &Geology) {
        let first = self.search(Self::find_first_cave);
        (self.forest, self.heart) = (first.tunnel.path[0].x, first.area.center());
        self.found_cave(RoomId(0), first, false);
        for room in (1..founders).map(RoomId) {
            if room.0 < FOUNDING_CAVES {
                self.heart += self.dice.direction() * BEAD;
                let site = self.find_room_site(RoomKind::Lair, 0.0, geology);
                self.found_cave(room, site, true);
            } else {
                self.dig_room(room, RoomKind::Lair, geology);
            }
        }
        self.heart = self.heart.midpoint(Vec2::new(self.forest, SURFACE_Y + HEART_DEPTH));
    }

    /// Records a natural cave at a site, with its passage if that is natural too, and widens it into a lair.
    fn found_cave(&mut self, room: RoomId, site: RoomSite, has_passage: bool) {
        let (cave, passage) = (Rect::from_center_size(site.area.center(), Vec2::splat(BEAD)), site.tunnel.clone());
        if has_passage {
            self.carve_tunnel(&passage, |tile| &mut tile.natural);
        }
        self.features.push(MapFeature {
            kind: FeatureKind::FoundersCave,
            area: Some(cave),
            tunnel: has_passage.then_some(passage),
            entry: 0,
            taken: Some(self.entries_seen),
        });
        self.carve_room(room, RoomKind::Lair, RoomSite { origin: RoomOrigin::Cave, ..site });
    }

    /// Finds clear rock for the first cave, near a random point or the elders' highest halls, with a way up.
    fn find_first_cave(&self, dice: &mut Dice) -> RoomSite {
        let depth = 12.0 + 44.0 * dice.between(0.0, 1.0).powi(2);
        let aim = Vec2::new(dice.between(60.0, MAP_SIZE.x as f32 - 60.0), SURFACE_Y + depth);
        let halls =
            Vec::from_iter(self.features.iter().filter(|feature| feature.is_hall()).filter_map(|hall| hall.area));
        let to_the_halls = |area: Rect| halls.iter().map(|&hall| rect_gap(hall, area)).reduce(f32::min);
        let cost = |area: Rect| match to_the_halls(area) {
            Some(gap) => {
                3.0 * (gap - 0.6 * FINGER).max(0.0) + 0.3 * area.center().y + 0.2 * area.center().distance(aim)
            }
            None => area.center().distance(aim),
        };
        let is_clear = |area: &Rect| {
            (FINGER..MAP_SIZE.x as f32 - FINGER).contains(&area.center().x)
                && to_the_halls(*area).is_none_or(|gap| gap > 3.0)
                && self.is_solid(area.inflate(5.0))
        };
        let sites = self.places_by(room_size(RoomKind::Lair), 4, cost).map(|area| {
            let forest = Vec2::new(area.center().x + dice.between(-16.0, 16.0), SURFACE_Y - 2.0).round();
            let throat = Vec2::new(forest.x, SURFACE_Y + 2.0);
            let way = MapTunnel::winding(dice, throat, area.center(), TUNNEL_RADIUS).path;
            let path = [MapTunnel::through(&[forest, throat], TUNNEL_RADIUS).path, way].concat();
            RoomSite { area, tunnel: MapTunnel { path, radius: TUNNEL_RADIUS }.smoothed(2), origin: RoomOrigin::Cave }
        });
        let mut sites = sites.peekable();
        let nearest = sites.peek().cloned().expect("the map has room for a lair");
        let has_a_forest = |site: &RoomSite| {
            let floor = |across: f32| Vec2::new(site.tunnel.path[0].x + across, SURFACE_Y + 1.0);
            [-16.0, -8.0, 0.0, 8.0, 16.0].into_iter().all(|across| self.tile(floor(across)).natural > 3.0)
        };
        let is_good =
            |site: &RoomSite| is_clear(&site.area) && has_a_forest(site) && self.avoids_features(&site.tunnel, None);
        // House rules can fill the whole map with lava.
        sites.find(is_good).unwrap_or(nearest)
    }
}
