//! Where the burrow's panels leave room for each other.

use bevy::prelude::*;

/// It stands this far above the bar, which is taller for thumbs.
#[derive(Component)]
pub struct Above(pub f32);

pub const CARD_WIDTH: f32 = 310.0;
