//! What the rules of Act II tell the views, and the record.

use bevy::prelude::*;

use super::blows::Harm;
use super::loot::Loot;
use super::outcome::Cause;
use super::thread::emigrants::Dealing;
use crate::rules::book::Species;

#[derive(Message, Clone, Debug, PartialEq)]
pub enum News {
    /// `place` is the site where it happened, or none for the sea.
    Harmed {
        harm: Harm,
        at: Vec2,
        place: Option<Entity>,
    },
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
    Healed {
        amount: u32,
    },
    Slain {
        species: Species,
        hd: u32,
    },
    Fled {
        species: Species,
    },
    /// A group has come to blows with the sailors.
    FightBegan,
    Latched,
    Poisoned,
    Drained {
        xp: u32,
    },
    Levelled {
        level: u32,
    },
    /// The explorer is somewhere for the first time, or in a wreck's next room.
    Discovered {
        is_a_wreck: bool,
    },
    Looted(Loot),
    Dropped(Loot),
    Flotsam,
    Shudder,
    MimicWoke,
    TorchDied {
        spares: usize,
    },
    TorchesSoaked,
    TorchesRestored,
    TorchFlares,
    YolkCaught,
    CoughComing,
    /// Whether it threw the explorer to the Throat.
    Coughed {
        threw: bool,
    },
    Taunt(String),
    Drowning,
    ValveHeld,
    GillOpened,
    Wanderers {
        species: Species,
    },
    Claimed {
        by: String,
    },
    Paid {
        to: String,
    },
    Befriended,
    CrewFound {
        name: String,
    },
    CrewLost {
        name: String,
    },
    WentOnAs {
        name: String,
    },
    Parleyed {
        with: String,
        dealing: Dealing,
    },
    /// A Second Life has been spent.
    Revived,
    LastHeartFalters,
    Sinking,
}
