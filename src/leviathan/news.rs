//! What the rules of Act II tell the views.

use bevy::prelude::*;

use super::blows::Harm;
use super::loot::Loot;
use crate::rules::book::Species;

#[derive(Message, Clone, Debug, PartialEq)]
pub enum News {
    Harmed {
        harm: Harm,
        at: Vec2,
    },
    /// The explorer was in the lane, but dodging.
    Dodged {
        at: Vec2,
    },
    Healed {
        amount: u32,
    },
    Fled {
        species: Species,
    },
    Latched,
    Looted(Loot),
    Dropped(Loot),
    TorchDied {
        spares: usize,
    },
    TorchesSoaked,
    TorchesRestored,
    Drowning,
    ValveHeld,
    GillOpened,
}
