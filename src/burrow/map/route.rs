//! Pathfinding on the burrow's map, for spiders and monsters.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use pathfinding::prelude::{astar, dijkstra_reach};

use super::{BurrowMap, HALF_FINGER, MapTile, MapTunnel, SURFACE_Y};
use crate::rules::Dice;
use crate::rules::geometry::{NEIGHBOUR_OFFSETS, cell_of, centre_of, truncate_path};

/// The clearance that a monster needs, in tiles. The spiderlings' crawlways do not have it.
const MONSTER_RADIUS: f32 = 0.9;
/// The step to each of a tile's eight neighbours, and its length in tenths of a tile.
#[rustfmt::skip]
pub(super) const STEPS: [(IVec2, u32); 8] = [
    (IVec2::X, 10), (IVec2::Y, 10), (IVec2::NEG_X, 10), (IVec2::NEG_Y, 10),
    (IVec2::ONE, 14), (IVec2::NEG_ONE, 14), (IVec2::new(1, -1), 14), (IVec2::new(-1, 1), 14),
];

/// How far each tile is from some starting points, by ways that a monster can take.
pub struct Distances(HashMap<IVec2, f32>);

impl Distances {
    /// The distance to a point in tiles, if it was reached.
    pub fn to(&self, point: Vec2) -> Option<f32> {
        self.0.get(&cell_of(point)).copied()
    }

    /// The middle of each tile that was reached, with its distance, row by row.
    pub fn points(&self) -> Vec<(Vec2, f32)> {
        let mut tiles = Vec::from_iter(&self.0);
        tiles.sort_unstable_by_key(|(at, _)| (at.y, at.x));
        tiles.into_iter().map(|(&at, &distance)| (centre_of(at), distance)).collect()
    }
}

impl BurrowMap {
    /// The point where a spider stands on the forest floor, `offset` tiles sideways from the way down.
    pub fn forest_floor(&self, offset: f32) -> Vec2 {
        Vec2::new((self.forest + offset).clamp(1.0, self.bounds().max.x as f32 - 1.0), SURFACE_Y - 1.5)
    }

    /// Finds a spider's path between two points, by the burrow's own tunnels and the forest floor.
    pub fn spider_path(&self, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
        self.find_path(from, to, |at, tile| (at.y > SURFACE_Y - 2.0).then_some(tile.worked))
    }

    /// Finds a monster's path between two points, by any hollow that is wide enough and along the forest floor.
    pub fn monster_path(&self, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
        self.find_path(from, to, monster_clearance)
    }

    /// Measures the way from the nearest of `starts` to each tile that a monster can reach within `reach` tiles.
    pub fn distances_from(&self, starts: &[Vec2], reach: f32) -> Distances {
        let is_open = |at: IVec2| {
            self.tiles.get(at).and_then(|&tile| monster_clearance(centre_of(at), tile)).is_some_and(|room| room < 0.0)
        };
        // `None` stands for all the starts at once.
        let steps = |&at: &Option<IVec2>| match at {
            None => Vec::from_iter(starts.iter().map(|&start| (Some(cell_of(start)), 0))),
            Some(at) => {
                STEPS.iter().filter(|(by, _)| is_open(at + *by)).map(|&(by, cost)| (Some(at + by), cost)).collect()
            }
        };
        let reached = dijkstra_reach(&None, steps).map(|step| (step.node, step.total_cost as f32 / 10.0));
        Distances(reached.take_while(|(_, far)| *far <= reach).filter_map(|(at, far)| Some((at?, far))).collect())
    }

    /// Picks a random path for a monster: `length` tiles along the tunnels, or as far as they go.
    pub fn random_walk_path(&self, from: Vec2, length: f32, dice: &mut Dice) -> Vec<Vec2> {
        let mut ends = self.distances_from(&[from], length + 2.0).points();
        ends.retain(|(end, distance)| end.y > SURFACE_Y + 2.0 || *distance == 0.0);
        let farthest = ends.iter().map(|(_, distance)| *distance).fold(0.0, f32::max);
        ends.retain(|(_, distance)| *distance > farthest - 1.0);
        truncate_path(&self.monster_path(from, dice.pick(&ends).0).unwrap_or(vec![from; 2]), length)
    }

    /// Picks a winding path a [`HALF_FINGER`] long through the rock, toward a point or else in a random direction.
    pub fn digging_path(&self, from: Vec2, toward: Option<Vec2>, dice: &mut Dice) -> Vec<Vec2> {
        let rock = self.diggable_area(6.0);
        let to = toward.unwrap_or_else(|| from + dice.direction() * HALF_FINGER).clamp(rock.min, rock.max);
        truncate_path(&MapTunnel::winding(dice, from, to, 0.0).path, HALF_FINGER)
    }

    /// The passable tiles on the four sides of a tile, each with its clearance.
    fn open_neighbours(
        &self,
        at: IVec2,
        clearance: fn(Vec2, MapTile) -> Option<f32>,
    ) -> impl Iterator<Item = (IVec2, f32)> {
        NEIGHBOUR_OFFSETS.into_iter().map(move |side| at + side).filter_map(move |next| {
            Some((next, clearance(centre_of(next), *self.tiles.get(next)?).filter(|&clearance| clearance < 0.0)?))
        })
    }

    /// Finds a smooth path by A* that keeps to the middle of the way, if there is one.
    fn find_path(&self, from: Vec2, to: Vec2, clearance: fn(Vec2, MapTile) -> Option<f32>) -> Option<Vec<Vec2>> {
        let goal = cell_of(to);
        let steps = |&at: &IVec2| {
            self.open_neighbours(at, clearance).map(|(next, room)| (next, 10 + ((room + 2.5).max(0.0) * 14.0) as i32))
        };
        let (tiles, _) = astar(&cell_of(from), steps, |&at| at.manhattan_distance(goal) as i32 * 10, |&at| at == goal)?;
        let path = [from].into_iter().chain(tiles.into_iter().map(centre_of)).chain([to]).collect();
        Some(MapTunnel { path, radius: 0.0 }.smoothed(3).path)
    }
}

/// A tile's clearance for a monster: negative where it fits, and `None` in the sky.
fn monster_clearance(at: Vec2, tile: MapTile) -> Option<f32> {
    (at.y > SURFACE_Y - 2.0).then_some(tile.clearance() + MONSTER_RADIUS)
}
