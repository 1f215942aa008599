//! The types that `ages.toml` is read into: the rules of the ages before and after the spiders.

use serde::{Deserialize, Serialize};

use crate::rules::{Chance, Roll, RollTable};

/// The rules of the Primordial Age, the Great Disaster and the Age of Monsters.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AgeRules {
    pub disasters: RollTable<Disaster>,
    pub primordial: PrimordialRules,
    pub monsters: MonsterRules,
}

/// A result on the Great Disaster table.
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

/// The tables that shape the ground before the spiders come.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PrimordialRules {
    /// How many times `events` is rolled on.
    pub rolls: u32,
    pub events: RollTable<PrimordialEvent>,
    pub most_caves: u32,
    pub caverns: RollTable<CavernKind>,
    pub gems: Roll,
    /// The tokens in a wyrm's hoard.
    pub hoard: u32,
    pub river: RollTable<RiverSegment>,
}

/// A result on the Primordial Age's table of events.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PrimordialEvent {
    Mithral,
    Caverns,
    GoldVein,
    CaveComplex,
    River,
    Wyrm,
    Disaster,
}

/// What a natural cave contains.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum CavernKind {
    Tunnel,
    Plague,
    Gems,
    Empty,
    Beast,
    Fate,
}

/// What a river does over one finger's length of its course.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum RiverSegment {
    Level,
    Down,
    Up,
    Cave,
    Waterfall,
}

/// The rules of the Age of Monsters, which follows the spiders.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MonsterRules {
    pub years: u32,
    /// How many monsters arrive together.
    pub band: u32,
    /// The chance of another band in each year after the first.
    pub later_bands: Chance,
    pub wanders: Chance,
    pub fight: Roll,
    pub kinds: RollTable<MonsterKind>,
}

/// A kind of monster that can live in the burrow.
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
