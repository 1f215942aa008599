//! The types that `ages.toml` is read into: the rules of the ages before and after the spiders.

use serde::{Deserialize, Serialize};

use super::elders::ElderRules;
use super::monsters::MonsterRules;
use crate::rules::{Roll, RollTable};

/// The rules of the Primordial Age, the Elder Age, the Great Disaster and the Age of Monsters.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AgeRules {
    pub disasters: RollTable<Disaster>,
    pub primordial: PrimordialRules,
    pub elders: ElderRules,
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
