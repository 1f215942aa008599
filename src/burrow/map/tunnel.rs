//! Tunnels: winding, as creatures and water make them, or ragged, as the earth does.

use std::f32::consts::PI;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::rules::Dice;
use crate::rules::geometry::{bounding_box, path_distance};

/// The radius of a Great Spider's tunnel, in tiles.
pub(super) const TUNNEL_RADIUS: f32 = 1.7;
/// The radius of a spiderling's tunnel, in tiles.
pub(super) const CRAWLWAY_RADIUS: f32 = 0.8;

/// A tunnel on the burrow's map: a line of points a tile or so apart, and a radius in tiles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MapTunnel {
    pub path: Vec<Vec2>,
    pub radius: f32,
}

impl MapTunnel {
    /// Makes a tunnel that snakes from side to side between two points.
    pub fn winding(dice: &mut Dice, from: Vec2, to: Vec2, radius: f32) -> Self {
        Self::bowed(dice, from, to, radius, 0.14)
    }

    /// Makes a winding tunnel whose middle swings to one side, by up to `most_bow` times its length.
    pub(super) fn bowed(dice: &mut Dice, from: Vec2, to: Vec2, radius: f32, most_bow: f32) -> Self {
        let length = from.distance(to).max(1.0);
        let across = (to - from).perp() / length;
        let bow = dice.between(-most_bow, most_bow) * length.min(50.0);
        let snake = dice.between(1.2, 2.4) * *dice.pick(&[-1.0, 1.0]);
        let bends = (length / 11.0).round().max(2.0);
        let steps = (length + 1.5 * bow.abs()).ceil() as u32;
        let point = |step: u32| {
            let part = step as f32 / steps as f32;
            from.lerp(to, part) + across * (bow * ops::sin(part * PI) + snake * ops::sin(part * PI * bends))
        };
        Self { path: (0..=steps).map(point).collect(), radius }
    }

    /// Makes a tunnel that zigzags between two points, by up to `stray` tiles on either side.
    pub(super) fn ragged(dice: &mut Dice, from: Vec2, to: Vec2, radius: f32, stray: f32) -> Self {
        let count = (from.distance(to) / 7.0).ceil() as u32;
        let across = (to - from).normalize().perp();
        let mut drift = 0.0;
        let corners = (1..count).map(|corner| {
            drift = 0.6 * drift + dice.between(-stray, stray);
            from.lerp(to, (corner as f32 + dice.between(-0.3, 0.3)) / count as f32) + across * drift
        });
        Self::through(&[from].into_iter().chain(corners).chain([to]).collect::<Vec<_>>(), radius)
    }

    /// Makes a tunnel that runs straight from each corner to the next.
    pub(super) fn through(corners: &[Vec2], radius: f32) -> Self {
        let legs = corners.windows(2).flat_map(|leg| {
            let steps = leg[0].distance(leg[1]).ceil() as u32;
            (0..steps).map(move |step| leg[0].lerp(leg[1], step as f32 / steps as f32))
        });
        Self { path: legs.chain(corners.last().copied()).collect(), radius }
    }

    /// Rounds its corners, and leaves its ends where they are.
    pub(super) fn smoothed(mut self, passes: u32) -> Self {
        for _ in 0..passes {
            for index in 1..self.path.len() - 1 {
                self.path[index] = (self.path[index - 1] + self.path[index] + self.path[index + 1]) / 3.0;
            }
        }
        self
    }

    /// The tunnel's bounding box, its width included.
    pub fn bounds(&self) -> Rect {
        bounding_box(&self.path).inflate(self.radius)
    }

    /// The signed distance from a point to the tunnel's wall, in tiles: negative inside.
    pub fn distance(&self, point: Vec2) -> f32 {
        path_distance(point, &self.path) - self.radius
    }
}
