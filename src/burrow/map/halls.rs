//! Finds places for the rooms and tunnels of those who dig before and after the spiders.

use bevy::prelude::*;

use super::tunnel::TUNNEL_RADIUS;
use super::{BEAD, BurrowMap, FINGER, FeatureKind, MAP_SIZE, MapTunnel, SURFACE_Y, rect_gap};
use crate::burrow::model::elder_event::HallSite;
use crate::content::{ElderPeople, HallKind};
use crate::rules::Dice;
use crate::rules::geometry::{cells, cells_covering};

/// The radius of a dwarves' corridor, in tiles.
const CORRIDOR_RADIUS: f32 = 1.5;
/// The tiles from one floor of the dwarves' halls to the next.
const STOREY: f32 = 8.0;
/// How far above the foot of the map the dark elves' road runs, in tiles.
const ROAD_HEIGHT: f32 = 14.0;

/// The width and height of a kind of hall, in tiles. A tunnel has none.
pub fn hall_size(kind: HallKind) -> Option<Vec2> {
    let size = match kind {
        HallKind::Entrance | HallKind::DeepShaft | HallKind::ExploringTunnel => return None,
        HallKind::TreasureRoom | HallKind::Vault => (6.0, 5.0),
        HallKind::Mine | HallKind::Tomb => (BEAD, 6.0),
        HallKind::Barracks => (10.0, 6.0),
        HallKind::Pit => (10.0, 14.0),
        HallKind::Workshops | HallKind::HallOfRecords | HallKind::Colony | HallKind::Tanks => (2.0 * BEAD, 10.0),
        HallKind::GreatHall => (2.0 * BEAD, 12.0),
        HallKind::LargerHall | HallKind::Arena => (3.0 * BEAD, 13.0),
        HallKind::City => (4.0 * BEAD, 14.0),
    };
    Some(size.into())
}

impl BurrowMap {
    /// Adds one of the elders' rooms or tunnels to the map.
    pub(super) fn add_hall(&mut self, people: ElderPeople, kind: HallKind, site: &HallSite) {
        let radius = if people == ElderPeople::Dwarves { CORRIDOR_RADIUS } else { TUNNEL_RADIUS };
        self.add_feature(
            FeatureKind::Hall(people, kind),
            site.area,
            Some(MapTunnel { path: site.path.clone(), radius }),
        );
    }

    /// Points along all of the elders' tunnels, under the ground and on the map.
    pub fn hall_points(&self) -> Vec<Vec2> {
        let tunnels = self.features.iter().filter(|feature| feature.is_hall()).filter_map(|hall| hall.tunnel.as_ref());
        let points = tunnels.flat_map(|tunnel| tunnel.path.iter().rev().step_by(3).copied());
        points.filter(|&point| self.diggable_area(6.0).contains(point)).collect()
    }

    /// A shaft from the surface to ore, clear of danger if any can be.
    pub fn find_shaft_to_ore(&self, dice: &mut Dice) -> Option<HallSite> {
        let aim = Vec2::new(dice.between(70.0, MAP_SIZE.x as f32 - 70.0), SURFACE_Y + 30.0);
        let mut ore = self.ore_points();
        ore.sort_by_key(|point| point.distance(aim) as u32);
        let shaft = |&point: &Vec2| MapTunnel::through(&[point.with_y(SURFACE_Y - 2.0), point], CORRIDOR_RADIUS);
        let safe = ore.iter().map(shaft).find(|shaft| self.avoids_features(shaft, None));
        Some(HallSite { area: None, path: safe.or(ore.first().map(shaft))?.path })
    }

    /// A winding road across the foot of the map.
    pub fn road_along_the_foot(&self, dice: &mut Dice) -> HallSite {
        let y = self.bounds().max.y as f32 - ROAD_HEIGHT;
        let road = MapTunnel::winding(dice, Vec2::new(-20.0, y), Vec2::new(MAP_SIZE.x as f32 + 20.0, y), TUNNEL_RADIUS);
        HallSite { area: None, path: road.path }
    }

