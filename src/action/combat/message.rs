//! What combat tells the views.

use bevy::prelude::*;

use crate::action::outcome::Cause;

/// Something that has happened to the explorer in a fight, or near them.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum CombatMessage {
    /// The explorer was in the way, but dodging.
    Dodged {
        at: Vec2,
    },
    /// A hazard has gone off where the explorer is.
    Erupted {
        cause: Cause,
        at: Vec2,
        radius: f32,
    },
    Latched,
    Poisoned,
    Drained {
        xp: u32,
    },
    Levelled {
        level: u32,
    },
}
