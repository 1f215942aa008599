//! A larder: prey and treasures, up to a cap.

use std::fmt;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::BurrowEntity;
use crate::content::RelicKind;

/// Identifies a Great Spider Treasure by its number, in the order made, and its kind of relic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TreasureId(pub u32, pub RelicKind);

impl fmt::Display for TreasureId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.1.fmt(out)
    }
}

/// A store of prey and treasures, which together may not exceed `cap`.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[require(BurrowEntity)]
pub struct Larder {
    pub prey: u32,
    pub treasures: Vec<TreasureId>,
    pub cap: u32,
}

/// Marks the larder entity that is the Queen's Royal Larder.
#[derive(Component, Serialize, Deserialize)]
pub struct IsRoyalLarder;

/// Relationship from a larder to the room that it is in.
#[derive(Component, Serialize, Deserialize)]
#[relationship(relationship_target = HasLarder)]
pub struct LarderOf(pub Entity);

/// Relationship target on a room: its larder entity, which is despawned with it.
#[derive(Component, Serialize, Deserialize)]
#[relationship_target(relationship = LarderOf, linked_spawn)]
pub struct HasLarder(Entity);

impl HasLarder {
    /// The room's larder entity.
    pub fn larder(&self) -> Entity {
        self.0
    }
}

impl Larder {
    /// An empty larder that holds up to `cap` items.
    pub fn empty(cap: u32) -> Self {
        Self { cap, ..default() }
    }

    /// How many items it holds: prey plus treasures.
    pub fn size(&self) -> u32 {
        self.prey + self.treasures.len() as u32
    }

    /// Stores what fits, and returns the prey that is lost.
    pub fn store_prey(&mut self, prey: u32) -> u32 {
        let stored = prey.min(self.cap - self.size());
        self.prey += stored;
        prey - stored
    }

    /// Removes up to `prey` prey, and returns how much was removed.
    pub fn take_prey(&mut self, prey: u32) -> u32 {
        let taken = prey.min(self.prey);
        self.prey -= taken;
        taken
    }

    /// Moves another larder's contents into this one. Treasures have first claim; any that do not fit stay in `other`.
    pub fn absorb(&mut self, other: &mut Self) {
        let prey = self.take_prey(self.cap) + other.take_prey(other.cap);
        let places = (self.cap - self.size()) as usize;
        let fitting = places.min(other.treasures.len());
        self.treasures.extend(other.treasures.drain(..fitting));
        self.store_prey(prey);
    }
}
