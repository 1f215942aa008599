//! The component of a relic's guardian.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::action::clock::Clock;
use crate::content::GuardianId;

/// Marks a creature as a relic's guardian, and holds how the player's dealings with it stand.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Guardian {
    pub id: GuardianId,
    /// Where it waits.
    pub post: Vec2,
    /// How many stages of its fight have begun.
    pub stages_begun: usize,
    /// When it may next stir its organ.
    pub next_stir: Clock,
    pub is_paid: bool,
    /// The torch that it is staring at.
    #[entities]
    pub lure: Option<Entity>,
    /// When it will eat that torch.
    pub lured_until: Clock,
}

impl Guardian {
    pub fn new(id: GuardianId, post: Vec2) -> Self {
        Self { id, post, stages_begun: 0, next_stir: default(), is_paid: false, lure: None, lured_until: default() }
    }
}
