//! The system sets that order one fixed tick.

use bevy::prelude::*;

/// The system sets of one fixed tick, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TickSet {
    /// The autopilot and the crew write their input.
    Think,
    /// Sailors and creatures set their velocities, and begin dodges and attacks.
    Decide,
    /// Conditions and terrain write each body's movement modifiers.
    Modify,
    Move,
    /// Loot is taken and dropped.
    Handle,
    /// Sailors use their skills and relics.
    Abilities,
    /// Sailors attack, and throw torches.
    Strike,
    /// Creatures' attacks land.
    Retaliate,
    /// Fire spreads, and burns.
    Burn,
    /// Hazards go off.
    Suffer,
    /// Air, torches and timed conditions are updated.
    Endure,
    PassTime,
    /// Runs last, once the clock has advanced.
    Tell,
}

/// The system set that holds every [`TickSet`]. It runs from the start of the dive until there is an outcome.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ActionSystems;

/// The system set, within [`TickSet::Think`], of whatever writes the player's input in a tick.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlayerInputSystems;

pub fn plugin(app: &mut App) {
    use TickSet::*;
    app.configure_sets(
        FixedUpdate,
        (Think, Decide, Modify, Move, Handle, Abilities, Strike, Retaliate, Burn, Suffer, Endure, PassTime, Tell)
            .chain()
            .in_set(ActionSystems),
    );
}
