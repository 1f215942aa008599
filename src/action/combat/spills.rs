//! The components of what lies spilt on the floor: fire, oil and webs.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::action::clock::Clock;

/// A circle of fire, oil or web on the floor, centred on its [`Position`].
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spill {
    pub kind: SpillKind,
    /// In tiles.
    pub radius: f32,
}

/// What a [`Spill`] is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SpillKind {
    /// Sets alight whoever is in it.
    Fire,
    /// Slows creatures, and burns for a while once it is lit.
    Oil,
    /// Snares creatures, and burns in a flash.
    Web,
}

/// Despawns an entity at the given time.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Expires(pub Clock);
