//! Rock that is kept from the founding for the great chambers, so that they can be seen together under the sky.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::siting::{TRIES, WALL, gap, larder_beside, reaches_the_mere, size_of};
use super::tunnel::RADIUS;
use super::{FINGER, Page, Tunnel};
use crate::burrow::RoomKind;
use crate::rules::geometry::cells;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Reserve {
    pub kind: RoomKind,
    pub area: Rect,
}

impl Reserve {
    /// The Queen's Lair needs room for its larder too, on the side away from the nursery.
    pub fn extent(self, nursery: Rect) -> Rect {
        match self.kind {
            RoomKind::QueensLair => self.area.union(larder_beside(self.area, nursery.center())),
            _ => self.area,
        }
    }

    /// Itself, and then the places round it, nearest first.
    fn and_nearby(self) -> impl Iterator<Item = Self> {
        let mut shifts: Vec<IVec2> = cells(IRect::new(-9, -7, 10, 8)).collect();
        shifts.sort_by_key(|shift| shift.x.pow(2) + shift.y.pow(2) * if shift.y > 0 { 4 } else { 1 });
        let moved =
            move |shift: IVec2| Rect::from_center_size(self.area.center() + shift.as_vec2() * 3.0, self.area.size());
        shifts.into_iter().map(moved).filter(|area| !reaches_the_mere(*area)).map(move |area| Self { area, ..self })
    }
}

impl Page {
    /// Keeps that place, or the nearest that is clear.
    pub(super) fn reserve(&mut self, wanted: Reserve) {
        let is_clear = |place: &Reserve| self.has_room_for(place.kind, place.extent(self.nursery), None);
        self.reserves.extend(wanted.and_nearby().find(is_clear));
    }

    pub(super) fn kept(&self) -> impl Iterator<Item = Rect> {
        self.reserves.iter().map(|reserve| reserve.extent(self.nursery))
    }

    pub(super) fn is_kept(&self, area: Rect) -> bool {
        self.kept().any(|kept| gap(kept, area) < WALL)
    }

    /// The place that was kept for a chamber, or the nearest that a tunnel can reach.
    pub(super) fn take_the_reserve(&mut self, kind: RoomKind) -> Option<(Rect, Tunnel)> {
        // Rock may be kept for its tunnel too.
        let freed: Vec<Reserve> = self.reserves.extract_if(.., |reserve| reserve.kind == kind).collect();
        let reserve = freed.into_iter().find(|reserve| reserve.area.size() == size_of(kind))?;
        let choices = [self.tunnel_starts(), self.lair_starts()];
        reserve.and_nearby().find_map(|Reserve { area, .. }| {
            let choices = self.has_room_for(kind, area, None).then(|| choices.clone())?;
            let tunnel = choices.into_iter().find_map(|mut starts| {
                let is_as_planned =
                    |from: Vec2| larder_beside(area, from) == larder_beside(area, self.nursery.center());
                starts.retain(|&from| kind != RoomKind::QueensLair || is_as_planned(from));
                starts.retain(|&from| self.has_room_for_a_larder(kind, area, from));
                match kind {
                    RoomKind::WebOfWorlds => self.go_the_long_way(area, starts),
                    _ => self.reach(kind, area, starts, None),
                }
            });
            Some((area, tunnel?))
        })
    }

    /// The Web's tunnel is a finger long, so it comes from afar or swings wide. The shallowest way is best.
    fn go_the_long_way(&mut self, area: Rect, mut starts: Vec<Vec2>) -> Option<Tunnel> {
        let centre = area.center();
        starts.retain(|from| from.distance(centre) < 1.7 * FINGER);
        let ways = (0..TRIES.min(24 * starts.len() as u32)).filter_map(|_| {
            let from = *self.dice.pick(&starts);
            let bend = from.midpoint(centre) + self.dice.direction() * self.dice.between(0.0, 32.0);
            let legs =
                [(from, bend), (bend, centre)].map(|(from, to)| Tunnel::winding(&mut self.dice, from, to, RADIUS).path);
            let tunnel = Tunnel { path: [&legs[0][..], &legs[1][1..]].concat(), radius: RADIUS }.smoothed(6);
            let doubles_back = (bend - from).normalize_or_zero().dot((centre - bend).normalize_or_zero()) < -0.6;
            let is_sound = !doubles_back && self.can_drive(RoomKind::WebOfWorlds, area, &tunnel, false);
            (is_sound && self.goes_round(&tunnel, None)).then_some(tunnel)
        });
        ways.min_by_key(|way| (4.0 * way.bounds().max.y) as usize + way.path.len())
    }
}
