//! A site: one room's tiles, doors and fixtures, with queries for collision, line of sight and placement.
//!
//! The kinds of place, door and fixture are only labels here, for plugins and painters to read.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub use crate::content::table_terms::FEET_PER_TILE;
use crate::content::{DoorKind, FixtureKind, SiteKind};
use crate::rules::geometry::{cell_of, segment_distance};
use crate::rules::{Dice, FloatCell, Grid};

/// One cell of a site's distance field: signed distances in tiles from its centre, negative where there is room.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DistanceTile {
    /// To the site's wall.
    pub flesh: f32,
    /// To the wall or a fixture.
    pub solid: f32,
    /// To the shore of the site's pool, negative within it.
    pub pool: f32,
    /// The way that the current runs here, if it does.
    pub current: Vec2,
}

impl FloatCell for DistanceTile {
    fn figures(&mut self) -> impl Iterator<Item = &mut f32> {
        [&mut self.flesh, &mut self.solid, &mut self.pool, &mut self.current.x, &mut self.current.y].into_iter()
    }
}

/// One site's end of a passage to another site.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Door {
    /// The passage's id, which the doors at both its ends share.
    pub passage: usize,
    /// The id of the site that it leads to.
    pub to: usize,
    pub kind: DoorKind,
    /// False on the far side of a one-way door.
    pub is_passable: bool,
    pub is_one_way: bool,
    /// Its position on the wall.
    pub at: Vec2,
    /// The unit direction from the door into the site.
    pub inward: Vec2,
    /// The way from the room's edge to the door: a tunnel's path, or one point if it has none.
    pub approach: Vec<Vec2>,
}

impl Door {
    /// Where a body stands just after coming in by this door.
    pub fn arrival_point(&self) -> Vec2 {
        self.at + self.inward * 2.0
    }
}

/// A solid obstacle on a site's floor, shaped as a circle or a capsule.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fixture {
    pub kind: FixtureKind,
    pub at: Vec2,
    pub radius: f32,
    /// From its middle to one end, if it is long.
    pub half_length: Vec2,
}

impl Fixture {
    /// The signed distance in tiles from a point to the fixture's surface, negative inside it.
    pub fn distance(&self, point: Vec2) -> f32 {
        segment_distance(point, self.at - self.half_length, self.at + self.half_length) - self.radius
    }
}

/// One room of the level: its collision tiles, doors, fixtures and pool.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Site {
    /// Its number, by which doors lead to it.
    pub id: usize,
    pub place: SiteKind,
    /// A wreck's rooms, from its hatch on.
    pub cabins: Vec<Rect>,
    pub tiles: Grid<DistanceTile>,
    /// The box round the main hollow, which is centred on the origin.
    pub room: Rect,
    /// Its position on the map.
    pub on_chart: Vec2,
    pub doors: Vec<Door>,
    pub fixtures: Vec<Fixture>,
    /// The box round its pool.
    pub pool: Option<Rect>,
    /// The place on the wall that can be cut, and the way into the room from there.
    #[serde(rename = "gill_wall")]
    pub exit_wall: Option<(Vec2, Vec2)>,
    /// The random seed for how it is painted.
    pub look: u64,
}

impl Site {
    /// Whether a point is in the site's pool. The shallows do not count, since feet are drawn wider than a point.
    pub fn is_in_pool(&self, point: Vec2) -> bool {
        self.pool.is_some() && self.shore_distance(point) < -0.3
    }

    /// The distance in tiles from a point to the nearest wall or fixture, negative inside one.
    pub fn clearance(&self, point: Vec2) -> f32 {
        -self.tiles.sample(point, |tile| tile.solid)
    }

    /// The signed distance in tiles from a point to the pool's edge, negative within the pool.
    pub fn shore_distance(&self, point: Vec2) -> f32 {
        self.tiles.sample(point, |tile| tile.pool)
    }

    /// The direction in which liquid flows at a point, or zero if it does not.
    pub fn current_at(&self, point: Vec2) -> Vec2 {
        self.tiles.nearest(cell_of(point)).current
    }

    /// The nearest point where a body of this radius fits. Calling it after each move slides a body along walls.
    pub fn push_out_of_walls(&self, mut point: Vec2, radius: f32) -> Vec2 {
        for _ in 0..6 {
            let overlap = radius - self.clearance(point);
            if overlap <= 0.0 {
                break;
            }
            let slope = |step: Vec2| self.clearance(point + step * 0.3) - self.clearance(point - step * 0.3);
            point += Vec2::new(slope(Vec2::X), slope(Vec2::Y)).normalize_or(Vec2::Y) * overlap;
        }
        point
    }

    /// How many tiles a ray goes before it meets something solid, up to `limit`.
    pub fn raycast(&self, from: Vec2, heading: Vec2, limit: f32) -> f32 {
        self.march(from, heading, limit, |tile| tile.solid)
    }

    /// Whether no wall or fixture lies between two points.
    pub fn can_see(&self, from: Vec2, to: Vec2) -> bool {
        let (heading, distance) = (to - from).normalize_and_length();
        self.raycast(from, heading, distance) >= distance
    }

    /// How many tiles a ray goes before it meets the wall, up to `limit`. Fixtures do not stop it.
    pub fn sight_distance(&self, from: Vec2, heading: Vec2, limit: f32) -> f32 {
        self.march(from, heading, limit, |tile| tile.flesh)
    }

    /// Whether no wall lies between two points. One can see past a fixture, though not strike through it.
    pub fn is_in_sight(&self, from: Vec2, to: Vec2) -> bool {
        let (heading, distance) = (to - from).normalize_and_length();
        self.sight_distance(from, heading, distance) >= distance
    }

    /// Steps along a ray until `distance` reaches 0, and returns how far that was, up to `limit`.
    #[inline]
    fn march(&self, from: Vec2, heading: Vec2, limit: f32, distance: impl Fn(&DistanceTile) -> f32) -> f32 {
        let mut travelled = 0.0;
        while travelled < limit {
            let clearance = -self.tiles.sample(from + heading * travelled, &distance);
            if clearance < 0.02 {
                return travelled;
            }
            travelled += clearance.max(0.1);
        }
        limit
    }

    /// The distance in tiles to the nearest doorway or cuttable wall.
    pub fn exit_distance(&self, point: Vec2) -> f32 {
        let exits = self.doors.iter().map(|door| door.approach[0]).chain(self.exit_wall.map(|(at, _)| at));
        exits.map(|exit| exit.distance(point)).fold(f32::MAX, f32::min)
    }

    /// Samples random points in the room, and returns the dry and open one that `merit` scores highest.
    pub fn find_open_spot(&self, dice: &mut Dice, merit: impl Fn(Vec2) -> f32) -> Vec2 {
        self.find_open_spot_in(self.room, dice, merit)
    }

    /// Samples random points in `area`, and returns the dry and open one that `merit` scores highest.
    pub fn find_open_spot_in(&self, area: Rect, dice: &mut Dice, merit: impl Fn(Vec2) -> f32) -> Vec2 {
        let half = area.half_size();
        let mut best = (f32::MIN, Vec2::ZERO);
        for _ in 0..200 {
            let place = area.center() + half * Vec2::new(dice.between(-1.0, 1.0), dice.between(-1.0, 1.0));
            let unfit = (2.0 - self.clearance(place).min(self.shore_distance(place))).max(0.0);
            let score = merit(place) - 1000.0 * unfit;
            if score > best.0 {
                best = (score, place);
            }
        }
        best.1
    }
}
