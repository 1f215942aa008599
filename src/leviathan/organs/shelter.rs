//! The marker that protects the explorer from falling hazards.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// Marks an explorer who stands under an emigrant's web, safe from falling ichor.
#[derive(Component, Serialize, Deserialize)]
pub struct Sheltered;
