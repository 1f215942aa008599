//! Lairs that are made by widening a hollow that is already there.

use bevy::prelude::*;

use super::siting::{lies_in_the_mere, size_of};
use super::{FeatureKind, Page, Tunnel};
use crate::burrow::RoomKind;
use crate::content::Cavern;

impl Page {
    /// Claims an empty natural cave within a [`FINGER`] of the burrow, and returns the lair's area and tunnel.
    pub(super) fn take_a_cave(&mut self) -> Option<(Rect, Tunnel)> {
        for index in 0..self.features.len() {
            let cave = &self.features[index];
            let is_empty =
                matches!(cave.kind, FeatureKind::Cave(Cavern::Empty | Cavern::Tunnel, _)) && cave.taken.is_none();
            let Some(centre) = cave.area.map(|area| area.center()).filter(|_| is_empty) else { continue };
            let area = Rect::from_center_size(centre, size_of(RoomKind::Lair));
            if !lies_in_the_mere(area)
                && self.has_room_for(RoomKind::Lair, area, Some(index))
                && let Some(tunnel) = self.reach(RoomKind::Lair, area, self.starts(RoomKind::Lair, 0), Some(index))
            {
                self.features[index].taken = Some(self.entries_seen);
                return Some((area, tunnel));
            }
        }
        None
    }
}
