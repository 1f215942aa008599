//! Winds a tunnel from the burrow to a new room, round other rooms, water and danger.

use bevy::prelude::*;

use super::tunnel::{CRAWLWAY_RADIUS, TUNNEL_RADIUS};
use super::{BurrowMap, Excavation, FINGER, Geology, MapTile, MapTunnel, SURFACE_Y, wall_distance};
use crate::burrow::RoomKind;
use crate::rules::Dice;

/// How many tunnels are tried for each place.
const TRIES: usize = 14;
/// The rock that a tunnel keeps between itself and the spiders' other work, in tiles.
const TUNNEL_WALL: f32 = 1.8;
/// What a tile of tunnel through water costs, where one through the hardest rock costs about a half.
const WATER_COST: f32 = 3.0;
/// The round of the search from which a tunnel may cross others, and start from any room.
const CROSSING_ROUND: u32 = 1;
/// The round from which a tunnel may go through anything, since lava and caves can hem a burrow in.
const LAST_RESORT_ROUND: u32 = 5;

/// What is wanted of the tunnel to a new room, in one round of the search for its place.
pub(super) struct TunnelSearch {
    pub kind: RoomKind,
    /// The least length through rock, in tiles.
    pub least: f32,
    /// How many rounds have failed. Each allows more.
    pub round: u32,
    /// The points from which it may begin.
    pub starts: Vec<Vec2>,
}

impl BurrowMap {
    /// The points from which a room's tunnel may begin: lairs and tunnels, or for the Haunt its own chambers.
    pub(super) fn tunnel_starts(&self, kind: RoomKind, round: u32) -> Vec<Vec2> {
        let is_a_start = |dig: &&Excavation| match dig.kind {
            RoomKind::Haunt => kind == RoomKind::Haunt,
            _ if round >= CROSSING_ROUND => true,
            RoomKind::Lair | RoomKind::QueensLair => kind != RoomKind::Haunt,
            _ => false,
        };
        let rooms = self.digs.iter().filter(is_a_start).map(|dig| dig.area.center());
        // The Web's tunnel stays a finger long only if nothing joins it.
        let joinable = self.digs.iter().filter(|dig| !matches!(dig.kind, RoomKind::WebOfWorlds | RoomKind::Haunt));
        let in_rock =
            |point: &Vec2| point.y > SURFACE_Y + 6.0 && self.digs.iter().all(|room| !room.area.contains(*point));
        let branches = joinable.flat_map(|dig| dig.tunnel.path.iter().copied().step_by(5)).filter(in_rock);
        rooms.chain(branches.filter(|_| kind != RoomKind::Haunt || round >= CROSSING_ROUND)).collect()
    }

    /// Tries a few tunnels to `area`, and returns the cheapest that is allowed, with its cost.
    pub(super) fn find_tunnel(
        &self,
        search: &TunnelSearch,
        area: Rect,
        geology: &Geology,
        dice: &mut Dice,
    ) -> Option<(f32, MapTunnel)> {
        let TunnelSearch { kind, least, round, .. } = *search;
        let (centre, half) = (area.center(), area.half_size());
        let longest = if kind == RoomKind::Midden { FINGER + 8.0 } else { least } + 16.0 * (round + 1) as f32;
        let range = 0.6 * least + half.min_element()..longest + half.max_element();
        let near = Vec::from_iter(search.starts.iter().filter(|start| range.contains(&start.distance(centre))));
        let radius = if kind == RoomKind::Haunt { CRAWLWAY_RADIUS } else { TUNNEL_RADIUS };
        // A tunnel that must be long curls, so that its room can still be near the others.
        let most_bow = if least > 0.0 { 0.55 } else { 0.25 };
        let tunnels = (0..TRIES.min(3 * near.len())).map(|_| {
            let from = **dice.pick(&near);
            MapTunnel::bowed(dice, from, centre, radius, most_bow)
        });
        let allowed = tunnels.filter(|tunnel| {
            (round >= LAST_RESORT_ROUND
                || self.keeps_clear(kind, area, tunnel, round >= CROSSING_ROUND) && self.avoids_features(tunnel, None))
                && tunnel.path.iter().all(|&point| self.diggable_area(4.0).contains(point))
                && self.length_through_rock(kind, area, tunnel) >= least
        });
        let cost = |&point: &Vec2| {
            if self.tile(point).forbidding < 0.0 { WATER_COST } else { 0.2 + 0.3 * geology.hardness_at(point) }
        };
        allowed.map(|tunnel| (tunnel.path.iter().map(cost).sum::<f32>(), tunnel)).min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// The length of a room's tunnel that is cut through rock, from wall to wall.
    pub(super) fn length_through_rock(&self, kind: RoomKind, area: Rect, tunnel: &MapTunnel) -> f32 {
        let is_rock = |&point: &Vec2| {
            self.tiles.sample(point, |tile| MapTile::clearance(*tile)) > 0.1 && wall_distance(kind, area, point) > 0.0
        };
        let legs = tunnel.path.windows(2).filter(|leg| leg.iter().all(is_rock));
        legs.fold(0.0, |length, leg| length + leg[0].distance(leg[1]))
    }

    /// Whether a tunnel keeps off lava, lakes, craters and every cave but the one that it is making for.
    pub(super) fn avoids_features(&self, tunnel: &MapTunnel, cave: Option<usize>) -> bool {
        let around = tunnel.bounds().inflate(2.0);
        let mut shunned = self.features.iter().enumerate().filter(|&(index, feature)| {
            Some(index) != cave && feature.blocks_tunnels() && !feature.bounds().intersect(around).is_empty()
        });
        shunned.all(|(_, feature)| tunnel.path.iter().all(|&point| feature.distance(point) > tunnel.radius + 1.0))
    }

    /// Whether a tunnel leaves its start cleanly, and keeps off the other rooms and, unless it `may_cross`, tunnels.
    fn keeps_clear(&self, kind: RoomKind, area: Rect, tunnel: &MapTunnel, may_cross: bool) -> bool {
        let (keep_off, mut travelled) = (tunnel.radius + TUNNEL_WALL, 0.0_f32);
        tunnel.path.windows(2).take_while(|leg| wall_distance(kind, area, leg[1]) >= 0.0).all(|leg| {
            let (point, clearance) = (leg[1], self.tile(leg[1]).worked);
            if clearance < 0.0 && travelled == 0.0 {
                return true;
            }
            let grazes = |room: Rect| room.inflate(keep_off).contains(point) && !room.contains(tunnel.path[0]);
            let is_blocked = if may_cross {
                self.digs.iter().any(|dig| grazes(dig.area))
            } else {
                clearance < keep_off.min(travelled * 0.5)
            };
            travelled += leg[0].distance(leg[1]);
            !is_blocked
        })
    }
}
