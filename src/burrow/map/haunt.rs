//! Lays out the Spiderling Haunt. Its chambers and crawlways keep to one lattice, which makes a maze of them.

use bevy::prelude::*;

use super::placement::{MIN_WALL, room_size};
use super::tunnel::CRAWLWAY_RADIUS;
use super::{BurrowMap, Geology, HALF_FINGER, MapTunnel, RoomOrigin, RoomSite, SURFACE_Y, rect_gap};
use crate::burrow::{RoomId, RoomKind};
use crate::rules::Dice;

/// The spacing, in tiles, of the lattice that the Haunt's chambers and crawlways keep to.
pub const HAUNT_GRID_STEP: f32 = 3.0;
/// The Haunt's first chambers, in lattice steps from the foot of its entrance. They span a half-finger.
const FIRST_CHAMBERS: [[f32; 2]; 3] = [[0.0, 0.0], [1.0, 2.0], [4.0, 0.0]];
/// The y of the highest chambers, in tiles.
const TOP_Y: f32 = SURFACE_Y + 8.0;
/// The y at which the crawlway from the forest runs along under the roots, in tiles.
const ENTRANCE_Y: f32 = SURFACE_Y + 3.0;

impl BurrowMap {
    /// Carves the Haunt's entrance and its first three chambers, as near the forest as they fit.
    pub(super) fn begin_haunt(&mut self, room: RoomId, geology: &Geology) {
        let first_side = *self.dice.pick(&[-1.0, 1.0]);
        let feet =
            (3..50).flat_map(|far| (0..=far / 3).map(move |down| Vec2::new((far - down * 2) as f32, down as f32)));
        let mut plans = feet.flat_map(|foot| [first_side, -first_side].map(|side| self.first_chambers(foot, side)));
        let fits = |site: &RoomSite| self.haunt_site_fits(site);
        let plan = plans.find(|plan| plan.iter().all(fits)).unwrap_or_else(|| self.first_chambers_anywhere(geology));
        plan.into_iter().for_each(|site| self.carve_room(room, RoomKind::Haunt, site));
    }

    /// Finds sites for the first three chambers off the burrow's own tunnels, when none can be reached from the forest.
    fn first_chambers_anywhere(&mut self, geology: &Geology) -> [RoomSite; 3] {
        let kind = RoomKind::Haunt;
        self.search_in_rounds(kind, 0.0, |map, tunnels, dice| {
            map.places_by(room_size(kind), 3, |area| area.center().distance(map.forest_floor(0.0))).find_map(|area| {
                let [first, second, third] =
                    FIRST_CHAMBERS.map(|step| area.center() + Vec2::from(step) * HAUNT_GRID_STEP);
                let sites =
                    [(second, first), (first, second), (second, third)].map(|(from, to)| lattice_site(from, to));
                let [first, second, third] = Some(sites).filter(|all| all.iter().all(|it| map.haunt_site_fits(it)))?;
                let (_, tunnel) = map.find_tunnel(tunnels, area, geology, dice)?;
                Some([RoomSite { tunnel, ..first }, second, third])
            })
        })
    }

    /// The sites of the first three chambers, beginning `foot` lattice steps out and down on one side of the forest.
    fn first_chambers(&self, foot: Vec2, side: f32) -> [RoomSite; 3] {
        let place = |step: Vec2| Vec2::new(self.forest, TOP_Y) + (foot + step) * Vec2::new(side, 1.0) * HAUNT_GRID_STEP;
        let [first, second, third] = FIRST_CHAMBERS.map(|step| place(step.into()));
        let door = first.x.clamp(self.forest - HALF_FINGER + 2.0, self.forest + HALF_FINGER - 2.0);
        let corners = [(door, SURFACE_Y - 2.0), (door, ENTRANCE_Y), (first.x, ENTRANCE_Y), first.into()];
        [haunt_site(&corners.map(Vec2::from)), lattice_site(first, second), lattice_site(second, third)]
    }

    /// Finds a place for a new Haunt chamber next to an old one. The Haunt keeps high, and away from the heart.
    pub(super) fn find_haunt_site(&self, dice: &mut Dice) -> Option<RoomSite> {
        let rows = (-2..=2).flat_map(|across| [IVec2::new(across, -2), IVec2::new(across, 2)]);
        let steps: Vec<IVec2> = rows.chain([IVec2::new(-3, 0), IVec2::new(3, 0)]).collect();
        let nests = || self.digs.iter().filter(|dig| dig.kind == RoomKind::Haunt).map(|dig| dig.area.center());
        let first = nests().next()?;
        let cost = |to: Vec2| 1.4 * to.y + to.distance(first) - 0.3 * to.distance(self.heart);
        let mut moves: Vec<(f32, Vec2, Vec2)> = nests()
            .flat_map(|from| steps.iter().map(move |step| (from, from + step.as_vec2() * HAUNT_GRID_STEP)))
            .map(|(from, to)| (cost(to) + dice.between(0.0, 5.0), from, to))
            .collect();
        moves.sort_by(|a, b| a.0.total_cmp(&b.0));
        moves.into_iter().map(|(_, from, to)| lattice_site(from, to)).find(|site| self.haunt_site_fits(site))
    }

    /// Whether a Haunt chamber and its crawlway are clear of the other rooms and tunnels, and of danger.
    fn haunt_site_fits(&self, RoomSite { area, tunnel, .. }: &RoomSite) -> bool {
        let is_crossed = |room: Rect| tunnel.path.iter().any(|&point| room.inflate(1.0).contains(point));
        area.center().y >= TOP_Y
            && self.digs.iter().all(|dig| match dig.kind {
                RoomKind::Haunt => rect_gap(dig.area, *area) >= 1.0,
                _ => rect_gap(dig.area, *area) >= MIN_WALL && !is_crossed(dig.area),
            })
            && self
                .digs
                .iter()
                .filter(|dig| dig.kind != RoomKind::Haunt)
                .all(|dig| dig.tunnel.distance(area.center()) >= 5.0)
            && !self.features.iter().any(|feature| feature.is_hall_in(area.inflate(MIN_WALL)))
            && self.is_solid(*area)
            && self.avoids_features(tunnel, None)
    }
}

/// A Haunt chamber at the last of `corners`, with a crawlway through them all.
fn haunt_site(corners: &[Vec2]) -> RoomSite {
    RoomSite {
        area: Rect::from_center_size(corners[corners.len() - 1], room_size(RoomKind::Haunt)),
        tunnel: MapTunnel::through(corners, CRAWLWAY_RADIUS).smoothed(1),
        origin: RoomOrigin::Rock,
    }
}

/// A Haunt chamber at `to`, with a crawlway from `from` along the lattice.
fn lattice_site(from: Vec2, to: Vec2) -> RoomSite {
    let turn = from.y.midpoint(to.y);
    haunt_site(&[from, from.with_y(turn), to.with_y(turn), to])
}
