//! The kinds of place, door and fixture that a level can hold.

use serde::{Deserialize, Serialize};

use super::leviathan::{OrganKind, WreckKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Place {
    Organ(OrganKind),
    Wreck(WreckKind),
}

impl Place {
    pub fn name(self) -> &'static str {
        match self {
            Self::Organ(organ) => organ.name(),
            Self::Wreck(WreckKind::Ship) => "Ship",
            Self::Wreck(WreckKind::RuinedShip) => "Ruined Ship",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DoorKind {
    Sphincter,
    Valve,
    Vein {
        feet: u32,
    },
    /// Into a wreck, or out of it.
    Hatch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FixtureKind {
    Column,
    Stump,
    Tooth,
    Epiglottis,
    Polyp,
    Bulb,
    Heart,
    Egg,
    Tendon,
    Raker,
    Cask,
    Mast,
    Wreck(WreckKind),
}
