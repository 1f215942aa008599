//! The shape of `ages.toml`.

use serde::{Deserialize, Serialize};

use crate::rules::{Chance, Roll, Table};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AgeRules {
    pub disasters: Table<Disaster>,
    pub primordial: PrimordialRules,
    pub monsters: MonsterRules,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Disaster {
    Earthquake,
    Volcano,
    River,
    Plague,
    FallenStar,
    Primordial,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PrimordialRules {
    pub rolls: u32,
    pub events: Table<Primordial>,
    pub most_caves: u32,
    pub caverns: Table<Cavern>,
    pub gems: Roll,
    pub hoard: u32,
    pub river: Table<Reach>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Primordial {
    Mithral,
    Caverns,
    GoldVein,
    CaveComplex,
    River,
    Wyrm,
    Disaster,
}

/// What a natural cave has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cavern {
    Tunnel,
    Plague,
    Gems,
    Empty,
    Beast,
    Fate,
}

/// A finger's length of river.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reach {
    Level,
    Down,
    Up,
    Cave,
    Waterfall,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MonsterRules {
    pub years: u32,
    pub band: u32,
    pub later_bands: Chance,
    pub wanders: Chance,
    pub fight: Roll,
    pub kinds: Table<MonsterKind>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum MonsterKind {
    Ankheg,
    GiantSlug,
    GiantSpider,
    GreenSlime,
    Wizard,
    Hobgoblin,
    Mimic,
    Ooze,
    PrimordialBeast,
    Wyrm,
    Queen,
}

impl MonsterKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ankheg => "ankheg",
            Self::GiantSlug => "giant slug",
            Self::GiantSpider => "giant spider",
            Self::GreenSlime => "green slime",
            Self::Wizard => "wizard",
            Self::Hobgoblin => "hobgoblin",
            Self::Mimic => "mimic",
            Self::Ooze => "ooze",
            Self::PrimordialBeast => "primordial beast",
            Self::Wyrm => "ancient wyrm",
            Self::Queen => "spider queen",
        }
    }

    pub fn is_spider(self) -> bool {
        matches!(self, Self::GiantSpider | Self::Queen)
    }
}