    /// A tunnel from a point, `length` tiles down or, if that is negative, up. It stops at the surface or the foot.
    pub fn find_shaft(&self, people: ElderPeople, from: Vec2, length: f32, dice: &mut Dice) -> HallSite {
        let y = (from.y + length).clamp(SURFACE_Y - 2.0, self.bounds().max.y as f32 + 16.0);
        let mut tunnel = || match people {
            ElderPeople::Dwarves => MapTunnel::through(&[from, from.with_y(y)], CORRIDOR_RADIUS),
            ElderPeople::DarkElves => {
                let to = Vec2::new((from.x + dice.between(-14.0, 14.0)).clamp(FINGER, MAP_SIZE.x as f32 - FINGER), y);
                MapTunnel::winding(dice, from, to, TUNNEL_RADIUS)
            }
        };
        let safe = (0..12).map(|_| tunnel()).find(|tunnel| self.avoids_features(tunnel, None));
        HallSite { area: None, path: safe.unwrap_or_else(tunnel).path }
    }

    /// Finds room for a hall as near `aim` as it fits. The dwarves' halls stand in storeys.
    pub fn find_hall_near(&self, people: ElderPeople, size: Vec2, aim: Vec2, dice: &mut Dice) -> Option<HallSite> {
        let places = self.places_by(size, 2, |area| ((area.center() - aim) * Vec2::new(1.0, 1.3)).length());
        let on_a_storey = |area: Rect| {
            let drop = if people == ElderPeople::Dwarves { (-area.max.y).rem_euclid(STOREY) } else { 0.0 };
            (drop < 2.0).then(|| Rect::from_center_size(area.center() + Vec2::Y * drop, size))
        };
        self.first_hall_site(people, places.filter_map(on_a_storey), dice)
    }

    /// Finds room for a hall on the first of `points` that is free, and within a [`FINGER`] of the elders' tunnels.
    pub fn find_hall_on(&self, people: ElderPeople, size: Vec2, points: &[Vec2], dice: &mut Dice) -> Option<HallSite> {
        self.first_hall_site(people, points.iter().map(|point| Rect::from_center_size(point.round(), size)), dice)
    }

    /// The first of `areas` that is untouched rock, and that a safe tunnel of the elders' can reach.
    fn first_hall_site(
        &self,
        people: ElderPeople,
        areas: impl Iterator<Item = Rect>,
        dice: &mut Dice,
    ) -> Option<HallSite> {
        let starts = self.hall_points();
        areas.filter(|&area| self.is_untouched(area)).find_map(|area| {
            let door = area.center().with_y(area.max.y - CORRIDOR_RADIUS);
            let from = *starts.iter().min_by_key(|start| ((**start - door) * Vec2::new(1.0, 2.0)).length() as u32)?;
            let tunnel = match people {
                ElderPeople::Dwarves => MapTunnel::through(&[from, from.with_y(door.y), door], CORRIDOR_RADIUS),
                ElderPeople::DarkElves => MapTunnel::winding(dice, from, area.center(), TUNNEL_RADIUS),
            };
            let is_near = rect_gap(area, Rect::from_corners(from, from)) <= FINGER;
            (is_near && self.avoids_features(&tunnel, None)).then_some(HallSite { area: Some(area), path: tunnel.path })
        })
    }

    /// Finds room for a cave near a point, with a tunnel from there.
    pub fn find_cave_near(&self, from: Vec2, dice: &mut Dice) -> Option<HallSite> {
        let places = self.places_by(Vec2::new(12.0, BEAD), 2, |area| area.center().distance(from));
        places.filter(|&area| self.is_untouched(area.inflate(1.0))).take(60).find_map(|area| {
            let tunnel = MapTunnel::winding(dice, from, area.center(), TUNNEL_RADIUS);
            self.avoids_features(&tunnel, None).then_some(HallSite { area: Some(area), path: tunnel.path })
        })
    }

    /// Whether an area is solid rock, with a wall between it and every hollow.
    fn is_untouched(&self, area: Rect) -> bool {
        self.features
            .iter()
            .filter(|it| it.is_hall())
            .filter_map(|hall| hall.area)
            .all(|hall| rect_gap(hall, area) >= 2.0)
            && cells(cells_covering(area.inflate(-0.5))).all(|at| self.tiles.nearest(at).clearance() >= 1.5)
            && self.is_solid(area)
    }
}
