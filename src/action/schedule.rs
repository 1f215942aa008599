//! The order of things within one tick.

use bevy::prelude::*;

/// The parts of a tick, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// The autopilot and the crew write their intents.
    Think,
    Decide,
    /// Conditions and terrain write each body's movement modifiers.
    Modify,
    Move,
    Handle,
    Strike,
    Retaliate,
    Suffer,
    Endure,
    PassTime,
    Tell,
}

/// All of a tick. It runs from the dive until there is an outcome.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tick;

pub fn plugin(app: &mut App) {
    use Step::*;
    app.configure_sets(
        FixedUpdate,
        (Think, Decide, Modify, Move, Handle, Strike, Retaliate, Suffer, Endure, PassTime, Tell).chain().in_set(Tick),
    );
}
