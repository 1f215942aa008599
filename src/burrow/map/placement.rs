//! Finds a place for a room that the homestead has no plot for, and winds a tunnel to it.

use bevy::prelude::*;

use super::tunnel::{CRAWLWAY_RADIUS, TUNNEL_RADIUS};
use super::{BEAD, BurrowMap, Excavation, FINGER, HALF_FINGER, LAKE_Y, MapTunnel, SURFACE_Y, THUMB, wall_distance};
use crate::burrow::{RoomId, RoomKind};
use crate::rules::geometry::{cells, cells_covering, centre_of};

/// The least rock, in tiles, between two hollows that are not meant to meet.
pub(super) const MIN_WALL: f32 = 3.0;
/// How many random positions are tried for a room in each round of the search.
const TRIES_PER_ROUND: u32 = 900;
/// How many rounds of tries pass before a tunnel may cross others, and a room go down to the lake. After twice as
/// many, a tunnel may start anywhere.
const STRICT_ROUNDS: u32 = 3;
/// The round of tries from which a tunnel may go through anything, since lava and caves can hem a burrow in.
const LAST_RESORT_ROUND: u32 = 40;

/// The width and height of a kind of room, in tiles.
pub(super) fn room_size(kind: RoomKind) -> Vec2 {
    match kind {
        RoomKind::Lair => Vec2::new(2.0 * BEAD, 12.0),
        RoomKind::Haunt => Vec2::new(BEAD, 5.0),
        RoomKind::Midden => Vec2::new(BEAD, 2.0 * BEAD),
        RoomKind::QueensLair => Vec2::new(3.0 * BEAD, 20.0),
        RoomKind::RoyalLarder => Vec2::new(14.0, 14.0),
        RoomKind::Loom => Vec2::new(2.0 * BEAD, 14.0),
        RoomKind::CountlessEyes => Vec2::new(FINGER, THUMB),
        RoomKind::WebOfWorlds => Vec2::splat(HALF_FINGER),
    }
}

/// The least length of a room's tunnel through rock, in tiles. A lair's thumb is measured to its middle.
fn min_tunnel_length(kind: RoomKind) -> f32 {
    match kind {
        RoomKind::Lair => THUMB - room_size(kind).y / 2.0,
        RoomKind::WebOfWorlds => FINGER,
        RoomKind::Haunt | RoomKind::RoyalLarder => 0.0,
        RoomKind::QueensLair => 2.0,
        _ => 4.0,
    }
}

/// The distance between two rectangles, or 0 if they touch or overlap.
pub(super) fn rect_gap(a: Rect, b: Rect) -> f32 {
    (a.min - b.max).max(b.min - a.max).max(Vec2::ZERO).length()
}

/// Whether an area overlaps the level of the painted lake.
pub(super) fn overlaps_lake(area: Rect) -> bool {
    area.max.y > LAKE_Y - 3.0 && area.min.y < LAKE_Y + 7.0
}

impl BurrowMap {
    /// Chooses a place for a room (a natural cave, a homestead plot or any free rock), and carves it and its tunnel.
    pub(super) fn dig_room(&mut self, room: RoomId, kind: RoomKind) {
        let place = match kind {
            RoomKind::Lair => self.claim_cave_for_lair().or_else(|| self.homestead.claim_plot(kind)),
            RoomKind::RoyalLarder => self.homestead.claim_plot(kind).or_else(|| Some(self.place_royal_larder())),
            RoomKind::Haunt => self.find_haunt_site(),
            _ => self.homestead.claim_plot(kind),
        };
        let (area, tunnel) = place.unwrap_or_else(|| self.find_room_position(kind));
        self.carve_room(room, kind, area, tunnel);
    }

    /// Places the Royal Larder beside the Queen's Lair, which was sited with room for it on the side away from its
    /// tunnel.
    fn place_royal_larder(&mut self) -> (Rect, MapTunnel) {
        let lair = self.digs.last().expect("the Queen's Lair is dug first");
        let area = larder_beside(lair.area, lair.tunnel.path[0]);
        let path = vec![lair.area.center().with_y(area.center().y), area.center()];
        (area, MapTunnel { path, radius: TUNNEL_RADIUS })
    }

    /// Finds a valid tunnel to `area` from the nearest of `starts` that allows one, within a [`FINGER`].
    pub(super) fn find_tunnel_to(
        &mut self,
        kind: RoomKind,
        area: Rect,
        mut starts: Vec<Vec2>,
        cave: Option<usize>,
    ) -> Option<MapTunnel> {
        starts.retain(|from| from.distance(area.center()) <= FINGER);
        starts.sort_by(|a, b| a.distance(area.center()).total_cmp(&b.distance(area.center())));
        starts.into_iter().flat_map(|from| [from; 3]).find_map(|from| {
            let tunnel = MapTunnel::winding(&mut self.dice, from, area.center(), TUNNEL_RADIUS);
            (self.is_tunnel_valid(kind, area, &tunnel, false) && self.avoids_features(&tunnel, cave)).then_some(tunnel)
        })
    }

