//! The message by which combat reports to the display.

use bevy::prelude::*;

use crate::action::outcome::DamageSource;

/// Reports something that has happened to the player in a fight, or near them.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum CombatMessage {
    /// The player was in the way, but dodging.
    Dodged {
        at: Vec2,
    },
    /// A hazard has gone off where the player is.
    Erupted {
        cause: DamageSource,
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
