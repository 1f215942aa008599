//! The component that holds where a body is drawn and how it is moving.

use bevy::prelude::*;

/// A body's on-screen position in pixels, interpolated between ticks, and its animation state.
#[derive(Component, Default)]
pub struct BodyVisual {
    pub at: Vec2,
    /// Where the last two ticks left it.
    pub ticks: Option<[Vec2; 2]>,
    /// The angle of its walk's cycle, and how widely its legs swing.
    pub gait: (f32, f32),
    /// The way that it last moved.
    pub travel: Vec2,
    /// Seconds left of the flash of being hit, and of following through on a blow.
    pub flash: f32,
    pub follow_through: f32,
    /// A long body, which trails after its head.
    pub spine: Vec<Vec2>,
}
