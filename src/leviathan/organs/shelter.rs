//! Shelter from what falls from the roof.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// On an explorer who stands under a web, which catches what falls from the roof.
#[derive(Component, Serialize, Deserialize)]
pub struct Sheltered;
