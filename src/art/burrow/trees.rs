//! Paints one foreground tree: branching, a conifer or a palm.

use bevy::prelude::*;

use super::ground_y;
use super::look::{TreeArt, TreeForm};
use crate::art::Canvas;
use crate::art::palette::{EARTH, FLESH, ROT, Rgb, ramp_step};
use crate::art::shapes::{Blob, bezier};
use crate::rules::Dice;

/// A foreground tree's position and trunk radius, in pixels.
pub(super) struct Tree {
    pub x: f32,
    pub girth: f32,
    /// It is one of those that stand over the burrow.
    pub is_giant: bool,
}

/// Paints one tree onto a canvas.
pub(super) struct TreePainter<'a> {
    pub canvas: &'a mut Canvas,
    pub art: &'a TreeArt,
    /// The ramp of its leaves, unless it is bare.
    pub leaves: Option<&'a [Rgb]>,
    /// Which side the sun is on: -1 or 1.
    pub sun_side: f32,
    /// Which way the wind blows: -1 or 1.
    pub downwind: f32,
    pub dice: Dice,
}

impl TreePainter<'_> {
    pub fn paint(mut self, &Tree { x, girth, .. }: &Tree) {
        let (foot, height) = (Vec2::new(x, ground_y(x) + 2.0), 12.0 + girth * 8.5);
        for side in [-1.0, 1.0] {
            self.canvas.tapered_line(
                foot + Vec2::X * side * girth * 2.0,
                foot - Vec2::Y * girth * 2.0,
                [1.0, girth * 0.7],
                &self.art.bark,
            );
        }
        match self.art.form {
            TreeForm::Branching => self.paint_branching(foot, girth, height),
            TreeForm::Conifer => self.paint_conifer(foot, girth, height * 1.12),
            TreeForm::Palm => self.paint_palm(foot, girth, height * 1.1),
        }
    }

    /// Paints a trunk that forks into boughs, with a tuft of leaves and any moss at the end of each.
    fn paint_branching(&mut self, foot: Vec2, girth: f32, height: f32) {
        let (art, lean) = (self.art, self.art.lean * self.downwind);
        let at = |offset: Vec2| foot + offset + Vec2::X * lean * offset.y * offset.y / height;
        let [bend, top] =
            [(7.0, 0.45), (5.0, 0.85)].map(|(stray, up)| at(Vec2::new(self.dice.between(-stray, stray), -up * height)));
        let trunk = bezier(foot, bend, top, 9);
        self.canvas.tapered_path(&trunk, [girth * 0.85, girth * 0.3], &art.bark);
        let mut tips = Vec::new();
        for bough in 0..3 + girth as u32 {
            let (fork, side) = (trunk[3 + self.dice.d(6) as usize], if bough % 2 == 0 { 1.0 } else { -1.0 });
            let tip = at(Vec2::new(side * self.dice.between(0.08, 0.52), -self.dice.between(0.65, 1.05)) * height);
            self.canvas.tapered_path(
                &bezier(fork, fork.midpoint(tip) + Vec2::Y * 5.0, tip, 5),
                [girth * 0.32, 0.55],
                &art.bark,
            );
            for _ in 0..3 {
                let twig = tip + (self.dice.direction() - Vec2::Y * 0.6) * height * 0.11;
                self.canvas.line(fork.lerp(tip, self.dice.between(0.75, 1.0)), twig, art.bark[0], 1.0);
            }
            if art.embers {
                self.canvas.line(fork, fork + Vec2::new(self.dice.between(-1.0, 1.0), 3.0), FLESH[6], 1.0);
                self.canvas.dot(tip, EARTH[7]);
            }
            tips.push(tip);
        }
        let size = (height * 0.15 + 2.5) * art.crown;
        for tip in tips {
            for _ in (0..7).filter(|_| art.moss > 0.0) {
                let (from, length) =
                    (tip + Vec2::X * self.dice.between(-0.8, 0.8) * size.x, self.dice.between(0.3, 1.0) * art.moss);
                let colour = self.leaves.map_or(ROT[1], |leaves| *self.dice.pick(&leaves[1..4]));
                self.canvas.line(from, from + Vec2::Y * length, colour, 1.0);
            }
            self.paint_tuft(tip, size);
        }
    }

    /// Paints a tuft of leaves with these half sizes, if the tree is in leaf.
    fn paint_tuft(&mut self, middle: Vec2, size: Vec2) {
        let Some(leaves) = self.leaves else { return };
        for _ in 0..(size.element_product() * 1.1 + 12.0) as u32 {
            let place = self.dice.direction() * self.dice.between(0.0, 1.0).sqrt();
            let light = 0.42 - place.y * 0.42 + place.x * 0.2 * self.sun_side + self.dice.between(-0.13, 0.13);
            let leaf = Blob::new(middle + place * size, self.dice.between(1.0, 2.5), self.dice.between(0.8, 1.5));
            self.canvas.blob(leaf, &[ramp_step(leaves, light)]);
        }
    }

    /// Paints a straight trunk with tiers of drooping boughs.
    fn paint_conifer(&mut self, foot: Vec2, girth: f32, height: f32) {
        let top = foot - Vec2::Y * height;
        self.canvas.tapered_line(foot, top, [girth * 0.6, 0.5], &self.art.bark);
        for tier in (0..(height * 0.72 / 5.0) as u32).rev() {
            let (root, reach) =
                (top + Vec2::Y * (2.0 + 5.0 * tier as f32), (3.0 + 2.1 * tier as f32) * self.art.crown.x);
            for side in [-1.0, 1.0] {
                let tip = root + Vec2::new(side * reach * self.dice.between(0.8, 1.15), 4.0 + 0.4 * tier as f32);
                let (lit, leaves) = (0.2 * side * self.sun_side, self.leaves.unwrap_or(&self.art.bark));
                self.canvas.polygon(&[root - Vec2::Y * 3.0, tip, root + Vec2::Y * 4.0], |point| {
                    let needles = 0.16 * (point.x * 1.9 + point.y).sin();
                    ramp_step(
                        leaves,
                        0.25 + lit + needles + 0.4 * (point.x - root.x).abs() / reach - 0.06 * (point.y - root.y),
                    )
                });
            }
        }
    }

    /// Paints a curved trunk with a head of fronds.
    fn paint_palm(&mut self, foot: Vec2, girth: f32, height: f32) {
        let top = foot + Vec2::new(self.dice.between(-0.35, 0.35), -1.0) * height;
        self.canvas.tapered_path(
            &bezier(foot, foot - Vec2::Y * height * 0.6, top, 8),
            [girth * 0.6, 1.0],
            &self.art.bark,
        );
        let leaves = self.leaves.unwrap_or(&self.art.bark);
        for frond in [-1.7, 1.7, -1.15, 1.15, -0.6, 0.6, 0.05_f32] {
            let way = Vec2::from_angle(frond + self.dice.between(-0.2, 0.2)).rotate(Vec2::NEG_Y) * (8.0 + girth * 2.6);
            let spine = bezier(top, top + way * 0.8, top + way + Vec2::new(way.x * 0.2, 7.0), 9);
            let colour = ramp_step(leaves, 0.75 - 0.25 * frond.abs() + 0.1 * frond * self.sun_side);
            spine
                .iter()
                .skip(1)
                .for_each(|&at| self.canvas.line(at, at + Vec2::new(way.x.signum(), 3.5), colour * 0.75, 1.0));
            self.canvas.tapered_path(&spine, [1.2, 0.6], &[colour]);
        }
    }
}
