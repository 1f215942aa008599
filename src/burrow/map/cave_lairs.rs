//! Lairs that are made by widening a hollow that is already there.

use bevy::prelude::*;

use super::placement::{overlaps_lake, room_size};
use super::{BurrowMap, FeatureKind, MapTunnel};
use crate::burrow::RoomKind;
use crate::content::CavernKind;

impl BurrowMap {
    /// Claims an empty natural cave within a [`FINGER`] of the burrow, and returns the lair's area and tunnel.
    pub(super) fn claim_cave_for_lair(&mut self) -> Option<(Rect, MapTunnel)> {
        for index in 0..self.features.len() {
            let cave = &self.features[index];
            let is_empty = matches!(cave.kind, FeatureKind::Cave(CavernKind::Empty | CavernKind::Tunnel, _))
                && cave.taken.is_none();
            let Some(centre) = cave.area.map(|area| area.center()).filter(|_| is_empty) else { continue };
            let area = Rect::from_center_size(centre, room_size(RoomKind::Lair));
            if !overlaps_lake(area)
                && self.room_fits(RoomKind::Lair, area, Some(index))
                && let Some(tunnel) =
                    self.find_tunnel_to(RoomKind::Lair, area, self.start_points(RoomKind::Lair, 0), Some(index))
            {
                self.features[index].taken = Some(self.entries_seen);
                return Some((area, tunnel));
            }
        }
        None
    }
}
