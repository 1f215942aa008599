//! The types that `leviathan.toml` is read into: the tables that generate and stock a Leviathan.

use serde::{Deserialize, Serialize};

use super::CreatureId;
use crate::rules::{Chance, Roll, RollTable};

/// The tables that generate a Leviathan's organs, and stock them with monsters and treasure.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LeviathanRules {
    pub organs: Vec<OrganKind>,
    pub passages: Vec<PassageRule>,
    pub sentient: Chance,
    pub extra_organs: Roll,
    pub vein_feet: Roll,
    /// How far below the surface the beast swims.
    pub depth_feet: Roll,
    pub good_air: Vec<OrganKind>,
    pub no_air: Vec<OrganKind>,
    pub extra_organ: RollTable<OrganKind>,
    pub stocking: RollTable<Stocking>,
    pub monsters: RollTable<MonsterRow>,
    pub guards: RollTable<GuardKind>,
    pub squatters: RollTable<Encounter>,
    pub wanderers: RollTable<Encounter>,
    pub treasures: RollTable<TreasureRow>,
    pub residents: Vec<ResidentRule>,
    pub wrecks: Vec<WreckRule>,
    pub beast: BeastRules,
}

/// The stats of the Leviathan itself, as it is met at sea.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BeastRules {
    pub hd: u32,
    pub def: i32,
    pub mv: u32,
    pub swimming_mv: u32,
    pub sv: u32,
    pub mo: u32,
    /// How many of the crew it swallows each turn.
    pub swallows: Roll,
    /// The hit points that it regains each round.
    pub regenerates: Roll,
    /// The hit points, 0 or fewer, at which it dies.
    pub dies_at: i32,
    pub sinks_feet_per_minute: f32,
    pub sea_floor_feet: f32,
}

impl LeviathanRules {
    /// The quality of the air in an organ.
    pub fn air(&self, organ: OrganKind) -> AirQuality {
        if self.good_air.contains(&organ) {
            AirQuality::Good
        } else if self.no_air.contains(&organ) {
            AirQuality::None
        } else {
            AirQuality::Thin
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum OrganKind {
    Mouth,
    Throat,
    Stomach,
    Bowels,
    Gills,
    Lungs,
    Heart,
    Veins,
    EggCavity,
    AirBladder,
}

impl OrganKind {
    /// Whether the organ is "large and gaping", as against the Bloody Path's "tight and rigid".
    pub fn is_large(self) -> bool {
        !matches!(self, Self::Gills | Self::Lungs | Self::Heart | Self::Veins)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Mouth => "Mouth",
            Self::Throat => "Throat",
            Self::Stomach => "Stomach",
            Self::Bowels => "Bowels",
            Self::Gills => "Gills",
            Self::Lungs => "Lungs",
            Self::Heart => "Heart",
            Self::Veins => "Veins",
            Self::EggCavity => "Egg Cavity",
            Self::AirBladder => "Air Bladder",
        }
    }
}

/// How breathable a site's air is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AirQuality {
    #[default]
    Good,
    Thin,
    None,
}

/// A passage that every Leviathan has between two organs.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PassageRule {
    pub from: OrganKind,
    pub to: OrganKind,
    #[serde(default)]
    pub one_way: bool,
}

/// What an organ is stocked with: a monster, treasure or nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Stocking {
    Empty,
    Monster,
    Treasure,
    GuardedTreasure,
}

/// A row of the monster table: a living group, or the dice that choose another row to be found dead.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "WrittenMonsterRow")]
pub enum MonsterRow {
    Living(Encounter),
    Dead { dead_version: Roll },
}

/// A [`MonsterRow`] as it is written in TOML, with every key that it may have, so that a mistake in one is named.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenMonsterRow {
    species: Option<CreatureId>,
    count: Option<Roll>,
    dead_version: Option<Roll>,
}

impl TryFrom<WrittenMonsterRow> for MonsterRow {
    type Error = &'static str;

    fn try_from(row: WrittenMonsterRow) -> Result<Self, Self::Error> {
        match (row.species, row.count, row.dead_version) {
            (Some(species), Some(count), None) => Ok(Self::Living(Encounter { species, count })),
            (None, None, Some(dead_version)) => Ok(Self::Dead { dead_version }),
            _ => Err("a result needs a species and a count, or else only a dead_version"),
        }
    }
}

/// A kind of creature, and the dice for how many appear.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Encounter {
    pub species: CreatureId,
    pub count: Roll,
}

/// What protects a guarded treasure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum GuardKind {
    Squatter,
    Cursed,
    Trapped,
    Wanted,
}

/// A row of the treasure table: a kind, its value in gold, and its weight in pounds.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TreasureRow {
    #[serde(default)]
    pub kind: TreasureKind,
    pub gold: Roll,
    #[serde(default)]
    pub weight: u32,
    /// What it is called, if not by its kind.
    pub name: Option<super::Phrase>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum TreasureKind {
    #[default]
    Bullion,
    TradeGoods,
    Arms,
    Artifact,
}

impl TreasureKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Bullion => "bullion and jewels",
            Self::TradeGoods => "trade goods",
            Self::Arms => "fine arms",
            Self::Artifact => "a historic artifact",
        }
    }
}

/// A creature that lives in every organ of one kind.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ResidentRule {
    pub organ: OrganKind,
    pub species: CreatureId,
}

/// The chance that an organ holds a wreck, and what the wreck contains.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WreckRule {
    pub organ: OrganKind,
    pub kind: WreckKind,
    pub chance: Chance,
    pub treasures: Roll,
    #[serde(default)]
    pub guarded: bool,
    #[serde(default)]
    pub monster: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WreckKind {
    Ship,
    RuinedShip,
}
