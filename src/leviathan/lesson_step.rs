//! How far the opening lesson has got.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// The next thing that the opening lesson teaches. While this exists, no wind blows and no wanderer comes.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lesson {
    /// Cutting the sea bag free.
    Thrust,
    /// Dodging slime, of which this many gobs have fallen.
    Dodge(u32),
    /// Fetching the air skin from under water.
    Breath,
}
