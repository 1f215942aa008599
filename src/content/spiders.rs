//! The shape of `spiders.toml`.

use serde::{Deserialize, Serialize};

use crate::rules::{Chance, Roll, Table};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpiderRules {
    pub founders: u32,
    pub lair_larder: u32,
    pub royal_larder: u32,
    pub queen_bonus: u32,
    pub fight: Roll,
    pub queen_appetite: Roll,
    pub year_limit: u32,
    pub hunting: Table<Hunt<Roll>>,
    pub burrowing: Vec<Burrowing>,
    pub spring: SpringRules,
    pub end: EndRules,
}

/// What a hunt brings. The table has dice for the prey, and a finished hunt has their number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Hunt<Prey = u32> {
    Attack,
    Nothing,
    Wildlife(Prey),
    Travellers(Prey),
}

impl Hunt<Roll> {
    /// Counts the prey with `roll`.
    pub fn rolled(self, roll: impl FnOnce(Roll) -> u32) -> Hunt {
        match self {
            Self::Attack => Hunt::Attack,
            Self::Nothing => Hunt::Nothing,
            Self::Wildlife(prey) => Hunt::Wildlife(roll(prey)),
            Self::Travellers(prey) => Hunt::Travellers(roll(prey)),
        }
    }
}

impl Hunt {
    pub fn prey(self) -> u32 {
        match self {
            Self::Wildlife(prey) | Self::Travellers(prey) => prey,
            Self::Attack | Self::Nothing => 0,
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Burrowing {
    pub population: u32,
    pub work: Work,
}

/// A row of the Burrowing table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Work {
    Midden,
    QueensLair,
    Loom,
    CountlessEyes,
    WebOfWorlds,
    OpeningTheWeb,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpringRules {
    pub crowded_at: u32,
    pub brood: Roll,
    pub brood_with_eyes: Roll,
    pub first_prey: u32,
    pub pilgrims: Chance,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EndRules {
    pub leaves: Chance,
    pub larder: Roll,
}
