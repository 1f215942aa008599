//! Makes a lair of a cave or hall that is already there.

use bevy::prelude::*;
use pathfinding::prelude::dijkstra;

use super::placement::room_size;
use super::route::STEPS;
use super::tunnel::TUNNEL_RADIUS;
use super::{BurrowMap, FINGER, FeatureKind, Geology, MapFeature, MapTunnel, RoomOrigin, RoomSite};
use crate::burrow::RoomKind;
use crate::content::CavernKind;
use crate::rules::geometry::{cell_of, centre_of};

/// Where a lair's middle may lie from that of the hollow that it widens, in tiles.
const SHIFTS: [(f32, f32); 7] =
    [(0.0, 0.0), (0.0, -2.0), (-4.0, -1.0), (4.0, -1.0), (0.0, 2.0), (-4.0, 2.0), (4.0, 2.0)];

/// What a feature would be as a lair, if it is a room that stands empty.
fn origin_if_empty(feature: &MapFeature) -> Option<RoomOrigin> {
    match feature.kind {
        _ if feature.taken.is_some() => None,
        FeatureKind::Cave(CavernKind::Empty | CavernKind::Tunnel, _) => Some(RoomOrigin::Cave),
        FeatureKind::Hall(people, _) => Some(RoomOrigin::Hall(people)),
        _ => None,
    }
}

impl BurrowMap {
    /// Claims the empty cave or hall that is nearest the heart, of those within a [`FINGER`] that can hold a lair.
    pub(super) fn claim_hollow_for_lair(&mut self, geology: &Geology) -> Option<RoomSite> {
        let empty = self.features.iter().enumerate();
        let empty = empty.filter_map(|(index, feature)| Some((index, feature.area?, origin_if_empty(feature)?)));
        let mut near = Vec::from_iter(empty.filter(|(_, hollow, _)| self.distance_to_nearest_room(*hollow) <= FINGER));
        near.sort_by_key(|(_, hollow, _)| ((hollow.center() - self.heart) * geology.grain).length() as u32);
        let (index, site) = near.into_iter().find_map(|(index, hollow, origin)| {
            let areas =
                SHIFTS.map(|by| Rect::from_center_size(hollow.center() + Vec2::from(by), room_size(RoomKind::Lair)));
            let area = areas.into_iter().find(|&area| self.room_fits(RoomKind::Lair, area, Some(hollow)))?;
            let tunnel =
                self.easiest_tunnel_to(area.center(), hollow).filter(|it| self.avoids_features(it, Some(index)))?;
            Some((index, RoomSite { area, tunnel, origin }))
        })?;
        self.features[index].taken = Some(self.entries_seen);
        Some(site)
    }

    /// Finds the way from the burrow to a point in `hollow` that needs least digging, by old tunnels where it can.
    fn easiest_tunnel_to(&self, to: Vec2, hollow: Rect) -> Option<MapTunnel> {
        let shunned = self.digs.iter().filter(|dig| matches!(dig.kind, RoomKind::Haunt | RoomKind::WebOfWorlds));
        let shunned = Vec::from_iter(shunned.map(|dig| dig.area.inflate(3.0)));
        let within = self.diggable_area(5.0).intersect(Rect::from_center_half_size(to, Vec2::splat(1.5 * FINGER)));
        let effort = |at: IVec2| {
            let point = centre_of(at);
            let is_allowed = within.contains(point) && !shunned.iter().any(|room| room.contains(point));
            let tile = *self.tiles.get(at).filter(|_| is_allowed)?;
            Some(match tile {
                _ if tile.forbidding < 3.5 && !hollow.inflate(4.0).contains(point) => 30,
                _ if tile.natural < -0.9 => 1,
                _ => 4,
            })
        };
        let steps =
            |&at: &IVec2| STEPS.into_iter().filter_map(move |(by, cost)| Some((at + by, cost * effort(at + by)?)));
        let (cells, _) = dijkstra(&cell_of(to), steps, |&at| self.tiles[at].worked < -1.2)?;
        let path = cells.into_iter().rev().map(centre_of).chain([to]).collect();
        Some(MapTunnel { path, radius: TUNNEL_RADIUS }.smoothed(4))
    }
}
