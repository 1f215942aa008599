//! Pathfinding on the burrow's map, for spiders and monsters.

use bevy::prelude::*;
use pathfinding::prelude::{astar, dijkstra_reach};

use super::{BurrowMap, HALF_FINGER, MapTile, MapTunnel, SURFACE_Y};
use crate::rules::Dice;
use crate::rules::geometry::{NEIGHBOUR_OFFSETS, cell_of, centre_of, truncate_path};

/// The clearance that a monster needs, in tiles. The spiderlings' crawlways do not have it.
const MONSTER_RADIUS: f32 = 0.9;

impl BurrowMap {
    /// The point where a spider stands on the forest floor, `offset` tiles sideways from the way down.
    pub fn forest_floor(&self, offset: f32) -> Vec2 {
        Vec2::new((self.forest + offset).clamp(1.0, self.bounds().max.x as f32 - 1.0), SURFACE_Y - 1.5)
    }

    /// Finds a spider's path between two points, by the burrow's own tunnels and the forest floor.
    pub fn spider_path(&self, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
        self.find_path(from, to, |at, tile| (at.y > SURFACE_Y - 2.0).then_some(tile.worked))
    }

    /// Finds a monster's path between two points, by any hollow under the ground that is wide enough.
    pub fn monster_path(&self, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
        self.find_path(from, to, monster_clearance)
    }

    /// Picks a random path for a monster: a [`HALF_FINGER`] along the tunnels, or as far as they go.
    pub fn random_walk_path(&self, from: Vec2, dice: &mut Dice) -> Vec<Vec2> {
        let steps = |&at: &IVec2| {
            self.open_neighbours(at, monster_clearance).map(|(next, _)| (next, 1_u32)).collect::<Vec<_>>()
        };
        // Steps are square, so a slanting way takes more of them than it is long.
        let most = (HALF_FINGER * 1.5) as u32;
        let mut reached: Vec<(u32, [i32; 2])> = dijkstra_reach(&cell_of(from), steps)
            .map(|step| (step.total_cost, step.node.to_array()))
            .take_while(|(cost, _)| *cost <= most)
            .collect();
        reached.sort_unstable();
        let farthest = &reached[reached.partition_point(|step| step.0 < reached[reached.len() - 1].0)..];
        let path = self.monster_path(from, centre_of(dice.pick(farthest).1.into())).expect("it was reached");
        truncate_path(&path, HALF_FINGER)
    }

    /// Picks a winding path a [`HALF_FINGER`] long through the rock, in a random direction.
    pub fn random_digging_path(&self, from: Vec2, dice: &mut Dice) -> Vec<Vec2> {
        let rock = self.diggable_area(6.0);
        let to = (from + dice.direction() * HALF_FINGER).clamp(rock.min, rock.max);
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

/// A tile's clearance for a monster: negative where it fits, and `None` at or above the surface.
fn monster_clearance(at: Vec2, tile: MapTile) -> Option<f32> {
    (at.y > SURFACE_Y + 1.0).then_some(tile.clearance() + MONSTER_RADIUS)
}
