//! A seeded random number generator that rolls dice, and gives the same results on every platform.

use std::collections::VecDeque;

use bevy::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

use super::{Chance, Roll};

/// A seeded, saveable random number generator that rolls dice.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Dice {
    generator: Xoshiro256PlusPlus,
    /// Faces that come up before any random one.
    loaded: VecDeque<u32>,
}

impl Dice {
    pub fn new(key: u64) -> Self {
        Self { generator: Xoshiro256PlusPlus::seed_from_u64(key), loaded: VecDeque::new() }
    }

    /// Forces the next dice to show these faces.
    #[cfg(test)]
    pub fn force_faces(&mut self, faces: &[u32]) {
        self.loaded = faces.iter().copied().collect();
    }

    /// Makes a generator whose first dice show these faces.
    #[cfg(test)]
    pub fn with_forced_faces(faces: &[u32]) -> Self {
        let mut dice = Self::new(0);
        dice.force_faces(faces);
        dice
    }

    /// Rolls one die, giving 1 to `sides`.
    pub fn d(&mut self, sides: u32) -> u32 {
        if sides == 1 {
            return 1;
        }
        let Some(face) = self.loaded.pop_front() else {
            return self.generator.random_range(1..=sides);
        };
        assert!((1..=sides).contains(&face), "a d{sides} has no {face}");
        face
    }

    /// Rolls a dice expression and returns its total.
    pub fn roll(&mut self, roll: Roll) -> u32 {
        roll.roll_with(|sides| self.d(sides))
    }

    /// Rolls for a chance, and returns whether it came up.
    pub fn chance(&mut self, chance: Chance) -> bool {
        self.d(chance.sides) <= chance.faces
    }

    /// Picks a random index below `len`. It is drawn as a `u32`, since a `usize` would differ on wasm.
    pub fn index(&mut self, len: usize) -> usize {
        self.d(len as u32) as usize - 1
    }

    /// Picks one of `items` at random. They must not be empty.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.index(items.len())]
    }

    /// Picks a uniformly random float from `low` to `high`, for shapes and positions.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.generator.random::<f32>()
    }

    /// Picks a random unit vector.
    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.between(0.0, std::f32::consts::TAU))
    }

    /// Draws a random `u64`, to seed another stream or an appearance.
    pub fn next_u64(&mut self) -> u64 {
        self.generator.random()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_roll_multiplies_before_it_adds() {
        assert_eq!(Dice::with_forced_faces(&[3, 4]).roll("2d6*10+5".parse().unwrap()), 75);
    }

    #[test]
    fn every_face_is_as_likely() {
        let mut dice = Dice::new(1);
        let mut seen = [0_i32; 6];
        for _ in 0..60_000 {
            seen[dice.index(6)] += 1;
        }
        assert!(seen.iter().all(|count| (count - 10_000).abs() < 400), "{seen:?}");
    }
}
