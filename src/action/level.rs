//! A site: one place's tiles, doors and fixtures, and the questions that the rules ask of them.
//!
//! The kinds of place, door and fixture are only labels here, for plugins and painters to read.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::content::{DoorKind, FixtureKind, Place};
use crate::rules::geometry::{cell_of, segment_distance};
use crate::rules::{Dice, Distances, Grid};

/// Signed distances from a tile's centre, negative where there is room to stand.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tile {
    /// To the site's wall.
    pub flesh: f32,
    /// To the wall or a fixture.
    pub solid: f32,
    /// To the shore of the site's pool, negative within it.
    pub pool: f32,
    /// The way that the current runs here, if it does.
    pub current: Vec2,
}

impl Distances for Tile {
    fn figures(&mut self) -> impl Iterator<Item = &mut f32> {
        [&mut self.flesh, &mut self.solid, &mut self.pool, &mut self.current.x, &mut self.current.y].into_iter()
    }
}

/// This site's end of a passage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Door {
    pub passage: usize,
    pub to: usize,
    pub kind: DoorKind,
    /// False on the far side of a one-way valve.
    pub is_passable: bool,
    pub is_one_way: bool,
    /// On the wall.
    pub at: Vec2,
    pub inward: Vec2,
    /// The way from the room's edge to the door: a tunnel's path, or one point if it has none.
    pub approach: Vec<Vec2>,
}

impl Door {
    /// Where someone who has come through stands.
    pub fn threshold(&self) -> Vec2 {
        self.at + self.inward * 2.0
    }
}

/// Something solid that stands on the floor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fixture {
    pub kind: FixtureKind,
    pub at: Vec2,
    pub radius: f32,
    /// From its middle to one end, if it is long.
    pub half_length: Vec2,
}

impl Fixture {
    pub fn distance(&self, point: Vec2) -> f32 {
        segment_distance(point, self.at - self.half_length, self.at + self.half_length) - self.radius
    }
}

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Site {
    /// Its number, by which doors lead to it.
    pub id: usize,
    pub place: Place,
    /// A wreck's rooms, from its hatch on.
    pub cabins: Vec<Rect>,
    pub tiles: Grid<Tile>,
    /// The box round the main hollow, which is centred on the origin.
    pub room: Rect,
    pub on_chart: Vec2,
    pub doors: Vec<Door>,
    pub fixtures: Vec<Fixture>,
    /// The box round its pool.
    pub pool: Option<Rect>,
    /// The place on the wall that can be cut, and the way into the room from there.
    #[serde(rename = "gill_wall")]
    pub exit_wall: Option<(Vec2, Vec2)>,
    /// The key to how it is painted.
    pub look: u64,
}

impl Site {
    /// The shallows do not count, since feet are drawn a little wider than a point.
    pub fn is_in_the_pool(&self, point: Vec2) -> bool {
        self.pool.is_some() && self.shore_distance(point) < -0.3
    }

    /// The room between a point and anything solid.
    pub fn clearance(&self, point: Vec2) -> f32 {
        -self.tiles.sample(point, |tile| tile.solid)
    }

    pub fn shore_distance(&self, point: Vec2) -> f32 {
        self.tiles.sample(point, |tile| tile.pool)
    }

    pub fn current(&self, point: Vec2) -> Vec2 {
        self.tiles.nearest(cell_of(point)).current
    }

    /// The nearest place where a body of this radius fits. Moving and then settling slides along walls.
    pub fn settle(&self, mut point: Vec2, radius: f32) -> Vec2 {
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

    /// How far a ray goes before it meets something solid, up to `limit`.
    pub fn sight(&self, from: Vec2, heading: Vec2, limit: f32) -> f32 {
        let mut travelled = 0.0;
        while travelled < limit {
            let clearance = self.clearance(from + heading * travelled);
            if clearance < 0.02 {
                return travelled;
            }
            travelled += clearance.max(0.1);
        }
        limit
    }

    pub fn can_see(&self, from: Vec2, to: Vec2) -> bool {
        let (heading, distance) = (to - from).normalize_and_length();
        self.sight(from, heading, distance) >= distance
    }

    /// The distance to the nearest place where someone comes in or goes out.
    pub fn exit_distance(&self, point: Vec2) -> f32 {
        let exits = self.doors.iter().map(|door| door.approach[0]).chain(self.exit_wall.map(|(at, _)| at));
        exits.map(|exit| exit.distance(point)).fold(f32::MAX, f32::min)
    }

    /// The best, by `merit`, of some dry and open places in the room.
    pub fn find_place(&self, dice: &mut Dice, merit: impl Fn(Vec2) -> f32) -> Vec2 {
        self.find_place_in(self.room, dice, merit)
    }

    pub fn find_place_in(&self, area: Rect, dice: &mut Dice, merit: impl Fn(Vec2) -> f32) -> Vec2 {
        let half = area.half_size();
        let mut best = (f32::MIN, Vec2::ZERO);
        for _ in 0..80 {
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

pub const FEET_PER_TILE: f32 = 2.5;
