//! Chooses where a room is dug: as near the burrow's heart as the text's distances allow, in soft rock or by ore.

use bevy::prelude::*;

use super::tunnel::TUNNEL_RADIUS;
use super::tunnelling::TunnelSearch;
use super::{
    BEAD, BurrowMap, FINGER, Geology, HALF_FINGER, MapTunnel, RoomOrigin, RoomSite, THUMB, rect_gap, wall_distance,
};
use crate::burrow::{RoomId, RoomKind};
use crate::rules::Dice;
use crate::rules::geometry::{cells, cells_covering, centre_of};

/// The least rock, in tiles, between two hollows that are not meant to meet.
pub(super) const MIN_WALL: f32 = 2.5;
/// The most tiles between the boxes of the Midden and the nearest room. Their rounded walls are a little further apart.
const MIDDEN_FARTHEST: f32 = FINGER + 3.0;
/// How many of the nearest places that fit are weighed against each other at a time.
const PLACES_WEIGHED: usize = 90;
/// How many places with a tunnel are found before the cheapest is taken.
const SITES_COMPARED: usize = 4;
/// How many tiles further from the heart the spiders will go for the softest rock, or to be beside ore.
const SOFT_ROCK_PULL: f32 = 12.0;
/// How far from the heart each great chamber may aim, in tiles, so that they come in no fixed order.
const CHAMBER_WHIM: f32 = 20.0;
/// The round of the search from which the map grows downward.
const GROWING_ROUND: u32 = 2;

/// The width and height of a kind of room, in tiles.
pub(super) fn room_size(kind: RoomKind) -> Vec2 {
    match kind {
        RoomKind::Lair => Vec2::new(2.0 * BEAD, 12.0),
        RoomKind::Haunt => Vec2::new(BEAD, 5.0),
        RoomKind::Midden => Vec2::new(BEAD, 2.0 * BEAD),
        RoomKind::QueensLair => Vec2::new(3.0 * BEAD, 20.0),
        RoomKind::RoyalLarder => Vec2::new(14.0, 14.0),
        RoomKind::Loom | RoomKind::Added { .. } => Vec2::new(2.0 * BEAD, 14.0),
        RoomKind::CountlessEyes => Vec2::new(FINGER, THUMB),
        RoomKind::WebOfWorlds => Vec2::splat(HALF_FINGER),
    }
}

/// The least length of a room's tunnel through rock, in tiles.
fn min_tunnel_length(kind: RoomKind) -> f32 {
    match kind {
        RoomKind::Lair => THUMB,
        RoomKind::WebOfWorlds => FINGER,
        _ => 0.0,
    }
}

impl BurrowMap {
    /// Chooses a place for a room, and carves it and its tunnel. A lair is an empty cave or hall if one is near.
    pub(super) fn dig_room(&mut self, room: RoomId, kind: RoomKind, geology: &Geology) {
        let site = match kind {
            RoomKind::Lair => self.claim_hollow_for_lair(geology),
            RoomKind::RoyalLarder => Some(self.site_royal_larder()),
            RoomKind::Haunt => self.search(Self::find_haunt_site),
            _ => None,
        };
        let site = site.unwrap_or_else(|| self.find_room_site(kind, min_tunnel_length(kind), geology));
        self.carve_room(room, kind, site);
    }

    /// Places the Royal Larder beside the Queen's Lair, which was sited with room for it.
    fn site_royal_larder(&self) -> RoomSite {
        let lair = self.digs.last().expect("the Queen's Lair is dug first");
        let area = larder_beside(lair.area, &lair.tunnel);
        let tunnel = MapTunnel::through(&[lair.area.center().with_y(area.center().y), area.center()], TUNNEL_RADIUS);
        RoomSite { area, tunnel, origin: RoomOrigin::Rock }
    }

    /// Finds a place in the rock for a room, with at least `least` tiles of new tunnel. The map grows until one fits.
    pub(super) fn find_room_site(&mut self, kind: RoomKind, least: f32, geology: &Geology) -> RoomSite {
        let aim = match kind {
            RoomKind::Lair | RoomKind::Midden => self.heart,
            RoomKind::Haunt => {
                self.digs.iter().rfind(|dig| dig.kind == kind).map_or(self.heart, |dig| dig.area.center())
            }
            _ => self.heart + self.dice.direction() * CHAMBER_WHIM,
        };
        self.search_in_rounds(kind, least, |map, tunnels, dice| map.cheapest_site(tunnels, aim, geology, dice))
    }

    /// Repeats a search for a site, with looser rules for its tunnel and then a deeper map, until it finds one.
    pub(super) fn search_in_rounds<T>(
        &mut self,
        kind: RoomKind,
        least: f32,
        find: impl Fn(&Self, &TunnelSearch, &mut Dice) -> Option<T>,
    ) -> T {
        let mut round = 0;
        loop {
            let tunnels = TunnelSearch { kind, least, round, starts: self.tunnel_starts(kind, round) };
            if let Some(site) = self.search(|map, dice| find(map, &tunnels, dice)) {
                return site;
            }
            round += 1;
            if round >= GROWING_ROUND {
                self.grow_downward();
            }
        }
    }