    /// Searches at random for a room's place and tunnel, relaxing the rules and growing the map until one fits.
    pub(super) fn find_room_position(&mut self, kind: RoomKind) -> (Rect, MapTunnel) {
        let size = room_size(kind);
        let radius = if kind == RoomKind::Haunt { CRAWLWAY_RADIUS } else { TUNNEL_RADIUS };
        let nearest =
            size.min_element() / 2.0 + if kind == RoomKind::Midden { FINGER } else { min_tunnel_length(kind) };
        let mut round = 0;
        loop {
            let starts = self.start_points(kind, round);
            let farthest = nearest + size.max_element() + 8.0 * (round.min(12) + 1) as f32;
            let mut best: Option<(f32, Rect, MapTunnel)> = None;
            // A lone first cave may have no tunnel deep enough to start from.
            for _ in (0..TRIES_PER_ROUND).filter(|_| !starts.is_empty()) {
                let from = *self.dice.pick(&starts);
                let centre = (from + self.dice.direction() * self.dice.between(nearest, farthest)).round();
                let area = Rect::from_center_size(centre, size);
                let cost = self.placement_cost(kind, centre) + 0.7 * from.distance(centre);
                let fits = best.as_ref().is_none_or(|(least, ..)| cost < *least)
                    && (kind != RoomKind::Midden || self.distance_to_nearest_room(area) >= FINGER)
                    && (round >= STRICT_ROUNDS || !overlaps_lake(area))
                    && self.room_fits(kind, area, None)
                    && self.royal_larder_fits(kind, area, from);
                if fits {
                    let tunnel = MapTunnel::winding(&mut self.dice, from, centre, radius);
                    let is_sound = self.is_tunnel_valid(kind, area, &tunnel, round >= STRICT_ROUNDS)
                        && self.avoids_features(&tunnel, None);
                    if is_sound || round >= LAST_RESORT_ROUND {
                        best = Some((cost, area, tunnel));
                    }
                }
            }
            if let Some((_, area, tunnel)) = best {
                return (area, tunnel);
            }
            round += 1;
            let deepest = self.digs.iter().map(|dig| dig.area.max.y).fold(0.0, f32::max);
            let is_cramped = self.bounds().max.y as f32 - deepest < 2.0 * FINGER;
            if round > 2 * STRICT_ROUNDS && is_cramped || round > LAST_RESORT_ROUND + STRICT_ROUNDS {
                self.grow_downward();
            }
        }
    }

    /// The points from which a new room's tunnel may begin, in this round of tries.
    pub(super) fn start_points(&self, kind: RoomKind, round: u32) -> Vec<Vec2> {
        let is_a_nest = |dig: &&Excavation| dig.kind == RoomKind::Haunt;
        let nests = self.digs.iter().filter(is_a_nest).map(|dig| dig.area.center());
        let rooms = self.digs.iter().filter(|dig| !is_a_nest(dig)).map(|dig| dig.area.center());
        match (kind, round >= 2 * STRICT_ROUNDS) {
            (RoomKind::Haunt, false) => nests.collect(),
            (RoomKind::Haunt, true) => nests.chain(rooms).chain(self.branch_points()).collect(),
            (_, false) => [self.lair_centres().repeat(3), self.branch_points()].concat(),
            (_, true) => rooms.chain(self.branch_points()).collect(),
        }
    }

    /// The middle of every lair, the Queen's included.
    fn lair_centres(&self) -> Vec<Vec2> {
        let lairs = self.digs.iter().filter(|dig| matches!(dig.kind, RoomKind::Lair | RoomKind::QueensLair));
        lairs.map(|dig| dig.area.center()).collect()
    }

    /// Points along existing tunnels from which a new one may branch.
    /// The Haunt's are left out, and so is the Web's, which stays a finger long only if nothing joins it.
    fn branch_points(&self) -> Vec<Vec2> {
        let in_rock =
            |point: &Vec2| point.y > SURFACE_Y + 6.0 && self.digs.iter().all(|room| !room.area.contains(*point));
        let joinable = self.digs.iter().filter(|dig| !matches!(dig.kind, RoomKind::WebOfWorlds | RoomKind::Haunt));
        joinable.flat_map(|dig| dig.tunnel.path.iter().copied().step_by(3)).filter(in_rock).collect()
    }

    /// The weighted distance from where a kind of room belongs. Lairs spread sideways from the heart; chambers keep
    /// under it.
    fn placement_cost(&self, kind: RoomKind, centre: Vec2) -> f32 {
        let (home, squash) = match kind {
            RoomKind::Haunt => (self.nursery.center(), 3.0),
            RoomKind::Lair | RoomKind::Midden => (self.heart, 1.3),
            _ => (self.heart + Vec2::Y * 14.0, 1.8),
        };
        ((centre - home) * Vec2::new(1.0, squash)).length()
    }

