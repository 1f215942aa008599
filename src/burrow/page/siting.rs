//! Finds a place for a new room, and winds a tunnel to it.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::{BEAD, FINGER, HALF_FINGER, Page, SURFACE, THUMB, Tunnel, wall_distance};
use crate::burrow::{RoomId, RoomKind};
use crate::rules::geometry::{cells, centre_of, covering};

/// The radius of a Great Spider's tunnel, and of a spiderling's.
pub(super) const TUNNEL: f32 = 1.7;
pub(super) const CRAWLWAY: f32 = 0.8;
/// The least rock between two hollows that are not meant to meet.
const WALL: f32 = 2.5;
const TRIES: u32 = 400;
/// After this many rounds of tries a tunnel may cross others; after twice as many it may start anywhere.
const PATIENCE: u32 = 3;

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

/// The least length of a room's tunnel through rock.
pub(super) fn least_tunnel(kind: RoomKind) -> f32 {
    match kind {
        RoomKind::Lair => THUMB,
        RoomKind::WebOfWorlds => FINGER,
        RoomKind::Haunt | RoomKind::RoyalLarder => 0.0,
        _ => 4.0,
    }
}

/// The rock between two rooms' boxes.
pub(super) fn gap(a: Rect, b: Rect) -> f32 {
    (a.min - b.max).max(b.min - a.max).max(Vec2::ZERO).length()
}

impl Page {
    pub(super) fn dig(&mut self, room: RoomId, kind: RoomKind) {
        let (area, tunnel) = match kind {
            RoomKind::RoyalLarder => self.beside_the_queen(),
            RoomKind::Lair => self.take_a_cave().unwrap_or_else(|| self.site(kind)),
            _ => self.site(kind),
        };
        self.carve(room, kind, area, tunnel);
    }

    /// The Queen's Lair was sited with room for its larder, on the side away from its tunnel.
    fn beside_the_queen(&mut self) -> (Rect, Tunnel) {
        let lair = self.digs.last().expect("the Queen's Lair is dug first");
        let area = larder_beside(lair.area, lair.tunnel.path[0]);
        let path = vec![lair.area.center().with_y(area.center().y), area.center()];
        (area, Tunnel { path, radius: TUNNEL })
    }

    /// An empty natural cave within a finger, widened to a lair.
    fn take_a_cave(&mut self) -> Option<(Rect, Tunnel)> {
        let starts = self.starts(RoomKind::Lair, 0);
        for index in 0..self.caves.len() {
            let cave = self.caves.remove(index);
            let area = Rect::from_center_size(cave.center(), size_of(RoomKind::Lair));
            for &from in starts.iter().filter(|from| from.distance(area.center()) <= FINGER) {
                let tunnel = self.wind(from, area.center(), TUNNEL);
                if self.has_room_for(RoomKind::Lair, area) && self.can_drive(RoomKind::Lair, area, &tunnel, false) {
                    return Some((area, tunnel));
                }
            }
            self.caves.insert(index, cave);
        }
        None
    }

    fn site(&mut self, kind: RoomKind) -> (Rect, Tunnel) {
        let size = size_of(kind);
        let radius = if kind == RoomKind::Haunt { CRAWLWAY } else { TUNNEL };
        let nearest = size.min_element() / 2.0 + if kind == RoomKind::Midden { FINGER } else { least_tunnel(kind) };
        let mut round = 0;
        loop {
            let starts = self.starts(kind, round);
            let farthest = nearest + size.max_element() + 8.0 * (round + 1) as f32;
            let mut best: Option<(f32, Rect, Tunnel)> = None;
            for _ in 0..TRIES {
                let from = *self.dice.pick(&starts);
                let centre = (from + self.dice.direction() * self.dice.between(nearest, farthest)).round();
                let area = Rect::from_center_size(centre, size);
                let cost = self.remoteness(kind, centre) + 0.7 * from.distance(centre);
                let fits = best.as_ref().is_none_or(|(least, ..)| cost < *least)
                    && self.has_room_for(kind, area)
                    && (kind != RoomKind::QueensLair
                        || self.has_room_for(RoomKind::RoyalLarder, larder_beside(area, from)));
                if fits {
                    let tunnel = self.wind(from, centre, radius);
                    if self.can_drive(kind, area, &tunnel, round >= PATIENCE) {
                        best = Some((cost, area, tunnel));
                    }
                }
            }
            if let Some((_, area, tunnel)) = best {
                return (area, tunnel);
            }
            round += 1;
            if round > 2 * PATIENCE {
                self.grow();
            }
        }
    }

