//! The kinds of site, door and fixture that a Leviathan can hold.

use serde::{Deserialize, Serialize};

use super::leviathan::{OrganKind, WreckKind};

/// What kind of room a site is: an organ, or the inside of a wreck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SiteKind {
    Organ(OrganKind),
    Wreck(WreckKind),
}

impl SiteKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Organ(organ) => organ.name(),
            Self::Wreck(WreckKind::Ship) => "Ship",
            Self::Wreck(WreckKind::RuinedShip) => "Ruined Ship",
        }
    }
}

/// The kind of door that joins two sites.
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

/// The kind of a fixed piece of scenery in a site.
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
