//! The types that `[ages.monsters]` is read into: the rules of the Age of Monsters.

use serde::{Deserialize, Serialize};

use crate::rules::{Chance, Roll, RollTable};

/// The rules of the Age of Monsters, which follows the spiders.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MonsterRules {
    pub years: u32,
    /// The age ends when a group holds this much loot.
    pub winning_loot: u32,
    /// How many wanderers arrive together.
    pub band: u32,
    /// The chance that a year after the first brings wanderers.
    pub later_bands: Chance,
    /// What any other year after the first brings.
    pub newcomers: RollTable<Newcomer>,
    pub landmarks: RollTable<Landmark>,
    pub wanders: Chance,
    pub fight: Roll,
    /// What an alpha predator adds to its roll.
    pub alpha_bonus: u32,
    pub dragon_loot: u32,
    /// How many breeders one piece of loot keeps.
    pub breeders_per_loot: u32,
    /// The most people that the castle has.
    pub castle_people: u32,
    /// The castle sends an expedition when it has this many.
    pub expedition_at: u32,
    /// Adventurers come only if there are this many groups.
    pub groups_for_adventurers: usize,
    /// The wanderers.
    pub kinds: RollTable<MonsterKind>,
    pub delvers: GroupRules,
    pub breeders: GroupRules,
    pub alphas: GroupRules,
    pub castle: GroupRules,
    pub temple: GroupRules,
    pub adventurers: GroupRules,
}

/// What one sort of group arrives with, and the kinds that it may be.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GroupRules {
    pub starting_people: Roll,
    pub starting_loot: u32,
    pub kinds: RollTable<MonsterKind>,
}

/// What a year of the Age of Monsters may bring, other than wanderers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Newcomer {
    Delvers,
    Breeders,
    Alpha,
    Landmark,
    Adventurers,
}

/// A special feature of the Age of Monsters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Landmark {
    /// The richest group builds it.
    Room,
    Artifact,
    Statue,
    Temple,
    Shrine,
    Cavern,
}

/// Which rules a monster follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MonsterRole {
    Wanderer,
    Delvers,
    Breeders,
    Alpha,
    Castle,
    Temple,
    Adventurers,
}

/// A kind of monster, or of group, that can live in the burrow.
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
    Gnomes,
    Kobolds,
    Molefolk,
    Goblins,
    Myconids,
    Ratlings,
    Dragon,
    Troll,
    Basilisk,
    Castle,
    Cultists,
    Adventurers,
    /// The castle's expedition.
    Soldiers,
    /// One who comes for a relic when the age is over.
    Looter,
}

impl MonsterKind {
    /// Its name, which is a plural for a band, and the rules that it follows.
    fn name_and_role(self) -> (&'static str, MonsterRole) {
        use MonsterRole::*;
        match self {
            Self::Ankheg => ("ankheg", Wanderer),
            Self::GiantSlug => ("giant slug", Wanderer),
            Self::GiantSpider => ("giant spider", Wanderer),
            Self::GreenSlime => ("green slime", Wanderer),
            Self::Wizard => ("wizard", Wanderer),
            Self::Hobgoblin => ("hobgoblin", Wanderer),
            Self::Mimic => ("mimic", Wanderer),
            Self::Ooze => ("ooze", Wanderer),
            Self::PrimordialBeast => ("primordial beast", Wanderer),
            Self::Wyrm => ("ancient wyrm", Wanderer),
            Self::Looter => ("looter", Wanderer),
            Self::Gnomes => ("gnomes", Delvers),
            Self::Kobolds => ("kobolds", Delvers),
            Self::Molefolk => ("molefolk", Delvers),
            Self::Goblins => ("goblins", Breeders),
            Self::Myconids => ("myconids", Breeders),
            Self::Ratlings => ("ratlings", Breeders),
            Self::Queen => ("spider queen", Alpha),
            Self::Dragon => ("dragon", Alpha),
            Self::Troll => ("troll", Alpha),
            Self::Basilisk => ("basilisk", Alpha),
            Self::Castle => ("castle", Castle),
            Self::Cultists => ("cultists", Temple),
            Self::Adventurers => ("adventurers", Adventurers),
            Self::Soldiers => ("soldiers", Adventurers),
        }
    }

    pub fn name(self) -> &'static str {
        self.name_and_role().0
    }

    pub fn role(self) -> MonsterRole {
        self.name_and_role().1
    }

    /// Whether it is a band of several, whose name is a plural.
    pub fn is_band(self) -> bool {
        !matches!(self.role(), MonsterRole::Wanderer | MonsterRole::Alpha | MonsterRole::Castle)
    }

    pub fn is_spider(self) -> bool {
        matches!(self, Self::GiantSpider | Self::Queen)
    }
}
