//! Shapes the passages that have a length: gullets on the Bile Path, and veins.

use bevy::prelude::*;

use crate::rules::Dice;
use crate::rules::geometry::segment_distance;

/// A winding passage out of an organ's room: its centre line and radius, in tiles.
pub struct OrganTunnel {
    pub path: Vec<Vec2>,
    pub radius: f32,
    /// 1 where blood runs outward along the path, -1 where inward, and 0 where it is still.
    flow: f32,
}

impl OrganTunnel {
    /// A wide tunnel, 30 to 34 tiles long, with no current.
    pub fn gullet(from: Vec2, heading: Vec2, dice: &mut Dice) -> Self {
        let (length, sway, pitch) = (dice.between(30.0, 34.0), dice.between(0.4, 0.6), dice.between(0.19, 0.25));
        Self {
            path: winding_path(from, heading, length, sway * dice.pick(&[-1.0, 1.0]), pitch),
            radius: 3.2,
            flow: 0.0,
        }
    }

    /// A narrow tunnel, `length` tiles long. It sways less as the `spacing` of neighbours narrows, so two never meet.
    pub fn vein(from: Vec2, heading: Vec2, length: f32, spacing: f32, flow: f32, dice: &mut Dice) -> Self {
        let sway = 0.5 * spacing * dice.pick(&[-1.0, 1.0]);
        Self { path: winding_path(from, heading, length, sway, dice.between(0.38, 0.5)), radius: 1.5, flow }
    }

    /// The point on the tunnel's far wall, and the direction back from it.
    pub fn far_end(&self) -> (Vec2, Vec2) {
        let last = self.path[self.path.len() - 1];
        let back = (self.path[self.path.len() - 2] - last).normalize();
        (last - back * self.radius, back)
    }

    /// Signed distance from a point to the tunnel's wall, and the direction of the blood there.
    pub fn distance_and_current(&self, point: Vec2) -> (f32, Vec2) {
        let legs = self.path.windows(2).map(|leg| (segment_distance(point, leg[0], leg[1]), leg[1] - leg[0]));
        let (distance, along) = legs.min_by(|a, b| a.0.total_cmp(&b.0)).expect("a tunnel has a length");
        (distance - self.radius, along.normalize() * self.flow)
    }
}

/// A snaking path exactly `length` tiles long.
fn winding_path(from: Vec2, heading: Vec2, length: f32, sway: f32, pitch: f32) -> Vec<Vec2> {
    let steps = (length / 1.5).ceil();
    let step = length / steps;
    let mut path = vec![from];
    for index in 0..steps as usize {
        let along = index as f32 * step;
        let turn = sway * ops::cos(along * pitch) * (along / 6.0).min(1.0);
        path.push(path[index] + Vec2::from_angle(turn).rotate(heading) * step);
    }
    path
}
