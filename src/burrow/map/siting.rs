//! Finds a place for a room that the homestead has no plot for, and winds a tunnel to it.

use bevy::prelude::*;

use super::tunnel::{CRAWLWAY, RADIUS};
use super::{BEAD, Dig, FINGER, HALF_FINGER, MERE, Page, SURFACE, THUMB, Tunnel, wall_distance};
use crate::burrow::{RoomId, RoomKind};
use crate::rules::geometry::{cells, centre_of, covering};

/// The least rock, in tiles, between two hollows that are not meant to meet.
pub(super) const WALL: f32 = 3.0;
/// How many random positions are tried for a room in each round of the search.
const TRIES: u32 = 900;
/// How many rounds of tries pass before a tunnel may cross others, and a room go down to the lake. After twice as
/// many, a tunnel may start anywhere.
const PATIENCE: u32 = 3;
/// The round of tries from which a tunnel may go through anything, since lava and caves can hem a burrow in.
const DESPAIR: u32 = 40;

/// The width and height of a kind of room, in tiles.
pub(super) fn size_of(kind: RoomKind) -> Vec2 {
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
fn least_tunnel(kind: RoomKind) -> f32 {
    match kind {
        RoomKind::Lair => THUMB - size_of(kind).y / 2.0,
        RoomKind::WebOfWorlds => FINGER,
        RoomKind::Haunt | RoomKind::RoyalLarder => 0.0,
        RoomKind::QueensLair => 2.0,
        _ => 4.0,
    }
}

/// The distance between two rectangles, or 0 if they touch or overlap.
pub(super) fn gap(a: Rect, b: Rect) -> f32 {
    (a.min - b.max).max(b.min - a.max).max(Vec2::ZERO).length()
}

/// Whether an area overlaps the level of the painted lake.
pub(super) fn lies_in_the_mere(area: Rect) -> bool {
    area.max.y > MERE - 3.0 && area.min.y < MERE + 7.0
}

impl Page {
    /// Chooses a place for a room (a natural cave, a homestead plot or any free rock), and carves it and its tunnel.
    pub(super) fn dig(&mut self, room: RoomId, kind: RoomKind) {
        let place = match kind {
            RoomKind::Lair => self.take_a_cave().or_else(|| self.homestead.take(kind)),
            RoomKind::RoyalLarder => self.homestead.take(kind).or_else(|| Some(self.beside_the_queen())),
            RoomKind::Haunt => self.next_to_a_nest(),
            _ => self.homestead.take(kind),
        };
        let (area, tunnel) = place.unwrap_or_else(|| self.site(kind));
        self.carve(room, kind, area, tunnel);
    }

    /// Places the Royal Larder beside the Queen's Lair, which was sited with room for it on the side away from its
    /// tunnel.
    fn beside_the_queen(&mut self) -> (Rect, Tunnel) {
        let lair = self.digs.last().expect("the Queen's Lair is dug first");
        let area = larder_beside(lair.area, lair.tunnel.path[0]);
        let path = vec![lair.area.center().with_y(area.center().y), area.center()];
        (area, Tunnel { path, radius: RADIUS })
    }

    /// Finds a valid tunnel to `area` from the nearest of `starts` that allows one, within a [`FINGER`].
    pub(super) fn reach(
        &mut self,
        kind: RoomKind,
        area: Rect,
        mut starts: Vec<Vec2>,
        cave: Option<usize>,
    ) -> Option<Tunnel> {
        starts.retain(|from| from.distance(area.center()) <= FINGER);
        starts.sort_by(|a, b| a.distance(area.center()).total_cmp(&b.distance(area.center())));
        starts.into_iter().flat_map(|from| [from; 3]).find_map(|from| {
            let tunnel = Tunnel::winding(&mut self.dice, from, area.center(), RADIUS);
            (self.can_drive(kind, area, &tunnel, false) && self.goes_round(&tunnel, cave)).then_some(tunnel)
        })
    }

    /// Searches at random for a room's place and tunnel, relaxing the rules and growing the map until one fits.
    pub(super) fn site(&mut self, kind: RoomKind) -> (Rect, Tunnel) {
        let size = size_of(kind);
        let radius = if kind == RoomKind::Haunt { CRAWLWAY } else { RADIUS };
        let nearest = size.min_element() / 2.0 + if kind == RoomKind::Midden { FINGER } else { least_tunnel(kind) };
        let mut round = 0;
        loop {
            let starts = self.starts(kind, round);
            let farthest = nearest + size.max_element() + 8.0 * (round.min(12) + 1) as f32;
            let mut best: Option<(f32, Rect, Tunnel)> = None;
            // A lone first cave may have no tunnel deep enough to start from.
            for _ in (0..TRIES).filter(|_| !starts.is_empty()) {
                let from = *self.dice.pick(&starts);
                let centre = (from + self.dice.direction() * self.dice.between(nearest, farthest)).round();
                let area = Rect::from_center_size(centre, size);
                let cost = self.remoteness(kind, centre) + 0.7 * from.distance(centre);
                let fits = best.as_ref().is_none_or(|(least, ..)| cost < *least)
                    && (kind != RoomKind::Midden || self.nearest_room(area) >= FINGER)
                    && (round >= PATIENCE || !lies_in_the_mere(area))
                    && self.has_room_for(kind, area, None)
                    && self.has_room_for_a_larder(kind, area, from);
                if fits {
                    let tunnel = Tunnel::winding(&mut self.dice, from, centre, radius);
                    let is_sound =
                        self.can_drive(kind, area, &tunnel, round >= PATIENCE) && self.goes_round(&tunnel, None);
                    if is_sound || round >= DESPAIR {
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
            if round > 2 * PATIENCE && is_cramped || round > DESPAIR + PATIENCE {
                self.grow();
            }
        }
    }

    /// The points from which a new room's tunnel may begin, in this round of tries.
    pub(super) fn starts(&self, kind: RoomKind, round: u32) -> Vec<Vec2> {
        let is_a_nest = |dig: &&Dig| dig.kind == RoomKind::Haunt;
        let nests = self.digs.iter().filter(is_a_nest).map(|dig| dig.area.center());
        let rooms = self.digs.iter().filter(|dig| !is_a_nest(dig)).map(|dig| dig.area.center());
        match (kind, round >= 2 * PATIENCE) {
            (RoomKind::Haunt, false) => nests.collect(),
            (RoomKind::Haunt, true) => nests.chain(rooms).chain(self.tunnel_starts()).collect(),
            (_, false) => [self.lair_starts().repeat(3), self.tunnel_starts()].concat(),
            (_, true) => rooms.chain(self.tunnel_starts()).collect(),
        }
    }

    /// The middle of every lair, the Queen's included.
    fn lair_starts(&self) -> Vec<Vec2> {
        let lairs = self.digs.iter().filter(|dig| matches!(dig.kind, RoomKind::Lair | RoomKind::QueensLair));
        lairs.map(|dig| dig.area.center()).collect()
    }

    /// Points along existing tunnels from which a new one may branch.
    /// The Haunt's are left out, and so is the Web's, which stays a finger long only if nothing joins it.
    fn tunnel_starts(&self) -> Vec<Vec2> {
        let in_rock =
            |point: &Vec2| point.y > SURFACE + 6.0 && self.digs.iter().all(|room| !room.area.contains(*point));
        let joinable = self.digs.iter().filter(|dig| !matches!(dig.kind, RoomKind::WebOfWorlds | RoomKind::Haunt));
        joinable.flat_map(|dig| dig.tunnel.path.iter().copied().step_by(3)).filter(in_rock).collect()
    }

    /// The weighted distance from where a kind of room belongs. Lairs spread sideways from the heart; chambers keep
    /// under it.
    fn remoteness(&self, kind: RoomKind, centre: Vec2) -> f32 {
        let (home, squash) = match kind {
            RoomKind::Haunt => (self.nursery.center(), 3.0),
            RoomKind::Lair | RoomKind::Midden => (self.heart, 1.3),
            _ => (self.heart + Vec2::Y * 14.0, 1.8),
        };
        ((centre - home) * Vec2::new(1.0, squash)).length()
    }

    /// Whether nature leaves an area free to dig, with a wall's width to spare.
    pub(super) fn is_solid(&self, area: Rect) -> bool {
        let rock = self.rock(6.0);
        rock.contains(area.min)
            && rock.contains(area.max)
            && cells(covering(area)).all(|at| self.tiles.nearest(at).forbidding >= WALL)
    }

    /// The distance from an area to the nearest dug room, in tiles.
    fn nearest_room(&self, area: Rect) -> f32 {
        self.digs.iter().map(|dig| gap(dig.area, area)).fold(f32::MAX, f32::min)
    }

    /// Whether a room fits in `area`, clear of other rooms, hollows and reserved rock.
    /// `cave` is the index of a feature that the room is meant to swallow.
    pub(super) fn has_room_for(&self, kind: RoomKind, area: Rect, cave: Option<usize>) -> bool {
        let wall = if kind == RoomKind::Haunt { WALL / 2.0 } else { WALL };
        let rock = self.rock(6.0);

        let is_clear = |at: IVec2| {
            let tile = self.tiles[at];
            (if cave.is_some() { tile.worked } else { tile.worked.min(tile.forbidding) }) >= wall
                || wall_distance(kind, area, centre_of(at)) > 0.0
        };
        let mut shunned =
            self.features.iter().enumerate().filter(|&(index, other)| Some(index) != cave && other.is_shunned());
        rock.contains(area.min)
            && rock.contains(area.max)
            && self.nearest_room(area) >= wall
            && (kind == RoomKind::Haunt || area.intersect(self.nursery).is_empty())
            && !self.homestead.excludes(area)
            && cells(covering(area)).all(is_clear)
            && (cave.is_none() || shunned.all(|(_, other)| gap(other.bounds(), area) >= wall))
    }

    /// Whether the Royal Larder fits beside a Queen's Lair, away from where its tunnel starts. True for other rooms.
    fn has_room_for_a_larder(&self, kind: RoomKind, area: Rect, from: Vec2) -> bool {
        kind != RoomKind::QueensLair || self.has_room_for(RoomKind::RoyalLarder, larder_beside(area, from), None)
    }

    /// Whether a tunnel keeps off lava, lakes, craters and every cave but the one that it is making for.
    pub(super) fn goes_round(&self, tunnel: &Tunnel, cave: Option<usize>) -> bool {
        let around = tunnel.bounds().inflate(WALL);
        let mut shunned = self.features.iter().enumerate().filter(|&(index, feature)| {
            Some(index) != cave && feature.is_shunned() && !feature.bounds().intersect(around).is_empty()
        });
        shunned.all(|(_, feature)| tunnel.path.iter().all(|&point| feature.distance(point) > tunnel.radius + 1.0))
    }

    /// Whether a tunnel leaves its start cleanly, keeps off everything else, and is long enough.
    fn can_drive(&self, kind: RoomKind, area: Rect, tunnel: &Tunnel, may_cross: bool) -> bool {
        let keep_off = tunnel.radius + if matches!(kind, RoomKind::Haunt | RoomKind::WebOfWorlds) { 1.0 } else { WALL };
        let rock = self.rock(4.0);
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
            if blocked || trespasses || !rock.contains(point) || self.homestead.bars(point, keep_off) {
                return false;
            }
            travelled += step;
            through_rock += if clearance > 0.5 { step } else { 0.0 };
        }
        through_rock >= least_tunnel(kind)
    }
}

/// The Royal Larder's area next to a Queen's Lair, on the side away from the start of the lair's tunnel.
fn larder_beside(lair: Rect, tunnel_start: Vec2) -> Rect {
    let size = size_of(RoomKind::RoyalLarder);
    let side = (lair.center().x - tunnel_start.x).signum();
    let offset = Vec2::new(side * ((lair.width() + size.x) / 2.0 + 1.0), 3.0);
    Rect::from_center_size(lair.center() + offset, size)
}
