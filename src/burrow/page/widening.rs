//! Lairs that are made by widening a hollow that is already there.

use bevy::prelude::*;

use super::siting::{WALL, gap, reaches_the_mere, size_of};
use super::tunnel::RADIUS;
use super::{Dig, FeatureKind, Page, THUMB, Tunnel};
use crate::burrow::RoomKind;
use crate::rules::book::Cavern;

impl Page {
    /// An empty natural cave within a finger, widened to a lair.
    pub(super) fn take_a_cave(&mut self) -> Option<(Rect, Tunnel)> {
        for index in 0..self.features.len() {
            let cave = &self.features[index];
            let is_empty =
                matches!(cave.kind, FeatureKind::Cave(Cavern::Empty | Cavern::Tunnel, _)) && cave.taken.is_none();
            let Some(centre) = cave.area.map(|area| area.center()).filter(|_| is_empty) else { continue };
            let area = Rect::from_center_size(centre, size_of(RoomKind::Lair));
            if !reaches_the_mere(area)
                && self.has_room_for(RoomKind::Lair, area, Some(index))
                && let Some(tunnel) = self.reach(RoomKind::Lair, area, self.starts(RoomKind::Lair, 0), Some(index))
            {
                self.features[index].taken = Some(self.entries_seen);
                return Some((area, tunnel));
            }
        }
        None
    }

    /// The Midden's long tunnel, widened to a lair where that would be in view.
    pub(super) fn on_the_way_to_the_midden(&self) -> Option<(Rect, Tunnel)> {
        let midden = self.digs.iter().find(|dig| dig.kind == RoomKind::Midden)?;
        let path = &midden.tunnel.path;
        let mut left_at = 0;
        path.iter().enumerate().find_map(|(step, &point)| {
            if self.digs.iter().any(|dig| dig.area.contains(point)) {
                left_at = step;
            }
            let area = Rect::from_center_size(point, size_of(RoomKind::Lair));
            let is_off = |dig: &Dig| dig.tunnel.path.iter().all(|&point| !area.inflate(WALL).contains(point));
            let fits = path[left_at].distance(point) > THUMB + 1.0
                && self.ill_framing(area) == 0.0
                && self.digs.iter().all(|dig| gap(dig.area, area) >= WALL && (dig == midden || is_off(dig)))
                && area.intersect(self.nursery).is_empty()
                && !self.is_kept(area)
                && self.is_solid(area);
            fits.then(|| (area, Tunnel { path: path[left_at..=step].to_vec(), radius: RADIUS }))
        })
    }
}
