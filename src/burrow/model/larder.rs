//! A larder: prey and treasures, up to a cap.

use std::fmt;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::OfTheBurrow;
use crate::content::Make;

/// A Great Spider Treasure, numbered as they are made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TreasureId(pub u32, pub Make);

impl fmt::Display for TreasureId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.1.fmt(out)
    }
}

#[derive(Component, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[require(OfTheBurrow)]
pub struct Larder {
    pub prey: u32,
    pub treasures: Vec<TreasureId>,
    pub cap: u32,
}

#[derive(Component, Serialize, Deserialize)]
pub struct Royal;

#[derive(Component, Serialize, Deserialize)]
#[relationship(relationship_target = HasLarder)]
pub struct LarderOf(pub Entity);

#[derive(Component, Serialize, Deserialize)]
#[relationship_target(relationship = LarderOf, linked_spawn)]
pub struct HasLarder(Entity);

impl HasLarder {
    pub fn larder(&self) -> Entity {
        self.0
    }
}

impl Larder {
    pub fn empty(cap: u32) -> Self {
        Self { cap, ..default() }
    }

    pub fn size(&self) -> u32 {
        self.prey + self.treasures.len() as u32
    }

    /// Stores what fits, and returns the prey that is lost.
    pub fn store(&mut self, prey: u32) -> u32 {
        let stored = prey.min(self.cap - self.size());
        self.prey += stored;
        prey - stored
    }

    /// Takes up to that much prey, and returns how much there was to take.
    pub fn take(&mut self, prey: u32) -> u32 {
        let taken = prey.min(self.prey);
        self.prey -= taken;
        taken
    }

    /// Takes in another larder. Treasures have first claim; those that still do not fit are left in it.
    pub fn absorb(&mut self, other: &mut Self) {
        let prey = self.take(self.cap) + other.take(other.cap);
        let places = (self.cap - self.size()) as usize;
        let fitting = places.min(other.treasures.len());
        self.treasures.extend(other.treasures.drain(..fitting));
        self.store(prey);
    }
}
