//! The way from one place to another, along the tunnels.

use bevy::prelude::*;
use pathfinding::prelude::astar;

use super::{Page, SURFACE};
use crate::rules::geometry::{SIDES, cell_of, centre_of};

impl Page {
    /// Where a spider stands on the forest floor, that far from the way down.
    pub fn forest_floor(&self, offset: f32) -> Vec2 {
        Vec2::new(self.forest + offset, SURFACE - 1.5)
    }

    /// A smooth path that keeps to the middle of the way, if there is one.
    pub fn route(&self, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
        let goal = cell_of(to);
        let steps = |&at: &IVec2| {
            SIDES.into_iter().filter_map(move |side| {
                let next = at + side;
                let clearance = *self.tiles.get(next)?;
                let cost = 10 + ((clearance + 2.5).max(0.0) * 14.0) as i32;
                (clearance < 0.0 && centre_of(next).y > SURFACE - 2.0).then_some((next, cost))
            })
        };
        let (tiles, _) = astar(&cell_of(from), steps, |&at| at.manhattan_distance(goal) as i32 * 10, |&at| at == goal)?;
        let mut path: Vec<Vec2> = [from].into_iter().chain(tiles.into_iter().map(centre_of)).chain([to]).collect();
        for _ in 0..3 {
            for index in 1..path.len() - 1 {
                path[index] = (path[index - 1] + path[index] + path[index + 1]) / 3.0;
            }
        }
        Some(path)
    }
}