    /// Whether nature leaves an area free to dig, with a wall's width to spare.
    pub(super) fn is_solid(&self, area: Rect) -> bool {
        let rock = self.diggable_area(6.0);
        rock.contains(area.min)
            && rock.contains(area.max)
            && cells(cells_covering(area)).all(|at| self.tiles.nearest(at).forbidding >= MIN_WALL)
    }

    /// The distance from an area to the nearest dug room, in tiles.
    fn distance_to_nearest_room(&self, area: Rect) -> f32 {
        self.digs.iter().map(|dig| rect_gap(dig.area, area)).fold(f32::MAX, f32::min)
    }

    /// Whether a room fits in `area`, clear of other rooms, hollows and reserved rock.
    /// `cave` is the index of a feature that the room is meant to swallow.
    pub(super) fn room_fits(&self, kind: RoomKind, area: Rect, cave: Option<usize>) -> bool {
        let wall = if kind == RoomKind::Haunt { MIN_WALL / 2.0 } else { MIN_WALL };
        let rock = self.diggable_area(6.0);

        let is_clear = |at: IVec2| {
            let tile = self.tiles[at];
            (if cave.is_some() { tile.worked } else { tile.worked.min(tile.forbidding) }) >= wall
                || wall_distance(kind, area, centre_of(at)) > 0.0
        };
        let mut shunned =
            self.features.iter().enumerate().filter(|&(index, other)| Some(index) != cave && other.blocks_tunnels());
        rock.contains(area.min)
            && rock.contains(area.max)
            && self.distance_to_nearest_room(area) >= wall
            && (kind == RoomKind::Haunt || area.intersect(self.nursery).is_empty())
            && !self.homestead.overlaps(area)
            && cells(cells_covering(area)).all(is_clear)
            && (cave.is_none() || shunned.all(|(_, other)| rect_gap(other.bounds(), area) >= wall))
    }

    /// Whether the Royal Larder fits beside a Queen's Lair, away from where its tunnel starts. True for other rooms.
    fn royal_larder_fits(&self, kind: RoomKind, area: Rect, from: Vec2) -> bool {
        kind != RoomKind::QueensLair || self.room_fits(RoomKind::RoyalLarder, larder_beside(area, from), None)
    }

    /// Whether a tunnel keeps off lava, lakes, craters and every cave but the one that it is making for.
    pub(super) fn avoids_features(&self, tunnel: &MapTunnel, cave: Option<usize>) -> bool {
        let around = tunnel.bounds().inflate(MIN_WALL);
        let mut shunned = self.features.iter().enumerate().filter(|&(index, feature)| {
            Some(index) != cave && feature.blocks_tunnels() && !feature.bounds().intersect(around).is_empty()
        });
        shunned.all(|(_, feature)| tunnel.path.iter().all(|&point| feature.distance(point) > tunnel.radius + 1.0))
    }

    /// Whether a tunnel leaves its start cleanly, keeps off everything else, and is long enough.
    fn is_tunnel_valid(&self, kind: RoomKind, area: Rect, tunnel: &MapTunnel, may_cross: bool) -> bool {
        let keep_off =
            tunnel.radius + if matches!(kind, RoomKind::Haunt | RoomKind::WebOfWorlds) { 1.0 } else { MIN_WALL };
        let rock = self.diggable_area(4.0);
        let (mut travelled, mut through_rock) = (0.0_f32, 0.0);
        for leg in tunnel.path.windows(2) {
            let (point, step) = (leg[1], leg[0].distance(leg[1]));
            let clearance = self.tile(point).worked;
            if wall_distance(kind, area, point) < 0.0 {
                break;
            }
            if clearance < 0.0 && travelled == 0.0 {
                continue;
            }
            let grazes = |room: Rect| room.inflate(keep_off).contains(point) && !room.contains(tunnel.path[0]);
            let blocked = if may_cross {
                self.digs.iter().any(|dig| grazes(dig.area))
            } else {
                clearance < keep_off.min(travelled * 0.5)
            };
            let trespasses = kind != RoomKind::Haunt && self.nursery.contains(point);
            if blocked || trespasses || !rock.contains(point) || self.homestead.blocks_tunnel(point, keep_off) {
                return false;
            }
            travelled += step;
            through_rock += if clearance > 0.5 { step } else { 0.0 };
        }
        through_rock >= min_tunnel_length(kind)
    }
}

/// The Royal Larder's area next to a Queen's Lair, on the side away from the start of the lair's tunnel.
fn larder_beside(lair: Rect, tunnel_start: Vec2) -> Rect {
    let size = room_size(RoomKind::RoyalLarder);
    let side = (lair.center().x - tunnel_start.x).signum();
    let offset = Vec2::new(side * ((lair.width() + size.x) / 2.0 + 1.0), 3.0);
    Rect::from_center_size(lair.center() + offset, size)
}