    /// Where a new tunnel may begin: chambers open off tunnels, and lairs off lairs too.
    fn starts(&self, kind: RoomKind, round: u32) -> Vec<Vec2> {
        let desperate = round >= 2 * PATIENCE;
        let mut starts = Vec::new();
        for dig in &self.digs {
            let same_folk = (dig.kind == RoomKind::Haunt) == (kind == RoomKind::Haunt);
            if !(same_folk || desperate && kind == RoomKind::Haunt) {
                continue;
            }
            if desperate || dig.kind == kind || (kind, dig.kind) == (RoomKind::Lair, RoomKind::QueensLair) {
                starts.extend([dig.area.center(); 3]);
            }
            // The Web's tunnel stays a finger long only if nothing joins it.
            if dig.kind != RoomKind::WebOfWorlds && (kind != RoomKind::Haunt || desperate) {
                let in_rock =
                    |point: &Vec2| point.y > SURFACE + 6.0 && self.digs.iter().all(|room| !room.area.contains(*point));
                starts.extend(dig.tunnel.path.iter().copied().step_by(3).filter(in_rock));
            }
        }
        starts
    }

    /// The burrow keeps close about its heart, and wider than it is deep. The Haunt keeps to its corner.
    fn remoteness(&self, kind: RoomKind, centre: Vec2) -> f32 {
        let (home, squash) = match kind {
            RoomKind::Haunt => (self.nursery.center(), 2.2),
            RoomKind::QueensLair => (self.heart + Vec2::Y * 14.0, 1.2),
            _ => (self.heart, 1.6),
        };
        ((centre - home) * Vec2::new(1.0, squash)).length()
    }

    fn has_room_for(&self, kind: RoomKind, area: Rect) -> bool {
        let wall = if kind == RoomKind::Haunt { WALL - 1.0 } else { WALL };
        let mut rock = self.bounds().as_rect().inflate(-6.0);
        rock.min.y = SURFACE + 4.0;
        let nearest_room = self.digs.iter().map(|dig| gap(dig.area, area)).fold(f32::MAX, f32::min);
        let spacing = if kind == RoomKind::Midden { FINGER..FINGER + 2.0 } else { wall..f32::MAX };
        rock.contains(area.min)
            && rock.contains(area.max)
            && spacing.contains(&nearest_room)
            && (kind == RoomKind::Haunt || area.intersect(self.nursery).is_empty())
            && self.caves.iter().all(|&cave| gap(cave, area) >= wall)
            && cells(covering(area)).all(|at| self.tiles[at] >= wall || wall_distance(kind, area, centre_of(at)) > 0.0)
    }

    /// Whether a tunnel leaves its start cleanly, keeps off everything else, and is long enough.
    fn can_drive(&self, kind: RoomKind, area: Rect, tunnel: &Tunnel, may_cross: bool) -> bool {
        let keep_off = tunnel.radius + if kind == RoomKind::Haunt { 1.0 } else { WALL };
        let mut rock = self.bounds().as_rect().inflate(-4.0);
        rock.min.y = SURFACE + 3.0;
        let (mut travelled, mut through_rock) = (0.0_f32, 0.0);
        for leg in tunnel.path.windows(2) {
            let (point, step) = (leg[1], leg[0].distance(leg[1]));
            let clearance = self.clearance(point);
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
            if blocked || trespasses || !rock.contains(point) || self.caves.iter().any(|&cave| grazes(cave)) {
                return false;
            }
            travelled += step;
            through_rock += if clearance > 0.5 { step } else { 0.0 };
        }
        through_rock >= least_tunnel(kind)
    }

    /// A tunnel that snakes from side to side on its way.
    pub(super) fn wind(&mut self, from: Vec2, to: Vec2, radius: f32) -> Tunnel {
        let length = from.distance(to);
        let across = (to - from).perp() / length;
        let bow = self.dice.between(-0.14, 0.14) * length;
        let snake = self.dice.between(1.2, 2.4) * *self.dice.pick(&[-1.0, 1.0]);
        let bends = (length / 11.0).round().max(2.0);
        let steps = length.ceil() as u32;
        let point = |step: u32| {
            let part = step as f32 / steps as f32;
            from.lerp(to, part) + across * (bow * ops::sin(part * PI) + snake * ops::sin(part * PI * bends))
        };
        Tunnel { path: (0..=steps).map(point).collect(), radius }
    }
}

fn larder_beside(lair: Rect, tunnel_start: Vec2) -> Rect {
    let size = size_of(RoomKind::RoyalLarder);
    let side = (lair.center().x - tunnel_start.x).signum();
    let offset = Vec2::new(side * ((lair.width() + size.x) / 2.0 + 1.0), 3.0);
    Rect::from_center_size(lair.center() + offset, size)
}
