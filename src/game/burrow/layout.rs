//! Layout values that keep the burrow's panels clear of each other.

use bevy::prelude::*;

/// Keeps a node this many UI pixels above the control bar, which is taller on touch screens.
#[derive(Component)]
pub struct AboveBar(pub f32);

/// Marks the summary or the watcher's panel, which covers the right of the view while it is shown.
#[derive(Component)]
pub struct SidePanel;

/// The width of a [`SidePanel`], in UI pixels.
pub const SIDE_PANEL_WIDTH: f32 = 620.0;

/// The width of the selection card, in UI pixels.
pub const CARD_WIDTH: f32 = 310.0;