    /// Goes through the places that fit, outward from `aim`, and returns the cheapest of the first few with a tunnel.
    fn cheapest_site(&self, tunnels: &TunnelSearch, aim: Vec2, geology: &Geology, dice: &mut Dice) -> Option<RoomSite> {
        let (kind, ore) = (tunnels.kind, self.ore_points());
        let remoteness = |area: Rect| ((area.center() - aim) * geology.grain).length();
        let mut fitting = self.places_by(room_size(kind), 2, remoteness).filter(|&area| {
            (kind != RoomKind::Midden || (FINGER..=MIDDEN_FARTHEST).contains(&self.distance_to_nearest_room(area)))
                && self.room_fits(kind, area, None)
        });
        loop {
            let weigh = |area: Rect| {
                let is_by_ore = ore.iter().any(|&point| area.inflate(4.0).contains(point));
                let hardness = if is_by_ore { 0.0 } else { 0.3 + geology.hardness_at(area.center()) };
                let halls_broken = self.features.iter().filter(|it| it.taken.is_none() && it.is_hall_in(area)).count();
                (remoteness(area) + SOFT_ROCK_PULL * hardness + 3.0 * halls_broken as f32, area)
            };
            let mut places: Vec<(f32, Rect)> = fitting.by_ref().take(PLACES_WEIGHED).map(weigh).collect();
            if places.is_empty() {
                return None;
            }
            places.sort_by(|a, b| a.0.total_cmp(&b.0));
            let sites = places.into_iter().filter_map(|(cost, area)| {
                let (digging, tunnel) = self.find_tunnel(tunnels, area, geology, dice)?;
                let has_room = kind != RoomKind::QueensLair || self.royal_larder_fits(area, &tunnel);
                has_room.then_some((cost + digging, RoomSite { area, tunnel, origin: RoomOrigin::Rock }))
            });
            if let Some((_, site)) = sites.take(SITES_COMPARED).min_by(|a, b| a.0.total_cmp(&b.0)) {
                return Some(site);
            }
        }
    }

    /// Every area of this size whose middle is on a grid of `step` tiles under the ground, the cheapest first.
    pub(super) fn places_by<F: Fn(Rect) -> f32>(
        &self,
        size: Vec2,
        step: i32,
        cost: F,
    ) -> impl Iterator<Item = Rect> + use<F> {
        let rock = self.diggable_area(8.0);
        let grid = IRect {
            min: (rock.min + size / 2.0).as_ivec2() / step + 1,
            max: (rock.max - size / 2.0).as_ivec2() / step,
        };
        let area = move |[x, y]: [i32; 2]| Rect::from_center_size((IVec2::new(x, y) * step).as_vec2(), size);
        let mut places: Vec<(i32, [i32; 2])> =
            cells(grid).map(|at| ((cost(area(at.into())) * 16.0) as i32, at.into())).collect();
        places.sort_unstable();
        places.into_iter().map(move |(_, at)| area(at))
    }

    /// Whether nature leaves an area free to dig, with a wall's width to spare.
    pub(super) fn is_solid(&self, area: Rect) -> bool {
        let rock = self.diggable_area(6.0);
        rock.contains(area.min)
            && rock.contains(area.max)
            && cells(cells_covering(area)).all(|at| self.tiles.nearest(at).forbidding >= MIN_WALL)
    }

    /// The distance from an area to the nearest of the spiders' rooms, in tiles.
    pub(super) fn distance_to_nearest_room(&self, area: Rect) -> f32 {
        self.digs.iter().map(|dig| rect_gap(dig.area, area)).fold(f32::MAX, f32::min)
    }

    /// Whether a room fits in `area`, clear of the spiders' other work and of caves, water and lava.
    /// `cave` is the area of a cave that the room is meant to swallow.
    pub(super) fn room_fits(&self, kind: RoomKind, area: Rect, cave: Option<Rect>) -> bool {
        let rock = self.diggable_area(7.0);
        let is_clear = |at: IVec2| {
            let (tile, point) = (self.tiles[at], centre_of(at));
            let is_the_cave = || cave.is_some_and(|cave| cave.inflate(MIN_WALL).contains(point));
            tile.worked >= MIN_WALL && (tile.forbidding >= MIN_WALL || is_the_cave())
                || wall_distance(kind, area, point) > 0.0
        };
        // Tiles hold distances of up to several, so every other one is enough.
        let sampled = cells_covering(area);
        let rows = (sampled.min.y..sampled.max.y).step_by(2);
        rock.contains(area.min)
            && rock.contains(area.max)
            && self.digs.iter().all(|dig| rect_gap(dig.area, area) >= 2.0)
            && rows.flat_map(|y| (sampled.min.x..sampled.max.x).step_by(2).map(move |x| IVec2::new(x, y))).all(is_clear)
    }

    /// Whether the Royal Larder fits beside a Queen's Lair that has this tunnel.
    fn royal_larder_fits(&self, lair: Rect, tunnel: &MapTunnel) -> bool {
        let larder = larder_beside(lair, tunnel);
        self.room_fits(RoomKind::RoyalLarder, larder, None)
            && tunnel.path.iter().all(|&point| !larder.inflate(tunnel.radius).contains(point))
    }
}

/// The Royal Larder's area next to a Queen's Lair, on the side away from the start of the lair's tunnel.
fn larder_beside(lair: Rect, tunnel: &MapTunnel) -> Rect {
    let size = room_size(RoomKind::RoyalLarder);
    let side = (lair.center().x - tunnel.path[0].x).signum();
    let offset = Vec2::new(side * ((lair.width() + size.x) / 2.0 + 1.0), 3.0);
    Rect::from_center_size(lair.center() + offset, size)
}
