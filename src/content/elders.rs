//! The types that `[ages.elders]` is read into: the rules of the peoples who may dig before the spiders.

use serde::{Deserialize, Serialize};

use crate::rules::{Chance, Roll, RollTable};

/// The rules of the Elder Age.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ElderRules {
    /// The chance that a world has an Elder Age.
    pub chance: Chance,
    pub peoples: RollTable<ElderPeople>,
    /// The most years that the age lasts.
    pub years: u32,
    /// The population at which the age ends.
    pub ends_at: u32,
    /// The chance that each piece of their loot is left behind.
    pub leaves_loot: Chance,
    pub dwarves: DwarfRules,
    pub dark_elves: DarkElfRules,
}

/// The dwarves' own rules.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DwarfRules {
    /// The chance that a dwarf dies in a year.
    pub death: Chance,
    pub works: Vec<ElderWork>,
}

/// The dark elves' own rules.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DarkElfRules {
    pub nobles: u32,
    pub slaves: u32,
    /// How many summers a colony's ore lasts.
    pub summers_of_ore: u32,
    /// What each side rolls in a revolt, before adding its number.
    pub fight: Roll,
    pub works: Vec<ElderWork>,
}

/// Something that an elder people builds in the fall, once it is numerous enough.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ElderWork {
    pub population: u32,
    pub hall: HallKind,
    /// The pieces of loot that it holds.
    #[serde(default)]
    pub treasures: u32,
}

/// A people who may dig before the spiders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ElderPeople {
    Dwarves,
    DarkElves,
}

impl ElderPeople {
    pub fn name(self) -> &'static str {
        match self {
            Self::Dwarves => "dwarves",
            Self::DarkElves => "dark elves",
        }
    }

    /// "dwarven" or "elven".
    pub fn adjective(self) -> &'static str {
        match self {
            Self::Dwarves => "dwarven",
            Self::DarkElves => "elven",
        }
    }
}

/// A room or tunnel that an elder people digs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum HallKind {
    /// The dwarves' way in, or the dark elves' road.
    Entrance,
    /// A shaft that goes a finger deeper.
    DeepShaft,
    /// A tunnel that goes a finger nearer the surface.
    ExploringTunnel,
    Barracks,
    Mine,
    TreasureRoom,
    Tomb,
    Workshops,
    GreatHall,
    LargerHall,
    HallOfRecords,
    City,
    Vault,
    Colony,
    Pit,
    Arena,
    Tanks,
}

impl HallKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Entrance => "road",
            Self::DeepShaft => "shaft",
            Self::ExploringTunnel => "tunnel",
            Self::Barracks => "barracks",
            Self::Mine => "mine",
            Self::TreasureRoom => "treasure room",
            Self::Tomb => "tomb",
            Self::Workshops => "workshops",
            Self::GreatHall => "great hall",
            Self::LargerHall => "throne hall",
            Self::HallOfRecords => "hall of records",
            Self::City => "city",
            Self::Vault => "vault",
            Self::Colony => "colony",
            Self::Pit => "pit",
            Self::Arena => "arena",
            Self::Tanks => "reanimation tanks",
        }
    }

    /// Whether it is one of the rooms that they dig year after year.
    pub fn is_routine(self) -> bool {
        matches!(self, Self::Barracks | Self::Mine | Self::TreasureRoom | Self::Tomb)
    }
}
